//! Holds an edited program to more than its trials: the whole search, aimed cases, and a watch.

use anyhow::Result;
use twinboard_core::cases::rng::rng_at;
use twinboard_core::parallel;
use twinboard_core::schema::input::Input;
use twinboard_judge::budgets::STAGES;
use twinboard_judge::build::{Build, build_bytes};
use twinboard_judge::campaign::{Campaign, Stream, Until};
use twinboard_judge::confinement;
use twinboard_judge::process::Exit;
use twinboard_judge::program::Program;
use twinboard_judge::runner::Runner;
use twinboard_judge::search::{Event, Search};
use twinboard_judge::source::Source;

use super::edits::Edit;
use super::patch::Patch;
use super::request::Request;
use crate::watch;
use crate::watch::Review;

/// How many neighbours of the failing cases are drawn.
const AIMED: u64 = 200;
/// An edit that keeps more lines than this from ever running has switched code off.
const MOST_IDLE_LINES: usize = 3;

pub(super) struct Patched {
    pub(super) patch: Patch,
    program: Program,
}

pub(super) enum Vetted {
    /// With how many generated cases it passed, and the lines that no longer run.
    Sound(u64, Vec<String>),
    Fails(Input),
    /// Its answers are right, and this is wrong with its play.
    Refused(&'static str),
}

impl Patched {
    /// Built as any other file is.
    pub(super) fn build(
        request: &Request,
        source: &Source,
        edits: &[Edit],
        is_confined: bool,
    ) -> Result<Option<Self>> {
        let Some(patch) = Patch::of(source, edits) else {
            return Ok(None);
        };
        let built = build_bytes(&source.path, patch.patched.clone(), request.settings)?;
        let Build::Ready(mut program) = built.0 else {
            return Ok(None);
        };
        // The user's own source was found harmless, and that says nothing of what was added to it.
        confinement::runner(&program)?;
        program.is_confined = is_confined;
        Ok(Some(Self { patch, program: *program }))
    }

    /// The compiler's words on a text.
    pub(super) fn errors(request: &Request, source: &Source, text: &str) -> Result<Option<String>> {
        let built = build_bytes(&source.path, text.into(), request.settings)?.0;
        Ok(if let Build::CompileError(words) = built { Some(words) } else { None })
    }

    /// The right output and this program's.
    pub(super) fn outputs(&self, request: &Request, case: &Input) -> Result<[String; 2]> {
        let expected = request
            .stream
            .problem
            .expected(case)?
            .map(|it| it.text.to_string())
            .unwrap_or_default();
        let run = Runner::new(&self.program)?.cold(&case.to_string(), self.program.limits.time)?;
        let ending = if run.exit == Exit::Code(0) {
            String::new()
        } else {
            format!(
                "\n(It ended with {:?}.) {}",
                run.exit,
                self.program.in_users_terms(&run.stderr)
            )
        };
        Ok([expected, String::from_utf8_lossy(&run.stdout).into_owned() + &ending])
    }

    pub(super) fn review(&self, request: &Request, case: &Input) -> Result<Option<Review>> {
        let puzzle = request.stream.problem.puzzle().filter(|_| request.may_watch);
        puzzle.map_or(Ok(None), |puzzle| {
            watch::review((puzzle, &self.program, request.jobs), request.finding, case)
        })
    }

    pub(super) fn vet(&self, request: &Request) -> Result<Vetted> {
        let (&Request { stream, finding, listener, .. }, problem) =
            (request, request.stream.problem);
        let failing = finding.failing();
        let near = (0..AIMED).zip(failing.iter().cycle());
        let near = near.map(|(index, case)| problem.mutate(&mut rng_at(stream.seed, index), case));
        let near = Vec::from_iter(near.filter(|case| {
            problem.breach(case).is_none() && problem.is_cheap(case) && !failing.contains(case)
        }));
        let listed = [finding.case.clone()].into_iter().chain(stream.listed.clone());
        let original = finding.original.iter().map(|it| it.0.clone());
        let listed = Vec::from_iter(
            listed
                .chain(original)
                .chain(failing.iter().filter(|_| problem.puzzle().is_none()).cloned()),
        );
        let campaign = |until, listed| {
            Campaign::new(Stream::new(problem, listed, !stream.seed, stream.range), until)
        };
        let quiet =
            |event: Event| matches!(event, Event::Ran).then(|| listener(event)).unwrap_or(());
        let mut search = Search::new(problem, &self.program, request.jobs, &quiet)?;
        if let Err(case) =
            search.passes(&mut campaign(Until::Cases(listed.len() as u64), listed))?
        {
            return Ok(Vetted::Fails(case));
        }
        let mut generated = campaign(Until::Spent(STAGES.patch_check), near);
        let review = || self.review(request, &finding.case);
        let (passes, review) =
            parallel::both(request.jobs, || search.passes(&mut generated), review);
        if let Err(case) = passes? {
            return Ok(Vetted::Fails(case));
        }
        let (was, now) = match (request.report, review?) {
            (_, Some(now)) if now.has_wrong_move => {
                return Ok(Vetted::Refused("still makes a wrong move"));
            }
            (Some(was), Some(now)) => (was.review.ran.clone(), now.ran),
            _ if !request.may_watch => Default::default(),
            _ => {
                let cases = problem.puzzle().map_or_else(
                    || [&failing[..], &finding.passing].concat(),
                    watch::surveyed_cases,
                );
                let in_use = |program| watch::lines_in_use(program, &cases, request.jobs);
                (in_use(request.program), in_use(&self.program))
            }
        };
        let lines = self.program.source.iter().flat_map(|it| it.text.lines()).map(str::trim);
        let idle = lines.filter(|&it| !now.is_empty() && was.contains(it) && !now.contains(it));
        let idle = Vec::from_iter(idle.map(str::to_owned));
        let is_switched_off = idle.len() > MOST_IDLE_LINES;
        Ok(if is_switched_off {
            Vetted::Refused("switches a part of the program off")
        } else {
            Vetted::Sound(generated.passed, idle)
        })
    }
}
