//! The languages: how each is built and run, and the judge's allowance for it.

use std::path::Path;

pub struct Language {
    pub name: &'static str,
    /// The first is that of our copy.
    pub(super) extensions: &'static [&'static str],
    pub tool: Tool,
    /// What the stated seconds are multiplied by, and what is then added. The same for megabytes.
    pub time: [u32; 2],
    pub memory: [u64; 2],
    pub recipe: Recipe,
    /// Only the languages that are watched and edited have one.
    pub(super) grammar: Option<fn() -> tree_sitter::Language>,
}

#[derive(Clone, Copy)]
pub struct Tool {
    /// The environment variable that may name it.
    pub variable: &'static str,
    pub names: &'static [&'static str],
    pub install: &'static str,
}

#[derive(PartialEq, Eq)]
pub enum Recipe {
    C,
    Cpp,
    Java,
    Python,
    Steps(Steps),
}

/// Commands with `TOOL`, `JAVA`, `SOURCE` and `OUTPUT` to be filled in.
#[derive(PartialEq, Eq)]
pub struct Steps {
    pub build: &'static str,
    pub run: &'static str,
    /// A flag and its values, which are tried in turn unless the user gives one.
    pub(super) standards: (&'static str, &'static [&'static str]),
    /// Finds the name of a file that the source needs beside it.
    pub(super) companion: Option<&'static str>,
}

/// The advice for the platform that we run on.
const fn here(linux: &'static str, macos: &'static str, windows: &'static str) -> &'static str {
    match (cfg!(windows), cfg!(target_os = "macos")) {
        (true, _) => windows,
        (_, true) => macos,
        _ => linux,
    }
}

const APPLES: &str = "Apple's compilers (xcode-select --install)";
const MINGW: &str = "MinGW (winget install BrechtSanders.WinLibs.POSIX.UCRT)";
const PLAIN: Steps = Steps { build: "", run: "OUTPUT", standards: ("", &[]), companion: None };
const AS_STATED: [u32; 2] = [1, 0];

pub(super) const C: Language = Language {
    name: "C",
    extensions: &["c"],
    tool: Tool {
        variable: "CC",
        names: &["gcc", "cc", "clang"],
        install: here("a C compiler (apt install gcc)", APPLES, MINGW),
    },
    time: AS_STATED,
    memory: [1, 0],
    recipe: Recipe::C,
    grammar: Some(|| tree_sitter_c::LANGUAGE.into()),
};

pub const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    tool: Tool {
        variable: "CXX",
        names: &["g++", "c++", "clang++"],
        install: here("a C++ compiler (apt install g++)", APPLES, MINGW),
    },
    recipe: Recipe::Cpp,
    grammar: Some(|| tree_sitter_cpp::LANGUAGE.into()),
    ..C
};

pub(super) const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    tool: Tool {
        variable: "JAVA_HOME",
        names: &["javac"],
        install: here(
            "a JDK (apt install default-jdk-headless)",
            "a JDK (brew install --cask temurin)",
            "a JDK (winget install EclipseAdoptium.Temurin.21.JDK)",
        ),
    },
    time: [2, 1],
    memory: [2, 16],
    recipe: Recipe::Java,
    grammar: Some(|| tree_sitter_java::LANGUAGE.into()),
};

pub const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py", "py3"],
    tool: Tool {
        variable: "PYTHON",
        names: if cfg!(windows) { &["py", "python", "python3"] } else { &["python3", "python"] },
        install: here(
            "Python 3 (apt install python3)",
            "Python 3 (brew install python)",
            "Python 3 (winget install Python.Python.3.13)",
        ),
    },
    time: [3, 2],
    memory: [2, 32],
    recipe: Recipe::Python,
    grammar: Some(|| tree_sitter_python::LANGUAGE.into()),
};

pub(super) const PYPY: Language = Language {
    name: "PyPy",
    tool: Tool {
        variable: "PYPY",
        names: &["pypy3", "pypy"],
        install: here(
            "PyPy (apt install pypy3)",
            "PyPy (brew install pypy3)",
            "PyPy (https://pypy.org)",
        ),
    },
    memory: [2, 128],
    ..PYTHON
};

const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    grammar: None,
    tool: Tool { variable: "RUSTC", names: &["rustc"], install: "Rust (https://rustup.rs)" },
    time: AS_STATED,
    memory: [1, 16],
    recipe: Recipe::Steps(Steps {
        build: "TOOL -O -A warnings -o OUTPUT SOURCE",
        standards: ("--edition", &["2021", "2024", "2018"]),
        companion: Some(r"\bmod\s+(\w+)\s*;"),
        ..PLAIN
    }),
};

const NODE: Steps = Steps {
    build: "TOOL --check SOURCE",
    // On Windows, Node's own file sets its stack, to 8 MB.
    run: if cfg!(windows) {
        "TOOL --stack-size=7000 SOURCE"
    } else {
        "TOOL --stack-size=65536 SOURCE"
    },
    companion: Some(r#"\brequire\s*\(\s*["']\./([^"']+)"#),
    ..PLAIN
};

const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "cjs"],
    grammar: None,
    tool: Tool {
        variable: "NODE",
        names: &["node", "nodejs"],
        install: here(
            "Node.js (apt install nodejs)",
            "Node.js (brew install node)",
            "Node.js (winget install OpenJS.NodeJS.LTS)",
        ),
    },
    time: [3, 2],
    memory: [2, 0],
    recipe: Recipe::Steps(NODE),
};

/// Node tells a module by its extension, so our copy keeps that.
const JAVASCRIPT_MODULE: Language = Language {
    extensions: &["mjs"],
    recipe: Recipe::Steps(Steps {
        companion: Some(r#"\b(?:from|import)\s*["']\./([^"']+)"#),
        ..NODE
    }),
    ..JAVASCRIPT
};

const KOTLIN: Language = Language {
    name: "Kotlin",
    extensions: &["kt"],
    grammar: None,
    tool: Tool {
        variable: "KOTLINC",
        names: &["kotlinc-jvm", "kotlinc"],
        install: "Kotlin (https://kotlinlang.org)",
    },
    recipe: Recipe::Steps(Steps {
        build: "TOOL -nowarn -include-runtime -d OUTPUT.jar SOURCE",
        run: "JAVA -jar OUTPUT.jar",
        ..PLAIN
    }),
    ..JAVA
};

const GO: Language = Language {
    name: "Go",
    extensions: &["go"],
    grammar: None,
    tool: Tool {
        variable: "GO",
        names: &["go"],
        install: here(
            "Go (apt install golang-go)",
            "Go (brew install go)",
            "Go (winget install GoLang.Go)",
        ),
    },
    time: [1, 2],
    memory: [1, 512],
    recipe: Recipe::Steps(Steps { build: "TOOL build -o OUTPUT SOURCE", ..PLAIN }),
};

const ALL: [&Language; 9] =
    [&C, &CPP, &JAVA, &PYTHON, &RUST, &JAVASCRIPT, &JAVASCRIPT_MODULE, &KOTLIN, &GO];

impl Language {
    /// The language of a file, or what to do instead. `puzzle` and `file` fill in the commands.
    pub fn of(path: &Path, puzzle: &str, file: &str) -> Result<&'static Self, String> {
        let given = path.extension().unwrap_or_default().to_string_lossy();
        // As for GCC, a capital C means C++.
        let extension = if given == "C" { "cpp".to_owned() } else { given.to_ascii_lowercase() };
        if let Some(language) =
            ALL.into_iter().find(|language| language.extensions.contains(&&*extension))
        {
            return Ok(language);
        }
        let check = format!("twinboard check {puzzle}");
        // One to a line and in double quotes, as every shell takes them.
        let steps = match &*extension {
            "swift" => format!("swiftc -O {file} -o solution\n  {check} --cmd ./solution"),
            "cs" => format!(
                "mcs -optimize+ -out:solution.exe {file}\n  {check} --cmd \"mono solution.exe\""
            ),
            "ipynb" => format!(
                "jupyter nbconvert --to python --output-dir . --output solution {file}\n  {check} solution.py"
            ),
            _ => format!("{check} --cmd \"THE COMMAND THAT RUNS IT\""),
        };
        let known = ALL.map(|language| format!(".{}", language.extensions[0])).join(", ");
        Err(format!("expected a {known} file; --cmd runs anything else. Try:\n  {steps}"))
    }
}
