//! The features about one tile in one slide.

use twinboard_core::spec::extras::{Families, Family, Features};

use super::Rules;
use crate::grid::direction::Direction;

pub(crate) const DIRECTION: Family =
    Family::START.then("direction", &["right", "left", "up", "down"]);
pub(crate) const MOVE: Family =
    DIRECTION.then("move", &["first", "second", "third", "fourth", "fifth or later", "last"]);
pub(crate) const PREVIOUS: Family =
    MOVE.then("previous", &["the same way", "the opposite way", "across"]);
pub(crate) const SIDE: Family =
    PREVIOUS.then("n", &["2", "3", "4", "5", "6 to 9", "10 to 15", "16 to 19", "20"]);
pub(crate) const PARITY: Family = SIDE.then("parity", &["even", "odd"]);
pub(crate) const LINE: Family = PARITY.then("line", &["the first", "an inner", "the last"]);
pub(crate) const FILL: Family = LINE.then("fill", &["not full", "full"]);
pub(crate) const PLACE: Family =
    FILL.then("place", &["next to the wall", "in mid-line", "at the far end"]);
pub(crate) const LANDS: Family = PLACE.then("lands", &["0", "1", "2", "3 to 8", "9 or more"]);
pub(crate) const GAP: Family = LANDS.then("gap", &["0", "1", "2", "3 to 9", "10 or more"]);
pub(crate) const MERGES: Family = GAP.then("merges-before", &["0", "1", "2", "3 or more"]);
pub(crate) const MEETS: Family = MERGES
    .then("meets", &["the wall", "its equal", "a smaller tile", "a larger tile", "a merged equal"]);
pub(crate) const VALUE: Family = MEETS.then(
    "value",
    &["2", "4", "8", "16 to 64", "128 to 256", "512", "1024", "2048 to 8192", "16384 or more"],
);
pub(crate) const LINE_NUMBER: Family = VALUE.then("line-mod-3", &["0", "1", "2"]).held_back();
pub(crate) const TILES: Family =
    LINE_NUMBER.then("tiles-in-line", &["1", "2", "3", "4", "5 or more"]);
pub(crate) const TRAVELS: Family = TILES.then("travels", &["0", "1", "2", "3", "4 or more"]);
pub(crate) const POWER: Family = TRAVELS.then("power", &["even", "odd"]);
pub(crate) const HALF: Family = POWER.then("half", &["near", "far"]);

/// Only named faults ask this.
pub(crate) const GAP_NEAR: Family = HALF.then("gap-near", &["inside the last pair", "nowhere"]);

pub(crate) const FAMILIES: Families = &[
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

/// The features that [`context`] may give.
pub(crate) const OF_A_SLIDE: Features =
    DIRECTION.all() | MOVE.all() | PREVIOUS.all() | SIDE.all() | PARITY.all();

/// The features that hold for a whole slide.
pub(crate) fn context(
    rules: Rules,
    side: usize,
    before: &[Direction],
    direction: Direction,
) -> Features {
    let previous = before.last().map_or(0, |&last| PREVIOUS.is(last as usize ^ direction as usize));
    DIRECTION.is(direction as usize)
        | MOVE.is(before.len().min(4))
        | MOVE.when(before.len() + 1 == rules.moves(), 5)
        | previous
        | SIDE.banded(side, &[3, 4, 5, 6, 10, 16, 20])
        | PARITY.is(side % 2)
}
