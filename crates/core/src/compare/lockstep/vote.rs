//! Names the odd one out, where three or more engines have a say.

use super::Lockstep;
use crate::compare::disagreement::{Blame, Disagreement, Side};
use crate::guard::panics::catch;
use crate::guard::{Moment, watched};
use crate::puzzle::Spec;
use crate::puzzle::about::About;
use crate::puzzle::engine::Machine;

/// How many engines at the start of a list are plain references.
pub(crate) const REFERENCES: usize = 2;

fn voters(about: &About, names: &[String], indexes: impl Iterator<Item = usize>) -> Vec<String> {
    let mut voters: Vec<String> =
        indexes.map(|index| about.voter(&names[index]).to_owned()).collect();
    voters.dedup();
    voters
}

/// Blames engine `odd`, under its voter's name if no other back end of that is right. With only
/// two voters there is no blame.
pub(super) fn blame(
    about: &About,
    names: &[String],
    odd: usize,
    is_right: impl Fn(usize) -> bool,
) -> Option<Box<Blame>> {
    let (all, own) = (0..names.len(), about.voter(&names[odd]));
    let mut majority = voters(about, names, all.clone().filter(|&index| is_right(index)));
    let is_split = majority.iter().any(|it| it == own);
    majority.retain(|it| it != own);
    let engine = if is_split { &names[odd] } else { own }.to_owned();
    (voters(about, names, all).len() > 2 && !majority.is_empty())
        .then(|| Blame { engine, majority }.into())
}

/// An engine whose ballot has more voters than any other: two at least, unless the rest are void.
pub(super) fn winner<T: PartialEq>(
    about: &About,
    names: &[String],
    ballots: &[Option<T>],
) -> Option<usize> {
    let valid = || (0..ballots.len()).filter(|&index| ballots[index].is_some());
    let support = |index: usize| {
        voters(about, names, valid().filter(|&other| ballots[other] == ballots[index])).len()
    };
    let best = valid().rev().max_by_key(|&index| support(index))?;
    let is_beaten = |other| ballots[other] == ballots[best] || support(other) < support(best);
    valid().all(is_beaten).then_some(best)
}

impl<P: Spec> Lockstep<'_, P> {
    /// Machine `differing` is the first whose state after `step` is not the reference's.
    #[cold]
    pub(super) fn put_to_the_vote(
        &mut self,
        case: &P::Case,
        step: P::Step,
        differing: usize,
    ) -> Disagreement {
        let mut states = Vec::new();
        for index in 0..self.len() {
            let machine = self.machine(index, Moment::Step(self.path.len()));
            let has_stepped = index <= differing || catch(|| machine.step(step)).is_ok();
            states.push(has_stepped.then(|| machine.state().clone()));
        }
        let mut names = self.names.to_vec();
        for mut tie_breaker in (self.tie_breakers)(self.puzzle) {
            let name = tie_breaker.name().to_owned();
            let play = |tie_breaker: &mut dyn Machine<P>| {
                tie_breaker.start(case);
                self.path.iter().for_each(|&step| tie_breaker.step(step));
                tie_breaker.state().clone()
            };
            states.push(watched(&name, case, 0, || catch(|| play(tie_breaker.as_mut())).ok()));
            names.push(name);
        }
        // A state that breaks an invariant is a void ballot.
        let keeps_invariants = |after: &&P::State| {
            let broken = |before| {
                catch(|| self.puzzle.extras().invariants.step_invariant(case, before, step, after))
            };
            self.before.as_ref().is_none_or(|before| broken(before) == Ok(None))
        };
        let ballots: Vec<_> =
            states.iter().map(|it| it.as_ref().filter(keeps_invariants)).collect();
        let outcome = winner(&self.puzzle.about(), &names, &ballots).and_then(|best| {
            let is_right = |index: usize| ballots[index] == ballots[best];
            let odd = if is_right(0) { differing } else { 0 };
            Some(([best, odd], blame(&self.puzzle.about(), &names, odd, is_right)?))
        });
        let (sides, blame) =
            outcome.map_or(([0, differing], None), |(it, blame)| (it, Some(blame)));
        let picture = |state| self.puzzle.extras().pictures.draw_state(case, state);
        // A picture may leave out the very part that differs.
        let looks_alike =
            states[sides[0]].as_ref().map(picture) == states[sides[1]].as_ref().map(picture);
        let draw = |state| {
            if looks_alike { format!("{}\n{state:?}", picture(state)) } else { picture(state) }
        };
        let [first, second] = sides.map(|index| {
            Side::new(&names[index], states[index].as_ref().map_or(String::new(), draw))
        });
        Disagreement { blame, ..Disagreement::at(self.last_step(case), first, second) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn vote(ballots: [u8; 5]) -> Option<String> {
        let names = ["array", "stack", "packed-a", "packed-b", "packed-c"].map(str::to_owned);
        let about = &About::new("").back_ends("packed", &["packed-a", "packed-b", "packed-c"]);
        let ballots = ballots.map(|ballot| Some(ballot).filter(|&it| it > 0));
        let best = winner(about, &names, &ballots)?;
        let is_right = |index: usize| ballots[index] == ballots[best];
        let blame = blame(about, &names, (0..5).find(|&index| !is_right(index))?, is_right)?;
        Some(format!("{} against {}", blame.engine, blame.majority.join(" ")))
    }

    #[test]
    fn back_ends_share_a_vote_and_a_broken_law_loses_it() {
        let says = |ballots, words: &str| assert_eq!(vote(ballots).unwrap_or_default(), words);
        says([2, 1, 1, 1, 1], "array against stack packed");
        says([1, 1, 2, 2, 2], "packed against array stack");
        says([1, 1, 1, 2, 1], "packed-b against array stack");
        says([0, 0, 1, 1, 1], "array against packed");
        says([1, 2, 3, 3, 3], "");
        says([0, 0, 0, 0, 0], "");
    }
}
