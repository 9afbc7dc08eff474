//! What must hold of the reader, whatever it is given.

use crate::cases::generate;
use crate::compare::counterexample::Counterexample;
use crate::compare::disagreement::{Disagreement, Side};
use crate::guard::panics::catch;
use crate::puzzle::Spec;
use crate::schema::choices::Range;

/// It never panics, and what it accepts is in range and reads back the same once printed.
pub fn check<P: Spec>(puzzle: P, bytes: &[u8]) -> Result<(), Counterexample> {
    let failure = |found| Counterexample::new(puzzle, bytes.escape_ascii(), found);
    let parsed = catch(|| generate::read::<P>(bytes)).map_err(|words| {
        let (before, reader) = (Side::new("before", "no case yet"), Side::new("the reader", words));
        failure(Disagreement::panic("reading", before, reader))
    })?;
    let Ok(case) = parsed.map(|(case, _)| case) else {
        return Ok(());
    };
    let problem = match generate::read::<P>(case.to_string().as_bytes()).map(|(again, _)| again) {
        Ok(again) if again == case => generate::breach::<P>(&case, Range::Harness),
        Ok(again) => Some(again.to_string()),
        Err(error) => Some(error.to_string()),
    };
    problem.map_or(Ok(()), |problem| {
        let (first, second) =
            (Side::new("first reading", &case), Side::new("second reading", problem));
        Err(failure(Disagreement::at("reading back", first, second)))
    })
}
