//! The comparisons and laws of the fuzz targets, as seeded properties over the harness range.
//!
//! A failure goes through our own minimizer and prints its case, so proptest's shrinking and
//! seed files are off. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` give a longer or another run.

use arbitrary::{Arbitrary, Unstructured};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};
use twinboard::Direction::{self, Left, Right};
use twinboard::fuzz::{self, Engines, Slides};
use twinboard::game2048::{self, Array, Board, Engine, Packed, Stack};
use twinboard::stack_game::{self, Game};

const EASY: game2048::Rules = game2048::Rules::EASY;
const STACK_RULES: [stack_game::Rules; 2] =
    [stack_game::Rules::EVERY_PIECE, stack_game::Rules::BOTTOM_ONLY];

fn config() -> ProptestConfig {
    let from_environment = ProptestConfig::default();
    let rng_seed = match from_environment.rng_seed {
        RngSeed::Random => RngSeed::Fixed(2048),
        chosen => chosen,
    };
    ProptestConfig { rng_seed, max_shrink_iters: 0, failure_persistence: None, ..from_environment }
}

fn decode<T: for<'a> Arbitrary<'a>>(bytes: &[u8]) -> T {
    T::arbitrary_take_rest(Unstructured::new(bytes)).unwrap()
}

fn bytes() -> impl Strategy<Value = Vec<u8>> {
    vec(any::<u8>(), 0..500)
}

fn boards() -> impl Strategy<Value = Board> {
    prop_oneof![3 => any::<u64>().prop_map(|seed| game2048::generate(EASY, seed)), 1 => bytes().prop_map(|bytes| decode(&bytes))]
}

fn games() -> impl Strategy<Value = Game> {
    prop_oneof![
        any::<u64>().prop_map(|seed| stack_game::generate(STACK_RULES[0], seed)),
        bytes().prop_map(|bytes| decode(&bytes))
    ]
}

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn cells(side: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..side * side).map(move |index| (index / side, index % side))
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_2048_engines_agree_and_keep_the_laws(board in boards()) {
        game2048::verify(EASY, &board)?;
    }

    #[test]
    fn the_stack_engines_agree_and_keep_the_laws(game in games()) {
        for rules in STACK_RULES {
            stack_game::verify(rules, &game)?;
        }
    }

    #[test]
    fn every_back_end_slides_as_the_references_do(board in boards()) {
        for direction in Direction::ALL {
            let expected = Array.slide(&board, direction);
            prop_assert_eq!(&Stack.slide(&board, direction), &expected);
            for packed in Packed::available() {
                prop_assert_eq!(&packed.slide(&board, direction), &expected, "{} {}", packed.name(), direction);
            }
        }
    }

    #[test]
    fn the_fuzz_targets_pass(bytes in bytes()) {
        fuzz::slide_2048(&decode::<Slides>(&bytes), Engines::default())?;
        fuzz::solve_2048(&decode(&[&[bytes.len() as u8 % 5], &bytes[..]].concat()), Engines::default())?;
        fuzz::stack_game(&decode(&bytes), Engines::default())?;
        fuzz::parse(&bytes)?;
    }

    #[test]
    fn cases_read_back_as_they_were_written(board in boards(), game in games()) {
        prop_assert_eq!(board.to_string().parse(), Ok(board));
        prop_assert_eq!(game.to_string().parse(), Ok(game));
    }

    #[test]
    fn text_that_is_nearly_a_case_never_panics(text in "([0-4]|[ ,\t\r\n]|[ \n][012]|예|-|\u{200b}){0,40}") {
        fuzz::parse(text.as_bytes())?;
    }

    #[test]
    fn one_changed_byte_changes_one_cell_or_the_border(mut bytes in vec(any::<u8>(), 432), at in 0..432_usize, value: u8) {
        let (old_board, old_game): (Board, Game) = (decode(&bytes), decode(&bytes));
        bytes[at] = value;
        let (board, game): (Board, Game) = (decode(&bytes), decode(&bytes));
        let shared = || cells(board.side().min(old_board.side()));
        prop_assert!(shared().filter(|&cell| board[cell] != old_board[cell]).count() <= 1);
        prop_assert!(shared().filter(|&(row, column)| game.colour(row, column) != old_game.colour(row, column)).count() <= 1);
    }
}

#[test]
fn the_strategies_reach_the_ends_of_the_range() {
    fn sample<T>(strategy: impl Strategy<Value = T>) -> Vec<T> {
        let mut runner = TestRunner::new(config());
        (0..256).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
    }
    let (boards, games) = (sample(boards()), sample(games()));
    for side in [1, 20] {
        assert!(boards.iter().any(|board| board.side() == side));
        assert!(games.iter().any(|game| game.side() == side));
    }
    for pieces in [1, 10] {
        assert!(games.iter().any(|game| game.pieces().len() == pieces));
    }
    for tile in [1, 1 << 20] {
        assert!(boards.iter().any(|board| board.tiles().any(|each| each == tile)));
    }
}

#[test]
fn two_bytes_reach_the_largest_sizes_and_none_make_a_case() {
    assert_eq!(decode::<Board>(&[19]).side(), 20);
    let game: Game = decode(&[19, 9]);
    assert_eq!((game.side(), game.pieces().len()), (20, 10));
    assert_eq!(decode::<Board>(&[]).to_string(), "1\n0\n");
    assert_eq!(decode::<Game>(&[]).to_string(), "1 1\n0\n1 1 2\n");
}

#[test]
fn the_examples_of_the_rules_hold() {
    let row = |text: &str| board(&format!("4 {text} {}", "0 ".repeat(12)));
    for (before, direction, after) in [
        ("2 2 2 0", Left, "4 2 0 0"),
        ("2 2 2 0", Right, "0 0 2 4"),
        ("2 0 2 4", Left, "4 4 0 0"),
        ("2 4 2 2", Right, "0 2 4 4"),
    ] {
        assert_eq!(Array.slide(&row(before), direction), row(after));
    }
}

#[test]
fn repeating_a_move_or_going_back_can_change_the_board() {
    let slid = Array.slide(&board("3  2 2 4  0 0 0  0 0 0"), Left);
    assert_eq!(Array.slide(&slid, Left), board("3  8 0 0  0 0 0  0 0 0"));
    assert_eq!(Array.slide(&slid, Right), board("3  0 0 8  0 0 0  0 0 0"));
}

#[test]
fn a_move_that_leaves_the_largest_tile_cannot_be_pruned() {
    let diagonal = board("2  2 0  0 2");
    assert!(
        Direction::ALL.iter().all(|&direction| Array.slide(&diagonal, direction).largest() == 2)
    );
    assert_eq!(Array.solve(&diagonal, EASY), 4);
}

#[test]
fn a_board_with_a_gap_may_move_in_only_two_directions() {
    let corner_gap = board("2  0 2  4 8");
    let moving = Direction::ALL
        .into_iter()
        .filter(|&direction| Array.slide(&corner_gap, direction) != corner_gap);
    assert_eq!(moving.collect::<Vec<_>>(), [Left, Direction::Up]);
}
