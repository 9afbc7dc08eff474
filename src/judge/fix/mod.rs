//! `check --fix`: searches small edits of a source for one that passes the whole hunt.

mod bench;
mod edits;
mod patch;
mod ranking;
mod tokens;

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::build::{Build, build_bytes};
use super::hunt::{Event, Finding, Hunt};
use super::program::{Program, Settings};
use super::source::Source;
use crate::harness::campaign::{Budget, Campaign, Stream};
use crate::harness::{Answer, Complete, Range, parallel, suite};
use crate::text::{count, decode};
use bench::Bench;
use edits::Edit;
pub(crate) use patch::Patch;
use ranking::Hints;

/// A candidate that mends the counterexample is then tried on this many cases, before a real build.
const TRIALS: usize = 48;
/// How many edits are tried on top of one that only helps.
const SECOND_EDITS: usize = 400;
/// A patched program meets generated cases for this long, after the suite.
const FRESH_TIME: Duration = Duration::from_secs(3);

/// What the search came to.
pub(crate) struct Repair {
    pub(crate) summary: String,
    pub(crate) patch: Option<Patch>,
}

/// What the search is given.
pub(crate) struct Brief<'a, P: Complete> {
    pub(crate) program: &'a Program,
    pub(crate) settings: &'a Settings,
    pub(crate) finding: &'a Finding<P>,
    /// The saved cases and the suite, and the seed of generated ones.
    pub(crate) stream: &'a Stream<P>,
    pub(crate) time: Duration,
    pub(crate) jobs: usize,
    pub(crate) listener: &'a (dyn Fn(Event) + Sync),
}

/// A case, and whether the user's program passes it.
#[derive(Clone)]
struct Trial {
    input: String,
    expected: Answer,
    passed: bool,
}

/// The source with some edits made.
#[derive(Clone)]
struct Candidate {
    text: String,
    edits: usize,
    /// How many bytes were changed.
    size: usize,
    /// The source with only the second edit, which may be enough.
    without_first: Option<String>,
}

enum Tried {
    Rejected,
    /// It breaks no trial, and mends the counterexample and this many in all.
    Helps(usize),
    PassesAll,
}

struct Search<'a, P: Complete> {
    brief: &'a Brief<'a, P>,
    source: &'a Source,
    /// The counterexample first, and then the case that last rejected a candidate.
    trials: Mutex<Vec<Trial>>,
    deadline: Instant,
    tried: usize,
}

pub(crate) fn repair<P: Complete>(brief: &Brief<P>) -> Result<Repair> {
    let no_patch = |summary: String| Ok(Repair { summary, patch: None });
    let Some(source) = brief.program.source.as_ref().filter(|_| brief.program.can_be_fixed())
    else {
        return no_patch("--fix edits only C, C++, Java and Python source files.".to_owned());
    };
    let (started, original) = (Instant::now(), decode(&source.bytes).0);
    (brief.listener)(Event::Stage("trying edits", None));
    let mut benches = Bench::several(brief.program, brief.settings, brief.jobs)?;
    let mut search = Search {
        brief,
        source,
        trials: Mutex::default(),
        deadline: started + brief.time,
        tried: 0,
    };
    search.choose_trials(&mut benches, &original)?;

    let hints = Hints::of(brief.stream.puzzle, brief.finding);
    let root = Candidate { text: original.clone(), edits: 0, size: 0, without_first: None };
    let mut known = HashSet::from([original.clone()]);
    // Last first, so that the next to try is popped.
    let mut queue = search.children(&root, &hints, None, usize::MAX, &mut known);
    let (total, mut most_mended) = (queue.len(), 0);
    while !queue.is_empty() && Instant::now() < search.deadline {
        let round = benches[0].round_size(search.tried) * benches.len();
        let round: Vec<(Candidate, Edit)> =
            queue.drain(queue.len().saturating_sub(round)..).rev().collect();
        let (outcomes, trials) = (search.try_all(&mut benches, &round)?, search.trial_count());
        let mut passing: Vec<&Candidate> = Vec::new();
        for ((candidate, edit), outcome) in round.iter().zip(outcomes) {
            match outcome {
                Tried::PassesAll => passing.push(candidate),
                Tried::Helps(mended) if mended > most_mended && candidate.edits == 1 => {
                    most_mended = mended;
                    // A second edit waits for a share of the first ones, since one is likelier.
                    let seconds =
                        search.children(candidate, &hints, Some(edit), SECOND_EDITS, &mut known);
                    queue = interleaved(queue, seconds);
                }
                _ => {}
            }
        }
        // Stable, so the likelier of two equally small edits stays first.
        passing.sort_by_key(|candidate| (candidate.edits, candidate.size / 12));
        for candidate in passing {
            for text in candidate.without_first.iter().chain([&candidate.text]) {
                // An earlier candidate of this round may have brought a new trial.
                let is_tried = *text == candidate.text && search.trial_count() == trials;
                if (is_tried || search.passes_trials(&mut benches[0], text)?)
                    && let Some(repair) = search.verify(&original, text)?
                {
                    return Ok(repair);
                }
            }
            if let Some((_, edit)) =
                round.iter().find(|(other, _)| other.text == candidate.text && candidate.edits == 1)
            {
                queue = interleaved(
                    queue,
                    search.children(candidate, &hints, Some(edit), SECOND_EDITS / 4, &mut known),
                );
            }
        }
    }
    let (tried, seconds) = (count(search.tried as u64, "edit"), started.elapsed().as_secs_f64());
    let advice = if queue.is_empty() {
        "The mistake seems larger than a slip.".to_owned()
    } else {
        format!("A longer --fix-time tries more of the {total}.")
    };
    no_patch(format!("No patch: {tried} tried in {seconds:.0} s. {advice}"))
}

/// Both queues, which are last first, taken in turns.
fn interleaved<T>(mut first: Vec<T>, mut second: Vec<T>) -> Vec<T> {
    let mut mixed = Vec::new();
    while let Some(next) = second.pop() {
        mixed.push(next);
        mixed.extend(first.pop());
    }
    first.extend(mixed.into_iter().rev());
    first
}

impl<P: Complete> Search<'_, P> {
    fn trial(&self, case: &P::Case, passed: bool) -> Trial {
        Trial { input: case.to_string(), expected: self.brief.stream.puzzle.solve(case), passed }
    }

    /// The counterexample, other known failures, and the cheapest of the suite's strongest cases.
    fn choose_trials(&mut self, benches: &mut [Bench], original: &str) -> Result<()> {
        let Brief { finding, stream, .. } = self.brief;
        let puzzle = stream.puzzle;
        let mut failing: Vec<P::Case> =
            finding.diagnosis.iter().flat_map(|diagnosis| diagnosis.failing.clone()).collect();
        let mut strong = suite::cases(puzzle);
        strong.retain(|case| P::size(case).side <= puzzle.largest_for_faults() + 1);
        for (cases, most) in [(&mut failing, TRIALS / 3), (&mut strong, TRIALS * 2 / 3)] {
            cases.truncate(3 * most / 2);
            cases.sort_by_cached_key(|case| puzzle.cost(case));
            cases.truncate(most);
        }
        let mut trials = vec![self.trial(&finding.case, false)];
        trials.extend(failing.iter().map(|case| self.trial(case, false)));
        let copy = benches[0].build_original(original)?;
        // Every bench builds alike, and the first has found out how.
        let (first, others) = benches.split_at_mut(1);
        others.iter_mut().for_each(|bench| bench.follow(&first[0]));
        for case in &strong {
            let trial = self.trial(case, false);
            let is_known = copy
                .as_ref()
                .filter(|_| Instant::now() < self.deadline && !finding.verdict.is_a_limit());
            let answer = is_known
                .map(|copy| benches[0].run(copy, &trial.input, true))
                .transpose()?
                .flatten();
            trials.push(Trial { passed: answer == Some(trial.expected), ..trial });
        }
        self.trials = Mutex::new(trials);
        Ok(())
    }

    /// The likeliest `most` edits of `parent` that give new texts, last first.
    fn children(
        &self,
        parent: &Candidate,
        hints: &Hints,
        after: Option<&Edit>,
        most: usize,
        known: &mut HashSet<String>,
    ) -> Vec<(Candidate, Edit)> {
        let original = decode(&self.source.bytes).0;
        let child = |edit: Edit| {
            let size = parent.size + edit.range.len().max(edit.text.len());
            let without_first =
                after.and_then(|first| edit.before(first)).map(|alone| alone.apply(&original));
            let (text, edits) = (edit.apply(&parent.text), parent.edits + 1);
            (Candidate { text, edits, size, without_first }, edit)
        };
        let ranked = ranking::ranked(&parent.text, self.source.language, hints, after)
            .into_iter()
            .map(child);
        let mut children: Vec<_> = ranked
            .filter(|(child, _)| known.insert(child.text.clone()))
            .take(most.min(20_000))
            .collect();
        children.reverse();
        children
    }

    fn try_all(
        &mut self,
        benches: &mut [Bench],
        round: &[(Candidate, Edit)],
    ) -> Result<Vec<Tried>> {
        let shares: Vec<&[(Candidate, Edit)]> = round
            .chunks(round.len().div_ceil(benches.len()).min(benches[0].batch_size()))
            .collect();
        let this = &*self;
        let outcomes = parallel::map_with(benches, shares.len() as u64, |bench, index| {
            let texts: Vec<&str> =
                shares[index as usize].iter().map(|(candidate, _)| &*candidate.text).collect();
            let built = if Instant::now() < this.deadline {
                bench.build(&texts, this.deadline)?
            } else {
                Vec::new()
            };
            let tried = built.iter().take_while(|_| Instant::now() < this.deadline).map(|built| {
                (this.brief.listener)(Event::Ran);
                built.as_ref().map_or(Ok(Tried::Rejected), |built| this.try_one(bench, built))
            });
            tried.collect::<Result<Vec<Tried>>>()
        });
        let mut all = Vec::new();
        for (share, outcomes) in shares.iter().zip(outcomes) {
            let mut outcomes = outcomes?;
            self.tried += outcomes.len();
            outcomes.resize_with(share.len(), || Tried::Rejected);
            all.extend(outcomes);
        }
        Ok(all)
    }

    fn try_one(&self, bench: &mut Bench, built: &bench::Built) -> Result<Tried> {
        let lock = || self.trials.lock().unwrap_or_else(PoisonError::into_inner);
        let counterexample = lock()[0].clone();
        if bench.run(built, &counterexample.input, false)? != Some(counterexample.expected) {
            return Ok(Tried::Rejected);
        }
        let mut trials = lock()[1..].to_vec();
        // Those that can reject come first.
        trials.sort_by_key(|trial| !trial.passed);
        let (mut mended, mut unmended) = (1, 0);
        for trial in &trials {
            let answer = bench.run(built, &trial.input, false)?;
            if answer == Some(trial.expected) {
                mended += usize::from(!trial.passed);
            } else if trial.passed || answer.is_none() || Instant::now() > self.deadline {
                let mut shared = lock();
                let place =
                    shared.iter().rposition(|other| other.input == trial.input).unwrap_or(1).max(1);
                shared[1..=place].rotate_right(1);
                return Ok(Tried::Rejected);
            } else {
                unmended += 1;
                // The trials that could reject it are over, and the rest would only count.
                if unmended > 3 + 2 * mended {
                    break;
                }
            }
        }
        Ok(if unmended == 0 { Tried::PassesAll } else { Tried::Helps(mended) })
    }

    fn trial_count(&self) -> usize {
        self.trials.lock().unwrap_or_else(PoisonError::into_inner).len()
    }

    fn passes_trials(&self, bench: &mut Bench, text: &str) -> Result<bool> {
        let built = bench.build(&[text], self.deadline)?.pop().flatten();
        let tried = built.map(|built| self.try_one(bench, &built)).transpose()?;
        Ok(matches!(tried, Some(Tried::PassesAll)))
    }

    /// Builds the patched file as any other, and hunts it. A case that it fails joins the trials.
    fn verify(&mut self, original: &str, text: &str) -> Result<Option<Repair>> {
        let Brief { settings, stream, jobs, listener, program, .. } = *self.brief;
        if Instant::now() > self.deadline {
            return Ok(None);
        }
        let Some((patch, bytes)) = Patch::between(self.source, program.name(), original, text)
        else {
            return Ok(None);
        };
        listener(Event::Stage("checking a patch", None));
        let Build::Ready(patched) = build_bytes(&self.source.path, bytes, settings)?.0 else {
            return Ok(None);
        };
        let mut listed = stream.listed.clone();
        listed.insert(0, self.brief.finding.case.clone());
        let (suite, quiet) = (stream.listed.len(), |event: Event| {
            if let Event::Ran = event {
                listener(event)
            }
        });
        let fresh = Stream {
            puzzle: stream.puzzle,
            listed: Vec::new(),
            seed: !stream.seed,
            range: Range::Statement,
        };
        let mut campaigns = [
            Campaign::new(Stream { listed, seed: 0, ..fresh }, Budget::Cases(suite as u64 + 1)),
            Campaign::new(fresh, Budget::Time { total: FRESH_TIME, listed: FRESH_TIME }),
        ];
        let mut hunt = Hunt::new(stream.puzzle, &patched, jobs, &quiet)?;
        for campaign in &mut campaigns {
            if let Err(case) = hunt.passes(campaign)? {
                let trial = self.trial(&case, true);
                self.trials.get_mut().unwrap_or_else(PoisonError::into_inner).insert(1, trial);
                listener(Event::Stage("trying edits", None));
                return Ok(None);
            }
        }
        let lines = patch.lines.iter().map(usize::to_string).collect::<Vec<_>>().join(" and ");
        let summary = format!(
            "Change line{} {lines}. The patched program passes this case, all {suite} saved and built-in ones, and {} generated ones. \
             That is evidence, not proof. Your file was not changed.",
            if patch.lines.len() > 1 { "s" } else { "" },
            campaigns[1].passed
        );
        Ok(Some(Repair { summary, patch: Some(patch) }))
    }
}
