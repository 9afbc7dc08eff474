//! `twinboard check`

mod arguments;
mod listed;

use std::path::Path;
use std::time::Instant;

use anyhow::Result;
pub(super) use arguments::{Arguments, Running};
pub(super) use listed::legal_case;
use twinboard_core::compare::verdict::Verdict;
use twinboard_core::parallel;
use twinboard_core::schema::choices::Range;
use twinboard_core::schema::input::Input;
use twinboard_core::text::count;
use twinboard_debugger::fix::{Pool, Repair, Request};
use twinboard_debugger::watch::Watched;
use twinboard_judge::budgets::STAGES;
use twinboard_judge::build::Build;
use twinboard_judge::campaign::{Campaign, Stream, Until};
use twinboard_judge::case_files;
use twinboard_judge::case_files::shell_word;
use twinboard_judge::problem::Problem;
use twinboard_judge::process::{is_interrupted, within};
use twinboard_judge::program::{Program, Settings};
use twinboard_judge::search::{Event, Finding, Search};

use crate::arguments::fresh_seed;
use crate::output::Outcome;
use crate::problems::Needs;
use crate::registry::tool;
use crate::report::checked::Checked;
use crate::report::failure::Failure;
use crate::report::html::Page;
use crate::report::json;
use crate::{output, reporting};

/// One program, and the search for a case that it fails.
struct Check<'a> {
    arguments: &'a Arguments,
    problem: Problem,
    settings: &'a Settings,
    program: &'a Program,
    campaign: Campaign,
    jobs: usize,
}

pub(super) fn run(arguments: &Arguments) -> Result<Outcome> {
    let Arguments { source, cmd, case, json, .. } = arguments;
    arguments.html.as_deref().map_or(Ok(()), reporting::ensure_page_may_be_written)?;
    let needs = if case.is_some() { Needs::Answers } else { Needs::Both };
    let opened = arguments.programs.open(&arguments.problem, arguments.format.as_deref(), needs)?;
    let (problem, settings) = (opened.problem, &arguments.running.settings(&opened));
    let Some(program) = &prepare(source.as_deref(), cmd.as_deref(), settings, *json)? else {
        return Ok(Outcome::NotDone);
    };
    if source
        .as_ref()
        .zip(problem.by_reference())
        .is_some_and(|(source, it)| it.uses_reference(source))
    {
        output::warning("the program is itself a reference, so it is compared with itself");
    }
    let (listed, until) = match case {
        Some(path) => (vec![listed::shown_case(problem, program, path)?], Until::Cases(1)),
        None => {
            let saved =
                listed::earlier_counterexamples(problem, &arguments.keeping.folder(problem));
            let until = match arguments.search.until(1) {
                Until::Cases(cases) => Until::Cases(cases.saturating_add(saved.len() as u64)),
                until => until,
            };
            ([saved, problem.suite_cases()].concat(), until)
        }
    };
    let stream = Stream::new(
        problem,
        listed,
        arguments.search.seed.unwrap_or_else(fresh_seed),
        Range::Statement,
    );
    let (campaign, jobs) = (Campaign::new(stream, until), arguments.search.jobs());
    let mut check = Check { arguments, problem, settings, program, campaign, jobs };
    // The search and the watch each leave a core idle while a compiler runs, so --fix gets ready meanwhile.
    let set_up = || arguments.fixes().then(|| Pool::set_up(problem, program, settings, jobs));
    let (searched, pool) =
        parallel::both(jobs, || with_progress(|listener| check.search(listener)), set_up);
    if is_interrupted() {
        let Campaign { passed, stream, .. } = &check.campaign;
        output::note(&format!(
            "stopped after {} had passed, with --seed {}",
            count(*passed, "case"),
            stream.seed
        ));
    }
    match searched? {
        (None, run) => check.report_pass(run),
        (Some(finding), run) => check.report_failure(&finding, &run, pool),
    }
}

impl Check<'_> {
    fn search(&mut self, listener: &(dyn Fn(Event) + Sync)) -> Result<(Option<Finding>, Checked)> {
        let (campaign, started, is_single) =
            (&mut self.campaign, Instant::now(), self.arguments.case.is_some());
        let mut search = Search::new(self.problem, self.program, self.jobs, listener)?;
        search.shrinks = !is_single;
        let finding = search.run(campaign)?;
        let (time, listed) = (started.elapsed(), &campaign.stream.listed);
        let passed = match self.problem {
            Problem::Puzzle(_) => listed[..listed.len().min(campaign.passed as usize)].to_vec(),
            Problem::Reference(_) => search.passing.clone(),
        };
        let warnings =
            if finding.is_none() { Vec::from_iter(search.sanitize(&passed)?) } else { Vec::new() };
        let cases = campaign.passed + u64::from(finding.is_some());
        let mut covered = reporting::covered(campaign, cases);
        covered.suite[0] =
            covered.suite[1].min(covered.suite[0] + search.run_past_slowness as usize);
        if is_single {
            (covered.suite, covered.situations) = Default::default();
        }
        let cases = (cases + search.run_past_slowness)
            .saturating_sub(campaign.coverage.dropped_count())
            .max(1);
        let (seed, extremes, limits) =
            (campaign.stream.seed, search.extremes, self.program.limits());
        Ok((finding, Checked { cases, time, seed, covered, extremes, limits, warnings }))
    }

    fn report_pass(&self, mut run: Checked) -> Result<Outcome> {
        let arguments = self.arguments;
        run.add_warnings_of_a_pass();
        if let Some(puzzle) =
            self.problem.puzzle().filter(|_| std::env::var_os("TWINBOARD_WATCH_PASSES").is_some())
        {
            let seen = twinboard_debugger::watch::watch_by_force(puzzle, self.program, self.jobs)?;
            output::note(&format!("watched by force: {seen}"));
        }
        run.warnings.iter().for_each(|warning| output::warning(warning));
        match arguments.json {
            true => self.print_json(&run, None)?,
            false => drop(output::print(&run.pass_text(arguments.search.missed))?),
        }
        if arguments.html.is_some() {
            output::note("no replay page was written, because nothing failed");
        }
        Ok(Outcome::NothingWrong)
    }

    fn report_failure(
        &self,
        finding: &Finding,
        run: &Checked,
        pool: Option<Result<Pool>>,
    ) -> Result<Outcome> {
        let Self { arguments, problem, program, jobs, .. } = *self;
        let mut failure = Failure::of_program(problem, program, finding);
        if arguments.case.is_none() {
            reporting::save(&mut failure, &arguments.keeping);
        }
        let watch = |puzzle| {
            with_progress(|listener| {
                listener(Event::Stage("watching", None));
                twinboard_debugger::watch::watch(puzzle, program, finding, jobs)
            })
        };
        let watch = || problem.puzzle().filter(|_| !arguments.no_watch).map(watch);
        let fit = || pool.map(|pool| pool?.fit_to(finding));
        let (watched, pool) = within(STAGES.watching, || parallel::both(jobs, watch, fit));
        if let Some(watched) = watched {
            // Not even Ctrl-C here keeps the counterexample from being shown.
            let watched = watched.unwrap_or_else(|why| Watched::Silent(format!("{why:#}")));
            failure.add_watch(watched, finding.diagnosis.as_ref().map_or(&[], |it| &it.tied));
        }
        reporting::suggest_explain(&mut failure);
        let next = self.next_command(&failure, run);
        failure.commands.extend(next);
        // All of it is shown and saved now, since the search for a patch may be interrupted.
        match &failure.saved {
            _ if !arguments.json => drop(output::print(&failure.text(arguments.verbose))?),
            Some(path) if arguments.fixes() => {
                output::note(&format!("saved {}", case_files::display(path)))
            }
            _ => {}
        }
        let write_page = |failure: &Failure| {
            arguments
                .html
                .iter()
                .try_for_each(|path| reporting::write_page(path, &Page::of_failure(failure)))
        };
        let mut written = write_page(&failure);
        anyhow::ensure!(!is_interrupted(), "interrupted");
        if let Some(pool) = pool {
            let repair = self.repair(finding, &failure, pool);
            let fix = failure.fix.insert(reporting::keep_patch(repair, failure.saved.as_deref()));
            if !arguments.json {
                output::print(&format!("\n{}", fix.text()))?;
            }
            written = written.and_then(|()| write_page(&failure));
        }
        if arguments.json {
            self.print_json(run, Some(&failure))?;
        }
        written?;
        arguments.html.iter().for_each(|path| reporting::tell_of_page(path));
        Ok(Outcome::FoundFailure)
    }

    /// The command that looks for a patch; or else the one that runs this case alone.
    fn next_command(&self, failure: &Failure, run: &Checked) -> Option<(&'static str, String)> {
        let Arguments { programs, format, running, keeping, .. } = self.arguments;
        let name = self
            .problem
            .puzzle()
            .map_or_else(|| shell_word(&self.arguments.problem), |it| it.name().to_owned());
        let source =
            shell_word(self.arguments.source.as_ref().filter(|_| self.arguments.case.is_none())?);
        let check = format!(
            "{} check {name} {source}{}{}",
            tool(),
            programs.flags(format.as_deref()),
            running.flags()
        );
        if self.arguments.fixes()
            || !self.program.can_be_fixed()
            || failure.verdict == Verdict::Flaky
        {
            let saved = failure.saved.as_ref().filter(|_| failure.commands.is_empty())?;
            return Some(("next", format!("{check} --case {}", shell_word(saved))));
        }
        // A case that was not saved is met again only if the search goes as far.
        let cases = (run.cases + self.campaign.coverage.dropped_count())
            .max(self.campaign.stream.listed.len() as u64);
        let cases =
            if failure.saved.is_none() { format!(" --cases {cases}") } else { String::new() };
        Some(("fix", format!("{check}{} --seed {}{cases} --fix", keeping.flags(), run.seed)))
    }

    fn repair(&self, finding: &Finding, failure: &Failure, pool: Result<Pool>) -> Repair {
        let Self { arguments, program, settings, jobs, .. } = *self;
        let repair = with_progress(|listener| {
            let request = Request {
                program,
                settings,
                finding,
                report: failure.report(),
                may_watch: !arguments.no_watch,
                command: arguments.fix_with.as_deref(),
                stream: &self.campaign.stream,
                time: arguments.fix_time,
                jobs,
                listener,
            };
            match pool {
                Ok(pool) => twinboard_debugger::fix::repair(&request, pool),
                Err(why) => Ok(Repair::none(format!("No edit was tried: {why:#}."))),
            }
        });
        repair.unwrap_or_else(|error| Repair::none(format!("The search stopped: {error:#}.")))
    }

    fn print_json(&self, run: &Checked, failure: Option<&Failure>) -> Result<()> {
        let mut object = run.json(failure, self.arguments.search.missed);
        if self.arguments.fixes() {
            json::add_fix(&mut object, failure.and_then(|failure| failure.fix.as_ref()));
        }
        output::print_json(&object)
    }
}

/// Shrinks a case that the user brings. Returns its failure, if it fails.
pub(super) fn minimize(
    problem: Problem,
    program: &Program,
    case: &Input,
) -> Result<Option<Failure>> {
    let finding =
        with_progress(|listener| Search::new(problem, program, 1, listener)?.examine(case))?;
    Ok(finding.map(|finding| Failure::of_program(problem, program, &finding)))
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

fn with_progress<T>(work: impl FnOnce(&(dyn Fn(Event) + Sync)) -> T) -> T {
    let progress = output::progress("starting".to_owned(), 10);
    work(&|event| match event {
        Event::Ran => progress.inc(1),
        Event::Stage(stage, planned) => progress.begin(stage, planned),
        Event::Note(note) => progress.note(note),
    })
}
