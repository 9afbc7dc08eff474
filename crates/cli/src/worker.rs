//! What the tool does when it was started as a worker.

use twinboard_core::guard::worker;
use twinboard_core::guard::worker::reply;
use twinboard_core::minimize::reproduce::{Sequence, first_failure};
use twinboard_core::schema::choices::Range;

use crate::engines::{Job, Rivals, texts};
use crate::registry::all_puzzles;
use crate::{prove, verify};

/// Returns only if this process is no worker.
pub(super) fn serve() {
    worker::serve(|(name, fault, reach, job): (String, _, _, Job)| {
        let puzzle =
            all_puzzles().into_iter().find(|it| it.name() == name).expect("the same puzzles");
        let rivals = Rivals { puzzle, fault, reach };
        match job {
            Job::Compare { cases, needs_wrong_answer } => {
                reply(first_failure(&rivals.read_all(&cases), |it| {
                    rivals.compare(it, needs_wrong_answer)
                }))
            }
            Job::Solve { case } => reply(puzzle.output(&rivals.read(&case))),
            Job::SolveWithout { case, engine } => {
                reply(puzzle.reference_answer(&rivals.read(&case), &engine))
            }
            Job::Search { stream, until, jobs } => {
                reply(verify::search(rivals, stream, until, jobs))
            }
            Job::Generate { stream, indexes } => {
                let stream = verify::stream(puzzle, stream);
                reply(texts(&Vec::from_iter(indexes.into_iter().flat_map(|it| stream.case(it)))))
            }
            Job::Shrink { cases, found, caution, needs_wrong_answer, keeps_statement } => {
                let failed = Sequence { cases: rivals.read_all(&cases), found };
                let range = if keeps_statement { Range::Statement } else { Range::Harness };
                reply(rivals.shrink(failed, caution, needs_wrong_answer, range))
            }
            Job::Prove { is_quick, number } => {
                reply(prove::check(&prove::proofs(rivals, is_quick)[number]))
            }
        }
    });
}
