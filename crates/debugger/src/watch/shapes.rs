//! Proposes readers: every way in which a variable may hold a view.

use std::collections::BTreeSet;

use twinboard_core::puzzle::picture::View;

use super::reader::{Cells, Column, Heaps, Layout, Moment, Reader, Route, Scale};
use super::run::WatchedRun;
use super::value::Hop;

/// What programs number their first thing as: a number, a digit or a letter.
const FIRST_LABELS: [i64; 6] = [0, 1, b'0' as i64, b'1' as i64, b'A' as i64, b'a' as i64];
/// How many of a variable's values show its shape.
const SAMPLES: usize = 6;
/// Things beyond so many are kept in a table, not in a variable each.
const MOST_APART: usize = 2;
const MOST_READERS: usize = 120;
/// How many ways of pairing rows with columns are weighed.
const MOST_PAIRS: usize = 5000;
/// No search keeps a board for more depths than this, and no surveyed board has more rows.
const MOST_LAYERS: usize = 24;

/// The ways to hold cells, in a value that has routes with a given number of free hops.
fn cells(routes: &dyn Fn(usize) -> Vec<Route>, layouts: &[(Layout, usize)]) -> Vec<Cells> {
    let laid = |&(layout, free): &(Layout, usize)| {
        routes(free).into_iter().flat_map(move |route| {
            [0, 1].map(|origin| Cells { route: route.clone(), layout, origin })
        })
    };
    layouts.iter().flat_map(laid).collect()
}

fn routes_in(
    variable: &str,
    all: impl IntoIterator<Item = Vec<Hop>>,
) -> impl Iterator<Item = Route> {
    all.into_iter().map(move |hops| Route { variable: variable.to_owned(), hops })
}

/// Every grid that a variable may hold at some time, whether or not it ever holds the start.
pub(super) fn grids(watched: &WatchedRun) -> Vec<Reader> {
    let routes = |free| {
        let of_variable = watched.trace.variables.iter().flat_map(|(name, history)| {
            let changes =
                (0..history.changes.len()).rev().step_by(history.changes.len().div_ceil(SAMPLES));
            let values = changes.map(|change| history.value(change));
            // A queue of boards is dear to follow, and each is seen when it is taken out.
            let is_queue = values
                .clone()
                .any(|it| it.parts().len() > MOST_LAYERS && !it.parts()[0].routes(1).is_empty());
            let values = values.filter(|_| !is_queue);
            routes_in(name, values.flat_map(|it| it.routes(free)).collect::<BTreeSet<_>>())
        });
        of_variable.collect()
    };
    let layouts = [(Layout::Rows, 2), (Layout::Flat, 1), (Layout::Layers, 3)];
    let is_plausible = |it: &Cells| it.layout != Layout::Layers || it.route.hops[0].is_none();
    let scaled =
        |cells: Cells| [Scale::Plain, Scale::Exponents].map(|it| Reader::Grid(cells.clone(), it));
    cells(&routes, &layouts).into_iter().filter(is_plausible).flat_map(scaled).collect()
}

/// The readers that give the start of each case, when some probe is first visited. Each comes with
/// the number of its view.
pub(super) fn holding_the_start(watched_runs: &[WatchedRun]) -> Vec<(usize, Reader)> {
    let (mut readers, mut tried) = (Vec::new(), BTreeSet::new());
    for &probe in watched_runs
        .iter()
        .flat_map(|watched| watched.trace.firings.keys())
        .collect::<BTreeSet<_>>()
    {
        let moments: Vec<Moment> = watched_runs
            .iter()
            .filter_map(|watched| {
                Some(Moment { watched, dump: *watched.trace.firings(probe).first()? })
            })
            .collect();
        let changes = |moment: &Moment| {
            moment
                .watched
                .trace
                .variables
                .values()
                .map(|it| it.change_at(moment.dump))
                .collect::<Vec<_>>()
        };
        if 3 * moments.len() < 2 * watched_runs.len() || !tried.insert(changes(&moments[0])) {
            continue;
        }
        for found in Start(&moments).readers() {
            if readers.len() < MOST_READERS && !readers.contains(&found) {
                readers.push(found);
            }
        }
    }
    readers
}

/// The same moment of several runs.
struct Start<'a>(&'a [Moment<'a>]);

impl Start<'_> {
    fn routes(&self, free: usize) -> Vec<Route> {
        let Moment { watched, dump } = self.0[0];
        let values =
            watched.trace.variables.iter().filter_map(|(name, it)| Some((name, it.at(dump)?)));
        values.flat_map(|(name, value)| routes_in(name, value.routes(free))).collect()
    }

    /// Whether `holds` is true of each run, with its start's view of this number.
    fn all(&self, view: usize, holds: impl Fn(Moment, &View) -> bool) -> bool {
        self.0.iter().all(|&moment| holds(moment, &moment.watched.start[view]))
    }

    fn readers(&self) -> Vec<(usize, Reader)> {
        let (mut readers, mut heaps) = (Vec::new(), Vec::new());
        for (view, start) in self.0[0].watched.start.iter().enumerate() {
            let found: Vec<Reader> = match start {
                View::Grid(_) => self
                    .grids(|moment, grid| View::Grid(grid) == moment.watched.start[view])
                    .map(|cells| Reader::Grid(cells, Scale::Plain))
                    .collect(),
                View::Piles(_) => {
                    heaps = self.heaps(view);
                    heaps.iter().cloned().map(Reader::Piles).collect()
                }
                View::Places(_) => self.places(view),
                View::Kinds(_) => self.kinds(view, &heaps),
            };
            readers.extend(found.into_iter().map(|reader| (view, reader)));
        }
        readers
    }

    fn grids(&self, fits: impl Fn(Moment, Vec<Vec<i64>>) -> bool) -> impl Iterator<Item = Cells> {
        let layouts = [(Layout::Rows, 2), (Layout::Columns, 2), (Layout::Flat, 1)];
        cells(&|free| self.routes(free), &layouts).into_iter().filter(move |cells| {
            self.0
                .iter()
                .all(|&moment| cells.numbers(moment).is_some_and(|grid| fits(moment, grid)))
        })
    }

    fn heaps(&self, view: usize) -> Vec<Heaps> {
        let are_heights = |moment: Moment, grid: Vec<Vec<i64>>| match &moment.watched.start[view] {
            View::Piles(rows) => {
                rows.iter().flatten().map(|pile| pile.len() as i64).eq(grid.concat())
            }
            _ => false,
        };
        let heights: Vec<_> = [None].into_iter().chain(self.grids(are_heights).map(Some)).collect();
        let mut found = Vec::new();
        let layouts = [(Layout::Rows, 3), (Layout::Columns, 3), (Layout::Flat, 2)];
        for cells in cells(&|free| self.routes(free), &layouts) {
            for (first_label, floor) in FIRST_LABELS.into_iter().flat_map(|it| [(it, 0), (it, 1)]) {
                for heights in heights.iter().cloned() {
                    let heaps = Heaps {
                        cells: cells.clone(),
                        first_label,
                        floor,
                        is_top_first: false,
                        heights,
                    };
                    let reader = Reader::Piles(heaps.clone());
                    if self.all(view, |moment, start| reader.read(moment).as_ref() == Some(start)) {
                        found.extend([heaps.clone(), Heaps { is_top_first: true, ..heaps }]);
                    }
                }
            }
        }
        found
    }

    fn listed(&self) -> impl Iterator<Item = Column> {
        self.routes(1)
            .into_iter()
            .flat_map(|route| [0, 1].map(|first| Column::Listed(route.clone(), first)))
    }

    fn places(&self, view: usize) -> Vec<Reader> {
        let [rows, columns] = [0, 1].map(|axis| {
            let along = |start: &View, origin: i64| match start {
                View::Places(places) => {
                    places.iter().flatten().map(|it| [it.0, it.1][axis] as i64 + origin).collect()
                }
                _ => Vec::new(),
            };
            let of_origin = |origin: i64| {
                let fits = move |column: &Column| {
                    self.all(view, |moment, start| {
                        column.numbers(moment) == Some(along(start, origin))
                    })
                };
                let apart =
                    self.apart(view, &|start, thing| along(start, origin).get(thing).copied());
                self.listed().filter(fits).chain(apart).map(move |column| (column, origin))
            };
            [0, 1].into_iter().flat_map(of_origin).collect::<Vec<_>>()
        });
        let pairs = rows
            .iter()
            .flat_map(|row| columns.iter().map(move |column| [row.clone(), column.clone()]));
        // A row and its column are variables of one function.
        let is_together = |reader: &Reader| {
            let homes: BTreeSet<_> =
                reader.variables().iter().map(|name| name.split_once('@').map(|it| it.1)).collect();
            homes.len() == 1
        };
        let mut readers =
            Vec::from_iter(pairs.map(Reader::Places).filter(is_together).take(MOST_PAIRS));
        readers.sort_by_cached_key(|reader| reader.spread(self.0[0].watched));
        readers.truncate(MOST_READERS / 4);
        readers
    }

    fn apart(&self, view: usize, wanted: &dyn Fn(&View, usize) -> Option<i64>) -> Vec<Column> {
        let things = self.0[0].watched.ground.things;
        let mut lists: Vec<Vec<Route>> = vec![Vec::new(); usize::from(things <= MOST_APART)];
        for thing in (0..things).filter(|_| things <= MOST_APART) {
            let mut routes = self.routes(0);
            routes.retain(|Route { variable, hops }| {
                self.all(view, |moment, start| {
                    moment.value(variable).and_then(|it| it.at(hops, &[])) == wanted(start, thing)
                })
            });
            let longer = |list: &Vec<Route>| {
                routes
                    .iter()
                    .map(|route| [&list[..], std::slice::from_ref(route)].concat())
                    .collect::<Vec<_>>()
            };
            lists = lists.iter().flat_map(longer).collect();
        }
        lists.into_iter().map(Column::Apart).collect()
    }

    /// A column holds the kinds if its numbers and they stand for each other.
    fn kinds(&self, view: usize, heaps: &[Heaps]) -> Vec<Reader> {
        let heaped = heaps.iter().filter(|it| !it.is_top_first).flat_map(|heaps| {
            let own = &heaps.cells.route;
            let routes = self.routes(own.hops.iter().filter(|hop| hop.is_none()).count());
            routes
                .into_iter()
                .filter(|it| it.variable == own.variable)
                .map(|it| Column::Heaped(heaps.clone(), it.hops))
        });
        let coded = |column: Column| {
            let mut codes = BTreeSet::new();
            for &moment in self.0 {
                let View::Kinds(kinds) = &moment.watched.start[view] else { return None };
                codes.extend(column.numbers(moment)?.into_iter().zip(kinds.iter().copied()));
            }
            let (numbers, kinds): (BTreeSet<i64>, BTreeSet<usize>) = codes.iter().copied().unzip();
            let is_one_to_one = [numbers.len(), kinds.len()] == [codes.len(); 2];
            is_one_to_one.then(|| Reader::Kinds(column, Vec::from_iter(codes)))
        };
        let is_axis = |column: &Column| {
            column.numbers(self.0[0]).is_some_and(|all| all.iter().all(|it| (-1..=1).contains(it)))
        };
        let axes = Vec::from_iter(self.listed().filter(is_axis));
        let vectors = axes.windows(2).filter(|it| it[0].variables() == it[1].variables());
        let vectors = vectors.map(|it| Column::Vector(Box::new([it[0].clone(), it[1].clone()])));
        self.listed().chain(heaped).chain(vectors).filter_map(coded).collect()
    }
}
