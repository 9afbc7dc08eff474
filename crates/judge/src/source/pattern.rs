//! Regular expressions over source text and the words of tools.

use regex_lite::Regex;

/// Compiles a regular expression that is written in this crate.
pub fn pattern(expression: &str) -> Regex {
    Regex::new(expression).expect("the tests use every expression")
}
