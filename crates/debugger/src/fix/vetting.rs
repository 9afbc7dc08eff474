//! Holds an edited program to more than its trials: the whole search, aimed cases, and a watch.

use anyhow::Result;
use twinboard_core::cases::rng::rng_at;
use twinboard_core::parallel;
use twinboard_core::schema::input::Input;
use twinboard_judge::budgets::STAGES;
use twinboard_judge::build::{Build, build_bytes};
use twinboard_judge::campaign::{Campaign, Stream, Until};
use twinboard_judge::program::Program;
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
        program.is_confined = is_confined;
        Ok(Some(Self { patch, program: *program }))
    }

    pub(super) fn review(&self, request: &Request, case: &Input) -> Result<Option<Review>> {
        let run = (request.stream.puzzle, &self.program, request.jobs);
        if request.may_watch { watch::review(run, request.finding, case) } else { Ok(None) }
    }

    pub(super) fn vet(&self, request: &Request) -> Result<Vetted> {
        let (&Request { stream, finding, listener, .. }, puzzle) = (request, request.stream.puzzle);
        let failing = finding.failing();
        let near = (0..AIMED).zip(failing.iter().cycle());
        let near = near.map(|(index, case)| puzzle.mutate(&mut rng_at(stream.seed, index), case));
        let near = Vec::from_iter(near.filter(|case| puzzle.allows(case) && puzzle.is_cheap(case)));
        let listed =
            Vec::from_iter([finding.case.clone()].into_iter().chain(stream.listed.clone()));
        let campaign =
            |until, listed| Campaign::new(Stream { listed, seed: !stream.seed, ..*stream }, until);
        let quiet =
            |event: Event| matches!(event, Event::Ran).then(|| listener(event)).unwrap_or(());
        let mut search = Search::new(puzzle, &self.program, request.jobs, &quiet)?;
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
                let in_use = |program| watch::lines_in_use((puzzle, program, request.jobs));
                (in_use(request.program)?, in_use(&self.program)?)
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
