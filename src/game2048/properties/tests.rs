//! The lockstep on 2048, with engines that are wrong on purpose.

use twinboard_core::cases::Cases;
use twinboard_core::compare;
use twinboard_core::compare::disagreement::{Breach, Disagreement, Side};
use twinboard_core::compare::lockstep::{Compared, Lockstep};
use twinboard_core::puzzle::Spec;
use twinboard_core::puzzle::engine::Machine;

use crate::game2048::engines::engine::machine;
use crate::game2048::{Array, Board, Engine, Packed, Rules, Stack};
use crate::grid::direction::Direction;
use crate::grid::direction::Direction::{Down, Left, Right, Up};

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

/// Right slides, and a search that is as wrong as `answer` makes it.
struct Answers(fn(&Board, u32) -> u32);

impl Engine for Answers {
    fn slide(&self, board: &Board, direction: Direction) -> Board {
        Array.slide(board, direction)
    }
    fn solve(&self, board: &Board, rules: Rules) -> u32 {
        self.0(board, Packed::default().solve(board, rules))
    }
}

/// Some engines by name, the reference first.
struct Set<'a>(Vec<(&'a str, &'a dyn Engine)>);

impl<'a> Set<'a> {
    fn lockstep(&self, rules: Rules) -> Lockstep<'a, Rules> {
        let boxed = |&(name, engine)| Box::new(machine(name, rules, engine)) as Box<dyn Machine<_>>;
        Lockstep::of(rules, self.0.iter().map(boxed).collect())
    }

    fn compare(&self, board: &Board, rules: Rules) -> Result<(), Disagreement> {
        compare::machines(rules, &mut self.lockstep(rules), board).map(drop)
    }

    fn follow(&self, board: &Board, moves: &[Direction]) -> Result<(), Disagreement> {
        self.lockstep(Rules::EASY).follow(board, moves)
    }
}

fn against(engine: &dyn Engine) -> Set<'_> {
    Set(vec![("array", &Array), ("mine", engine)])
}

fn wrong_alike(engine: &dyn Engine) -> Set<'_> {
    Set(vec![("also mine", engine), ("mine", engine)])
}

#[test]
fn reports_the_earliest_slide_that_differs_with_both_boards() {
    let ignores_down = |board: &Board, direction| match direction {
        Down => board.clone(),
        _ => Array.slide(board, direction),
    };
    let found = against(&ignores_down).compare(&board("2 0 0 0 2"), Rules::EASY).unwrap_err();
    assert_eq!(found.step, "move 2 (up, down)");
    assert_eq!(*found.sides, [Side::new("array", "0 0\n0 2\n"), Side::new("mine", "0 2\n0 0\n")]);
    assert_eq!(found.numbers(), [2, 2]);
}

#[test]
fn a_divergence_carries_the_answer_of_the_engine_that_diverged() {
    let frozen = |board: &Board, _| board.clone();
    let found = against(&frozen).compare(&board("2 2 2 0 0"), Rules::EASY).unwrap_err();
    assert_eq!(found.numbers(), [4, 2]);
}

#[test]
fn compares_the_last_allowed_move_and_none_beyond() {
    let ladder =
        board("6  2 2 4 8 16 32  0 0 0 0 0 0  0 0 0 0 0 0  0 0 0 0 0 0  0 0 0 0 0 0  0 0 0 0 0 0");
    let loses_64 =
        |board: &Board, direction| Array.slide(board, direction).map_tiles(|tile| tile % 64);
    let found = against(&loses_64).compare(&ladder, Rules::EASY).unwrap_err();
    assert!(found.step.starts_with("move 5 "), "{found}");
    let fails_on_64 =
        |board: &Board, direction| Array.slide(&board.map_tiles(|tile| tile % 64), direction);
    assert_eq!(against(&fails_on_64).compare(&ladder, Rules::EASY), Ok(()));
}

#[test]
fn compares_answers_when_every_slide_agrees() {
    for rules in [Rules::EASY, Rules::HARD] {
        let found = against(&Answers(|_, right| right / 2))
            .compare(&board("2 2 2 0 0"), rules)
            .unwrap_err();
        assert_eq!((found.step.as_str(), found.numbers()), ("the answer", [4, 2]));
    }
}

#[test]
fn the_built_in_set_is_every_engine() {
    let names: Vec<String> =
        Rules::EASY.engines().iter().map(|engine| engine.name().into()).collect();
    let packed = Packed::available().map(Packed::name);
    assert_eq!(names, ["array", "stack"].into_iter().chain(packed).collect::<Vec<_>>());
    let fast = Packed::default();
    let set = Set(vec![("array", &Array), ("stack", &Answers(|_, _| 0)), ("packed", &fast)]);
    assert_eq!(set.compare(&board("1 2"), Rules::EASY).unwrap_err().numbers()[1], 0);
    assert_eq!(set.compare(&board("1 2"), Rules::HARD), Ok(()));
}

#[test]
fn an_answer_is_never_given_the_name_of_an_engine_that_was_not_asked() {
    let wrong = Answers(|_, _| 7);
    let set = Set(vec![("array", &Array), ("stack", &Stack), ("right", &Array), ("wrong", &wrong)]);
    let source =
        |side| set.compare(&Board::empty(side), Rules::EASY).unwrap_err().sides[0].name.clone();
    assert_eq!([6, 7].map(source), ["array", "the steps compared"]);
}

#[test]
fn a_panic_names_its_engine_and_its_move() {
    let gives_up = |board: &Board, direction| {
        assert!(board.largest() < 4, "too large");
        Array.slide(board, direction)
    };
    let found = against(&gives_up).compare(&board("2 2 2 0 0"), Rules::EASY).unwrap_err();
    assert_eq!(
        (found.kind, &*found.step, &*found.sides[1].name),
        (Breach::Panics, "move 2 (right, right)", "mine")
    );
    assert_eq!(found.sides[0], Side::new("before", "0 4\n0 0\n"));
    assert!(
        found.sides[1].state.contains("tests.rs") && found.sides[1].state.ends_with("too large")
    );
    let found = against(&Answers(|_, _| panic!())).compare(&board("1 2"), Rules::EASY).unwrap_err();
    assert_eq!((found.kind, &*found.step), (Breach::Panics, "the answer"));
}

#[test]
fn a_budget_stops_the_walk_and_says_so() {
    let mut lockstep = against(&Answers(|_, _| 0)).lockstep(Rules::EASY).budget(3);
    let Compared { steps, is_cut_short, .. } = lockstep.compare(&board("2 2 2 0 0")).unwrap();
    assert_eq!((steps, is_cut_short), (3, true));
    assert_eq!(lockstep.walk_within(&board("2 2 2 0 0"), 5).unwrap().steps, 5);
    assert_eq!(lockstep.walk(&board("2 2 2 0 0")).unwrap().steps, 3);
}

#[test]
fn a_first_move_that_differs_is_preferred_to_a_second_that_is_met_sooner() {
    let ignores_down = |board: &Board, direction| match direction {
        Down => board.clone(),
        _ => Array.slide(board, direction),
    };
    let mut lockstep = against(&ignores_down).lockstep(Rules::EASY);
    assert!(lockstep.walk(&board("2 2 0 0 0")).is_err());
    assert_eq!(lockstep.path(), [Down]);
}

/// A machine with only the methods that it must have. It refuses a board without tiles.
struct Forgetful(Board);

impl Machine<Rules> for Forgetful {
    fn name(&self) -> &str {
        "forgetful"
    }
    fn start(&mut self, board: &Board) {
        assert!(board.largest() > 0);
        self.0 = board.clone();
    }
    fn step(&mut self, direction: Direction) {
        self.0 = Array.slide(&self.0, direction);
    }
    fn state(&self) -> &Board {
        &self.0
    }
    fn answer(&mut self, board: &Board) -> i64 {
        Array.solve(board, Rules::EASY).into()
    }
}

#[test]
fn a_machine_that_cannot_rewind_is_started_again_and_may_panic_there() {
    let reference = machine("array", Rules::EASY, &Array);
    let mut lockstep = Lockstep::new(Rules::EASY, reference, Forgetful(Board::empty(1)));
    assert_eq!(lockstep.compare(&board("2 2 2 0 4")).unwrap().steps, 4 + 16 + 64 + 256 + 1024);
    assert_eq!(lockstep.compare(&Board::empty(2)).unwrap_err().step, "the start");
}

#[test]
fn the_other_engines_are_held_to_the_reference_too() {
    let found_in = |engine: Box<dyn Engine>| {
        let lockstep =
            Set(vec![("array", &Array), ("stack", &Stack), ("right", &Array), ("wrong", &*engine)]);
        let found = lockstep.compare(&board("2 2 2 0 0"), Rules::EASY).unwrap_err();
        (found.sides[1].name.clone(), found.step.clone(), found.numbers()[1])
    };
    let frozen = |board: &Board, _| board.clone();
    assert_eq!(found_in(Box::new(frozen)), ("wrong".into(), "move 1 (right)".into(), 2));
    assert_eq!(found_in(Box::new(Answers(|_, _| 7))), ("wrong".into(), "the answer".into(), 7));
}

#[test]
fn follows_a_sequence_past_five_moves() {
    let ignores_up = |board: &Board, direction| match direction {
        Up => board.clone(),
        _ => Array.slide(board, direction),
    };
    let moves = [Left, Right, Left, Right, Left, Down, Up];
    assert_eq!(against(&ignores_up).follow(&board("2 2 0 0 0"), &moves[..6]), Ok(()));
    let found = against(&ignores_up).follow(&board("2 2 0 0 0"), &moves).unwrap_err();
    assert!(found.step.starts_with("move 7 "), "{found}");
}

#[test]
fn laws_catch_two_engines_that_are_wrong_alike() {
    let broken_law = |engine: &dyn Engine| {
        let found = wrong_alike(engine).compare(&board("2 2 2 0 0"), Rules::EASY).unwrap_err();
        assert!(!found.changes_answer());
        found.step
    };
    let keeps_value = |board: &Board, direction| Array.slide(board, direction).map_tiles(|_| 2);
    assert!(broken_law(&keeps_value).contains("tile sum"));
    let always_left = |board: &Board, _| Array.slide(board, Left);
    assert!(broken_law(&always_left).contains("commutes"));
    assert!(broken_law(&Answers(|_, right| right.min(4))).contains("doubling"));
}

#[test]
fn the_real_engines_agree_on_known_answers() {
    let cases = [
        ("1 8", 8),
        ("2  2 0  0 2", 4),
        ("2  1 0  0 1", 2),
        ("3  2 4 2  0 8 0  0 0 0", 8),
        ("3  4 4 4  8 4 4  4 2 0", 32),
        ("4  2 2 4 8  0 0 0 16  0 0 0 32  0 0 0 64", 64),
        ("4  2 2 4 8  0 0 0 0  0 0 0 0  16 0 0 0", 32),
    ];
    for (text, answer) in cases {
        Cases::new(Rules::EASY).verify(&board(text)).unwrap();
        assert_eq!(Array.solve(&board(text), Rules::EASY), answer, "{text}");
    }
}

#[test]
fn a_board_is_walked_once_for_each_number_of_moves_left() {
    let slides = std::cell::Cell::new(0);
    let counting = |board: &Board, direction| {
        slides.set(slides.get() + 1);
        Array.slide(board, direction)
    };
    assert_eq!(
        against(&counting).lockstep(Rules::HARD).walk(&board("1 2")).unwrap().answer,
        Some(2)
    );
    assert_eq!(slides.get(), 4);
}
