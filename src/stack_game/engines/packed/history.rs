//! Exact cycle detection in a small hash table.
//!
//! Whole positions are compared, so a match proves that the game repeats. A position that is
//! passed over, or lost to a collision, only delays the proof.

use crate::stack_game::game::MAX_PIECES;

/// Pieces are numbered from 1 here, in four bits.
pub(super) const SLOTS: usize = 16;
/// Each piece's place: all that decides how a game goes on from the start of a turn.
pub(super) type Position = [u16; SLOTS];

/// The entries of the real table. A proof uses fewer, so that they collide.
pub(super) const ENTRIES: usize = 128;
/// Most games repeat within this many turns.
pub(super) const EARLY_TURNS: u32 = 64;

pub(super) struct History<const KEPT: usize = ENTRIES> {
    /// Compared first: reading a whole position that has only just been written is slow.
    hashes: [u32; KEPT],
    positions: [Position; KEPT],
}

impl<const KEPT: usize> Default for History<KEPT> {
    fn default() -> Self {
        // A position of zeros has the hash 0, so an unused entry matches none.
        Self { hashes: [u32::MAX; KEPT], positions: [[0; SLOTS]; KEPT] }
    }
}

impl<const KEPT: usize> History<KEPT> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unused_entry_is_no_repeat() {
        let mut history = <History>::default();
        assert!(!history.repeats(2, &[0; SLOTS]));
        assert!(history.repeats(4, &[0; SLOTS]));
    }

    #[test]
    fn a_position_with_the_same_hash_is_no_repeat() {
        let (mut history, first) = (<History>::default(), [7; SLOTS]);
        let mut twin = first;
        twin[MAX_PIECES - 1] ^= 1;
        twin[MAX_PIECES] ^= 1 << 5;
        assert!(!history.repeats(2, &first));
        let hashes = history.hashes;
        assert!(!history.repeats(4, &twin));
        assert_eq!(history.hashes, hashes);
        assert!(history.repeats(6, &twin));
    }

    #[test]
    fn short_and_long_cycles_are_found_soon_after_they_close() {
        for (lead_in, period) in [(0, 2), (10, 6), (100, 12), (100, 600)] {
            let mut history = <History>::default();
            let position = |turn: u32| {
                let place = turn.checked_sub(lead_in).map_or(turn, |past| lead_in + past % period);
                let mut rng = fastrand::Rng::with_seed(place.into());
                std::array::from_fn(|_| rng.u16(..))
            };
            let found = (1..1000).find(|&turn| history.repeats(turn, &position(turn))).unwrap();
            assert!((period..period + 40).contains(&(found - lead_in)), "{period}: {found}");
        }
    }
}
