//! The `rolling` engine: both marbles go a cell at a time, and the search goes a tilt at a time.

use std::collections::BTreeSet;

use crate::grid::direction::Direction;
use crate::marbles::maze::{Maze, Places};

pub(crate) fn tilt(maze: &Maze, places: &Places, direction: Direction) -> Places {
    let ahead = |cell: usize| match direction {
        Direction::Right => cell + 1,
        Direction::Left => cell - 1,
        Direction::Up => cell - maze.columns,
        Direction::Down => cell + maze.columns,
    };
    let mut places = *places;
    loop {
        let before = places;
        for marble in 0..2 {
            let is_free = |&cell: &usize| !maze.is_wall[cell] && places[1 - marble] != Some(cell);
            if let Some(cell) = places[marble].map(ahead).filter(is_free) {
                places[marble] = (cell != maze.hole).then_some(cell);
            }
        }
        if places == before {
            return places;
        }
    }
}

pub(crate) fn answer(maze: &Maze) -> i64 {
    let mut reached = BTreeSet::from([maze.start]);
    for tilts in 1..=10 {
        let next =
            reached.iter().flat_map(|places| Direction::ALL.map(|way| tilt(maze, places, way)));
        reached = next.filter(|[_, blue]| blue.is_some()).collect();
        if reached.iter().any(|[red, _]| red.is_none()) {
            return tilts;
        }
    }
    -1
}
