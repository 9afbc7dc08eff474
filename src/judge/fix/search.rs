//! Tries edits, the likeliest first, and hunts any that pass the trials.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::bench::Bench;
use super::brief::{Brief, Repair};
use super::candidate::Candidate;
use super::consent;
use super::patch::Patch;
use super::ranking::{self, Hints};
use super::trials::{Fate, Trial, Trials};
use crate::harness::budgets::BUDGETS;
use crate::harness::campaign::{Campaign, Stream, Until};
use crate::harness::chance::hash_of;
use crate::harness::verdict::Verdict;
use crate::harness::{Range, parallel};
use crate::judge::build::{Build, build_bytes};
use crate::judge::hunt::{Event, Hunt};
use crate::judge::source::Source;
use crate::text::{count, decode};

const FIRST_EDITS: usize = 20_000;
/// How many edits are tried on top of one that only helps.
const SECOND_EDITS: usize = 400;
/// Timing the original, and listing the edits of one text, each take at most this part of the time.
const PREPARING_SHARE: u32 = 5;

struct Mending<'a> {
    brief: &'a Brief<'a>,
    source: &'a Source,
    original: String,
    is_confined: bool,
    hints: Hints,
    trials: Trials,
    deadline: Instant,
    outcomes: Vec<Fate>,
    /// Whether time ran out before every edit of the source was listed.
    has_unlisted: bool,
}

pub(crate) fn repair(brief: &Brief) -> Result<Repair> {
    let Brief { program, finding, .. } = *brief;
    let Some(source) = program.source.as_ref().filter(|_| program.can_be_fixed()) else {
        return Ok(Repair::none("--fix edits only C, C++, Java and Python source files."));
    };
    if finding.verdict == Verdict::Flaky {
        return Ok(Repair::none(
            "No edit was tried: the results change from run to run, so a pass would prove nothing.",
        ));
    }
    let is_confined = match consent::confinement(program, source, brief.allows_unconfined) {
        Ok(is_confined) => is_confined,
        Err(refusal) => return Ok(Repair::none(refusal)),
    };
    let (started, original) = (Instant::now(), decode(&source.bytes).0);
    (brief.listener)(Event::Stage("trying edits", None));
    let deadline = started + brief.time;
    let mut benches = Bench::several(program, brief.settings, brief.jobs, is_confined)?;
    let printed = finding.diagnosis.as_ref().and_then(|_| finding.printed.trim().parse().ok());
    let copy =
        benches[0].build_original(&original, &finding.case.to_string(), printed, deadline)?;
    // Every bench builds alike, and the first has found out how.
    let (first, others) = benches.split_first_mut().expect("there is a job");
    others.iter_mut().for_each(|bench| bench.follow(first));
    let timing_ends = deadline.min(Instant::now() + brief.time / PREPARING_SHARE);
    let trials = Trials::choose(brief, first, copy.as_ref(), timing_ends)?;
    let (hints, outcomes) = (Hints::of(brief.stream.puzzle, finding), Vec::new());
    let mut search = Mending {
        brief,
        source,
        original,
        is_confined,
        hints,
        trials,
        deadline,
        outcomes,
        has_unlisted: false,
    };
    let found = search.run(&mut benches)?;
    Ok(found.unwrap_or_else(|| Repair::none(search.account(started.elapsed()))))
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

impl Mending<'_> {
    fn run(&mut self, benches: &mut [Bench]) -> Result<Option<Repair>> {
        let mut known = HashSet::from([hash_of(&self.original)]);
        // Last first, so that the next to try is popped.
        let mut queue = self.children(&Candidate::default(), FIRST_EDITS);
        let mut most_mended = 0;
        while !queue.is_empty() && Instant::now() < self.deadline {
            let round: Vec<Candidate> = std::iter::from_fn(|| queue.pop())
                .filter(|candidate| known.insert(hash_of(candidate.text(&self.original))))
                .take(benches[0].round_size(self.outcomes.len()) * benches.len())
                .collect();
            let (outcomes, trials) = (self.try_all(benches, &round)?, self.trials.len());
            let mut passing: Vec<&Candidate> = Vec::new();
            for (candidate, outcome) in round.iter().zip(outcomes) {
                self.outcomes.extend(outcome);
                match outcome {
                    Some(Fate::PassesAll) => passing.push(candidate),
                    Some(Fate::Helps(mended))
                        if mended > most_mended && candidate.edits.len() == 1 =>
                    {
                        most_mended = mended;
                        // A second edit waits for a share of the first ones, since one is likelier.
                        queue = interleaved(queue, self.children(candidate, SECOND_EDITS));
                    }
                    _ => {}
                }
            }
            // Stable, so the likelier of two equally small edits stays first.
            passing.sort_by_key(|candidate| (candidate.edits.len(), candidate.size() / 12));
            for candidate in passing {
                for form in candidate.without_first().iter().chain([candidate]) {
                    // An earlier candidate of this round may have brought a new trial.
                    let is_tried = std::ptr::eq(form, candidate) && self.trials.len() == trials;
                    let passes = is_tried
                        || self.try_all(benches, std::slice::from_ref(form))?
                            == [Some(Fate::PassesAll)];
                    if passes && let Some(repair) = self.verify(form)? {
                        return Ok(Some(repair));
                    }
                }
                if candidate.edits.len() == 1 {
                    queue = interleaved(queue, self.children(candidate, SECOND_EDITS / 4));
                }
            }
        }
        Ok(None)
    }

    /// What a search that found no patch has shown, and no more.
    fn account(&self, time: Duration) -> String {
        let among =
            |outcome| self.outcomes.iter().filter(|&&other| other == outcome).count() as u64;
        let [unbuilt, slow, silent] = [Fate::NotBuilt, Fate::TimedOut, Fate::NoNumber].map(among);
        let ran = self.outcomes.len() as u64 - unbuilt - slow;
        let mut text =
            format!("No patch: {} tried in {:.0} s", count(ran, "edit"), time.as_secs_f64());
        for (number, fate) in [(slow, "ran out of time"), (unbuilt, "did not build")] {
            text.extend((number > 0).then(|| format!("; {number} more {fate}")));
        }
        let reason = if ran > 0 && silent == ran {
            "None of them printed a number alone, so their answers are unknown. Mend what is reported above first"
        } else if self.has_unlisted || Instant::now() >= self.deadline {
            "Others are left, and a longer --fix-time tries them"
        } else if ran == 0 {
            "No edit could be run, so this says nothing of the mistake"
        } else {
            "None of those mends it. No edit adds a missing call or clause"
        };
        format!("{text}. {reason}.")
    }

    /// The likeliest `most` edits of `parent`, last first.
    fn children(&mut self, parent: &Candidate, most: usize) -> Vec<Candidate> {
        let deadline = self.deadline.min(Instant::now() + self.brief.time / PREPARING_SHARE);
        let (text, language) = (parent.text(&self.original), self.source.language);
        let ranked = ranking::ranked(&text, language, &self.hints, parent.edits.last(), deadline);
        self.has_unlisted |= Instant::now() >= deadline || ranked.len() > FIRST_EDITS;
        ranked.into_iter().take(most).rev().map(|edit| parent.with(edit)).collect()
    }

    /// Each candidate's outcome, unless time ran out before it.
    fn try_all(&self, benches: &mut [Bench], round: &[Candidate]) -> Result<Vec<Option<Fate>>> {
        let share = round.len().div_ceil(benches.len()).clamp(1, benches[0].batch_size());
        let shares: Vec<&[Candidate]> = round.chunks(share).collect();
        let has_time = || Instant::now() < self.deadline;
        let outcomes = parallel::map_with(benches, shares.len() as u64, |bench, index| {
            let (share, mut outcomes) = (shares[index as usize], Vec::new());
            let texts = share.iter().filter(|_| has_time()).map(|each| each.text(&self.original));
            for built in
                bench.build(texts.collect(), self.deadline)?.iter().take_while(|_| has_time())
            {
                (self.brief.listener)(Event::Ran);
                outcomes.push(Some(match built {
                    Some(built) => self.trials.put_through(bench, built, self.deadline)?,
                    None => Fate::NotBuilt,
                }));
            }
            outcomes.resize(share.len(), None);
            Ok(outcomes)
        });
        Ok(outcomes.into_iter().collect::<Result<Vec<_>>>()?.concat())
    }

    /// Builds the patched file as any other, and hunts it. A case that it fails joins the trials.
    fn verify(&self, candidate: &Candidate) -> Result<Option<Repair>> {
        let Brief { settings, stream, jobs, listener, .. } = *self.brief;
        let patch =
            Patch::of(self.source, &candidate.edits).filter(|_| Instant::now() < self.deadline);
        let Some((patch, bytes)) = patch else {
            return Ok(None);
        };
        listener(Event::Stage("checking a patch", None));
        let Build::Ready(mut patched) = build_bytes(&self.source.path, bytes, settings)?.0 else {
            return Ok(None);
        };
        patched.is_confined = self.is_confined;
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
            Campaign::new(Stream { listed, seed: 0, ..fresh }, Until::Cases(suite as u64 + 1)),
            Campaign::new(fresh, Until::Spent(BUDGETS.patch_check)),
        ];
        let mut hunt = Hunt::new(stream.puzzle, &patched, jobs, &quiet)?;
        for campaign in &mut campaigns {
            if let Err(case) = hunt.passes(campaign)? {
                self.trials.add(Trial::new(stream.puzzle, &case, true));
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
