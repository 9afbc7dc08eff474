//! Faults that give the program's very answer on nine of its failures in ten, alone or in pairs.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use twinboard_core::budgets::Meter;
use twinboard_core::parallel;

use super::clues::Clue;
use super::evidence::{Answered, Evidence};
use crate::puzzle::{AnyPuzzle, Variant};

/// How many failures a suspect is held to, and how many of them rank all variants first.
const FAILURES: usize = 60;
const SCREENED: usize = 10;
/// How many faults are tried in a pair with every variant.
const ANCHORS: usize = 6;
/// Agreeing on fewer failures may be chance.
const FEWEST_HITS: usize = 6;
/// A fault of a pair that is needed for fewer failures has been fitted to them.
const FEWEST_NEEDED: usize = 3;
const LEAST_SHARE: f64 = 0.9;

#[derive(Clone)]
pub struct Suspect {
    pub name: &'static str,
    pub summary: &'static str,
    pub rule: &'static str,
    /// How far the evidence goes, as the rest of a sentence about the fault.
    pub evidence: String,
}

struct Scorer<'a> {
    puzzle: AnyPuzzle,
    /// Each with its place among those that have the same two answers.
    failures: Vec<(usize, &'a Answered)>,
    passes: Vec<&'a Answered>,
    meter: Meter,
}

impl<'a> Scorer<'a> {
    fn of(evidence: &'a Evidence, meter: Meter) -> Self {
        let puzzle = evidence.puzzle;
        let is_cheap = |run: &&Answered| puzzle.is_cheap(&run.case);
        let (failed, passes): (Vec<_>, Vec<_>) =
            evidence.runs.iter().filter(is_cheap).partition(|run| run.fails());
        // Many failures that are alike must not outvote the few that are not.
        let mut alike = BTreeMap::new();
        let rank = |run: &'a Answered| {
            let earlier = alike.entry((run.expected, run.actual)).or_insert(0);
            (std::mem::replace(earlier, *earlier + 1), run)
        };
        let mut failures: Vec<_> = failed.into_iter().map(rank).collect();
        failures.sort_by_key(|(rank, _)| *rank);
        failures.truncate(FAILURES);
        Self { puzzle, failures, passes, meter }
    }

    /// What there is no time to ask does not agree.
    fn agrees(&self, variants: &[Variant], run: &Answered) -> bool {
        self.meter.has_room()
            && run.actual.is_some()
            && run.actual == self.puzzle.predict(&run.case, variants)
    }

    fn hits(&self, variants: &[Variant], among: usize) -> usize {
        self.failures.iter().take(among).filter(|(_, run)| self.agrees(variants, run)).count()
    }

    /// The failures that the variant reproduces, if they are nine in ten, and of nine kinds in ten.
    fn explains(&self, variant: Variant) -> Option<usize> {
        let hits = self.hits(&[variant], FAILURES);
        let kinds = self.failures.partition_point(|(rank, _)| *rank == 0);
        let is_most = |hits: usize, of: usize| hits as f64 >= LEAST_SHARE * of as f64;
        // Where the program is right and the variant is not, the program lacks that mistake.
        let mut against = self.passes.iter().filter(|run| !self.agrees(&[variant], run));
        (hits >= FEWEST_HITS
            && is_most(hits, self.failures.len())
            && is_most(self.hits(&[variant], kinds), kinds)
            && against.nth(hits / 20).is_none())
        .then_some(hits)
    }

    /// The first variant that, together with `anchor`, gives every answer, where each of the two
    /// explains failures that the other does not.
    fn partner(&self, anchor: Variant, variants: &[Variant]) -> Option<Variant> {
        let needs_another = |variant: Variant| {
            self.hits(&[variant], FAILURES) + FEWEST_NEEDED <= self.failures.len()
                && self.meter.has_room()
        };
        if !needs_another(anchor) {
            return None;
        }
        let mut failures: Vec<_> = self.failures.iter().map(|(_, run)| *run).collect();
        failures.sort_by_cached_key(|run| self.agrees(&[anchor], run));
        let fits = |other: &Variant| {
            let mut runs = failures.iter().chain(&self.passes);
            other.fault != anchor.fault
                && runs.all(|run| self.agrees(&[anchor, *other], run))
                && needs_another(*other)
        };
        variants.iter().copied().find(fits)
    }

    /// The one variant that explains most, or the two that together explain all, with their hits.
    fn verdict(&self, variants: Vec<Variant>) -> Option<(Vec<Variant>, usize)> {
        let screened = parallel::map(variants.len() as u64, |at| {
            self.hits(&[variants[at as usize]], SCREENED)
        });
        let mut ranked: Vec<(usize, Variant)> = screened.into_iter().zip(variants).collect();
        ranked.sort_by_key(|(hits, _)| Reverse(*hits));
        let mut anchors: Vec<Variant> = Vec::new();
        for &(hits, variant) in &ranked {
            let is_new = anchors.iter().filter(|anchor| anchor.fault == variant.fault).count() < 2;
            anchors.extend((hits > 0 && is_new && anchors.len() < 2 * ANCHORS).then_some(variant));
        }
        let singles = parallel::map(anchors.len() as u64, |at| self.explains(anchors[at as usize]));
        let (best, total) = (singles.iter().flatten().max().copied(), self.failures.len());
        let mut tied = anchors.iter().zip(&singles).filter(|(_, hits)| **hits == best);
        // Of two faults that fit alike, either would be a guess.
        let single = tied.next().map(|it| *it.0).zip(best);
        let single =
            single.filter(|(variant, _)| tied.all(|(other, _)| other.fault == variant.fault));
        let single = single.map(|(variant, hits)| (vec![variant], hits));
        if total < FEWEST_HITS || best == Some(total) {
            return single;
        }
        let variants: Vec<Variant> = ranked.into_iter().map(|(_, variant)| variant).collect();
        let partners =
            parallel::map(anchors.len() as u64, |at| self.partner(anchors[at as usize], &variants));
        let mut pairs = anchors.iter().zip(partners);
        pairs.find_map(|(&anchor, partner)| Some((vec![anchor, partner?], total))).or(single)
    }
}

/// The suspects, each with its variant if that alone gives the program's answer on the case shown.
/// There is no list if the clock stopped the comparison, since a rival may not have been heard.
pub fn find(
    evidence: &Evidence,
    clues: &[Clue],
    meter: Meter,
) -> Option<Vec<(Suspect, Option<Variant>)>> {
    let (puzzle, faults, shown) = (evidence.puzzle, evidence.puzzle.faults(), &evidence.runs[0]);
    let scorer = Scorer::of(evidence, meter);
    let verdict = scorer.verdict(puzzle.variants().collect());
    scorer.meter.has_room().then_some(())?;
    let Some((found, hits)) = verdict else {
        return Some(Vec::new());
    };
    // Any bug that spoils one choice is much like leaving it out, and the clue says more.
    if let [variant] = found[..]
        && puzzle.only_choice(variant).is_some()
        && clues.iter().any(|clue| clue.choice(puzzle).is_some())
    {
        return Some(Vec::new());
    }
    let gives_it = |variants: &[Variant]| {
        !puzzle.is_costly(&shown.case) && shown.actual == puzzle.predict(&shown.case, variants)
    };
    let here = match shown.actual.filter(|_| gives_it(&found)) {
        Some(actual) => format!("gives your {actual} here, and your very answer"),
        None => "gives your very answer".to_owned(),
    };
    let suspect = |&variant: &Variant| {
        let (fault, other) =
            (&faults[variant.fault], found.iter().find(|other| **other != variant));
        let way = puzzle
            .only_choice(variant)
            .map(|way| format!("in the {} {way} ", puzzle.about().choice_name));
        let with = other.map(|other| format!("with {} ", faults[other.fault].name));
        let evidence = format!(
            "{}{}it {here} in {hits} of {} failures",
            way.unwrap_or_default(),
            with.unwrap_or_default(),
            scorer.failures.len()
        );
        let suspect =
            Suspect { name: fault.name, summary: fault.summary, rule: fault.rule, evidence };
        (suspect, gives_it(&[variant]).then_some(variant))
    };
    Some(found.iter().map(suspect).collect())
}
