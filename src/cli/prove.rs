//! `twinboard prove`

use std::time::Instant;

use anyhow::{Result, bail};

use super::arguments::{chosen_puzzles, fault_name, find_fault, puzzle_name, with_puzzle};
use super::{Outcome, output};
use crate::harness::parallel;
use crate::harness::{Bound, Complete, Fault, Info};
use crate::report::{bad, good, labelled};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twinboard prove
  twinboard prove 2048 --fault merges-twice")]
pub(super) struct Arguments {
    /// The puzzle's name or problem number [default: 2048 and stack-game]
    #[arg(value_parser = puzzle_name())]
    puzzle: Option<&'static Info>,
    /// Plant this fault, to see a proof fail
    #[arg(long, value_name = "NAME", value_parser = fault_name(), hide_possible_values = true)]
    fault: Option<String>,
    /// Use smaller bounds, and finish in about a second
    #[arg(long)]
    quick: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<Outcome> {
    let mut worst = Outcome::NothingWrong;
    for info in chosen_puzzles(arguments.puzzle, arguments.fault.as_deref()) {
        worst = worst.max(with_puzzle!(info, puzzle => prove(puzzle, arguments))?);
    }
    Ok(worst)
}

fn prove<P: Complete>(puzzle: P, arguments: &Arguments) -> Result<Outcome> {
    let name = puzzle.info().name;
    let fault = find_fault(puzzle, arguments.fault.as_deref())?;
    let bound = if arguments.quick { Bound::Quick } else { Bound::Full };
    for proof in puzzle.proofs(fault.as_ref().map(Fault::usual_form), bound) {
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
    if let Some(Fault { name: fault, .. }) = fault {
        bail!(
            "`{fault}` is not in a single slide or move, so these proofs cannot see it; `twinboard verify {name} --fault {fault}` does"
        );
    }
    Ok(Outcome::NothingWrong)
}
