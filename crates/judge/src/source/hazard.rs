//! Finds what in a source could write a file or start a program.

use super::{Source, pattern};
use crate::language::Recipe;

const HARMLESS_MODULES: &str = "array bisect collections copy dataclasses enum functools heapq itertools math operator \
    pprint queue random re string sys threading time typing";
const PYTHON: &str = r"\b(?:open\b(?:\(0\))?|exec|eval|getattr|__import__|__builtins__|__subclasses__|modules|_os|breakpoint)";
const C_FAMILY: &str = r"(?:^|[^.>\w])(?:\w*open(?:_s|at)?|o?fstream|filebuf|filesystem|remove|rename|unlink\w*|rmdir|mkdir|creat|f?truncate|f?chmod|_?w?system|_?exec[lv]\w*|\w*spawn\w*|v?fork|kill\w*|raise|socket|syscall|asm|__asm__)\b";
const JAVA: &str = r"\b(?:(?:RandomAccess)?File(?:s|Writer|OutputStream|Channel|Handler|Systems?)?\b|Paths?\b|Process\w*|Runtime\b|java\s*\.\s*(?:net|nio|lang\s*\.\s*reflect)|forName|native\b|new\s+(?:PrintWriter|PrintStream|Formatter)\s*\(\s*(?:System\.out|new\b)?)";

/// The first thing in the source that could reach beyond its own memory and standard streams.
pub(crate) fn hazard(source: &Source) -> Option<String> {
    if let Some(name) = source.companions.first() {
        return Some(format!("it uses {name}"));
    }
    let Source { text, code, language, .. } = source;
    let found = |expression: &str, within: &str, is_harmless: &dyn Fn(&str) -> bool| {
        let expression = pattern(expression);
        let is_testlib = |at| text.get(at).is_some_and(|it: &str| it.contains("\"testlib.h\""));
        let found = expression
            .find_iter(within)
            .find(|found| !is_harmless(found.as_str()) && !is_testlib(found.range()));
        found.map(|found| found.range())
    };
    let place = match language.recipe {
        Recipe::Python => {
            let is_known = |import: &str| {
                let names = import.split_once(char::is_whitespace).map_or("", |parts| parts.1);
                let module =
                    |name: &str| name.split_whitespace().next().unwrap_or_default().to_owned();
                let mut modules = names
                    .split(',')
                    .take(if import.starts_with("from") { 1 } else { usize::MAX })
                    .map(module);
                modules.all(|name| HARMLESS_MODULES.split_whitespace().any(|known| known == name))
            };
            // A template holds code inside its quotes.
            let has_templates = pattern(r#"(?i)\b(?:f|fr|rf)""#).is_match(code);
            found(r"\bfrom\s+\S+\s+import\b|\bimport\s[^\n;]*", code, &is_known).or_else(|| {
                found(PYTHON, if has_templates { text } else { code }, &|call| call == "open(0)")
            })
        }
        Recipe::Steps(_) => return Some(format!("{} is not scanned for that", language.name)),
        Recipe::Java => {
            found(JAVA, code, &|call| call.ends_with("System.out") || call.ends_with("new"))
        }
        _ => found(C_FAMILY, code, &|_| false).or_else(|| {
            found(
                r#"(?i)#\s*include\s*(?:"|<(?:windows|unistd|io|sys/|signal))[^\n]*"#,
                code,
                &|_| false,
            )
        }),
    }?;
    let start = place.start + text[place.clone()].find(char::is_alphabetic).unwrap_or(0);
    let line = text[..start].matches('\n').count() + 1;
    Some(format!(
        "line {line} has `{}`",
        twinboard_core::text::excerpt(text[start..place.end].trim(), 40)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::{CPP, JAVA, Language, PYTHON};

    fn hazard_in(language: &'static Language, text: &str) -> Option<String> {
        hazard(&Source::prepare("a".as_ref(), text.into(), language))
    }

    #[test]
    fn what_could_write_or_start_a_program_is_found_with_its_line() {
        let sources = [
            (&PYTHON, "import sys, os", "import sys, os"),
            (&PYTHON, "from shutil import rmtree", "from shutil import"),
            (&PYTHON, "if 0: open(name, 'w')", "open"),
            (&PYTHON, "f'{eval(name)}'", "eval"),
            (&CPP, "if (0) std::system(\"x\");", "system"),
            (&CPP, "if (0) remove(name);", "remove"),
            (&CPP, "ofstream log(name);", "ofstream"),
            (&CPP, "#include \"mine.h\"", "include \"mine.h\""),
            (&JAVA, "new PrintWriter(name)", "new PrintWriter("),
            (&JAVA, "new java.io.File(name).delete()", "File"),
            (&JAVA, "Runtime.getRuntime()", "Runtime"),
        ];
        for (language, text, word) in sources {
            assert_eq!(
                hazard_in(language, &format!("\n{text}")),
                Some(format!("line 2 has `{word}`"))
            );
        }
    }

    #[test]
    fn an_ordinary_solution_has_none() {
        let sources = [
            (&PYTHON, "import sys, copy as c\nfrom collections import deque\nopen(0)  # os.open"),
            (&CPP, "#include <bits/stdc++.h>\nint main() { list.remove(1); puts(\"system\"); }"),
            (&JAVA, "import java.io.*; class A { Object o = new PrintWriter(System.out); }"),
        ];
        for (language, text) in sources {
            assert_eq!(hazard_in(language, text), None);
        }
    }
}
