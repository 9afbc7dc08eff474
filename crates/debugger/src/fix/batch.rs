//! Many copies of a C++ program in one unoptimised build, each in a namespace of its own.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use twinboard_judge::budgets::STAGES;
use twinboard_judge::build::c_family::TRAPS;
use twinboard_judge::build::run_tool;
use twinboard_judge::language::CPP;
use twinboard_judge::launch::Launch;
use twinboard_judge::process::Exit;
use twinboard_judge::source::syntax::{Role, Syntax, children};
use twinboard_judge::source::{Source, pattern};

#[derive(Clone)]
pub(crate) struct Batch {
    compiler: Launch,
}

impl Batch {
    /// Precompiles the source's headers in `folder`.
    pub(crate) fn prepare(
        source: &Source,
        compiler: &Launch,
        folder: &Path,
    ) -> Result<Option<Self>> {
        let compiler = compiler.clone().with(["-pipe"]);
        let includes = pattern(r"(?m)^[ \t]*#[ \t]*include[^\n]*");
        let lines: String = includes
            .find_iter(&source.code)
            .map(|found| format!("{}\n", &source.text[found.range()]))
            .collect();
        let header = folder.join("headers.h");
        fs::write(&header, lines + "#include <stdlib.h>\n")?;
        let making = compiler
            .clone()
            .with(["-c", "-x", "c++-header"])
            .with([&header])
            .with(["-o"])
            .with([header.with_extension("h.gch")]);
        let is_built = run_tool(&making, folder, STAGES.extra_build)?.exit == Exit::Code(0);
        Ok(is_built.then(|| Self { compiler: compiler.with(["-include"]).with([header]) }))
    }

    pub(crate) fn trapping(self) -> Self {
        Self { compiler: self.compiler.with(TRAPS) }
    }

    /// The text without its `#include`s, and with the `return 0` that only a real `main` may leave out.
    fn as_a_copy(text: &str) -> String {
        let (syntax, mut copy) = (Syntax::of(text, &CPP), text.to_owned());
        let mut tops = children(syntax.root()).into_iter();
        if let Some(main) =
            tops.rfind(|&it| Role::of(it) == Role::Function && syntax.name_of(it) == "main")
        {
            copy.insert_str(copy[..main.end_byte()].rfind('}').unwrap_or(0), ";return 0;");
        }
        let macros = pattern(r"(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)");
        let forgotten: String =
            macros.captures_iter(text).map(|found| format!("\n#undef {}", &found[1])).collect();
        pattern(r"(?m)^[ \t]*#[ \t]*(?:include|pragma)[^\n]*").replace_all(&copy, "").into_owned()
            + &forgotten
    }

    /// How to run each text, unless it does not compile.
    pub(crate) fn build(
        &self,
        folder: &Path,
        texts: &[String],
        deadline: Instant,
    ) -> Result<Vec<Option<Launch>>> {
        let compiler = &self.compiler;
        let (file, output) = (folder.join("copies.cpp"), folder.join("copies.exe"));
        let copies: Vec<String> = texts.iter().map(|text| Self::as_a_copy(text)).collect();
        let mut kept: Vec<usize> = (0..copies.len()).collect();
        let limit =
            if compiler.program().contains("clang") { "-ferror-limit=0" } else { "-fmax-errors=0" };
        // The compiler names each copy that it refuses, and stops early on any; those are left out.
        for _ in 0..4 {
            let mut whole = "template <class R> int enter(R (*main)(), int, char **) { return main(); }\n\
                template <class R, class A, class B> int enter(R (*main)(A, B), int, char **words) { return main(1, (B) words); }\n".to_owned();
            whole.extend(kept.iter().map(|&number| {
                format!(
                    "namespace copy_{number} {{\n#line 1 \"copy_{number}\"\n{}\n}}\n",
                    copies[number]
                )
            }));
            whole += "#line 1 \"choice\"\nint main(int count, char **words) { switch (atoi(words[1])) {\n";
            whole.extend(kept.iter().map(|number| {
                format!("case {number}: return enter(copy_{number}::main, count, words);\n")
            }));
            fs::write(&file, whole + "} }\n")?;
            let making = compiler
                .clone()
                .with([limit, "-x", "c++"])
                .with([&file])
                .with(["-o"])
                .with([&output]);
            let run =
                run_tool(&making, folder, deadline.saturating_duration_since(Instant::now()))?;
            if run.exit == Exit::Code(0) {
                let built = |number| {
                    kept.contains(&number).then(|| Launch::new(&output).with([number.to_string()]))
                };
                return Ok((0..copies.len()).map(built).collect());
            }
            let words = String::from_utf8_lossy(&run.stderr);
            // A note that suggests another copy's name is no fault of that copy.
            let blame = r"(?m)^copy_(\d+):[\d:]+ +(?:error|fatal|required|note: in inst)|in function .copy_(\d+)";
            let refused: HashSet<usize> = pattern(blame)
                .captures_iter(&words)
                .filter_map(|found| found.get(1).or(found.get(2))?.as_str().parse().ok())
                .collect();
            let before = kept.len();
            kept.retain(|number| !refused.contains(number));
            if kept.is_empty() || kept.len() == before {
                break;
            }
        }
        Ok(copies.iter().map(|_| None).collect())
    }
}
