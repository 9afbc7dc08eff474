//! Finds the class to run in a Java file, whatever it is called.

use tree_sitter::Node;

use super::syntax::{Syntax, ancestors, children, descendants};
use crate::language::JAVA;

#[derive(Debug, PartialEq, Eq)]
pub struct JavaLayout {
    /// What the compiler wants the file to be called.
    pub file_name: String,
    /// The binary name of the class with `main`, if there is one.
    pub main_class: Option<String>,
    pub notes: Vec<String>,
}

impl JavaLayout {
    pub fn of(text: &str) -> Self {
        let syntax = Syntax::of(text, &JAVA);
        let (tops, name) = (children(syntax.root()), |node: Node| syntax.field(node, "name"));
        let is_a_class = |node: &Node| {
            node.kind().ends_with("_declaration")
                && node.child_by_field_name("body").is_some_and(|it| it.kind().ends_with("_body"))
        };
        let is_public = |class: &&Node| {
            let modifiers = class.child(0).into_iter().flat_map(descendants);
            modifiers.map(|it| it.kind()).any(|kind| kind == "public")
        };
        let public = tops.iter().filter(|it| is_a_class(it)).find(is_public).map(|&it| name(it));
        let is_main = |node: &Node| {
            node.kind() == "method_declaration"
                && [syntax.field(*node, "type"), name(*node)] == ["void", "main"]
        };
        let binary_name = |main: Node| {
            let mut path: Vec<&str> = ancestors(main).filter(is_a_class).map(name).collect();
            path.reverse();
            path.join("$")
        };
        let mains: Vec<String> =
            descendants(syntax.root()).filter(is_main).map(binary_name).collect();
        // The public class is the one that its author runs.
        let preferred = [public, Some("Main")]
            .into_iter()
            .flatten()
            .find(|name| mains.iter().any(|main| main == name));
        let class = preferred
            .or(mains.first().map(String::as_str))
            .map(|name| if name.is_empty() { "Main" } else { name });
        let package = tops.iter().find(|it| it.kind() == "package_declaration");
        let package = package.map(|&it| syntax.names(it).collect::<Vec<_>>().join("."));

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
    use super::*;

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
            let layout = JavaLayout::of(&text);
            assert_eq!(
                (&*layout.file_name, layout.main_class.as_deref(), layout.notes.len()),
                (file_name, main_class, notes),
                "{text}"
            );
        }
    }
}
