//! Chooses the built-in suite by weighted set cover over faults, mutants and situations.

use std::cmp::Reverse;
use std::collections::HashSet;

use twinboard_core::budgets::BUDGETS;
use twinboard_core::cases::rng::rng_at;
use twinboard_core::cases::suite::Entry;
use twinboard_core::minimize::Shrinker;
use twinboard_core::parallel;
use twinboard_core::puzzle::fault::Mutant;
use twinboard_core::puzzle::features::{Features, counted};
use twinboard_core::schema::choices::Range;
use twinboard_core::schema::fit::Wanted;
use twinboard_core::schema::input::Input;
use twinboard_judge::budgets::STAGES;
use twinboard_judge::puzzle::exercised::seen_in;
use twinboard_judge::puzzle::{AnyPuzzle, Variant};

use super::{boundaries, greedy, mutants};

const SEED: u64 = 2048;
const MOST_CASES: usize = 250;
const MOST_SIDES: usize = 30;
/// Cases that are drawn at once, and aimed at what the earlier ones left.
const BATCH: u64 = 50;
const ROUNDS: u64 = 10;
/// How often each chosen case is offered in exchange.
const EXCHANGES: usize = 3;
/// The suite opens with this many tiny cases, whose failures are the easiest to read.
const TINY_FIRST: usize = 4;

#[derive(Clone, Copy)]
enum Target {
    Variant(Variant),
    Mutant(Mutant),
    Situation(Features),
    Side(usize),
}

struct Offer {
    /// A named case is in the suite whatever it covers.
    name: Option<String>,
    case: Input,
    cost: u64,
    covers: Vec<u32>,
}

struct Cover {
    puzzle: AnyPuzzle,
    targets: Vec<Target>,
    pool: Vec<Offer>,
    /// What the chosen cases may cost in all.
    budget: u64,
    /// Faults are played by a plain search, so they are tried on the smaller cases only.
    largest_for_faults: usize,
}

fn generated(puzzle: AnyPuzzle, index: u64) -> Input {
    puzzle.generate_at(SEED, index, Wanted::any(Range::Statement))
}

/// Makes the suite anew from the generators. No clock is read, so any machine makes the same.
pub(crate) fn build(puzzle: AnyPuzzle) -> Vec<Entry> {
    let (named, boundary_cases): (Vec<_>, Vec<_>) = puzzle
        .boundaries(&mut rng_at(SEED, u64::MAX))
        .into_iter()
        .partition(|it| it.ways.is_empty());
    let mut named: Vec<(String, Input)> = named.into_iter().map(|it| (it.name, it.case)).collect();
    let sample: Vec<Input> = (0..4 * BATCH).map(|index| generated(puzzle, index)).collect();
    let known = || named.iter().map(|(_, case)| case).chain(&sample);
    // Of equals the first is taken, since a puzzle lists its hardest case first.
    let costliest = known().min_by_key(|case| Reverse((puzzle.cost(case), case.size().side)));
    let costliest = costliest.expect("cases were drawn").clone();
    let least_side = known().map(|case| case.size().side).min().unwrap_or(0);

    let mutants =
        mutants::all(puzzle).into_iter().filter(|&mutant| !mutants::is_held_back(puzzle, mutant));
    let targets = (puzzle.variants().map(Target::Variant))
        .chain((least_side..=costliest.size().side).take(MOST_SIDES).map(Target::Side))
        .chain(mutants::situations(counted(puzzle.families())).map(Target::Situation))
        .chain(mutants.map(Target::Mutant))
        .collect();
    let budget = STAGES.suite_runs * puzzle.run_cost(&costliest);
    let mut cover =
        Cover { puzzle, targets, pool: Vec::new(), budget, largest_for_faults: least_side + 4 };

    // Where a case can be costly, far fewer are drawn.
    let (draws, tries) = if puzzle.is_costly(&costliest) { (150, 800) } else { (1200, 20_000) };
    let name_of = |variant: Variant| puzzle.faults()[variant.fault].name;
    let usual = puzzle.variants().filter(|variant| variant.number == 0);
    let usual: Vec<_> = usual.map(|variant| (name_of(variant).to_owned(), variant)).collect();
    named.extend(witnesses(puzzle, &named, &usual, tries));
    named.push(("costliest".to_owned(), costliest.clone()));
    let mut distinct = HashSet::new();
    named.retain(|(_, case)| distinct.insert(case.clone()));
    cover.admit(named.into_iter().map(|(name, case)| (Some(name), case)).collect());

    for first in (0..draws).step_by(BATCH as usize) {
        cover.admit((first..first + BATCH).map(|index| (None, generated(puzzle, index))).collect());
    }
    for round in 1..=ROUNDS {
        cover.search_for_rare_targets(round * draws, draws);
    }
    let mut chosen = cover.improve(cover.choose());
    // A rare variant gets a witness of its own, and that may crowd out the only case of another.
    while !puzzle.about().is_variation {
        let mut shown: Vec<&Input> = chosen.iter().map(|&index| &cover.pool[index].case).collect();
        shown.sort_by_cached_key(|case| case.size());
        let missed = puzzle
            .variants()
            .filter(|&variant| !shown.iter().any(|it| puzzle.is_wrong(it, variant)));
        let missed =
            missed.map(|variant| (format!("{}-{}", name_of(variant), variant.number + 1), variant));
        let found = witnesses(puzzle, &[], &missed.collect::<Vec<_>>(), tries);
        if found.is_empty() {
            break;
        }
        cover.admit(found.into_iter().map(|(name, case)| (Some(name), case)).collect());
        chosen = cover.improve(cover.choose());
    }
    let entry = |(number, offer): (usize, &Offer)| Entry {
        name: offer.name.clone().unwrap_or_else(|| format!("dense-{}", number + 1)),
        answer: puzzle.solve(&offer.case),
        case: offer.case.clone(),
    };
    let ordered = cover.in_order(chosen, &costliest).into_iter().enumerate().map(entry);
    ordered.chain(boundaries::choose(puzzle, &boundary_cases)).collect()
}

/// A smallest case for each of these variants, under its name.
fn witnesses(
    puzzle: AnyPuzzle,
    boundaries: &[(String, Input)],
    variants: &[(String, Variant)],
    tries: u64,
) -> Vec<(String, Input)> {
    let witness = |index: u64| {
        let (name, variant) = &variants[index as usize];
        let is_wrong = |case: &Input| puzzle.is_wrong(case, *variant);
        let drawn = (0..tries).map(|index| generated(puzzle, index));
        let drawn = drawn.filter(|case| !puzzle.is_costly(case));
        let found = drawn.chain(boundaries.iter().map(|(_, case)| case.clone())).find(is_wrong)?;
        let mut effort = BUDGETS.shrink_engines;
        effort.allowance.runs = 2 * tries;
        effort.allowance.backstop *= 100_000;
        let shrunk = Shrinker::new(puzzle, found, effort).shrink(
            (),
            &|case| puzzle.allows(case),
            &mut |case| is_wrong(case).then_some(()),
        );
        Some((name.clone(), shrunk.case))
    };
    parallel::map(variants.len() as u64, witness).into_iter().flatten().collect()
}

impl Cover {
    fn covered(&self, case: &Input, among: impl Iterator<Item = u32>) -> Vec<u32> {
        let (puzzle, side) = (self.puzzle, case.size().side);
        let (seen, answer) = (seen_in(puzzle, case), puzzle.solve(case));
        let tries_faults = side <= self.largest_for_faults && puzzle.is_cheap(case);
        let mut mutants = Vec::new();
        let covers = |&target: &u32| match self.targets[target as usize] {
            Target::Variant(variant) => {
                tries_faults && puzzle.solve_wrongly(case, variant) != answer
            }
            Target::Side(wanted) => side == wanted,
            Target::Situation(situation) => seen.has(situation),
            Target::Mutant(mutant) => {
                mutants.push((target as usize, mutant));
                false
            }
        };
        let mut covered: Vec<u32> = among.filter(covers).collect();
        covered
            .extend(puzzle.exposed(case, &mut mutants.into_iter()).into_iter().map(|it| it as u32));
        covered
    }

    fn admit(&mut self, cases: Vec<(Option<String>, Input)>) {
        let admitted = parallel::map(cases.len() as u64, |index| {
            let (name, case) = cases[index as usize].clone();
            let covers = self.covered(&case, 0..self.targets.len() as u32);
            Offer { name, cost: self.puzzle.run_cost(&case), case, covers }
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
        let counts = self.counts(self.choose().into_iter());
        let known = self.counts(0..self.pool.len());
        let left: Vec<u32> = (0..self.targets.len() as u32)
            .filter(|&target| counts[target as usize] == 0)
            .filter(|&target| {
                known[target as usize] > 0
                    || !matches!(self.targets[target as usize], Target::Mutant(_))
            })
            .collect();
        let gain = |covers: &[u32]| {
            covers.iter().filter(|&&target| counts[target as usize] == 0).count() as u64
        };
        let mut parents: Vec<&Offer> = self.pool.iter().collect();
        parents.sort_by_cached_key(|parent| Reverse((gain(&parent.covers) << 40) / parent.cost));
        let tried = parallel::map(draws, |draw| {
            let rng = &mut rng_at(SEED, first + draw);
            let mut case = match rng.bool() {
                true => generated(self.puzzle, first + draw),
                false => self
                    .puzzle
                    .mutate(rng, &parents[rng.clone().usize(..parents.len().min(40))].case),
            };
            if !self.puzzle.allows(&case) {
                case = generated(self.puzzle, first + draw);
            }
            (self.covered(&case, left.iter().copied()), case)
        });
        let mut tried: Vec<_> =
            tried.into_iter().filter(|(covers, _)| !covers.is_empty()).collect();
        tried.sort_by_cached_key(|(covers, case)| {
            Reverse(((covers.len() as u64) << 40) / self.puzzle.run_cost(case))
        });
        let mut taken = HashSet::new();
        tried.retain(|(covers, _)| {
            covers.iter().filter(|&&target| taken.insert(target)).count() > 0
        });
        self.admit(tried.into_iter().take(BATCH as usize).map(|(_, case)| (None, case)).collect());
    }

    /// Covering a target again is worth a little too, since mutants that nobody thought of lie
    /// near those that were thought of. Faults and sizes must not be missed.
    fn worth(&self, candidate: usize, counts: &[u32]) -> f64 {
        let worth = |&target: &u32| match (self.targets[target as usize], counts[target as usize]) {
            (Target::Variant(_) | Target::Side(_), 0) => 1000.0,
            (Target::Situation(_), 0) => 4.0,
            (Target::Mutant(_), count @ ..4) => [1.0, 0.04, 0.01, 0.002][count as usize],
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
        let rate = |counts: &Vec<u32>, index: usize| {
            (self.worth(index, counts) * 1e12 / (self.pool[index].cost + floor) as f64) as u64
        };
        greedy::best_first(&mut counts, offered, rate, |counts, index| {
            let candidate = &self.pool[index];
            if candidate.cost <= budget && chosen.len() < MOST_CASES {
                budget -= candidate.cost;
                added += self.worth(index, counts);
                chosen.push(index);
                candidate.covers.iter().for_each(|&target| counts[target as usize] += 1);
            }
        });
        added
    }

    fn choose(&self) -> Vec<usize> {
        let (mut chosen, offered): (Vec<usize>, _) =
            (0..self.pool.len()).partition(|&index| self.pool[index].name.is_some());
        let spent: u64 = chosen.iter().map(|&index| self.pool[index].cost).sum();
        self.extend_greedily(&mut chosen, offered, self.budget.saturating_sub(spent), 0);
        chosen
    }

    /// Later choices make early ones needless, so each is exchanged if its cost now buys more.
    fn improve(&self, mut chosen: Vec<usize>) -> Vec<usize> {
        for _ in 0..EXCHANGES {
            for given_up in chosen.clone().into_iter().filter(|&at| self.pool[at].name.is_none()) {
                let mut rest = chosen.clone();
                rest.retain(|&index| index != given_up);
                let lost = self.worth(given_up, &self.counts(rest.iter().copied()));
                let spent: u64 = rest.iter().map(|&index| self.pool[index].cost).sum();
                let left = self.budget.saturating_sub(spent);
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
    fn in_order(&self, mut rest: Vec<usize>, costliest: &Input) -> Vec<&Offer> {
        let case = |index: usize| &self.pool[index].case;
        rest.sort_by_cached_key(|&index| (case(index).size(), self.puzzle.complexity(case(index))));
        let mut order: Vec<usize> = rest.drain(..TINY_FIRST.min(rest.len())).collect();
        let early: Vec<usize> = rest.extract_if(.., |index| case(*index) == costliest).collect();
        // A prefix is counted in cases as well as in time, so cost weighs less here.
        let floor = self.puzzle.run_cost(costliest);
        self.extend_greedily(&mut order, rest, u64::MAX, floor);
        let place = order.len().min(TINY_FIRST + 3);
        order.splice(place..place, early);
        order.into_iter().map(|index| &self.pool[index]).collect()
    }
}
