//! Boards built around a chosen move sequence.
//!
//! On a random board many sequences tie, and the answer hides a mistake in any one of them.
//! Here the plan is played first, on tiles without values. One tile, the hero, swallows a
//! neighbour at nearly every move; afterwards the values are chosen to make exactly that happen.

use fastrand::Rng;

use super::Exponents;
use crate::puzzles::game2048::board::Board;
use crate::puzzles::game2048::lines::{best_within, count_winners, line_cells, play};
use crate::puzzles::{Direction, pick};

/// A tile at some moment: its starting cell, and how often it has doubled since.
type Moment = (usize, u32);

/// What playing the plan demands of the starting values.
struct Demands {
    hero: usize,
    doublings: Vec<u32>,
    /// For each tile, the moment whose value it must start with: its own, unless it is swallowed.
    matches: Vec<Moment>,
    /// Neighbours that did not merge.
    differ: Vec<[Moment; 2]>,
}

/// A board on which `plan` doubles one tile again and again.
pub(crate) fn following(
    rng: &mut Rng,
    side: usize,
    plan: &[Direction],
    exponents: &Exponents,
) -> Board {
    let percent_filled = pick(rng, &[35, 55, 75, 90, 100]);
    let on_edge = |rng: &mut Rng| {
        let anywhere = rng.usize(..side);
        pick(rng, &[0, side - 1, side - 1, anywhere, anywhere])
    };
    let hero = on_edge(rng) * side + on_edge(rng);
    let is_filled: Vec<bool> =
        (0..side * side).map(|cell| cell == hero || rng.u8(..100) < percent_filled).collect();
    around_hero(rng, side, hero, &is_filled, plan, exponents)
}

/// As [`following`], with the hero's starting cell and the other tiles' given.
pub(crate) fn around_hero(
    rng: &mut Rng,
    side: usize,
    hero: usize,
    is_filled: &[bool],
    plan: &[Direction],
    exponents: &Exponents,
) -> Board {
    // Each tile holds its starting cell, plus one to tell it from an empty cell.
    let start = Board::from_fn(side, |(row, column)| {
        let cell = row * side + column;
        if is_filled[cell] { cell as u32 + 1 } else { 0 }
    });
    let mut demands = Demands {
        hero,
        doublings: vec![0; side * side],
        matches: (0..side * side).map(|cell| (cell, 0)).collect(),
        differ: Vec::new(),
    };
    let percent_merging = pick(rng, &[0, 10, 30, 70]);
    plan.iter().fold(start.clone(), |board, &direction| {
        demands.slide(rng, &board, direction, percent_merging)
    });
    let chosen = demands.choose_exponents(rng, exponents);
    start.map_tiles(|label| {
        let (tile, doublings) = demands.matches[label as usize - 1];
        1 << (chosen[tile] + doublings).min(*exponents.end())
    })
}

impl Demands {
    fn slide(
        &mut self,
        rng: &mut Rng,
        board: &Board,
        direction: Direction,
        percent_merging: u8,
    ) -> Board {
        let mut next = Board::empty(board.side);
        let mut settled: Vec<usize> = Vec::with_capacity(board.side);
        for line in 0..board.side {
            let cells = || line_cells(board.side, line, direction);
            let mut may_merge = false;
            for tile in cells().filter_map(|cell| (board[cell] as usize).checked_sub(1)) {
                let waiting = settled.last_mut().filter(|_| may_merge);
                let merged =
                    waiting.is_some_and(|waiting| self.meet(rng, waiting, tile, percent_merging));
                if !merged {
                    settled.push(tile);
                }
                may_merge = !merged;
            }
            for (cell, tile) in cells().zip(settled.drain(..)) {
                next[cell] = tile as u32 + 1;
            }
        }
        next
    }

    /// Decides whether two neighbours merge. If they do, `waiting` becomes the survivor.
    fn meet(
        &mut self,
        rng: &mut Rng,
        waiting: &mut usize,
        tile: usize,
        percent_merging: u8,
    ) -> bool {
        let is_free = |tile: usize| tile != self.hero && self.doublings[tile] == 0;
        let (host, guest) = if is_free(tile) { (*waiting, tile) } else { (tile, *waiting) };
        let percent = if host == self.hero { 85 } else { percent_merging };
        let merges = is_free(guest) && rng.u8(..100) < percent;
        if merges {
            self.matches[guest] = (host, self.doublings[host]);
            self.doublings[host] += 1;
            *waiting = host;
        } else {
            self.differ.push([host, guest].map(|tile| (tile, self.doublings[tile])));
        }
        merges
    }

    /// Colours the tiles greedily, hero first, keeping the others below the hero's last value.
    fn choose_exponents(&self, rng: &mut Rng, exponents: &Exponents) -> Vec<u32> {
        let (low, high) = (*exponents.start(), *exponents.end());
        let mut rivals: Vec<(usize, u32, Moment)> = Vec::with_capacity(2 * self.differ.len());
        for pair in &self.differ {
            let [a, b] =
                pair.map(|(tile, extra)| (self.matches[tile].0, self.matches[tile].1 + extra));
            rivals.extend([(a.0, a.1, b), (b.0, b.1, a)]);
        }
        rivals.sort_unstable_by_key(|rival| rival.0);

        let highest_start = (high + 1).saturating_sub(self.doublings[self.hero].max(1)).max(low);
        let hero_start = rng.u32(low..=highest_start).max(rng.u32(low..=highest_start));
        let palette_top =
            (hero_start + pick(rng, &[0, 1, 2, 4])).saturating_sub(1).clamp(low + 2, high);
        let mut chosen = vec![None; self.doublings.len()];
        chosen[self.hero] = Some(hero_start);
        for group in rivals.chunk_by(|a, b| a.0 == b.0).filter(|group| group[0].0 != self.hero) {
            let clashes = |exponent: u32| {
                let clash = |&(_, own, (other, theirs)): &(usize, u32, Moment)| {
                    chosen[other].is_some_and(|start: u32| start + theirs == exponent + own)
                };
                group.iter().any(clash)
            };
            let first = rng.u32(low..=palette_top);
            let mut options = (low..=first).rev().chain(first + 1..=high);
            chosen[group[0].0] = options.find(|&exponent| !clashes(exponent));
        }
        chosen.into_iter().map(|start| start.unwrap_or(low)).collect()
    }
}

/// The fewest winning sequences a board can have: whatever the last move merges, its opposite
/// merges too.
pub(crate) const ONE_WINNER: usize = 2;

/// Hill-climbs from [`following`] towards a board on which only `plan` wins. Returns the board
/// and whether it got there.
pub(crate) fn narrowed(
    rng: &mut Rng,
    side: usize,
    plan: &[Direction],
    exponents: &Exponents,
    steps: usize,
) -> (Board, bool) {
    const MANY: usize = 48;
    let winners = |board: &Board, cap: usize| {
        let reached = play(board, plan).largest();
        if reached < best_within(board, plan.len()) {
            return usize::MAX;
        }
        count_winners(board, plan.len(), reached, cap.min(MANY))
    };
    let mut board = following(rng, side, plan, exponents);
    let mut fewest = winners(&board, MANY);
    for _ in 0..steps {
        if fewest == ONE_WINNER {
            break;
        }
        let mut edited = board.clone();
        if fewest >= MANY {
            edited = following(rng, side, plan, exponents);
        } else {
            let (copied, fresh) = (pick(rng, &board.cells), 1 << rng.u32(exponents.clone()));
            edited.cells[rng.usize(..side * side)] = pick(rng, &[0, copied, copied, fresh]);
        }
        let count = winners(&edited, fewest.saturating_add(1));
        if count <= fewest {
            (board, fewest) = (edited, count);
        }
    }
    (board, fewest == ONE_WINNER)
}
