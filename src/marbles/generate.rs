//! Mazes that need a chosen number of tilts. By chance, under one in a hundred needs ten or eleven.

use std::cmp::Reverse;

use twinboard_core::spec::extras::{Boundary, Pass, Rng, Wanted, climb, pick, rng_at};
use twinboard_core::spec::{Case, Input, Range};

use super::faults::{UNLIMITED, search, tilt};
use super::maze::{Maze, SCHEMA};
use crate::grid::direction::Direction;

/// A maze with fewer inner cells seldom needs many tilts.
const ROOMY: usize = 30;

fn inner_cells(maze: &Maze) -> Vec<usize> {
    let row = |row: usize| (1..maze.columns - 1).map(move |column| row * maze.columns + column);
    (1..maze.rows() - 1).flat_map(row).collect()
}

fn is_taken(maze: &Maze, cell: usize) -> bool {
    cell == maze.hole || maze.start.contains(&Some(cell))
}

/// Random sides and places, with a share of walls that leaves ways open.
fn scattered(rng: &mut Rng, wanted: Wanted, room: usize) -> Maze {
    let mut mazes = std::iter::repeat_with(|| Maze::from_input(&Input::draw(SCHEMA, rng, wanted)));
    let roomy = mazes.by_ref().take(20).find(|maze| inner_cells(maze).len() >= room);
    let mut maze = roomy.or_else(|| mazes.next()).expect("the draws never end");
    let percent = pick(rng, &[0, 10, 20, 20, 30, 30, 40]);
    for cell in inner_cells(&maze) {
        maze.is_wall[cell] = !is_taken(&maze, cell) && rng.u8(..100) < percent;
    }
    maze
}

/// Builds or clears a wall, or moves the hole or a marble.
pub(super) fn edit(rng: &mut Rng, maze: &Maze) -> Maze {
    let (mut edited, cell) = (maze.clone(), pick(rng, &inner_cells(maze)));
    match rng.usize(..7) {
        _ if is_taken(maze, cell) => edited.start.reverse(),
        marble @ ..2 => (edited.start[marble], edited.is_wall[cell]) = (Some(cell), false),
        2 => (edited.hole, edited.is_wall[cell]) = (cell, false),
        _ => edited.is_wall[cell] ^= true,
    }
    edited
}

/// Hill-climbs over up to `tries` mazes, and gives the nearest.
fn needing(rng: &mut Rng, wanted: Wanted, tilts: usize, tries: usize) -> Maze {
    let first = scattered(rng, wanted, ROOMY.min(3 * tilts));
    let next = |best: Option<&Maze>| best.map_or_else(|| first.clone(), |maze| edit(rng, maze));
    let needed = |maze: &Maze| search(UNLIMITED, maze).map_or(0, |path| path.len());
    climb(tries, Reverse(0), next, |maze| Some(Reverse(needed(maze).abs_diff(tilts))))
        .unwrap_or(first)
}

const BLUE_PLACES: usize = 3;

/// Red climbs right and up by turns, so in some search orders the winning play is the very first
/// of its length. Blue is walled in, or lies right of the hole or above it. There it forbids the
/// tilt back, which does the same for the orders that try that tilt early.
fn staircase(tilts: usize, blue_place: usize) -> Maze {
    let (rows, columns) = (tilts / 2 + 4, tilts.div_ceil(2) + 4);
    let stair = |made: usize| (rows - 2 - made / 2) * columns + 1 + made.div_ceil(2);
    let hole = stair(tilts);
    let blue = [columns + 1, hole + 1, hole - columns][blue_place];
    let mut is_wall = vec![true; rows * columns];
    (0..=tilts).map(stair).chain([blue]).for_each(|cell| is_wall[cell] = false);
    Maze { columns, is_wall, hole, start: [Some(stair(0)), Some(blue)] }
}

pub(super) fn maze(rng: &mut Rng, wanted: Wanted) -> Maze {
    let any = rng.usize(2..10);
    // The lockstep sees every tilt, so the harness range needs fewer of the long searches.
    let tries = if wanted.range == Range::Statement { 300 } else { 60 };
    match pick(rng, &[0, 0, 0, any, any, any, any, 10, 11, 10 + any / 2]) {
        0 => scattered(rng, wanted, 0),
        tilts @ 10..=11 if wanted.side.is_none() && rng.u8(..4) == 0 => {
            let stairs = staircase(tilts, rng.usize(..BLUE_PLACES)).image(rng.u8(..8));
            if rng.bool() { edit(rng, &stairs) } else { stairs }
        }
        tilts => needing(rng, wanted, tilts, tries),
    }
}

/// An edit seldom keeps a long solution, so smaller mazes are also drawn afresh.
pub(super) fn shrink_passes() -> [Pass<Maze>; 2] {
    let tilted = |maze: Maze| {
        let places = Direction::ALL.map(|way| tilt(&[], &maze, &maze.start, way));
        places.into_iter().filter(|it| !it.contains(&None)).map(move |it| maze.with_marbles_at(it))
    };
    let fresh = |maze: Maze| {
        let (tilts, mut rng) =
            (search(UNLIMITED, &maze).map_or(0, |path| path.len()), rng_at(0, 0));
        let sides = (4..maze.rows().max(maze.columns).min(9)).cycle().take(2000);
        sides.map(move |side| {
            let tilts = pick(&mut rng, &[tilts, tilts, 0, 2, 3, 5]);
            needing(&mut rng, Wanted::any(Range::Statement).side(side), tilts, 30 * tilts)
        })
    };
    [Pass::edit("play a tilt", tilted), Pass::search("small mazes", fresh)]
}

/// The smallest and largest sides; each length of solution, ending in each direction; and staircases.
pub(super) fn boundaries(rng: &mut Rng) -> Vec<Boundary<Maze>> {
    let statement = Wanted::any(Range::Statement);
    let mut cases = vec![Boundary::named("largest", needing(rng, statement.side(10), 10, 20_000))];
    for [rows, columns] in [[3, 5], [5, 3], [4, 4], [3, 10], [10, 3], [4, 10], [10, 4]] {
        let fits = |maze: &Maze| [maze.rows(), maze.columns] == [rows, columns];
        let mazes = std::iter::repeat_with(|| maze(rng, statement)).filter(fits);
        let longest = mazes.take(10).max_by_key(|maze| search(&[], maze).map(|path| path.len()));
        cases.extend(longest.map(|maze| Boundary::named(format!("n{rows}-m{columns}"), maze)));
    }
    for tilts in (1..=12).flat_map(|tilts| [tilts; 40]) {
        let case = needing(rng, statement, tilts, 3000);
        if let Some(path) = search(UNLIMITED, &case).filter(|path| path.len() == tilts) {
            // At the limit, what the last tilt follows counts too.
            let before = path.len().checked_sub(2).filter(|_| (10..=11).contains(&tilts));
            let way =
                1 << (4 * before.map_or(0, |at| path[at] as usize) + path[tilts - 1] as usize);
            cases.push(Boundary { name: format!("needs-{tilts}"), case, ways: vec![way] });
        }
    }
    for (image, blue_place) in (0..8).flat_map(|it| (0..BLUE_PLACES).map(move |place| (it, place)))
    {
        let (name, case) = ("staircase-11".to_owned(), staircase(11, blue_place).image(image));
        cases.push(Boundary { name, case, ways: vec![1 << (8 * blue_place + usize::from(image))] });
    }
    cases
}
