//! The comparisons and laws of the fuzz targets, as seeded properties over the harness range.
//!
//! Cases shrink by our own passes. The seed of a failure is kept in `tests/properties.regressions`
//! and tried first from then on. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` give another run.

use arbitrary::{Arbitrary, Unstructured};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{FileFailurePersistence, RngSeed, TestError, TestRunner};
use twinboard::Direction::{self, Left, Right};
use twinboard::fuzz::{self, Slides};
use twinboard::game2048::{self, Array, Board, Engine, Packed, Stack};
use twinboard::harness::{Outcomes, Plan, TestCase};
use twinboard::spec::Any;
use twinboard::spec::extras::{compare, watched};
use twinboard::stack_game::{self, Game};
use twinboard::{Cases, Marbles, Range};

const EASY: game2048::Rules = game2048::Rules::EASY;
const STACK_RULES: [stack_game::Rules; 2] =
    [stack_game::Rules::EVERY_PIECE, stack_game::Rules::BOTTOM_ONLY];

fn config() -> ProptestConfig {
    let from_environment = ProptestConfig::default();
    let rng_seed = match from_environment.rng_seed {
        RngSeed::Random => RngSeed::Fixed(2048),
        chosen => chosen,
    };
    let kept = Box::new(FileFailurePersistence::WithSource("regressions"));
    ProptestConfig {
        rng_seed,
        max_shrink_iters: 50_000,
        failure_persistence: Some(kept),
        ..from_environment
    }
}

fn decode<T: for<'a> Arbitrary<'a>>(bytes: &[u8]) -> T {
    T::arbitrary_take_rest(Unstructured::new(bytes)).unwrap()
}

fn boards() -> impl Strategy<Value = Board> {
    Cases::new(EASY).range(Range::Harness).strategy()
}

fn slides() -> impl Strategy<Value = Slides> {
    Cases::new(EASY).range(Range::Harness).slides()
}

fn games() -> impl Strategy<Value = Game> {
    Cases::new(STACK_RULES[0]).range(Range::Harness).strategy()
}

fn mazes() -> impl Strategy<Value = <Marbles as twinboard::Spec>::Case> {
    Cases::new(Marbles).range(Range::Harness).strategy()
}

fn plans() -> impl Strategy<Value = Plan> {
    any::<[u8; 5]>().prop_map(Plan::from)
}

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn cells(side: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..side * side).map(move |index| (index / side, index % side))
}

/// The same properties for each 2048 engine. A back end that this processor lacks has no module
/// of its own to pass: the packed ones are gone through as they are found.
macro_rules! properties_of_2048 {
    ($($name:ident: $engines:expr;)+) => {$(
        mod $name {
            use super::*;

            proptest! {
                #![proptest_config(config())]

                #[test]
                fn slides_as_the_other_reference_does_and_keeps_the_sum(slides in slides()) {
                    for ((name, engine), (reference, other)) in $engines {
                        let mut board = slides.board().clone();
                        for &direction in slides.moves() {
                            let slid = watched(name, &board, 0, || engine.slide(&board, direction));
                            let expected = watched(reference, &board, 0, || other.slide(&board, direction));
                            prop_assert_eq!(&slid, &expected, "{} and {}, {}", name, reference, direction);
                            prop_assert_eq!(slid.tiles().sum::<u32>(), board.tiles().sum::<u32>());
                            board = slid;
                        }
                    }
                }

                #[test]
                fn answers_as_the_other_reference_does(board in Cases::new(EASY).sides(1..=4).strategy()) {
                    for ((name, engine), (reference, other)) in $engines {
                        let answer = watched(name, &board, 0, || engine.solve(&board, EASY));
                        let expected = watched(reference, &board, 0, || other.solve(&board, EASY));
                        prop_assert_eq!(answer, expected, "{} and {}", name, reference);
                    }
                }
            }
        }
    )+};
}

properties_of_2048! {
    array: [(("array", Array), ("stack", Stack))];
    stack: [(("stack", Stack), ("array", Array))];
    packed: Packed::available().map(|packed| ((packed.name(), packed), ("array", Array)));
}

/// The same property for each stack-game engine.
macro_rules! properties_of_the_stack_game {
    ($($name:ident: $engine:ident against $other:ident;)+) => {
        proptest! {
            #![proptest_config(config())]
            $(
                #[test]
                fn $name(game in Cases::new(STACK_RULES[0]).range(Range::Harness).sides(1..=6).strategy()) {
                    for rules in STACK_RULES {
                        let other = stack_game::machine(stringify!($other), |game| stack_game::$other::new(game, rules));
                        let engine = stack_game::machine(stringify!($engine), |game| stack_game::$engine::new(game, rules));
                        twinboard::harness::Lockstep::new(rules, other, engine).budget(300).compare(&game)?;
                    }
                }
            )+
        }
    };
}

properties_of_the_stack_game! {
    sublist_moves_as_packed_does: Sublist against Packed;
    index_moves_as_sublist_does: Index against Sublist;
    packed_moves_as_index_does: Packed against Index;
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_2048_engines_agree_and_keep_the_laws(board in boards()) {
        compare(EASY, &board, None)?;
        if board.side() <= 3 {
            compare(game2048::Rules::HARD, &board, None)?;
        }
    }

    #[test]
    fn the_stack_engines_agree_and_keep_the_laws(game in games()) {
        for rules in STACK_RULES {
            compare(rules, &game, None)?;
        }
    }

    #[test]
    fn the_marbles_engines_agree_and_keep_the_laws(maze in mazes()) {
        Cases::new(Marbles).verify(&maze)?;
        prop_assert_eq!(twinboard::spec::parse::<Marbles>(&maze.to_string()), Ok(maze));
    }

    #[test]
    fn any_plan_passes_the_check_of_the_fuzz_targets(board in boards(), game in games(), maze in mazes(), plan in plans()) {
        TestCase { puzzle: EASY, plan, case: board }.check(None, None)?;
        TestCase { puzzle: STACK_RULES[0], plan, case: game }.check(None, Some(&mut Outcomes::default()))?;
        TestCase { puzzle: Marbles, plan, case: maze }.check(None, Some(&mut Outcomes::default()))?;
    }

    #[test]
    fn any_bytes_are_a_case_in_range(bytes in vec(any::<u8>(), 0..500)) {
        let (boards, games) = (Cases::new(EASY), Cases::new(STACK_RULES[0]));
        prop_assert!(boards.range(Range::Harness).contains(decode::<Slides>(&bytes).board()));
        prop_assert!(games.range(Range::Harness).contains(&decode(&bytes)));
        prop_assert!(Cases::new(Marbles).range(Range::Harness).contains(&decode::<Any<Marbles>>(&bytes).0));
        fuzz::parse(&bytes)?;
    }

    #[test]
    fn any_case_can_be_fitted_to_bounds(board in boards(), game in games()) {
        let boards = Cases::new(EASY).sides(4..=4).tiles(3..=100);
        prop_assert!(boards.contains(&boards.fit(&board)));
        let games = Cases::new(STACK_RULES[0]).range(Range::Harness).sides(1..=5).pieces(5..=6);
        prop_assert!(games.contains(&games.fit(&game)));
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

fn shrunk<T: std::fmt::Debug>(strategy: impl Strategy<Value = T>, fails: impl Fn(&T) -> bool) -> T {
    let mut runner = TestRunner::new(ProptestConfig { failure_persistence: None, ..config() });
    let test = |case| if fails(&case) { Err(TestCaseError::fail("")) } else { Ok(()) };
    match runner.run(&strategy, test) {
        Err(TestError::Fail(_, case)) => case,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_strategies_shrink_to_the_smallest_cases() {
    let riders_sit_out = |game: &Game| stack_game::Index::new(game, STACK_RULES[1]);
    let game =
        shrunk(games(), |game| stack_game::compare(STACK_RULES[0], game, riders_sit_out).is_err());
    assert_eq!((game.side(), game.pieces().len()), (2, 2));
    let slides = shrunk(slides(), |slides| {
        let mut board = slides.board().clone();
        slides.moves().iter().any(|&direction| {
            board = Array.slide(&board, direction);
            Array.slide(&board, direction) != board
        })
    });
    assert_eq!(
        (slides.board().side(), slides.board().tiles().count(), slides.moves().len()),
        (3, 3, 1)
    );
    let (board, game) =
        shrunk((boards(), games()), |(board, game)| board.side() > 2 && game.side() > 2);
    assert_eq!((board.side(), board.largest(), game.side(), game.pieces().len()), (3, 0, 3, 1));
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
fn a_few_bytes_reach_the_largest_sizes_and_none_make_a_case() {
    assert_eq!(decode::<Board>(&[19]).side(), 20);
    let mut games = (0..=255).map(|byte| decode::<Game>(&[19, 0, byte]));
    assert!(games.any(|game| (game.side(), game.pieces().len()) == (20, 10)));
    assert_eq!((decode::<Board>(&[]).side(), decode::<Game>(&[]).side()), (1, 1));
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
