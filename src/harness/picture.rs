//! A state in terms that can be drawn, or sought in a program, without knowing any rule.

use std::fmt;

/// One aspect of a state, in a shape that programs hold. Rows and columns count from 0.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
#[non_exhaustive]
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
#[non_exhaustive]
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
#[non_exhaustive]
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
