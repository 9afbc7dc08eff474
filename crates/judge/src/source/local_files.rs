//! Finds the names under which a program may open its author's `input.txt`.
//!
//! The case, or a copy of the user's file, is then put under each of them. A name too many does no
//! harm, whereas an edit might, so the source is changed only where it opens an absolute path. That
//! also keeps a program from reading, or overwriting, the real file.

use std::ops::Range;

use super::code::code_only;
use super::opened::Paths;
use super::pattern::pattern;
use crate::language::Language;

pub(super) const OPENERS: &str = r"\b(?:f?(?:re)?open(?:_s)?|[io]?fstream|Paths?|File(?:Input|Output)Stream|File(?:Reader|Writer)?|getResource\w*|read_to_string|fs::read|(?:read|write)File(?:Sync)?|createReadStream|Open|Create|ReadFile)\b";
pub(super) const HOME: &str = r#"["'`]~[/\\]|expanduser|\b(?:home(?:_?dir)?|UserHomeDir)\s*\(|\bHOME\b|USERPROFILE|user\.home"#;
const MOST_NAMES: usize = 12;
/// So much of a literal's line is looked at, in bytes, and no path is longer.
const LONGEST: usize = 300;

/// The text with any absolute paths made relative, and the relative paths that it names.
pub(super) fn find(mut text: String, language: &Language) -> (String, Vec<String>) {
    let opener = pattern(OPENERS);
    let code = if opener.is_match(&text) { code_only(&text, language) } else { String::new() };
    if !opener.is_match(&code) {
        return (text, Vec::new());
    }
    let (has_extension, is_plain) =
        (pattern(r"[^.]\.[A-Za-z]\w{0,3}\z"), pattern(r"\A[^\n%<>|*?]+\z"));
    let literals: Vec<_> =
        pattern(r#""[^"]*""#).find_iter(&code).map(|found| found.range()).collect();
    let mut paths = None;
    let (mut names, mut edits, mut joined) = (Vec::<String>::new(), Vec::new(), String::new());
    for (index, literal) in literals.iter().enumerate() {
        let line =
            code[..literal.start].char_indices().rev().take(LONGEST).take_while(|it| it.1 != '\n');
        let before = &code[line.last().map_or(literal.start, |it| it.0)..literal.start];
        let written = &text[literal.start + 1..literal.end - 1];
        // What follows the last `{folder}` of a template is relative to that folder.
        let (is_tail, written) =
            written.rsplit_once('}').map_or((false, written), |(_, tail)| (true, tail));
        let name = if before.ends_with(['r', 'R']) {
            written.to_owned()
        } else {
            written.replace("\\\\", "\\")
        };
        let is_tail = is_tail || before.trim_end().ends_with('+') || before.contains("getResource");
        let gap = index.checked_sub(1).map(|last| code[literals[last].end..literal.start].trim());
        joined = match gap.filter(|_| joined.len() < LONGEST) {
            Some("+") => joined + &name,
            Some("," | "/") => format!("{joined}/{name}"),
            _ => name.clone(),
        };
        let is_device = ["/dev/", "/proc/"].iter().any(|start| name.starts_with(start));
        if is_device || !is_plain.is_match(&name) || before.trim_start().starts_with("#include") {
            continue;
        }
        let is_named = has_extension.is_match(&name);
        let is_rooted = name.starts_with('/') || (cfg!(windows) && name.get(1..2) == Some(":"));
        if is_rooted && !is_tail && name.len() > 2 {
            let paths = paths.get_or_insert_with(|| Paths::of(&text, &code));
            let own = rewrites(&text, &code, paths, literal.clone());
            if own.is_empty() {
                continue;
            }
            edits.extend(own);
        }
        if names.len() < 20 * MOST_NAMES
            && (is_named || (gap != Some(",") && opener.is_match(before)))
        {
            names.extend([&name, &joined].map(|name| relative(name)));
        }
    }
    edits.sort_by_key(|(range, _)| range.start);
    edits.dedup_by_key(|(range, _)| range.start);
    for (range, replacement) in edits.into_iter().rev() {
        text.replace_range(range, &replacement);
    }
    let mut kept: Vec<String> = Vec::new();
    for name in &names {
        let is_code =
            language.extensions.iter().any(|extension| name.ends_with(&format!(".{extension}")));
        let is_folder = name.ends_with(['/', '.'])
            || names.iter().any(|other| other.starts_with(&format!("{name}/")));
        if !(name.is_empty() || is_code || is_folder || kept.contains(name)) {
            kept.push(name.clone());
        }
    }
    kept.sort_by_key(|name| !has_extension.is_match(name));
    kept.truncate(MOST_NAMES);
    (text, kept)
}

/// The edits that make the absolute path in `literal` relative, wherever it is opened.
fn rewrites(
    text: &str,
    code: &str,
    paths: &Paths,
    literal: Range<usize>,
) -> Vec<(Range<usize>, String)> {
    if !paths.is_opened[literal.start] {
        return Vec::new();
    }
    let (quote, written) = text[literal.clone()].split_at(1);
    let unrooted = match written.strip_prefix('/') {
        Some(rest) => format!("{quote}{rest}"),
        None => format!("{quote}.{}", &written[2..]),
    };
    // A variable that is also put to other uses keeps its value, and is replaced where it is opened.
    let assignment = paths
        .assignments
        .get(&literal.end)
        .filter(|_| code[..literal.start].trim_end().ends_with('='));
    let (mut opening, mut is_shared) = (Vec::new(), false);
    if let Some((name, own)) = assignment {
        let uses = paths.uses.get(name).into_iter().flatten().take(LONGEST);
        for &at in uses.filter(|at| !own.contains(at) && code[**at..].starts_with(name)) {
            let rest = code[at + name.len()..].trim_start();
            if !rest.starts_with('=') || rest.starts_with("==") {
                is_shared |= !paths.is_opened[at];
                opening
                    .extend(paths.is_opened[at].then(|| (at..at + name.len(), unrooted.clone())));
            }
        }
    }
    if is_shared && !opening.is_empty() { opening } else { vec![(literal, unrooted)] }
}

fn relative(name: &str) -> String {
    let name = if cfg!(windows) && name.get(1..2) == Some(":") { &name[2..] } else { name };
    name.trim_start_matches('~').trim_start_matches(std::path::is_separator).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::{C, CPP, JAVA, PYTHON};

    #[test]
    fn finds_the_path_however_it_is_written() {
        let sources = [
            (&PYTHON, "sys.stdin = open('input.txt', 'r')", "input.txt"),
            (&PYTHON, "open(os.path.join(dirname(__file__),\n '입력.txt'))", "입력.txt"),
            (&PYTHON, "p = r'C:\\boj\\in.txt'\nopen(p)", "C:\\boj\\in.txt"),
            (&PYTHON, "sys.stdout = open('out.txt', 'w')", "out.txt"),
            (&PYTHON, "(Path(__file__).parent / 'data' / 'in.txt').open()", "data/in.txt"),
            (&PYTHON, "open(f'{here}/in.txt'); open(here + '/in.txt')", "in.txt"),
            (&JAVA, "System.setIn(new FileInputStream(\"res/input.txt\"));", "res/input.txt"),
            (&JAVA, "new Scanner(new File(\"src\", \"a.txt\"))", "src/a.txt"),
            (&JAVA, "new FileWriter(new File(\"a.txt\"))", "a.txt"),
            (&C, "freopen(\"a\", \"r\", stdin); freopen(\"b\", \"w\", stdout);", "b"),
            (&CPP, "#define NAME \"a.txt\"\nifstream in(NAME);", "a.txt"),
            (&C, "fn f<'a>() { File::open(\"in\") }", "in"),
        ];
        for (language, text, name) in sources {
            let (after, names) = find(text.to_owned(), language);
            assert!(after == text && names.iter().any(|found| found == name), "{after} {names:?}");
        }
    }

    #[test]
    fn only_an_absolute_path_is_rewritten() {
        let (text, names) =
            find("Path('RLUD'); x.split('/'); open('/home/me/in.txt')".to_owned(), &PYTHON);
        assert_eq!(
            (&*text, &*names[0]),
            ("Path('RLUD'); x.split('/'); open('home/me/in.txt')", "home/me/in.txt")
        );
    }

    #[test]
    fn a_path_is_rewritten_only_where_it_is_opened() {
        // A caret stands for a slash that must go.
        let sources = [
            (&PYTHON, "sys.path.append(str(Path('/opt/my/lib')))\nopen('in.txt')"),
            (&PYTHON, "TOOL = '/usr/bin/env.sh'\nrun([TOOL]); open('in.txt')"),
            (&PYTHON, "base = '^home/me'\npath = base + '/in.txt'\nopen(path)"),
            (&PYTHON, "base = '^home/me'\nopen(f'{base}/in.txt')"),
            (&PYTHON, "def load(name):\n    return open(name)\nload('^home/me/in.txt')"),
            (&PYTHON, "input = run(['/bin/cat'], input=open('^a/input.txt').read())"),
            (&PYTHON, "print(call('/bin/tool'), open('./tool.txt'))"),
            (
                &JAVA,
                "new Scanner(Runtime.getRuntime().exec(\"/bin/cat\").getInputStream()); new File(a);",
            ),
            (&CPP, "ifstream in{\"^a/in.txt\"};"),
            (&PYTHON, "Path('^home/me/in.txt').read_text()"),
            (&JAVA, "File f =\n new File(\"^a/in.txt\"); new Scanner(f); new File(\"/a/b.txt\");"),
            (&CPP, "#define NAME \"^a/in.txt\"\nifstream in(NAME); system(\"/bin/true\");"),
        ];
        for (language, text) in sources {
            assert_eq!(find(text.replace('^', "/"), language).0, text.replace('^', ""));
        }
        let shared = "BASE = '/my/boj'\nsys.path.append(BASE)\nopen(BASE + '/in.txt')";
        assert_eq!(
            find(shared.to_owned(), &PYTHON).0,
            shared.replace("open(BASE", "open('my/boj'")
        );
    }

    #[test]
    fn leaves_what_is_no_local_file() {
        let sources = [
            (&PYTHON, "open(0).read(); open('/dev/stdin'); open(sys.stdin.fileno())"),
            (&PYTHON, "# sys.stdin = open('input.txt')\n'''\nopen('a')\n'''\nis_open('a')"),
            (&PYTHON, "def open(cell): pass\nopen(cell)"),
            (&JAVA, "new FileInputStream(FileDescriptor.in); // new File(\"a\")"),
            (&CPP, "/* freopen(\"a\", \"r\", stdin); */ fopen("),
        ];
        for (language, text) in sources {
            assert_eq!(find(text.to_owned(), language), (text.to_owned(), Vec::new()));
        }
    }
}
