//! Ways to make any input simpler. What they propose is repaired, so it keeps the format.

use std::collections::BTreeMap;
use std::ops::Range as Indexes;
use std::rc::Rc;

use super::build::{Kept, build};
use super::choices::{Choices, Range};
use super::cut::{Cut, Gaps};
use super::expression::Expression;
use super::fit::Bounds;
use super::format::{Field, MOST_VALUES};
use super::input::{Input, Place};
use super::shrink_text;
use crate::minimize::pass::Pass;

/// A field with more choices than this is a quantity, and not a kind of thing.
const FEW: u64 = 24;

pub fn passes() -> Vec<Pass<Input>> {
    let cut =
        |input: &Input, cuts: Vec<Cut>| repaired(&cuts.iter().try_fold(input.clone(), Input::cut)?);
    let set = |input: &Input, changes: Changes| {
        let mut edited = input.clone();
        changes.for_each(|(cell, value)| edited.set(cell.field, cell.at, value));
        repaired(&edited)
    };
    let mut passes = vec![
        Pass::planned("drop items", dropped_items, cut),
        Pass::planned("drop a value", dropped_values, set),
        Pass::planned("crop", cropped, cut),
        Pass::planned("clear cells", cleared, set),
        Pass::planned("renumber", renumbered, set),
        Pass::planned("cover a cell", covered, set),
        Pass::planned("lower a value", |input| lowered(input, false), set),
        Pass::planned("shift a cell", shifted, set),
        Pass::planned("least value", |input| lowered(input, true), set),
    ];
    passes.extend(shrink_text::passes());
    passes
}

fn repaired(input: &Input) -> Option<Input> {
    build(input.format, &mut Kept(input), &Bounds::of(Range::Harness), MOST_VALUES).ok()
}

/// One value of an input.
#[derive(Clone, Copy)]
struct Cell {
    field: &'static Field,
    at: Place,
    value: i64,
}

/// Cells with their new values. They are listed only when they are tried.
type Changes = Box<dyn Iterator<Item = (Cell, i64)>>;

fn all_to(
    cells: Rc<[Cell]>,
    some: Indexes<usize>,
    value: impl Fn(Cell) -> i64 + 'static,
) -> Changes {
    Box::new(some.map(move |it| (cells[it], value(cells[it]))))
}

/// Splits `0..length` into halves, then quarters, and so on down to single items.
pub(super) fn ever_smaller_groups(length: usize) -> impl Iterator<Item = Indexes<usize>> {
    let sizes =
        std::iter::successors(Some(length.max(1)), |&size| (size > 1).then(|| size.div_ceil(2)));
    sizes.flat_map(move |size| {
        (0..length).step_by(size).map(move |start| start..length.min(start + size))
    })
}

/// Distances below `distance`: none, half of it, three quarters, and so on. That is a binary search.
pub(super) fn ever_nearer(distance: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(distance), |step| Some(step / 2))
        .take_while(|&step| step > 0)
        .map(move |step| distance - step)
}

impl Input {
    fn cells(&self, field: &'static Field) -> impl Iterator<Item = Cell> {
        let blocks = (0..self.blocks.len()).filter(|&it| self.blocks[it].part == field.part);
        let places = blocks.flat_map(|block| self.units(block, field.item));
        let inner = places.filter(|&at| field.rim.is_none() || !self.is_on_rim(at));
        inner.filter_map(move |at| Some(Cell { field, at, value: self.get(field, at)? }))
    }

    /// For each field that is no size and no position, the cells that are not blank.
    fn filled(&self) -> Vec<Rc<[Cell]>> {
        let format = self.format;
        let is_content =
            |it: &&Field| !format.is_single(it) && !format.is_dimension(it) && it.index.is_none();
        let of_field = |field: &'static Field| {
            self.cells(field).filter(|it| it.value != field.blank()).collect()
        };
        format.fields.iter().filter(is_content).map(of_field).collect()
    }
}

fn by_value(cells: impl IntoIterator<Item = Cell>) -> Vec<Rc<[Cell]>> {
    let mut groups: BTreeMap<i64, Vec<Cell>> = BTreeMap::new();
    cells.into_iter().for_each(|cell| groups.entry(cell.value).or_default().push(cell));
    groups.into_values().map(Into::into).collect()
}

fn dropped_items(input: &Input) -> impl Iterator<Item = Vec<Cut>> + use<> {
    let format = input.format;
    let mut axes = Vec::new();
    for field in format.counts.iter().chain(&format.sides).map(|&it| &format.fields[it]) {
        let has_grid =
            format.sides.contains(&field.number) && format.parts.iter().any(|it| it.is_grid());
        // Single lines of a board are left to cropping, which tries more ways.
        let least = if has_grid { 4 } else { 1 };
        axes.extend(
            input
                .cells(field)
                .map(|it| (Some(field), it.at, it.value.clamp(0, u32::MAX.into()) as usize, least)),
        );
    }
    for (number, block) in input.blocks.iter().enumerate() {
        for (item, own) in input.part_of(number).items.iter().enumerate() {
            let is_free = own.length.as_ref().is_some_and(|[least, most]| least != most);
            let axis = |row| {
                (
                    None,
                    Place { block: number, row, item, cell: 0 },
                    block.run(row, item).len() / own.fields.len(),
                    1,
                )
            };
            axes.extend((0..block.rows()).filter(|_| is_free).map(axis));
        }
    }
    // Large groups of every dimension come before small groups of any.
    let longest = axes.iter().map(|it| it.2).max().unwrap_or(0);
    (0..=longest.next_power_of_two().ilog2()).flat_map(move |level| {
        axes.clone().into_iter().flat_map(move |(dimension, at, length, least)| {
            let size = length.div_ceil(1 << level).max(1);
            let is_due = size >= least && level <= length.next_power_of_two().ilog2();
            // A board with no grid may be vast, and have few things on it.
            let starts = (0..if is_due { length } else { 0 }).step_by(size).take(MOST_GROUPS);
            starts.map(move |start| {
                let gaps = Gaps::one(start..length.min(start + size));
                vec![Cut { dimension, at, gaps: [gaps.clone(), gaps] }]
            })
        })
    })
}

/// How many groups of one size are tried along a dimension.
const MOST_GROUPS: usize = 256;

/// Windows in the corners and the middle, smallest first; then every way to drop one line, or on
/// a square one row and one column. A rim stays.
fn cropped(input: &Input) -> impl Iterator<Item = Vec<Cut>> + use<> {
    let format = input.format;
    let grid = format.parts.iter().filter(|it| it.is_grid()).find_map(|grid| {
        match (grid.lines.as_ref()?, grid.columns()?) {
            (&Expression::Field(rows), &Expression::Field(columns)) => Some([rows, columns]),
            _ => None,
        }
    });
    let second = format.fields.iter().find(|it| it.index.is_some_and(|index| index.axis == 1));
    let pair = second
        .and_then(|it| Some([format.fields[it.number - 1].index?.dimension, it.index?.dimension]));
    let rim = usize::from(format.fields.iter().any(|it| it.rim.is_some()));
    let sides =
        grid.or(pair).map(|sides| sides.map(|it| Vec::from_iter(input.cells(&format.fields[it]))));
    let boards = sides.into_iter().flat_map(|[rows, columns]| rows.into_iter().zip(columns));
    boards.flat_map(move |(rows, columns)| {
        let inner = [rows, columns].map(|it| (it.value.max(0) as usize).saturating_sub(2 * rim));
        let is_square = rows.field.number == columns.field.number;
        let widths = std::iter::successors(Some(2), |width| Some(width + 1 + width / 20));
        let windows = widths.take_while(move |width| width + 1 < inner[0].max(inner[1])).flat_map(
            move |width| {
                (0..9).map(move |corner| {
                    [0, 1].map(|axis| {
                        let spare = inner[axis].saturating_sub(width);
                        let start = rim + [0, spare, spare / 2][[corner / 3, corner % 3][axis]];
                        Gaps([
                            rim..start,
                            (start + width).min(rim + inner[axis])..rim + inner[axis],
                        ])
                    })
                })
            },
        );
        // The line after the last stands for none.
        let lines = inner.map(|it| it.min(if is_square { 30 } else { MOST_GROUPS }));
        let drops = (0..=lines[0]).flat_map(move |row| (0..=lines[1]).map(move |it| [row, it]));
        let drops = drops.filter(move |it| {
            usize::from(it[0] == lines[0]) + usize::from(it[1] == lines[1])
                == usize::from(!is_square)
        });
        let drops = drops.map(move |it| {
            [0, 1].map(|axis| Gaps::one(rim + it[axis]..rim + lines[axis].min(it[axis] + 1)))
        });
        let cut = |side: Cell, gaps| Cut { dimension: Some(side.field), at: side.at, gaps };
        windows.chain(drops).map(move |[down, across]| match is_square {
            true => vec![cut(rows, [down, across])],
            false => vec![cut(rows, [down.clone(), down]), cut(columns, [across.clone(), across])],
        })
    })
}

fn dropped_values(input: &Input) -> impl Iterator<Item = Changes> + use<> {
    let groups = input.filled().into_iter().map(|cells| by_value(cells.iter().copied()));
    let few = groups.filter(|it| it.len() as u64 <= FEW).flatten();
    few.map(|group| all_to(Rc::clone(&group), 0..group.len(), |it| it.field.blank()))
}

fn cleared(input: &Input) -> impl Iterator<Item = Changes> + use<> {
    let of_field = |cells: Rc<[Cell]>| {
        ever_smaller_groups(cells.len())
            .map(move |some| all_to(Rc::clone(&cells), some, |it| it.field.blank()))
    };
    input.filled().into_iter().flat_map(of_field)
}

/// Quantities become as small as they can be while they keep their order, or are all halved.
fn renumbered(input: &Input) -> impl Iterator<Item = Changes> + use<> {
    let quantities = input
        .filled()
        .into_iter()
        .filter(|cells| cells.iter().take(1).any(|it| it.field.widest(Range::Harness).len() > FEW));
    quantities.flat_map(|cells| {
        let (blank, all) = (cells[0].field.blank(), 0..cells.len());
        let values = Vec::from_iter(by_value(cells.iter().copied()).iter().map(|it| it[0].value));
        let below = values.partition_point(|&it| it < blank) as i64;
        let rank = move |cell: Cell| {
            blank + values.partition_point(|&it| it < cell.value) as i64 - below
                + i64::from(cell.value > blank)
        };
        [
            all_to(Rc::clone(&cells), all.clone(), rank),
            all_to(cells, all, move |it| it.value.midpoint(blank)),
        ]
    })
}

/// Equal quantities go down together, and then each value alone. A failure may come and go as a
/// value falls, as with a speed on a round track, so with `from_least` the lowest are tried in turn.
fn lowered(input: &Input, from_least: bool) -> impl Iterator<Item = Changes> + use<> {
    let (fields, is_quantity) = (
        &input.format.fields,
        |it: &Cell| matches!(it.field.widest(Range::Harness), span @ Choices::Span(..) if span.len() > FEW),
    );
    let cells = Vec::from_iter(fields.iter().flat_map(|it| input.cells(it)));
    let mut groups = by_value(
        cells.iter().copied().filter(|it| is_quantity(it) && !input.format.is_dimension(it.field)),
    );
    groups.retain(|it| it.len() > 1 && !from_least);
    let singles =
        cells.into_iter().filter(move |it| !from_least || is_quantity(it)).map(|it| Rc::from([it]));
    groups.into_iter().chain(singles).flat_map(move |group: Rc<[Cell]>| {
        let choices = group[0].field.widest(Range::Harness);
        let (rank, blank) = (choices.rank(group[0].value), choices.rank(choices.blank()));
        let distance = rank.abs_diff(blank);
        let distances = if from_least {
            Vec::from_iter(1..distance.min(FEW + 8))
        } else {
            ever_nearer(distance).collect()
        };
        let values = distances
            .into_iter()
            .map(move |it| choices.nth(if rank > blank { blank + it } else { blank - it }));
        values.map(move |value| all_to(Rc::clone(&group), 0..group.len(), move |_| value))
    })
}

fn moved(from: Cell, to: Place) -> Changes {
    Box::new([(from, from.field.blank()), (Cell { at: to, ..from }, from.value)].into_iter())
}

/// Among a few cells of a list or a grid, one takes the place of another.
fn covered(input: &Input) -> impl Iterator<Item = Changes> + use<> {
    let format = input.format;
    let few = input.filled().into_iter().filter(move |it| {
        it.len() <= 6 && it.iter().all(|it| format.item_of(it.field).length.is_some())
    });
    few.flat_map(|cells| {
        let pairs = (0..cells.len().pow(2))
            .map(move |it| (cells[it / cells.len()], cells[it % cells.len()]));
        pairs.filter(|(from, to)| from.at != to.at).map(|(from, to)| moved(from, to.at))
    })
}

/// Each cell that is not blank changes places with a blank above it, or before it.
fn shifted(input: &Input) -> impl Iterator<Item = Changes> + use<> {
    let mut moves = Vec::new();
    for &cell in input
        .filled()
        .iter()
        .flat_map(|cells| cells.iter())
        .filter(|it| input.item_at(it.at).length.is_some())
    {
        let (at, width) = (cell.at, input.units_due(cell.at)[1].max(1));
        let nearer =
            [width, 1].into_iter().filter_map(|back| (at.row * width + at.cell).checked_sub(back));
        let nearer = nearer.map(|it| Place { row: it / width, cell: it % width, ..at });
        moves.extend(
            nearer
                .filter(|&to| input.get(cell.field, to) == Some(cell.field.blank()))
                .map(|to| (cell, to)),
        );
    }
    moves.into_iter().map(|(from, to)| moved(from, to))
}
