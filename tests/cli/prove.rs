//! `prove`, at its smaller bounds.

use crate::snapshot::snapshot;
use crate::support::run;

#[test]
fn the_proofs_hold() {
    let report = run("prove --quick").exits(0).stdout;
    assert_eq!(
        ["holds:", "covers:", "cases:", "assumes:"].map(|label| report.matches(label).count()),
        [14; 4]
    );
    run("prove stack-game-bottom --quick").exits(0);
}

#[test]
fn every_fault_in_a_slide_or_a_move_has_a_witness() {
    let faults = "merges-twice merges-twice-across-gap merges-from-wrong-end no-merge-across-gap one-merge-per-line \
        merges-past-blocker leaves-gap-after-merge merge-marks-kept checks-height-after-turn height-exactly-four \
        counts-blocked-target ignores-red-after-bounce red-reverses-whole-cell reverses-when-stuck-on-red \
        keeps-direction-when-blocked riders-turn-too riders-keep-position bounce-leaves-riders takes-whole-stack \
        only-bottom-moves stays-after-bounce forgets-new-direction stuck-on-blue-start \
        pushes-back-wrong-marble counts-both-falling marbles-share-a-cell";
    for fault in faults.split_whitespace() {
        run(&format!("prove --quick --fault {fault}")).exits(1).says("witness:");
    }
    let witnesses = ["merges-twice", "ignores-red-after-bounce"]
        .map(|fault| run(&format!("prove --fault {fault}")).stdout);
    snapshot("proof-witnesses", &witnesses.join("\n"));
}

#[test]
fn a_fault_that_the_proofs_cannot_see_is_not_passed_off_as_proved() {
    run("prove --quick --fault plays-turn-1001")
        .exits(2)
        .says("lies beyond what these proofs cover");
}
