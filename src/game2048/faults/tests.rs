use twinboard_cli::suite::mutants;
use twinboard_core::spec::extras::Model;
use twinboard_core::{Cases, Range};
use twinboard_judge::puzzle::declared::erase_types;

use super::catalogue::{catalogue, every_order};
use super::line::slide_board;
use super::mistake::{Mistake, slide};
use super::model::shared_board_moves;
use super::search::solve;
use crate::game2048::features::DIRECTION;
use crate::game2048::{Array, Board, Engine, Rules};
use crate::grid::direction::Direction;
use crate::grid::direction::Direction::{Down, Left, Right, Up};

fn variants(name: &str) -> Vec<Mistake> {
    catalogue(Rules::EASY).into_iter().find(|fault| fault.name == name).unwrap().variants
}

#[test]
fn each_wrong_slide_does_what_its_summary_says() {
    for (name, variant, line, expected) in [
        ("slides-one-cell", 0, "0 0 2 4", "0 2 4 0"),
        ("line-written-reversed", 1, "2 2 0 8", "8 4 0 0"),
        ("merges-twice", 0, "2 2 4 0", "8 0 0 0"),
        ("merges-twice", 0, "4 2 2 0", "4 4 0 0"),
        ("merges-twice", 1, "4 2 2 0", "8 0 0 0"),
        ("merges-twice-across-gap", 0, "2 0 2 4", "8 0 0 0"),
        ("merges-twice-across-gap", 0, "2 2 0 4", "4 4 0 0"),
        ("merges-twice-across-gap", 1, "2 2 0 4", "8 0 0 0"),
        ("merges-twice-across-gap", 2, "0 2 2 4", "4 4 0 0"),
        ("merges-from-wrong-end", 1, "2 2 2 0", "2 4 0 0"),
        ("no-merge-across-gap", 0, "2 0 2 2", "2 4 0 0"),
        ("one-merge-per-line", 0, "2 2 8 8", "4 8 8 0"),
        ("merges-past-blocker", 0, "2 4 8 2", "4 4 8 0"),
        ("leaves-gap-after-merge", 0, "0 2 2 4", "4 0 4 0"),
        ("merge-keeps-source", 0, "2 0 2 4", "4 2 4 0"),
        ("merge-keeps-source", 1, "2 0 2 4", "4 2 4 0"),
        ("merge-keeps-source", 2, "2 0 2 4", "4 2 4 0"),
        ("merge-keeps-source", 4, "2 0 2 4", "4 4 2 0"),
    ] {
        let board = format!("4  {line} {}", "0 ".repeat(12)).parse().unwrap();
        let slid = slide(&[variants(name)[variant]], &board, Left, DIRECTION.is(Left as usize));
        assert!(slid.rows_text().starts_with(expected), "{name} on {line} gives\n{slid}");
    }
}

#[test]
fn a_visited_set_without_depths_loses_the_known_board() {
    let board: Board = "3  4 0 2  8 0 0  4 0 0".parse().unwrap();
    let answer = |variants: &[Mistake]| solve(Rules::EASY, variants, &board);
    assert!(variants("visited-set-ignores-depth").iter().any(|&variant| answer(&[variant]) == 8));
    assert_eq!(answer(&[]), 16);
}

#[test]
fn a_shared_board_gets_the_moves_of_the_whole_tree() {
    let moves: Vec<_> = shared_board_moves([Up, Down, Left, Right], 2).collect();
    assert_eq!(moves[..7], [Up, Up, Down, Left, Right, Down, Up]);
    assert_eq!(moves.len(), 4 + 16);
    assert_eq!(every_order().count(), 24);
}

#[test]
fn without_a_slip_the_telling_slide_is_right() {
    for index in 0..300 {
        let board = Cases::new(Rules::EASY).seed(1).range(Range::Harness).generate(index);
        for direction in Direction::ALL {
            let slid = slide_board(&board, direction, 0, !0, |_, _| None);
            assert_eq!(slid, Array.slide(&board, direction), "{board}");
        }
    }
}

#[test]
fn a_slip_is_exposed_only_where_it_changes_the_answer() {
    let puzzle = erase_types(Rules::EASY);
    let exposed = |text: &str, name: &str| {
        let mutant =
            mutants::all(puzzle).into_iter().find(|&mutant| mutants::name(puzzle, mutant) == name);
        Mistake::exposer(Rules::EASY, &text.parse().unwrap())(mutant.unwrap())
    };
    assert!(exposed("2  2 2  0 0", "does not merge when value=2"));
    assert!(!exposed("2  2 2  0 0", "does not merge when direction=left"));
    assert!(exposed("3  2 4 2  8 16 8  4 32 4", "merges past a blocker when line=an-inner"));
    assert!(!exposed("3  2 4 2  8 16 8  4 32 4", "merges again when line=an-inner"));
}
