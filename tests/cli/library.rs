//! The library, as someone with an engine of their own uses it.

use std::cell::{Cell, RefCell};
use std::io::Read;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use twinboard::Direction::{Down, Left, Right};
use twinboard::game2048::{self, Array, Board, Engine};
use twinboard::stack_game::{self, Colour, Game};
use twinboard::{Cases, Range};

const EASY: game2048::Rules = game2048::Rules::EASY;
const EVERY_PIECE: stack_game::Rules = stack_game::Rules::EVERY_PIECE;

#[test]
fn one_chosen_case_is_minimized_within_the_bounds() {
    let cases = Cases::new(EASY).sides(4..=4).tiles(8..=64);
    let ignores_down = |board: &Board, direction| {
        assert_eq!(board.side(), 4);
        if direction == Down { board.clone() } else { Array.slide(board, direction) }
    };
    let found = cases.check(&cases.generate(3), &ignores_down).unwrap_err();
    let board: Board = found.input().parse().unwrap();
    assert!(cases.contains(&board) && board.tiles().count() <= 3, "{found}");
    assert!(game2048::compare(EASY, &board, &ignores_down).is_err());
}

#[test]
#[ignore = "slow"]
fn a_panic_is_reported_with_its_smallest_case() {
    let short = |board: &Board, direction| {
        assert!(board.side() < 7, "too wide");
        Array.slide(board, direction)
    };
    let found = game2048::check_engine(EASY, 0, short).unwrap_err();
    assert!(
        found.to_string().starts_with("runtime-error") && found.to_string().contains("too wide")
    );
    let board: Board = found.input().parse().unwrap();
    assert_eq!((board.side(), board.tiles().count()), (7, 1));
}

twinboard::regressions!();

#[test]
fn a_failing_check_ends_while_other_threads_come_and_go() {
    let is_done = AtomicBool::new(false);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                while !is_done.load(Relaxed) {
                    std::thread::spawn(|| ()).join().unwrap();
                }
            });
        }
        let (board, still) = ("2  2 0  0 0".parse().unwrap(), |board: &Board, _| board.clone());
        let failed = (0..300).filter(|_| Cases::new(EASY).check(&board, &still).is_err()).count();
        is_done.store(true, Relaxed);
        assert_eq!(failed, 300);
    });
}

#[test]
fn a_check_keeps_nothing_of_the_callers_open() {
    let (reader, writer) = std::io::pipe().unwrap();
    let ends = RefCell::new(Some((reader, writer)));
    let closes = |board: &Board, direction| {
        if let Some((mut reader, writer)) = ends.take() {
            drop(writer);
            assert_eq!(reader.read(&mut [0]).unwrap(), 0);
        }
        Array.slide(board, direction)
    };
    Cases::new(EASY).sides(1..=2).check_many(1, &closes).unwrap();
}

#[test]
fn state_that_leaks_is_reported_with_the_earlier_cases() {
    let widest = Cell::new(0);
    let remembers = |board: &Board, direction| {
        widest.set(board.side().max(widest.get()));
        if widest.get() > board.side() + 2 { board.clone() } else { Array.slide(board, direction) }
    };
    let found = game2048::check_engine(EASY, 0, remembers).unwrap_err();
    widest.set(0);
    let passes = |text: &str| game2048::compare(EASY, &text.parse().unwrap(), &remembers).is_ok();
    assert!(passes(found.input()), "{found}");
    found.earlier().iter().for_each(|text| _ = passes(text));
    assert!(!passes(found.input()), "{found}");
}

#[test]
fn the_seed_the_range_and_a_predicate_are_the_callers() {
    let wide = Cases::new(EVERY_PIECE).range(Range::Harness).sides(20..=20).pieces(10..=10);
    assert_eq!((wide.generate(0).side(), wide.generate(0).pieces().len()), (20, 10));
    assert_ne!(wide.generate(0), wide.clone().seed(1).generate(0));
    assert!(wide.suite().is_empty() && Cases::new(EVERY_PIECE).suite().len() > 40);
    let small = Cases::new(EVERY_PIECE).minimize(&wide.generate(0), |game| game.pieces().len() > 4);
    assert_eq!((small.side(), small.pieces().len()), (3, 5));
}

#[test]
fn a_game_is_built_from_its_parts_or_refused() {
    let colours = [Colour::White, Colour::Red, Colour::Blue, Colour::White];
    assert_eq!(
        Game::new(2, colours, [(0, 1, Left)]).unwrap().to_string(),
        "2 1\n0 1\n2 0\n1 2 2\n"
    );
    let refusals = [
        (3, vec![(0, 0, Left)], "found 4 colours, expected 9"),
        (2, vec![(0, 2, Left)], "the column of piece 1 is 3, not 1 to 2"),
        (2, vec![(1, 1, Left), (1, 1, Right)], "every piece on a cell of its own"),
        (2, vec![], "K is 0, not 1 to 4"),
        (usize::MAX, vec![], "not 1 to 20"),
    ];
    for (side, pieces, reason) in refusals {
        assert!(Game::new(side, colours, pieces).unwrap_err().to_string().ends_with(reason));
    }
}

#[test]
fn a_budget_holds_after_a_difference_is_found() {
    let slides = Cell::new(0);
    let counted = |board: &Board, direction| {
        slides.set(slides.get() + 1);
        Array.slide(board, direction)
    };
    let still = |board: &Board, _| board.clone();
    let (rules, board) = (game2048::Rules::HARD, Cases::new(EASY).sides(6..=6).generate(1));
    let first = game2048::machine("counted", rules, &counted);
    let second = game2048::machine("still", rules, &still);
    let mut lockstep = twinboard::harness::Lockstep::new(rules, first, second).budget(100);
    assert!(lockstep.compare(&board).is_err());
    assert!((1..=200).contains(&slides.get()), "{}", slides.get());
}

#[test]
fn a_default_that_costs_much_says_so() {
    use twinboard::harness::{Lockstep, Machine};

    struct Bare(Board);
    impl Machine<game2048::Rules> for Bare {
        fn name(&self) -> &str {
            "bare"
        }
        fn start(&mut self, board: &Board) {
            self.0 = board.clone();
        }
        fn step(&mut self, direction: twinboard::Direction) {
            self.0 = Array.slide(&self.0, direction);
        }
        fn state(&self) -> &Board {
            &self.0
        }
        fn answer(&mut self, board: &Board) -> i64 {
            board.largest().into()
        }
    }
    // The warning is on standard error, so the test runs itself again.
    if std::env::var_os("TWINBOARD_INNER").is_some() {
        let bare = || Bare(Board::empty(1));
        Lockstep::new(game2048::Rules::HARD, bare(), bare()).compare(&Board::empty(1)).unwrap();
        return;
    }
    let mut again = std::process::Command::new(std::env::current_exe().unwrap());
    again.args(["a_default_that_costs_much", "--nocapture"]).env("TWINBOARD_INNER", "1");
    crate::support::finish(&mut again, b"")
        .exits(0)
        .says("`Machine::memory` would")
        .says("`Machine::rewind` would");
}
