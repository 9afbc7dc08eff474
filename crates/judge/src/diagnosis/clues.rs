//! What follows from the rules about a program's failures: a choice, a size, and how the answers
//! differ. What the failing cases merely have in common is left unsaid, since it misleads.

use anyhow::Result;
use twinboard_core::minimize::pass::Size;
use twinboard_core::puzzle::engine::Answer;
use twinboard_core::schema::fit::Wanted;

use super::evidence::{ANY, Answered, Evidence};
use crate::puzzle::AnyPuzzle;

/// A guess stands only if, were it idle, this many of the cases made to refute it would have failed.
const EXPECTED_FAILURES: f64 = 12.0;
const ROUNDS: usize = 10;
/// Below this, a side or a count is only the room that any mistake needs.
const TELLING_SIZE: usize = 6;

#[derive(Clone)]
pub struct Clue {
    pub text: String,
    /// Such as `direction=down`.
    pub features: Vec<String>,
}

impl Clue {
    pub(super) fn of_choice(puzzle: AnyPuzzle, choice: &str) -> Self {
        let name = puzzle.about().choice_name;
        let text = format!("The mistake is only in the {name} {choice}.");
        Self { text, features: vec![format!("{name}={choice}")] }
    }

    /// The choice that it points at, if it points at one.
    pub fn choice(&self, puzzle: AnyPuzzle) -> Option<&str> {
        self.features.first()?.strip_prefix(puzzle.about().choice_name)?.strip_prefix('=')
    }
}

pub(super) fn find(evidence: &mut Evidence) -> Result<Vec<Clue>> {
    let mut clues = Vec::from_iter(choice(evidence)?);
    clues.extend(size(evidence)?);
    clues.extend(answers(evidence));
    Ok(clues)
}

/// A bug in one choice cannot make the answer worse than the best that the others reach. So each
/// answer that is worse still clears that choice.
fn choice(evidence: &mut Evidence) -> Result<Option<Clue>> {
    const ENOUGH: usize = 3;
    let puzzle = evidence.puzzle;
    let omissions = puzzle.variants().filter(|&variant| puzzle.omits_choice(variant));
    let mut tallies: Vec<_> = omissions.map(|variant| (variant, 0)).collect();
    let is_worse =
        |run: &Answered, than| run.actual.is_some_and(|it| puzzle.goal().prefers(than, it));
    let (mut heard, mut worse) = (0, 0);
    for _ in 0..4 {
        let is_telling =
            |run: &&Answered| is_worse(run, run.expected) && !puzzle.is_costly(&run.case);
        let mut runs: Vec<_> = evidence.runs[heard..].iter().filter(is_telling).collect();
        runs.sort_by_cached_key(|run| run.case.size());
        let mut images = Vec::new();
        for run in runs.into_iter().take(60).take_while(|_| !evidence.meter.is_late()) {
            worse += 1;
            for (variant, cleared) in &mut tallies {
                *cleared += usize::from(is_worse(run, puzzle.solve_wrongly(&run.case, *variant)));
            }
            images.extend(puzzle.images(&run.case));
        }
        heard = evidence.runs.len();
        if tallies.iter().all(|(_, cleared)| *cleared > 0) {
            return Ok(None);
        }
        let neighbours = evidence.neighbours(40);
        evidence.ask(images.into_iter().take(42).chain(neighbours))?;
    }
    tallies.sort_by_key(|(_, cleared)| *cleared);
    let [(variant, 0), (_, fewest @ ENOUGH..), ..] = tallies[..] else {
        return Ok(None);
    };
    let (round, name) = (puzzle.about().round_name, puzzle.about().choice_name);
    Ok(puzzle.only_choice(variant).map(|choice| Clue {
        text: format!(
            "The mistake is in the {round} {choice}, or in how the search reaches it. None of {worse} answers that fall short \
             is worse than what the other {name}s reach. For each other {name}, {fewest} or more of them are."
        ),
        ..Clue::of_choice(puzzle, &choice)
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

/// "Only from N=11", or from some count.
fn size(evidence: &mut Evidence) -> Result<Option<Clue>> {
    type Dimension = (Vec<&'static str>, fn(Size) -> usize, fn(usize) -> Wanted);
    let format = evidence.puzzle.format();
    let dimensions: [Dimension; 2] = [
        (format.sides(), |size| size.side, |side| ANY.side(side)),
        (format.counts(), |size| size.items, |count| Wanted { count: Some(count), ..ANY }),
    ];
    for (names, measure, shape) in dimensions {
        // Of several, a size does not tell which one matters.
        let [name] = names[..] else { continue };
        for _ in 0..ROUNDS {
            let least = |evidence: &Evidence| {
                evidence.failures().map(|run| measure(run.case.size())).min().unwrap_or(0)
            };
            let from = least(evidence);
            if from < TELLING_SIZE
                || ![from - 1, from].into_iter().all(|size| evidence.can_have(shape(size)))
                || !evidence.has_room()
                || evidence.puzzle.is_costly(&evidence.runs[0].case)
            {
                break;
            }
            let fresh = evidence.generated(&[from, from - 1, from - 1].map(shape).repeat(15));
            evidence.ask(fresh)?;
            // Cases just below count against the guess, and only fresh ones at it count for it.
            let at = |wanted: usize| {
                evidence.runs.iter().filter(move |run| measure(run.case.size()) == wanted)
            };
            let near = Split {
                failed: at(from).filter(|run| run.fails()).count(),
                with: at(from).count(),
                without: at(from - 1).count(),
            };
            if least(evidence) == from && near.is_telling() {
                let with =
                    evidence.runs.iter().filter(|run| measure(run.case.size()) >= from).count();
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
                    features: vec![format!("{}>={from}", name.to_lowercase())],
                }));
            }
        }
    }
    Ok(None)
}

/// What all the wrong answers have in common.
fn answers(evidence: &Evidence) -> Option<Clue> {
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
        ("misses-the-end", "are -1 for a case that has another answer", |_, actual| actual == -1),
        ("not-minus-one", "are for cases whose answer is -1", |expected, _| expected == -1),
        ("too-high", "are too high", |expected, actual| actual > expected && expected != -1),
        ("too-low", "are too low", |expected, actual| actual < expected && actual != -1),
    ];
    let (feature, words, _) = patterns
        .into_iter()
        .find(|(.., holds)| pairs.iter().all(|&(expected, actual)| holds(expected, actual)))?;
    (pairs.len() >= 30).then(|| Clue {
        text: format!("All {} wrong answers that were seen {words}.", pairs.len()),
        features: vec![format!("answer={feature}")],
    })
}
