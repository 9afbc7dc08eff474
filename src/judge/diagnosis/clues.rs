//! What follows from the rules about a program's failures: a direction, a size, and how the answers
//! differ. What the failing games merely have in common is left unsaid, since it misleads.

use anyhow::Result;

use super::{Evidence, Run};
use crate::harness::{Answer, Complete, Shape, Size};

/// A guess stands only if, were it idle, this many of the cases made to refute it would have failed.
const EXPECTED_FAILURES: f64 = 12.0;
const ROUNDS: usize = 10;
/// Below this, a side or a count is only the room that any mistake needs.
const TELLING_SIZE: usize = 6;

#[derive(Clone)]
pub(crate) struct Clue {
    pub(crate) text: String,
    /// Such as `direction=down`.
    pub(crate) facts: Vec<String>,
}

impl Clue {
    pub(super) fn of_direction(direction: String) -> Self {
        let text = format!("The mistake is only in the direction {direction}.");
        Self { text, facts: vec![format!("direction={direction}")] }
    }

    pub(super) fn is_of_direction(&self) -> bool {
        self.facts.iter().any(|fact| fact.starts_with("direction="))
    }
}

pub(super) fn find<P: Complete>(evidence: &mut Evidence<P>) -> Result<Vec<Clue>> {
    let mut clues = Vec::from_iter(direction(evidence)?);
    clues.extend(size(evidence)?);
    clues.extend(answers(evidence));
    Ok(clues)
}

fn is_too_low<Case>(run: &Run<Case>) -> bool {
    run.actual.is_some_and(|actual| actual < run.expected)
}

/// A bug in one direction cannot push the answer below the best that the others reach. So each
/// answer that is lower still clears that direction.
fn direction<P: Complete>(evidence: &mut Evidence<P>) -> Result<Option<Clue>> {
    const ENOUGH: usize = 3;
    let puzzle = evidence.puzzle;
    let mut tallies: Vec<_> = P::without_a_direction().into_iter().map(|form| (form, 0)).collect();
    let (mut heard, mut low) = (0, 0);
    for _ in 0..4 {
        let is_telling = |run: &&Run<P::Case>| {
            is_too_low(run) && P::size(&run.case).side <= 2 * puzzle.largest_for_faults()
        };
        let mut runs: Vec<_> = evidence.runs[heard..].iter().filter(is_telling).collect();
        runs.sort_by_key(|run| P::size(&run.case));
        let mut images = Vec::new();
        for run in runs.into_iter().take(60).take_while(|_| evidence.has_time()) {
            low += 1;
            for (form, cleared) in &mut tallies {
                *cleared += usize::from(run.actual < Some(puzzle.solve_wrongly(&run.case, *form)));
            }
            images.extend((1..8).map(|image| P::image(&run.case, image)));
        }
        heard = evidence.runs.len();
        if tallies.iter().all(|(_, cleared)| *cleared > 0) {
            return Ok(None);
        }
        let neighbours = evidence.neighbours(40);
        evidence.ask(images.into_iter().take(42).chain(neighbours))?;
    }
    tallies.sort_by_key(|(_, cleared)| *cleared);
    let [(form, 0), (_, ENOUGH..), ..] = tallies[..] else {
        return Ok(None);
    };
    Ok(P::only_direction(form).map(|direction| Clue {
        text: format!(
            "The mistake is in the move {direction}, or in how the search reaches it. None of {low} answers that are too low \
             is below what the other three directions reach. For each other direction, {} or more of them are.",
            tallies[1].1
        ),
        ..Clue::of_direction(direction)
    }))
}

/// How many of the runs with some mark failed, how many there are, and how many lack it.
struct Split {
    failed: usize,
    with: usize,
    without: usize,
}

impl Split {
    fn is_telling(&self) -> bool {
        self.failed >= 6
            && self.without >= 40
            && (self.failed * self.without) as f64 >= EXPECTED_FAILURES * self.with as f64
    }

    fn counts(&self) -> String {
        format!(
            "{} of {} such cases failed, and none of {} others",
            self.failed, self.with, self.without
        )
    }
}

/// "Only from N=11", or from some number of pieces.
fn size<P: Complete>(evidence: &mut Evidence<P>) -> Result<Option<Clue>> {
    type Dimension = (&'static str, fn(Size) -> usize, fn(usize) -> Shape);
    let dimensions: [Dimension; 2] = [
        ("N", |size| size.side, |side| Shape { side: Some(side), pieces: None }),
        ("K", |size| size.items, |pieces| Shape { side: None, pieces: Some(pieces) }),
    ];
    for (name, measure, shape) in dimensions {
        for _ in 0..ROUNDS {
            let least = |evidence: &Evidence<P>| {
                evidence.failures().map(|run| measure(P::size(&run.case))).min().unwrap_or(0)
            };
            let from = least(evidence);
            if from < TELLING_SIZE
                || P::check_shape(shape(from - 1)).is_err()
                || !evidence.has_time()
                || evidence.puzzle.is_costly(&evidence.runs[0].case)
            {
                break;
            }
            let fresh = evidence.generated(45, |index| shape(from - usize::from(index % 3 > 0)));
            evidence.ask(fresh)?;
            // Cases just below count against the guess, and only fresh ones at it count for it.
            let at = |wanted: usize| {
                evidence.runs.iter().filter(move |run| measure(P::size(&run.case)) == wanted)
            };
            let near = Split {
                failed: at(from).filter(|run| run.fails()).count(),
                with: at(from).count(),
                without: at(from - 1).count(),
            };
            if least(evidence) == from && near.is_telling() {
                let with =
                    evidence.runs.iter().filter(|run| measure(P::size(&run.case)) >= from).count();
                let all = Split {
                    failed: evidence.failures().count(),
                    with,
                    without: evidence.runs.len() - with,
                };
                let text = format!(
                    "Every failure that was seen has {name}={from} or more: {}.",
                    all.counts()
                );
                return Ok(Some(Clue {
                    text,
                    facts: vec![format!("{}>={from}", name.to_lowercase())],
                }));
            }
        }
    }
    Ok(None)
}

/// What all the wrong answers have in common.
fn answers<P: Complete>(evidence: &Evidence<P>) -> Option<Clue> {
    type Pattern = (&'static str, &'static str, fn(Answer, Answer) -> bool);
    let pairs: Vec<(Answer, Answer)> =
        evidence.failures().filter_map(|run| Some((run.expected, run.actual?))).collect();
    let patterns: [Pattern; 6] = [
        ("one-too-high", "are one more than the right one", |expected, actual| {
            actual == expected + 1 && expected > 0
        }),
        ("one-too-low", "are one less than the right one", |expected, actual| {
            actual == expected - 1 && expected > 0
        }),
        ("misses-the-end", "are -1 for a game that ends", |_, actual| actual == -1),
        ("not-minus-one", "are for games whose answer is -1", |expected, _| expected == -1),
        ("too-high", "are too high", |expected, actual| actual > expected && expected != -1),
        ("too-low", "are too low", |expected, actual| actual < expected && actual != -1),
    ];
    let (fact, words, _) = patterns
        .into_iter()
        .find(|(.., holds)| pairs.iter().all(|&(expected, actual)| holds(expected, actual)))?;
    (pairs.len() >= 30).then(|| Clue {
        text: format!("All {} wrong answers that were seen {words}.", pairs.len()),
        facts: vec![format!("answer={fact}")],
    })
}
