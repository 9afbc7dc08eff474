//! Ways to make any input simpler. What they propose may break the schema, and is checked.

use std::collections::BTreeSet;

use super::field::{Domain, Range};
use super::input::{Block, Input};
use super::part::{Part, counts, sides};
use crate::minimize::pass::Pass;

pub fn passes() -> Vec<Pass<Input>> {
    vec![
        Pass::edit("drop items", dropped_items),
        Pass::edit("drop a value", |input: Input| {
            let cells = input.filled_cells();
            let value = |&(at, cell): &(usize, usize)| (at, input.part(at)[cell]);
            let groups: Vec<Vec<_>> =
                (cells.iter().map(value).collect::<BTreeSet<_>>().into_iter())
                    .map(|wanted| cells.iter().copied().filter(|it| value(it) == wanted).collect())
                    .collect();
            groups.into_iter().map(move |group| input.cleared(&group))
        }),
        Pass::edit("crop", cropped),
        Pass::edit("clear cells", |input: Input| {
            ever_smaller_groups(input.filled_cells()).map(move |group| input.cleared(&group))
        }),
        Pass::edit("cover a cell", covered),
        Pass::edit("lower a value", lowered),
        Pass::edit("shift a cell", shifted),
    ]
}

/// Splits `items` into halves, then quarters, and so on down to single items.
fn ever_smaller_groups<T: Clone>(items: Vec<T>) -> impl Iterator<Item = Vec<T>> {
    let halve = |&length: &usize| (length > 1).then(|| length.div_ceil(2));
    std::iter::successors(Some(items.len().max(1)), halve)
        .flat_map(move |length| items.chunks(length).map(<[_]>::to_vec).collect::<Vec<_>>())
}

/// What a smaller input keeps of a dimension: as rows, and as columns.
type Kept = (&'static str, [Vec<usize>; 2]);

fn dropped_items(input: Input) -> impl Iterator<Item = Input> {
    let schema = input.schema;
    let is_flat = move |name: &&str| !schema.iter().any(|it| it.is_grid() && it.is_sized_by(name));
    let names = counts(schema).chain(sides(schema).filter(is_flat));
    let lengths: Vec<_> = names.map(|name| (name, input.dimension(name))).collect();
    let plans = lengths.into_iter().flat_map(|(name, length)| {
        ever_smaller_groups((0..length).collect()).map(move |group| {
            let kept: Vec<usize> = (0..length).filter(|item| !group.contains(item)).collect();
            (name, [kept.clone(), kept])
        })
    });
    plans.filter_map(move |kept| input.keeping(&[kept]))
}

/// Windows in the corners and the middle, smallest first; then every way to drop one line, or on
/// a square one row and one column. A rim stays.
fn cropped(input: Input) -> impl Iterator<Item = Input> {
    let grid = input.schema.iter().find(|part| part.is_grid());
    let plans = grid.map(|grid| {
        let names = [grid.rows, grid.columns().unwrap_or_default()];
        let (lengths, rim) = (names.map(|it| input.dimension(it)), usize::from(grid.rim.is_some()));
        let inner = lengths.map(|length| length.saturating_sub(2 * rim));
        let keep = move |axis: usize, is_kept: &dyn Fn(usize) -> bool| -> Vec<usize> {
            let stays =
                |&line: &usize| line < rim || line >= rim + inner[axis] || is_kept(line - rim);
            (0..lengths[axis]).filter(stays).collect()
        };
        let windows = (2..inner[0].max(inner[1]).saturating_sub(1)).flat_map(move |width| {
            (0..9).map(move |corner| {
                [0, 1].map(|axis| {
                    let spare = inner[axis].saturating_sub(width);
                    let start = [0, spare, spare / 2][[corner / 3, corner % 3][axis]];
                    keep(axis, &|line| (start..start + width).contains(&line))
                })
            })
        });
        // The line after the last stands for none.
        let is_square = names[0] == names[1];
        let drops = (0..=inner[0]).flat_map(move |row| (0..=inner[1]).map(move |it| [row, it]));
        let drops = drops.filter(move |lines| {
            usize::from(lines[0] == inner[0]) + usize::from(lines[1] == inner[1])
                == usize::from(!is_square)
        });
        let drops = drops.map(move |lines| [0, 1].map(|axis| keep(axis, &|it| it != lines[axis])));
        windows.chain(drops).map(move |[rows, columns]| match is_square {
            true => vec![(names[0], [rows, columns])],
            false => vec![(names[0], [rows.clone(), rows]), (names[1], [columns.clone(), columns])],
        })
    });
    plans.into_iter().flatten().filter_map(move |kept| input.keeping(&kept))
}

/// Among a few cells, one takes the place of another.
fn covered(input: Input) -> impl Iterator<Item = Input> {
    let cells = Some(input.filled_cells()).filter(|cells| cells.len() <= 6).unwrap_or_default();
    let pairs = cells.iter().flat_map(|&from| cells.iter().map(move |&to| (from, to)));
    let pairs: Vec<_> = pairs.filter(|(from, to)| from != to && from.0 == to.0).collect();
    pairs.into_iter().map(move |(from, (at, to))| {
        let mut edited = input.cleared(&[from]);
        edited.blocks[at].values[to] = input.part(at)[from.1];
        edited
    })
}

fn lowered(input: Input) -> impl Iterator<Item = Input> {
    let mut edits = Vec::new();
    for (at, (part, block)) in input.parts().enumerate() {
        let choices = input.choices_in(part, Range::Harness);
        for (cell, (&value, choices)) in block.values.iter().zip(choices.iter().cycle()).enumerate()
        {
            let (rank, blank) = (choices.rank(value), choices.rank(choices.blank()));
            let next = if rank > blank { rank - 1 } else { rank + 1 };
            let ranks = [blank, rank.midpoint(blank), next].into_iter().filter(|_| rank != blank);
            edits.extend(ranks.map(|rank| (at, cell, choices.nth(rank))));
        }
    }
    edits.dedup();
    edits.into_iter().map(move |(at, cell, value)| {
        let mut edited = input.clone();
        edited.blocks[at].values[cell] = value;
        edited
    })
}

/// Each cell that is not blank changes places with the one above it, or the one before it.
fn shifted(input: Input) -> impl Iterator<Item = Input> {
    let mut swaps = Vec::new();
    for (at, (part, block)) in input.parts().enumerate().filter(|(_, it)| it.0.columns().is_some())
    {
        let blank = input.choices(&part.fields()[0], Range::Harness).blank();
        for cell in (0..block.values.len()).filter(|&cell| block.values[cell] != blank) {
            let nearer = [block.width, 1].into_iter().filter_map(|back| cell.checked_sub(back));
            swaps.extend(nearer.filter(|&to| block.values[to] == blank).map(|to| (at, cell, to)));
        }
    }
    swaps.into_iter().map(move |(at, cell, to)| {
        let mut edited = input.clone();
        edited.blocks[at].values.swap(cell, to);
        edited
    })
}

impl Input {
    /// Values near the blank first, and then values near the top left.
    pub fn complexity(&self) -> u64 {
        let of_part = |(part, block): (&Part, &Block)| {
            let choices = self.choices_in(part, Range::Harness);
            let values = block.values.iter().zip(choices.iter().cycle());
            let costs = (0..).zip(values).map(|(cell, (&value, choices))| {
                let distance = choices.rank(value).abs_diff(choices.rank(choices.blank()));
                distance.saturating_mul(1 << 16).saturating_add(cell * distance.min(1))
            });
            costs.fold(0, u64::saturating_add)
        };
        self.parts().map(of_part).fold(0, u64::saturating_add)
    }

    /// The cells that may be made blank, each with the number of its part.
    fn filled_cells(&self) -> Vec<(usize, usize)> {
        let mut cells = Vec::new();
        for (at, (part, block)) in
            self.parts().enumerate().filter(|(_, it)| it.0.columns().is_some())
        {
            let blank = self.choices(&part.fields()[0], Range::Harness).blank();
            let is_free = |&cell: &usize| {
                let is_rim = part.rim.is_some() && block.is_on_rim(cell);
                !(block.values[cell] == blank || part.is_once(block.values[cell]) || is_rim)
            };
            cells.extend((0..block.values.len()).filter(is_free).map(|cell| (at, cell)));
        }
        cells
    }

    fn cleared(&self, cells: &[(usize, usize)]) -> Self {
        let mut edited = self.clone();
        for &(at, cell) in cells {
            let blank = self.choices(&self.schema[at].fields()[0], Range::Harness).blank();
            edited.blocks[at].values[cell] = blank;
        }
        edited
    }

    /// A row of a table goes with the cell that it points at. A line cannot go, so it gives none.
    fn keeping(&self, kept: &[Kept]) -> Option<Self> {
        let lines_of = |name: &str, axis: usize| {
            kept.iter().find(|(other, _)| *other == name).map(|(_, lines)| &lines[axis])
        };
        let mut smaller = Self::new(self.schema, []);
        for (part, block) in self.parts() {
            let every = |length: usize| (0..length).collect::<Vec<_>>();
            let rows = lines_of(part.rows, 0).cloned().unwrap_or_else(|| every(block.height()));
            let columns = part.columns().and_then(|name| lines_of(name, 1));
            let columns = columns.cloned().unwrap_or_else(|| every(block.width));
            let moved = |&row: &usize| {
                let mut values: Vec<i64> = columns.iter().map(|&it| block.row(row)[it]).collect();
                let mut axes = (0..2).cycle();
                for (value, field) in values.iter_mut().zip(part.fields().iter().cycle()) {
                    if let Domain::Along { first, of } = field.domains[1]
                        && let Some(lines) = lines_of(of, axes.next()?)
                    {
                        *value = first
                            + lines.iter().position(|&it| it as i64 == *value - first)? as i64;
                    }
                }
                Some(values)
            };
            let moved: Vec<Vec<i64>> = rows.iter().filter_map(moved).collect();
            if part.is_line() && moved.is_empty() {
                return None;
            }
            smaller.blocks.push(Block { width: columns.len(), values: moved.concat() });
            smaller.set(part.rows, moved.len() as i64);
            smaller.set(part.columns().unwrap_or_default(), columns.len() as i64);
        }
        for (name, [lines, _]) in kept {
            if !self.schema.iter().any(|part| part.is_sized_by(name)) {
                smaller.set(name, lines.len() as i64);
            }
        }
        Some(smaller)
    }
}
