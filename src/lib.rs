//! Differential testing for two board puzzles.

mod puzzle;
mod puzzles;
mod text;
