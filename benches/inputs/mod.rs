//! Seeded, uniformly random inputs for the benchmarks.

use fastrand::Rng;
use twinboard::game2048::Board;
use twinboard::stack_game::Game;

pub(crate) const UNIFORM: [u32; 11] = [0, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024];

/// Each cell is drawn from `cells`.
pub(crate) fn boards(side: usize, cells: &[u32], count: usize) -> Vec<Board> {
    let mut rng = Rng::with_seed(1);
    let board = |_| {
        let mut board = Board::empty(side);
        for index in 0..side * side {
            board[(index / side, index % side)] = cells[rng.usize(..cells.len())];
        }
        board
    };
    (0..count).map(board).collect()
}

/// Games with ten pieces.
pub(crate) fn games(side: usize, count: usize) -> Vec<Game> {
    let mut rng = Rng::with_seed(1);
    let game = |_| {
        let mut cells: Vec<usize> = (0..side * side).collect();
        rng.shuffle(&mut cells);
        let mut text = format!("{side} 10");
        text.extend(cells.iter().map(|_| format!(" {}", rng.u8(..3))));
        text.extend(
            cells[..10]
                .iter()
                .map(|cell| format!(" {} {} {}", cell / side + 1, cell % side + 1, rng.u8(1..=4))),
        );
        text.parse().expect("the text is a game")
    };
    (0..count).map(game).collect()
}
