//! Holds the packed engine's shortcuts to their claims: a cycle repeats, and a loner meets nobody.

use super::history::{EARLY_TURNS, ENTRIES, History, Position};
use super::{MAX_PIECES, POSES, Packed};
use crate::stack_game::game::{Game, Rules, TURN_LIMIT};

/// A pose and two bits of level.
const PLACE_BITS: u32 = POSES.ilog2() + 2;

/// What the engine claims of one game.
pub(crate) struct Claims {
    pub(crate) ending: Option<u32>,
    /// The pieces that it left out.
    pub(crate) loners: Vec<usize>,
}

/// The claims of a play up to `limit` with a table of `KEPT` entries, or the one about a cycle
/// that is false.
pub(crate) fn claims<const KEPT: usize>(
    rules: Rules,
    game: &Game,
    limit: u32,
) -> Result<Claims, String> {
    claims_of::<KEPT>(&mut Packed::new(game, rules), limit)
}

fn claims_of<const KEPT: usize>(packed: &mut Packed, limit: u32) -> Result<Claims, String> {
    let (mut met, mut is_true) = (Vec::with_capacity(EARLY_TURNS as usize), true);
    let ending = packed.ending_without_loners::<KEPT>(limit, &mut |position, repeats| {
        is_true &= !repeats || met.contains(position);
        met.push(*position);
    });
    let loners = (0..packed.count).filter(|piece| packed.playing >> piece & 1 == 0).collect();
    let claim = "the game repeats, at a position that it has not been in";
    is_true.then_some(Claims { ending, loners }).ok_or_else(|| claim.to_owned())
}

pub(crate) fn real_claims(rules: Rules, game: &Game) -> Result<Claims, String> {
    let mut packed = Packed::new(game, rules);
    tells_apart(&packed.position, game.pieces.len())?;
    claims_of::<ENTRIES>(&mut packed, TURN_LIMIT)
}

/// Positions that differ from this one in one bit, or in two that a rotating hash cancels.
fn near(position: Position, pieces: usize) -> impl Iterator<Item = Position> {
    let flip = |mut position: Position, slot: usize, bit: u32| {
        position[slot] ^= 1 << bit;
        position
    };
    let bits = (1..=pieces).flat_map(|slot| (0..PLACE_BITS).map(move |bit| (slot, bit)));
    bits.flat_map(move |(slot, bit)| {
        let cancels = slot < pieces && bit + 5 < PLACE_BITS;
        let one = flip(position, slot, bit);
        [one].into_iter().chain(cancels.then(|| flip(one, slot + 1, bit + 5)))
    })
}

/// Games seldom come so near to a repeat, so the table is asked directly.
fn tells_apart(position: &Position, pieces: usize) -> Result<(), String> {
    let mut history = History::<2>::default();
    let is_first = !history.repeats(2, position);
    // Nothing is stored in this turn, so each is held to the same entry.
    let is_mistaken = |other: &Position| !is_first || history.repeats(EARLY_TURNS + 2, other);
    near(*position, pieces).find(is_mistaken).map_or(Ok(()), |other| {
        Err(format!("the places {:?} repeat {:?}", &other[1..=pieces], &position[1..=pieces]))
    })
}

/// Shows a table of two entries every sequence of `length` positions out of five near ones, from
/// `first_turn` on. Returns their number.
pub(crate) fn exhaust_table(first_turn: u32, length: u32) -> Result<u64, String> {
    let base: Position =
        std::array::from_fn(|slot| if (1..=MAX_PIECES).contains(&slot) { 99 } else { 0 });
    tells_apart(&base, MAX_PIECES)?;
    let others: Vec<Position> = near(base, MAX_PIECES).collect();
    let positions =
        [base, others[0], others[1], others[others.len() / 2], others[others.len() - 1]];
    let sequences = 5_usize.pow(length);
    for number in 0..sequences {
        let sequence: Vec<usize> = (0..length).map(|at| number / 5_usize.pow(at) % 5).collect();
        let mut history = History::<2>::default();
        for (at, turn) in (0..sequence.len()).zip(first_turn..) {
            if history.repeats(turn, &positions[sequence[at]])
                && !sequence[..at].contains(&sequence[at])
            {
                let shown: Vec<_> =
                    sequence[..=at].iter().map(|&it| &positions[it][1..=MAX_PIECES]).collect();
                return Err(format!(
                    "packed calls the last a repeat, from turn {first_turn} on:\n{shown:?}"
                ));
            }
        }
    }
    Ok(sequences as u64)
}

/// The table treats turns from here on by their remainder alone.
pub(crate) const LAST_DISTINCT_TURN: u32 = EARLY_TURNS + 8;
