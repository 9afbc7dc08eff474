//! What the search has shown, in words, and no more.

use std::time::Duration;

use twinboard_core::schema::input::Input;
use twinboard_core::text::count;
use twinboard_judge::source::Source;

use super::edits::Edit;
use super::patch::Patch;
use super::request::{Partial, Repair, Request};
use super::trials::Fate;

fn lines_and_deeds(patch: &Patch, edits: &[Edit]) -> (String, String) {
    let lines = Vec::from_iter(patch.lines.iter().map(usize::to_string));
    let lines = match lines.split_last() {
        Some((last, others)) if others.len() > 4 => {
            format!("{} lines, from {} to {last}", lines.len(), lines[0])
        }
        Some((last, others @ [_, ..])) => format!("lines {} and {last}", others.join(", ")),
        _ => format!("line {}", lines.concat()),
    };
    let mut deeds: Vec<&str> = edits.iter().map(|edit| edit.deed).collect();
    deeds.dedup();
    (lines, deeds.join(" and "))
}

pub(super) fn patch(request: &Request, patch: Patch, edits: &[Edit], generated: u64) -> Repair {
    let (lines, deeds) = lines_and_deeds(&patch, edits);
    let effect = match request.report.map(|report| report.kind) {
        Some("wrong-move") => "the step that went wrong is right",
        Some("missed-move") => "the search reaches a best board",
        Some("wrong-end") => "play ends when it should",
        _ => "the right answer is printed",
    };
    let summary = format!(
        "Change {lines}. That {deeds}, so that {effect}. The patched program passes this case, all {} saved and \
         built-in ones, and {generated} generated ones. That is evidence, not proof. Your file was not changed.",
        request.stream.listed.len()
    );
    Repair { summary, patch: Some(patch), partial: None }
}

pub(super) fn no_patch(fates: &[Fate], time: Duration, is_late: bool) -> String {
    let among = |fate| fates.iter().filter(|&&other| other == fate).count() as u64;
    let [unbuilt, slow, silent] = [Fate::NotBuilt, Fate::TimedOut, Fate::NoAnswer].map(among);
    let ran = fates.len() as u64 - unbuilt - slow;
    let mut text = format!("No patch: {} tried in {:.0} s", count(ran, "edit"), time.as_secs_f64());
    for (number, fate) in [(slow, "ran out of time"), (unbuilt, "did not build")] {
        text.extend((number > 0).then(|| format!("; {number} more {fate}")));
    }
    text + if ran > 0 && silent == ran {
        ". None of them printed an answer alone, so their answers are unknown. Mend what is reported above first."
    } else if is_late {
        ". Others are left, and a longer --fix-time tries them."
    } else if ran == 0 {
        ". No edit could be run, so this says nothing of the mistake."
    } else {
        ". None of those mends it."
    }
}

/// Why a promising edit is no patch.
pub(super) enum Setback {
    /// The time ran out during the whole check.
    Unchecked,
    Fails(Input),
    Refused(&'static str),
}

/// Says that there is no patch, and shows the edits that came nearest.
pub(super) fn partial(
    summary: String,
    source: &Source,
    nearest: Option<(Vec<Edit>, Setback)>,
) -> Repair {
    let Some((patch, (edits, setback))) =
        nearest.and_then(|it| Some((Patch::of(source, &it.0)?, it)))
    else {
        return Repair::none(summary);
    };
    let (lines, deeds) = lines_and_deeds(&patch, &edits);
    let (outcome, case) = match setback {
        Setback::Unchecked => {
            ("passes the first cases, but the time ran out before all were run".to_owned(), None)
        }
        Setback::Refused(reason) => (format!("gives the right answers, but {reason}"), None),
        Setback::Fails(case) => ("mends a part".to_owned(), Some(case.to_string())),
    };
    let summary = format!("{summary} An edit of {lines} that {deeds} {outcome}.");
    Repair { summary, patch: None, partial: Some(Partial { diff: patch.shown, case }) }
}
