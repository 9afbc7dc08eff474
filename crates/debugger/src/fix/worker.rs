//! Builds and runs many edited copies of one program cheaply.
//!
//! C++ copies share one build. Java has a compiler that stays warm. Python needs no build.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use twinboard_core::compare::verdict::Verdict;
use twinboard_core::text::decode;
use twinboard_judge::budgets::STAGES;
use twinboard_judge::build::c_family::{TRAPS, UNOPTIMISED};
use twinboard_judge::build::java::{SMALL_STACK, virtual_machine, warm_compiler};
use twinboard_judge::build::{COPY_MEMORY_BYTES, run_tool};
use twinboard_judge::language::Recipe;
use twinboard_judge::launch::Launch;
use twinboard_judge::problem::Problem;
use twinboard_judge::process::{Exit, Limits, Rights, Run, Server};
use twinboard_judge::program::{Program, Settings};
use twinboard_judge::runner::Runner;
use twinboard_judge::search::Finding;
use twinboard_judge::source::{Source, adapted};
use twinboard_judge::warm::Warm;
use twinboard_judge::{confinement, warm};

use super::batch::Batch;

/// The most source that goes into one build.
const BATCH_BYTES: usize = 600_000;
/// Windows charges a part of the clock, which a busy machine stretches.
const SLACK: u32 = if cfg!(windows) { 8 } else { 1 };

pub(super) enum Runnable {
    Cold(Launch),
    /// A script or a folder of classes, and how to run it where no launcher can.
    Served(PathBuf, Launch),
}

pub(super) struct Worker<'a> {
    pub(super) problem: Problem,
    source: &'a Source,
    runner: Runner<'a>,
    folder: PathBuf,
    builds: usize,
    compiler: Launch,
    batch: Option<Batch>,
    warm: Option<Warm>,
    /// How to start the Java compiler, and that compiler.
    javac: Option<(Launch, Option<Server>)>,
    /// The virtual machine, and the class to run.
    java: Option<(Launch, &'a str)>,
    /// The scripts of the last build.
    scripts: Vec<PathBuf>,
}

impl<'a> Worker<'a> {
    pub(super) fn several(
        problem: Problem,
        program: &'a Program,
        settings: &Settings,
        count: usize,
    ) -> Result<Vec<Self>> {
        let (source, root) =
            (program.source.as_ref().context("there is no source")?, program.workspace.path());
        let mut compiler = program.built.compiler.clone().context("there is no compiler")?;
        let runners = confinement::runners(program, count)?;
        let (mut warm, mut javac, mut cold_java, mut batch) = (None, None, None, None);
        let tools = root.join("fix-tools");
        fs::create_dir(&tools)?;
        match source.language.recipe {
            Recipe::Python => warm = warm::python(&compiler, root, Path::new(""))?,
            Recipe::Java => {
                let java = virtual_machine(settings.limits(source.language))?.with([SMALL_STACK]);
                javac = Some(warm_compiler(&compiler, &java, &tools, root)?);
                let main_class = source.java.as_ref().and_then(|it| it.main_class.as_deref());
                let main_class = main_class.unwrap_or("Main");
                warm =
                    warm::suits_java(source).then(|| warm::java(&java, &tools, root, main_class));
                cold_java = Some((java, main_class));
            }
            _ => compiler = compiler.with(UNOPTIMISED),
        }
        if program.is_cpp() {
            batch = Batch::prepare(source, &compiler, &tools)?;
        }
        let worker = |(number, runner): (usize, Runner<'a>)| {
            let folder = root.join(format!("fix-{number}"));
            fs::create_dir(&folder)?;
            let javac = javac.clone().map(|launch| (launch, None));
            let (compiler, warm) = (compiler.clone(), warm.clone());
            Ok(Self {
                problem,
                source,
                runner,
                folder,
                builds: 0,
                compiler,
                batch: batch.clone(),
                warm,
                javac,
                java: cold_java.clone(),
                scripts: Vec::new(),
            })
        };
        runners.into_iter().enumerate().map(worker).collect()
    }

    /// Builds the program as it is. A shortcut is kept only if the copy, run that way, still prints
    /// its wrong number. Other undefined behaviour is trapped, or an edit might only hide it.
    pub(super) fn build_original(&mut self, finding: &Finding) -> Result<Option<Runnable>> {
        let (text, input) = (decode(&self.source.bytes).0, finding.case.to_string());
        let deadline = Instant::now() + STAGES.extra_build;
        // Debug text may hold a time or an address.
        let is_an_answer = finding.diagnosis.is_some()
            || (self.problem.puzzle().is_none() && finding.printed.len() < 2000);
        let printed = (finding.verdict == Verdict::WrongAnswer && is_an_answer)
            .then(|| finding.printed.trim());
        let plain = (self.compiler.clone(), self.batch.clone());
        let trapping = (plain.0.clone().with(TRAPS), plain.1.clone().map(Batch::trapping));
        let is_plain = printed.is_some() || !finding.is_undefined;
        let ways = [
            is_plain.then(|| (plain.clone(), printed.map(Some))),
            finding.is_undefined.then_some((trapping, printed.map(|_| None))),
        ];
        for (way, wanted) in ways.into_iter().flatten() {
            (self.compiler, self.batch) = way;
            let copies = vec![text.clone(); 1 + usize::from(self.batch.is_some())];
            let built = self.build(copies, deadline)?.pop().flatten();
            let reply = built.as_ref().map(|built| self.run(built, &input, None)).transpose()?;
            let is_as_wanted = |run: Run| match wanted {
                Some(Some(printed)) => {
                    run.exit == Exit::Code(0)
                        && String::from_utf8_lossy(&run.stdout).trim() == printed
                }
                Some(None) => !matches!(run.exit, Exit::Code(0) | Exit::OverTime),
                None => true,
            };
            if reply.is_some_and(is_as_wanted) {
                return Ok(built);
            }
        }
        (self.compiler, self.batch, self.warm) = (plain.0, None, None);
        Ok(self.build(vec![text], deadline)?.pop().flatten())
    }

    pub(super) fn follow(&mut self, first: &Self) {
        self.compiler = first.compiler.clone();
        (self.batch, self.warm) = (first.batch.clone(), first.warm.clone());
    }

    pub(super) fn is_confined(&self) -> bool {
        self.runner.is_confined
    }

    pub(super) fn time_limit(&self) -> Duration {
        self.runner.program.limits.time
    }

    /// How many copies one build takes.
    pub(super) fn batch_size(&self) -> usize {
        if self.batch.is_some() {
            (BATCH_BYTES / self.source.text.len().max(1)).clamp(2, 100)
        } else {
            2
        }
    }

    /// How many candidates to try before looking at the results. The first ones are the likeliest.
    pub(super) fn round_size(&self, tried: usize) -> usize {
        let (least, most) = if self.batch.is_some() { (30, 100) } else { (12, 40) };
        (tried / 4).clamp(least, most)
    }

    /// Each text's build, unless it does not compile.
    pub(super) fn build(
        &mut self,
        texts: Vec<String>,
        deadline: Instant,
    ) -> Result<Vec<Option<Runnable>>> {
        let adapt = |text| adapted(text, self.source.language, &mut Vec::new()).0;
        let texts = Vec::from_iter(texts.into_iter().map(adapt));
        // A new name each time, since launchers remember programs by their paths.
        let _ = fs::remove_dir_all(self.folder.join(self.builds.to_string()));
        self.scripts.drain(..).for_each(|script| _ = fs::remove_file(script));
        self.builds += 1;
        let folder = self.folder.join(self.builds.to_string());
        fs::create_dir(&folder)?;
        match self.batch.clone().filter(|_| !texts.is_empty()) {
            Some(batch) => {
                let built = batch.build(&folder, &texts, deadline)?.into_iter();
                Ok(built.map(|launch| launch.map(Runnable::Cold)).collect())
            }
            None => (0..)
                .zip(&texts)
                .map(|(number, text)| {
                    self.build_alone(&folder.join(format!("{number}")), text, deadline)
                })
                .collect(),
        }
    }

    fn build_alone(
        &mut self,
        folder: &Path,
        text: &str,
        deadline: Instant,
    ) -> Result<Option<Runnable>> {
        let time = deadline.saturating_duration_since(Instant::now());
        let (file, output) = (folder.join(self.source.file_name()), folder.join("solution.exe"));
        if self.source.language.recipe == Recipe::Python {
            // Beside the files that the runner supplies.
            let name = folder
                .strip_prefix(&self.folder)?
                .to_string_lossy()
                .replace(std::path::is_separator, "_");
            let script = self.runner.folder.join(format!("twinboard_{name}.py"));
            fs::create_dir_all(&self.runner.folder)?;
            fs::write(&script, text)?;
            self.scripts.push(script.clone());
            return Ok(Some(Runnable::Served(
                script.clone(),
                self.compiler.clone().with([script]),
            )));
        }
        fs::create_dir(folder)?;
        fs::write(&file, text)?;
        if let Some(((launch, server), (java, main_class))) =
            self.javac.as_mut().zip(self.java.clone())
        {
            if server.is_none() {
                *server = Server::start(&mut launch.command(&self.folder), Rights::Users).ok();
            }
            let limits = Limits { time, memory_bytes: COPY_MEMORY_BYTES };
            let is_built = matches!(
                warm::ask(server, file.as_os_str().as_encoded_bytes(), limits)?,
                warm::Opinion::Printed(_)
            );
            let others = self.runner.program.workspace.path().join("classes");
            let class_path = std::env::join_paths([folder, &others, Path::new(".")])?;
            let cold = java.with(["-cp".into(), class_path]).with([main_class]);
            return Ok(is_built.then(|| Runnable::Served(folder.to_owned(), cold)));
        }
        let compiler = self.compiler.clone().with([&file]).with(["-lm", "-o"]).with([&output]);
        Ok((run_tool(&compiler, folder, time)?.exit == Exit::Code(0))
            .then(|| Runnable::Cold(Launch::new(output))))
    }

    /// Runs a copy. It gets a few times the `usual` one, or else the limit.
    pub(super) fn run(
        &mut self,
        built: &Runnable,
        input: &str,
        usual: Option<Duration>,
    ) -> Result<Run> {
        let judged = self.runner.program.limits;
        // A large board takes longer than any that the original was timed on.
        let per_byte = if self.source.language.recipe == Recipe::Python { 1000 } else { 100 };
        let floor = Duration::from_millis(if self.javac.is_some() { 150 } else { 50 }) * SLACK
            + input.len() as u32 * Duration::from_micros(per_byte);
        let time = usual.map_or(judged.time, |usual| (floor + 3 * usual).min(4 * judged.time));
        let limits = Limits { time, ..judged };
        let (Runnable::Cold(cold) | Runnable::Served(_, cold)) = built;
        let served = match (built, &self.warm) {
            (Runnable::Served(path, _), Some(warm)) => {
                self.runner.served(warm, path.as_os_str(), input, limits)?
            }
            _ => None,
        };
        // A launcher that cannot run the original will not run its edits.
        self.warm.take_if(|_| served.is_none() && usual.is_none());
        served.map_or_else(|| self.runner.launch(cold, input, limits), Ok)
    }
}
