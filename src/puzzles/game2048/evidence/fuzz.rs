//! Short executions on 2048, and the outcomes that earn a whole search.

use super::situations::observe_moves;
use crate::harness::situations::Facts;
use crate::harness::trial::Fuzz;
use crate::harness::{Disagreement, Lockstep};
use crate::puzzles::Direction;
use crate::puzzles::game2048::generate::bytes;
use crate::puzzles::game2048::generate::slides::Slides;
use crate::puzzles::game2048::lines::{any_winner, best_within, count_winners};
use crate::puzzles::game2048::{Board, Rules};

/// Twelve moves, two bits each.
pub(crate) fn slides(board: &Board, choices: [u8; 3]) -> Slides {
    let moves = choices
        .into_iter()
        .flat_map(|byte| [0, 2, 4, 6].map(|shift| usize::from(byte >> shift & 3)));
    Slides::new(board.clone(), moves.map(|number| Direction::ALL[number]).collect())
}

impl Fuzz for Rules {
    const MAIN: Self = Self::EASY;

    fn sibling(board: &Board) -> Option<Self> {
        (board.side <= 3).then_some(Self::HARD)
    }

    fn decode(bytes: &[u8]) -> Board {
        bytes::decode(bytes)
    }

    fn encode(board: &Board) -> Vec<u8> {
        bytes::encode(board)
    }

    fn compare_some(
        self,
        lockstep: &mut Lockstep<Self>,
        board: &Board,
        choices: [u8; 3],
        see: Option<&mut dyn FnMut(Facts)>,
    ) -> Result<usize, Disagreement> {
        let slides = slides(board, choices);
        let moves = slides.moves();
        lockstep.follow(board, moves)?;
        if choices[2].is_multiple_of(8) {
            lockstep.law(0, 0, |machine| super::laws::symmetry(machine, board, moves[0]))?;
        }
        if let Some(see) = see {
            observe_moves(self, board, &moves[..moves.len().min(self.moves())], see);
        }
        Ok(moves.len())
    }

    /// The answer, the moves that it needs at each size, and the turns of a lone winner.
    fn screen(self, board: &Board, see: &mut dyn FnMut(usize)) {
        let (answer, first) =
            (best_within(board, self.moves()), if self == Self::EASY { 0 } else { 512 });
        let winner = any_winner(self, board);
        see(first + answer.checked_ilog2().map_or(0, |exponent| exponent as usize + 1));
        see(first + 40 + 11 * (board.side.min(7) + usize::from(board.side == 20)) + winner.len());
        if self == Self::EASY
            && winner.len() == self.moves()
            && count_winners(board, winner.len(), answer, 3) < 3
        {
            for (made, pair) in winner.windows(2).enumerate() {
                see(200 + 16 * made + 4 * pair[0] as usize + pair[1] as usize);
            }
        }
    }

    fn shares(board: &Board) -> [u8; 2] {
        match board.side {
            ..=4 => [8, 96],
            5..=8 => [2, 32],
            _ => [1, 8],
        }
    }
}
