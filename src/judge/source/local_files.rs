//! Points a program that opens its author's `input.txt` at a file of ours.
//!
//! The path may be absolute, or built at run time, so the whole expression is replaced. That
//! also keeps a program from reading, or overwriting, the real file.

use std::ops::Range;

use super::{lexer, pattern};
use crate::judge::language::Language;
use crate::text::excerpt;

pub(in crate::judge) const INPUT_FILE: &str = "twinboard-input.txt";
pub(in crate::judge) const OUTPUT_FILE: &str = "twinboard-output.txt";

pub(super) struct Redirected {
    pub(super) text: String,
    pub(super) reads: Option<String>,
    pub(super) writes: bool,
}

/// Calls whose first argument is a path.
fn openers(language: Language) -> &'static str {
    match language {
        Language::C | Language::Cpp => {
            r"(?:\b(?:freopen|fopen|[io]fstream\s+\w+)|\.open)\s*\(|\b(?:freopen_s|fopen_s)\s*\([^,()]*,"
        }
        Language::Java => {
            r"(?:\bnew\s+(?:java\.io\.)?(?:File|File(?:Input|Output)Stream|FileReader|FileWriter)|\bPaths\.get|\bPath\.of|\.getResourceAsStream)\s*\("
        }
        Language::Python => r"(?:(?:^|[^.\w])open|\b(?:io|codecs)\.open|\bPath)\s*\(",
        Language::Rust => r"\b(?:File::open|File::create|fs::read_to_string|fs::read)\s*\(",
    }
}

pub(super) fn redirect(text: &str, language: Language) -> Redirected {
    let code = lexer::code_only(text, language);
    let mut redirected = Redirected { text: String::new(), reads: None, writes: false };
    let mut copied = 0;
    for opener in pattern(openers(language)).find_iter(&code) {
        let Some((first, all)) = arguments(&code, opener.end()).filter(|_| opener.end() > copied)
        else {
            continue;
        };
        // These take a path in several parts.
        let in_parts =
            opener.as_str().contains("Path") || pattern(r"\bFile\s*\($").is_match(opener.as_str());
        let path = if in_parts { all.clone() } else { first.clone() };
        let Some(shown) = file_named_by(text, &code, path.clone()) else {
            continue;
        };
        let mode = if in_parts { "" } else { &text[first.end..all.end] };
        let writes = pattern("Output|Writer|ofstream|create").is_match(opener.as_str())
            || pattern(r#"\A,\s*(?:mode\s*=\s*)?["'][wax]|ios(?:_base)?::out"#).is_match(mode);
        let name = if writes { OUTPUT_FILE } else { INPUT_FILE };
        let root = if opener.as_str().contains("getResource") { "/" } else { "" };
        let line_feeds = "\n".repeat(text[path.clone()].matches('\n').count());
        redirected.text += &format!("{}\"{root}{name}\"{line_feeds}", &text[copied..path.start]);
        copied = path.end;
        if writes {
            redirected.writes = true;
        } else {
            redirected.reads.get_or_insert(shown);
        }
    }
    redirected.text += &text[copied..];
    redirected
}

/// The first argument and all the arguments, of the call whose list begins at `start`.
fn arguments(code: &str, start: usize) -> Option<(Range<usize>, Range<usize>)> {
    let (mut depth, mut comma) = (0, None);
    for (at, byte) in (start..).zip(code[start..].bytes()) {
        match byte {
            b')' if depth == 0 => return Some((start..comma.unwrap_or(at), start..at)),
            b',' if depth == 0 => comma = comma.or(Some(at)),
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth -= 1,
            _ => {}
        }
    }
    None
}

/// The literal in an expression that names a file, looking through one variable. A descriptor
/// or a device, as in `open(0)`, is none.
fn file_named_by(text: &str, code: &str, expression: Range<usize>) -> Option<String> {
    let variable =
        pattern(r"\A\s*&?([A-Za-z_]\w*)(?:\.c_str\(\))?\s*\z").captures(&code[expression.clone()]);
    let expression = match variable {
        Some(name) => {
            pattern(&format!(r"\b{0}\b[^=\n(),]*=[^=][^\n;]*|#\s*define\s+{0}\b[^\n]*", &name[1]))
                .find(code)?
                .range()
        }
        None => expression,
    };
    let literal = pattern(r#""[^"]*""#).find_iter(&code[expression.clone()]).last()?.range();
    let name =
        text[expression.start + literal.start + 1..expression.start + literal.end - 1].trim();
    (!name.is_empty() && !name.starts_with("/dev/")).then(|| excerpt(name, 60))
}

#[cfg(test)]
mod tests {
    use super::*;
    use Language::{C, Cpp, Java, Python, Rust};

    #[test]
    fn replaces_the_path_however_it_is_written() {
        let sources = [
            (Python, "sys.stdin = open('input.txt', 'r')", "sys.stdin = open(IN, 'r')"),
            (Python, "open(os.path.join(dirname(__file__),\n '입력.txt'))", "open(IN\n)"),
            (Python, "p = r'C:\\boj\\in.txt'\nopen(p)", "p = r'C:\\boj\\in.txt'\nopen(IN)"),
            (Python, "sys.stdout = open('out.txt', 'w')", "sys.stdout = open(OUT, 'w')"),
            (
                Java,
                "System.setIn(new FileInputStream(\"res/input.txt\"));",
                "System.setIn(new FileInputStream(IN));",
            ),
            (Java, "new Scanner(new File(\"src\", \"a.txt\"))", "new Scanner(new File(IN))"),
            (Java, "new FileWriter(new File(\"a.txt\"))", "new FileWriter(OUT)"),
            (
                C,
                "freopen(\"a\", \"r\", stdin); freopen(\"b\", \"w\", stdout);",
                "freopen(IN, \"r\", stdin); freopen(OUT, \"w\", stdout);",
            ),
            (
                Cpp,
                "#define NAME \"a.txt\"\nifstream in(NAME);",
                "#define NAME \"a.txt\"\nifstream in(IN);",
            ),
            (Rust, "fn f<'a>() { File::open(\"in\") }", "fn f<'a>() { File::open(IN) }"),
        ];
        for (language, before, after) in sources {
            let after = after
                .replace("(IN", &format!("(\"{INPUT_FILE}\""))
                .replace("(OUT", &format!("(\"{OUTPUT_FILE}\""));
            assert_eq!(redirect(before, language).text, after);
        }
    }

    #[test]
    fn leaves_what_is_no_local_file() {
        let sources = [
            (Python, "open(0).read(); open('/dev/stdin'); open(sys.stdin.fileno(), 'rb')"),
            (Python, "# sys.stdin = open('input.txt')\n'''\nopen('a')\n'''\nis_open('a')"),
            (Python, "def open(cell): pass\nopen(cell)"),
            (Java, "new FileInputStream(FileDescriptor.in); // new File(\"a\")"),
            (Cpp, "/* freopen(\"a\", \"r\", stdin); */ freopen(NULL, \"rb\", stdin); fopen("),
        ];
        for (language, text) in sources {
            let redirected = redirect(text, language);
            assert_eq!((redirected.text.as_str(), redirected.reads), (text, None));
        }
    }
}
