//! The facts about one tile in one slide, and a slide that tells them.

use crate::harness::situations::{Facts, Family, Situations};
use crate::puzzles::Direction;
use crate::puzzles::game2048::{Board, Rules};
use crate::puzzles::layout::MAX_SIDE;

pub(super) const DIRECTION: Family =
    Family::START.then("direction", &["right", "left", "up", "down"]);
const MOVE: Family =
    DIRECTION.then("move", &["first", "second", "third", "fourth", "fifth or later", "last"]);
pub(super) const PREVIOUS: Family =
    MOVE.then("previous", &["the same way", "the opposite way", "across"]);
const SIDE: Family =
    PREVIOUS.then("n", &["2", "3", "4", "5", "6 to 9", "10 to 15", "16 to 19", "20"]);
const PARITY: Family = SIDE.then("parity", &["even", "odd"]);
pub(super) const LINE: Family = PARITY.then("line", &["the first", "an inner", "the last"]);
const FILL: Family = LINE.then("fill", &["not full", "full"]);
const PLACE: Family = FILL.then("place", &["next to the wall", "in mid-line", "at the far end"]);
pub(super) const LANDS: Family = PLACE.then("lands", &["0", "1", "2", "3 to 8", "9 or more"]);
pub(super) const GAP: Family = LANDS.then("gap", &["0", "1", "2", "3 to 9", "10 or more"]);
pub(super) const MERGES: Family = GAP.then("merges-before", &["0", "1", "2", "3 or more"]);
pub(super) const MEETS: Family = MERGES
    .then("meets", &["the wall", "its equal", "a smaller tile", "a larger tile", "a merged equal"]);
const VALUE: Family = MEETS.then(
    "value",
    &["2", "4", "8", "16 to 64", "128 to 256", "512", "1024", "2048 to 8192", "16384 or more"],
);
// These are held back.
const LINE_NUMBER: Family = VALUE.then("line-mod-3", &["0", "1", "2"]);
const TILES: Family = LINE_NUMBER.then("tiles-in-line", &["1", "2", "3", "4", "5 or more"]);
const TRAVELS: Family = TILES.then("travels", &["0", "1", "2", "3", "4 or more"]);
const POWER: Family = TRAVELS.then("power", &["even", "odd"]);
const HALF: Family = POWER.then("half", &["near", "far"]);

impl Situations for Rules {
    #[cfg(feature = "cli")]
    const FAMILIES: &'static [&'static Family] = &[
        &DIRECTION,
        &MOVE,
        &PREVIOUS,
        &SIDE,
        &PARITY,
        &LINE,
        &FILL,
        &PLACE,
        &LANDS,
        &GAP,
        &MERGES,
        &MEETS,
        &VALUE,
        &LINE_NUMBER,
        &TILES,
        &TRAVELS,
        &POWER,
        &HALF,
    ];
    const FACTS: Facts = VALUE.and_earlier();

    /// A search tries everything, so only the slides of a shortest winning sequence count.
    #[cfg(feature = "cli")]
    fn observe(self, board: &Board, see: &mut dyn FnMut(Facts)) {
        observe_moves(self, board, &crate::puzzles::game2048::lines::any_winner(self, board), see);
    }
}

pub(crate) fn observe_moves(
    rules: Rules,
    board: &Board,
    moves: &[Direction],
    see: &mut (impl FnMut(Facts) + ?Sized),
) {
    let mut grid = Exponents::of(board);
    for (made, &direction) in moves.iter().enumerate() {
        let context = context(rules, board.side, &moves[..made], direction);
        grid = grid.slide(direction, context, u8::MAX, &mut |facts, _| {
            see(facts);
            None
        });
    }
}

#[cfg(feature = "cli")]
pub(super) const OF_A_SLIDE: Facts = PARITY.and_earlier();

/// The facts that hold for a whole slide.
pub(super) fn context(
    rules: Rules,
    side: usize,
    before: &[Direction],
    direction: Direction,
) -> Facts {
    let previous = before.last().map_or(0, |&last| PREVIOUS.is(last as usize ^ direction as usize));
    DIRECTION.is(direction as usize)
        | MOVE.is(before.len().min(4))
        | MOVE.when(before.len() + 1 == rules.moves(), 5)
        | previous
        | SIDE.banded(side, &[3, 4, 5, 6, 10, 16, 20])
        | PARITY.is(side % 2)
}

/// What a tile may wrongly do. Each is a bit in the set that a slide offers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Wrong {
    DoesNotMerge,
    Stays,
    Vanishes,
    MergesAgain,
    MergesPastBlocker,
}

/// A board as one more than each tile's exponent, or 0.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Exponents {
    pub(super) side: usize,
    pub(super) cells: Vec<u8>,
}

impl Exponents {
    pub(super) fn of(board: &Board) -> Self {
        let cells = board.cells.iter().map(|tile| (u32::BITS - tile.leading_zeros()) as u8);
        Self { side: board.side, cells: cells.collect() }
    }

    /// Slides the board. `decide` gets the facts of each tile to which one of the `wanted` wrong
    /// things is open, with those things, and may choose one.
    #[inline]
    pub(super) fn slide(
        &self,
        direction: Direction,
        context: Facts,
        wanted: u8,
        decide: &mut impl FnMut(Facts, u8) -> Option<Wrong>,
    ) -> Self {
        let side = self.side;
        let mut slid = Self { side, cells: vec![0; side * side] };
        let last = side as isize - 1;
        let (start, across, along) = match direction {
            Direction::Right => (last, side as isize, -1),
            Direction::Left => (0, side as isize, 1),
            Direction::Up => (0, 1, side as isize),
            Direction::Down => (last * side as isize, 1, -(side as isize)),
        };
        for line in 0..side {
            let cell =
                |place: usize| (start + line as isize * across + place as isize * along) as usize;
            let (mut tiles, mut count) = ([(0, 0); MAX_SIDE + 1], 0);
            for place in 0..side {
                tiles[count] = (place as u8, self.cells[cell(place)]);
                count += usize::from(tiles[count].1 > 0);
            }
            if count == 0 {
                continue;
            }
            let mut out = [0; MAX_SIDE];
            let (mut next, mut is_open, mut merges, mut behind) = (0, false, 0, 0);
            for &(place, tile) in &tiles[..count] {
                let place = usize::from(place);
                let [ahead, beyond] =
                    [1, 2].map(|back| if next >= back { out[next - back] } else { 0 });
                let (will_merge, gap) = (is_open && ahead == tile, place - behind);
                let lands = next - usize::from(will_merge);
                behind = place + 1;
                let open = (u8::from(will_merge) << Wrong::DoesNotMerge as u8)
                    | (u8::from(lands < place)
                        * (1 << Wrong::Stays as u8 | 1 << Wrong::Vanishes as u8))
                    | u8::from(!is_open && ahead == tile) << Wrong::MergesAgain as u8
                    | u8::from(ahead != tile && beyond == tile) << Wrong::MergesPastBlocker as u8;
                let wrong = (open & wanted != 0).then(|| {
                    let meets = match ahead {
                        0 => 0,
                        _ if ahead == tile => {
                            if is_open {
                                1
                            } else {
                                4
                            }
                        }
                        _ => 2 + usize::from(ahead > tile),
                    };
                    let facts = context
                        | LINE.banded(line, &[1, side - 1])
                        | FILL.is(usize::from(count == side))
                        | LINE_NUMBER.is(line % 3)
                        | TILES.is(count - 1)
                        | PLACE.when(place == 1, 0)
                        | PLACE.when(place > 1, 1 + usize::from(place == side - 1))
                        | LANDS.banded(lands, &[1, 2, 3, 9])
                        | GAP.banded(gap, &[1, 2, 3, 10])
                        | MERGES.is(merges)
                        | MEETS.is(meets)
                        | VALUE.banded(tile.into(), &[3, 4, 5, 8, 10, 11, 12, 15])
                        | TRAVELS.is(place - lands)
                        | POWER.is(usize::from(tile + 1) % 2)
                        | HALF.is(usize::from(2 * place >= side));
                    decide(facts, open & wanted)
                });
                match wrong.flatten() {
                    Some(Wrong::Vanishes) => {}
                    Some(Wrong::Stays) => (out[place], next, is_open) = (tile, place + 1, true),
                    Some(Wrong::MergesPastBlocker) => out[next - 2] += 1,
                    wrong
                        if wrong == Some(Wrong::MergesAgain) || (will_merge && wrong.is_none()) =>
                    {
                        (out[next - 1], is_open, merges) = (tile + 1, false, merges + 1);
                    }
                    _ => (out[next], next, is_open) = (tile, next + 1, true),
                }
            }
            out[..next]
                .iter()
                .enumerate()
                .for_each(|(place, &tile)| slid.cells[cell(place)] = tile);
        }
        slid
    }
}
