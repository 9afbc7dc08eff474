//! Exact cycle detection in a small hash table.
//!
//! Whole positions are compared, so a match proves that the game repeats. A position that is
//! passed over, or lost to a collision, only delays the proof.

use super::{MAX_PIECES, Position, SLOTS};

const KEPT: usize = 128;
/// Most games repeat within this many turns.
const EARLY_TURNS: u32 = 64;

pub(super) struct History {
    /// Compared first: reading a whole position that has only just been written is slow.
    hashes: [u32; KEPT],
    positions: [Position; KEPT],
}

impl Default for History {
    fn default() -> Self {
        Self { hashes: [0; KEPT], positions: [[0; SLOTS]; KEPT] }
    }
}

impl History {
    /// Whether the position after `turn` is known to have been seen before.
    #[inline(always)]
    pub(super) fn repeats(&mut self, turn: u32, position: &Position) -> bool {
        // Pacing there and back takes an even number of turns.
        if turn % 2 == 1 {
            return false;
        }
        let mix = |hash: u32, &place: &u16| hash.rotate_left(5) ^ u32::from(place);
        let hash = position[1..=MAX_PIECES].iter().fold(0, mix).wrapping_mul(0x9e37_79b9);
        let entry = (hash >> (u32::BITS - KEPT.ilog2())) as usize;
        if self.hashes[entry] == hash && self.positions[entry] == *position {
            return true;
        }
        // A long cycle must not overwrite all that it would be found by.
        if turn < EARLY_TURNS || turn % 8 == 4 {
            (self.hashes[entry], self.positions[entry]) = (hash, *position);
        }
        false
    }
}
