//! A user's source file, made fit to build. Line numbers are kept, and the file is not touched.

mod java;
mod lexer;
mod local_files;

use regex_lite::Regex;

pub(super) use java::JavaLayout;
pub(super) use local_files::{INPUT_FILE, OUTPUT_FILE};

use super::language::Language;
use crate::text::{Encoding, decode};

pub(super) struct Source {
    pub(super) text: String,
    /// The same text with comments and the insides of literals blanked.
    pub(super) code: String,
    /// How the source names the file it may read in place of standard input.
    pub(super) reads_file: Option<String>,
    pub(super) writes_file: bool,
    /// What the judge would not accept.
    pub(super) notes: Vec<String>,
}

impl Source {
    pub(super) fn prepare(bytes: &[u8], language: Language) -> Self {
        let (mut text, encoding) = decode(bytes);
        if language == Language::Python {
            // The copy is UTF-8, whatever the file declares.
            let declaration = pattern(r"\A((?:[^\n]*\n)?[ \t]*#[^\n]*?coding[:=][ \t]*)[-\w.]+");
            text = declaration.replace(&text, "${1}utf-8").into_owned();
        }
        let stored_as = match (encoding, language) {
            (Encoding::Cp949, _) => Some("is CP949"),
            (Encoding::Utf16, _) => Some("is UTF-16"),
            (Encoding::Utf8WithBom, Language::Java) => Some("starts with a byte order mark"),
            _ => None,
        };
        let notes = stored_as.map(|what| {
            format!(
                "the file {what}; the judge needs plain UTF-8, so paste the text when you submit"
            )
        });
        let redirected = local_files::redirect(&text, language);
        Self {
            code: lexer::code_only(&redirected.text, language),
            text: redirected.text,
            reads_file: redirected.reads,
            writes_file: redirected.writes,
            notes: notes.into_iter().collect(),
        }
    }
}

/// Compiles a regular expression that is written in this crate.
pub(super) fn pattern(expression: &str) -> Regex {
    Regex::new(expression).expect("the tests use every expression")
}
