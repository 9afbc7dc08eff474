//! The features about one go.

use twinboard_core::spec::extras::{Families, Family, Features};

use super::faults::table::{Go, Stance, Table, beside, place};
use super::game::{Game, MAX_PIECES, Rules, TURN_LIMIT};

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
const ROW: Family = ENDS.then("row", &["odd", "even"]).held_back();
const COLUMN: Family = ROW.then("column-mod-3", &["1", "2", "0"]);
pub(crate) const PARITY: Family = COLUMN.then("turn-parity", &["even", "odd"]);
const TOP: Family = PARITY.then("top-rider", &["the same way", "back", "across"]);
const HALF: Family = TOP.then("quarter", &["top left", "top right", "bottom left", "bottom right"]);
const BESIDE: Family = HALF.then("beside", COLOURS);

pub(crate) const FAMILIES: Families = &[
    &FACING, &DIRECTION, &PIECE, &LEVEL, &CARRIED, &LEFT, &AHEAD, &BEHIND, &ENTERS, &GO, &ONTO,
    &HEIGHT, &BORDER, &REACHES, &FAR, &SIDE, &COUNT, &TURN, &ENDS, &ROW, &COLUMN, &PARITY, &TOP,
    &HALF, &BESIDE,
];

/// Tells the features of each go, for at most `turns` turns.
pub(crate) fn observe_turns(
    rules: Rules,
    game: &Game,
    turns: u32,
    see: &mut (impl FnMut(Features) + ?Sized),
) {
    let mut table = Table::new(rules, game);
    for turn in 1..=turns.min(TURN_LIMIT) {
        for piece in 0..game.pieces.len() {
            let go = table.look(piece);
            see(facts_of(&table, &go, turn));
            if table.play(&go) {
                return;
            }
        }
    }
}

#[inline]
pub(crate) fn facts_of(table: &Table, go: &Go, turn: u32) -> Features {
    let (side, facing) = (table.side, table.pieces[go.piece].way);
    let (moves, turns) = (go.to != go.from, go.way != facing);
    let (moving, base) = (usize::from(go.lifted[1] - go.lifted[0]), usize::from(go.base));
    let colour = |cell: usize| usize::from(table.colours[cell]);
    let borders = |family: &Family, (row, column): (usize, usize)| {
        family.when(row == 1, 0)
            | family.when(row == side, 1)
            | family.when(column == 1, 2)
            | family.when(column == side, 3)
    };
    let ((row, column), target) = (place(go.from), place(go.to));
    let mut features = FACING.is(facing.into())
        | PIECE.is(go.piece)
        | PIECE.when(go.piece + 1 == table.count, MAX_PIECES)
        | LEVEL.is(go.lifted[0].into())
        | CARRIED.is(moving.saturating_sub(1))
        | LEFT.is(colour(go.from))
        | AHEAD.is(colour(beside(go.from, facing)))
        | BEHIND.when(turns, colour(beside(go.from, go.way)))
        | GO.is(if go.sits_out { 3 } else { usize::from(turns) })
        | GO.when(turns && !moves, 2)
        | borders(&BORDER, (row, column))
        | FAR.when(row.max(target.0) >= 12, 0)
        | FAR.when(column.max(target.1) >= 12, 1)
        | SIDE.is(side.saturating_sub(4))
        | COUNT.is(table.count.saturating_sub(4))
        | TURN.banded(turn as usize, &[2, 3, 10, 100, 1000])
        | ENDS.is(go.ends.into())
        | ROW.is((row + 1) % 2)
        | COLUMN.is((column + 2) % 3)
        | PARITY.is(turn as usize % 2)
        | HALF.is(2 * usize::from(2 * row > side) + usize::from(2 * column > side))
        | BESIDE.is(colour(beside(go.from, facing ^ 2)));
    if !go.sits_out {
        features |= DIRECTION.is(facing.into()) | DIRECTION.is(go.way.into());
    }
    if moves {
        features |= ENTERS.is(colour(go.to)) | ONTO.is(base) | borders(&REACHES, target);
        features |= HEIGHT.when(base > 0, (base + moving).wrapping_sub(2));
    }
    if moving > 1 {
        let is_top = |stance: &&Stance| {
            usize::from(stance.cell) == go.from && stance.level + 1 == go.lifted[1]
        };
        features |=
            table.pieces.iter().find(is_top).map_or(0, |top| TOP.is((top.way ^ facing).into()));
    }
    features
}
