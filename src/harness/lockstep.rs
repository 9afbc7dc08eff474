//! Plays a case on several machines at once, and compares them after every step.

use std::ops::RangeFrom;

use fastrand::Rng;
use foldhash::HashMap;

use super::budgets::BUDGETS;
use super::chance::hash_of;
use super::disagreement::{Breach, Disagreement, Side};
use super::panics::{catch, warn_once};
use super::puzzle::{Answer, Machine, Puzzle};

/// Room that is set aside before the first step, so that steps allocate nothing. Only a longer
/// path, or a search with more inner states, needs more.
const PATH_ROOM: usize = 10_000;
const STATE_ROOM: usize = 1024;
/// Random plays are made until they have this many steps in all.
const LEAST_WANDER: usize = 10;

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
    pub(crate) has_every_answer: bool,
    /// The best score of any state.
    pub(crate) answer: Option<Answer>,
}

/// Holds any machines to a reference, step by step, within a budget of steps.
///
/// A panic in a machine comes back as a [`Disagreement`], and is kept from the panic hook.
pub struct Lockstep<'a, P: Puzzle> {
    puzzle: P,
    /// The reference comes first.
    machines: Vec<Box<dyn Machine<P> + 'a>>,
    budget: usize,
    /// The machine that was called last: the one to name in a failure.
    active: usize,
    path: Vec<P::Step>,
    /// The choices still to try, each with the number of steps before it.
    forks: Vec<(usize, usize)>,
    /// The fewest steps after which each state was met. Keeping hashes bounds the memory.
    met: HashMap<u64, usize>,
    before: Option<P::State>,
    /// The shortest path to the best score so far, where that is asked for.
    best_path: Option<Vec<P::Step>>,
    /// The steps that were given again to machines that cannot rewind.
    replayed: usize,
}

impl<'a, P: Puzzle> Lockstep<'a, P> {
    /// Compares `rival` with `reference`, with no limit on the steps.
    pub fn new(puzzle: P, reference: impl Machine<P> + 'a, rival: impl Machine<P> + 'a) -> Self {
        Self::of(puzzle, vec![Box::new(reference), Box::new(rival)])
    }

    pub(crate) fn of(puzzle: P, machines: Vec<Box<dyn Machine<P> + 'a>>) -> Self {
        let (active, path, forks, met, before, best_path, replayed) = Default::default();
        let budget = usize::MAX;
        Self { puzzle, machines, budget, active, path, forks, met, before, best_path, replayed }
    }

    /// Stops each comparison after this many steps.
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
    pub(crate) fn path(&self) -> &[P::Step] {
        &self.path
    }

    /// As [`Self::walk`], with a budget for this walk alone.
    pub(crate) fn walk_within(
        &mut self,
        case: &P::Case,
        steps: usize,
    ) -> Result<Compared, Disagreement> {
        let usual = std::mem::replace(&mut self.budget, steps);
        let walked = self.walk(case);
        self.budget = usual;
        walked
    }

    /// Compares a few random plays, or the first `steps` of a play that opens with no choice.
    pub(crate) fn wander(
        &mut self,
        case: &P::Case,
        rng: &mut Rng,
        steps: usize,
    ) -> Result<Compared, Disagreement> {
        let wandered = self.guarded(case, |this| {
            this.start(case, steps);
            let (puzzle, mut made) = (this.puzzle, 0);
            while made < steps {
                let step =
                    |choice| puzzle.step(case, this.machines[0].state(), this.path.len(), choice);
                match (0..).map_while(step).count() {
                    ..2 if made == 0 => break,
                    0 if made >= LEAST_WANDER => break,
                    0 => this.rewind(case, 0),
                    options => {
                        this.step(case, step(rng.usize(..options)).expect("it was just offered"))?;
                        made += 1;
                    }
                }
            }
            Ok(made)
        });
        match wandered.map_err(|found| self.with_answers(case, found))? {
            0 => self.walk_within(case, steps),
            steps => Ok(Compared { steps, is_cut_short: true, ..Compared::default() }),
        }
    }

    /// A shortest play that reaches the best score.
    pub(crate) fn best_play(mut self, case: &P::Case) -> Vec<P::Step> {
        self.best_path = Some(Vec::new());
        self.tour(case, usize::MAX).ok().and(self.best_path).unwrap_or_default()
    }

    /// Compares every step that the budget allows.
    pub(crate) fn walk(&mut self, case: &P::Case) -> Result<Compared, Disagreement> {
        self.tour(case, usize::MAX).map_err(|first_seen| {
            let (path, culprit) = (self.path.clone(), self.active);
            // A search goes deep first, so a later choice may differ sooner.
            let shorter = if self.forks.is_empty() { 0 } else { path.len() };
            let earliest = (1..shorter).find_map(|depth| self.tour(case, depth).err());
            let found = earliest.unwrap_or_else(|| {
                (self.path, self.active) = (path, culprit);
                first_seen
            });
            self.with_answers(case, found)
        })
    }

    /// Holds the `asked` machines' own answers to that of the steps, and returns it.
    pub(crate) fn answers(
        &mut self,
        case: &P::Case,
        compared: &Compared,
        asked: RangeFrom<usize>,
    ) -> Result<Answer, Disagreement> {
        // The expected answer goes by the reference's name only once the reference has given it.
        let (mut expected, mut is_references) = (compared.answer, false);
        for index in asked.start..self.machines.len() {
            let answered = catch(|| self.machines[index].answer(case));
            if let Ok(actual) = answered
                && *expected.get_or_insert(actual) == actual
            {
                is_references |= index == 0;
                continue;
            }
            let source = if is_references { self.machines[0].name() } else { "the steps compared" };
            let (name, expected) = (self.machines[index].name(), expected.unwrap_or_default());
            let source = Side::new(source, expected);
            return Err(match answered {
                Ok(actual) => Disagreement::at("the answer", source, Side::new(name, actual))
                    .with_answers(expected, actual),
                Err(words) => Disagreement::panic("the answer", source, Side::new(name, words))
                    .with_answers(expected, expected),
            });
        }
        Ok(expected.unwrap_or_default())
    }

    /// Checks a law on one machine, in a case whose answer is agreed.
    pub(crate) fn law(
        &mut self,
        index: usize,
        answer: Answer,
        check: impl FnOnce(&mut dyn Machine<P>) -> Result<(), Disagreement>,
    ) -> Result<(), Disagreement> {
        let machine = self.machines[index].as_mut();
        let outcome = catch(|| check(machine)).unwrap_or_else(|words| {
            let sides = (Side::new("as given", answer), Side::new(machine.name(), words));
            Err(Disagreement::panic("a law, on a changed copy of the case", sides.0, sides.1))
        });
        outcome.map_err(|broken| broken.with_answers(answer, answer))
    }

    /// The reference's answer alone: by its steps if they are scored, which skips what repeats.
    pub(crate) fn reference_answer(&mut self, case: &P::Case) -> Option<Answer> {
        let reference = self.machines.remove(0);
        let mut alone = Self::of(self.puzzle, vec![reference]);
        let scored = alone.tour(case, usize::MAX).ok().and_then(|compared| compared.answer);
        let answer = scored.or_else(|| catch(|| alone.machines[0].answer(case)).ok());
        self.machines.splice(..0, alone.machines);
        answer
    }

    fn with_answers(&mut self, case: &P::Case, found: Disagreement) -> Disagreement {
        let expected = self.reference_answer(case).unwrap_or_default();
        let culprit = (found.kind == Breach::Differs).then_some(self.active);
        let actual = culprit.and_then(|index| catch(|| self.machines[index].answer(case)).ok());
        found.with_answers(expected, actual.unwrap_or(expected))
    }

    fn guarded<T>(
        &mut self,
        case: &P::Case,
        work: impl FnOnce(&mut Self) -> Result<T, Disagreement>,
    ) -> Result<T, Disagreement> {
        catch(|| work(self)).unwrap_or_else(|words| {
            let before = self.before.as_ref().filter(|_| !self.path.is_empty());
            let before = Side::new(
                "before",
                before.map_or("no step yet".to_owned(), |it| self.puzzle.draw_in(case, it)),
            );
            let culprit = Side::new(self.machines[self.active].name(), words);
            Err(Disagreement::panic(self.last_step(case), before, culprit))
        })
    }

    /// Goes through every sequence of up to `depth` steps, deep first.
    fn tour(&mut self, case: &P::Case, depth: usize) -> Result<Compared, Disagreement> {
        self.guarded(case, |this| {
            this.start(case, this.budget.min(PATH_ROOM));
            this.met.clear();
            this.met.reserve(this.budget.min(STATE_ROOM));
            let (puzzle, goal) = (this.puzzle, this.puzzle.goal());
            let mut compared = Compared { answer: goal.otherwise(), ..Compared::default() };
            loop {
                let (state, made) = (this.machines[0].state(), this.path.len());
                if let Some(score) = puzzle.score(case, state, made) {
                    let is_better = compared.answer.is_none_or(|best| goal.prefers(score, best));
                    if let Some(best) = &mut this.best_path
                        && (is_better || (compared.answer == Some(score) && made < best.len()))
                    {
                        best.clone_from(&this.path);
                    }
                    compared.answer = if is_better { Some(score) } else { compared.answer };
                }
                let mut goes_on = made < depth && puzzle.step(case, state, made, 0).is_some();
                if goes_on && this.was_met(case) {
                    (goes_on, compared.repeats) = (false, true);
                }
                let Some((made, choice)) =
                    goes_on.then_some((made, 0)).or_else(|| this.forks.pop())
                else {
                    this.tell_of_costly_defaults(compared.steps);
                    return Ok(compared);
                };
                if compared.steps == this.budget {
                    return Ok(Compared { is_cut_short: true, ..compared });
                }
                this.rewind(case, made);
                let state = this.machines[0].state();
                if puzzle.step(case, state, made, choice + 1).is_some() {
                    this.forks.push((made, choice + 1));
                }
                let step = puzzle.step(case, state, made, choice).expect("it was offered before");
                this.step(case, step)?;
                compared.steps += 1;
            }
        })
    }

    fn tell_of_costly_defaults(&self, steps: usize) {
        let mut causes = Vec::new();
        if steps > BUDGETS.quiet_steps && self.met.is_empty() {
            causes
                .push("`Puzzle::fingerprint` and `Machine::memory` would skip states that repeat");
        }
        if self.replayed > BUDGETS.quiet_steps {
            causes.push("`Machine::rewind` would spare a machine from starting again");
        }
        for cause in causes {
            let (name, steps) = (self.puzzle.name(), steps + self.replayed);
            warn_once(cause, || format!("one case of {name} took {steps} steps; {cause}"));
        }
    }

    fn start(&mut self, case: &P::Case, room: usize) {
        self.replayed = 0;
        self.path.clear();
        self.path.reserve(room);
        self.forks.clear();
        for (index, machine) in self.machines.iter_mut().enumerate() {
            self.active = index;
            machine.start(case);
        }
    }

    #[inline]
    fn rewind(&mut self, case: &P::Case, made: usize) {
        if made == self.path.len() {
            return;
        }
        self.path.truncate(made);
        for (index, machine) in self.machines.iter_mut().enumerate() {
            self.active = index;
            if !machine.rewind(made) {
                machine.start(case);
                self.path.iter().for_each(|&step| machine.step(step));
                self.replayed += made;
            }
        }
    }

    #[inline]
    fn was_met(&mut self, case: &P::Case) -> bool {
        let made = self.path.len();
        let key = self.puzzle.fingerprint(case, self.machines[0].state(), made).and_then(|key| {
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
            self.active = index;
            self.machines[index].step(step);
            if index > 0 && self.machines[index].state() != self.machines[0].state() {
                let side = |index: usize| {
                    Side::new(
                        self.machines[index].name(),
                        self.puzzle.draw_in(case, self.machines[index].state()),
                    )
                };
                return Err(Disagreement::at(self.last_step(case), side(0), side(index)));
            }
        }
        let after = self.machines[0].state();
        let Some((before, law)) = (self.before.as_ref())
            .and_then(|before| Some((before, self.puzzle.broken_law(case, before, step, after)?)))
        else {
            return Ok(());
        };
        let [before, after] = [before, after].map(|state| self.puzzle.draw_in(case, state));
        let law = format!("{law} ({})", self.last_step(case));
        Err(Disagreement::law(law, ("before", before), ("after", after)))
    }

    fn last_step(&self, case: &P::Case) -> String {
        match self.path[..] {
            [] => "the start".to_owned(),
            _ => self.puzzle.describe(case, &self.path),
        }
    }
}
