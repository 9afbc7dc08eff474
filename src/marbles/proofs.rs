//! Compares the engines on every small maze.

use twinboard_core::spec::extras::{Bound, Model, Proof, compare};

use super::maze::{Marbles, Maze};

pub(super) fn small_mazes<M>(mistake: Option<M>, bound: Bound) -> Proof
where
    Marbles: twinboard_core::Spec<Case = Maze, Mistake = M>,
    M: Model<Marbles>,
{
    // A maze holds every smaller one, behind thicker walls.
    let [rows, columns] = if bound == Bound::Quick { [4, 6] } else { [5, 6] };
    let inner: Vec<usize> =
        (1..rows - 1).flat_map(|row| (1..columns - 1).map(move |it| row * columns + it)).collect();
    Proof {
        title: "whole searches agree on small mazes",
        covers: format!(
            "every maze of up to {rows} rows and {columns} columns: every tilt, and the answers"
        ),
        assumes: "nothing; it says nothing of larger mazes",
        parts: 1 << inner.len(),
        check_part: Box::new(move |walls| {
            let free: Vec<usize> =
                (0..).zip(&inner).filter(|it| walls >> it.0 & 1 == 0).map(|it| *it.1).collect();
            let is_wall: Vec<bool> =
                (0..rows * columns).map(|cell| !free.contains(&cell)).collect();
            let places = (0..free.len().pow(3))
                .map(|at| [0, 1, 2].map(|it| free[at / free.len().pow(it) % free.len()]));
            let apart =
                places.filter(|[hole, red, blue]| hole != red && hole != blue && red != blue);
            let check = |[hole, red, blue]: [usize; 3]| {
                let maze = Maze {
                    columns,
                    is_wall: is_wall.clone(),
                    hole,
                    start: [Some(red), Some(blue)],
                };
                compare(Marbles, &maze, mistake).map(|_| 1).map_err(|found| found.to_string())
            };
            apart.map(check).sum()
        }),
    }
}
