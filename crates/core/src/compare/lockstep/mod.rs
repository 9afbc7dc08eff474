//! Plays a case on several machines at once, and compares them after every step.

mod answers;
pub mod deadline;
mod vote;

use std::collections::HashMap;
use std::sync::Arc;

use fastrand::Rng;
use foldhash::fast::FixedState;
pub(crate) use vote::REFERENCES;

use super::disagreement::{Disagreement, Side};
use crate::budgets::BUDGETS;
use crate::cases::rng::hash_of;
use crate::guard::panics::{catch, warn_once};
use crate::guard::{Call, Moment, Work, calling, watch};
use crate::puzzle;
use crate::puzzle::Spec;
use crate::puzzle::engine::{Answer, Machine};

/// Room that is set aside before the first step, so that steps allocate nothing. Only a longer
/// path, or a search with more inner states, needs more.
const PATH_ROOM: usize = 10_000;
const STATE_ROOM: usize = 1024;
/// Random plays are made until they have this many steps in all.
const LEAST_WALK: usize = 10;

/// What a comparison that passed has covered.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Compared {
    /// The steps after which states were compared.
    pub steps: usize,
    /// Whether the budget ran out first. Answers are then not compared.
    pub is_cut_short: bool,
    /// Whether play stopped anywhere at a state that had been met before.
    pub(crate) repeats: bool,
    /// Whether the references' own searches were run too.
    pub has_every_answer: bool,
    /// The best score of any state.
    pub answer: Option<Answer>,
}

/// Holds any machines to a reference, step by step, within a budget of steps.
///
/// A panic in a machine comes back as a [`Disagreement`], and is kept from the panic hook. One
/// that hangs or crashes cannot come back: it is named with the case, and the process aborts.
pub struct Lockstep<'a, P: Spec> {
    puzzle: P,
    /// The reference comes first.
    machines: Vec<Box<dyn Machine<P> + 'a>>,
    /// Their names, for the watchdog.
    names: Arc<[String]>,
    /// Further machines, which play only to vote on a difference.
    tie_breakers: fn(P) -> Vec<Box<dyn Machine<P>>>,
    budget: usize,
    /// What the comparison in hand has left of it.
    left: usize,
    /// The machine that was called last: the one to name in a failure.
    active: usize,
    path: Vec<P::Step>,
    /// The number of the choice that each of those steps was.
    choices: Vec<u32>,
    /// The choices still to try, each with the number of steps before it.
    forks: Vec<(usize, usize)>,
    /// The fewest steps after which each state was met. Keeping hashes bounds the memory.
    met: HashMap<u64, usize, FixedState>,
    before: Option<P::State>,
    /// The shortest path to the best score so far, where that is asked for.
    best_path: Option<Vec<P::Step>>,
    /// The steps that were given again to machines that cannot rewind.
    replayed: usize,
    /// The cost of the case in hand, once it is known.
    cost: Option<Option<u64>>,
}

impl<'a, P: Spec> Lockstep<'a, P> {
    /// Compares `rival` with `reference`, with no limit on the steps.
    pub fn new(puzzle: P, reference: impl Machine<P> + 'a, rival: impl Machine<P> + 'a) -> Self {
        Self::of(puzzle, vec![Box::new(reference), Box::new(rival)])
    }

    pub fn of(puzzle: P, machines: Vec<Box<dyn Machine<P> + 'a>>) -> Self {
        let (active, path, choices, forks, met, before, best_path, replayed) = Default::default();
        let names = machines.iter().map(|machine| machine.name().to_owned()).collect();
        let (tie_breakers, budget, left) = (|_| Vec::new(), usize::MAX, usize::MAX);
        Self {
            puzzle,
            machines,
            names,
            tie_breakers,
            budget,
            left,
            active,
            path,
            choices,
            forks,
            met,
            before,
            best_path,
            replayed,
            cost: None,
        }
    }

    pub(crate) fn with_tie_breakers(self, tie_breakers: fn(P) -> Vec<Box<dyn Machine<P>>>) -> Self {
        Self { tie_breakers, ..self }
    }

    /// Stops each comparison after this many steps. That includes the search for an earlier
    /// difference and for the answers, which are left out where it does not reach.
    #[must_use]
    pub fn budget(self, steps: usize) -> Self {
        Self { budget: steps, ..self }
    }

    /// Compares the states after every step that the case allows, and then the answers.
    ///
    /// # Errors
    /// The earliest step that differs, or else the answers.
    pub fn compare(&mut self, case: &P::Case) -> Result<Compared, Disagreement> {
        let compared = self.walk(case)?;
        if !compared.is_cut_short {
            self.answers(case, &compared, 0..)?;
        }
        Ok(compared)
    }

    /// Compares the states along one sequence of steps.
    ///
    /// # Errors
    /// The first step that differs.
    pub fn follow(&mut self, case: &P::Case, steps: &[P::Step]) -> Result<(), Disagreement> {
        self.left = self.budget;
        let followed = self.guarded(case, |this| {
            this.start(case, steps.len());
            steps.iter().try_for_each(|&step| this.step(case, step))
        });
        followed.map_err(|found| self.with_answers(case, found))
    }

    pub(crate) fn len(&self) -> usize {
        self.machines.len()
    }

    /// The steps of the last walk, which after a disagreement lead to it.
    pub fn path(&self) -> &[P::Step] {
        &self.path
    }

    /// As [`Self::walk`], with fewer steps in which to find a difference.
    pub fn walk_within(&mut self, case: &P::Case, steps: usize) -> Result<Compared, Disagreement> {
        self.left = steps;
        let walked = self.search(case, usize::MAX);
        walked.map_err(|first_seen| {
            self.left = self.budget.saturating_sub(steps - self.left);
            let found = self.earliest(case, first_seen);
            self.with_answers(case, found)
        })
    }

    /// Compares a few random plays, or the first `steps` of a play that opens with no choice.
    pub(crate) fn random_walk(
        &mut self,
        case: &P::Case,
        rng: &mut Rng,
        steps: usize,
    ) -> Result<Compared, Disagreement> {
        self.left = self.budget;
        let walked = self.guarded(case, |this| {
            this.start(case, steps);
            let (puzzle, mut made) = (this.puzzle, 0);
            while made < steps {
                let step = |choice| {
                    puzzle.next_step(case, this.machines[0].state(), this.path.len(), choice)
                };
                match (0..).map_while(step).count() {
                    ..2 if made == 0 => break,
                    0 if made >= LEAST_WALK => break,
                    0 => this.rewind(case, 0),
                    options => {
                        let choice = rng.usize(..options);
                        let step = step(choice).expect("it was just offered");
                        this.choices.push(choice as u32);
                        this.step(case, step)?;
                        made += 1;
                    }
                }
            }
            Ok(made)
        });
        match walked.map_err(|found| self.with_answers(case, found))? {
            0 => self.walk_within(case, steps),
            steps => Ok(Compared { steps, is_cut_short: true, ..Compared::default() }),
        }
    }

    /// A shortest play that reaches the best score.
    pub fn best_play(mut self, case: &P::Case) -> Vec<P::Step> {
        self.best_path = Some(Vec::new());
        self.search(case, usize::MAX).ok().and(self.best_path).unwrap_or_default()
    }

    /// Compares every step that the budget allows.
    pub fn walk(&mut self, case: &P::Case) -> Result<Compared, Disagreement> {
        self.walk_within(case, self.budget)
    }

    /// A search goes deep first, so a later choice may differ sooner.
    fn earliest(&mut self, case: &P::Case, first_seen: Disagreement) -> Disagreement {
        let path = self.path.clone();
        let shorter = if self.forks.is_empty() { 0 } else { path.len() };
        (1..shorter).find_map(|depth| self.search(case, depth).err()).unwrap_or_else(|| {
            self.path = path;
            first_seen
        })
    }

    /// Runs `calls` under the watchdog, or returns the words of their panic.
    fn watched<T>(
        &mut self,
        case: &P::Case,
        work: Work,
        calls: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, String> {
        let names = Arc::clone(&self.names);
        watch(&|index| names[index].clone(), Some(case), work, || catch(|| calls(self)))
    }

    #[inline]
    fn machine(&mut self, index: usize, moment: Moment) -> &mut dyn Machine<P> {
        self.active = index;
        calling(Call::new(index, moment));
        self.machines[index].as_mut()
    }

    fn guarded<T>(
        &mut self,
        case: &P::Case,
        work: impl FnOnce(&mut Self) -> Result<T, Disagreement>,
    ) -> Result<T, Disagreement> {
        let outcome = self.watched(case, Work::STEP, work).unwrap_or_else(|words| {
            let before = self.before.as_ref().filter(|_| !self.path.is_empty());
            let before = Side::new(
                "before",
                before.map_or("no step yet".to_owned(), |it| {
                    self.puzzle.extras().pictures.draw_state(case, it)
                }),
            );
            let culprit = Side::new(self.machines[self.active].name(), words);
            Err(Disagreement::panic(self.last_step(case), before, culprit))
        });
        outcome.map_err(|found| Disagreement { choices: self.choices.clone(), ..found })
    }

    /// Goes through every sequence of up to `depth` steps, deep first.
    fn search(&mut self, case: &P::Case, depth: usize) -> Result<Compared, Disagreement> {
        self.guarded(case, |this| {
            this.start(case, this.left.min(PATH_ROOM));
            this.met.clear();
            this.met.reserve(this.left.min(STATE_ROOM));
            let (puzzle, goal) = (this.puzzle, P::GOAL);
            let mut compared = Compared { answer: goal.otherwise(), ..Compared::default() };
            loop {
                let (state, made) = (this.machines[0].state(), this.path.len());
                if let Some(score) = puzzle.answer_at(case, state, made) {
                    let is_better = compared.answer.is_none_or(|best| goal.prefers(score, best));
                    if let Some(best) = &mut this.best_path
                        && (is_better || (compared.answer == Some(score) && made < best.len()))
                    {
                        best.clone_from(&this.path);
                    }
                    compared.answer = if is_better { Some(score) } else { compared.answer };
                }
                let mut goes_on = made < depth && puzzle.next_step(case, state, made, 0).is_some();
                if goes_on && this.was_met(case) {
                    (goes_on, compared.repeats) = (false, true);
                }
                let Some((made, choice)) =
                    goes_on.then_some((made, 0)).or_else(|| this.forks.pop())
                else {
                    this.tell_of_costly_defaults(compared.steps);
                    return Ok(compared);
                };
                if this.left == 0 || (compared.steps % 16 == 15 && deadline::has_passed()) {
                    return Ok(Compared { is_cut_short: true, ..compared });
                }
                this.left -= 1;
                this.rewind(case, made);
                let state = this.machines[0].state();
                if puzzle.next_step(case, state, made, choice + 1).is_some() {
                    this.forks.push((made, choice + 1));
                }
                let step =
                    puzzle.next_step(case, state, made, choice).expect("it was offered before");
                this.choices.push(choice as u32);
                this.step(case, step)?;
                compared.steps += 1;
            }
        })
    }

    fn tell_of_costly_defaults(&self, steps: usize) {
        let mut causes = Vec::new();
        if steps > BUDGETS.quiet_steps && self.met.is_empty() {
            causes.push("`Spec::repeat_key` and `Machine::memory` would skip states that repeat");
        }
        if self.replayed > BUDGETS.quiet_steps {
            causes.push("`Machine::rewind` would spare a machine from starting again");
        }
        for cause in causes {
            let (name, steps) = (self.puzzle.about().name, steps + self.replayed);
            warn_once(cause, || format!("one case of {name} took {steps} steps; {cause}"));
        }
    }

    fn start(&mut self, case: &P::Case, room: usize) {
        (self.replayed, self.cost) = (0, None);
        self.path.clear();
        self.path.reserve(room);
        self.choices.clear();
        self.choices.reserve(room);
        self.forks.clear();
        (0..self.len()).for_each(|index| self.machine(index, Moment::Start).start(case));
    }

    #[inline]
    fn rewind(&mut self, case: &P::Case, made: usize) {
        if made == self.path.len() {
            return;
        }
        self.path.truncate(made);
        self.choices.truncate(made);
        for index in 0..self.len() {
            if !self.machine(index, Moment::Start).rewind(made) {
                self.machines[index].start(case);
                for at in 0..made {
                    let step = self.path[at];
                    self.machine(index, Moment::Step(at + 1)).step(step);
                }
                self.replayed += made;
            }
        }
    }

    #[inline]
    fn was_met(&mut self, case: &P::Case) -> bool {
        let made = self.path.len();
        let key = self.puzzle.repeat_key(case, self.machines[0].state(), made).and_then(|key| {
            self.machines
                .iter()
                .try_fold(key, |key, machine| Some(hash_of((key, machine.memory()?))))
        });
        key.is_some_and(|key| {
            let fewest = self.met.entry(key).or_insert(usize::MAX);
            let was_met = *fewest <= made;
            *fewest = made.min(*fewest);
            was_met
        })
    }

    #[inline]
    fn step(&mut self, case: &P::Case, step: P::Step) -> Result<(), Disagreement> {
        match &mut self.before {
            Some(before) => before.clone_from(self.machines[0].state()),
            empty => *empty = Some(self.machines[0].state().clone()),
        }
        self.path.push(step);
        for index in 0..self.machines.len() {
            self.machine(index, Moment::Step(self.path.len())).step(step);
            if index > 0 && self.machines[index].state() != self.machines[0].state() {
                return Err(self.put_to_the_vote(case, step, index));
            }
        }
        let after = self.machines[0].state();
        let Some((before, invariant)) = (self.before.as_ref()).and_then(|before| {
            Some((
                before,
                self.puzzle.extras().invariants.step_invariant(case, before, step, after)?,
            ))
        }) else {
            return Ok(());
        };
        let [before, after] =
            [before, after].map(|state| self.puzzle.extras().pictures.draw_state(case, state));
        let invariant = format!("{invariant} ({})", self.last_step(case));
        Err(Disagreement::invariant(invariant, ("before", before), ("after", after)))
    }

    fn last_step(&self, case: &P::Case) -> String {
        match self.path[..] {
            [] => "the start".to_owned(),
            _ => puzzle::name_step(self.puzzle, case, &self.path),
        }
    }
}
