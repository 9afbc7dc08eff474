//! C and C++: the judge's flags first, and then those of other compilers and standards.

use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result};

use super::cache::Cache;
use super::{Compiled, Job};
use crate::language::{CPP, Recipe};
use crate::launch::Launch;
use crate::program::Built;
use crate::source::pattern;
use crate::tools::{find_tool, words_of};

/// MinGW's DLLs are often off the PATH, or hidden there by another program's.
const COMMON: &[&str] = match cfg!(windows) {
    true => &["-DONLINE_JUDGE", "-DBOJ", "-static"],
    false => &["-DONLINE_JUDGE", "-DBOJ"],
};
/// For a copy that must be quick to build. From GCC 15 on, `-O0` alone turns on checks that the
/// judge's build lacks.
pub const UNOPTIMISED: [&str; 3] = ["-O0", "-w", "-D_GLIBCXX_NO_ASSERTIONS"];
/// Makes a copy crash at undefined behaviour, such as a bad index. It needs no library.
pub const TRAPS: [&str; 3] =
    ["-fsanitize=undefined", "-fsanitize-undefined-trap-on-error", "-D_GLIBCXX_ASSERTIONS"];
const SANITIZERS: [&str; 5] = [
    "-O0",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];
/// Allows what GCC 14 and recent Clang refuse, and the judge's compiler only warned of.
const OLD_C: [&str; 6] = [
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=return-type",
    // Older compilers lack this warning, and pass over only this way of naming one.
    "-Wno-return-mismatch",
];
const VISUAL_STUDIO_HABITS: &str = r#"\b(?:\w*(?:scanf|printf|open|cpy|gets)_s|__int64|_countof)\b|\b(?:stdafx|pch|conio|[wW]indows|tchar)\.h\b"#;
const VISUAL_STUDIO_HEADERS: [&str; 6] =
    ["stdafx.h", "pch.h", "conio.h", "windows.h", "Windows.h", "tchar.h"];

/// One way to build, and what to tell the user if it is the first that works.
struct Way {
    compiler: Launch,
    note: Option<String>,
}

impl Job<'_> {
    pub fn c_family(&mut self) -> Result<Compiled<Built>> {
        let mut flags = if self.settings.is_helper { Vec::new() } else { self.users_flags()? };
        if let Some(testlib) = &self.settings.testlib {
            flags.extend(self.testlib_flags(testlib)?);
        }
        let (plain, checked) = (self.executable("solution"), self.executable("sanitized"));
        let making = |compiler: &Launch, flags: &[&str], output: &Path| {
            compiler.clone().with(flags).with([self.copy]).with(["-lm", "-o"]).with([output])
        };
        let mut first_words: Option<String> = None;
        for Way { compiler, note } in self.ways(&flags)? {
            // Checking the syntax is quicker than a build that fails.
            if first_words.is_some()
                && self
                    .compile(&compiler.clone().with(["-fsyntax-only"]).with([self.copy]))?
                    .is_err()
            {
                continue;
            }
            let mut compiled = self.compile(&making(&compiler, &["-static"], &plain))?;
            let is_linking =
                |words: &String| pattern(r"\bld\b|collect2|linker|crt0|-static").is_match(words);
            // Nor can the sanitizers be linked statically, if the user's flags ask for them.
            if compiled.as_ref().is_err_and(is_linking) {
                compiled = self.compile(&making(&compiler, &[], &plain))?;
            }
            let warnings = match compiled {
                Ok(warnings) => warnings,
                Err(words) => {
                    first_words.get_or_insert(words);
                    continue;
                }
            };
            let checked_run = Launch::new(&checked)
                .with_variable("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:handle_sigill=1")
                .with_variable("UBSAN_OPTIONS", "print_stacktrace=1");
            let inspection = Some((Some(making(&compiler, &SANITIZERS, &checked)), checked_run));
            self.notes.extend(note);
            if first_words.is_some() {
                let implicit = warnings
                    .lines()
                    .find(|line| line.contains("warning: ") && line.contains("implicit"));
                self.notes.extend(implicit.map(str::to_owned));
            }
            for found in pattern(super::LOCAL_INCLUDE).captures_iter(&self.source.text) {
                if self.home.join(&found[1]).is_file() {
                    self.note_companion(&found[1]);
                }
            }
            return Ok(Ok(Built {
                cold: Launch::new(plain),
                warm: None,
                inspection,
                compiler: Some(compiler),
            }));
        }
        Ok(Err(first_words.unwrap_or_default()))
    }

    /// Optimising `testlib.h` takes longer than it saves, and parsing it is done once for all programs.
    fn testlib_flags(&self, testlib: &Path) -> Result<Vec<String>> {
        static PRECOMPILING: Mutex<()> = Mutex::new(());
        let compiler = find_tool(CPP.tool)?.with(["-std=gnu++17"]).with(UNOPTIMISED).with(COMMON);
        let key = compiler.identity() + &String::from_utf8_lossy(&std::fs::read(testlib)?);
        let entry = Cache::open().map(|cache| cache.entry(&key));
        let _turn = PRECOMPILING.lock();
        if let Some(entry) = entry.as_ref().filter(|it| !it.0.exists()) {
            _ = entry.store(|folder| {
                let making = compiler.with(["-c", "-x", "c++-header"]).with([testlib]).with(["-o"]);
                let made = self.run_compiler(&making.with([folder.join("testlib.h.gch")]));
                made.map_err(std::io::Error::other)?.map(drop).map_err(std::io::Error::other)
            });
        }
        let folders = entry.iter().map(|it| &*it.0).chain(testlib.parent()).map(Path::display);
        let folders = folders.flat_map(|it| [format!("-iquote{it}"), format!("-I{it}")]);
        Ok(UNOPTIMISED.map(str::to_owned).into_iter().chain(folders).collect())
    }

    /// `CFLAGS` or `CXXFLAGS`.
    fn users_flags(&mut self) -> Result<Vec<String>> {
        let name = if self.source.language.recipe == Recipe::C { "CFLAGS" } else { "CXXFLAGS" };
        let given = std::env::var(name).unwrap_or_default();
        let flags =
            words_of(&given).with_context(|| format!("{name} has a quote that is never closed"))?;
        if !flags.is_empty() {
            self.notes.push(format!("building with {name}={given}, which the judge does not use"));
        }
        Ok(flags)
    }

    fn ways(&self, flags: &[String]) -> Result<Vec<Way>> {
        let (is_c, tool) =
            (self.source.language.recipe == Recipe::C, find_tool(self.source.language.tool)?);
        let given = self.settings.standard.as_deref().map(|given| match given.parse::<u8>() {
            Ok(_) => format!("-std=gnu{}{given}", if is_c { "" } else { "++" }),
            Err(_) => format!("-std={}", given.to_ascii_lowercase()),
        });
        let (standards, flags): (Vec<_>, Vec<_>) =
            flags.iter().partition(|it| it.starts_with("-std="));
        let given =
            given.or(standards.last().map(ToString::to_string)).or_else(|| tool.word_with("-std="));
        let as_cpp =
            |standard: &str| find_tool(CPP.tool).map(|tool| tool.with(["-x", "c++", standard]));
        let note = |note: &str| Some(note.to_owned());
        let mut ways = Vec::new();
        match &given {
            Some(standard) => {
                let compiler = if is_c && standard.contains("++") {
                    as_cpp(standard)?
                } else {
                    tool.with([standard])
                };
                ways.push(Way {
                    compiler,
                    note: note(&format!("built with {standard}; submit it as that standard")),
                });
            }
            None if is_c => ways.push(Way { compiler: tool.with(["-std=gnu11"]), note: None }),
            None => ways.extend(["17", "20", "14", "2b"].map(|year| Way {
                compiler: tool.clone().with([format!("-std=gnu++{year}")]),
                note: (year != "17").then(|| {
                    format!(
                        "it does not build as C++17 and does as C++{}, so submit it as that",
                        year.replace("2b", "23")
                    )
                }),
            })),
        }
        if is_c {
            let lenient = ways[0].compiler.clone().with(OLD_C);
            ways.push(Way {
                compiler: lenient,
                note: note(
                    "it builds only with some errors of newer compilers turned into warnings",
                ),
            });
            let as_cpp = ["-std=gnu++17", "-std=gnu++20"]
                .into_iter()
                .filter(|_| given.is_none())
                .flat_map(as_cpp);
            ways.extend(as_cpp.map(|compiler| Way {
                compiler,
                note: note("the file is C++ though it is named .c; the judge would refuse it as C"),
            }));
        }
        let flagged = |way: Way| Way { compiler: way.compiler.with(["-O2"]).with(&flags), ..way };
        self.with_headers(ways.into_iter().map(flagged).collect())
            .context("cannot write to the temporary folder")
    }

    /// Adds the flags that all ways share, and after each way the same with Visual Studio's extras.
    fn with_headers(&self, ways: Vec<Way>) -> std::io::Result<Vec<Way>> {
        let (spare, extras) = (self.folder.join("spare"), self.folder.join("extras"));
        std::fs::create_dir_all(spare.join("bits"))?;
        std::fs::write(spare.join("bits/stdc++.h"), include_str!("everything.h"))?;
        let habit =
            pattern(VISUAL_STUDIO_HABITS).find(&self.source.text).map(|found| found.as_str());
        if habit.is_some() {
            std::fs::create_dir(&extras)?;
            std::fs::write(extras.join("extras.h"), include_str!("visual_studio.h"))?;
            VISUAL_STUDIO_HEADERS
                .iter()
                .try_for_each(|name| std::fs::write(extras.join(name), ""))?;
        }
        let both = |Way { compiler, note }| {
            let compiler: Launch = compiler;
            let compiler = compiler
                .with(COMMON)
                .with(["-iquote"])
                .with([self.home])
                .with(["-idirafter"])
                .with([&spare]);
            let with_extras = habit.map(|habit| Way {
                compiler: compiler
                    .clone()
                    .with(["-idirafter"])
                    .with([&extras])
                    .with(["-include", "extras.h"]),
                note: Some(format!(
                    "`{habit}` is Visual Studio's own, and the judge would refuse it{}",
                    note.iter().map(|note| format!("; {note}")).collect::<String>()
                )),
            });
            [Way { compiler, note }].into_iter().chain(with_extras)
        };
        Ok(ways.into_iter().flat_map(both).collect())
    }
}
