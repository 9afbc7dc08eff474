//! The lockstep on the stack game, with engines that are wrong on purpose.

use twinboard_core::cases::Cases;
use twinboard_core::compare;
use twinboard_core::compare::disagreement::{Disagreement, Side};
use twinboard_core::compare::lockstep::Lockstep;
use twinboard_core::puzzle::Spec;
use twinboard_core::puzzle::engine::Machine;
use twinboard_judge::puzzle::Reach;
use twinboard_judge::puzzle::declared::erase_types;

use crate::grid::direction::Direction;
use crate::stack_game::engines::machine::{Foreign, Playing, Shows};
use crate::stack_game::{Engine, Game, Index, Piece, Rules, Sublist};

const RULES: Rules = Rules::EVERY_PIECE;

enum Repeats {
    Skip,
    Compare,
}

/// Two pieces that pace their rows for ever, and repeat every four turns.
const ENDLESS: &str = "3 2  0 0 0  0 0 0  0 0 0  1 1 1  3 1 1";
/// Four that do the same, which a plain engine takes long to play out.
const PACING: &str = "4 4  0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0  1 1 1  2 1 1  3 1 1  4 1 1";
/// Ends on the third move of turn 1.
const BRIEF: &str = "4 4  0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0  1 1 1  1 2 1  1 3 1  1 4 1";

/// Changes a state, given the number of moves made.
type Tamper = fn(usize, &mut Vec<Piece>);

struct Tampered {
    engine: Index,
    moves: usize,
    tamper: Tamper,
    answer_offset: i32,
}

impl Engine for Tampered {
    fn step(&mut self, piece: usize) -> bool {
        self.moves += 1;
        self.engine.step(piece)
    }
    fn state(&self) -> Vec<Piece> {
        let mut state = self.engine.state();
        (self.tamper)(self.moves, &mut state);
        state
    }
    fn answer(&mut self) -> i32 {
        self.engine.answer() + self.answer_offset
    }
}

impl Shows for Tampered {
    fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.state().into_iter()
    }
}

fn run(
    text: &str,
    tamper: Tamper,
    answer_offset: fn(&Game) -> i32,
    alike: bool,
    repeats: Repeats,
) -> Result<(), Disagreement> {
    let start = move |game: &Game| {
        let engine = Index::new(game, RULES);
        Tampered { engine, moves: 0, tamper, answer_offset: answer_offset(game) }
    };
    let tampered = || -> Box<dyn Machine<Rules>> {
        match repeats {
            Repeats::Skip => Box::new(Playing::new("mine", start)),
            Repeats::Compare => {
                Box::new(Playing::new("mine", move |game: &Game| Foreign(start(game))))
            }
        }
    };
    let mut machines = if alike { vec![tampered()] } else { RULES.engines() };
    machines.splice(machines.len().min(2).., [tampered()]);
    compare::machines(RULES, &mut Lockstep::of(RULES, machines), &text.parse().unwrap()).map(drop)
}

fn turn_up_at<const MOVE: usize>(moves: usize, state: &mut Vec<Piece>) {
    if moves == MOVE {
        // Out of order too, which an engine is free to do.
        let first = state.remove(0);
        state.push(Piece { direction: Direction::Up, ..first });
    }
}

#[test]
fn reports_the_first_move_that_differs_with_both_states() {
    let found = run(ENDLESS, turn_up_at::<4>, |_| 5, false, Repeats::Skip).unwrap_err();
    assert_eq!(found.step, "turn 2, piece 2");
    let expected = Side::new("sublist", "row 1, column 3: 1→\nrow 3, column 3: 2→\n");
    let actual = Side::new("mine", "row 1, column 3: 1↑\nrow 3, column 3: 2→\n");
    assert_eq!(*found.sides, [expected, actual]);
    assert_eq!(found.numbers(), [-1, 4]);
}

#[test]
fn shows_levels_that_make_no_stack_and_the_end_of_the_game() {
    let found =
        run(BRIEF, |moves, state| state[0].level += moves / 3 * 6, |_| 0, false, Repeats::Skip)
            .unwrap_err();
    assert_eq!(found.sides[0].state, "row 1, column 4: 4→ 3→ 2→ 1→\nthe game ends");
    assert_eq!(found.sides[1].state, "row 1, column 4: 4→ 3→ 2→ 1→ (at level 9)\nthe game ends");
}

#[test]
fn compares_every_move_of_a_thousand_turns_and_none_after_the_end() {
    let found = run(ENDLESS, turn_up_at::<2000>, |_| 0, false, Repeats::Compare).unwrap_err();
    assert_eq!(found.step, "turn 1000, piece 2");
    assert_eq!(run(ENDLESS, turn_up_at::<2001>, |_| 0, false, Repeats::Compare), Ok(()));
    assert_eq!(run(BRIEF, turn_up_at::<4>, |_| 0, false, Repeats::Compare), Ok(()));
}

#[test]
fn skips_only_what_repeats() {
    // Turn 5 ends as turn 1 did.
    assert!(run(ENDLESS, turn_up_at::<10>, |_| 0, false, Repeats::Skip).is_err());
    assert_eq!(run(ENDLESS, turn_up_at::<11>, |_| 0, false, Repeats::Skip), Ok(()));
}

#[test]
fn compares_answers_when_every_move_agrees() {
    let found = run(BRIEF, |_, _| {}, |_| 1, false, Repeats::Skip).unwrap_err();
    assert_eq!((found.step.as_str(), found.numbers()), ("the answer", [1, 2]));
    let found = run(PACING, |_, _| {}, |_| 5, false, Repeats::Skip).unwrap_err();
    assert_eq!((found.step.as_str(), found.numbers()), ("the answer", [-1, 4]));
    assert_eq!(found.sides[0].name, "the steps compared");
}

#[test]
fn laws_catch_two_engines_that_are_wrong_alike() {
    let broken_law = |tamper: Tamper, answer_offset: fn(&Game) -> i32| {
        let found = run(ENDLESS, tamper, answer_offset, true, Repeats::Skip).unwrap_err();
        assert!(!found.changes_answer());
        found.step
    };
    let misplacements: [Tamper; 8] = [
        |_, state| state.push(Piece { number: 5, column: 2, ..state[1] }),
        |_, state| state.truncate(1),
        |_, state| state.push(state[1]),
        |_, state| state[1].number = 0,
        |_, state| state[1].level = 1,
        |_, state| state[1].level = 2,
        |_, state| state[1].row = 3,
        |_, state| (state[1].row, state[1].column) = state[0].cell(),
    ];
    for tamper in misplacements {
        assert_eq!(
            broken_law(tamper, |_| 0),
            "invariant: every piece is in exactly one place (turn 1, piece 1)"
        );
    }
    assert!(
        broken_law(|_, state| state[1].direction = Direction::Up, |_| 0)
            .contains("only the mover's")
    );
    assert!(broken_law(|_, _| {}, |game| game.pieces[0].column as i32).contains("mirroring"));
    assert!(broken_law(|_, _| {}, |game| game.pieces[1].row as i32 - 2).contains("mirroring"));
}

#[test]
fn the_real_engines_agree_on_known_answers() {
    let cases = [
        (BRIEF, 1, 1),
        (ENDLESS, -1, -1),
        ("4 4  0 0 0 0  0 2 0 0  2 0 0 0  0 0 0 0  3 2 3  4 1 2  1 2 3  3 4 4", 1000, -1),
        // This one would end on turn 1001.
        ("4 4  0 0 0 0  0 0 0 0  0 0 0 1  1 0 0 0  2 3 2  4 2 1  3 3 4  1 3 3", -1, 8),
        ("4 5  0 0 0 0  0 2 1 0  0 1 0 0  0 0 0 0  3 2 4  2 4 2  2 3 2  1 4 3  4 1 2", 2, 2),
    ];
    for (text, every_piece, bottom_only) in cases {
        let game = text.parse().unwrap();
        for (rules, answer) in
            [(Rules::EVERY_PIECE, every_piece), (Rules::BOTTOM_ONLY, bottom_only)]
        {
            Cases::new(rules).verify(&game).unwrap();
            assert_eq!(Sublist::new(&game, rules).state(), game.pieces);
            assert_eq!(Sublist::new(&game, rules).answer(), answer, "{text}");
        }
    }
}

#[test]
fn a_planted_fault_takes_the_second_place() {
    let puzzle = erase_types(RULES);
    let variant = puzzle.fault_named("checks-height-after-turn").map(|fault| fault.usual_variant());
    let found = puzzle.compare(&puzzle.read(BRIEF.as_bytes()).unwrap().case, variant, Reach::Usual);
    assert_eq!(found.unwrap_err().sides[1].name, "faulty engine");
}

#[test]
fn a_game_that_repeats_is_not_played_out_again_by_the_plain_engines() {
    let starts = std::cell::Cell::new(0);
    let counted = |game: &Game| {
        starts.set(starts.get() + 1);
        Index::new(game, RULES)
    };
    let mut machines: Vec<Box<dyn Machine<Rules> + '_>> = vec![
        Box::new(Playing::new("counted", counted)),
        Box::new(Playing::new("counted", counted)),
    ];
    machines.push(RULES.engines().swap_remove(2));
    compare::machines(RULES, &mut Lockstep::of(RULES, machines), &PACING.parse().unwrap()).unwrap();
    assert_eq!(starts.get(), 2);
}

#[test]
fn a_piece_left_in_the_air_breaks_a_law() {
    // Piece 1 lands on piece 2, which then leaves without it.
    let leaves_rider: Tamper = |moves, state| state[0].row -= moves / 2;
    let game = "3 2  0 0 0  0 0 0  0 0 0  1 1 1  1 2 4";
    let found = run(game, leaves_rider, |_| 0, true, Repeats::Skip).unwrap_err();
    assert!(found.step.ends_with("exactly one place (turn 1, piece 2)"));
}

#[test]
fn every_engine_counts_the_last_move_of_turn_1000_and_not_the_next() {
    for rules in [RULES, Rules::BOTTOM_ONLY] {
        for surplus in [0, 1] {
            let ends_there = |game: &Game| {
                let (mut engine, count) = (Sublist::new(game, rules), game.pieces.len());
                (0..1001 * count).position(|made| engine.step(made % count))
                    == Some(1000 * count + surplus - 1)
            };
            let game = Cases::new(rules).suite().into_iter().find(ends_there).unwrap();
            for mut engine in rules.engines() {
                assert_eq!(
                    engine.answer(&game),
                    [1000, -1][surplus],
                    "{} on\n{game}",
                    engine.name()
                );
            }
        }
    }
}
