//! A maze and its tilts, in pictures and words.

use twinboard_core::spec::extras::{Floor, Frame, Look, Scenery, count};

use super::faults::{UNLIMITED, search};
use super::maze::{MOST_TILTS, Maze, Places};
use crate::grid::direction::Direction;

pub(super) fn scenery(maze: &Maze) -> Scenery {
    let floor = |(cell, &is_wall): (usize, &bool)| match is_wall {
        true => Floor::Wall,
        false if cell == maze.hole => Floor::Hole,
        false => Floor::Plain,
    };
    Scenery {
        look: Look::Letters,
        columns: maze.columns,
        floor: maze.is_wall.iter().enumerate().map(floor).collect(),
        floors: &[(Floor::Wall, "wall"), (Floor::Hole, "hole")],
        marked: "a marble's new place",
        legend: "Cells: # wall, O hole, R red, B blue. [ ] is where a marble has just gone.",
    }
}

pub(super) fn picture(
    maze: &Maze,
    last: Option<Direction>,
    [old, new]: [&Places; 2],
    frame: &mut Frame,
) {
    let place = |cell: usize| {
        format!("row {}, column {}", cell / maze.columns + 1, cell % maze.columns + 1)
    };
    let fate = |marble: usize| match new[marble] {
        Some(cell) if last.is_none() => format!("is at {}", place(cell)),
        at if at == old[marble] => "stays".to_owned(),
        Some(cell) => format!("rolls to {}", place(cell)),
        None => "falls".to_owned(),
    };
    frame.choice = last.map(|way| format!("tilt {way}"));
    let lead = frame.choice.as_ref().map_or(String::new(), |choice| format!("{choice}: "));
    frame.sentence = format!("{lead}red {}; blue {}", fate(0), fate(1));
    for (marble, label) in ["R", "B"].into_iter().enumerate() {
        match (frame.contents.first_mut(), new[marble]) {
            (Some((shared, labels)), Some(cell)) if *shared == cell => {
                labels.push(label.to_owned())
            }
            (_, cell) => frame.contents.extend(cell.map(|cell| (cell, vec![label.to_owned()]))),
        }
        frame.marked.extend((new[marble] != old[marble]).then(|| new[marble].unwrap_or(maze.hole)));
    }
    frame.contents.sort();
    (frame.focus, frame.ends_game) = (frame.marked.first().copied(), new.contains(&None));
}

/// How many tilts it takes, if it can be done, as the end of a sentence.
pub(super) fn what_it_takes(maze: &Maze) -> String {
    match search(UNLIMITED, maze).map(|path| path.len()) {
        None => "no tilts ever drop red alone".to_owned(),
        Some(tilts @ ..=MOST_TILTS) => {
            format!("it takes {} to drop red alone", count(tilts as u64, "tilt"))
        }
        Some(tilts) => {
            format!("it takes {tilts} tilts to drop red alone, and only {MOST_TILTS} are allowed")
        }
    }
}
