//! A slide that tells the features of each tile, and lets any of them go wrong.

use twinboard_core::spec::extras::Features;

use crate::game2048::board::{Board, Tile};
use crate::game2048::engines::array;
use crate::game2048::features::{
    FILL, GAP, GAP_NEAR, HALF, LANDS, LINE, LINE_NUMBER, MEETS, MERGES, PLACE, POWER, TILES,
    TRAVELS, VALUE,
};
use crate::grid::direction::Direction;

/// What a tile, or a search, may wrongly do. Mutants are made of the first six.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    DoesNotMerge,
    Stays,
    Vanishes,
    MergesAgain,
    MergesPastBlocker,
    SkipsMove,
    /// It merges, and goes on merging with the tiles before: `4 2 2` gives `8`.
    Cascades,
    LeavesGap,
    GoesOneCell,
}
use Action::*;

pub(crate) const ACTIONS: [Action; 9] = [
    DoesNotMerge,
    Stays,
    Vanishes,
    MergesAgain,
    MergesPastBlocker,
    SkipsMove,
    Cascades,
    LeavesGap,
    GoesOneCell,
];

/// A set of actions.
pub(crate) type Actions = u16;

impl Action {
    pub(crate) const fn bit(self) -> Actions {
        1 << self as u8
    }
}

/// Slides `line` towards index 0 into `out`, which starts empty. `decide` gets each tile to which
/// one of the `wanted` actions is open, with the tile ahead, its features and those actions.
#[inline]
pub(crate) fn slide_line<T: Tile>(
    line: &[T],
    out: &mut [T],
    wanted: Actions,
    mut decide: impl FnMut([T; 2], Features, Actions) -> Option<Action>,
) {
    let (side, count) = (line.len(), line.iter().filter(|tile| !tile.is_empty()).count());
    let (mut next, mut is_open, mut merges, mut behind, mut last_gap) = (0, false, 0, 0, 0);
    for (place, &tile) in line.iter().enumerate().filter(|(_, tile)| !tile.is_empty()) {
        let [ahead, beyond] =
            [1, 2].map(|back| if next < back { T::default() } else { out[next - back] });
        let (is_equal, gap) = (ahead.equals(tile), place - behind);
        let (will_merge, lands) = (is_open && is_equal, next - usize::from(is_open && is_equal));
        let may_pass = wanted & MergesPastBlocker.bit() != 0 && !is_equal && beyond.equals(tile);
        let open = (Actions::from(will_merge) * (DoesNotMerge.bit() | LeavesGap.bit()))
            | (Actions::from(lands < place) * (Stays.bit() | Vanishes.bit()))
            | (Actions::from(lands + 1 < place) * GoesOneCell.bit())
            | (Actions::from(is_equal) * Cascades.bit())
            | (Actions::from(is_equal && !is_open) * MergesAgain.bit())
            | (Actions::from(may_pass) * MergesPastBlocker.bit());
        let features = || {
            FILL.is(usize::from(count == side))
                | TILES.is(count - 1)
                | PLACE.when(place == 1, 0)
                | PLACE.when(place > 1, 1 + usize::from(place == side - 1))
                | LANDS.banded(lands, &[1, 2, 3, 9])
                | GAP.banded(gap, &[1, 2, 3, 10])
                | GAP_NEAR.when(last_gap > 0, 0)
                | GAP_NEAR.when(last_gap + gap == 0, 1)
                | MERGES.is(merges)
                | MEETS.when(ahead.is_empty(), 0)
                | MEETS.when(is_equal, if is_open { 1 } else { 4 })
                | TRAVELS.is(place - lands)
                | HALF.is(usize::from(2 * place >= side))
        };
        let action = (open & wanted != 0).then(|| decide([tile, ahead], features(), open & wanted));
        match (action.flatten(), will_merge) {
            (Some(Vanishes), _) => {}
            (Some(Stays), _) => (out[place], next, is_open) = (tile, place + 1, true),
            (Some(GoesOneCell), _) => (out[place - 1], next, is_open) = (tile, place, true),
            (Some(MergesPastBlocker), _) => out[next - 2] = tile.doubled(),
            (Some(DoesNotMerge), _) | (None, false) => {
                (out[next], next, is_open) = (tile, next + 1, true)
            }
            (action, _) => {
                (out[next - 1], is_open, merges) = (tile.doubled(), false, merges + 1);
                while action == Some(Cascades) && next > 1 && out[next - 2].equals(out[next - 1]) {
                    next -= 1;
                    out[next - 1] = std::mem::take(&mut out[next]).doubled();
                }
                next += usize::from(action == Some(LeavesGap));
            }
        }
        (behind, last_gap) = (place + 1, gap);
    }
}

/// The same for a whole board, in a move with the features `context`.
#[inline]
pub(crate) fn slide_board(
    board: &Board,
    direction: Direction,
    context: Features,
    wanted: Actions,
    mut decide: impl FnMut(Features, Actions) -> Option<Action>,
) -> Board {
    let mut number = 0;
    array::slide_lines(board, direction, |line, out| {
        let context =
            context | LINE.banded(number, &[1, board.side - 1]) | LINE_NUMBER.is(number % 3);
        slide_line(line, out, wanted, |[tile, ahead], features, open| {
            let exponent = tile.ilog2() as usize;
            let values = MEETS.when(ahead != 0 && ahead != tile, 2 + usize::from(ahead > tile))
                | VALUE.banded(exponent, &[2, 3, 4, 7, 9, 10, 11, 14])
                | POWER.is(exponent % 2);
            decide(context | features | values, open)
        });
        number += 1;
    })
}
