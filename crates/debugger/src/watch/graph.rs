//! The states of a case in which the player chooses, found as they are needed.

use std::collections::{BTreeMap, VecDeque};

use foldhash::{HashMap, HashMapExt, HashSet};
use twinboard_core::puzzle::picture::View;
use twinboard_judge::puzzle::plays::{Plays, Stop};

/// So many states are found breadth first, and so by their shortest plays.
const FIRST_STATES: usize = 1500;

pub(super) struct Vertex {
    pub(super) play: Vec<usize>,
    pub(super) stop: Stop,
    children: Option<Vec<usize>>,
}

/// Numbers each value of one view. Those that some play gives have a state.
pub(super) struct Graph<'a> {
    plays: &'a dyn Plays,
    view: usize,
    /// Whether a grid is the same when it is turned or mirrored, as it is to a program with one slide.
    turns: bool,
    numbers: HashMap<View, usize>,
    pub(super) states: Vec<Option<Vertex>>,
}

/// The number of the start.
pub(super) const START: usize = 0;

impl<'a> Graph<'a> {
    pub(super) fn new(plays: &'a dyn Plays, view: usize, turns: bool) -> Self {
        let mut graph = Self { plays, view, turns, numbers: HashMap::new(), states: Vec::new() };
        graph.add(Vec::new(), plays.opening(0).remove(0));
        for number in 0..FIRST_STATES {
            match graph.states.get(number) {
                Some(Some(state))
                    if state.stop.choices > 0 && graph.states.len() < FIRST_STATES =>
                {
                    _ = graph.children(number)
                }
                _ => {}
            }
        }
        graph
    }

    pub(super) fn number(&mut self, view: &View) -> usize {
        let least = self.poses(view).into_iter().min_by(|a, b| grid(a).cmp(grid(b)));
        let next = self.numbers.len();
        let number = *self.numbers.entry(least.unwrap_or_else(|| view.clone())).or_insert(next);
        self.states.resize_with(self.numbers.len(), || None);
        number
    }

    /// The view, and any images of it that count as the same.
    pub(super) fn poses(&self, view: &View) -> Vec<View> {
        let mut poses = vec![view.clone()];
        while self.turns && poses.len() < 8 {
            let rows = grid(&poses[poses.len() - 1]);
            poses.push(View::Grid(match poses.len() % 2 {
                0 => rows.iter().rev().cloned().collect(),
                _ => (0..rows.first().map_or(0, Vec::len))
                    .map(|at| rows.iter().map(|row| row[at]).collect())
                    .collect(),
            }));
        }
        poses
    }

    fn add(&mut self, play: Vec<usize>, stop: Stop) -> usize {
        let number = self.number(&stop.views[self.view]);
        self.states[number].get_or_insert(Vertex { play, stop, children: None });
        number
    }

    pub(super) fn state(&self, number: usize) -> Option<&Vertex> {
        self.states[number].as_ref()
    }

    /// The fewest steps from the start to each state, by way of these alone.
    pub(super) fn steps_through(&mut self, allowed: &HashSet<usize>) -> BTreeMap<usize, usize> {
        let (mut steps, mut waiting) = (BTreeMap::from([(START, 0)]), VecDeque::from([START]));
        while let Some(number) = waiting.pop_front() {
            for child in self.children(number) {
                if allowed.contains(&child) && !steps.contains_key(&child) {
                    steps.insert(child, steps[&number] + 1);
                    waiting.push_back(child);
                }
            }
        }
        steps
    }

    /// Where each choice leads, even past the limit on steps.
    pub(super) fn children(&mut self, number: usize) -> Vec<usize> {
        let Some(Vertex { play, children, .. }) = self.state(number) else {
            return Vec::new();
        };
        if let Some(children) = children {
            return children.clone();
        }
        let play = play.clone();
        let options = self.plays.options(&play).into_iter().enumerate();
        let children: Vec<usize> =
            options.map(|(choice, stop)| self.add([&play[..], &[choice]].concat(), stop)).collect();
        self.states[number].iter_mut().for_each(|state| state.children = Some(children.clone()));
        children
    }
}

fn grid(view: &View) -> &[Vec<i64>] {
    if let View::Grid(rows) = view { rows } else { &[] }
}

/// Whether a program need not hold this at all: something has left the board, and play is over.
pub(super) fn is_final(view: &View) -> bool {
    matches!(view, View::Places(places) if places.contains(&None))
}

/// In how many numbers two values of a view differ.
pub(super) fn distance(one: &View, other: &View) -> usize {
    match (one, other) {
        (View::Places(one), View::Places(other)) => {
            let apart = |(a, b): (&Option<(usize, usize)>, &Option<_>)| {
                a.zip(*b).map_or(usize::from(a != b), |(a, b): (_, (usize, usize))| {
                    usize::from(a.0 != b.0) + usize::from(a.1 != b.1)
                })
            };
            one.iter().zip(other).map(apart).sum()
        }
        _ => grid(one)
            .iter()
            .flatten()
            .zip(grid(other).iter().flatten())
            .filter(|(a, b)| a != b)
            .count(),
    }
}
