//! The pruned search. It allocates nothing, and each cut has its reason beside it.
//!
//! The answer does not change when a board is mirrored or transposed, or loses an empty row
//! or column. So the search keeps each board in whatever pose its last slide left it.

use super::grid::Grid;
use super::kernel::{Kernel, MAX_WEIGHED_MOVES, Slid};

/// The best code that at most `moves` moves can make.
pub(super) fn best_code<K: Kernel>(kernel: K, grid: &Grid, moves: u8) -> u8 {
    best_above(kernel, grid, moves, 0, &mut ())
}

/// Hears the claims of a search, for an audit.
pub(super) trait Listener {
    /// Whether the search may try another board. One that is stopped claims nothing.
    fn goes_on(&mut self) -> bool {
        true
    }

    /// A slide of `grid` is passed over, because it makes what `same` holds.
    fn skips(&mut self, _grid: &Grid, _mirror: bool, _same: &Grid) {}
}

impl Listener for () {}

/// As [`best_code`], where `known` has been reached in some other way.
pub(super) fn best_above<K: Kernel>(
    kernel: K,
    grid: &Grid,
    moves: u8,
    known: u8,
    listener: &mut impl Listener,
) -> u8 {
    let (top, ceiling) = top_and_ceiling(grid, moves);
    let mut search = Search { kernel, best: top.max(known), ceiling, listener };
    if search.best < ceiling {
        match moves {
            ..=5 => search.expand(grid, top, None, &mut <[Level; 5]>::default()[..moves.into()]),
            _ => search.expand(grid, top, None, &mut <[Level; 10]>::default()[..moves.into()]),
        }
    }
    search.best
}

/// The largest code now, and the largest there would be if every pair merged in every move.
fn top_and_ceiling(grid: &Grid, moves: u8) -> (u8, u8) {
    let mut counts = [0_u16; 64];
    for row in grid.used_rows() {
        for &code in &row.0[..grid.width] {
            counts[usize::from(code) % 64] += 1;
        }
    }
    let highest = |counts: &[u16; 64]| counts.iter().rposition(|&count| count > 0).unwrap_or(0);
    let top = highest(&counts);
    let mut ceiling = top;
    for _ in 0..moves {
        for code in (1..=ceiling).rev() {
            counts[code + 1] += counts[code] / 2;
            counts[code] %= 2;
        }
        ceiling += usize::from(counts[ceiling + 1] > 0);
    }
    (top as u8, ceiling as u8)
}

/// Room for the boards that one move makes.
#[derive(Default)]
struct Level {
    transposed: Grid,
    children: [Grid; 2],
}

/// How a board came about.
#[derive(Clone, Copy)]
struct LastMove<'a> {
    merged: bool,
    /// What the opposite move made of the same parent.
    sibling: &'a Grid,
}

struct Search<'a, K, L> {
    kernel: K,
    best: u8,
    ceiling: u8,
    listener: &'a mut L,
}

impl<K: Kernel, L: Listener> Search<'_, K, L> {
    /// Tries every useful move on `grid`. There is one level for each move left.
    fn expand(&mut self, grid: &Grid, top: u8, last: Option<LastMove>, levels: &mut [Level]) {
        let moves = levels.len() as u8;
        let Some((level, deeper)) = levels.split_first_mut() else {
            return;
        };
        // A move doubles the top tile at most, and nothing beats the ceiling.
        if top + moves <= self.best || self.best == self.ceiling {
            return;
        }
        if moves == 1 {
            // Here `top` equals `best`, and only a pair of top tiles can beat it.
            self.best += u8::from(self.kernel.can_merge(grid, top));
            return;
        }
        // A better tile is made of tiles at most `moves` doublings below it, worth as much in all.
        if moves <= MAX_WEIGHED_MOVES
            && self.best >= moves
            && self.kernel.weight(grid, self.best - moves) < 1 << moves
        {
            return;
        }
        if !self.listener.goes_on() {
            return;
        }
        self.kernel.transpose(grid, &mut level.transposed);
        self.slide_both_ways(&level.transposed, None, &mut level.children, deeper);
        // After a move without a merge every line holds the same tiles in the same order, so a
        // move along the same axis makes what it would have made one move earlier.
        if last.is_none_or(|last| last.merged) {
            self.slide_both_ways(grid, last, &mut level.children, deeper);
        } else if let Some(last) = last {
            self.listener.skips(grid, false, grid);
            self.listener.skips(grid, true, last.sibling);
        }
    }

    fn slide_both_ways(
        &mut self,
        grid: &Grid,
        same_axis_as: Option<LastMove>,
        [onward, back]: &mut [Grid; 2],
        deeper: &mut [Level],
    ) {
        let went_on = self.kernel.slide(grid, false, onward);
        let went_back = self.kernel.slide(grid, true, back);
        self.best = self.best.max(went_on.top).max(went_back.top);
        // Repeating a move changes nothing unless it merges.
        if same_axis_as.is_none() || went_on.merged {
            self.descend(onward, went_on, back, deeper);
        } else {
            self.listener.skips(grid, false, grid);
        }
        // The sibling has the same future and one more move to reach it.
        match same_axis_as.filter(|last| back.has_same_tiles(last.sibling)) {
            Some(last) => self.listener.skips(grid, true, last.sibling),
            None => self.descend(back, went_back, onward, deeper),
        }
    }

    fn descend(&mut self, grid: &Grid, slid: Slid, sibling: &Grid, deeper: &mut [Level]) {
        let last = LastMove { merged: slid.merged, sibling };
        self.expand(grid, slid.top, Some(last), deeper);
    }
}
