//! A source's tokens, without its comments, the insides of its literals, and its imports.

use std::ops::Range;

use crate::judge::language::{Language, Recipe};
use crate::judge::source::{lexer, pattern};

/// Names that are never the slip, and never the mend.
const KEYWORDS: &str = "and as assert auto bool boolean break case catch char class const constexpr continue def default \
    del delete do double elif else enum except false False final finally float for from global if import in inline int is \
    lambda long namespace new None nonlocal not null nullptr or pass private protected public range return short signed sizeof \
    static std struct switch template this self throw throws true True try typedef unsigned using void while with yield \
    define cin cout endl vector String System Integer Math scanf printf main";
/// The same where they are called. Elsewhere they are common names for variables.
const BUILT_INS: [&str; 5] = ["len", "list", "print", "map", "input"];

#[derive(Clone)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    pub(super) range: Range<usize>,
    /// Counted from 0.
    pub(super) line: usize,
    is_reserved: bool,
}

impl Token<'_> {
    pub(super) fn is_word(&self) -> bool {
        self.text.starts_with(|first: char| first.is_alphabetic() || first == '_')
    }

    pub(super) fn is_name(&self) -> bool {
        self.is_word() && !self.is_reserved
    }

    pub(super) fn number(&self) -> Option<i64> {
        self.text.parse().ok()
    }
}

pub(super) struct Tokens<'a> {
    pub(super) source: &'a str,
    pub(super) is_python: bool,
    pub(super) all: Vec<Token<'a>>,
    /// For a bracket, where its partner is.
    pub(super) partners: Vec<Option<usize>>,
    /// The tokens of each line that has any.
    pub(super) lines: Vec<Range<usize>>,
}

/// The pieces of some code, with each literal as one.
pub(super) fn split(code: &str) -> Vec<Range<usize>> {
    static PIECE: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
        pattern(
            r#""[^"]*"|(?:\w|[^\x00-\x7f])+|<<=|>>=|//=|[-+*/%^&|<>=!]=|&&|\|\||\+\+|--|<<|>>|->|::|//|\*\*|\S"#,
        )
    });
    PIECE.find_iter(code).map(|found| found.range()).collect()
}

impl<'a> Tokens<'a> {
    pub(super) fn of(source: &'a str, language: &Language) -> Self {
        let code = lexer::code_only(source, language);
        let imports = pattern(
            r"(?m)^[ \t]*(?:#[ \t]*(?:include|pragma|if|endif|else)|import\b|package\b|using namespace|from[ \t]+\S+[ \t]+import\b)[^\n;]*;?",
        );
        let code =
            imports.replace_all(&code, |found: &regex_lite::Captures| " ".repeat(found[0].len()));
        let (mut all, mut line, mut counted) = (Vec::new(), 0, 0);
        for range in split(&code) {
            line += code[counted..range.start].matches('\n').count();
            counted = range.start;
            let text = &source[range.clone()];
            let is_reserved = KEYWORDS.split_whitespace().any(|keyword| keyword == text)
                || (BUILT_INS.contains(&text) && code[range.end..].starts_with('('));
            all.push(Token { text, range, line, is_reserved });
        }
        let (mut partners, mut open) = (vec![None; all.len()], Vec::new());
        for (index, token) in all.iter().enumerate() {
            match token.text {
                "(" | "[" | "{" => open.push(index),
                ")" | "]" | "}" => open.pop().into_iter().for_each(|start| {
                    (partners[start], partners[index]) = (Some(index), Some(start))
                }),
                _ => {}
            }
        }
        let mut start = 0;
        let lines = all
            .chunk_by(|a, b| a.line == b.line)
            .map(|line| {
                start..{
                    start += line.len();
                    start
                }
            })
            .collect();
        Self { source, is_python: language.recipe == Recipe::Python, all, partners, lines }
    }

    /// The token's text, or nothing beyond either end.
    pub(super) fn text(&self, index: usize) -> &'a str {
        self.all.get(index).map_or("", |token| token.text)
    }

    /// The bytes that some tokens span.
    pub(super) fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        self.all[tokens.start].range.start..self.all[tokens.end - 1].range.end
    }

    pub(super) fn slice(&self, tokens: Range<usize>) -> &'a str {
        &self.source[self.bytes(tokens)]
    }

    /// The parts between the brackets at `open`, cut at each `separator` of their own level.
    pub(super) fn parts(&self, open: usize, separator: &str) -> Vec<Range<usize>> {
        let close = self.partners[open].unwrap_or(open);
        let (mut parts, mut start, mut at) = (Vec::new(), open + 1, open + 1);
        while at <= close {
            if at == close || self.text(at) == separator {
                parts.extend((start < at).then_some(start..at));
                start = at + 1;
            }
            at = 1 + self.partners[at].filter(|&end| end > at).unwrap_or(at);
        }
        parts
    }

    /// Where the operand that starts at `start` ends: a name or number with its indexes and members.
    pub(super) fn operand_end(&self, start: usize) -> usize {
        let mut end = 1 + self.partners[start].filter(|&end| end > start).unwrap_or(start);
        loop {
            end = match self.text(end) {
                "[" | "(" if self.all[end].line == self.all[end - 1].line => {
                    1 + self.partners[end].unwrap_or(end)
                }
                "." | "->" | "::" => (end + 2).min(self.all.len()),
                _ => return end,
            };
        }
    }
}
