//! An edited text as a unified diff against the user's own bytes.

use std::ops::Range;

use crate::judge::source::Source;
use crate::text::{Encoding, decode};

const CONTEXT: usize = 2;

pub(crate) struct Patch {
    /// The user's file, as it is typed into a shell.
    pub(crate) target: String,
    /// The first changed line of each hunk, counted from 1.
    pub(crate) lines: Vec<usize>,
    /// In the file's own encoding and line ends.
    pub(crate) bytes: Vec<u8>,
    /// For JSON, which holds only UTF-8. Its context is cut to what that leaves as it is.
    pub(crate) diff: String,
    /// For people.
    pub(crate) shown: String,
}

/// Lines of the old text, and the lines of the new one that replace them.
type Change = [Range<usize>; 2];

impl Patch {
    /// The patch and the patched file, unless the edit cannot be put into the file's encoding.
    pub(super) fn between(
        source: &Source,
        name: &str,
        old: &str,
        new: &str,
    ) -> Option<(Self, Vec<u8>)> {
        let (old, new): (Vec<&str>, Vec<&str>) =
            (old.split_inclusive('\n').collect(), new.split_inclusive('\n').collect());
        let changes = changes(&old, &new);
        let encoding = decode(&source.bytes).1;
        // `patch` cannot read UTF-16, so there the diff is of the text.
        let encode = |(number, line): (usize, &&str)| match encoding {
            Encoding::Cp949 => encoding_rs::EUC_KR.encode(line).0.into_owned(),
            Encoding::Utf8WithBom if number == 0 => ["\u{feff}", line].concat().into_bytes(),
            _ => line.as_bytes().to_vec(),
        };
        let old_bytes: Vec<Vec<u8>> = match encoding {
            Encoding::Utf16 => old.iter().enumerate().map(encode).collect(),
            _ => source.bytes.split_inclusive(|&byte| byte == b'\n').map(<[u8]>::to_vec).collect(),
        };
        let new_bytes: Vec<Vec<u8>> = new.iter().enumerate().map(encode).collect();
        if old_bytes.len() != old.len() {
            return None;
        }
        let mut patched = old_bytes.clone();
        for [from, to] in changes.iter().rev() {
            patched.splice(from.clone(), new_bytes[to.clone()].iter().cloned());
        }
        let diff = |context: usize| unified(name, &old_bytes, &new_bytes, &changes, context);
        let bytes = diff(CONTEXT);
        let in_utf8 = (0..=CONTEXT).rev().find_map(|context| String::from_utf8(diff(context)).ok());
        let as_text =
            |lines: &[&str]| lines.iter().map(|line| line.as_bytes().to_vec()).collect::<Vec<_>>();
        let text = String::from_utf8_lossy(&unified(
            name,
            &as_text(&old),
            &as_text(&new),
            &changes,
            CONTEXT,
        ))
        .into_owned();
        let lines = changes.iter().map(|[from, _]| from.start + 1).collect();
        let shown = text.replace("\r\n", "\n");
        let target = crate::harness::case_files::shell_word(&source.path);
        Some((
            Self { target, lines, bytes, diff: in_utf8.unwrap_or(text), shown },
            patched.concat(),
        ))
    }
}

/// An edit changes, adds or drops a line or a few, so a short look ahead finds where the texts
/// meet again.
fn changes(old: &[&str], new: &[&str]) -> Vec<Change> {
    let (mut from, mut to, mut changes) = (0, 0, Vec::new());
    while from < old.len() || to < new.len() {
        if old.get(from) == new.get(to) {
            (from, to) = (from + 1, to + 1);
            continue;
        }
        let (old_left, new_left) = (&old[from..], &new[to..]);
        let skips = (1..=old_left.len() + new_left.len())
            .flat_map(|both| (0..=both).map(move |dropped| (dropped, both - dropped)));
        let meets = |&(dropped, added): &(usize, usize)| {
            old_left
                .get(dropped..)
                .zip(new_left.get(added..))
                .is_some_and(|(old, new)| old.iter().take(2).eq(new.iter().take(2)))
        };
        let (dropped, added) =
            skips.into_iter().find(meets).unwrap_or((old_left.len(), new_left.len()));
        changes.push([from..from + dropped, to..to + added]);
        (from, to) = (from + dropped, to + added);
    }
    changes
}

fn unified(
    name: &str,
    old: &[Vec<u8>],
    new: &[Vec<u8>],
    changes: &[Change],
    context: usize,
) -> Vec<u8> {
    // A tab ends a name that has spaces in it.
    let end = if name.contains(' ') { "\t" } else { "" };
    let mut diff = format!("--- {name}{end}\n+++ {name}{end}\n").into_bytes();
    for hunk in changes.chunk_by(|[a, _], [b, _]| b.start - a.end <= 2 * context) {
        let ([first_old, first_new], [last_old, last_new]) = (&hunk[0], &hunk[hunk.len() - 1]);
        let (before, after) = (context.min(first_old.start), context.min(old.len() - last_old.end));
        let span = |first: &Range<usize>, last: &Range<usize>| {
            let length = last.end + after + before - first.start;
            format!("{},{length}", first.start - before + usize::from(length > 0))
        };
        diff.extend(
            format!("@@ -{} +{} @@\n", span(first_old, last_old), span(first_new, last_new))
                .bytes(),
        );
        let mut write = |mark: u8, lines: &[Vec<u8>]| {
            for line in lines {
                diff.extend(
                    [
                        &[mark][..],
                        &line[..],
                        if line.ends_with(b"\n") {
                            &b""[..]
                        } else {
                            b"\n\\ No newline at end of file\n"
                        },
                    ]
                    .concat(),
                );
            }
        };
        let mut at = first_old.start - before;
        for [from, to] in hunk {
            write(b' ', &old[at..from.start]);
            write(b'-', &old[from.clone()]);
            write(b'+', &new[to.clone()]);
            at = from.end;
        }
        write(b' ', &old[at..at + after]);
    }
    diff
}
