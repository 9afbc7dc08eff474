//! Tells a fuzzer's artifact from a case in text.

use std::fmt;
use std::path::Path;

use twinboard_core::compare::counterexample::Counterexample;
use twinboard_core::guard::panics::catch;
use twinboard_core::harness;
use twinboard_core::minimize::pass::{Pass, Shrink, Size};

use crate::registry::{PARSE_TARGET, all_puzzles, all_targets};

/// The targets that may have saved this file: the one given, the one that its folder is named
/// after, or any at all if it is no case and no text.
pub(super) fn targets(file: &Path, bytes: &[u8], given: Option<&str>) -> Vec<String> {
    let folder = file.parent().and_then(Path::file_name).and_then(|name| name.to_str());
    let is_case =
        all_puzzles().iter().any(|puzzle| catch(|| puzzle.read(bytes).is_ok()) == Ok(true));
    let named = given.or(folder.filter(|&folder| !is_case || folder == PARSE_TARGET));
    if let Some(target) = all_targets().into_iter().find(|target| Some(&**target) == named) {
        return vec![target];
    }
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let is_libfuzzers = ["crash-", "timeout-", "oom-", "minimized-from-"]
        .iter()
        .any(|start| name.starts_with(start));
    let is_odd = |character: char| {
        character == '\u{fffd}' || (character.is_control() && !character.is_whitespace())
    };
    let is_artifact =
        !is_case && (is_libfuzzers || twinboard_core::text::decode(bytes).0.contains(is_odd));
    if is_artifact { all_targets() } else { Vec::new() }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Bytes(Vec<u8>);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.escape_ascii().fmt(f)
    }
}

#[derive(Clone, Copy)]
struct ByteString;

impl Shrink for ByteString {
    type Case = Bytes;

    fn size(bytes: &Bytes) -> Size {
        Size { side: bytes.0.len(), items: 0 }
    }

    fn passes(self) -> Vec<Pass<Bytes>> {
        let without = |length: usize| {
            Pass::edit("drop bytes", move |Bytes(bytes)| {
                let starts = 0..(bytes.len() + 1).saturating_sub(length);
                starts.map(move |at| Bytes([&bytes[..at], &bytes[at + length..]].concat()))
            })
        };
        [64, 8, 3, 2, 1].map(without).into()
    }
}

/// The failure of the `parse` target on the fewest of these bytes, if it fails.
pub(super) fn minimize_text(bytes: &[u8]) -> Option<Counterexample> {
    let failure =
        |bytes: &[u8]| all_puzzles().into_iter().find_map(|it| it.round_trip(bytes).err());
    failure(bytes)?;
    failure(
        &harness::minimize(ByteString, Bytes(bytes.to_vec()), |bytes| failure(&bytes.0).is_some())
            .0,
    )
}
