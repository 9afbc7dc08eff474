//! Finds the statements whose text can end up in the path of a file that is opened.

use std::collections::HashSet;
use std::ops::Range;

use super::pattern::pattern;

/// Making a `Path` or a `File` opens nothing.
const CALLS: &str = r"\b(?:f?(?:re)?open(?:_s)?|[io]?fstream|File(?:Input|Output)Stream|File(?:Reader|Writer)|RandomAccessFile|Scanner|Print(?:Writer|Stream)|Files\s*\.\s*(?:read|write|new|lines)\w*|(?:read|write)_(?:text|bytes|to_string)|(?:read|write)(?:Text|Lines)|bufferedReader|loadtxt|fs::(?:read|write)|(?:read|write)File(?:Sync)?|createReadStream|Open|Create|ReadFile)\b";
/// How many assignments and calls a path is followed back through.
const MOST_STEPS: usize = 4;

pub(super) struct Statement<'a> {
    pub(super) range: Range<usize>,
    /// The variable or macro that it sets.
    pub(super) sets: Option<&'a str>,
    pub(super) reaches_a_file: bool,
}

/// `code` is `text` without its comments and the insides of its literals.
pub(super) fn statements<'a>(text: &'a str, code: &'a str) -> Vec<Statement<'a>> {
    let assignment =
        pattern(r"\A\s*#\s*define\s+(\w+)|\A[^=(]*?(\w+)\s*(?:\[\w*\]|:[^=(]*)?\s*=[^=]");
    let definition = pattern(r"(\w+)\s*\(([^()]*)\)\s*(?::|\{|throws|->)");
    let (calls, word) = (pattern(CALLS), pattern(r"[A-Za-z_]\w*"));
    let statement = |range: Range<usize>| {
        let found = assignment.captures(&code[range.clone()]);
        let sets = found.and_then(|found| Some(found.get(1).or(found.get(2))?.as_str()));
        Statement { reaches_a_file: calls.is_match(&code[range.clone()]), sets, range }
    };
    let mut statements: Vec<Statement> = split(code).into_iter().map(statement).collect();
    let words = |text: &'a str| word.find_iter(text).map(|found| found.as_str());
    for _ in 0..MOST_STEPS {
        // From the text, since a template names variables inside its quotes.
        let reaching = statements.iter().filter(|statement| statement.reaches_a_file);
        let names: HashSet<&str> =
            reaching.flat_map(|each| words(&text[each.range.clone()])).collect();
        let is_a_path = |parameter: &'a str| {
            let named = parameter.split([':', '=']).next().unwrap_or_default();
            words(named).last().is_some_and(|name| name != "self" && names.contains(name))
        };
        let wrappers: HashSet<&str> = (definition.captures_iter(code))
            .filter_map(|found| Some([found.get(1)?.as_str(), found.get(2)?.as_str()]))
            .filter(|[name, _]| !["if", "while", "for", "switch", "catch", "try"].contains(name))
            .filter_map(|[name, parameters]| parameters.split(',').any(is_a_path).then_some(name))
            .collect();
        for Statement { range, sets, reaches_a_file } in &mut statements {
            *reaches_a_file |= sets.is_some_and(|name| names.contains(name))
                || words(&code[range.clone()]).any(|name| wrappers.contains(name));
        }
    }
    statements
}

fn split(code: &str) -> Vec<Range<usize>> {
    let (mut ranges, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, byte) in code.bytes().chain([b';']).enumerate() {
        match byte {
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth = depth.saturating_sub(1),
            // A line that ends in an operator goes on.
            b'\n' if code[start..at].trim_end().ends_with(['=', '+', '\\']) => {}
            b';' | b'{' | b'}' | b'\n' if depth == 0 => {
                ranges.push(start..at);
                start = at + 1;
            }
            _ => {}
        }
    }
    ranges
}
