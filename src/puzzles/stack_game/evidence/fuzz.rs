//! Short executions on the stack game, and the outcomes that earn a whole game.

use super::situations::observe_turns;
use crate::harness::situations::Facts;
use crate::harness::trial::Fuzz;
use crate::harness::{Disagreement, Lockstep};
use crate::puzzles::stack_game::generate::{bytes, ending_move};
use crate::puzzles::stack_game::{Game, Rules, TURN_LIMIT};

/// The turns whose situations are fed back. Later ones have the same, and cost more.
const OBSERVED_TURNS: u32 = 4;

impl Fuzz for Rules {
    const MAIN: Self = Self::EVERY_PIECE;

    fn sibling(_: &Game) -> Option<Self> {
        Some(Self::BOTTOM_ONLY)
    }

    fn decode(bytes: &[u8]) -> Game {
        bytes::decode(bytes)
    }

    fn encode(game: &Game) -> Vec<u8> {
        bytes::encode(game)
    }

    fn compare_some(
        self,
        lockstep: &mut Lockstep<Self>,
        game: &Game,
        choices: [u8; 3],
        see: Option<&mut dyn FnMut(Facts)>,
    ) -> Result<usize, Disagreement> {
        let turns = 4 << (choices[0] % 4);
        let compared = lockstep.walk_within(game, turns * game.pieces.len())?;
        if !compared.is_cut_short && !compared.repeats {
            lockstep.answers(game, &compared, 0..)?;
        }
        if let Some(see) = see {
            observe_turns(self, game, OBSERVED_TURNS, see);
        }
        Ok(compared.steps)
    }

    /// The turn of the ending, exactly near the limit, and whether the first or last piece makes it.
    fn screen(self, game: &Game, see: &mut dyn FnMut(usize)) {
        const BANDS: usize = 40;
        let (count, first) = (game.pieces.len(), usize::from(self.bottom_only()) * 3 * BANDS);
        let Some(made) = ending_move(self, game, 3 * TURN_LIMIT) else {
            return see(first);
        };
        let (turn, decider) = (made / count + 1, made % count);
        let band = match turn.checked_sub(TURN_LIMIT as usize - 2) {
            Some(near @ ..5) => BANDS - 5 + near,
            _ => (turn * turn * turn).ilog2() as usize,
        };
        see(first + 3 * band + if decider + 1 == count { 2 } else { decider.min(1) });
    }

    fn shares(_: &Game) -> [u8; 2] {
        [2, 96]
    }
}
