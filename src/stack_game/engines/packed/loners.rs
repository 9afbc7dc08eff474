//! Leaves out the pieces that never meet another.
//!
//! Alone, a piece paces one track for ever. It cannot end the game, but its period multiplies
//! that of the others and so delays the repeat. A piece whose track no other track touches is
//! therefore not played, and its track is fenced with phantom stacks of three. If a piece is
//! carried onto a fence, the game seems to end there, and is played again with that loner in it.

use super::{CELLS, MAX_PIECES, POSES, Packed, PieceSet, Position, STRIDE};

/// Three pieces with a number that no real one has.
const FENCE: u32 = 0xfff;

impl Packed {
    /// As [`Self::ending_by`], but it leaves a state that is not the game's.
    pub(super) fn ending_without_loners<const KEPT: usize>(
        &mut self,
        horizon: u32,
        hear: &mut impl FnMut(&Position, bool),
    ) -> Option<u32> {
        let (start, everyone) = (self.position, self.playing);
        let mut tracks = [0; CELLS];
        self.playing = self.mark_tracks(&mut tracks) & everyone;
        loop {
            self.set_up(&start, &tracks);
            let turn = self.ending_by::<KEPT>(horizon, hear)?;
            let fenced = |piece: usize| tracks[self.cell_of(piece)] & !self.playing;
            let disturbed = self.players().map(fenced).fold(0, |all, loner| all | loner);
            if disturbed == 0 {
                return Some(turn);
            }
            self.playing |= disturbed;
        }
    }

    /// Notes on each cell the pieces that would visit it alone. Returns those that share a cell.
    fn mark_tracks(&self, tracks: &mut [PieceSet; CELLS]) -> PieceSet {
        // A missing piece has pose 0, on the border, and stays there.
        let mut poses: [u16; MAX_PIECES] = std::array::from_fn(|piece| self.position[piece + 1]);
        // There and back covers any track. The pieces take turns so that their loads overlap.
        for _ in 0..2 * self.side {
            for (piece, pose) in poses.iter_mut().enumerate() {
                tracks[usize::from(*pose) % CELLS] |= 1 << piece;
                *pose = self.next_pose[usize::from(*pose) % POSES];
            }
        }
        let if_shared = |&visitors: &PieceSet| {
            if visitors & visitors.wrapping_sub(1) == 0 { 0 } else { visitors }
        };
        tracks[..(self.side + 1) * STRIDE].iter().map(if_shared).fold(0, |all, more| all | more)
    }

    fn set_up(&mut self, start: &Position, tracks: &[PieceSet; CELLS]) {
        let used_cells = (self.side + 1) * STRIDE;
        for (stack, visitors) in self.stacks[..used_cells].iter_mut().zip(tracks) {
            *stack = if visitors & !self.playing == 0 { 0 } else { FENCE };
        }
        self.position = *start;
        for piece in self.players() {
            self.put_on_its_cell(piece);
        }
    }

    fn players(&self) -> impl Iterator<Item = usize> + use<> {
        let playing = self.playing;
        (0..self.count).filter(move |piece| playing >> piece & 1 == 1)
    }
}

#[cfg(test)]
mod tests {
    use twinboard_core::cases::Cases;
    use twinboard_core::cases::generate::uniform;
    use twinboard_core::cases::rng::rng_at;
    use twinboard_core::guard::watched;

    use super::*;
    use crate::stack_game::{Engine, Index, Rules};

    #[test]
    fn loners_that_stay_out_and_loners_that_are_disturbed_change_no_answer() {
        let (mut stayed_out, mut disturbed) = (0, 0);
        for index in 0..3000 {
            let game = uniform::<Rules>(&mut rng_at(1, index));
            for rules in [Rules::EVERY_PIECE, Rules::BOTTOM_ONLY] {
                let mut packed = Packed::new(&game, rules);
                let everyone = packed.playing;
                let first_players = packed.mark_tracks(&mut [0; CELLS]) & everyone;
                let plain = watched("index", &game, 0, || Index::new(&game, rules).answer());
                if watched("packed", &game, 0, || packed.answer()) != plain {
                    // Either may be at fault; this names the right one, on a small game.
                    Cases::new(rules).verify(&game).unwrap();
                    panic!("packed and index answer differently on\n{game}");
                }
                stayed_out += u32::from(packed.playing != everyone);
                disturbed += u32::from(packed.playing != first_players);
            }
        }
        assert!(stayed_out > 500 && disturbed > 500, "{stayed_out} {disturbed}");
    }
}
