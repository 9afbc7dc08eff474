//! The facts about one go, and a table that tells them.

use crate::harness::situations::{Facts, Family, Situations};
use crate::puzzles::layout::MAX_SIDE;
use crate::puzzles::stack_game::game::MAX_PIECES;
use crate::puzzles::stack_game::{Game, Rules, TURN_LIMIT};

const WAYS: &[&str] = &["right", "left", "up", "down"];
const COLOURS: &[&str] = &["white", "red", "blue", "the edge"];
const BORDERS: &[&str] = &["the top row", "the bottom row", "the left column", "the right column"];

pub(crate) const FACING: Family = Family::START.then("facing", WAYS);
pub(crate) const DIRECTION: Family = FACING.then("direction", WAYS);
pub(crate) const PIECE: Family = DIRECTION.then(
    "piece",
    &[
        "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth",
        "tenth", "last",
    ],
);
pub(crate) const LEVEL: Family = PIECE.then("level", &["no pieces", "one piece", "two pieces"]);
pub(crate) const CARRIED: Family =
    LEVEL.then("moving", &["one piece", "two pieces", "three pieces"]);
pub(crate) const LEFT: Family = CARRIED.then("from", &["white", "red", "blue"]);
pub(crate) const AHEAD: Family = LEFT.then("ahead", COLOURS);
pub(crate) const BEHIND: Family = AHEAD.then("behind", COLOURS);
pub(crate) const ENTERS: Family = BEHIND.then("enters", &["white", "red"]);
pub(crate) const GO: Family =
    ENTERS.then("go", &["goes straight", "turns round", "is stuck", "sits out"]);
pub(crate) const ONTO: Family =
    GO.then("onto", &["an empty cell", "one piece", "two pieces", "three pieces"]);
pub(crate) const HEIGHT: Family = ONTO.then("height", &["2", "3", "4", "5", "6"]);
pub(crate) const BORDER: Family = HEIGHT.then("border", BORDERS);
pub(crate) const REACHES: Family = BORDER.then("reaches", BORDERS);
const FAR: Family = REACHES.then("far", &["row 12", "column 12"]);
const SIDE: Family = FAR.then("n", &["4", "5", "6", "7", "8", "9", "10", "11", "12"]);
const COUNT: Family = SIDE.then("k", &["4", "5", "6", "7", "8", "9", "10"]);
pub(crate) const TURN: Family =
    COUNT.then("turn", &["1", "2", "3 to 9", "10 to 99", "100 to 999", "1000"]);
pub(crate) const ENDS: Family = TURN.then("ends", &["goes on", "ends there"]);
// These are held back.
const ROW: Family = ENDS.then("row", &["odd", "even"]);
const COLUMN: Family = ROW.then("column-mod-3", &["1", "2", "0"]);
const PARITY: Family = COLUMN.then("turn-parity", &["even", "odd"]);
const TOP: Family = PARITY.then("top-rider", &["the same way", "back", "across"]);
const HALF: Family = TOP.then("quarter", &["top left", "top right", "bottom left", "bottom right"]);
const BESIDE: Family = HALF.then("beside", COLOURS);

impl Situations for Rules {
    #[cfg(feature = "cli")]
    const FAMILIES: &'static [&'static Family] = &[
        &FACING, &DIRECTION, &PIECE, &LEVEL, &CARRIED, &LEFT, &AHEAD, &BEHIND, &ENTERS, &GO, &ONTO,
        &HEIGHT, &BORDER, &REACHES, &FAR, &SIDE, &COUNT, &TURN, &ENDS, &ROW, &COLUMN, &PARITY,
        &TOP, &HALF, &BESIDE,
    ];
    const FACTS: Facts = ENDS.and_earlier();

    #[cfg(feature = "cli")]
    fn observe(self, game: &Game, see: &mut dyn FnMut(Facts)) {
        observe_turns(self, game, TURN_LIMIT, see);
    }
}

/// Tells the facts of each go, for at most `turns` turns.
pub(crate) fn observe_turns(
    rules: Rules,
    game: &Game,
    turns: u32,
    see: &mut (impl FnMut(Facts) + ?Sized),
) {
    let mut table = Table::new(rules, game);
    for turn in 1..=turns.min(TURN_LIMIT) {
        for piece in 0..game.pieces.len() {
            let go = table.look(piece);
            see(table.facts(&go, turn));
            if table.play(&go) {
                return;
            }
        }
    }
}

/// Whether the game ends on another of its first hundred turns if the first go with the facts
/// `wanted` leaves its piece facing the other way.
pub(crate) fn facing_matters(rules: Rules, game: &Game, wanted: Facts) -> bool {
    let count = game.pieces.len();
    let end = |mut may_flip: bool| {
        let mut table = Table::new(rules, game);
        let ends = |made: usize| {
            let mut go = table.look(made % count);
            if may_flip && table.facts(&go, (made / count + 1) as u32) & wanted == wanted {
                (go.way, may_flip) = (go.way ^ 1, false);
            }
            table.play(&go)
        };
        (0..100 * count).position(ends).map(|made| made / count)
    };
    end(true) != end(false)
}

/// Rows have a border all round.
const STRIDE: usize = MAX_SIDE + 2;
const BLUE: u8 = 2;
const EDGE: u8 = 3;
const STEPS: [isize; 4] = [1, -1, -(STRIDE as isize), STRIDE as isize];

/// A game in play, in a form that is quick to describe and to copy.
#[derive(Clone)]
pub(super) struct Table {
    bottom_only: bool,
    side: usize,
    count: usize,
    colours: [u8; STRIDE * STRIDE],
    heights: [u8; STRIDE * STRIDE],
    pub(super) pieces: [Stance; MAX_PIECES],
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Stance {
    pub(super) cell: u16,
    pub(super) level: u8,
    pub(super) way: u8,
}

/// What a go does. The rules fill it in, and a slip may then change it.
#[derive(Clone, Copy)]
pub(super) struct Go {
    pub(super) piece: usize,
    pub(super) from: usize,
    pub(super) to: usize,
    /// The levels that move.
    pub(super) lifted: [u8; 2],
    /// The level at which they land.
    pub(super) base: u8,
    pub(super) way: u8,
    pub(super) reverses: bool,
    pub(super) ends: bool,
    pub(super) sits_out: bool,
}

impl Table {
    pub(super) fn new(rules: Rules, game: &Game) -> Self {
        let (side, count) = (game.side, game.pieces.len());
        let (colours, heights) = ([EDGE; STRIDE * STRIDE], [0; STRIDE * STRIDE]);
        let pieces = Default::default();
        let mut table =
            Self { bottom_only: rules.bottom_only(), side, count, colours, heights, pieces };
        for (row, colours) in game.colours.chunks(side).enumerate() {
            let cells = table.colours[(row + 1) * STRIDE + 1..].iter_mut();
            cells.zip(colours).for_each(|(cell, &colour)| *cell = colour as u8);
        }
        for (stance, piece) in table.pieces.iter_mut().zip(&game.pieces) {
            let cell = (piece.row + 1) * STRIDE + piece.column + 1;
            *stance = Stance { cell: cell as u16, level: 0, way: piece.direction as u8 };
            table.heights[cell] = 1;
        }
        table
    }

    fn beside(cell: usize, way: u8) -> usize {
        cell.wrapping_add_signed(STEPS[usize::from(way % 4)])
    }

    #[inline]
    pub(super) fn look(&self, piece: usize) -> Go {
        let Stance { cell, level, way } = self.pieces[piece];
        let (from, sits_out) = (usize::from(cell), self.bottom_only && level > 0);
        let way = way ^ u8::from(!sits_out && self.colours[Self::beside(from, way)] >= BLUE);
        let to = Some(Self::beside(from, way))
            .filter(|&to| !sits_out && self.colours[to] < BLUE)
            .unwrap_or(from);
        let (lifted, base) = ([level, self.heights[from]], self.heights[to]);
        let (reverses, ends) = (self.colours[to] == 1, to != from && base + lifted[1] - level >= 4);
        Go { piece, from, to, lifted, base, way, reverses, ends, sits_out }
    }

    /// Returns whether the game ends.
    #[inline]
    pub(super) fn play(&mut self, go: &Go) -> bool {
        self.pieces[go.piece].way = go.way;
        if go.to == go.from {
            return go.ends;
        }
        let [low, high] = go.lifted;
        for stance in &mut self.pieces[..self.count] {
            let (cell, level) = (usize::from(stance.cell), stance.level);
            if cell == go.from && (low..high).contains(&level) {
                let rank = if go.reverses { high - 1 - level } else { level - low };
                (stance.cell, stance.level) = (go.to as u16, go.base + rank);
            } else if cell == go.from && level >= high {
                stance.level -= high - low;
            } else if cell == go.to && level >= go.base {
                stance.level += high - low;
            }
        }
        self.heights[go.from] -= high - low;
        self.heights[go.to] += high - low;
        go.ends
    }

    #[inline]
    pub(super) fn facts(&self, go: &Go, turn: u32) -> Facts {
        let (side, facing) = (self.side, self.pieces[go.piece].way);
        let (moves, turns) = (go.to != go.from, go.way != facing);
        let (moving, base) = (usize::from(go.lifted[1] - go.lifted[0]), usize::from(go.base));
        let colour = |cell: usize| usize::from(self.colours[cell]);
        let place = |cell: usize| (cell / STRIDE, cell % STRIDE);
        let borders = |family: &Family, (row, column): (usize, usize)| {
            family.when(row == 1, 0)
                | family.when(row == side, 1)
                | family.when(column == 1, 2)
                | family.when(column == side, 3)
        };
        let ((row, column), target) = (place(go.from), place(go.to));
        let mut facts = FACING.is(facing.into())
            | PIECE.is(go.piece)
            | PIECE.when(go.piece + 1 == self.count, MAX_PIECES)
            | LEVEL.is(go.lifted[0].into())
            | CARRIED.is(moving - 1)
            | LEFT.is(colour(go.from))
            | AHEAD.is(colour(Self::beside(go.from, facing)))
            | BEHIND.when(turns, colour(Self::beside(go.from, go.way)))
            | GO.is(if go.sits_out { 3 } else { usize::from(turns) })
            | GO.when(turns && !moves, 2)
            | borders(&BORDER, (row, column))
            | FAR.when(row.max(target.0) >= 12, 0)
            | FAR.when(column.max(target.1) >= 12, 1)
            | SIDE.is(side.saturating_sub(4))
            | COUNT.is(self.count.saturating_sub(4))
            | TURN.banded(turn as usize, &[2, 3, 10, 100, 1000])
            | ENDS.is(go.ends.into())
            | ROW.is((row + 1) % 2)
            | COLUMN.is((column + 2) % 3)
            | PARITY.is(turn as usize % 2)
            | HALF.is(2 * usize::from(2 * row > side) + usize::from(2 * column > side))
            | BESIDE.is(colour(Self::beside(go.from, facing ^ 2)));
        if !go.sits_out {
            facts |= DIRECTION.is(facing.into()) | DIRECTION.is(go.way.into());
        }
        if moves {
            facts |= ENTERS.is(colour(go.to)) | ONTO.is(base) | borders(&REACHES, target);
            facts |= HEIGHT.when(base > 0, (base + moving).wrapping_sub(2));
        }
        if moving > 1 {
            let is_top = |stance: &&Stance| {
                usize::from(stance.cell) == go.from && stance.level + 1 == go.lifted[1]
            };
            facts |=
                self.pieces.iter().find(is_top).map_or(0, |top| TOP.is((top.way ^ facing).into()));
        }
        facts
    }
}
