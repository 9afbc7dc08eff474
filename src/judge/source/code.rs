//! Tells code from comments and literals, so that a search does not find what is commented out.

use super::syntax::{Syntax, descendants, is_quoted};
use crate::judge::language::Language;

/// `text` with every byte of a comment, and inside a literal, replaced by a space. Offsets and
/// line feeds stay, and each string literal is left between double quotes.
pub(super) fn code_only(text: &str, language: &Language) -> String {
    let (syntax, mut code) = (Syntax::of(text, language), String::new());
    for node in descendants(syntax.root()) {
        let (own, kind) = (syntax.slice(node), node.kind());
        let blank = |part: &str| -> String {
            part.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
        };
        let is_a_string = is_quoted(node) && kind.contains("string") && own.len() > 1;
        let shown = match own.find(['"', '\'', '`']).filter(|_| is_a_string) {
            _ if node.start_byte() < code.len() => continue,
            Some(quote) if quote + 1 < own.len() => {
                format!("{}\"{}\"", &own[..quote], &blank(own)[quote + 1..own.len() - 1])
            }
            _ if kind.ends_with("comment") || (is_quoted(node) && !is_a_string) => blank(own),
            // The grammars leave a macro's body unread.
            _ if kind == "preproc_arg" && !own.starts_with('#') && own.len() < text.len() => {
                code_only(own, language)
            }
            _ => continue,
        };
        code.extend([&text[code.len()..node.start_byte()], &shown]);
    }
    let copied = code.len();
    code + &text[copied..]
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
