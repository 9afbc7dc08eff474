//! The machines' own answers and invariants, and the answers that go with a difference.

use std::ops::RangeFrom;

use super::vote::{REFERENCES, blame, winner};
use super::{Compared, Lockstep};
use crate::compare::disagreement::{Breach, Disagreement, Side};
use crate::guard::{Moment, Work};
use crate::puzzle;
use crate::puzzle::Spec;
use crate::puzzle::engine::{Answer, Machine, answer_of, may_be_hash};

impl<P: Spec> Lockstep<'_, P> {
    fn search_work(cost: Option<u64>, index: usize) -> Work {
        cost.map_or(Work::UNKNOWN, |cost| Work::search(cost, index >= REFERENCES))
    }

    /// The cost of the case that was last started. Finding it may take a whole solve.
    pub(crate) fn cost(&mut self, case: &P::Case) -> Option<u64> {
        *self.cost.get_or_insert_with(|| puzzle::cost(self.puzzle, case))
    }

    fn ask(&mut self, case: &P::Case, index: usize) -> Result<Answer, String> {
        let work = Self::search_work(self.cost(case), index);
        self.watched(case, work, |this| this.machine(index, Moment::Answer).answer(case))
    }

    /// An answer as it is printed. Text is known by its hash, so a machine that gives it is asked again.
    pub(crate) fn spelled(&mut self, case: &P::Case, answer: Answer) -> String {
        let mut outputs = (0..self.len()).take_while(|_| may_be_hash(answer)).filter_map(|index| {
            self.watched(case, Work::UNKNOWN, |this| {
                this.machine(index, Moment::Answer).output(case)
            })
            .ok()?
        });
        outputs.find(|it| answer_of(it) == answer).unwrap_or_else(|| answer.to_string())
    }

    /// Holds the `asked` machines' own answers to that of the steps, and returns it.
    pub fn answers(
        &mut self,
        case: &P::Case,
        compared: &Compared,
        asked: RangeFrom<usize>,
    ) -> Result<Answer, Disagreement> {
        let first = asked.start.min(self.len());
        // Those that are not asked have agreed on the steps, which speak for them.
        let mut replies = vec![compared.answer.ok_or_else(String::new); first];
        replies.extend((first..self.len()).map(|index| self.ask(case, index)));
        let agreed = compared.answer.or_else(|| replies.first()?.clone().ok()).unwrap_or_default();
        if replies[first..].iter().all(|reply| *reply == Ok(agreed)) {
            return Ok(agreed);
        }
        let mut names = self.names.to_vec();
        for tie_breaker in (self.tie_breakers)(self.puzzle) {
            let mut alone = Self::of(self.puzzle, vec![tie_breaker]);
            replies.push(alone.first_answer(case).ok_or_else(String::new));
            names.push(alone.names[0].clone());
        }
        let ballots: Vec<Option<Answer>> = replies.iter().map(|it| it.clone().ok()).collect();
        let settled =
            compared.answer.or_else(|| ballots[winner(&self.puzzle.about(), &names, &ballots)?]);
        let expected = settled.unwrap_or(agreed);
        let is_right = |index: usize| ballots[index] == Some(expected);
        let odd = (first..self.len()).find(|&index| !is_right(index)).unwrap_or(first);
        // The expected answer goes by a reference's name only once that has given it.
        let source = (first..self.len().min(REFERENCES)).find(|&index| is_right(index));
        let expected = &self.spelled(case, expected);
        let source = Side::new(source.map_or("the steps compared", |it| &names[it]), expected);
        Err(match &replies[odd] {
            Err(words) => Disagreement::panic("the answer", source, Side::new(&names[odd], words))
                .with_answers(expected, expected),
            &Ok(actual) => {
                let actual = &self.spelled(case, actual);
                let found = Disagreement::at("the answer", source, Side::new(&names[odd], actual));
                let blame =
                    settled.and_then(|_| blame(&self.puzzle.about(), &names, odd, is_right));
                Disagreement { blame, ..found }.with_answers(expected, actual)
            }
        })
    }

    /// Checks an invariant on one machine, in a case whose answer is agreed if it is known.
    pub(crate) fn invariant(
        &mut self,
        case: &P::Case,
        index: usize,
        answer: Option<Answer>,
        check: impl FnOnce(&mut dyn Machine<P>) -> Result<(), Disagreement>,
    ) -> Result<(), Disagreement> {
        let cost = answer.map_or(Some(0), |_| self.cost(case));
        let work = Self::search_work(cost, index);
        let outcome =
            self.watched(case, work, |this| check(this.machine(index, Moment::Invariant)));
        let answer = answer.filter(|_| outcome != Ok(Ok(()))).map(|it| self.spelled(case, it));
        let name = &self.names[index];
        let outcome = outcome.unwrap_or_else(|words| {
            let sides = (Side::new("as given", case), Side::new(name, words));
            Err(Disagreement::panic(
                "an invariant, on a changed copy of the case",
                sides.0,
                sides.1,
            ))
        });
        outcome.map_err(|broken| match answer {
            Some(answer) => broken.blaming(name).with_answers(&answer, &answer),
            None => broken.blaming(name),
        })
    }

    /// The first machine's answer: by its steps if they are scored, which skips what repeats.
    pub(crate) fn first_answer(&mut self, case: &P::Case) -> Option<Answer> {
        match self.search(case, usize::MAX) {
            Ok(Compared { is_cut_short: true, .. }) => None,
            Ok(Compared { answer: Some(answer), .. }) => Some(answer),
            _ => self.ask(case, 0).ok(),
        }
    }

    /// Adds the answer of the first machine that is not blamed, and of the one that differs.
    pub(super) fn with_answers(&mut self, case: &P::Case, found: Disagreement) -> Disagreement {
        let is_blamed = |index: usize| {
            found.engine().is_some_and(|it| {
                it == self.names[index] || it == self.puzzle.about().voter(&self.names[index])
            })
        };
        let trusted = (0..self.len()).find(|&index| !is_blamed(index)).unwrap_or(0);
        let mut alone = Self::of(self.puzzle, vec![self.machines.remove(trusted)]);
        alone.left = self.left;
        let expected = alone.first_answer(case);
        self.machines.splice(trusted..trusted, alone.machines);
        let Some(expected) = expected else {
            return found;
        };
        let culprit = self.names.iter().rposition(|name| *name == found.sides[1].name);
        let culprit = culprit.filter(|_| found.kind == Breach::Differs);
        let actual = culprit.and_then(|it| self.ask(case, it).ok());
        found.with_answers(
            self.spelled(case, expected),
            self.spelled(case, actual.unwrap_or(expected)),
        )
    }
}
