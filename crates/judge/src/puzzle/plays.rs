//! The plays of one case, with the puzzle's types hidden. A play is known by its choices.

use twinboard_core::compare::reference;
use twinboard_core::puzzle::Spec;
use twinboard_core::puzzle::engine::{Answer, Machine};
use twinboard_core::puzzle::features::Features;
use twinboard_core::puzzle::picture::View;
use twinboard_core::schema::input::{Case, Input};

use super::record::Recorder;
use super::replay::Explanation;

/// A state, as a program might hold it.
pub struct Stop {
    pub views: Vec<View>,
    pub score: Option<Answer>,
    /// How many steps the rules allow from here.
    pub choices: usize,
}

/// The cells that hold anything, each with its labels.
pub type Labels = Vec<(usize, Vec<String>)>;

pub trait Plays {
    /// The start, and each state after it until play ends, comes to a choice, or has `most` steps.
    fn opening(&self, most: usize) -> Vec<Stop>;
    /// Where each choice leads after `play`. A limit on the number of steps is not heeded.
    fn options(&self, play: &[usize]) -> Vec<Stop>;
    /// A play that gives the answer.
    fn best_play(&self) -> Vec<usize>;
    fn explain(&self, play: &[usize]) -> Explanation;
    fn name_step(&self, play: &[usize]) -> String;
    /// The features of each step.
    fn features(&self, play: Option<&[usize]>) -> Vec<Features>;
    /// The case that starts where `play` ends, if one can.
    fn resumed(&self, play: &[usize]) -> Option<Input>;
    fn label(&self, thing: usize, kind: Option<usize>) -> String;
    fn view_names(&self) -> Vec<&'static str>;
    /// What each variant of a fault, by its place in the catalogue, makes of `play`.
    fn replays(&self, play: &[usize], fault: usize) -> Vec<Replayed>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Replayed {
    Rightly,
    /// Some step leaves a wrong state.
    Wrongly,
    /// Its steps are right, and it stops before the last.
    InPart,
}

pub(super) struct TypedPlays<'a, P: Spec> {
    pub puzzle: P,
    pub case: P::Case,
    pub mistakes: &'a [Vec<P::Mistake>],
}

impl<P: Spec> TypedPlays<'_, P> {
    fn step(&self, state: &P::State, made: usize, choice: usize) -> Option<P::Step> {
        let after = |made| self.puzzle.next_step(&self.case, state, made, choice);
        after(made).or_else(|| after(0))
    }

    fn played(&self, play: &[usize]) -> (Box<dyn Machine<P>>, Vec<P::Step>) {
        let mut machine = reference(self.puzzle);
        machine.start(&self.case);
        let steps = play.iter().enumerate().map_while(|(made, &choice)| {
            self.step(machine.state(), made, choice).inspect(|&step| machine.step(step))
        });
        let steps = steps.collect();
        (machine, steps)
    }

    fn stop(&self, state: &P::State, made: usize) -> Stop {
        let Self { puzzle, case, .. } = self;
        Stop {
            views: puzzle
                .extras()
                .pictures
                .views(case, state)
                .into_iter()
                .map(|(_, view)| view)
                .collect(),
            score: puzzle.answer_at(case, state, made),
            choices: (0..).map_while(|choice| puzzle.next_step(case, state, made, choice)).count(),
        }
    }
}

impl<P: Spec> Plays for TypedPlays<'_, P> {
    fn opening(&self, most: usize) -> Vec<Stop> {
        let (mut machine, _) = self.played(&[]);
        let mut stops = vec![self.stop(machine.state(), 0)];
        for made in 0..most {
            let step = self.step(machine.state(), made, 0).filter(|_| stops[made].choices == 1);
            let Some(step) = step else { break };
            machine.step(step);
            stops.push(self.stop(machine.state(), made + 1));
        }
        stops
    }

    fn options(&self, play: &[usize]) -> Vec<Stop> {
        let (mut machine, steps) = self.played(play);
        let state = machine.state().clone();
        let option = |choice| {
            let step = self.step(&state, play.len(), choice)?;
            if !machine.rewind(play.len()) {
                machine.start(&self.case);
                steps.iter().for_each(|&step| machine.step(step));
            }
            machine.step(step);
            Some(self.stop(machine.state(), play.len() + 1))
        };
        (0..).map_while(option).collect()
    }

    fn best_play(&self) -> Vec<usize> {
        let (mut machine, _) = self.played(&[]);
        let choice = |(made, step): (usize, P::Step)| {
            let mut options = (0..).map_while(|choice| self.step(machine.state(), made, choice));
            let choice = options.position(|option| option.to_string() == step.to_string());
            machine.step(step);
            choice
        };
        let steps = Recorder::new(self.puzzle, &self.case, None).steps_to_show();
        steps.into_iter().enumerate().map_while(choice).collect()
    }

    fn explain(&self, play: &[usize]) -> Explanation {
        Recorder::new(self.puzzle, &self.case, None).explain(&self.played(play).1)
    }

    fn name_step(&self, play: &[usize]) -> String {
        twinboard_core::puzzle::name_step(self.puzzle, &self.case, &self.played(play).1)
    }

    fn features(&self, play: Option<&[usize]>) -> Vec<Features> {
        let (steps, mut all) = (play.map(|play| self.played(play).1), Vec::new());
        self.puzzle
            .extras()
            .coverage
            .observe(&self.case, steps.as_deref(), &mut |features| all.push(features));
        all
    }

    fn resumed(&self, play: &[usize]) -> Option<Input> {
        self.puzzle
            .extras()
            .pictures
            .resume(&self.case, self.played(play).0.state())
            .map(|case| case.to_input())
    }

    fn label(&self, thing: usize, kind: Option<usize>) -> String {
        self.puzzle.extras().pictures.label(thing, kind)
    }

    fn view_names(&self) -> Vec<&'static str> {
        let views = self.puzzle.extras().pictures.views(&self.case, self.played(&[]).0.state());
        views.into_iter().map(|(name, _)| name).collect()
    }

    fn replays(&self, play: &[usize], fault: usize) -> Vec<Replayed> {
        let steps = self.played(play).1;
        let replay = |&mistake: &P::Mistake| {
            let both = Recorder::new(self.puzzle, &self.case, Some(mistake)).explain(&steps);
            let (own, right) =
                (both.wrong.map(|it| it.frames).unwrap_or_default(), both.right.frames);
            match own.iter().zip(&right).any(|(own, right)| own.contents != right.contents) {
                true => Replayed::Wrongly,
                false if own.len() < right.len() => Replayed::InPart,
                false => Replayed::Rightly,
            }
        };
        self.mistakes[fault].iter().map(replay).collect()
    }
}
