//! One watch, from the copy to the report.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use twinboard_core::compare::verdict::Verdict;
use twinboard_core::schema::input::Input;
use twinboard_core::text::escape;
use twinboard_judge::budgets::STAGES;
use twinboard_judge::confinement;
use twinboard_judge::confinement::HINDERED;
use twinboard_judge::process::Exit;
use twinboard_judge::program::Program;
use twinboard_judge::puzzle::AnyPuzzle;
use twinboard_judge::puzzle::plays::Replayed;
use twinboard_judge::search::Finding;
use twinboard_judge::source::syntax::{Role, Syntax};
use twinboard_judge::verdict::answer_in;

use super::blame::LineCoverage;
use super::copy::{ProbePlan, Probed};
use super::divergence::{Divergence, Observer, Symptom};
use super::game::GameObserver;
use super::outline::Outline;
use super::report::{Report, Review};
use super::run::{Stage, WatchedRun};
use super::search::SearchObserver;
use super::spectrum::syntax_of;
use super::story::{Readout, story};
use super::surveys::{LONGEST_GAME, SURVEYS, cases_without_merges, surveyed_cases};
use super::trace::plain;
use super::{blame, coverage, report, sooner};

/// How many other failing cases the board is sought on.
const FAILING_SURVEYS: usize = 3;

/// Each probe dumps so often in a survey of C++.
const SURVEY_FIRINGS: usize = 600;

pub enum Watched {
    /// It is in another language, or what is wrong is not in the play.
    NotTried,
    /// Why there is nothing to tell.
    Silent(String),
    Seen(Box<Report>),
}

const NOT_ALIKE: &str =
    "a copy with probes behaves differently, as it may with unset memory or a bad index";
const NOT_FOUND: &str = "the board was not found in the program's variables";
const NOT_SEEN: &str = "the board was found, but too little was seen to say what went wrong";

fn staged<'a>(
    (puzzle, program, jobs): (AnyPuzzle, &'a Program, usize),
    syntax: &Syntax,
) -> Result<Stage<'a>> {
    let runners = confinement::runners(program, jobs.min(2))?;
    program.workspace.ensure_room(STAGES.trace_bytes)?;
    let folder = tempfile::tempdir_in(program.workspace.path())?.keep();
    Ok(Stage { puzzle, probed: Probed::build(program, syntax, &folder)?, runners })
}

fn lines_run<'a>(
    stage: &Stage,
    syntax: &Syntax,
    runs: impl Iterator<Item = &'a WatchedRun>,
) -> HashSet<String> {
    let probes: foldhash::HashSet<u16> = runs.flat_map(|it| it.trace.visits.clone()).collect();
    let lines: Vec<&str> = [""].into_iter().chain(syntax.text.lines()).collect();
    let ran = probes.into_iter().filter_map(|it| lines.get(stage.probed.line(it.into())));
    ran.map(|line| line.trim().to_owned()).collect()
}

type Observed = (Box<dyn Observer>, Vec<WatchedRun>);

/// A program whose board has been found.
pub(super) struct Watcher<'a> {
    pub(super) stage: Stage<'a>,
    pub(super) observer: Box<dyn Observer>,
    /// The runs that showed it.
    pub(super) runs: Vec<WatchedRun>,
}

impl<'a> Watcher<'a> {
    /// Returns it with a whole run of `case`. More `failing` cases make the blame surer. An error
    /// says why there is nothing to tell.
    fn new(
        (puzzle, program, jobs): (AnyPuzzle, &'a Program, usize),
        syntax: &Syntax,
        case: &Input,
        failing: &[Input],
    ) -> Result<(Self, WatchedRun)> {
        let mut stage = staged((puzzle, program, jobs), syntax)?;
        let is_a_game = puzzle.plays(case).opening(0)[0].choices == 1;
        let mut cases = surveyed_cases(puzzle);
        let is_short = |case: &&Input| {
            is_a_game && puzzle.plays(case).opening(LONGEST_GAME).len() <= LONGEST_GAME
        };
        cases.extend(failing.iter().filter(is_short).take(FAILING_SURVEYS).cloned());
        let mut found = Self::observe(&mut stage, case, &cases)?;
        if found.is_none() && !is_a_game {
            found = Self::observe(&mut stage, case, &cases_without_merges(puzzle))?;
        }
        let (observer, mut runs) = found.context(NOT_FOUND)?;
        let own = runs.pop().expect("the case was run last");
        Ok((Self { stage, observer, runs }, own))
    }

    /// Seeks the board in runs of `cases`. The last run that is returned is of `case`.
    fn observe(stage: &mut Stage, case: &Input, cases: &[Input]) -> Result<Option<Observed>> {
        let goal = stage.puzzle.goal();
        let (room, firings) = (stage.room(), SURVEY_FIRINGS / stage.probed.slowness);
        let survey = ProbePlan { firings, bytes: room / 16, ..ProbePlan::default() };
        let surveys =
            stage.view_all(&cases.iter().map(|case| (case, &survey)).collect::<Vec<_>>())?;
        ensure!(!surveys.iter().any(|it| confinement::was_denied(&it.trace.run)), HINDERED);
        let mut follow = |plan: &ProbePlan, others: &[Input]| {
            let [own, other] =
                [true, false].map(|goes_on| ProbePlan { bytes: room, goes_on, ..plan.clone() });
            stage.view_all(
                &others.iter().map(|it| (it, &other)).chain([(case, &own)]).collect::<Vec<_>>(),
            )
        };
        let Some(first) = surveys.first() else { return Ok(None) };
        Ok(if first.is_a_game() {
            let followed =
                |observer: GameObserver| follow(&observer.plan(), &[]).map(|own| (observer, own));
            let found = GameObserver::find(&surveys).map(followed).transpose()?;
            found.map(|(observer, own)| {
                (Box::new(observer) as _, surveys.into_iter().chain(own).collect())
            })
        } else {
            let others: Vec<Input> = cases.iter().step_by(2).cloned().collect();
            let found = SearchObserver::find(goal, &surveys, |plan| follow(plan, &others))?;
            found.map(|(observer, runs)| (Box::new(observer) as _, runs))
        })
    }

    fn review(
        &self,
        syntax: &Syntax,
        watched: &WatchedRun,
        (ranked, coverage): &(Vec<usize>, LineCoverage),
    ) -> Review {
        let (runs, observer) = (|| self.runs.iter().chain([watched]), &self.observer);
        Review {
            ranked: ranked.clone(),
            only_in_wrong_steps: coverage.only_in_wrong_steps(),
            has_wrong_move: runs().any(|it| observer.earliest_wrong_move(it).is_some()),
            right_steps: runs()
                .flat_map(|it| observer.steps(it).into_iter().take_while(|it| it.1))
                .count(),
            ran: lines_run(&self.stage, syntax, runs()),
        }
    }

    /// The lines that may have caused what was seen, with what the runs show of them.
    fn blame(
        &mut self,
        syntax: &Syntax,
        watched: &WatchedRun,
        divergence: &Divergence,
    ) -> Result<(Vec<usize>, LineCoverage)> {
        let Self { stage, observer, runs } = self;
        let mut coverage = coverage::gather(stage, &**observer, (watched, divergence), runs)?;
        let story = story(watched, divergence, &Readout::default(), None);
        let frame = story.explanation.right.frame_or_last(story.frame);
        (coverage.round, coverage.ends_game) = (frame.round.into(), frame.ends_game);
        // The head of a loop or a branch writes nothing: there a name only comes to mean another board.
        let outline = Outline::of(syntax);
        let writes = |line: &usize| {
            outline.lines.get(line).is_none_or(|it| {
                !it.roles.iter().all(|role| [Role::Loop, Role::Branch].contains(role))
            })
        };
        coverage.is_written &= coverage.writers.first().is_some_and(writes);
        coverage.writers.retain(writes);
        Ok((blame::ranked(&outline, &coverage, divergence), coverage))
    }

    fn report(&mut self, syntax: &Syntax, watched: &WatchedRun) -> Result<Report> {
        let mut own = self.confirmed(watched, self.observer.divergence(watched))?;
        if own.is_none() {
            own = self.confirmed(watched, self.observer.earliest_wrong_move(watched))?;
        }
        // A wrong move may by chance leave the board as it was, or as one move too many would.
        let is_sure =
            |it: &Divergence| !matches!(it.symptom, Symptom::Misses(_) | Symptom::Overruns(_));
        for at in (0..self.runs.len()).filter(|_| !own.as_ref().is_some_and(is_sure)) {
            let other = self.runs.remove(at);
            if let Some(divergence) =
                self.confirmed(&other, self.observer.earliest_wrong_move(&other))?
            {
                return Ok(self.told(syntax, &other, &divergence)?.elsewhere());
            }
            self.runs.insert(at, other);
        }
        self.told(syntax, watched, &own.context(NOT_SEEN)?)
    }

    fn told(
        &mut self,
        syntax: &Syntax,
        watched: &WatchedRun,
        divergence: &Divergence,
    ) -> Result<Report> {
        let blamed = self.blame(syntax, watched, divergence)?;
        let (review, (ranked, coverage)) = (self.review(syntax, watched, &blamed), blamed);
        let (Self { stage, observer, .. }, is_wrong_move) =
            (self, divergence.wrong_state().is_some());
        let line = if is_wrong_move { coverage.last_writer } else { coverage.step.last().copied() };
        let unread = observer.unread_views();
        let may_hide_cause = divergence.may_come_of(&unread, watched);
        let readout = Readout { line: coverage.observer, unread, may_hide_cause };
        let may_be_right = is_wrong_move && may_hide_cause;
        let lines = if may_be_right { Vec::new() } else { blame::foremost(&ranked) };
        let sooner = if is_wrong_move && !may_be_right {
            sooner::find(stage, &**observer, watched, divergence)?
        } else {
            None
        };
        let is_ruled_out = |&fault: &usize| {
            (readout.unread.is_empty() || is_wrong_move)
                && report::rules_out(stage.puzzle, watched, divergence, fault)
        };
        let skips = |&fault: &usize| {
            watched.plays.replays(&divergence.play, fault).contains(&Replayed::InPart)
        };
        Ok(Report {
            skipping: matches!(divergence.symptom, Symptom::Misses(_))
                .then(|| (0..stage.puzzle.faults().len()).filter(skips).collect()),
            kind: report::kind(&divergence.symptom),
            variable: escape(plain(divergence.reader.variables()[0])),
            reasons: Vec::from_iter(
                coverage
                    .writers
                    .first()
                    .filter(|_| coverage.is_written)
                    .map(|&it| (it, "this wrote the part that differs")),
            ),
            sooner: sooner
                .map(|(watched, divergence)| story(&watched, &divergence, &readout, None)),
            ruled_out: (0..stage.puzzle.faults().len()).filter(is_ruled_out).collect(),
            source: syntax.text.to_owned(),
            lines,
            review,
            story: story(watched, divergence, &readout, line),
            is_elsewhere: false,
        })
    }
}

fn syntax(puzzle: AnyPuzzle, program: &Program) -> Option<Syntax<'_>> {
    let has_views = !puzzle.plays(&puzzle.suite().first()?.case).opening(0)[0].views.is_empty();
    syntax_of(program).filter(|_| has_views)
}

/// Whether the copy fails as the program did.
fn is_alike(watched: &WatchedRun, finding: &Finding) -> bool {
    let run = &watched.trace.run;
    match finding.verdict {
        Verdict::WrongAnswer => watched.answer() == answer_in(finding.printed.as_bytes()),
        Verdict::RuntimeError => run.exit != Exit::Code(0),
        _ => watched.answer().is_none(),
    }
}

/// An error says why there is nothing to tell.
pub fn watch(
    puzzle: AnyPuzzle,
    program: &Program,
    finding: &Finding,
    jobs: usize,
) -> Result<Watched> {
    let has_answered = answer_in(finding.printed.as_bytes()).is_some();
    let is_about_play = match finding.verdict {
        Verdict::WrongAnswer => has_answered,
        Verdict::RuntimeError => true,
        // A program that is only slow is slow on a costly case.
        Verdict::TimeLimit | Verdict::MemoryLimit => {
            !has_answered && puzzle.is_cheap(&finding.case)
        }
        _ => false,
    };
    let Some(syntax) = syntax(puzzle, program).filter(|_| is_about_play) else {
        return Ok(Watched::NotTried);
    };
    // A copy that confinement stops may seem to fail just as the program does.
    ensure!(!confinement::hinders(program, &finding.case.to_string())?, HINDERED);
    let run = (puzzle, program, jobs);
    let (mut watcher, watched) = Watcher::new(run, &syntax, &finding.case, &finding.failing())?;
    match &watched.trace.run {
        run if confinement::was_denied(run) => bail!(HINDERED),
        _ if is_alike(&watched, finding) => {
            Ok(Watched::Seen(watcher.report(&syntax, &watched)?.into()))
        }
        run if matches!(run.exit, Exit::OverTime | Exit::OverMemory) => bail!(NOT_SEEN),
        _ => bail!(NOT_ALIKE),
    }
}

/// Watches an edited program on the cases of a finding. Lines are ranked only if it fails `case`.
pub(crate) fn review(
    run @ (puzzle, program, _): (AnyPuzzle, &Program, usize),
    finding: &Finding,
    case: &Input,
) -> Result<Option<Review>> {
    let Some(syntax) = syntax(puzzle, program) else {
        return Ok(None);
    };
    let Ok((mut watcher, own)) = Watcher::new(run, &syntax, &finding.case, &finding.failing())
    else {
        return Ok(None);
    };
    let plan = ProbePlan { bytes: watcher.stage.room(), goes_on: true, ..watcher.observer.plan() };
    let other = (*case != finding.case).then(|| watcher.stage.view(case, &plan)).transpose()?;
    let failed = Some(other.as_ref().unwrap_or(&own)).filter(|it| it.answer() != Some(it.expected));
    let blamed = match failed.and_then(|it| Some((it, watcher.observer.divergence(it)?))) {
        Some((watched, divergence)) => watcher.blame(&syntax, watched, &divergence)?,
        None => Default::default(),
    };
    Ok(Some(watcher.review(&syntax, &own, &blamed)))
}

/// Watches a program that has passed, as if it had failed, to measure the watch itself.
pub fn watch_by_force(puzzle: AnyPuzzle, program: &Program, jobs: usize) -> Result<String> {
    let mut cases = puzzle.suite_cases();
    cases.retain(|case| case.size().side <= 6 && case.size().side > 2);
    let cases: Vec<&Input> = cases.iter().step_by((cases.len() / SURVEYS).max(1)).collect();
    let (Some(syntax), Some(first)) = (syntax(puzzle, program), cases.first()) else {
        return Ok("it cannot be watched".to_owned());
    };
    let (mut watcher, _) = match Watcher::new((puzzle, program, jobs), &syntax, first, &[]) {
        Ok(found) => found,
        Err(reason) => return Ok(reason.to_string()),
    };
    let plan = ProbePlan { bytes: watcher.stage.room(), ..watcher.observer.plan() };
    for case in &cases {
        let watched = watcher.stage.view(case, &plan)?;
        if let Some(divergence) =
            watcher.confirmed(&watched, watcher.observer.earliest_wrong_move(&watched))?
        {
            return Ok(format!(
                "a move is blamed. {}\n{case}",
                story(&watched, &divergence, &Readout::default(), None).text
            ));
        }
    }
    let name = plain(watcher.observer.readers()[0].variables()[0]).to_owned();
    Ok(format!(
        "the board is in `{}`, and no move is blamed in {} cases",
        escape(&name),
        cases.len()
    ))
}
