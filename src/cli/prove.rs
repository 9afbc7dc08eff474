//! `twinboard prove`

use std::time::Instant;

use anyhow::{Result, bail, ensure};

use super::output::{self, Outcome};
use super::registry::{chosen_puzzles, fault_name, find_fault, puzzle_name, tool};
use crate::harness::oracle::AnyPuzzle;
use crate::harness::parallel;
use crate::harness::proof::Bound;
use crate::report::{bad, good, labelled};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The puzzle's name or problem number [default: each that is no variation of another]
    #[arg(value_parser = puzzle_name())]
    puzzle: Option<AnyPuzzle>,
    /// Plant this fault, to see a proof fail
    #[arg(long, value_name = "NAME", value_parser = fault_name(), hide_possible_values = true)]
    fault: Option<String>,
    /// Use smaller bounds, and finish in about a second
    #[arg(long)]
    quick: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<Outcome> {
    let mut worst = Outcome::NothingWrong;
    for puzzle in chosen_puzzles(arguments.puzzle, arguments.fault.as_deref()) {
        worst = worst.max(prove(puzzle, arguments)?);
    }
    Ok(worst)
}

fn prove(puzzle: AnyPuzzle, arguments: &Arguments) -> Result<Outcome> {
    let name = puzzle.about().name;
    let fault = find_fault(puzzle, arguments.fault.as_deref())?;
    let bound = if arguments.quick { Bound::Quick } else { Bound::Full };
    let proofs = puzzle.proofs(fault, bound);
    ensure!(!proofs.is_empty(), "{name} has no proofs; `{} verify {name}` tests it", tool());
    for proof in proofs {
        let (started, progress) = (Instant::now(), output::progress(proof.title.to_owned(), 10));
        let mut cases = vec![0; parallel::all_cores()];
        let finished = parallel::until_failure(
            &mut cases,
            0..proof.parts,
            |_| true,
            |cases, part| {
                let covered = (proof.check_part)(part)?;
                progress.inc(covered);
                *cases += covered;
                Ok::<_, String>(())
            },
        );
        drop(progress);
        if let Some(witness) = finished.failure {
            output::print(&format!(
                "{}: {name}: {}\nwitness:\n{witness}\n",
                bad("failed"),
                proof.title
            ))?;
            return Ok(Outcome::FoundFailure);
        }
        let cases =
            format!("{} in {:.1} s", cases.iter().sum::<u64>(), started.elapsed().as_secs_f64());
        let lines = [
            ("  covers:  ", &*proof.covers),
            ("  cases:   ", &cases),
            ("  assumes: ", proof.assumes),
        ];
        let lines = lines.map(|(label, text)| labelled(label, text)).concat();
        output::print(&format!("{}: {name}: {}\n{lines}", good("holds"), proof.title))?;
    }
    if let Some(fault) = &arguments.fault {
        bail!(
            "`{fault}` lies beyond what these proofs cover; `{} verify {name} --fault {fault}` finds it",
            tool()
        );
    }
    Ok(Outcome::NothingWrong)
}
