//! Marbles as people write it: each marble rolls alone, one is pushed back if they meet, and a
//! queue holds the positions. Any of their common mistakes can be switched on.

use std::collections::VecDeque;

use twinboard_core::spec::extras::{Bound, FAULTY, Fault, Model, Proof};
use twinboard_core::spec::{Machine, engine};

use super::maze::{MOST_TILTS, Marbles, Maze, Places};
use super::proofs::small_mazes;
use crate::grid::direction::Direction;
use crate::hash_tables::HashSet;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    Limit(usize),
    /// Whichever falls first, or only where blue is pushed back out of the hole.
    BothMayFall {
        in_any_order: bool,
    },
    /// In this direction, or in all.
    PushesBackLeader(Option<Direction>),
    PushesBackNone,
    /// This marble always rolls first, and stops at the other.
    RollsFirst(usize),
    BlueStaysInPlay,
    NeedsRedToMove,
    /// With the order in which directions are tried.
    MarksOnlyRed([Direction; 4]),
    StopsWhenBlueFalls([Direction; 4]),
}
use Mistake::*;

/// No limit that matters, for generators and explanations.
pub(super) const UNLIMITED: &[Mistake] = &[Limit(usize::MAX)];

pub(super) fn tilt(mistakes: &[Mistake], maze: &Maze, places: &Places, way: Direction) -> Places {
    let stride = [1, -1, -(maze.columns as isize), maze.columns as isize][way as usize];
    let (from, next) =
        (places.map(|at| at.unwrap_or(maze.hole)), |at: usize| at.wrapping_add_signed(stride));
    let first = (0..2).find(|&marble| mistakes.contains(&RollsFirst(marble)));
    let mut to = from;
    for marble in if first == Some(1) { [1, 0] } else { [0, 1] } {
        let other = first.map(|_| to[1 - marble]).filter(|&other| other != maze.hole);
        while maze.is_wall.get(next(to[marble])) == Some(&false) && Some(next(to[marble])) != other
        {
            to[marble] = next(to[marble]);
            if to[marble] == maze.hole {
                break;
            }
        }
    }
    let may_share = to[0] == maze.hole && !mistakes.contains(&BothMayFall { in_any_order: false });
    if to[0] == to[1] && from[0] != from[1] && !may_share && !mistakes.contains(&PushesBackNone) {
        let is_wrong = [None, Some(way)].iter().any(|&it| mistakes.contains(&PushesBackLeader(it)));
        let is_blue_behind = from[1].abs_diff(to[1]) > from[0].abs_diff(to[0]);
        let pushed = &mut to[usize::from(is_blue_behind != is_wrong)];
        *pushed = pushed.wrapping_add_signed(-stride);
    }
    to.map(|cell| (cell != maze.hole).then_some(cell))
}

/// The tilts by which a program with these mistakes believes that it wins.
pub(super) fn search(mistakes: &[Mistake], maze: &Maze) -> Option<Vec<Direction>> {
    let (mut limit, mut order, mut marked, mut gives_up) = (MOST_TILTS, Direction::ALL, 2, false);
    for mistake in mistakes {
        match *mistake {
            Limit(tilts) => limit = tilts,
            MarksOnlyRed(tried) => (order, marked) = (tried, 1),
            StopsWhenBlueFalls(tried) => (order, gives_up) = (tried, true),
            _ => {}
        }
    }
    let key = |places: Places| [places[0], places[marked - 1]];
    let mut met = HashSet::from_iter([key(maze.start)]);
    let mut queue = VecDeque::from([(maze.start, Vec::new())]);
    while let Some((places, path)) = queue.pop_front().filter(|(_, path)| path.len() < limit) {
        for way in order {
            let (next, longer) =
                (tilt(mistakes, maze, &places, way), || [&path[..], &[way]].concat());
            match next {
                [None, Some(_)] => return Some(longer()),
                [None, None] if mistakes.contains(&BothMayFall { in_any_order: true }) => {
                    return Some(longer());
                }
                [_, None] if gives_up => return None,
                [red, None] if red.is_none() || !mistakes.contains(&BlueStaysInPlay) => {}
                [red, _] if red == places[0] && mistakes.contains(&NeedsRedToMove) => {}
                _ => queue.extend(met.insert(key(next)).then(|| (next, longer()))),
            }
        }
    }
    None
}

impl Model<Marbles> for Mistake {
    fn catalogue(_: Marbles) -> Vec<Fault<Self>> {
        const LIMIT: &str = "The answer is -1 if ten tilts are not enough.";
        const BLUE: &str = "If blue falls, with red or after it too, only that sequence is lost.";
        const MEET: &str = "Both marbles roll at once, keep their order, and never share a cell.";
        const BOTH: &str = "A position is where both marbles are, and any tilt may follow it.";
        const MEND: &str = "# changes the limit on tilts
            6 ~9,10,11 => 9 => 10 => 11";
        let limit =
            |name, summary, tilts| Fault::new(name, summary, LIMIT, [Limit(tilts)]).mended_by(MEND);
        let all =
            (0..256).map(|digits| [6, 4, 2, 0].map(|shift| Direction::ALL[digits >> shift & 3]));
        let orders = all.filter(|order| Direction::ALL.iter().all(|way| order.contains(way)));
        let ways = [None].into_iter().chain(Direction::ALL.map(Some));
        vec![
            limit(
                "nine-tilts",
                "The tenth tilt does not count, so -1 is printed in place of 10.",
                9,
            ),
            limit(
                "eleven-tilts",
                "One tilt too many is made, so 11 is printed in place of -1.",
                11,
            ),
            limit(
                "no-tilt-limit",
                "The search goes on past ten tilts, as in problem 15653.",
                usize::MAX,
            ),
            Fault::new(
                "counts-both-falling",
                "A tilt in which both marbles fall counts as a win.",
                BLUE,
                [true, false].map(|in_any_order| BothMayFall { in_any_order }),
            ),
            Fault::new(
                "plays-on-after-blue-falls",
                "A sequence goes on after blue has fallen, as if blue could roll out again.",
                BLUE,
                [BlueStaysInPlay],
            ),
            Fault::new(
                "gives-up-when-blue-falls",
                "The whole search ends as soon as any tilt drops blue.",
                BLUE,
                orders.clone().map(StopsWhenBlueFalls),
            ),
            Fault::new(
                "pushes-back-wrong-marble",
                "When the marbles meet, the one that was in front is put behind.",
                MEET,
                ways.map(PushesBackLeader),
            ),
            Fault::new(
                "marbles-share-a-cell",
                "When the marbles meet, both stay on one cell.",
                MEET,
                [PushesBackNone],
            ),
            Fault::new(
                "one-marble-rolls-first",
                "The same marble always rolls first, and stops at the other's old cell.",
                MEET,
                [0, 1].map(RollsFirst),
            ),
            Fault::new(
                "marks-only-red",
                "Only red's cell is marked as visited, so a new place for blue is not searched.",
                BOTH,
                orders.map(MarksOnlyRed),
            ),
            Fault::new(
                "needs-red-to-move",
                "A tilt that leaves red in place is skipped, though it may move blue.",
                BOTH,
                [NeedsRedToMove],
            ),
        ]
    }

    fn machine(_: Marbles, mistakes: &[Self]) -> impl Machine<Marbles> + use<> {
        let (in_tilts, in_search) = (mistakes.to_vec(), mistakes.to_vec());
        engine::<Marbles, _>(
            FAULTY,
            |maze| maze.start,
            move |maze, places, way| tilt(&in_tilts, maze, places, way),
            move |maze| search(&in_search, maze).map_or(-1, |path| path.len() as i64),
        )
    }

    fn only_choice(self) -> Option<String> {
        if let PushesBackLeader(way) = self { way.map(|way| way.to_string()) } else { None }
    }

    /// The winner of a program that claims too much.
    fn steps_to_show(self, _: Marbles, maze: &Maze) -> Option<Vec<Direction>> {
        let right = search(&[], maze);
        search(&[self], maze).filter(|path| right.is_none_or(|right| path.len() < right.len()))
    }

    fn stop(self, _: Marbles, maze: &Maze, tilts: &[Direction]) -> (usize, String) {
        let made = if let Limit(limit) = self { limit } else { tilts.len() };
        let answer = search(&[self], maze).map_or(-1, |path| path.len() as i64);
        (made, format!("The search answers {answer}."))
    }

    fn proofs(self, _: Marbles, bound: Bound) -> Vec<Proof> {
        vec![small_mazes(Some(self), bound)]
    }
}
