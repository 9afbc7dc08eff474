//! `twinboard prove`

use std::time::Instant;

use anyhow::{Result, bail, ensure};
use twinboard_core::guard::Pace;
use twinboard_core::guard::panics::catch;
use twinboard_core::parallel;
use twinboard_core::puzzle::proof::{Bound, Proof};
use twinboard_judge::puzzle::{AnyPuzzle, Reach};

use crate::engines::{Job, Rivals};
use crate::output;
use crate::output::Outcome;
use crate::registry::{chosen_puzzles, fault_name, find_fault, puzzle_name, tool};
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
    let (rivals, is_quick) = (Rivals { puzzle, fault, reach: Reach::Usual }, arguments.quick);
    let proofs = proofs(rivals, is_quick);
    ensure!(!proofs.is_empty(), "{name} has no proofs; `{} verify {name}` tests it", tool());
    for (number, proof) in proofs.into_iter().enumerate() {
        let started = Instant::now();
        let checked =
            rivals.ask::<Result<u64, String>>(Pace::Patient, Job::Prove { is_quick, number });
        let cases = match checked.unwrap_or_else(|stall| Err(stall.to_string())) {
            Ok(cases) => format!("{cases} in {:.1} s", started.elapsed().as_secs_f64()),
            Err(witness) => {
                let (failed, title) = (bad("failed"), proof.title);
                output::print(&format!("{failed}: {name}: {title}\nwitness:\n{witness}\n"))?;
                return Ok(Outcome::FoundFailure);
            }
        };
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

pub(super) fn proofs(Rivals { puzzle, fault, .. }: Rivals, is_quick: bool) -> Vec<Proof> {
    puzzle.proofs(fault, if is_quick { Bound::Quick } else { Bound::Full })
}

/// The number of cases covered, or the first witness.
pub(super) fn check(proof: &Proof) -> Result<u64, String> {
    let progress = output::progress(proof.title.to_owned(), 10);
    let check_part = |cases: &mut u64, part| {
        let covered = catch(|| (proof.check_part)(part))??;
        progress.inc(covered);
        *cases += covered;
        Ok(())
    };
    let mut cases = vec![0; parallel::all_cores()];
    let finished = parallel::until_failure(&mut cases, 0..proof.parts, |_| true, check_part);
    finished.failure.map_or(Ok(cases.iter().sum()), Err)
}
