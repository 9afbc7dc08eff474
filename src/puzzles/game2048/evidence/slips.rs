//! Whether a slip changes a board's answer.

use foldhash::HashSet;

use super::situations::{Exponents, OF_A_SLIDE, Wrong, context};
use crate::harness::hash_of;
use crate::harness::seen::Seen;
use crate::harness::situations::Facts;
use crate::harness::slips::{Crossing, Slip, Slips};
use crate::puzzles::Direction;
use crate::puzzles::game2048::lines::{any_winner, best_within};
use crate::puzzles::game2048::{Board, Rules};

const WRONGS: [Wrong; 5] = [
    Wrong::DoesNotMerge,
    Wrong::Stays,
    Wrong::Vanishes,
    Wrong::MergesAgain,
    Wrong::MergesPastBlocker,
];
/// The action after those: the search leaves the whole move out.
const SKIPS_MOVE: usize = WRONGS.len();
/// More than a five-move search has, so that only ten-move searches give up.
const MOST_SLIDES: usize = 3000;

impl Slips for Rules {
    const ACTIONS: &'static [&'static str] = &[
        "does not merge",
        "stays put",
        "vanishes",
        "merges again",
        "merges past a blocker",
        "skips the move",
    ];

    /// A slip that takes something away is exposed if no sequence reaches the answer any more,
    /// and one that merges too much if some sequence passes it.
    fn exposer(self, board: &Board) -> impl FnMut(Slip) -> bool {
        let start = Exponents::of(board);
        let answer = (u32::BITS - best_within(board, self.moves()).leading_zeros()) as u8;
        let search = move |slip, target| Search::new(self, slip, target);
        // A slip that leaves one winning sequence alone cannot lower the answer.
        let mut winners = vec![search(None, answer).touching(&start, &any_winner(self, board))];
        let mut anywhere: Option<Vec<Seen>> = None;
        let is_affordable = self == Self::EASY || board.side <= 6;
        move |slip: Slip| {
            if !is_affordable {
                return false;
            }
            if matches!(
                WRONGS.get(slip.action),
                Some(Wrong::MergesAgain | Wrong::MergesPastBlocker)
            ) {
                let touching = anywhere.get_or_insert_with(|| {
                    let mut search = Search { spare_doublings: 1, ..search(None, answer + 1) };
                    search.reaches(&start);
                    search.touched
                });
                let mut search = Search { spare_doublings: 1, ..search(Some(slip), answer + 1) };
                return touching[slip.action].has(slip.when)
                    && search.reaches(&start) == Some(true);
            }
            if !winners.iter().all(|touching| touching[slip.action].has(slip.when)) {
                return false;
            }
            let mut slipped = search(Some(slip), answer);
            let reaches = slipped.reaches(&start);
            if reaches == Some(true) && winners.len() < 32 {
                let mut right = search(None, answer);
                let touching = right.touching(&start, &slipped.path);
                winners.extend(right.has_won.then_some(touching));
            }
            reaches == Some(false)
        }
    }

    fn crossings(self) -> Vec<Crossing<Board>> {
        super::ways::crossings(self)
    }

    fn cost(self, board: &Board) -> u64 {
        let start_up = if self == Self::EASY { 30 } else { 4 };
        (board.side as u64 + 2).pow(2) + start_up
    }

    fn suite_budget(self) -> (u64, u64) {
        if self == Self::EASY { (24_000, 1000) } else { (17_000, 150) }
    }
}

/// Looks for a sequence that makes the `target` tile.
struct Search {
    rules: Rules,
    slip: Option<Slip>,
    target: u8,
    /// How many doublings beyond one a move the pruning allows for.
    spare_doublings: u8,
    path: Vec<Direction>,
    met: HashSet<u64>,
    slides: usize,
    /// Without a slip: for each action, the situations in which it was open.
    touched: Vec<Seen>,
    has_won: bool,
}

impl Search {
    fn new(rules: Rules, slip: Option<Slip>, target: u8) -> Self {
        let touched = vec![Seen::default(); if slip.is_none() { SKIPS_MOVE + 1 } else { 0 }];
        let (path, met, slides) = Default::default();
        Self { rules, slip, target, spare_doublings: 0, path, met, slides, touched, has_won: false }
    }

    fn touching(&mut self, start: &Exponents, moves: &[Direction]) -> Vec<Seen> {
        let end = moves.iter().fold(start.clone(), |grid, &direction| {
            let slid = self.slide(&grid, direction).unwrap_or(grid);
            self.path.push(direction);
            slid
        });
        self.has_won = end.cells.iter().any(|&tile| tile >= self.target);
        std::mem::take(&mut self.touched)
    }

    fn slide(&mut self, grid: &Exponents, direction: Direction) -> Option<Exponents> {
        let context = context(self.rules, grid.side, &self.path, direction);
        let Some(Slip { action, when }) = self.slip else {
            self.touched[SKIPS_MOVE].add(context);
            // A search for a higher tile serves only the slips that merge too much.
            let wanted = if self.spare_doublings > 0 {
                u8::MAX << Wrong::MergesAgain as u8
            } else {
                u8::MAX
            };
            return Some(grid.slide(direction, context, wanted, &mut |facts, open| {
                let open = (0..SKIPS_MOVE).filter(|action| open >> action & 1 == 1);
                open.for_each(|action| self.touched[action].add(facts));
                None
            }));
        };
        let holds = |facts: Facts| facts & when == when;
        match WRONGS.get(action) {
            None if holds(context) => None,
            wrong => {
                let wanted = u8::from(when & OF_A_SLIDE & !context == 0) << action;
                Some(grid.slide(direction, context, wanted, &mut |facts, _| {
                    wrong.copied().filter(|_| holds(facts))
                }))
            }
        }
    }

    /// `None` if the search gave up. After a yes, `path` is the sequence.
    fn reaches(&mut self, grid: &Exponents) -> Option<bool> {
        let left = (self.rules.moves() - self.path.len()) as u8;
        // The target is made of tiles at most so many doublings below it, worth as much in all.
        let lowest = self.target.saturating_sub(left + self.spare_doublings).max(1);
        let (mut weight, mut top) = (0_u64, 0);
        for &tile in &grid.cells {
            weight += u64::from(tile >= lowest) << tile;
            top = top.max(tile);
        }
        if top >= self.target || left == 0 || weight < 1 << self.target {
            return Some(top >= self.target);
        }
        if !self.met.insert(hash_of((&grid.cells, left, self.path.last()))) {
            return Some(false);
        }
        for direction in Direction::ALL {
            self.slides += 1;
            if self.slides > MOST_SLIDES {
                return None;
            }
            if let Some(slid) = self.slide(grid, direction) {
                self.path.push(direction);
                if self.reaches(&slid)? {
                    return Some(true);
                }
                self.path.pop();
            }
        }
        Some(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::harness::{Generate, Range, Shape, slips};
    use crate::puzzles::game2048::{Array, Engine};

    #[test]
    fn without_a_slip_the_telling_slide_is_right() {
        for index in 0..300 {
            let board = Rules::EASY.generate_at(1, index, Range::Harness, Shape::default());
            for direction in Direction::ALL {
                let slid = Exponents::of(&board).slide(direction, 0, u8::MAX, &mut |_, _| None);
                assert!(slid == Exponents::of(&Array.slide(&board, direction)), "{board}");
            }
        }
    }

    #[test]
    fn a_slip_is_exposed_only_where_it_changes_the_answer() {
        let exposed = |text: &str, name: &str| {
            let slip = slips::all::<Rules>().into_iter().find(|slip| slip.name::<Rules>() == name);
            Rules::EASY.exposer(&text.parse().unwrap())(slip.unwrap())
        };
        assert!(exposed("2  2 2  0 0", "does not merge when value=2"));
        assert!(!exposed("2  2 2  0 0", "does not merge when direction=left"));
        assert!(exposed("3  2 4 2  8 16 8  4 32 4", "merges past a blocker when line=an-inner"));
        assert!(!exposed("3  2 4 2  8 16 8  4 32 4", "merges again when line=an-inner"));
    }
}
