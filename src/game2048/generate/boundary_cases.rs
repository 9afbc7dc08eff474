//! The ways in which the last move, one more, or a run of quiet moves can decide a board.

use twinboard_core::spec::extras::{Boundary, Family, Features, in_parallel, pick, rng_at};

use super::chain::following;
use super::mixes::STATEMENT;
use super::quiet::first_merge_on;
use crate::game2048::faults::line::{Action, slide_board};
use crate::game2048::features::{DIRECTION, GAP, LANDS, LINE, PREVIOUS, context};
use crate::game2048::lines::{best_within, play};
use crate::game2048::{Board, Rules};
use crate::grid::direction::Direction;
use crate::hash_tables::HashSet;

const SEED: u64 = 5;

pub(crate) fn boundary_cases(rules: Rules) -> Vec<Boundary<Board>> {
    let found = in_parallel(if rules == Rules::EASY { 100_000 } else { 10_000 }, |index| {
        let rng = &mut rng_at(SEED, index);
        let (side, length) = (rng.usize(3..=5), rules.moves() + rng.usize(..2));
        let plan: Vec<Direction> = (0..length).map(|_| pick(rng, &Direction::ALL)).collect();
        of_board(rules, &following(rng, side, &plan, &STATEMENT))
    });
    found.into_iter().flatten().chain(quiet_stretches(rules)).collect()
}

/// For each allowed move, boards on which the first merge needs just that many.
fn quiet_stretches(rules: Rules) -> Vec<Boundary<Board>> {
    in_parallel(30 * rules.moves() as u64, |index| {
        let rng = &mut rng_at(SEED, index);
        let (side, wanted) = (rng.usize(3..=5), 1 + index as usize % rules.moves());
        let case = first_merge_on(rng, side, wanted, 3000);
        let moves = (1..=rules.moves()).find(|&moves| best_within(&case, moves) > case.largest());
        Boundary { name: "first-merge".to_owned(), case, ways: vec![1 << moves.unwrap_or(0)] }
    })
}

fn of_board(rules: Rules, board: &Board) -> Vec<Boundary<Board>> {
    let (moves, answer) = (rules.moves(), best_within(board, rules.moves()));
    let merges = |length, tile, wrong| last_merges(board, length, tile, wrong);
    // To lose the answer, a program must lose every merge that makes it. Whatever one move merges
    // its opposite merges too, so the direction can be told only up to that.
    let mut needed: Option<Vec<Features>> = None;
    if best_within(board, moves - 1) < answer {
        for features in merges(moves, answer, Action::DoesNotMerge) {
            let axis =
                DIRECTION.is(usize::from(features & (DIRECTION.is(0) | DIRECTION.is(1)) == 0) * 2);
            let own = ways(features & !DIRECTION.all() | axis);
            needed.get_or_insert_with(|| own.clone()).retain(|way| own.contains(way));
        }
    }
    // To pass the answer, one merge too many is enough.
    let any =
        |length, wrong| merges(length, 2 * answer, wrong).into_iter().flat_map(ways).collect();
    let boundaries = [
        ("last-move", needed.unwrap_or_default()),
        ("last-move-must-not-merge-twice", any(moves, Action::MergesAgain)),
        ("last-move-is-blocked", any(moves, Action::MergesPastBlocker)),
        ("one-move-more", any(moves + 1, Action::DoesNotMerge)),
    ];
    let crossing = |(name, mut ways): (&str, Vec<Features>)| {
        ways.sort_unstable();
        ways.dedup();
        (!ways.is_empty()).then(|| Boundary { name: name.to_owned(), case: board.clone(), ways })
    };
    boundaries.into_iter().filter_map(crossing).collect()
}

/// The direction with each kind of merge: after which move, in which line, across what gap, and
/// whether at the wall.
fn ways(features: Features) -> Vec<Features> {
    let first_or_other = |family: &Family| family.is(usize::from(features & family.is(0) == 0));
    let kinds = [
        features & PREVIOUS.all(),
        features & LINE.all(),
        first_or_other(&GAP),
        first_or_other(&LANDS),
    ];
    kinds.map(|kind| features & DIRECTION.all() | kind).into()
}

/// The features of each merge that could make `tile` on move number `length`: a right one if it is
/// open to `DoesNotMerge`, or else that wrong one.
fn last_merges(board: &Board, length: usize, tile: u32, wrong: Action) -> Vec<Features> {
    if board.tiles().sum::<u32>() < tile {
        return Vec::new();
    }
    let mut reached = HashSet::from_iter([(board.clone(), Direction::Up)]);
    for left in (1..length).rev() {
        let steps = reached.iter().flat_map(|(board, _)| {
            Direction::ALL.map(|direction| (play(board, &[direction]), direction))
        });
        let least = if wrong == Action::DoesNotMerge { tile } else { tile / 2 };
        reached = steps.filter(|(board, _)| best_within(board, left) >= least).collect();
    }
    let mut found = Vec::new();
    for (board, previous) in reached {
        let rules = Rules { moves: length };
        for direction in Direction::ALL {
            let context = context(rules, board.side, &[previous], direction);
            let mut open = Vec::new();
            slide_board(&board, direction, context, wrong.bit(), |features, _| {
                open.push(features);
                None
            });
            // Each is taken alone, to see whether it is one that decides.
            for (chosen, &features) in open.iter().enumerate() {
                let mut met = 0;
                let slid = slide_board(&board, direction, context, wrong.bit(), |_, _| {
                    met += 1;
                    let is_chosen = met == chosen + 1;
                    (is_chosen != (wrong == Action::DoesNotMerge)).then_some(wrong)
                });
                found.extend(slid.cells.contains(&tile).then_some(features));
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use twinboard_core::Cases;

    use crate::game2048::engines::array::{slide_line, slide_lines};
    use crate::game2048::lines::best_within;
    use crate::game2048::{Array, Board, Engine, Rules};
    use crate::grid::direction::Direction;
    use crate::grid::direction::Direction::{Down, Left, Right, Up};

    type Line = fn(&[u32], &mut [u32]);

    /// The answer of a search whose last move, in these directions, slides by `wrong`.
    fn answer(board: &Board, moves: usize, directions: &[Direction], wrong: Line) -> u32 {
        let after = |direction| match moves {
            1 if directions.contains(&direction) => slide_lines(board, direction, wrong).largest(),
            1 => Array.slide(board, direction).largest(),
            _ => answer(&Array.slide(board, direction), moves - 1, directions, wrong),
        };
        Direction::ALL.map(after).into_iter().fold(0, u32::max)
    }

    fn tiles(line: &[u32]) -> Vec<u32> {
        line.iter().copied().filter(|&tile| tile > 0).collect()
    }

    /// Only the largest tile counts after the last move, so these write no more than that.
    fn merges_only(line: &[u32], out: &mut [u32], touching: bool) {
        let placed: Vec<_> = line.iter().enumerate().filter(|(_, tile)| **tile > 0).collect();
        let pairs = placed
            .windows(2)
            .filter(|pair| pair[0].1 == pair[1].1 && (pair[0].0 + 1 == pair[1].0) == touching);
        out[0] = pairs.map(|pair| 2 * pair[0].1).chain(line.iter().copied()).fold(0, u32::max);
    }

    /// The answer of a search that gives a branch up after `patience` moves in a row without a merge.
    fn impatient(board: &Board, moves: usize, patience: usize, quiet: usize) -> u32 {
        let after = |next: Board| {
            let quiet = if next.tiles().count() == board.tiles().count() { quiet + 1 } else { 0 };
            impatient(&next, moves - 1, patience, quiet)
        };
        let ways = Direction::ALL.into_iter().filter(|_| moves > 0 && quiet < patience);
        ways.map(|way| Array.slide(board, way))
            .filter(|next| next != board)
            .map(after)
            .fold(board.largest(), u32::max)
    }

    #[test]
    fn the_suite_catches_a_search_that_gives_up_after_any_run_of_quiet_moves() {
        for rules in [Rules::EASY, Rules::HARD] {
            let (boards, moves) = (Cases::new(rules).suite(), rules.moves());
            for patience in 1..moves {
                let is_caught = |board: &Board| {
                    board.side <= 5
                        && impatient(board, moves, patience, 0) != best_within(board, moves)
                };
                assert!(boards.iter().rev().any(is_caught), "{moves} moves, patience {patience}");
            }
        }
    }

    #[test]
    fn the_suite_shows_each_kind_of_wrong_merge_in_each_direction_of_the_last_move() {
        let mut boards = Cases::new(Rules::EASY).suite();
        boards.retain(|board| board.side <= 5);
        let is_shown = |directions: &[Direction], wrong: Line| {
            boards
                .iter()
                .rev()
                .any(|board| answer(board, 5, directions, wrong) != best_within(board, 5))
        };
        let too_few: [Line; 2] =
            [|line, out| merges_only(line, out, true), |line, out| merges_only(line, out, false)];
        for axis in [[Left, Right], [Up, Down]] {
            assert!(too_few.into_iter().all(|wrong| is_shown(&axis, wrong)), "{axis:?}");
        }
        let too_many: [Line; 2] = [
            |line, out| {
                slide_line(line, out);
                let again = tiles(line)
                    .windows(3)
                    .find(|run| run[0] == run[1] && run[2] == 2 * run[0])
                    .map(|run| 2 * run[2]);
                out[0] = out[0].max(again.unwrap_or(0));
            },
            |line, out| {
                slide_line(line, out);
                let past = tiles(line)
                    .windows(3)
                    .filter(|run| run[0] == run[2])
                    .map(|run| 2 * run[0])
                    .max();
                out[0] = out[0].max(past.unwrap_or(0));
            },
        ];
        for direction in Direction::ALL {
            assert!(too_many.into_iter().all(|wrong| is_shown(&[direction], wrong)), "{direction}");
        }
    }
}
