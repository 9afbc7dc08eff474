//! Finds the parts of a source whose text can end up in the path of a file that is opened.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::pattern::pattern;

/// Making a `Path` or a `File` opens nothing.
const OPENS: &str = r"(?:f?(?:re)?open(?:_s)?|[io]?fstream(?:\s+\w+)?|File(?:Input|Output)Stream|File(?:Reader|Writer)|RandomAccessFile|Scanner|Print(?:Writer|Stream)|Files\s*\.\s*(?:read|write|new|lines)\w*|(?:read|write)_(?:text|bytes|to_string)|(?:read|write)(?:Text|Lines)|bufferedReader|loadtxt|fs::(?:read|write)|(?:read|write)File(?:Sync)?|createReadStream|Open|Create|ReadFile)";
/// What is given to these is a program or a module, even inside a call that opens a file.
const STARTS: &str = r"(?:exec\w*|spawn\w*|system|[pP]open|run|check_output|ProcessBuilder|Command(?:::new)?|require)";
/// How many assignments and calls a path is followed back through.
const MOST_STEPS: usize = 4;
/// No path is built by a longer expression, in bytes.
const LONGEST: usize = 400;

pub(super) struct Paths<'a> {
    /// For each byte, whether it is part of such a path.
    pub(super) is_opened: Vec<bool>,
    /// Each statement that sets a variable or a macro, by its last byte but any spaces.
    pub(super) assignments: HashMap<usize, (&'a str, Range<usize>)>,
    /// Where each name stands.
    pub uses: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Paths<'a> {
    /// `code` is `text` without its comments and the insides of its literals.
    pub fn of(text: &'a str, code: &'a str) -> Self {
        let assignment =
            pattern(r"\A\s*#\s*define\s+(\w+)|\A[^=(]*?(\w+)\s*(?:\[\w*\]|:[^=(]*)?\s*=[^=]");
        let sets = |range: Range<usize>| {
            let found = assignment.captures(&code[range.clone()])?;
            let end = range.start + code[range.clone()].trim_end().len();
            Some((end, (found.get(1).or(found.get(2))?.as_str(), range)))
        };
        let assignments: HashMap<_, _> = statements(code).into_iter().filter_map(sets).collect();
        let (word, mut uses) = (pattern(r"[A-Za-z_]\w*"), HashMap::<_, Vec<_>>::new());
        for found in word.find_iter(text) {
            // A template names variables inside its quotes.
            if code.get(found.range()) == Some(found.as_str())
                || text[..found.start()].ends_with('{')
            {
                uses.entry(found.as_str()).or_default().push(found.start());
            }
        }
        let definitions = pattern(r"(\w+)\s*\(([^()]*)\)\s*(?::|\{|throws|->)");
        let definitions: Vec<[&str; 2]> =
            definitions.captures_iter(code).map(|it| it.extract().1).collect();
        let brackets =
            |call: &str| Vec::from_iter(pattern(call).find_iter(code).map(|it| it.range()));
        let opens = brackets(&format!(r"\b{OPENS}\s*\(|fstream\s+\w+\s*\{{"));
        let starts = brackets(&format!(r"\b{STARTS}\s*\("));
        let mut calls: HashMap<usize, bool> = starts.iter().map(|it| (it.end - 1, false)).collect();
        calls.extend(opens.iter().map(|it| (it.end - 1, true)));

        let mut is_opened = vec![false; code.len()];
        for _ in 0..=MOST_STEPS {
            let is_path =
                |name: &str| uses.get(name).is_some_and(|all| all.iter().any(|&at| is_opened[at]));
            let paths: HashSet<&str> = uses.keys().copied().filter(|name| is_path(name)).collect();
            let takes_path = |parameter: &str| {
                let named = parameter.split([':', '=']).next().unwrap_or_default();
                word.find_iter(named)
                    .last()
                    .is_some_and(|it| it.as_str() != "self" && paths.contains(it.as_str()))
            };
            let wrappers: HashSet<&str> = (definitions.iter())
                .filter(|[name, _]| {
                    !["if", "while", "for", "switch", "catch", "try"].contains(name)
                })
                .filter_map(|[name, parameters]| {
                    parameters.split(',').any(takes_path).then_some(*name)
                })
                .collect();
            for name in wrappers {
                calls
                    .extend(uses.get(name).into_iter().flatten().map(|at| (at + name.len(), true)));
            }
            let assigned =
                assignments.values().filter(|it| paths.contains(it.0)).map(|it| it.1.clone());
            for range in assigned.chain(opens.iter().map(|it| receiver(code, it.start))) {
                is_opened[range].fill(true);
            }
            for (is_opened, call) in is_opened.iter_mut().zip(innermost_calls(code, &calls)) {
                *is_opened = call.unwrap_or(*is_opened);
            }
        }
        Self { is_opened, assignments, uses }
    }
}

/// For each byte, whether the nearest of the `calls` around it opens a file. A block is in no call.
fn innermost_calls(code: &str, calls: &HashMap<usize, bool>) -> Vec<Option<bool>> {
    let mut open: Vec<Option<bool>> = Vec::new();
    let call_at = |(at, byte): (usize, u8)| {
        let around = open.last().copied().flatten();
        match byte {
            b'(' => open.push(calls.get(&at).copied().or(around)),
            b'{' => open.push(calls.get(&at).copied()),
            b')' | b'}' => _ = open.pop(),
            _ => {}
        }
        around
    };
    code.bytes().enumerate().map(call_at).collect()
}

/// What the method at this byte is called on, as in `Path("a").read_text()`.
fn receiver(code: &str, method: usize) -> Range<usize> {
    let mut depth = 0;
    let is_inside = |byte: &u8| {
        depth += i32::from(*byte == b')') - i32::from(*byte == b'(');
        depth > 0 || (depth == 0 && (byte.is_ascii_alphanumeric() || b"_.(".contains(byte)))
    };
    let most = if code[..method].ends_with('.') { LONGEST } else { 0 };
    method - code[..method].bytes().rev().take(most).take_while(is_inside).count()..method
}

fn statements(code: &str) -> Vec<Range<usize>> {
    let (mut ranges, mut start, mut depth, mut last) = (Vec::new(), 0, 0_usize, b';');
    for (at, byte) in code.bytes().chain([b';']).enumerate() {
        match byte {
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth = depth.saturating_sub(1),
            // A line that ends in an operator goes on.
            b'\n' if b"=+\\".contains(&last) => {}
            b';' | b'{' | b'}' | b'\n' if depth == 0 => {
                ranges.push(start..at);
                start = at + 1;
            }
            _ => {}
        }
        last = if byte.is_ascii_whitespace() { last } else { byte };
    }
    ranges
}
