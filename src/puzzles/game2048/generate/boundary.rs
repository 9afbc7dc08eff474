//! The suite's boards at the boundaries of the statement.

use std::collections::HashSet;

use fastrand::Rng;

use super::full_line::{self, FullLine};
use super::{STATEMENT, chain, mixes, with_answer};
use crate::harness::Shape;
use crate::puzzles::Direction::{self, Down, Left, Right, Up};
use crate::puzzles::game2048::board::{Board, Rules};
use crate::puzzles::game2048::lines::{best_within, line_cells};
use crate::puzzles::layout::MAX_SIDE;
use crate::puzzles::pick;

pub(crate) fn boundary_cases(rules: Rules, rng: &mut Rng) -> Vec<(String, Board)> {
    let mut cases = Vec::new();
    for exponent in 1..=18 {
        if let Ok(board) = with_answer(rules, rng, Shape::default(), 1 << exponent) {
            cases.push((format!("answer-{}", 1 << exponent), board));
        }
    }
    for side in [1, 2, 3, MAX_SIDE] {
        cases.push((format!("all-1024-n{side}"), Board::from_fn(side, |_| 1024)));
        let mut lone = Board::empty(side);
        lone[(side - 1, side - 1)] = 8;
        cases.push((format!("one-tile-n{side}"), lone));
    }
    for side in [2, 3, 4, MAX_SIDE] {
        let mut boards = std::iter::repeat_with(|| mixes::nothing_merges(rng, side, &STATEMENT));
        let full = boards.find(|board| board.tiles().count() == side * side);
        cases.extend(full.map(|board| (format!("stuck-n{side}"), board)));
    }
    for edge in Direction::ALL {
        let board = mixes::one_pair_on_edge(rng, MAX_SIDE, edge, &STATEMENT);
        cases.push((format!("deciding-pair-{edge}-edge"), board));
    }
    for (name, direction) in [("row", Left), ("column", Up)] {
        let line = |tile_at: &dyn Fn(usize) -> u32| {
            let mut board = Board::empty(MAX_SIDE);
            for (step, cell) in line_cells(MAX_SIDE, MAX_SIDE - 1, direction).enumerate() {
                board[cell] = tile_at(step);
            }
            board
        };
        cases.push((format!("run-of-20-in-last-{name}"), line(&|_| 2)));
        cases.push((format!("ten-pairs-in-last-{name}"), line(&|step| 2 << (step / 2))));
        let far_apart = line(&|step| if step % (MAX_SIDE - 1) == 0 { 256 } else { 0 });
        cases.push((format!("pair-far-apart-in-last-{name}"), far_apart));
    }
    for side in [4, 5, 6, 7, 8, 9, 10, 11, 13, 16, 17, 19, MAX_SIDE] {
        let mut boards = std::iter::repeat_with(|| {
            let plan: Vec<Direction> =
                (0..rules.moves()).map(|_| pick(rng, &Direction::ALL)).collect();
            chain::following(rng, side, &plan, &STATEMENT)
        });
        let tight = |board: &Board| {
            best_within(board, rules.moves()) > best_within(board, rules.moves() - 1)
        };
        cases.extend(boards.find(tight).map(|board| (format!("every-move-counts-n{side}"), board)));
    }
    // Ten moves leave so much slack that a single winner is not found in reasonable time.
    if rules == Rules::EASY {
        cases.extend(single_winners(rules, rng));
        for first in Direction::ALL {
            // As sparse as can be found: a slow program leaves no time to shrink it.
            let found =
                (0..3000).filter_map(|_| full_line::attempt(rng, MAX_SIDE, first, &STATEMENT));
            let board = found.map(FullLine::thinned).min_by_key(|board| board.tiles().count());
            cases.extend(board.map(|board| (format!("end-of-full-line-{first}"), board)));
        }
    }
    cases
}

/// Boards with one winning sequence: some with a triple repeat or a double reversal, then others
/// that add new pairs of consecutive moves. The search finds no board for some sequences.
fn single_winners(rules: Rules, rng: &mut Rng) -> Vec<(String, Board)> {
    let moves = rules.moves();
    let pairs = |plan: &[Direction]| -> Vec<(usize, Direction, Direction)> {
        (1..moves).map(|index| (index, plan[index - 1], plan[index])).collect()
    };
    let cycles: [&[Direction]; 4] = [
        &[Left, Left, Left, Up, Right],
        &[Left, Down, Down, Down, Right],
        &[Right, Left, Right, Down, Left],
        &[Right, Up, Down, Up, Left],
    ];
    let mut regular =
        cycles.into_iter().map(|cycle| cycle.iter().copied().cycle().take(moves).collect());
    let mut covered = HashSet::new();
    let mut cases = Vec::new();
    for _ in 0..60 {
        let fresh = |plan: &Vec<Direction>| {
            pairs(plan).iter().filter(|pair| !covered.contains(*pair)).count()
        };
        let random_plans =
            (0..200).map(|_| (0..moves).map(|_| pick(rng, &Direction::ALL)).collect());
        let Some(plan) = regular
            .next()
            .or_else(|| random_plans.max_by_key(fresh).filter(|plan| fresh(plan) > 0))
        else {
            break;
        };
        let attempt = |index: usize| chain::narrowed(rng, 4 + index / 8, &plan, &STATEMENT, 1500);
        if let Some((board, _)) = (0..32).map(attempt).find(|&(_, unique)| unique) {
            covered.extend(pairs(&plan));
            let letters: String =
                plan.iter().filter_map(|step| step.to_string().chars().next()).collect();
            cases.push((format!("only-{letters}-wins"), board));
        }
    }
    cases
}
