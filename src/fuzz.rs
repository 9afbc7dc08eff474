//! For fuzz targets of your own.
//!
//! [`Board`](crate::game2048::Board), [`Game`](crate::stack_game::Game) and [`Slides`] implement
//! `Arbitrary`, and any bytes decode to a valid case.

use twinboard_core::fuzz::round_trip;
#[doc(hidden)]
pub use twinboard_core::fuzz::target::{fail, overwrite};
use twinboard_core::{Cases, Counterexample, Range, Spec};

pub use crate::game2048::slides::Slides;
use crate::{Marbles, game2048, stack_game};

/// Reads `bytes` as each puzzle's input. What is accepted must be in range, and read back the
/// same once printed.
///
/// # Errors
/// The text that does not.
pub fn parse(bytes: &[u8]) -> Result<(), Counterexample> {
    round_trip::check(game2048::Rules::EASY, bytes)?;
    round_trip::check(stack_game::Rules::EVERY_PIECE, bytes)?;
    round_trip::check(Marbles, bytes)
}

fn small_case(puzzle: impl Spec, seed: u64) -> String {
    Cases::new(puzzle).range(Range::Harness).sides(4..=4).generate(seed).to_string()
}

/// The text of a small case of any built-in puzzle, for the `parse` target to garble.
#[doc(hidden)]
pub fn any_text(seed: u64) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let text = match rng.u8(..3) {
        0 => small_case(game2048::Rules::EASY, seed),
        1 => small_case(stack_game::Rules::EVERY_PIECE, seed),
        _ => small_case(Marbles, seed),
    };
    // The ways in which people paste one.
    let pasted = match rng.u8(..6) {
        0 => format!("```\n{text}```\n예제 출력 1\n16"),
        1 => format!("입력: {}답: -1", text.replace('\n', " // ４\n")),
        2 => format!("board = [[{}]]", text.trim_end().replace(' ', ", ").replace('\n', "],\n[")),
        _ => text,
    };
    pasted.into_bytes()
}
