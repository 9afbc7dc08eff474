//! Edits as a unified diff against the user's own bytes.

use std::path::{Component, Path};

use similar::{DiffTag, TextDiff};
use twinboard_core::text::{decode, splice};
use twinboard_judge::case_files::{display, shell_word};
use twinboard_judge::source::Source;

use super::edits::Edit;

const CONTEXT: usize = 2;

pub struct Patch {
    /// The user's file, as it is typed into a shell.
    target: String,
    /// The lines that change, counted from 1.
    pub lines: Vec<usize>,
    /// In the file's own encoding and line ends.
    pub bytes: Vec<u8>,
    /// For JSON, which holds only UTF-8. Its context is cut to what that leaves as it is.
    pub diff: String,
    /// The user's file with the patch applied, and its extension.
    pub patched: Vec<u8>,
    pub extension: String,
    /// For people.
    pub shown: String,
}

impl Patch {
    /// The command that applies it, once it is saved as `file`.
    pub fn command(&self, file: &Path) -> String {
        format!("patch --binary {} {}", self.target, shell_word(file))
    }

    /// There is none if the edits cannot be put into the file's encoding.
    pub(super) fn of(source: &Source, edits: &[Edit]) -> Option<Self> {
        let mut splices = edits.iter().flat_map(|edit| edit.splices.iter().rev());
        let patched = splices
            .try_fold(source.bytes.clone(), |bytes, it| splice(&bytes, it.0.clone(), &it.1))?;
        let name = heading(&source.path);
        let exact = |context: usize| unified(&name, [&source.bytes, &patched], context).0;
        let texts = [&source.bytes, &patched].map(|bytes| decode(bytes).0.into_bytes());
        let (text, lines) = unified(&name, [&texts[0], &texts[1]], CONTEXT);
        let text = String::from_utf8(text).ok()?;
        // UTF-16 of plain letters is valid UTF-8 too, with a NUL beside each.
        let in_utf8 = (0..=CONTEXT)
            .rev()
            .filter_map(|context| String::from_utf8(exact(context)).ok())
            .find(|diff| !diff.contains('\0'));
        let (target, bytes, shown) =
            (shell_word(&source.path), exact(CONTEXT), text.replace("\r\n", "\n"));
        let extension = source.path.extension().unwrap_or_default().to_string_lossy().into();
        let diff = in_utf8.unwrap_or(text);
        Some(Self { target, lines, bytes, diff, patched, extension, shown })
    }
}

/// `git apply` drops the first part of a path and `patch -p0` does not, so `./` serves both.
fn heading(path: &Path) -> String {
    let is_below =
        matches!(path.components().collect::<Vec<_>>()[..], [Component::Normal(_), _, ..]);
    let name = display(path);
    // A tab ends a name that has spaces in it.
    let end = if name.contains(' ') { "\t" } else { "" };
    format!("{}{name}{end}", if is_below { "./" } else { "" })
}

/// The diff, and the lines that change. Lines end at the byte 10 as they do for `patch`,
/// which can therefore apply a diff of UTF-16 too.
fn unified(name: &str, texts: [&Vec<u8>; 2], context: usize) -> (Vec<u8>, Vec<usize>) {
    let [old, new] =
        texts.map(|text| text.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
    let diff = TextDiff::configure().newline_terminated(true).diff_slices(&old, &new);
    let mut written = format!("--- {name}\n+++ {name}\n").into_bytes();
    for hunk in diff.unified_diff().context_radius(context).iter_hunks() {
        hunk.to_writer(&mut written).expect("writing to memory does not fail");
    }
    let changes = diff.ops().iter().filter(|change| change.tag() != DiffTag::Equal);
    (
        written,
        changes
            .map(|it| it.old_range())
            .flat_map(|it| it.start + 1..=it.end.max(it.start + 1))
            .collect(),
    )
}
