//! Tells code from comments and literals, so that a search does not find what is commented out.

use super::pattern;
use crate::judge::language::Language;

/// `text` with every byte of a comment, and inside a literal, replaced by a space. Offsets and
/// line feeds stay, and each string literal is left between double quotes.
pub(super) fn code_only(text: &str, language: Language) -> String {
    let skipped = pattern(match language {
        Language::Python => {
            r#"(?s)#[^\n]*|""".*?"""|'''.*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#
        }
        _ => {
            r#"(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\[^\n][^'\n]*|[^'\\\n])'"#
        }
    });
    let blank = |found: &regex_lite::Captures| {
        let found = &found[0];
        let mut blanked: String =
            found.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        if found.starts_with('"') || (found.starts_with('\'') && language == Language::Python) {
            blanked.replace_range(..1, "\"");
            blanked.replace_range(blanked.len() - 1.., "\"");
        }
        blanked
    };
    skipped.replace_all(text, blank).into_owned()
}
