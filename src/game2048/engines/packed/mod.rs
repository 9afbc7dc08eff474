//! The `packed` engine: tiles as bytes, rows in vector registers, and a pruned search.

mod audit;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(any(test, target_arch = "x86_64"))]
mod compress;
pub(crate) mod grid;
mod kernel;
pub(crate) mod lanes;
mod portable;
pub(crate) mod proofs;
mod search;

use grid::{Grid, tile_of};
use kernel::Kernel;

use crate::game2048::Engine;
use crate::game2048::board::{Board, Rules};
use crate::grid::direction::Direction;

/// The fast engine, on one of its back ends. Every tile must be a power of two.
#[derive(Debug, Clone, Copy)]
pub struct Packed(BackEnd);

#[derive(Debug, Clone, Copy)]
enum BackEnd {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    Portable,
}

macro_rules! with_kernel {
    ($packed:expr, $kernel:ident => $body:expr) => {
        match $packed.0 {
            #[cfg(target_arch = "x86_64")]
            BackEnd::Avx512($kernel) => $body,
            #[cfg(target_arch = "x86_64")]
            BackEnd::Avx2($kernel) => $body,
            BackEnd::Portable => {
                let $kernel = portable::Portable;
                $body
            }
        }
    };
}

impl Packed {
    /// Every back end that this processor can run, the default first.
    pub fn available() -> impl Iterator<Item = Self> {
        let candidates = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(BackEnd::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(BackEnd::Avx2),
            Some(BackEnd::Portable),
        ];
        candidates.into_iter().flatten().map(Self)
    }

    /// Holds the search's cuts to a tile that `moves` moves are known to make, and returns the
    /// claim that is false. It looks at no more than so many `boards`.
    pub(crate) fn audit(
        self,
        board: &Board,
        moves: usize,
        tile: u32,
        boards: u32,
    ) -> Option<String> {
        with_kernel!(self, kernel => audit::false_claim(kernel, board, moves as u8, tile, boards))
    }

    /// Compares each of the back end's lane operations with its circuit.
    pub(crate) fn check_operations(self) -> Result<u64, String> {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            BackEnd::Avx512(_) => Ok(0),
            #[cfg(target_arch = "x86_64")]
            BackEnd::Avx2(lanes) => proofs::check_operations(lanes),
            BackEnd::Portable => proofs::check_operations(portable::Portable),
        }
    }

    /// The back end's name for `--engine`, such as `packed-avx2`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            BackEnd::Avx512(_) => "packed-avx512",
            #[cfg(target_arch = "x86_64")]
            BackEnd::Avx2(_) => "packed-avx2",
            BackEnd::Portable => "packed-portable",
        }
    }
}

impl Default for Packed {
    fn default() -> Self {
        Self::available().next().unwrap_or(Self(BackEnd::Portable))
    }
}

impl Engine for Packed {
    fn slide(&self, board: &Board, direction: Direction) -> Board {
        with_kernel!(self, kernel => slide(kernel, board, direction))
    }

    fn solve(&self, board: &Board, rules: Rules) -> u32 {
        with_kernel!(self, kernel => solve(kernel, board, rules))
    }
}

fn solve(kernel: impl Kernel, board: &Board, rules: Rules) -> u32 {
    tile_of(search::best_code(kernel, &Grid::pack(board), rules.moves() as u8))
}

/// One slide through the kernels that the search uses, put back in the board's own pose.
fn slide<K: Kernel>(kernel: K, board: &Board, direction: Direction) -> Board {
    let along_rows = matches!(direction, Direction::Left | Direction::Right);
    let mirror = matches!(direction, Direction::Right | Direction::Down);
    let (mut grid, mut other) = (&mut Grid::pack(board), &mut Grid::default());
    let transposes = along_rows != K::SLIDES_ROWS;
    if transposes {
        kernel.transpose(grid, other);
        (grid, other) = (other, grid);
    }
    kernel.slide(grid, mirror, other);
    if transposes {
        kernel.transpose(other, grid);
        other = grid;
    }
    let mut result = Board::empty(board.side);
    for (index, row) in other.used_rows().iter().enumerate() {
        let index = if direction == Direction::Down { board.side - 1 - index } else { index };
        let tiles = &mut result.cells[index * board.side..][..board.side];
        for (tile, &code) in tiles.iter_mut().zip(&row.0[..other.width]) {
            *tile = tile_of(code);
        }
        if direction == Direction::Right {
            tiles.reverse();
        }
    }
    result
}

#[cfg(test)]
mod tests {
    use twinboard_core::cases::Cases;
    use twinboard_core::schema::choices::Range;

    use super::compress::model::Modelled;
    use super::*;
    use crate::game2048::Array;

    #[test]
    fn the_compress_slide_is_right_on_modelled_instructions() {
        for index in 0..400 {
            let board = Cases::new(Rules::EASY).seed(1).range(Range::Harness).generate(index);
            for direction in Direction::ALL {
                assert_eq!(slide(Modelled, &board, direction), Array.slide(&board, direction));
            }
            assert_eq!(solve(Modelled, &board, Rules::EASY), Array.solve(&board, Rules::EASY));
        }
    }

    #[test]
    fn the_ten_move_search_matches_the_full_one() {
        for index in 0..12 {
            let side = 3 + index as usize % 3;
            let board = Cases::new(Rules::HARD).seed(2).sides(side..=side).generate(index);
            let expected = Array.solve(&board, Rules::HARD);
            assert_eq!(solve(Modelled, &board, Rules::HARD), expected, "{board}");
            for packed in Packed::available() {
                assert_eq!(packed.solve(&board, Rules::HARD), expected, "{board}");
            }
        }
    }
}
