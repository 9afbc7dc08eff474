//! `twinboard check`

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use twinboard_core::compare::verdict::Verdict;
use twinboard_core::parallel;
use twinboard_core::schema::choices::Range;
use twinboard_core::schema::input::Input;
use twinboard_core::schema::read::Parsed;
use twinboard_core::text::count;
use twinboard_debugger::fix::{Pool, Repair, Request};
use twinboard_debugger::watch::Watched;
use twinboard_judge::budgets::STAGES;
use twinboard_judge::build::Build;
use twinboard_judge::campaign::{Campaign, Stream, Until};
use twinboard_judge::case_files;
use twinboard_judge::case_files::shell_word;
use twinboard_judge::program::{Program, Settings};
use twinboard_judge::puzzle::AnyPuzzle;
use twinboard_judge::search::{Event, Finding, Search};

use crate::arguments::{Keeping, Searching, fresh_seed, seconds};
use crate::output::Outcome;
use crate::registry::{puzzle_name, tool};
use crate::report::checked::Checked;
use crate::report::failure::Failure;
use crate::report::html::Page;
use crate::report::json;
use crate::{output, reporting};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The puzzle's name or problem number
    #[arg(value_parser = puzzle_name())]
    puzzle: AnyPuzzle,
    /// A solution in C, C++, Java, Python, Rust, JavaScript, Kotlin or Go
    #[arg(required_unless_present = "cmd")]
    source: Option<PathBuf>,
    /// Run this shell command as the solution
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["source", "pypy", "standard"])]
    cmd: Option<String>,
    #[command(flatten)]
    search: Searching,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    keeping: Keeping,
    /// Do not watch a failing program play
    #[arg(long)]
    no_watch: bool,
    /// Search for a small edit that mends the source, and print it as a patch
    #[arg(long, conflicts_with = "cmd")]
    fix: bool,
    /// How long --fix searches
    #[arg(long, value_name = "SECS", default_value = "60", value_parser = seconds, requires = "fix")]
    fix_time: Duration,
    /// Where edited and watched copies cannot be confined, run them whatever they could do
    #[arg(long, requires = "fix")]
    fix_unconfined: bool,
    /// Write a replay page of the counterexample
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// How a solution is run.
#[derive(clap::Args)]
pub(super) struct Running {
    /// The time for one case [default: the judge's, with its allowance for the language]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The memory for one case [default: the judge's, with its allowance for the language]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    memory_limit: Option<u64>,
    /// Start a new process for every case, in Java and Python too
    #[arg(long)]
    cold: bool,
    /// Run Python with PyPy
    #[arg(long)]
    pypy: bool,
    /// The standard of C or C++, such as c++20, or Rust's edition [default: each in turn]
    #[arg(long = "std", value_name = "STANDARD")]
    standard: Option<String>,
}

impl Running {
    /// The flags that were given, to be given again.
    fn flags(&self) -> String {
        let flags = [
            self.time_limit.map(|limit| format!(" --time-limit {}", limit.as_secs_f64())),
            self.memory_limit.map(|limit| format!(" --memory-limit {limit}")),
            self.standard
                .as_ref()
                .map(|standard| format!(" --std {}", shell_word(standard.as_ref()))),
            self.cold.then(|| " --cold".to_owned()),
            self.pypy.then(|| " --pypy".to_owned()),
        ];
        flags.into_iter().flatten().collect()
    }

    pub(super) fn settings(&self, puzzle: AnyPuzzle) -> Settings {
        Settings {
            about: puzzle.about(),
            time_limit: self.time_limit,
            memory_limit_mb: self.memory_limit,
            warm: !self.cold,
            pypy: self.pypy,
            standard: self.standard.clone(),
            waives_confinement: false,
        }
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<Outcome> {
    let puzzle = arguments.puzzle;
    arguments.html.as_deref().map_or(Ok(()), reporting::ensure_page_may_be_written)?;
    let Arguments { source, cmd, running, json, .. } = arguments;
    let settings =
        &Settings { waives_confinement: arguments.fix_unconfined, ..running.settings(puzzle) };
    let Some(program) = prepare(source.as_deref(), cmd.as_deref(), settings, *json)? else {
        return Ok(Outcome::NotDone);
    };
    let (seed, started) = (arguments.search.seed.unwrap_or_else(fresh_seed), Instant::now());
    let mut listed = earlier_counterexamples(puzzle, &arguments.keeping.folder(puzzle));
    let until = match arguments.search.until(1) {
        Until::Cases(cases) => Until::Cases(cases.saturating_add(listed.len() as u64)),
        until => until,
    };
    listed.extend(puzzle.suite_cases());
    let stream = Stream { puzzle, listed, seed, range: Range::Statement };
    let mut campaign = Campaign::new(stream, until);
    let jobs = arguments.search.jobs();
    let search = |listener: &(dyn Fn(Event) + Sync)| {
        let mut search = Search::new(puzzle, &program, jobs, listener)?;
        let finding = search.run(&mut campaign)?;
        let (time, listed) = (started.elapsed(), &campaign.stream.listed);
        let passed = &listed[..listed.len().min(campaign.passed as usize)];
        let warnings =
            if finding.is_none() { Vec::from_iter(search.sanitize(passed)?) } else { Vec::new() };
        let cases = campaign.passed + u64::from(finding.is_some());
        let mut covered = reporting::covered(&campaign, cases);
        covered.suite[0] =
            covered.suite[1].min(covered.suite[0] + search.run_past_slowness as usize);
        let (cases, extremes, limits) =
            (cases + search.run_past_slowness, search.extremes, program.limits());
        anyhow::Ok((finding, Checked { cases, time, seed, covered, extremes, limits, warnings }))
    };
    // The search and the watch each leave a core idle while a compiler runs, so --fix gets ready meanwhile.
    let set_up = || Pool::set_up(&program, settings, jobs);
    let (searched, pool) =
        parallel::both(jobs, || with_progress(search), || arguments.fix.then(set_up));
    if twinboard_judge::process::is_interrupted() {
        output::note(&format!(
            "stopped after {} had passed, with --seed {seed}",
            count(campaign.passed, "case")
        ));
    }
    let (finding, mut run) = searched?;

    if finding.is_none() {
        run.add_warnings_of_a_pass();
    }
    if finding.is_none() && std::env::var_os("TWINBOARD_WATCH_PASSES").is_some() {
        let seen = twinboard_debugger::watch::watch_by_force(puzzle, &program, jobs)?;
        output::note(&format!("watched by force: {seen}"));
    }
    run.warnings.iter().for_each(|warning| output::warning(warning));
    let Some(finding) = finding else {
        match arguments.json {
            true => print_json(&run, None, arguments)?,
            false => drop(output::print(&run.pass_text(arguments.search.missed))?),
        }
        if arguments.html.is_some() {
            output::note("no replay page was written, because nothing failed");
        }
        return Ok(Outcome::NothingWrong);
    };

    let mut failure = Failure::of_program(puzzle, &finding);
    reporting::save(&mut failure, &arguments.keeping);
    let watch = || {
        with_progress(|listener| {
            listener(Event::Stage("watching", None));
            twinboard_debugger::watch::watch(puzzle, &program, &finding, jobs)
        })
    };
    let fit = || pool.map(|pool| pool?.fit_to(&finding));
    let (watched, pool) = twinboard_judge::process::within(STAGES.watching, || {
        parallel::both(jobs, || (!arguments.no_watch).then(watch), fit)
    });
    if let Some(watched) = watched {
        // Not even Ctrl-C here keeps the counterexample from being shown.
        let watched = watched.unwrap_or_else(|why| Watched::Silent(format!("{why:#}")));
        failure.add_watch(watched, finding.diagnosis.as_ref().map_or(&[], |it| &it.tied));
    }
    reporting::suggest_explain(&mut failure);
    let is_worth_fixing =
        !arguments.fix && program.can_be_fixed() && finding.verdict != Verdict::Flaky;
    if let Some(source) = source.as_ref().filter(|_| is_worth_fixing) {
        let mut flags = running.flags() + &arguments.keeping.flags() + &format!(" --seed {seed}");
        // A case that was not saved is met again only if the search goes as far.
        if failure.saved.is_none() {
            flags += &format!(" --cases {}", run.cases.max(campaign.stream.listed.len() as u64));
        }
        let command =
            format!("{} check {} {}{flags} --fix", tool(), puzzle.name(), shell_word(source));
        failure.commands.push(("fix", command));
    }
    // All of it is shown and saved now, since the search for a patch may be interrupted.
    match &failure.saved {
        _ if !arguments.json => drop(output::print(&failure.text())?),
        Some(path) if arguments.fix => {
            output::note(&format!("saved {}", case_files::display(path)))
        }
        _ => {}
    }
    let write_page = |failure: &Failure| {
        let page = arguments.html.as_ref().zip(Page::of_failure(program.name(), failure));
        page.map_or(Ok(()), |(path, page)| reporting::write_page(path, &page))
    };
    let mut written = write_page(&failure);
    anyhow::ensure!(!twinboard_judge::process::is_interrupted(), "interrupted");
    if let Some(pool) = pool {
        let repair = with_progress(|listener| {
            let request = Request {
                program: &program,
                settings,
                finding: &finding,
                report: failure.report(),
                may_watch: !arguments.no_watch,
                stream: &campaign.stream,
                time: arguments.fix_time,
                jobs,
                listener,
            };
            match pool {
                Ok(pool) => twinboard_debugger::fix::repair(&request, pool),
                Err(why) => Ok(Repair::none(format!("No edit was tried: {why:#}."))),
            }
        });
        let repair =
            repair.unwrap_or_else(|error| Repair::none(format!("The search stopped: {error:#}.")));
        let fix = failure.fix.insert(reporting::keep_patch(repair, failure.saved.as_deref()));
        if !arguments.json {
            output::print(&format!("\n{}", fix.text()))?;
        }
        written = written.and_then(|()| write_page(&failure));
    }
    if arguments.json {
        print_json(&run, Some(&failure), arguments)?;
    }
    written?;
    arguments.html.iter().for_each(|path| reporting::tell_of_page(path));
    Ok(Outcome::FoundFailure)
}

fn print_json(run: &Checked, failure: Option<&Failure>, arguments: &Arguments) -> Result<()> {
    let mut object = run.json(failure, arguments.search.missed);
    if arguments.fix {
        json::add_fix(&mut object, failure.and_then(|failure| failure.fix.as_ref()));
    }
    output::print_json(&object)
}

/// Builds a solution. A compile error is reported here, and gives `None`.
pub(super) fn prepare(
    source: Option<&Path>,
    command: Option<&str>,
    settings: &Settings,
    as_json: bool,
) -> Result<Option<Program>> {
    let Some(source) = source else {
        return Program::from_command(command.unwrap_or_default(), settings).map(Some);
    };
    let (build, notes) = twinboard_judge::build::build(source, settings)?;
    notes.iter().for_each(|note| output::note(note));
    let words = match build {
        Build::Ready(program) => return Ok(Some(*program)),
        Build::CompileError(words) => words,
    };
    output::error(&format!(
        "{}: {} does not compile\n{words}",
        Verdict::CompileError,
        case_files::display(source)
    ));
    if as_json {
        output::print_json(&json::compile_error(&words))?;
    }
    Ok(None)
}

/// Shrinks a case that the user brings. Returns its failure, if it fails.
pub(super) fn minimize(
    puzzle: AnyPuzzle,
    program: &Program,
    case: &Input,
) -> Result<Option<Failure>> {
    let finding: Option<Finding> =
        with_progress(|listener| Search::new(puzzle, program, 1, listener)?.examine(case))?;
    Ok(finding.map(|finding| Failure::of_program(puzzle, &finding)))
}

fn with_progress<T>(work: impl FnOnce(&(dyn Fn(Event) + Sync)) -> T) -> T {
    let progress = output::progress("starting".to_owned(), 10);
    work(&|event| match event {
        Event::Ran => progress.inc(1),
        Event::Stage(stage, planned) => progress.begin(stage, planned),
        Event::Note(note) => progress.note(note),
    })
}

/// The folder is the user's, so a file in it that is no legal case is passed over, not fatal.
fn earlier_counterexamples(puzzle: AnyPuzzle, folder: &Path) -> Vec<Input> {
    let skip = |reason: String| output::warning(&format!("skipped {reason}"));
    let (paths, skipped) =
        if folder.is_dir() { case_files::find_cases(folder) } else { Default::default() };
    skipped.iter().for_each(|error| skip(error.to_string()));
    let read = |path: PathBuf| {
        let Parsed { case, .. } = case_files::read_bytes(&path)
            .and_then(|bytes| case_files::parse_case(puzzle, &path, &bytes))
            .map_err(|error| skip(error.to_string()))
            .ok()?;
        match puzzle.breach(&case, Range::Statement) {
            Some(breach) => skip(format!(
                "{}, which the statement forbids: {breach}",
                case_files::display(&path)
            )),
            None => return Some(case),
        }
        None
    };
    let mut cases: Vec<Input> = paths.into_iter().filter_map(read).collect();
    cases.sort_by_cached_key(Input::size);
    cases
}
