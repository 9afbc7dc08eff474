//! Chooses the built-in suite by weighted set cover over faults, slips and situations.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::time::Duration;

use super::minimize::{Effort, Shrinker};
use super::seen::Seen;
use super::slips::{self, Slip};
use super::suite::Entry;
use super::{Complete, Range, Shape, parallel, rng_at};

const SEED: u64 = 2048;
const MOST_CASES: usize = 250;
/// Cases that are drawn at once, and aimed at what the earlier ones left.
const BATCH: u64 = 50;
const ROUNDS: u64 = 10;
/// How often each chosen case is offered in exchange.
const EXCHANGES: usize = 3;
/// The suite opens with this many tiny cases, whose failures are the easiest to read.
const TINY_FIRST: usize = 4;

#[derive(Clone, Copy)]
enum Target<Model> {
    Form(Model),
    Slip(Slip),
    Situation(u128),
    Side(usize),
}

struct Candidate<Case> {
    /// A named case is in the suite whatever it covers.
    name: Option<String>,
    case: Case,
    cost: u64,
    covers: Vec<u32>,
}

struct Cover<P: Complete> {
    puzzle: P,
    targets: Vec<Target<P::Model>>,
    pool: Vec<Candidate<P::Case>>,
}

/// Makes the suite anew from the generators. No clock is read, so any machine makes the same.
pub(crate) fn build<P: Complete>(puzzle: P) -> Vec<Entry<P::Case>> {
    let slips: Vec<Slip> =
        slips::all::<P>().into_iter().filter(|slip| !slip.is_held_back::<P>()).collect();
    let situations =
        slips.iter().filter(|slip| slip.action == 0).map(|slip| Target::Situation(slip.when));
    let forms = puzzle.faults().into_iter().flat_map(|fault| fault.forms).map(Target::Form);
    let targets = forms
        .chain((1..=20).map(Target::Side))
        .chain(situations)
        .chain(slips.iter().copied().map(Target::Slip))
        .collect();

    let mut named = puzzle.boundary_cases(&mut rng_at(SEED, u64::MAX));
    let costliest = named[0].1.clone();
    let mut cover = Cover { puzzle, targets, pool: Vec::new() };
    let faults = puzzle.faults();
    let usual = faults.iter().map(|fault| (fault.name.to_owned(), fault.usual_form()));
    named.extend(witnesses(puzzle, &named, &usual.collect::<Vec<_>>()));
    let mut distinct = HashSet::new();
    named.retain(|(_, case)| distinct.insert(case.clone()));
    cover.admit(named.into_iter().map(|(name, case)| (Some(name), case)).collect());

    let (budget, draws) = puzzle.suite_budget();
    for first in (0..draws).step_by(BATCH as usize) {
        cover.admit((first..first + BATCH).map(|index| (None, cover.generated(index))).collect());
    }
    for round in 1..=ROUNDS {
        cover.search_for_rare_targets(round * draws, draws);
    }
    let mut chosen = cover.improve(cover.choose(budget), budget);
    // A rare form gets a witness of its own, and that may crowd out the only case of another.
    while !puzzle.info().is_sibling {
        let mut shown: Vec<&P::Case> =
            chosen.iter().map(|&index| &cover.pool[index].case).collect();
        shown.sort_by_key(|case| P::size(case));
        let forms = faults.iter().flat_map(|fault| {
            (1..)
                .zip(&fault.forms)
                .map(|(number, &form)| (format!("{}-{number}", fault.name), form))
        });
        let missed = forms.filter(|&(_, form)| {
            shown.iter().all(|case| puzzle.solve_wrongly(case, form) == puzzle.solve(case))
        });
        let found = witnesses(puzzle, &[], &missed.collect::<Vec<_>>());
        if found.is_empty() {
            break;
        }
        cover.admit(found.into_iter().map(|(name, case)| (Some(name), case)).collect());
        chosen = cover.improve(cover.choose(budget), budget);
    }
    let entry = |(number, candidate): (usize, &Candidate<P::Case>)| Entry {
        name: candidate.name.clone().unwrap_or_else(|| format!("dense-{}", number + 1)),
        answer: puzzle.solve(&candidate.case),
        case: candidate.case.clone(),
    };
    let ordered = cover.in_order(chosen, &costliest).into_iter().enumerate().map(entry);
    ordered.chain(super::crossings::choose(puzzle)).collect()
}

/// A smallest case for each of these forms, under its name.
fn witnesses<P: Complete>(
    puzzle: P,
    boundaries: &[(String, P::Case)],
    forms: &[(String, P::Model)],
) -> Vec<(String, P::Case)> {
    let is_costly = boundaries.iter().any(|(_, case)| puzzle.is_costly(case));
    let tries: u64 = if is_costly { 800 } else { 20_000 };
    let witness = |index: u64| {
        let (name, form) = &forms[index as usize];
        let is_wrong = |case: &P::Case| puzzle.solve_wrongly(case, *form) != puzzle.solve(case);
        let generated = (0..tries)
            .map(|index| puzzle.generate_at(SEED, index, Range::Statement, Shape::default()))
            .filter(|case| !puzzle.is_costly(case));
        let found =
            generated.chain(boundaries.iter().map(|(_, case)| case.clone())).find(is_wrong)?;
        let effort = Effort { evaluations: 2 * tries, time: Duration::MAX, ..Effort::THOROUGH };
        let allows = |case: &P::Case| P::breach(case, Range::Statement).is_none();
        let shrunk = Shrinker::new(puzzle, found, effort)
            .shrink((), &allows, &mut |case| is_wrong(case).then_some(()));
        Some((name.clone(), shrunk.case))
    };
    parallel::map(forms.len() as u64, witness).into_iter().flatten().collect()
}

impl<P: Complete> Cover<P> {
    fn generated(&self, index: u64) -> P::Case {
        self.puzzle.generate_at(SEED, index, Range::Statement, Shape::default())
    }

    fn covered(&self, case: &P::Case, among: impl Iterator<Item = u32>) -> Vec<u32> {
        let puzzle = self.puzzle;
        let (seen, answer, mut exposes) =
            (Seen::of(puzzle, case), puzzle.solve(case), puzzle.exposer(case));
        // Faults are played by a plain search, so they are tried where that is quick.
        let tries_faults = P::size(case).side <= puzzle.largest_for_faults().min(5);
        let covers = |&target: &u32| match self.targets[target as usize] {
            Target::Form(form) => tries_faults && puzzle.solve_wrongly(case, form) != answer,
            Target::Side(side) => P::size(case).side == side,
            Target::Slip(slip) => exposes(slip),
            Target::Situation(situation) => seen.has(situation),
        };
        among.filter(covers).collect()
    }

    fn admit(&mut self, cases: Vec<(Option<String>, P::Case)>) {
        let admitted = parallel::map(cases.len() as u64, |index| {
            let (name, case) = cases[index as usize].clone();
            let covers = self.covered(&case, 0..self.targets.len() as u32);
            Candidate { name, cost: self.puzzle.cost(&case), case, covers }
        });
        self.pool.extend(admitted);
    }

    fn counts(&self, chosen: impl Iterator<Item = usize>) -> Vec<u32> {
        let mut counts = vec![0; self.targets.len()];
        chosen
            .flat_map(|index| &self.pool[index].covers)
            .for_each(|&target| counts[target as usize] += 1);
        counts
    }

    /// Admits cases that do more than the suite so far for the targets that it leaves: fresh
    /// ones, and edits of those that cover the most of them.
    fn search_for_rare_targets(&mut self, first: u64, draws: u64) {
        let counts = self.counts(self.choose(self.puzzle.suite_budget().0).into_iter());
        let known = self.counts(0..self.pool.len());
        let left: Vec<u32> = (0..self.targets.len() as u32)
            .filter(|&target| counts[target as usize] == 0)
            .filter(|&target| {
                known[target as usize] > 0
                    || !matches!(self.targets[target as usize], Target::Slip(_))
            })
            .collect();
        let gain = |covers: &[u32]| {
            covers.iter().filter(|&&target| counts[target as usize] == 0).count() as u64
        };
        let mut parents: Vec<&Candidate<P::Case>> = self.pool.iter().collect();
        parents.sort_by_cached_key(|parent| Reverse((gain(&parent.covers) << 20) / parent.cost));
        let tried = parallel::map(draws, |draw| {
            let rng = &mut rng_at(SEED, first + draw);
            let mut case = match rng.bool() {
                true => self.generated(first + draw),
                false => self
                    .puzzle
                    .mutate(rng, &parents[rng.clone().usize(..parents.len().min(40))].case),
            };
            if P::breach(&case, Range::Statement).is_some() {
                case = self.generated(first + draw);
            }
            (self.covered(&case, left.iter().copied()), case)
        });
        let mut tried: Vec<_> =
            tried.into_iter().filter(|(covers, _)| !covers.is_empty()).collect();
        tried.sort_by_cached_key(|(covers, case)| {
            Reverse(((covers.len() as u64) << 20) / self.puzzle.cost(case))
        });
        let mut taken = HashSet::new();
        tried.retain(|(covers, _)| {
            covers.iter().filter(|&&target| taken.insert(target)).count() > 0
        });
        self.admit(tried.into_iter().take(BATCH as usize).map(|(_, case)| (None, case)).collect());
    }

    /// Covering a target again is worth a little too, since slips that nobody thought of lie
    /// near those that were thought of. Faults and sizes must not be missed.
    fn worth(&self, candidate: usize, counts: &[u32]) -> f64 {
        let worth = |&target: &u32| match (self.targets[target as usize], counts[target as usize]) {
            (Target::Form(_) | Target::Side(_), 0) => 1000.0,
            (Target::Situation(_), 0) => 4.0,
            (Target::Slip(_), count @ ..4) => [1.0, 0.04, 0.01, 0.002][count as usize],
            _ => 0.0,
        };
        self.pool[candidate].covers.iter().map(worth).sum()
    }

    /// Appends the best of `offered` for its cost, again and again, while `budget` lasts.
    /// Returns the worth of what it added.
    fn extend_greedily(
        &self,
        chosen: &mut Vec<usize>,
        offered: Vec<usize>,
        mut budget: u64,
        floor: u64,
    ) -> f64 {
        let (mut counts, mut added) = (self.counts(chosen.iter().copied()), 0.0);
        let rate = |index: usize, counts: &[u32]| {
            (self.worth(index, counts) * 1e9 / (self.pool[index].cost + floor) as f64) as u64
        };
        // A case's worth only falls, so one whose fresh rate is still the highest is the best.
        let mut queue: std::collections::BinaryHeap<_> =
            offered.into_iter().map(|index| (rate(index, &counts), Reverse(index))).collect();
        while let Some((stale, Reverse(index))) = queue.pop().filter(|_| chosen.len() < MOST_CASES)
        {
            let (fresh, candidate) = (rate(index, &counts), &self.pool[index]);
            if fresh < stale {
                queue.push((fresh, Reverse(index)));
            } else if candidate.cost <= budget {
                budget -= candidate.cost;
                added += self.worth(index, &counts);
                chosen.push(index);
                candidate.covers.iter().for_each(|&target| counts[target as usize] += 1);
            }
        }
        added
    }

    fn choose(&self, budget: u64) -> Vec<usize> {
        let (mut chosen, offered): (Vec<usize>, _) =
            (0..self.pool.len()).partition(|&index| self.pool[index].name.is_some());
        let spent: u64 = chosen.iter().map(|&index| self.pool[index].cost).sum();
        self.extend_greedily(&mut chosen, offered, budget.saturating_sub(spent), 0);
        chosen
    }

    /// Later choices make early ones needless, so each is exchanged if its cost now buys more.
    fn improve(&self, mut chosen: Vec<usize>, budget: u64) -> Vec<usize> {
        for _ in 0..EXCHANGES {
            for given_up in chosen.clone().into_iter().filter(|&at| self.pool[at].name.is_none()) {
                let mut rest = chosen.clone();
                rest.retain(|&index| index != given_up);
                let lost = self.worth(given_up, &self.counts(rest.iter().copied()));
                let spent: u64 = rest.iter().map(|&index| self.pool[index].cost).sum();
                let left = budget.saturating_sub(spent);
                let offered = (0..self.pool.len())
                    .filter(|index| self.pool[*index].cost <= left && !chosen.contains(index))
                    .collect();
                if self.extend_greedily(&mut rest, offered, left, 0) > lost {
                    chosen = rest;
                }
            }
        }
        chosen
    }

    /// A few tiny cases, the strongest three, the costliest, and then always the one that adds most.
    fn in_order(&self, mut rest: Vec<usize>, costliest: &P::Case) -> Vec<&Candidate<P::Case>> {
        let case = |index: usize| &self.pool[index].case;
        rest.sort_by_cached_key(|&index| (P::size(case(index)), self.puzzle.clutter(case(index))));
        let mut order: Vec<usize> = rest.drain(..TINY_FIRST).collect();
        let early: Vec<usize> = rest.extract_if(.., |index| case(*index) == costliest).collect();
        // A prefix is counted in cases as well as in time, so cost weighs less here.
        let floor = self.puzzle.cost(costliest);
        self.extend_greedily(&mut order, rest, u64::MAX, floor);
        order.splice(TINY_FIRST + 3..TINY_FIRST + 3, early);
        order.into_iter().map(|index| &self.pool[index]).collect()
    }
}
