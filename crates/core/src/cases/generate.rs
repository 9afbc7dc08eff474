//! Legal cases of a puzzle, from every source. Whatever an extra proposes is checked here.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;

use super::rng::{hash_of, rng_at};
use crate::budgets::BUDGETS;
use crate::guard::panics::try_helper;
use crate::puzzle;
use crate::puzzle::Spec;
use crate::puzzle::engine::Answer;
use crate::schema::choices::Range;
use crate::schema::fit::{Bounds, Wanted};
use crate::schema::format::Format;
use crate::schema::input::{Case, Input};
use crate::schema::read;
use crate::schema::read::Parsed;
use crate::text::ParseError;

/// How many drawn cases this process has had to throw away.
pub static REFUSED_DRAWS: AtomicU64 = AtomicU64::new(0);

/// What puts `case` outside `range`, if anything does.
pub(crate) fn breach<P: Spec>(case: &P::Case, range: Range) -> Option<String> {
    case.to_input().breach(range).or_else(|| P::forbids(case, range))
}

pub(crate) fn is_within<P: Spec>(case: &P::Case, bounds: &Bounds) -> bool {
    bounds.contain(&case.to_input()) && P::forbids(case, bounds.range).is_none()
}

pub fn read<P: Spec>(bytes: &[u8]) -> Result<(P::Case, Parsed), ParseError> {
    let parsed = read::parse(Format::of(P::SCHEMA), bytes)?;
    let case = P::Case::from_input(&parsed.case);
    match P::forbids(&case, Range::Harness) {
        Some(message) => Err(ParseError { line: 1, message }),
        None => Ok((case, parsed)),
    }
}

/// Reads a case in the harness range, as people paste it.
///
/// # Errors
/// The line, what was found there, and what was expected.
pub fn parse<P: Spec>(text: &str) -> Result<P::Case, ParseError> {
    read::<P>(text.as_bytes()).map(|(case, _)| case)
}

fn first_within<P: Spec>(bounds: &Bounds, mut draw: impl FnMut() -> P::Case) -> P::Case {
    let is_kept = |case: &P::Case| {
        let is_kept = is_within::<P>(case, bounds);
        REFUSED_DRAWS.fetch_add(u64::from(!is_kept), Relaxed);
        is_kept
    };
    let found = (0..BUDGETS.draws).map(|_| draw()).find(is_kept);
    found.unwrap_or_else(|| {
        let reason = breach::<P>(&draw(), bounds.range).unwrap_or_default();
        panic!(
            "{} cases in a row were out of range; aim `generate` better: {reason}",
            BUDGETS.draws
        )
    })
}

/// Generators may play on an engine. If that panics, a plain case lets the lockstep report it.
pub fn generate<P: Spec>(puzzle: P, rng: &mut Rng, wanted: Wanted) -> P::Case {
    let bounds = wanted.into();
    try_helper("a generator", || {
        first_within::<P>(&bounds, || puzzle.extras().generator.generate(rng, wanted))
    })
    .unwrap_or_else(|| {
        first_within::<P>(&bounds, || P::Case::from_input(&Input::draw(P::SCHEMA, rng, wanted)))
    })
}

pub fn uniform<P: Spec>(rng: &mut Rng) -> P::Case {
    let draw = || P::Case::from_input(&Input::uniform(P::SCHEMA, rng));
    first_within::<P>(&Bounds::of(Range::Statement), draw)
}

pub fn with_answer<P: Spec>(
    puzzle: P,
    rng: &mut Rng,
    wanted: Wanted,
    answer: Answer,
) -> Result<P::Case, String> {
    puzzle.extras().generator.with_answer(rng, wanted, answer).unwrap_or_else(|| {
        let mut cases = (0..BUDGETS.draws).map(|_| generate(puzzle, rng, wanted));
        let found = cases.find(|case| puzzle::solve(puzzle, case) == answer);
        found.ok_or_else(|| format!("none of {} generated cases had it", BUDGETS.draws))
    })
}

/// The cases that have the answer of `case`, whatever that is.
pub fn images<P: Spec>(puzzle: P, case: &P::Case) -> impl Iterator<Item = P::Case> + use<P> {
    const ANY: Answer = 2;
    puzzle
        .extras()
        .invariants
        .related_cases(case, ANY)
        .filter(|related| related.answer == ANY)
        .map(|related| related.case)
}

/// A case like `case`, in the harness range.
pub fn mutate<P: Spec>(puzzle: P, rng: &mut Rng, case: &P::Case) -> P::Case {
    let edit = || {
        let image = if rng.u8(..8) == 0 { images(puzzle, case).nth(rng.usize(..7)) } else { None };
        image.or_else(|| puzzle.extras().generator.mutate(rng, case))
    };
    let is_legal = |case: &P::Case| breach::<P>(case, Range::Harness).is_none();
    try_helper("a mutator", edit).flatten().filter(is_legal).unwrap_or_else(|| {
        let edited = P::Case::from_input(&case.to_input().edited(rng, Range::Harness));
        if P::forbids(&edited, Range::Harness).is_none() { edited } else { case.clone() }
    })
}

/// A case within `bounds` that keeps as much of `input` as it can.
///
/// # Panics
/// If the bounds leave no case.
pub fn fit<P: Spec>(puzzle: P, input: Input, bounds: &Bounds) -> P::Case {
    let fitted = input.fitted(bounds).unwrap_or_else(|reason| panic!("{reason}"));
    allowed(puzzle, fitted, bounds)
}

/// `input`, which the schema allows, or a case in its place if the puzzle forbids it.
pub(crate) fn allowed<P: Spec>(puzzle: P, input: Input, bounds: &Bounds) -> P::Case {
    let case = P::Case::from_input(&input);
    if P::forbids(&case, bounds.range).is_none() {
        return case;
    }
    let rng = &mut rng_at(hash_of(&input), 0);
    first_within::<P>(bounds, || {
        let drawn = generate(puzzle, rng, Wanted::any(bounds.range)).to_input();
        P::Case::from_input(&drawn.clone().fitted(bounds).unwrap_or(drawn))
    })
}

/// The most that a case may cost, if hundreds of models or a fuzzer are to play it whole. Where
/// even the smallest case costs more than that, a few sizes are allowed all the same.
pub fn cheap_cost<P: Spec>(puzzle: P) -> u64 {
    let smallest = Input::smallest(Format::of(P::SCHEMA), &Bounds::of(Range::Harness)).ok();
    let smallest = smallest.map(|input| P::Case::from_input(&input));
    let smallest = smallest.filter(|case| P::forbids(case, Range::Harness).is_none());
    let least = smallest.and_then(|case| puzzle::cost(puzzle, &case)).unwrap_or(0);
    if least > BUDGETS.start_up_cost { 9 * least } else { BUDGETS.start_up_cost }
}
