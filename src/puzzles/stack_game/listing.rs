//! The stack game on the command line.

use std::time::Duration;

use fastrand::Rng;

use super::text::{piece_counts, sides};
use super::{Game, Rules, generate};
use crate::harness::{Answer, Info, Listed, Range, Shape};

const EVERY_PIECE: Info = Info {
    name: "stack-game",
    aliases: &["17837", "odd-woodstick-game"],
    description: "새로운 게임 2: every piece moves",
    item: "piece",
    is_sibling: false,
    time_limit: Duration::from_millis(500),
    memory_limit_mb: 512,
    fuzz_targets: &["stack_game"],
};

const BOTTOM_ONLY: Info = Info {
    name: "stack-game-bottom",
    aliases: &["17780"],
    description: "새로운 게임: only the bottom piece of a stack moves",
    is_sibling: true,
    ..EVERY_PIECE
};

impl Listed for Rules {
    fn info(self) -> &'static Info {
        if self.bottom_only() { &BOTTOM_ONLY } else { &EVERY_PIECE }
    }

    fn largest_for_faults(self) -> usize {
        *sides(Range::Statement).end()
    }

    fn check_shape(shape: Shape) -> Result<(), String> {
        let limits = [
            ("size", shape.side, sides(Range::Statement)),
            ("pieces", shape.pieces, piece_counts(Range::Statement)),
        ];
        limits.into_iter().try_for_each(|(flag, value, allowed)| match value {
            Some(value) if !allowed.contains(&value) => {
                let (low, high) = allowed.into_inner();
                Err(format!("found --{flag} {value}, expected {low} to {high}"))
            }
            _ => Ok(()),
        })
    }

    fn generate_with_answer(
        self,
        rng: &mut Rng,
        shape: Shape,
        answer: Answer,
    ) -> Result<Game, String> {
        generate::with_answer(self, rng, shape, answer)
    }

    fn boundary_cases(self, rng: &mut Rng) -> Vec<(String, Game)> {
        generate::boundary_cases(self, rng)
    }
}
