//! Records what happens in a case, on the reference and under a mistake.

use twinboard_core::budgets::BUDGETS;
use twinboard_core::compare::lockstep::Lockstep;
use twinboard_core::compare::{planted, reference};
use twinboard_core::puzzle::Spec;
use twinboard_core::puzzle::engine::{Answer, Machine};
use twinboard_core::puzzle::fault::Model;
use twinboard_core::puzzle::picture::{Floor, Frame, Look, Scenery};
use twinboard_core::text::count;

use super::replay::{Explanation, Refutation, Replay};

pub(crate) struct Recorder<'a, P: Spec> {
    puzzle: P,
    case: &'a P::Case,
    mistake: Option<P::Mistake>,
    /// The one play that there is, if the player never has a choice.
    only_play: Option<Vec<P::Step>>,
}

/// The steps that `machine` is led through, unless it comes to a choice.
fn only_play<P: Spec>(
    puzzle: P,
    case: &P::Case,
    machine: &mut dyn Machine<P>,
) -> Option<Vec<P::Step>> {
    let mut steps = Vec::new();
    machine.start(case);
    while let Some(step) = puzzle.next_step(case, machine.state(), steps.len(), 0) {
        if puzzle.next_step(case, machine.state(), steps.len(), 1).is_some() {
            return None;
        }
        machine.step(step);
        steps.push(step);
    }
    Some(steps)
}

impl<'a, P: Spec> Recorder<'a, P> {
    pub fn new(puzzle: P, case: &'a P::Case, mistake: Option<P::Mistake>) -> Self {
        Self { puzzle, case, mistake, only_play: only_play(puzzle, case, &mut *reference(puzzle)) }
    }

    /// The mistake's own choice; or the right play; or, where the answers agree, the shortest
    /// play in which the states do not.
    pub fn steps_to_show(&self) -> Vec<P::Step> {
        let Self { puzzle, case, .. } = *self;
        let of_mistake = self.mistake.and_then(|mistake| {
            mistake.steps_to_show(puzzle, case).or_else(|| {
                let mut faulty = planted(puzzle, mistake);
                (faulty.answer(case) == twinboard_core::puzzle::solve(puzzle, case))
                    .then_some(())?;
                let lockstep = Lockstep::of(puzzle, vec![reference(puzzle), faulty]);
                let mut lockstep = lockstep.budget(BUDGETS.difference_steps);
                lockstep.walk(case).is_err().then(|| lockstep.path().to_vec())
            })
        });
        of_mistake
            .or_else(|| puzzle.extras().pictures.steps_to_show(case))
            .or_else(|| self.only_play.clone())
            .unwrap_or_else(|| Lockstep::of(puzzle, vec![reference(puzzle)]).best_play(case))
    }

    /// The steps that the user spells out, a letter each.
    pub fn spelled(&self, letters: &str) -> Result<Vec<P::Step>, String> {
        let Self { puzzle, case, .. } = *self;
        if self.only_play.is_some() {
            return Err(format!(
                "{} has no moves to choose; leave out --moves",
                puzzle.about().name
            ));
        }
        let letters: Vec<char> = letters.chars().filter(|it| ![' ', ','].contains(it)).collect();
        let miscounted = |expected: &str| {
            format!("found {} in --moves, {expected}", count(letters.len() as u64, "move"))
        };
        let (mut machine, mut steps) = (reference(puzzle), Vec::new());
        machine.start(case);
        for (made, letter) in letters.iter().enumerate() {
            let options = self.options(machine.state(), made);
            let initial = |step: &P::Step| step.to_string().to_uppercase().chars().next();
            let initials: Vec<String> =
                options.iter().filter_map(initial).map(String::from).collect();
            let is_it = |step: &&P::Step| initial(step) == letter.to_uppercase().next();
            let step = *options.iter().find(is_it).ok_or_else(|| match initials.split_last() {
                None => miscounted(&format!("expected 1 to {made}")),
                Some((last, others)) => {
                    let others =
                        if others.is_empty() { String::new() } else { others.join(", ") + " or " };
                    format!("found `{}` in --moves, expected {others}{last}", letter.escape_debug())
                }
            })?;
            machine.step(step);
            steps.push(step);
        }
        if steps.is_empty() { Err(miscounted("expected at least 1")) } else { Ok(steps) }
    }

    fn options(&self, state: &P::State, made: usize) -> Vec<P::Step> {
        (0..).map_while(|choice| self.puzzle.next_step(self.case, state, made, choice)).collect()
    }

    /// The start, and the state after each of `steps` that is made: by the reference as far as
    /// the rules allow, or by the faulty program.
    fn states(&self, steps: &[P::Step], mistake: Option<P::Mistake>) -> Vec<P::State> {
        let Self { puzzle, case, .. } = *self;
        let (mut machine, length) = match mistake {
            Some(mistake) => (planted(puzzle, mistake), mistake.stop(puzzle, case, steps).0),
            None => (reference(puzzle), steps.len()),
        };
        machine.start(case);
        let mut states = vec![machine.state().clone()];
        for (made, &step) in steps.iter().enumerate().take(length) {
            if mistake.is_none() && puzzle.next_step(case, machine.state(), made, 0).is_none() {
                break;
            }
            machine.step(step);
            states.push(machine.state().clone());
        }
        states
    }

    fn frames(&self, steps: &[P::Step], states: &[P::State]) -> Vec<Frame> {
        let Self { puzzle, case, .. } = *self;
        let is_text = puzzle.extras().pictures.scenery(case).is_none();
        let frame = |(made, state): (usize, &P::State)| {
            let (path, has_choices) = (&steps[..made], self.only_play.is_none());
            let step = path.last().map(ToString::to_string);
            let text = is_text.then(|| (0, vec![puzzle.extras().pictures.draw_state(case, state)]));
            let mut frame = Frame {
                round: made as u32,
                sentence: step.clone().unwrap_or("no step yet".to_owned()),
                choice: step.filter(|_| has_choices),
                contents: Vec::from_iter(text),
                ends_game: !has_choices && puzzle.next_step(case, state, made, 0).is_none(),
                ..Frame::default()
            };
            puzzle.extras().pictures.picture(
                case,
                path,
                [&states[made.saturating_sub(1)], state],
                &mut frame,
            );
            frame
        };
        states.iter().enumerate().map(frame).collect()
    }

    pub fn explain(&self, steps: &[P::Step]) -> Explanation {
        let Self { puzzle, case, .. } = *self;
        let (states, answer) =
            (self.states(steps, None), twinboard_core::puzzle::solve(puzzle, case));
        let (conclusion, repeats_from) =
            puzzle.extras().pictures.conclusion(case, steps).unwrap_or_else(|| {
                let reached = puzzle.answer_at(case, &states[states.len() - 1], states.len() - 1);
                let words = match reached == Some(answer) {
                    _ if self.only_play.is_some() => "Play ends here.",
                    true => "No other play does better.",
                    false => "The play shown does not give the answer.",
                };
                (words.to_owned(), None)
            });
        let wrong = self.mistake.map(|mistake| Replay {
            frames: self.frames(steps, &self.states(steps, Some(mistake))),
            conclusion: mistake.stop(puzzle, case, steps).1,
            repeats_from: None,
            output: planted(puzzle, mistake).answer(case).to_string(),
        });
        let scenery = puzzle.extras().pictures.scenery(case).unwrap_or_else(|| Scenery {
            look: Look::Text,
            columns: 1,
            floor: vec![Floor::Plain],
            floors: &[],
            marked: "",
            legend: "",
        });
        let right = Replay {
            frames: self.frames(steps, &states),
            conclusion,
            repeats_from,
            output: twinboard_core::puzzle::output(puzzle, case),
        };
        Explanation { scenery, round_name: puzzle.about().round_name, right, wrong }
    }

    /// One line for each step. A play without choices is followed to its end, however it repeats.
    pub fn trace(&self, steps: &[P::Step]) -> Vec<String> {
        let Self { puzzle, case, .. } = *self;
        let whole = self.only_play.clone().and_then(|play| match self.mistake {
            Some(mistake) => only_play(puzzle, case, &mut *planted(puzzle, mistake)),
            None => Some(play),
        });
        let steps = whole.as_deref().filter(|whole| whole.len() > steps.len()).unwrap_or(steps);
        let states = self.states(steps, self.mistake).into_iter().enumerate();
        states
            .map(|(made, state)| puzzle.extras().pictures.trace(case, &steps[..made], &state))
            .collect()
    }

    pub fn refute(&self, claimed: Answer) -> Option<Refutation> {
        let reason = self.puzzle.extras().pictures.refute(self.case, claimed)?;
        let after = |step| self.frames(&[step], &self.states(&[step], None)).swap_remove(1);
        let first_steps = self.options(&self.states(&[], None)[0], 0);
        Some(Refutation { reason, first_moves: first_steps.into_iter().map(after).collect() })
    }
}
