//! What must hold of the reader, whatever it is given.

use super::counterexample::Counterexample;
use super::disagreement::{Disagreement, Side};
use super::oracle::AnyPuzzle;
use super::panics::catch;
use super::schema::field::Range;

/// It never panics, and what it accepts is in range and reads back the same once printed.
pub(crate) fn check(puzzle: AnyPuzzle, bytes: &[u8]) -> Result<(), Counterexample> {
    let failure = |found| Counterexample::named(puzzle.name(), bytes.escape_ascii(), found);
    let parsed = catch(|| puzzle.read(bytes)).map_err(|words| {
        let (before, reader) = (Side::new("before", "no case yet"), Side::new("the reader", words));
        failure(Disagreement::panic("reading", before, reader))
    })?;
    let Ok(case) = parsed.map(|parsed| parsed.case) else {
        return Ok(());
    };
    let problem = match puzzle.read(case.to_string().as_bytes()).map(|again| again.case) {
        Ok(again) if again == case => puzzle.breach(&case, Range::Harness),
        Ok(again) => Some(again.to_string()),
        Err(error) => Some(error.to_string()),
    };
    problem.map_or(Ok(()), |problem| {
        let (first, second) =
            (Side::new("first reading", &case), Side::new("second reading", problem));
        Err(failure(Disagreement::at("reading back", first, second)))
    })
}
