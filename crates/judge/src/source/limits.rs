//! The largest source that is taken. Several stages take more than linear time beyond it.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tree_sitter::{ParseOptions, ParseState};

use super::syntax::{descendants, line_of, parser};
use crate::language::Language;

const MOST_KILOBYTES: usize = 512;
/// Each operator of a long sum is a level, and so is each `else if`.
const DEEPEST: usize = 1000;
/// Recovering from errors can take the parser far longer than reading code.
const PARSING_TIME: Duration = Duration::from_secs(10);

pub(crate) fn ensure_within_limits(text: &str, language: &Language) -> Result<()> {
    let size = text.len().div_ceil(1024);
    ensure!(
        size <= MOST_KILOBYTES,
        "the source has {size} KB, and at most {MOST_KILOBYTES} KB are taken"
    );
    if language.grammar.is_none() {
        return Ok(());
    }
    let deadline = Instant::now() + PARSING_TIME;
    let mut in_time = |_: &ParseState| match Instant::now() < deadline {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    };
    let options = ParseOptions::new().progress_callback(&mut in_time);
    let mut rest = |at: usize, _| text.as_bytes().get(at..).unwrap_or_default();
    let tree = parser(language).parse_with_options(&mut rest, None, Some(options));
    let tree = tree.with_context(|| format!("it cannot be read as {} in time", language.name))?;
    // Where each node around the present one ends.
    let mut ends: Vec<usize> = Vec::new();
    for node in descendants(tree.root_node()) {
        while ends.pop_if(|end| *end <= node.start_byte()).is_some() {}
        ends.push(node.end_byte());
        ensure!(
            ends.len() <= DEEPEST,
            "line {} is nested more than {DEEPEST} levels deep; split it up",
            line_of(node)
        );
    }
    Ok(())
}
