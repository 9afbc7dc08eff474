//! The `jumping` engine: the leading marble jumps to its last free cell and then the other, and the
//! search goes deep first.

use crate::grid::direction::Direction;
use crate::hash_tables::HashMap;
use crate::marbles::maze::{Maze, Places};

pub(crate) fn tilt(maze: &Maze, places: &Places, direction: Direction) -> Places {
    let width = maze.columns as isize;
    let stride = [1, -1, -width, width][direction as usize];
    let jump = |from: Option<usize>, other: Option<usize>| {
        let ray = std::iter::successors(from, |cell| cell.checked_add_signed(stride));
        let free = ray.take_while(|&cell| !maze.is_wall[cell] && Some(cell) != other);
        free.fold(from, |last, cell| last.and(Some(cell)).filter(|&cell| cell != maze.hole))
    };
    let [red, blue] = *places;
    if (red > blue) == (stride > 0) {
        let red = jump(red, None);
        [red, jump(blue, red)]
    } else {
        let blue = jump(blue, None);
        [jump(red, blue), blue]
    }
}

pub(crate) fn answer(maze: &Maze) -> i64 {
    let (mut fewest, mut pending) = (HashMap::default(), vec![(maze.start, 0)]);
    let mut best = 11;
    while let Some((places, made)) = pending.pop() {
        match places {
            [_, None] => {}
            [None, _] => best = best.min(made),
            _ if made + 1 >= best || fewest.get(&places).is_some_and(|&known| known <= made) => {}
            _ => {
                fewest.insert(places, made);
                pending.extend(Direction::ALL.map(|way| (tilt(maze, &places, way), made + 1)));
            }
        }
    }
    if best == 11 { -1 } else { best }
}
