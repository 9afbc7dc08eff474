//! A state in terms that can be drawn, or sought in a program, without knowing any rule.

use std::fmt;

use super::Spec;
use super::engine::Answer;

/// One aspect of a state, in a shape that programs hold. Rows and columns count from 0.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum View {
    /// A number in each cell, by rows.
    Grid(Vec<Vec<i64>>),
    /// The numbers of the things in each cell, from the bottom, by rows.
    Piles(Vec<Vec<Vec<usize>>>),
    /// The row and column of each thing, unless it has left the board.
    Places(Vec<Option<(usize, usize)>>),
    /// One of a few kinds for each thing. Programs number the kinds as they like.
    Kinds(Vec<usize>),
}

/// On one line, as traces have it. Places, and the things in piles, count from 1.
impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let numbered = |numbers: &[usize]| match numbers {
            [] => "-".to_owned(),
            _ => numbers.iter().map(|it| (it + 1).to_string()).collect::<Vec<_>>().join(","),
        };
        let words: Vec<String> = match self {
            Self::Grid(rows) => rows.iter().flatten().map(i64::to_string).collect(),
            Self::Piles(rows) => rows.iter().flatten().map(|pile| numbered(pile)).collect(),
            Self::Places(places) => places
                .iter()
                .map(|place| place.map_or(numbered(&[]), |(row, column)| numbered(&[row, column])))
                .collect(),
            Self::Kinds(kinds) => kinds.iter().map(usize::to_string).collect(),
        };
        f.write_str(&words.join(" "))
    }
}

/// What a cell is painted with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Floor {
    /// `.`
    Plain,
    /// `R`
    Red,
    /// `B`
    Blue,
    /// `#`
    Wall,
    /// `O`
    Hole,
}

/// How the things on a board are drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Look {
    /// One number in a cell.
    Numbers,
    /// Labels that pile up.
    Piles,
    /// One letter in a cell.
    Letters,
    /// A single cell with lines of text.
    Text,
}

/// The part of a picture that no step changes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Scenery {
    /// How the things on the board are drawn.
    pub look: Look,
    /// How many cells a row has.
    pub columns: usize,
    /// Each cell, row by row.
    pub floor: Vec<Floor>,
    /// What each floor means, if there are several.
    pub floors: &'static [(Floor, &'static str)],
    /// What a marked cell means.
    pub marked: &'static str,
    /// How to read a board in a terminal.
    pub legend: &'static str,
}

/// The board after one step. Cells are numbered row by row.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Frame {
    /// The round that the step belongs to; 0 for the start.
    pub round: u32,
    /// What the player chose, in a puzzle that has choices.
    pub choice: Option<String>,
    /// What happened.
    pub sentence: String,
    /// The cells that hold anything, in order, each with its labels from the bottom.
    pub contents: Vec<(usize, Vec<String>)>,
    /// The cells where the step had its effect.
    pub marked: Vec<usize>,
    /// The one of them that the sentence is about.
    pub focus: Option<usize>,
    /// Whether play stops here by a rule of the step itself.
    pub ends_game: bool,
}

/// How play is shown, and how a program is watched.
pub trait Pictures<P: Spec> {
    /// The aspects of a state that programs hold in their variables, each with its name.
    fn views(&self, _case: &P::Case, _state: &P::State) -> Vec<(&'static str, View)> {
        Vec::new()
    }

    /// What a picture calls a thing of the views, which may be of one of their kinds.
    fn label(&self, thing: usize, _kind: Option<usize>) -> String {
        (thing + 1).to_string()
    }

    /// The case that starts from this state, if there is one. It shows a wrong move at once.
    fn resume(&self, _case: &P::Case, _state: &P::State) -> Option<P::Case> {
        None
    }

    /// A state as reports show it. By default its grids are drawn as boards.
    fn draw_state(&self, case: &P::Case, state: &P::State) -> String {
        super::boards::draw(&self.views(case, state), &format!("{state:?}"))
    }

    /// Names the last step of `path`, which is not empty. With `None`, the steps are listed.
    fn name_step(&self, _case: &P::Case, _path: &[P::Step]) -> Option<String> {
        None
    }

    /// The line of `explain --trace` for the state after `path`: the steps made, the last of
    /// them, and the views.
    fn trace(&self, case: &P::Case, path: &[P::Step], state: &P::State) -> String {
        let step = path.last().map_or("start".to_owned(), ToString::to_string);
        let mut words: Vec<String> =
            self.views(case, state).iter().map(|(_, view)| view.to_string()).collect();
        words.extend(words.is_empty().then(|| format!("{state:?}")));
        format!("{} {step} {}", path.len(), words.join(" "))
    }

    /// The board that frames are drawn on. Without it, a frame is [`Self::draw_state`]'s text.
    fn scenery(&self, _case: &P::Case) -> Option<Scenery> {
        None
    }

    /// Fills in the frame for the last step of `path`, from the states before and after it. At
    /// the start the path is empty. A faulty program's states are drawn by this too.
    fn picture(&self, _: &P::Case, _path: &[P::Step], _: [&P::State; 2], _: &mut Frame) {}

    /// The play that `explain` shows. With `None`, a shortest one that gives the answer.
    fn steps_to_show(&self, _case: &P::Case) -> Option<Vec<P::Step>> {
        None
    }

    /// A sentence on where `steps` leave the play, and the round from which it repeats for ever.
    fn conclusion(&self, _: &P::Case, _steps: &[P::Step]) -> Option<(String, Option<u32>)> {
        None
    }

    /// Why an answer that is better than the right one cannot be reached.
    fn refute(&self, _case: &P::Case, _claimed: Answer) -> Option<String> {
        None
    }
}
