use std::collections::HashSet;

use super::engines::{jumping, rolling};
use super::maze::{Marbles, Maze};
use super::mistakes::{UNLIMITED, search};
use crate::puzzles::Direction::{Left, Right};
use crate::spec::parse;
use crate::{Cases, Range, Spec};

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
        assert_eq!(Marbles.solve(&maze(text)), answer, "{text}");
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
