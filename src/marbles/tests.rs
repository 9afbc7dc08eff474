use std::collections::{HashSet, VecDeque};

use twinboard_core::cases::Cases;
use twinboard_core::schema::choices::Range;
use twinboard_core::spec::extras::solve;
use twinboard_core::spec::parse;

use super::engines::{jumping, rolling};
use super::faults::{UNLIMITED, search};
use super::maze::{Marbles, Maze, Places};
use crate::grid::direction::Direction;
use crate::grid::direction::Direction::{Left, Right};

fn maze(text: &str) -> Maze {
    parse::<Marbles>(text).unwrap()
}

#[test]
fn marbles_keep_their_order_and_fall_together() {
    let corridor = maze("3 8  ######## #O.R.B.# ########");
    for tilt in [rolling::tilt, jumping::tilt] {
        assert_eq!(tilt(&corridor, &corridor.start, Right), [Some(13), Some(14)]);
        assert_eq!(tilt(&corridor, &corridor.start, Left), [None, None]);
    }
}

#[test]
fn the_real_engines_agree_on_known_answers() {
    for (text, answer) in [
        ("3 5  ##### #ORB# #####", -1),
        ("3 5  ##### #ROB# #####", 1),
        ("3 6  ###### #RO#B# ######", 1),
        ("5 5  ##### #R.## #B.O# ##.## #####", -1),
        ("4 6  ###### #R.#B# ##.O## ######", 3),
    ] {
        Cases::new(Marbles).verify(&maze(text)).unwrap();
        assert_eq!(solve(Marbles, &maze(text)), answer, "{text}");
    }
}

#[test]
fn without_a_mistake_the_model_is_right() {
    for index in 0..500 {
        let maze = Cases::new(Marbles).range(Range::Harness).generate(index);
        let answer = search(&[], &maze).map_or(-1, |path| path.len() as i64);
        assert_eq!(answer, rolling::answer(&maze), "{maze}");
    }
}

#[test]
fn the_suite_and_the_generator_reach_every_answer_and_go_past_the_limit() {
    let cases = Cases::new(Marbles);
    for mazes in [cases.suite(), (0..300).map(|index| cases.generate(index)).collect()] {
        let paths: Vec<_> = mazes.iter().map(|maze| search(UNLIMITED, maze)).collect();
        let lengths: HashSet<usize> =
            paths.iter().map(|it| it.as_ref().map_or(0, Vec::len)).collect();
        assert!((0..=12).all(|length| lengths.contains(&length)), "{lengths:?}");
        for length in [10, 11] {
            let last =
                paths.iter().flatten().filter(|it| it.len() == length).map(|it| it[length - 1]);
            assert_eq!(last.collect::<HashSet<_>>().len(), 4);
        }
    }
}

/// Whether a search that skips these tilts wins at its first position of depth eleven.
fn wins_first_at_eleven(maze: &Maze, order: [Direction; 4], skips: &str) -> bool {
    let mut met = HashSet::from([maze.start]);
    let mut queue: VecDeque<(Places, Option<Direction>, usize)> = [(maze.start, None, 0)].into();
    while let Some((places, last, made)) = queue.pop_front() {
        if made == 11 || places[0].is_none() {
            return made == 11 && places[0].is_none();
        }
        for way in order {
            let next = rolling::tilt(maze, &places, way);
            let is_skipped = match skips {
                "met" => !met.insert(next),
                "idle" => next == places,
                _ => {
                    next == places || last.is_some_and(|last| last as usize / 2 == way as usize / 2)
                }
            };
            queue.extend((next[1].is_some() && !is_skipped).then_some((next, Some(way), made + 1)));
        }
    }
    false
}

#[test]
fn the_suite_catches_an_eleventh_tilt_that_wins_only_when_it_is_tried_first() {
    let mut mazes = Cases::new(Marbles).suite();
    mazes.retain(|maze| search(UNLIMITED, maze).is_some_and(|path| path.len() == 11));
    let all = (0..256).map(|digits| [6, 4, 2, 0].map(|shift| Direction::ALL[digits >> shift & 3]));
    for order in all.filter(|order| Direction::ALL.iter().all(|way| order.contains(way))) {
        for skips in ["met", "idle", "same axis"] {
            let is_caught = mazes.iter().rev().any(|maze| wins_first_at_eleven(maze, order, skips));
            assert!(is_caught, "{order:?}, skipping {skips}");
        }
    }
}
