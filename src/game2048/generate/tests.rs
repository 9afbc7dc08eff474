use std::collections::HashSet;
use std::sync::LazyLock;

use twinboard_core::spec::extras::{Wanted, rng_at};
use twinboard_core::{Cases, Range};

use super::answer::with_answer;
use super::{aimed, chain};
use crate::game2048::lines::{best_within, count_winners, line_cells, play, shortest_winner};
use crate::game2048::{Board, Rules};
use crate::grid::direction::Direction;
use crate::grid::symmetry::opposite;

static SAMPLE: LazyLock<Vec<Board>> = LazyLock::new(|| sample(Range::Statement, 6000));

fn sample(range: Range, count: u64) -> Vec<Board> {
    let board = |index| aimed::board(Rules::EASY, &mut rng_at(7, index), Wanted::any(range));
    (0..count).map(board).collect()
}

fn answer(board: &Board) -> u32 {
    best_within(board, 5)
}

#[test]
fn stays_in_range_and_reaches_every_size() {
    assert!(SAMPLE.iter().all(|board| Cases::new(Rules::EASY).contains(board)));
    assert_eq!(SAMPLE.iter().map(Board::side).collect::<HashSet<_>>(), (1..=20).collect());
    let wide = sample(Range::Harness, 2000);
    assert!(wide.iter().all(|board| Cases::new(Rules::EASY).range(Range::Harness).contains(board)));
    let tiles: HashSet<u32> = wide.iter().flat_map(Board::tiles).collect();
    assert_eq!(tiles, (0..=20).map(|exponent| 1 << exponent).collect());
    assert!(wide.iter().any(|board| board.largest() == 0));
}

#[test]
fn reaches_every_answer() {
    let answers: HashSet<u32> = SAMPLE.iter().map(answer).collect();
    assert_eq!(answers, (1..=15).map(|exponent| 1 << exponent).collect());
}

#[test]
fn reaches_single_winners_of_every_shape() {
    let winners: Vec<Vec<Direction>> = (SAMPLE.iter())
        .filter(|board| count_winners(board, 5, answer(board), 3) == chain::ONE_WINNER)
        .map(|board| shortest_winner(board, 5, |board, step| play(board, &[step]), best_within))
        .collect();
    assert!(winners.len() > 100, "only {}", winners.len());
    for direction in Direction::ALL {
        assert!(winners.iter().any(|plan| plan[0] == direction));
        for second in [direction, opposite(direction)] {
            let has_pair = |plan: &Vec<Direction>| {
                plan[..4].windows(2).any(|pair| pair == [direction, second])
            };
            assert!(winners.iter().any(has_pair), "no {direction}, {second}");
        }
    }
}

#[test]
fn reaches_ten_merges_in_one_line() {
    let halves_a_full_line = |board: &Board| {
        let row_tiles = |board: &Board, row| {
            line_cells(20, row, Direction::Left).filter(|&cell| board[cell] > 0).count()
        };
        let slid = play(board, &[Direction::Left]);
        (0..20).any(|row| row_tiles(board, row) == 20 && row_tiles(&slid, row) == 10)
    };
    assert!(SAMPLE.iter().filter(|board| board.side() == 20).any(halves_a_full_line));
}

#[test]
fn reaches_deciding_merges_in_the_last_row_and_column() {
    for direction in [Direction::Left, Direction::Up] {
        let decided_there = |board: &Board| {
            let last_line = || line_cells(20, 19, direction);
            let slid = play(board, &[direction]);
            answer(board) > board.largest()
                && last_line().any(|cell| slid[cell] == answer(board))
                && board.tiles().filter(|&tile| tile == board.largest()).count() == 2
        };
        assert!(SAMPLE.iter().filter(|board| board.side() == 20).any(decided_there));
    }
}

#[test]
fn reaches_answers_that_hang_on_the_last_tile_of_a_full_line() {
    for direction in Direction::ALL {
        let hangs_on = |board: &Board, line| {
            let mut short = board.clone();
            short[line_cells(20, line, direction).last().unwrap()] = 0;
            let best_after = |step| {
                best_within(&play(if step == direction { &short } else { board }, &[step]), 4)
            };
            line_cells(20, line, direction).all(|cell| board[cell] > 0)
                && Direction::ALL.into_iter().all(|step| best_after(step) < answer(board))
        };
        let largest = SAMPLE.iter().filter(|board| board.side() == 20);
        assert!(largest.filter(|board| hangs_on(board, 19)).count() >= 5, "{direction}");
    }
}

#[test]
fn reaches_boards_where_nothing_merges() {
    let large = || SAMPLE.iter().filter(|board| board.side() > 5);
    assert!(large().any(|board| Direction::ALL.iter().all(|&step| play(board, &[step]) == *board)));
    assert!(large().any(|board| board.tiles().count() > 3
        && board.tiles().sum::<u32>().count_ones() as usize == board.tiles().count()));
}

#[test]
fn finds_every_reachable_answer_and_refuses_the_others() {
    for (rules, side, highest) in [
        (Rules::EASY, 1, 10),
        (Rules::EASY, 2, 12),
        (Rules::EASY, 3, 13),
        (Rules::EASY, 4, 14),
        (Rules::EASY, 7, 15),
        (Rules::EASY, 20, 15),
        (Rules::HARD, 20, 18),
    ] {
        for exponent in 1..=highest {
            let board =
                with_answer(rules, &mut rng_at(3, exponent), Some(side), 1 << exponent).unwrap();
            assert_eq!((board.side(), best_within(&board, rules.moves())), (side, 1 << exponent));
            assert!(Cases::new(rules).contains(&board));
        }
        for answer in [-1, 0, 1, 6, 2 << highest] {
            assert!(with_answer(rules, &mut rng_at(3, 0), Some(side), answer).is_err());
        }
    }
}

#[test]
fn reaches_large_boards_where_a_move_changes_only_the_last_row() {
    let moves_only_there = |board: &&Board| {
        let (side, slid) = (board.side(), play(board, &[Direction::Left]));
        let above = ..side * (side - 1);
        let is_full = !board.cells[above].contains(&0);
        side > 16
            && is_full
            && slid.cells[above] == board.cells[above]
            && slid.largest() > board.largest()
    };
    assert!(sample(Range::Harness, 2000).iter().filter(moves_only_there).count() >= 6);
}
