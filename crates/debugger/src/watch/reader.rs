//! Ways to read a view of the state out of a program's variables.

use foldhash::HashMap;
use twinboard_core::puzzle::picture::View;

use super::run::WatchedRun;
use super::value::{Hop, Value};

/// Stands for a row, a column or a kind that the program holds and the puzzle does not have.
const STRANGE: usize = 999;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Route {
    pub(super) variable: String,
    pub(super) hops: Vec<Hop>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Rows,
    Columns,
    Flat,
    /// A board for each depth of a search. The one that changed last is read.
    Layers,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Cells {
    pub(super) route: Route,
    pub(super) layout: Layout,
    /// The number of the first row and column.
    pub(super) origin: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Heaps {
    pub(super) cells: Cells,
    /// What stands for the first thing.
    pub(super) first_label: i64,
    /// The slot of the first level.
    pub(super) floor: usize,
    pub(super) is_top_first: bool,
    /// Where slots keep what has left them, this says how many count.
    pub(super) heights: Option<Cells>,
}

/// A number for each thing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Column {
    /// In a table, from this index on.
    Listed(Route, usize),
    Apart(Vec<Route>),
    /// Beside its label, by these hops.
    Heaped(Heaps, Vec<Hop>),
    /// A direction that is held as a step of -1, 0 or 1 along each axis.
    Vector(Box<[Column; 2]>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Scale {
    Plain,
    /// 3 stands for 8, and 0 for nothing.
    Exponents,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Reader {
    Grid(Cells, Scale),
    Piles(Heaps),
    /// Rows and columns, each with the number of its first.
    Places([(Column, i64); 2]),
    /// With the kind that each code stands for.
    Kinds(Column, Vec<(i64, usize)>),
}

/// A moment of a run.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub(super) watched: &'a WatchedRun,
    pub(super) dump: usize,
}

impl<'a> Moment<'a> {
    pub(super) fn value(self, variable: &str) -> Option<&'a Value> {
        self.watched.trace.variables.get(variable)?.at(self.dump)
    }

    fn last_changed_layer(self, variable: &str) -> Option<usize> {
        let history = self.watched.trace.variables.get(variable)?;
        let change = history.change_at(self.dump)?;
        let [old, new] = [change.saturating_sub(1), change].map(|it| history.value(it).parts());
        Some((0..new.len()).rfind(|&layer| old.get(layer) != new.get(layer)).unwrap_or(0))
    }
}

impl Cells {
    /// What `read` makes of each cell, from the variable and the cell's indexes.
    fn map<T>(
        &self,
        moment: Moment,
        read: impl Fn(&Value, &mut Vec<usize>) -> T,
    ) -> Option<Vec<Vec<T>>> {
        let (ground, origin) = (&moment.watched.ground, self.origin);
        let value = moment.value(&self.route.variable).filter(|it| !it.parts().is_empty())?;
        let is_layered = self.layout == Layout::Layers;
        let layer = if is_layered { moment.last_changed_layer(&self.route.variable)? } else { 0 };
        let mut indexes = Vec::new();
        let mut cell = |row: usize, column: usize| {
            indexes.clear();
            match self.layout {
                Layout::Rows => indexes.extend([row + origin, column + origin]),
                Layout::Columns => indexes.extend([column + origin, row + origin]),
                Layout::Flat => indexes.push(row * ground.columns + column + origin),
                Layout::Layers => indexes.extend([layer, row + origin, column + origin]),
            }
            read(value, &mut indexes)
        };
        Some(
            (0..ground.rows)
                .map(|row| (0..ground.columns).map(|it| cell(row, it)).collect())
                .collect(),
        )
    }

    /// Rows that leave out their zeros do not say where a tile is, so they are not read.
    pub(super) fn numbers(&self, moment: Moment) -> Option<Vec<Vec<i64>>> {
        let rows = self.map(moment, |value, indexes| value.at(&self.route.hops, indexes))?;
        rows.into_iter().map(|row| row.into_iter().collect()).collect()
    }
}

type Pile = Vec<(usize, Option<i64>)>;

impl Heaps {
    /// Each cell's things from the bottom, each with the number that `hops` lead to.
    fn things(&self, moment: Moment, hops: &[Hop]) -> Option<Vec<Vec<Pile>>> {
        let count = moment.watched.ground.things as i64;
        let mut piles = self.cells.map(moment, |value, indexes| {
            indexes.push(0);
            let thing = |level: usize| {
                *indexes.last_mut()? = level;
                let thing =
                    value.at(&self.cells.route.hops, indexes)?.checked_sub(self.first_label)?;
                (0..count).contains(&thing).then(|| (thing as usize, value.at(hops, indexes)))
            };
            (self.floor..).map_while(thing).collect::<Vec<_>>()
        })?;
        if let Some(heights) = &self.heights {
            let heights = heights.numbers(moment)?.concat();
            piles
                .iter_mut()
                .flatten()
                .zip(heights)
                .for_each(|(pile, it)| pile.truncate(it as usize));
        }
        piles.iter_mut().flatten().filter(|_| self.is_top_first).for_each(|pile| pile.reverse());
        Some(piles)
    }

    fn variables(&self) -> Vec<&str> {
        [&self.cells].into_iter().chain(&self.heights).map(|cells| &*cells.route.variable).collect()
    }
}

impl Column {
    pub(super) fn numbers(&self, moment: Moment) -> Option<Vec<i64>> {
        let things = 0..moment.watched.ground.things;
        match self {
            Self::Listed(route, first) => {
                let table = moment.value(&route.variable)?;
                things.map(|thing| table.at(&route.hops, &[first + thing])).collect()
            }
            Self::Apart(routes) => {
                routes.iter().map(|it| moment.value(&it.variable)?.at(&it.hops, &[])).collect()
            }
            Self::Vector(axes) => {
                let steps = axes[0].numbers(moment)?.into_iter().zip(axes[1].numbers(moment)?);
                steps.map(|(down, right)| down.checked_mul(3)?.checked_add(right)).collect()
            }
            Self::Heaped(heaps, hops) => {
                let all = heaps.things(moment, hops)?.concat().concat();
                things.map(|thing| all.iter().find(|(own, _)| *own == thing)?.1).collect()
            }
        }
    }

    pub(super) fn variables(&self) -> Vec<&str> {
        match self {
            Self::Listed(route, _) => vec![&route.variable],
            Self::Apart(routes) => routes.iter().map(|route| &*route.variable).collect(),
            Self::Heaped(heaps, _) => heaps.variables(),
            Self::Vector(axes) => axes[0].variables(),
        }
    }
}

impl Reader {
    pub(super) fn read(&self, moment: Moment) -> Option<View> {
        Some(match self {
            Self::Grid(cells, scale) => {
                let mut rows = cells.numbers(moment)?;
                for cell in rows.iter_mut().flatten().filter(|_| *scale == Scale::Exponents) {
                    *cell = (0..32).contains(cell).then(|| (1 << *cell) & !1)?;
                }
                View::Grid(rows)
            }
            Self::Piles(heaps) => {
                let labels = |pile: Vec<(usize, _)>| pile.into_iter().map(|it| it.0).collect();
                let rows = heaps.things(moment, &[])?.into_iter();
                View::Piles(rows.map(|row| row.into_iter().map(labels).collect()).collect())
            }
            Self::Places([(rows, first_row), (columns, first_column)]) => {
                let index = |number: i64, first| {
                    usize::try_from(number.saturating_sub(first)).unwrap_or(STRANGE)
                };
                let cells = rows.numbers(moment)?.into_iter().zip(columns.numbers(moment)?);
                let cells = cells
                    .map(|(row, column)| (index(row, *first_row), index(column, *first_column)));
                let holes = &moment.watched.ground.holes;
                View::Places(
                    cells.map(|cell| Some(cell).filter(|it| !holes.contains(it))).collect(),
                )
            }
            Self::Kinds(column, codes) => {
                let kind = |code| codes.iter().find(|it| it.0 == code).map_or(STRANGE, |it| it.1);
                View::Kinds(column.numbers(moment)?.into_iter().map(kind).collect())
            }
        })
    }

    pub(super) fn variables(&self) -> Vec<&str> {
        match self {
            Self::Grid(cells, _) => vec![&cells.route.variable],
            Self::Piles(heaps) => heaps.variables(),
            Self::Places(columns) => columns.iter().flat_map(|(it, _)| it.variables()).collect(),
            Self::Kinds(column, _) => column.variables(),
        }
    }

    /// How many other variables are first seen between its own. Those that belong together are
    /// declared together.
    pub(super) fn spread(&self, watched: &WatchedRun) -> usize {
        let histories =
            self.variables().into_iter().filter_map(|it| watched.trace.variables.get(it));
        let orders = std::collections::BTreeSet::from_iter(histories.map(|it| it.order));
        orders.first().zip(orders.last()).map_or(0, |(first, last)| last - first + 1 - orders.len())
    }

    pub(super) fn is_layered(&self) -> bool {
        matches!(self, Self::Grid(Cells { layout: Layout::Layers, .. }, _))
    }

    pub(super) fn timeline(&self, watched: &WatchedRun) -> Timeline<Option<View>> {
        self.timeline_of(watched, |view| view)
    }

    /// What `judge` makes of each reading. A search holds the same values many times, and each is
    /// read once.
    pub(super) fn timeline_of<T: Clone + PartialEq>(
        &self,
        watched: &WatchedRun,
        mut judge: impl FnMut(Option<View>) -> T,
    ) -> Timeline<T> {
        let names = self.variables().into_iter();
        let histories: Vec<_> = names.filter_map(|it| watched.trace.variables.get(it)).collect();
        let mut dumps: Vec<usize> =
            histories.iter().flat_map(|it| &it.changes).map(|it| it.0 as usize).collect();
        dumps.sort_unstable();
        dumps.dedup();
        let (mut changes, mut known) = (vec![(0, judge(None))], HashMap::default());
        for dump in dumps {
            let values = histories.iter().map(|it| Some(it.changes[it.change_at(dump)?].1));
            let key = (values.collect::<Vec<_>>(), if self.is_layered() { dump } else { 0 });
            let seen =
                known.entry(key).or_insert_with(|| judge(self.read(Moment { watched, dump })));
            if *seen != changes[changes.len() - 1].1 {
                changes.push((dump, seen.clone()));
            }
        }
        Timeline(changes)
    }
}

/// What was read from each dump on. It begins at the first.
pub(super) struct Timeline<T>(pub(super) Vec<(usize, T)>);

impl<T> Timeline<T> {
    pub(super) fn at(&self, dump: usize) -> &T {
        &self.0[self.0.partition_point(|(at, _)| *at <= dump) - 1].1
    }
}
