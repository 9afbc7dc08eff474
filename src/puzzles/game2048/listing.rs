//! 2048 on the command line.

use std::time::Duration;

use fastrand::Rng;

use super::evidence::fuzz::slides;
use super::generate;
use super::{Board, Rules};
use crate::harness::trial::Trial;
use crate::harness::{Answer, Info, Listed, Shape};
use crate::puzzles::layout::MAX_SIDE;

const EASY: Info = Info {
    name: "2048",
    aliases: &["12100", "2048-game"],
    description: "2048 (Easy): five moves",
    item: "tile",
    is_sibling: false,
    time_limit: Duration::from_secs(1),
    memory_limit_mb: 512,
    fuzz_targets: &["slide_2048", "solve_2048"],
};

const HARD: Info = Info {
    name: "2048-hard",
    aliases: &["12094"],
    description: "2048 (Hard): ten moves",
    is_sibling: true,
    ..EASY
};

impl Listed for Rules {
    fn info(self) -> &'static Info {
        if self == Self::EASY { &EASY } else { &HARD }
    }

    fn is_costly(self, board: &Board) -> bool {
        self == Self::HARD && board.side > 6
    }

    fn largest_for_faults(self) -> usize {
        if self == Self::EASY { 5 } else { 3 }
    }

    fn check_shape(shape: Shape) -> Result<(), String> {
        match shape {
            Shape { pieces: Some(_), .. } => {
                Err("2048 has no pieces; leave out --pieces".to_owned())
            }
            Shape { side: Some(side), .. } if !(1..=MAX_SIDE).contains(&side) => {
                Err(format!("found --size {side}, expected 1 to {MAX_SIDE}"))
            }
            _ => Ok(()),
        }
    }

    fn generate_with_answer(
        self,
        rng: &mut Rng,
        shape: Shape,
        answer: Answer,
    ) -> Result<Board, String> {
        generate::with_answer(self, rng, shape, answer)
    }

    fn boundary_cases(self, rng: &mut Rng) -> Vec<(String, Board)> {
        generate::boundary_cases(self, rng)
    }

    /// Moves may go on past the limit, and any failing slide starts from one of their boards.
    fn cases_in(trial: &Trial<Self>) -> Vec<Board> {
        slides(&trial.case, trial.choices()).boards()
    }
}
