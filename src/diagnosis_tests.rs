//! The diagnosis of mistakes, tried on the models of the built-in puzzles.

use std::time::Duration;

use twinboard_core::budgets::Allowance;
use twinboard_core::cases::rng::rng_at;
use twinboard_core::puzzle::engine::Answer;
use twinboard_core::schema::input::Input;
use twinboard_judge::budgets::STAGES;
use twinboard_judge::diagnosis::evidence::Evidence;
use twinboard_judge::diagnosis::exact::{Naming, name};
use twinboard_judge::diagnosis::{Diagnosed, Reply, diagnose, suspects};
use twinboard_judge::puzzle::AnyPuzzle;

use crate::built_in;

fn puzzle(name: &str) -> AnyPuzzle {
    *built_in::puzzles().iter().find(|puzzle| puzzle.name() == name).unwrap()
}

fn diagnosis(puzzle: AnyPuzzle, is_quick: bool, program: impl Fn(&Input) -> Answer) -> Diagnosed {
    let mut cases = puzzle.suite_cases();
    cases.sort_by_cached_key(Input::size);
    let failing = cases.into_iter().find(|case| program(case) != puzzle.solve(case)).unwrap();
    let mut ask = |cases: &[Input]| Ok(cases.iter().map(|it| Reply::Number(program(it))).collect());
    diagnose(puzzle, &failing, is_quick, &mut ask).unwrap()
}

fn name_for(puzzle: AnyPuzzle, program: impl Fn(&Input) -> Answer) -> Option<&'static str> {
    diagnosis(puzzle, true, program).named.map(|variant| puzzle.faults()[variant.fault].name)
}

fn every_fault_is_named(puzzle: AnyPuzzle) {
    for fault in puzzle.faults() {
        let program = |case: &Input| puzzle.solve_wrongly(case, fault.usual_variant());
        assert_eq!(name_for(puzzle, program), Some(fault.name));
    }
}

#[test]
fn names_every_2048_fault() {
    every_fault_is_named(puzzle("2048"));
}

#[test]
fn names_every_stack_game_fault() {
    every_fault_is_named(puzzle("stack-game"));
}

#[test]
fn names_every_marbles_fault() {
    every_fault_is_named(puzzle("marbles"));
}

#[test]
fn naming_gives_no_name_and_says_so_when_time_runs_out_in_the_suite() {
    let puzzle = puzzle("2048");
    let variant = puzzle.faults()[0].usual_variant();
    let mut ask = |cases: &[Input]| {
        Ok(cases.iter().map(|case| Reply::Number(puzzle.solve_wrongly(case, variant))).collect())
    };
    let mut evidence = Evidence::new(puzzle, &mut ask, STAGES.naming_first);
    let failing = puzzle.suite_cases().into_iter().filter(|case| puzzle.is_wrong(case, variant));
    evidence.ask(failing.take(8)).unwrap();
    evidence.meter = Allowance { runs: 100, backstop: Duration::ZERO }.start();
    assert!(name(&mut evidence).unwrap() == Naming::CutShort);
}

#[test]
fn a_mistake_that_only_resembles_a_fault_gets_no_name() {
    let puzzle = puzzle("stack-game");
    let stops_at_998 =
        |game: &_| Some(puzzle.solve(game)).filter(|&turn| turn <= 998).unwrap_or(-1);
    assert_eq!(name_for(puzzle, stops_at_998), None);
    let variant = puzzle.fault_named("riders-turn-too").unwrap().usual_variant();
    let only_when_small = |game: &Input| match game.size().side {
        ..12 => puzzle.solve_wrongly(game, variant),
        _ => puzzle.solve(game),
    };
    assert_eq!(name_for(puzzle, only_when_small), None);
}

#[test]
fn no_fault_is_suspected_until_the_answers_set_it_apart() {
    let puzzle = puzzle("2048");
    let [own, rival] = ["four-moves", "visited-set-ignores-depth"]
        .map(|name| puzzle.fault_named(name).unwrap().usual_variant());
    let mut ask = |cases: &[Input]| {
        Ok(cases.iter().map(|case| Reply::Number(puzzle.solve_wrongly(case, own))).collect())
    };
    let mut evidence = Evidence::new(puzzle, &mut ask, STAGES.naming_first);
    let suspected = |evidence: &Evidence| {
        let within = |seconds| {
            Allowance { backstop: Duration::from_secs(seconds), ..STAGES.suspecting }.start()
        };
        assert!(suspects::find(evidence, &[], within(0)).is_none(), "the clock's stop is told");
        Vec::from_iter(
            suspects::find(evidence, &[], within(600)).unwrap().iter().map(|it| it.0.name),
        )
    };
    let mut cases = puzzle.suite_cases();
    cases.retain(|case| puzzle.is_cheap(case));
    let (alike, telling): (Vec<_>, Vec<_>) = cases
        .into_iter()
        .partition(|case| puzzle.solve_wrongly(case, own) == puzzle.solve_wrongly(case, rival));
    evidence.ask(alike).unwrap();
    assert!(evidence.failures().count() >= 6);
    assert_eq!(suspected(&evidence), [""; 0]);
    evidence.ask(telling).unwrap();
    assert_eq!(suspected(&evidence), ["four-moves"]);
}

/// For ten programs with two faults: whether the first name or suspect, if any, is one of the two.
fn named_first(puzzle: AnyPuzzle) -> Vec<bool> {
    let is_named = |seed: u64| {
        let mut faults = puzzle.faults().to_vec();
        rng_at(13, seed).shuffle(&mut faults);
        let variants = [faults[0].usual_variant(), faults[1].usual_variant()];
        let diagnosed =
            diagnosis(puzzle, false, |case| puzzle.predict(case, &variants).unwrap_or(0));
        let named = diagnosed.named.map(|variant| puzzle.faults()[variant.fault].name);
        let first = named.or(diagnosed.suspects.first().map(|(suspect, _)| suspect.name));
        println!("{} and {}: {first:?}", faults[0].name, faults[1].name);
        first.map(|name| faults[..2].iter().any(|fault| fault.name == name))
    };
    (0..10).filter_map(is_named).collect()
}

#[test]
#[ignore = "slow"]
fn one_of_two_faults_is_named_first() {
    let named = ["2048", "stack-game"].map(|name| named_first(puzzle(name)));
    let count = |is_true| named.iter().flatten().filter(|&&named| named == is_true).count();
    assert!(count(true) >= 16 && count(false) <= 1, "{named:?}");
}
