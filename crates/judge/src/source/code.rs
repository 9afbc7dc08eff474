//! Tells code from comments and literals, so that a search does not find what is commented out.

use regex_lite::{Captures, Regex};

use super::pattern;
use crate::language::Language;

/// Matches a comment as group 1, a character as group 2, or else a string.
fn lexer(language: &Language) -> Regex {
    let (slashes, character) = (r"//[^\n]*|/\*(?s:.*?)(?:\*/|\z)", r"'(?:[^'\\\n]|\\.\w*)'");
    let quoted = |mark: &str| format!(r"{mark}(?:[^{mark}\\\n]|\\(?s:.))*{mark}");
    let long = |marks: &str| format!(r"{marks}(?s:\\.|.)*?(?:{marks}|\z)");
    let (comment, character, strings) = match language.extensions[0] {
        "py" => (r"#[^\n]*", NOTHING, vec![long("\"{3}"), long("'{3}"), quoted("'")]),
        "js" | "mjs" => (slashes, NOTHING, vec![long("`"), quoted("'")]),
        "go" => (slashes, character, vec!["`[^`]*`".to_owned()]),
        "rs" => (slashes, character, vec![long("\"")]),
        "cpp" => (slashes, character, vec![r#"R"\w*\((?s:.*?)(?:\)\w*"|\z)"#.to_owned()]),
        _ => (slashes, character, vec![long("\"{3}")]),
    };
    pattern(&format!("({comment})|({character})|{}|{}", strings.join("|"), quoted("\"")))
}

/// A pattern that never matches.
const NOTHING: &str = r"\z.";

/// `text` with every byte of a comment, and inside a literal, replaced by a space. Offsets and
/// line feeds stay, and each string literal is left between double quotes.
pub(super) fn code_only(text: &str, language: &Language) -> String {
    let blanked = |found: &Captures| {
        let mut blank: String =
            found[0].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        let prefix = usize::from(found[0].starts_with('R'));
        if found.get(1).or(found.get(2)).is_none() && blank.len() > prefix + 1 {
            blank = format!("{}\"{}\"", &found[0][..prefix], &blank[prefix + 1..blank.len() - 1]);
        }
        blank
    };
    lexer(language).replace_all(text, blanked).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_literals_are_blanked_in_each_language() {
        let sources = [
            (
                "c",
                "#define IN \"a//b\" // c\nchar q = '\"';",
                "#define IN \"    \"     \nchar q =    ;",
            ),
            ("cpp", "auto s = R\"(a\")\"; /* 한\n*/", "auto s = R\"    \";       \n  "),
            ("java", "class A { String s = \"/*\"; } // \"", "class A { String s = \"  \"; }     "),
            ("py", "a = f'#{b}' + \'\'\'\n\'\'\' # c", "a = f\"    \" + \"  \n  \"    "),
            ("rs", "fn f<'a>() { \"x\"; } // y", "fn f<'a>() { \" \"; }     "),
            ("js", "f('a', `b`, /'/) // c", "f(\" \", \" \", /'/)     "),
            ("kt", "val a = \"b\" // c\n", "val a = \" \"     \n"),
            ("go", "package a\nvar b = `c` // d", "package a\nvar b = \" \"     "),
        ];
        for (extension, text, code) in sources {
            let language = Language::of(format!("a.{extension}").as_ref(), "", "").unwrap();
            assert_eq!(code_only(text, language), code);
        }
    }
}
