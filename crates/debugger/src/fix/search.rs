//! Tries edits, the likeliest first, and goes on from any that makes progress.

use std::collections::HashSet;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use twinboard_core::cases::rng::hash_of;
use twinboard_core::parallel;
use twinboard_core::text::decode;
use twinboard_judge::process::within;
use twinboard_judge::search::Event;
use twinboard_judge::source::Source;
use twinboard_judge::source::syntax::Syntax;

use super::edits::Edit;
use super::pool::Pool;
use super::request::{Repair, Request};
use super::summary::Setback;
use super::trials::{Fate, Trial, Trials};
use super::vetting::{Patched, Vetted};
use super::worker::Worker;
use super::{proposal, ranking, summary, trials};
use crate::watch::{Review, by_coverage};

const MOST_EDITS: usize = 3;
/// How many edits of one text are kept.
const LISTED: usize = 20_000;
/// So many of the likeliest edits of a text are watched, though their answers are no better.
const WATCHED: usize = 3;
/// Timing a text, and listing its edits, each take at most this part of the time.
const PREPARING_SHARE: u32 = 5;

/// A text whose edits are tried: the user's, or one that is right for longer.
struct Lead {
    /// Each is of the text that the one before it left.
    edits: Vec<Edit>,
    text: String,
    trials: Trials,
    review: Option<Review>,
    /// The likeliest last.
    queue: Vec<Edit>,
    tried: usize,
}

impl Lead {
    /// The edit that removes the smallest branch with all these lines in it.
    fn removal_of(&self, lines: &[String]) -> Option<&Edit> {
        let holds = |code: &str| code.starts_with("if") && lines.iter().all(|it| code.contains(it));
        let removals = self.queue.iter().filter(|edit| {
            matches!(&edit.splices[..], [(old, new)] if new.is_empty() && holds(self.text[old.clone()].trim()))
        });
        removals.min_by_key(|it| it.splices[0].0.len()).filter(|_| !lines.is_empty())
    }
}

/// A sound patch, with the lines that it keeps from running.
type Offer = Result<Option<(Repair, Vec<String>)>>;

struct PatchSearch<'a> {
    request: &'a Request<'a>,
    source: &'a Source,
    is_confined: bool,
    leads: Vec<Lead>,
    /// Edits that may be progress: how many trials they pass, and their leads.
    promising: Vec<(usize, usize, Edit)>,
    known: HashSet<u64>,
    deadline: Instant,
    fates: Vec<Fate>,
    /// The last patch that passed its trials, and what then kept it from being offered.
    setback: Mutex<Option<(Vec<Edit>, Setback)>>,
}

/// Asks any command of the user's, and spends the time that is left on edits of our own.
pub fn repair(request: &Request, mut pool: Pool) -> Result<Repair> {
    let started = Instant::now();
    let Some(command) = request.command else { return search(request, pool) };
    let proposed = proposal::ask_until_sound(request, command, &mut pool)?;
    let time = request.time.saturating_sub(started.elapsed());
    if proposed.patch.is_some() || time.is_zero() {
        return Ok(proposed);
    }
    let own = search(&Request { time, ..*request }, pool)?;
    let partial = own.partial.or(proposed.partial).filter(|_| own.patch.is_none());
    Ok(Repair {
        summary: format!(
            "{} Then twinboard tried small edits of its own. {}",
            proposed.summary, own.summary
        ),
        patch: own.patch,
        partial,
    })
}

fn search(request: &Request, pool: Pool) -> Result<Repair> {
    let Pool { source, mut workers, original, .. } = pool;
    let is_confined = workers[0].is_confined();
    let (started, text) = (Instant::now(), decode(&source.bytes).0);
    (request.listener)(Event::Stage("trying edits", None));
    let (deadline, known) = (started + request.time, HashSet::from([hash_of(&text)]));
    let (leads, promising, fates, setback) = Default::default();
    let mut search = PatchSearch {
        request,
        source,
        is_confined,
        leads,
        promising,
        known,
        deadline,
        fates,
        setback,
    };
    let found = within(request.time, || {
        let copy = original.as_ref().filter(|_| !request.finding.verdict.is_a_limit());
        let trials = Trials::of(trials::chosen(request)?, &mut workers[0], copy, search.soon())?;
        let review = request.report.map(|it| it.review.clone());
        let review = review.or_else(|| {
            request
                .may_watch
                .then(|| by_coverage(request.program, request.finding, request.jobs))
                .flatten()
        });
        search.add_lead(Vec::new(), text, trials, review);
        search.run(&mut workers)
    });
    Ok(search.unless_late(found)?.flatten().unwrap_or_else(|| {
        let is_late = Instant::now() >= deadline;
        let setback = search.setback.lock().unwrap_or_else(PoisonError::into_inner).take();
        let text = summary::no_patch(&search.fates, started.elapsed(), is_late);
        let nearest = setback.or_else(|| search.partial_fix());
        summary::partial(text, source, nearest)
    }))
}

impl PatchSearch<'_> {
    fn soon(&self) -> Instant {
        self.deadline.min(Instant::now() + self.request.time / PREPARING_SHARE)
    }

    /// Any edit may mend a few cases by chance, so only one that mends most is told of.
    fn partial_fix(&self) -> Option<(Vec<Edit>, Setback)> {
        let (before, best) = (
            self.leads.first()?.trials.failed(),
            self.leads.iter().min_by_key(|it| it.trials.failed())?,
        );
        let case =
            best.trials.known_failure().filter(|_| 2 * best.trials.failed() + 4 <= before)?;
        Some((best.edits.clone(), Setback::Fails(case)))
    }

    fn add_lead(&mut self, edits: Vec<Edit>, text: String, trials: Trials, review: Option<Review>) {
        let syntax = Syntax::of(&text, self.source.language);
        let mut queue = ranking::ranked(self.request, &syntax, review.as_ref(), self.soon());
        let kept = if edits.len() < MOST_EDITS { LISTED } else { 0 };
        queue.drain(..queue.len().saturating_sub(kept));
        self.leads.push(Lead { edits, text, trials, review, queue, tried: 0 });
    }

    /// The user's text takes turns with the most promising other one.
    fn run(&mut self, workers: &mut [Worker]) -> Result<Option<Repair>> {
        let (started, mut hoping) = (Instant::now(), Duration::from_secs(1));
        for turn in 0.. {
            let promise = |&number: &usize| {
                let Lead { trials, tried, .. } = &self.leads[number];
                let is_due = (number == 0) == (turn % 2 == 0);
                (is_due, trials.passed() as isize - *tried as isize / 50, number)
            };
            let open = (0..self.leads.len()).filter(|&it| !self.leads[it].queue.is_empty());
            let lead = open.max_by_key(promise);
            if Instant::now() >= self.deadline || (lead.is_none() && self.promising.is_empty()) {
                break;
            }
            if let Some(lead) = lead
                && let Some(repair) = self.round(workers, lead)?
            {
                return Ok(Some(repair));
            }
            // One edit is likelier than two, so most of the time goes to trying them, while any is left.
            let begun = Instant::now();
            if (lead.is_none() || 3 * hoping < started.elapsed()) && begun < self.deadline {
                self.follow_up(&mut workers[0])?;
                hoping += begun.elapsed();
            }
        }
        Ok(None)
    }

    fn round(&mut self, workers: &mut [Worker], number: usize) -> Result<Option<Repair>> {
        let Lead { queue, text, tried, .. } = &mut self.leads[number];
        let round: Vec<Edit> = std::iter::from_fn(|| queue.pop())
            .filter(|edit| self.known.insert(hash_of(edit.apply(text))))
            .take(workers[0].round_size(*tried) * workers.len())
            .collect();
        let mut unwatched = if *tried == 0 { WATCHED } else { 0 };
        *tried += round.len();
        let lead = &self.leads[number];
        let texts = Vec::from_iter(round.iter().map(|it| it.apply(&lead.text)));
        let fates = self.try_all(workers, lead, texts)?;
        let (passed, trials) = (lead.trials.passed(), lead.trials.list().len());
        for (edit, _) in round.iter().zip(&fates).rev().filter(|it| it.1.is_none()) {
            self.known.remove(&hash_of(edit.apply(&self.leads[number].text)));
            self.leads[number].queue.push(edit.clone());
        }
        self.fates.extend(fates.iter().flatten());
        for (edit, fate) in round.into_iter().zip(fates) {
            let lead = &self.leads[number];
            match fate {
                Some(Fate::Helps(mended)) => self.promising.push((passed + mended, number, edit)),
                Some(Fate::Rejected)
                    if unwatched > 0
                        && lead.review.as_ref().is_some_and(|it| it.has_wrong_move) =>
                {
                    unwatched -= 1;
                    self.promising.push((passed, number, edit));
                }
                Some(Fate::PassesAll) => {
                    // A failed candidate may have brought a trial.
                    let is_tried = lead.trials.list().len() == trials;
                    if let Some((repair, idle)) = self.simplest(workers, lead, &edit, is_tried)? {
                        // To keep a branch from being taken is a roundabout way of removing it.
                        let removal = lead.removal_of(&idle);
                        let plain = removal.map(|it| self.simplest(workers, lead, it, false));
                        let plain = self.unless_late(plain.unwrap_or(Ok(None)))?.flatten();
                        return Ok(Some(plain.map_or(repair, |it| it.0)));
                    }
                    self.promising.push((trials, number, edit));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// The first sound patch that ends in `edit`. An edit before it may be needless, or most of it.
    fn simplest(&self, workers: &mut [Worker], lead: &Lead, edit: &Edit, is_tried: bool) -> Offer {
        let after_lead = |it: &Edit| [&lead.edits[..], std::slice::from_ref(it)].concat();
        let mut variants = vec![after_lead(edit)];
        while let [earlier @ .., needless, last] = &variants[0][..]
            && let Some(last) = last.before(needless)
        {
            variants.insert(0, [earlier, &[last]].concat());
        }
        variants.splice(..0, edit.members.iter().map(after_lead));
        for (left, variant) in variants.iter().rev().enumerate().rev() {
            let text = variant.iter().fold(self.leads[0].text.clone(), |text, it| it.apply(&text));
            let passes = (is_tried && left == 0)
                || self.try_all(workers, lead, vec![text])? == [Some(Fate::PassesAll)];
            if passes && let Some(offer) = self.vet(variant)? {
                return Ok(Some(offer));
            }
        }
        Ok(None)
    }

    /// The best hope becomes a lead if it stays right for longer, or else answers better.
    fn follow_up(&mut self, worker: &mut Worker) -> Result<()> {
        let Some(best) = (0..self.promising.len()).rev().max_by_key(|&it| self.promising[it].0)
        else {
            return Ok(());
        };
        let (_, parent, edit) = self.promising.remove(best);
        let parent = &self.leads[parent];
        let (text, edits) = (edit.apply(&parent.text), [&parent.edits[..], &[edit]].concat());
        let built = worker.build(vec![text.clone()], self.deadline)?.pop().flatten();
        let list = parent.trials.list().clone();
        let trials = Trials::of(list, worker, built.as_ref(), self.soon())?;
        let failed = trials.list()[0].case.clone();
        let patched = Patched::build(self.request, self.source, &edits, self.is_confined)?;
        let review = patched.map(|it| it.review(self.request, &failed)).transpose()?.flatten();
        let answers_better = trials.passed() > parent.trials.passed();
        let is_progress = match (&parent.review, &review) {
            (Some(was), Some(now)) if was.has_wrong_move => {
                // A game that no longer ends has more right steps too, and worse answers.
                (now.right_steps > was.right_steps
                    && 4 * trials.passed() >= 3 * parent.trials.passed())
                    || (answers_better && now.right_steps == was.right_steps)
            }
            (Some(_), Some(now)) => answers_better && !now.has_wrong_move,
            _ => answers_better,
        };
        if is_progress {
            self.add_lead(edits, text, trials, review);
        }
        Ok(())
    }

    /// Each text's fate, unless time ran out, or a likelier one passed, before it.
    fn try_all(
        &self,
        workers: &mut [Worker],
        lead: &Lead,
        texts: Vec<String>,
    ) -> Result<Vec<Option<Fate>>> {
        let first_pass = AtomicUsize::new(usize::MAX);
        let share = texts.len().div_ceil(workers.len()).clamp(1, workers[0].batch_size());
        let shares: Vec<&[String]> = texts.chunks(share).collect();
        let is_due = |at: usize| Instant::now() < self.deadline && at < first_pass.load(Relaxed);
        let fates = parallel::map_with(workers, shares.len() as u64, |worker, index| {
            let (first, share, mut fates) =
                (index as usize * share, shares[index as usize], vec![]);
            let texts = share.iter().filter(|_| is_due(first)).cloned().collect();
            let all = self.unless_late(worker.build(texts, self.deadline))?.unwrap_or_default();
            for (at, built) in (first..).zip(&all).take_while(|it| is_due(it.0)) {
                (self.request.listener)(Event::Ran);
                let run = built.as_ref().map(|it| lead.trials.put_through(worker, it));
                fates.push(self.unless_late(run.unwrap_or(Ok(Fate::NotBuilt)))?);
                if fates.ends_with(&[Some(Fate::PassesAll)]) {
                    first_pass.fetch_min(at, Relaxed);
                }
            }
            fates.resize(share.len(), None);
            Ok(fates)
        });
        Ok(fates.into_iter().collect::<Result<Vec<_>>>()?.concat())
    }

    /// The deadline breaks off what is running, and what was done before it still counts.
    fn unless_late<T>(&self, result: Result<T>) -> Result<Option<T>> {
        result
            .map(Some)
            .or_else(|error| if Instant::now() < self.deadline { Err(error) } else { Ok(None) })
    }

    /// A case that it fails joins the trials.
    fn vet(&self, edits: &[Edit]) -> Offer {
        let request = self.request;
        let note = |setback: Option<Setback>| {
            *self.setback.lock().unwrap_or_else(PoisonError::into_inner) =
                setback.map(|it| (edits.to_vec(), it));
        };
        note(Some(Setback::Unchecked));
        let Some(patched) = Patched::build(request, self.source, edits, self.is_confined)? else {
            note(None);
            return Ok(None);
        };
        (request.listener)(Event::Stage("checking a patch", None));
        match patched.vet(request)? {
            Vetted::Sound(passed, idle) => {
                return Ok(Some((summary::patch(request, patched.patch, edits, passed), idle)));
            }
            Vetted::Fails(case) => {
                if let Some(trial) = Trial::of(request.stream.problem, case.clone())? {
                    self.leads.iter().for_each(|lead| lead.trials.list().insert(1, trial.clone()));
                }
                note(Some(Setback::Fails(case)));
            }
            Vetted::Refused(reason) => note(Some(Setback::Refused(reason))),
        }
        (request.listener)(Event::Stage("trying edits", None));
        Ok(None)
    }
}
