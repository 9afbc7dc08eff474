//! Finds the class to run in a Java file, whatever it is called.

use super::pattern::pattern;

#[derive(Debug, PartialEq, Eq)]
pub(in crate::judge) struct JavaLayout {
    /// What the compiler wants the file to be called.
    pub(in crate::judge) file_name: String,
    /// The binary name of the class with `main`, if there is one.
    pub(in crate::judge) main_class: Option<String>,
    pub(in crate::judge) notes: Vec<String>,
}

impl JavaLayout {
    /// `code` has no comments or literals.
    pub(in crate::judge) fn of(code: &str) -> Self {
        let tokens = pattern(
            r"[{};]|\bvoid\s+main\s*\(|(\bpublic\s+(?:(?:final|abstract|strictfp|sealed)\s+)*)?(\.\s*)?\b(?:class|interface|enum|record)\s+([^\s{}<>();,=]+)",
        );
        let (mut public, mut mains) = (None, Vec::new());
        // One entry for each open brace: the class that it opens, if any.
        let mut braces: Vec<Option<&str>> = Vec::new();
        let mut declared = None;
        for token in tokens.captures_iter(code) {
            match (&token[0], token.get(3)) {
                ("{", _) => braces.push(declared.take()),
                ("}", _) => drop(braces.pop()),
                (";", _) => declared = None,
                // `Main.class` is no declaration.
                (_, Some(_)) if token.get(2).is_some() => {}
                (_, Some(name)) => {
                    declared = Some(name.as_str());
                    if braces.is_empty() && token.get(1).is_some() {
                        public = public.or(declared);
                    }
                }
                _ => mains.extend(
                    braces.iter().copied().collect::<Option<Vec<_>>>().map(|path| path.join("$")),
                ),
            }
        }
        // The public class is the one that its author runs.
        let preferred = [public, Some("Main")]
            .into_iter()
            .flatten()
            .find(|name| mains.iter().any(|main| main == name));
        let class = preferred
            .or(mains.first().map(String::as_str))
            .map(|name| if name.is_empty() { "Main" } else { name });
        let package = pattern(r"\bpackage\s+([^;]+);")
            .captures(code)
            .map(|found| found[1].replace(char::is_whitespace, ""));

        let mut notes = Vec::new();
        match (class, public) {
            (Some(class), _) if class != "Main" => notes
                .push(format!("running the class {class}; the judge needs it to be named Main")),
            (_, Some(public)) if public != "Main" => notes
                .push(format!("the class {public} is public; the judge allows only Main to be")),
            _ => {}
        }
        notes.extend(
            package
                .as_ref()
                .map(|name| format!("the judge does not accept the line `package {name};`")),
        );
        let prefix = package.map_or(String::new(), |name| name + ".");
        let is_plain =
            |name: &&str| name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '$');
        Self {
            file_name: format!("{}.java", public.filter(is_plain).unwrap_or("Main")),
            main_class: class.map(|class| prefix + class),
            notes,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::lexer::code_only;
    use super::*;
    use crate::judge::language::JAVA;

    #[test]
    fn finds_the_class_to_run() {
        const MAIN: &str = "{ public static void main(String[] a) {} }";
        let layouts = [
            (format!("public class Main {MAIN}"), "Main.java", Some("Main"), 0),
            (format!("class Helper {{}} class Solution {MAIN}"), "Main.java", Some("Solution"), 1),
            (
                format!("class Main {MAIN} public final class 게임2{MAIN}"),
                "게임2.java",
                Some("게임2"),
                1,
            ),
            (
                format!("public class Piece<T> {{}} class Old {MAIN} class Main {MAIN}"),
                "Piece.java",
                Some("Main"),
                1,
            ),
            (
                format!("package boj . 골드; public class Q {{ public static class In {MAIN} }}"),
                "Q.java",
                Some("boj.골드.Q$In"),
                2,
            ),
            (
                format!(
                    "/* public class A {{ */ // package b;\nclass Main {{ char c = '{{'; String s = \"class B {{\"; {}",
                    &MAIN[1..]
                ),
                "Main.java",
                Some("Main"),
                0,
            ),
            ("public class Main {}".to_owned(), "Main.java", None, 0),
        ];
        for (text, file_name, main_class, notes) in layouts {
            let layout = JavaLayout::of(&code_only(&text, &JAVA));
            assert_eq!(
                (&*layout.file_name, layout.main_class.as_deref(), layout.notes.len()),
                (file_name, main_class, notes),
                "{text}"
            );
        }
    }
}
