//! Boards within someone's bounds.

use fastrand::Rng;

use crate::harness::{Problem, Range, Shape};
use crate::puzzles::bounds::{Bounds, Fit, clamped, narrowed};
use crate::puzzles::game2048::board::{Board, MAX_EXPONENT, Rules};
use crate::puzzles::layout::{MAX_SIDE, resized};
use crate::puzzles::pick_size;

impl Fit for Rules {
    fn is_within(board: &Board, bounds: &Bounds) -> bool {
        Self::breach(board, bounds.range).is_none()
            && bounds.sides.contains(&board.side)
            && board.tiles().all(|tile| bounds.items.contains(&(tile as usize)))
    }

    fn fit(board: &Board, bounds: &Bounds) -> Board {
        let side = clamped(board.side, &narrowed("N", &bounds.sides, 1..=MAX_SIDE));
        let allowed = match bounds.range {
            Range::Statement => super::STATEMENT,
            Range::Harness => 0..=MAX_EXPONENT,
        };
        let tiles = narrowed("tiles", &bounds.items, 1 << allowed.start()..=1 << allowed.end());
        let (low, high) = (tiles.start().next_power_of_two() as u32, 1 << tiles.end().ilog2());
        assert!(low <= high, "no power of two lies in {tiles:?}");
        // Scaling all tiles alike keeps what merges with what.
        let excess = board.largest().div_ceil(high).max(1).next_power_of_two();
        let mut fitted = Board { side, cells: resized(board.side, &board.cells, side, 0) }
            .map_tiles(|tile| (1 << (tile / excess).max(1).ilog2()).clamp(low, high));
        if bounds.range == Range::Statement && fitted.largest() == 0 {
            fitted.cells[0] = low;
        }
        fitted
    }

    fn shape(rng: &mut Rng, bounds: &Bounds) -> Shape {
        let sides = narrowed("N", &bounds.sides, 1..=MAX_SIDE);
        let side = (sides != (1..=MAX_SIDE)).then(|| pick_size(rng, *sides.start(), *sides.end()));
        Shape { side, pieces: None }
    }

    #[cfg(feature = "proptest")]
    fn from_bytes(bytes: &[u8]) -> Board {
        arbitrary::Unstructured::new(bytes).arbitrary().expect("any bytes are a board")
    }
}
