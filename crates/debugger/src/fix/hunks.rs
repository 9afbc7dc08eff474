//! A rewritten source as changes to the old one, of which only those that are needed are kept.

use anyhow::Result;
use similar::{DiffTag, TextDiff};
use twinboard_judge::source::layout::Splice;

/// With more changed lines than this, only whole hunks are dropped.
const MOST_SINGLE_LINES: usize = 40;

/// Each run of changed lines, as one splice for each line. Spaces at a line's end are no change.
pub(super) fn between(old: &str, new: &str) -> Vec<Vec<Splice>> {
    let [olds, news] = [old, new].map(|text| Vec::from_iter(text.lines().map(str::trim_end)));
    let ends = old.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some(*end)
    });
    let (starts, ending) = (
        Vec::from_iter([0].into_iter().chain(ends)),
        if old.contains("\r\n") { "\r\n" } else { "\n" },
    );
    let diff = TextDiff::from_slices(&olds, &news);
    let hunk = |change: &similar::DiffOp| {
        let (from, to) = (change.old_range(), change.new_range());
        let line = |offset: usize| {
            let bytes = starts[from.end.min(from.start + offset)]
                ..starts[from.end.min(from.start + offset + 1)];
            let text =
                news[to.clone()].get(offset).map_or(String::new(), |it| format!("{it}{ending}"));
            // The last line may lack its end.
            let needs_break = offset == 0 && bytes.start == old.len() && !old.ends_with('\n');
            (bytes, if needs_break { format!("{ending}{text}") } else { text })
        };
        (0..from.len().max(to.len())).map(line).collect()
    };
    diff.ops().iter().filter(|it| it.tag() != DiffTag::Equal).map(hunk).collect()
}

/// Drops every hunk, and then every line, without which the rest still `passes`.
pub(super) fn needed(
    hunks: &[Vec<Splice>],
    passes: &mut dyn FnMut(Vec<Splice>) -> Result<bool>,
) -> Result<Vec<Splice>> {
    // Renamings go only all at once, and most mends are in one place.
    let mut kept = hunks.to_vec();
    for hunk in hunks.iter().filter(|_| hunks.len() > 2) {
        if passes(hunk.clone())? {
            kept = vec![hunk.clone()];
            break;
        }
    }
    let lines = drop_each(kept, passes)?.concat();
    match lines.len() {
        ..=MOST_SINGLE_LINES => {
            Ok(drop_each(lines.into_iter().map(|it| vec![it]).collect(), passes)?.concat())
        }
        _ => Ok(lines),
    }
}

/// From the last, so that a use goes before its declaration.
fn drop_each(
    mut kept: Vec<Vec<Splice>>,
    passes: &mut dyn FnMut(Vec<Splice>) -> Result<bool>,
) -> Result<Vec<Vec<Splice>>> {
    for at in (0..kept.len()).rev() {
        let others = [&kept[..at], &kept[at + 1..]].concat();
        if !others.is_empty() && passes(others.concat())? {
            kept = others;
        }
    }
    Ok(kept)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fix::edits::Edit;

    #[test]
    fn only_the_needed_line_is_kept_and_line_ends_stay() {
        let old = "a\r\nb\r\nc\r\nd";
        let hunks = between(old, "# new\na\n# why\nB\nc  \nd\ne\n");
        let applied = |splices| Edit::new(splices, 0.0, "").unwrap().apply(old);
        assert_eq!(applied(hunks.concat()), "# new\r\na\r\n# why\r\nB\r\nc\r\nd\r\ne\r\n");
        let kept = needed(&hunks, &mut |it| Ok(applied(it).contains('B'))).unwrap();
        assert_eq!(applied(kept), "a\r\nb\r\nB\r\nc\r\nd");
    }
}
