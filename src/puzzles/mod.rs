//! The puzzles, and the one list of them.

pub(crate) mod bounds;
mod direction;
pub(crate) mod game2048;
mod layout;
pub(crate) mod stack_game;
mod symmetry;

pub use direction::Direction;

/// Runs `$body` once for each puzzle, with `$puzzle` bound to it. This is a macro because the
/// puzzles have different types.
macro_rules! for_each_puzzle {
    ($puzzle:ident => $body:expr) => {
        $crate::puzzles::for_each_puzzle!(@in [
            game2048::Rules::EASY,
            game2048::Rules::HARD,
            stack_game::Rules::EVERY_PIECE,
            stack_game::Rules::BOTTOM_ONLY
        ] $puzzle => $body)
    };
    (@in [$($($path:ident)::+),+] $puzzle:ident => $body:expr) => {{
        $({
            let $puzzle = $crate::puzzles::$($path)::+;
            $body;
        })+
    }};
}
pub(crate) use for_each_puzzle;

/// Picks a size from `low` to `high`: small ones often, and the largest more than its share.
fn pick_size(rng: &mut fastrand::Rng, low: usize, high: usize) -> usize {
    match rng.u8(..10) {
        0..=4 => rng.usize(low..=high.min(low + 3)),
        5 => high,
        _ => rng.usize(low..=high),
    }
}

/// Picks one element of a slice that is not empty.
fn pick<T: Copy>(rng: &mut fastrand::Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// A swarm-testing urn: some of `choices` are left out, and the others repeated at random.
fn swarm_urn<T: Copy>(rng: &mut fastrand::Rng, choices: &[T]) -> Vec<T> {
    let mut urn = vec![pick(rng, choices)];
    for &choice in choices {
        urn.extend(std::iter::repeat_n(choice, pick(rng, &[0, 1, 2, 4, 8])));
    }
    urn
}
