//! Tells code from comments and literals, so that a search does not find what is commented out.

use super::pattern::pattern;
use crate::judge::language::{Language, Recipe};

/// `text` with every byte of a comment, and inside a literal, replaced by a space. Offsets and
/// line feeds stay, and each string literal is left between double quotes.
pub(in crate::judge) fn code_only(text: &str, language: &Language) -> String {
    let has_single_quotes = language.recipe == Recipe::Python || language.name == "JavaScript";
    let comments = if language.recipe == Recipe::Python {
        r"#[^\n]*|'''.*?'''"
    } else {
        r"//[^\n]*|/\*.*?\*/|`[^`]*`"
    };
    let single =
        if has_single_quotes { r"'(?:\\.|[^'\\\n])*'" } else { r"'(?:\\[^\n][^'\n]*|[^'\\\n])'" };
    let skipped = pattern(&format!(r#"(?s){comments}|""".*?"""|"(?:\\.|[^"\\\n])*"|{single}"#));
    let blank = |found: &regex_lite::Captures| {
        let found = &found[0];
        let mut blanked: String =
            found.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        if found.starts_with(['"', '`']) || (found.starts_with('\'') && has_single_quotes) {
            blanked.replace_range(..1, "\"");
            blanked.replace_range(blanked.len() - 1.., "\"");
        }
        blanked
    };
    skipped.replace_all(text, blank).into_owned()
}
