//! Boards built around a chosen move sequence.
//!
//! On a random board many sequences tie, and the answer hides a mistake in any one of them.
//! Here the plan is played first, on tiles without values, and neighbours merge at random. The
//! values are chosen afterwards to make exactly that happen, and to let one tile, the hero, win.

use twinboard_core::spec::extras::{Rng, pick};

use super::mixes::Exponents;
use crate::game2048::board::Board;
use crate::game2048::lines::{best_within, count_winners, line_cells, play};
use crate::grid::direction::Direction;

/// A tile at some moment: its starting cell, and how often it has doubled since.
type Moment = (usize, u32);

/// What playing the plan demands of the starting values.
struct Demands {
    hero: usize,
    /// The chances in a hundred that the hero merges with a neighbour, and that two others do.
    percents: [u8; 2],
    doublings: Vec<u32>,
    /// For a tile that was swallowed: its host at that moment.
    hosts: Vec<Option<Moment>>,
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
    let percent_filled =
        pick(rng, &[10, 20, 35, 55, 75, 90, 100, 100][if side > 7 { 0 } else { 2 }..]);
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
        percents: [90, pick(rng, &[0, 10, 30, 50, 70, 90])],
        doublings: vec![0; side * side],
        hosts: vec![None; side * side],
        differ: Vec::new(),
    };
    plan.iter().fold(start.clone(), |board, &direction| demands.slide(rng, &board, direction));
    let tops = demands.choose_tops(rng, is_filled, exponents);
    start.map_tiles(|label| {
        let (root, depth) = demands.lineage((label as usize - 1, 0));
        1 << tops[root].saturating_sub(depth).clamp(*exponents.start(), *exponents.end())
    })
}

impl Demands {
    fn slide(&mut self, rng: &mut Rng, board: &Board, direction: Direction) -> Board {
        let mut next = Board::empty(board.side);
        let mut settled: Vec<usize> = Vec::with_capacity(board.side);
        for line in 0..board.side {
            let cells = || line_cells(board.side, line, direction);
            let mut may_merge = false;
            for tile in cells().filter_map(|cell| (board[cell] as usize).checked_sub(1)) {
                let waiting = settled.last_mut().filter(|_| may_merge);
                let merged = waiting.is_some_and(|waiting| self.meet(rng, waiting, tile));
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
    fn meet(&mut self, rng: &mut Rng, waiting: &mut usize, tile: usize) -> bool {
        let (host, guest) = if tile == self.hero { (tile, *waiting) } else { (*waiting, tile) };
        let merges = rng.u8(..100) < self.percents[usize::from(host != self.hero)];
        if merges {
            self.hosts[guest] = Some((host, self.doublings[host]));
            self.doublings[host] += 1;
            *waiting = host;
        } else {
            self.differ.push([host, guest].map(|tile| (tile, self.doublings[tile])));
        }
        merges
    }

    /// The tile that this one ends up in, and how often it doubles until then.
    fn lineage(&self, (tile, doubled): Moment) -> (usize, u32) {
        let (root, later) = self.hosts[tile].map_or((tile, 0), |host| self.lineage(host));
        (root, later + self.doublings[tile] - doubled)
    }

    /// The last exponent of each tile that survives: the hero's first, the others greedily below it.
    fn choose_tops(&self, rng: &mut Rng, is_filled: &[bool], exponents: &Exponents) -> Vec<u32> {
        let (low, high) = (*exponents.start(), *exponents.end());
        // For each survivor, the least and the most doublings of any tile that went into it.
        let mut depths = vec![(u32::MAX, 0); is_filled.len()];
        for tile in (0..is_filled.len()).filter(|&tile| is_filled[tile]) {
            let (root, depth) = self.lineage((tile, 0));
            depths[root] = (depths[root].0.min(depth), depths[root].1.max(depth));
        }
        let mut rivals: Vec<[Moment; 2]> = Vec::with_capacity(2 * self.differ.len());
        for pair in &self.differ {
            let [a, b] = pair.map(|moment| self.lineage(moment));
            rivals.extend([[a, b], [b, a]]);
        }
        rivals.sort_unstable_by_key(|[own, _]| own.0);

        let allowed =
            |root: usize| low + depths[root].1..=(high + depths[root].0).max(low + depths[root].1);
        let (lowest, highest) = allowed(self.hero).into_inner();
        let drawn = rng.u32(lowest..=highest);
        let hero_top = pick(rng, &[lowest, drawn, drawn.midpoint(highest), highest, highest]);
        let ceiling = hero_top.saturating_sub(pick(rng, &[1, 2, 3, 5]));
        let mut tops = vec![None; is_filled.len()];
        tops[self.hero] = Some(hero_top);
        for group in
            rivals.chunk_by(|a, b| a[0].0 == b[0].0).filter(|group| group[0][0].0 != self.hero)
        {
            let root = group[0][0].0;
            let clashes = |top: u32| {
                let clash = |&[(_, own), (other, theirs)]: &[Moment; 2]| {
                    tops[other].is_some_and(|other: u32| other + own == top + theirs)
                };
                group.iter().any(clash)
            };
            let (lowest, highest) = allowed(root).into_inner();
            let first = rng.u32(lowest..=ceiling.clamp(lowest, highest));
            tops[root] =
                (lowest..=first).rev().chain(first + 1..=highest).find(|&top| !clashes(top));
        }
        tops.into_iter().zip(depths).map(|(top, (_, most))| top.unwrap_or(low + most)).collect()
    }
}

/// The fewest winning sequences a board can have: whatever the last move merges, its opposite
/// merges too.
pub(crate) const ONE_WINNER: usize = 2;

/// Draws from [`following`], and then hill-climbs, towards a board on which only `plan` wins.
pub(crate) fn narrowed(
    rng: &mut Rng,
    side: usize,
    plan: &[Direction],
    exponents: &Exponents,
    steps: usize,
) -> Board {
    const MANY: usize = 24;
    let winners = |board: &Board, cap: usize| {
        let reached = play(board, plan).largest();
        if reached <= best_within(board, plan.len() - 1) {
            return if reached < best_within(board, plan.len()) { usize::MAX } else { MANY };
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
        // One cell seldom matters on a large board.
        if fewest >= MANY || side > 6 {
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
    board
}

/// A board that would give more if one move could be played twice over, so that a program that
/// merges too much in that move is seen to.
pub(crate) fn one_move_short(
    rng: &mut Rng,
    side: usize,
    plan: &[Direction],
    exponents: &Exponents,
) -> Board {
    let mut longer = plan.to_vec();
    let doubled = rng.usize(..plan.len());
    longer.insert(doubled, plan[doubled]);
    let mut boards =
        std::iter::repeat_with(|| following(rng, side, &longer, exponents)).take(8).peekable();
    let first = boards.peek().cloned().unwrap_or_else(|| Board::empty(side));
    boards
        .find(|board| play(board, &longer).largest() > best_within(board, plan.len()))
        .unwrap_or(first)
}
