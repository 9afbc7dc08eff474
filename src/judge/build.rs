//! Builds a source file as the judge does.

use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use super::language::Language;
use super::process::{self, Exit, Limits, Run};
use super::program::{Launch, Program, Settings, Workspace, in_users_terms};
use super::source::{JavaLayout, Source};
use super::tools::{find_jdk, find_tool};
use super::warm;
use crate::harness::case_files;

const TOOL_LIMITS: Limits = Limits { time: Duration::from_secs(120), memory_bytes: 4 << 30 };
/// The first errors are the ones that matter.
const ERROR_LINES_SHOWN: usize = 40;

pub(crate) enum Build {
    Ready(Box<Program>),
    /// The compiler's words.
    CompileError(String),
}

/// What one language's steps make of a source.
struct Built {
    cold: Launch,
    warm: Option<Launch>,
    sanitized: Option<[Launch; 2]>,
}

/// A build, or the compiler's output.
type Attempt = Result<Built, Vec<u8>>;

/// Returns the build, with notes on what the real judge would refuse.
pub(crate) fn build(path: &Path, settings: &Settings) -> Result<(Build, Vec<String>)> {
    let name = case_files::display(path);
    let bytes = case_files::read_bytes(path)?;
    let language = Language::of(path).ok_or_else(|| {
        anyhow!("{name}: expected a .c, .cpp, .java, .py or .rs file; --cmd runs anything else")
    })?;
    ensure!(
        !settings.pypy || language == Language::Python,
        "--pypy is for Python, and {name} is not"
    );
    let mut source = Source::prepare(&bytes, language);
    let java = (language == Language::Java).then(|| JavaLayout::of(&source.code));
    let workspace = Workspace::new()?;
    let copy = workspace.path().join(match (language, &java) {
        (_, Some(java)) => &java.file_name,
        (Language::C, _) => "Main.c",
        (Language::Cpp, _) => "Main.cpp",
        (Language::Rust, _) => "main.rs",
        _ => "Main.py",
    });
    std::fs::write(&copy, &source.text).context("cannot write to the temporary folder")?;
    let limits = settings.limits(language);
    let job = Job { folder: workspace.path(), copy: &copy, source: &source, settings };
    let attempt = match (language, &java) {
        (_, Some(java)) => job.java(java, limits)?,
        (Language::Python, _) => job.python()?,
        (Language::Rust, _) => job.rust()?,
        _ => job.c_family(language)?,
    };
    source.notes.extend(java.into_iter().flat_map(|java| java.notes));
    let build = match attempt {
        Ok(Built { cold, warm, sanitized }) => Build::Ready(Box::new(Program {
            copy: Some(copy),
            is_native: !matches!(language, Language::Java | Language::Python),
            is_cpython: language == Language::Python && !settings.pypy,
            warm,
            sanitized,
            reads_file: source.reads_file,
            writes_file: source.writes_file,
            ..Program::new(name, workspace, cold, limits)
        })),
        Err(words) => {
            let words = in_users_terms(&words, Some(&copy), &name);
            Build::CompileError(
                words.lines().take(ERROR_LINES_SHOWN).collect::<Vec<_>>().join("\n"),
            )
        }
    };
    Ok((build, source.notes))
}

/// Runs a compiler, with its own temporary files inside `folder`.
pub(super) fn run_tool(tool: &Launch, folder: &Path) -> Result<Run> {
    let mut command = tool.command(folder);
    let run = process::run(command.env("TMPDIR", folder), b"", TOOL_LIMITS);
    run.with_context(|| format!("cannot run {}", command.get_program().to_string_lossy()))
}

struct Job<'a> {
    folder: &'a Path,
    copy: &'a Path,
    source: &'a Source,
    settings: &'a Settings,
}

impl Job<'_> {
    fn compile(&self, compiler: &Launch) -> Result<Result<Vec<u8>, Vec<u8>>> {
        let run = run_tool(compiler, self.folder)?;
        Ok(match run.exit {
            Exit::Code(0) => Ok(run.stdout),
            Exit::Code(_) => Err([run.stdout, run.stderr].concat()),
            Exit::Signal(signal) => Err(format!("the compiler was killed by {signal}").into()),
            _ => Err(b"the compiler ran out of time or memory".to_vec()),
        })
    }

    fn executable(&self, name: &str) -> PathBuf {
        self.folder.join(name).with_extension(env::consts::EXE_EXTENSION)
    }

    fn c_family(&self, language: Language) -> Result<Attempt> {
        let (compiler, standard) = match language {
            Language::C => (
                find_tool(
                    "CC",
                    &["gcc", "cc", "clang"],
                    "a C compiler (Debian: apt install gcc; macOS: xcode-select --install; Windows: MinGW-w64)",
                )?,
                "-std=gnu11",
            ),
            _ => (
                find_tool(
                    "CXX",
                    &["g++", "c++", "clang++"],
                    "a C++ compiler (Debian: apt install g++; macOS: xcode-select --install; Windows: MinGW-w64)",
                )?,
                "-std=gnu++17",
            ),
        };
        let making = |output: &Path, flags: &[&str]| {
            let compiler = compiler.clone().with([standard, "-DONLINE_JUDGE", "-DBOJ"]).with(flags);
            compiler.with([self.copy]).with(["-lm", "-o"]).with([output])
        };
        let (plain, checked) = (self.executable("solution"), self.executable("sanitized"));
        let mut compiled = self.compile(&making(&plain, &["-O2", "-static"]))?;
        let lacks_static_libraries = |words: &Vec<u8>| {
            let words = String::from_utf8_lossy(words);
            ["cannot find -l", "crt0.o", "-static"].iter().any(|sign| words.contains(sign))
        };
        if compiled.as_ref().is_err_and(lacks_static_libraries) {
            compiled = self.compile(&making(&plain, &["-O2"]))?;
        }
        let sanitizers = [
            "-O0",
            "-g",
            "-fsanitize=address,undefined",
            "-fno-sanitize-recover=all",
            "-D_GLIBCXX_ASSERTIONS",
        ];
        let checked_run = Launch::new(&checked)
            .with_variable("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:handle_sigill=1")
            .with_variable("UBSAN_OPTIONS", "print_stacktrace=1");
        Ok(compiled.map(|_| Built {
            cold: Launch::new(plain),
            warm: None,
            sanitized: Some([making(&checked, &sanitizers), checked_run]),
        }))
    }

    fn rust(&self) -> Result<Attempt> {
        let output = self.executable("solution");
        let compiler = find_tool("RUSTC", &["rustc"], "Rust (https://rustup.rs)")?;
        let compiler = compiler
            .with(["--edition", "2021", "-O", "-A", "warnings", "-o"])
            .with([&output, self.copy]);
        let cold = Launch::new(output).with_variable("RUST_BACKTRACE", "0");
        Ok(self.compile(&compiler)?.map(|_| Built { cold, warm: None, sanitized: None }))
    }

    fn python(&self) -> Result<Attempt> {
        let found = match self.settings.pypy {
            true => find_tool("PYPY", &["pypy3", "pypy"], "PyPy (Debian: apt install pypy3)")?,
            false if cfg!(windows) => {
                find_tool("PYTHON", &["py", "python"], "Python 3 (https://www.python.org)")?
            }
            false => find_tool(
                "PYTHON",
                &["python3", "python"],
                "Python 3 (Debian: apt install python3)",
            )?,
        };
        // This finds syntax errors, and looks past a version manager's slow wrapper script.
        let script = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)";
        let flags = ["-W", "ignore", "-X", "utf8"];
        let interpreter = match self
            .compile(&found.clone().with(flags).with(["-c", script]).with([self.copy]))?
        {
            Ok(path) => Some(PathBuf::from(String::from_utf8_lossy(&path).trim()))
                .filter(|path| path.is_file())
                .map_or(found, Launch::new)
                .with(flags),
            Err(words) => return Ok(Err(words)),
        };
        let warm = self
            .settings
            .warm
            .then(|| warm::python(&interpreter, self.folder, self.copy))
            .transpose()?;
        Ok(Ok(Built { cold: interpreter.with([self.copy]), warm, sanitized: None }))
    }

    fn java(&self, layout: &JavaLayout, limits: Limits) -> Result<Attempt> {
        let [javac, java] = find_jdk()?;
        let classes = self.folder.join("classes");
        let javac = javac.with([
            "-J-XX:-UsePerfData",
            "-J-XX:TieredStopAtLevel=1",
            "-J-XX:+UseSerialGC",
            "-encoding",
            "UTF-8",
            "-nowarn",
        ]);
        let wants_launcher = self.settings.warm && warm::suits_java(&self.source.code);
        let (compiled, launcher) = std::thread::scope(|scope| {
            let launcher = wants_launcher
                .then(|| scope.spawn(|| self.compile(&warm::java_build(&javac, self.folder)?)));
            let compiled = self.compile(&javac.clone().with(["-d"]).with([&classes, self.copy]));
            (compiled, launcher.and_then(|thread| thread.join().ok()))
        });
        if let Err(words) = compiled? {
            return Ok(Err(words));
        }
        let Some(main_class) = &layout.main_class else {
            return Ok(Err(
                b"no class has a method `public static void main(String[] args)`".to_vec()
            ));
        };
        let java = java
            .with([
                "-Xss512m",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Dfile.encoding=UTF-8",
                "-DONLINE_JUDGE=1",
                "-DBOJ=1",
            ])
            // Reserved stack pages make one StackOverflowError cost gigabytes, which would hide it
            // behind the memory limit. Java 8 does not know the option.
            .with(["-XX:+IgnoreUnrecognizedVMOptions", "-XX:StackReservedPages=0"])
            .with([format!("-Xmx{}m", (limits.memory_bytes >> 20).max(8))]);
        // The working folder is on the class path for a program that reads its input as a resource.
        let class_path = env::join_paths([&classes, Path::new(".")])?;
        Ok(Ok(Built {
            warm: matches!(launcher, Some(Ok(Ok(_))))
                .then(|| warm::java(&java, self.folder, &classes, main_class)),
            cold: java.with(["-cp".into(), class_path]).with([main_class]),
            sanitized: None,
        }))
    }
}
