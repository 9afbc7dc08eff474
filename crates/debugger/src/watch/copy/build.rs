//! Builds the copy in each language, and runs it.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use twinboard_judge::budgets::STAGES;
use twinboard_judge::build::c_family::UNOPTIMISED;
use twinboard_judge::build::java::{SMALL_STACK, virtual_machine};
use twinboard_judge::build::run_tool;
use twinboard_judge::language::Recipe;
use twinboard_judge::launch::Launch;
use twinboard_judge::process::{Exit, Limits};
use twinboard_judge::program::Program;
use twinboard_judge::runner::Runner;
use twinboard_judge::source::Source;
use twinboard_judge::source::syntax::Syntax;

use super::insert::with_probes;
use super::plan::ProbePlan;
use crate::watch::trace::Trace;

const LIMITS: Limits = Limits { time: STAGES.watched_run, memory_bytes: 256 << 20 };

pub(crate) struct Probed {
    launch: Launch,
    /// The line of each probe. Python's probes are its lines.
    lines: Option<Vec<usize>>,
    /// How many times dearer a dump is than in C++.
    pub(crate) slowness: usize,
}

impl Probed {
    /// Builds it in `folder`.
    pub(crate) fn build(program: &Program, syntax: &Syntax, folder: &Path) -> Result<Self> {
        let built = program.source.as_ref().zip(program.built.compiler.as_ref());
        let (source, compiler) = built.context("there is no source")?;
        let write =
            |name: &str, text: &str| fs::write(folder.join(name), text).map(|()| folder.join(name));
        if *syntax.recipe == Recipe::Python {
            let launch = compiler.clone().with([write("probe.py", include_str!("probe.py"))?]);
            return Ok(Self {
                launch: launch.with([source.file_name()]),
                lines: None,
                slowness: 4,
            });
        }
        let (text, lines) = with_probes(syntax);
        let compile =
            |compiler: Launch| match run_tool(&compiler, folder, STAGES.watched_build)?.exit {
                Exit::Code(0) => Ok(()),
                Exit::OverTime | Exit::OverMemory => {
                    bail!("a copy with probes took too much time or memory to build")
                }
                _ => bail!("a copy with probes did not build"),
            };
        let (launch, slowness) = if *syntax.recipe == Recipe::Java {
            let own = write(&source.file_name(), &text)?;
            fs::create_dir(folder.join("probe"))?;
            let files = [own, write("probe/Probe.java", include_str!("Probe.java"))?];
            let others = program.workspace.path().join("classes");
            let javac = compiler.clone().with(["-cp"]).with([&others]).with(["-d"]).with([folder]);
            compile(javac.with(files))?;
            (java(source, folder, &others)?, 2)
        } else {
            write("probe.h", include_str!("probe.h"))?;
            let extension = if *syntax.recipe == Recipe::C { "c" } else { "cpp" };
            let own = write(
                &format!("copy.{extension}"),
                &format!("#include \"probe.h\"\n#line 1\n{text}"),
            )?;
            let files = [own, write(&format!("probe.{extension}"), include_str!("probe.c"))?];
            let output = folder.join("copy").with_extension(std::env::consts::EXE_EXTENSION);
            compile(
                compiler.clone().with(UNOPTIMISED).with(files).with(["-lm", "-o"]).with([&output]),
            )?;
            (Launch::new(output), 1)
        };
        Ok(Self { launch, lines: Some(lines), slowness })
    }

    pub(crate) fn line(&self, probe: usize) -> usize {
        self.lines.as_ref().map_or(probe, |lines| lines.get(probe).copied().unwrap_or(0))
    }

    pub(crate) fn run(
        &self,
        runner: &mut Runner,
        input: &str,
        clip: usize,
        plan: &ProbePlan,
    ) -> Result<Trace> {
        let path = runner.folder.with_file_name("twinboard-trace");
        let launch =
            plan.given_to(self.launch.clone(), clip).with_variable("TWINBOARD_TRACE", &path);
        let run = runner.launch(&launch, input, LIMITS)?;
        let text = fs::read_to_string(&path).unwrap_or_default();
        _ = fs::remove_file(path);
        Ok(Trace::read(&text, run))
    }
}

fn java(source: &Source, folder: &Path, others: &Path) -> Result<Launch> {
    let class = |entry: walkdir::DirEntry| {
        let name = entry.path().strip_prefix(others).ok()?.to_str()?.strip_suffix(".class")?;
        Some(name.replace(std::path::is_separator, "."))
    };
    let entries = walkdir::WalkDir::new(others).sort_by_file_name().into_iter().flatten();
    let classes: Vec<String> = entries.filter_map(class).collect();
    let heap = Limits { memory_bytes: LIMITS.memory_bytes / 2, ..LIMITS };
    Ok(virtual_machine(heap)?
        .with([SMALL_STACK, "-XX:TieredStopAtLevel=1", "-cp"])
        .with([std::env::join_paths([folder, others, Path::new(".")])?])
        .with(source.java.iter().flat_map(|layout| &layout.main_class))
        .with_variable("TWINBOARD_CLASSES", classes.join(" ")))
}
