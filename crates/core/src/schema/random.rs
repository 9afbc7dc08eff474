//! Random inputs. Each one gives every field a scale of its own, so that values are often small,
//! often equal, and often at their bounds.

use fastrand::Rng;

use super::build::{NoFit, Source, build};
use super::choices::{Choices, Range};
use super::declared::Schema;
use super::fit::{Bounds, USUAL_VALUES, Wanted};
use super::format::{Field, Format, MOST_VALUES, Part, RuleKind};
use super::input::{Input, Place};
use crate::cases::rng::{pick, swarm_urn};

/// How many tries a case gets before the smallest input stands in for it.
const TRIES: usize = 200;

/// Some values that lie together: up to `spread` ranks from an anchor.
#[derive(Clone, Copy)]
struct Band {
    anchor: Anchor,
    spread: u64,
}

#[derive(Clone, Copy)]
enum Anchor {
    Blank,
    Lowest,
    Highest,
    /// Taken modulo the number of choices.
    Rank(u64),
}

/// A number below `end` whose count of digits is uniform.
fn log_uniform(rng: &mut Rng, end: u64) -> u64 {
    let bits = rng.u32(..=end.max(1).ilog2() + 1);
    rng.u64(..end.clamp(1, 1_u64.checked_shl(bits).unwrap_or(u64::MAX)))
}

/// The bands that one field's values are drawn from, in one case.
fn bands(rng: &mut Rng, field: &Field, choices: u64) -> Vec<Band> {
    let (band, any) = (
        |anchor, spread| Band { anchor, spread },
        Band { anchor: Anchor::Lowest, spread: u64::MAX },
    );
    let small = pick(rng, &[1, 2, 2, 3, 3, 4, 5, 6, 10, 10, 20]);
    match rng.u8(..20) {
        0..=15 if field.rise.is_some() => vec![
            band(Anchor::Lowest, small),
            band(Anchor::Lowest, pick(rng, &[1, small, 3 * small])),
        ],
        _ if field.rise.is_some() => vec![band(Anchor::Lowest, log_uniform(rng, choices) + 1)],
        0..=13 if field.index.is_some() => vec![any],
        0..=5 if choices <= 12 => vec![any],
        _ if choices <= 12 => {
            swarm_urn(rng, &Vec::from_iter((0..choices).map(|rank| band(Anchor::Rank(rank), 1))))
        }
        0..=6 => vec![band(Anchor::Blank, small + 1)],
        7..=9 => vec![band(Anchor::Blank, log_uniform(rng, choices) + 2)],
        10..=12 => vec![any],
        13 => vec![band(Anchor::Highest, small)],
        14 => vec![band(Anchor::Rank(rng.u64(..)), small + 1)],
        _ => {
            let ends =
                [Anchor::Blank, Anchor::Lowest, Anchor::Highest].map(|anchor| band(anchor, 1));
            let others = [
                band(Anchor::Blank, small + 1),
                band(Anchor::Highest, 3),
                band(Anchor::Rank(rng.u64(..)), 1),
                any,
            ];
            swarm_urn(rng, &[&ends[..], &others].concat())
        }
    }
}

pub(super) struct Random<'a> {
    format: &'static Format,
    rng: &'a mut Rng,
    bands: Vec<Vec<Band>>,
    /// How many values the case may have.
    room: usize,
    is_uniform: bool,
    /// Of the tree that is being drawn: its vertices in the order in which they join, and how far
    /// back a parent may lie.
    tree: (Vec<u64>, usize),
}

impl<'a> Random<'a> {
    pub(super) fn new(format: &'static Format, rng: &'a mut Rng) -> Self {
        Self {
            format,
            rng,
            bands: vec![Vec::new(); format.fields.len()],
            room: USUAL_VALUES,
            is_uniform: false,
            tree: (Vec::new(), 0),
        }
    }

    /// A large case is for finding overflows, so it leans on the bounds.
    fn is_large(&self) -> bool {
        self.room > USUAL_VALUES
    }

    /// Boards are mostly tiny, so that things on them meet. Lists are a little longer.
    fn dimension(&mut self, choices: u64, is_side: bool) -> u64 {
        let below = |rng: &mut Rng, end: u64| rng.u64(..end.min(choices));
        if self.is_large() && self.rng.u8(..4) > 0 {
            // About the most that there is room for in a square board, a list or a table.
            let room = self.room as u64 * 9 / 10;
            let is_square = is_side && self.format.parts.iter().any(Part::is_grid);
            let most = if is_square { room.isqrt() } else { pick(self.rng, &[room, room / 4]) };
            return most.min(choices - 1);
        }
        match self.rng.u8(..100) {
            ..7 => choices - 1,
            7..13 => below(self.rng, u64::MAX),
            13..32 => log_uniform(self.rng, choices),
            32..55 => below(self.rng, 12),
            55..75 if !is_side => below(self.rng, 25),
            _ => below(self.rng, 4),
        }
    }

    /// Edge number `row` joins a new vertex to an earlier one, so no edge is ever refused.
    fn tree_end(&mut self, is_second: bool, row: usize, vertices: u64) -> Option<u64> {
        if row == 0 && !is_second {
            let mut order = Vec::from_iter(0..vertices.min(MOST_VALUES as u64));
            if self.rng.u8(..4) > 0 {
                self.rng.shuffle(&mut order);
            }
            self.tree = (order, pick(self.rng, &[0, 1, 2, usize::MAX, usize::MAX]));
        }
        let (order, reach) = &self.tree;
        // With no reach at all the tree is a star, and with the least it is a path.
        let parent = if *reach == 0 { 0 } else { row - self.rng.usize(..(*reach).min(row + 1)) };
        let is_child = is_second == (order.get(row + 1)? + *reach as u64 % 2 < vertices / 2);
        order.get(if is_child { row + 1 } else { parent }).copied()
    }
}

impl Source for Random<'_> {
    fn value(&mut self, field: &'static Field, at: Place, choices: Choices, left: usize) -> i64 {
        let count = choices.len();
        if self.is_uniform {
            return choices.nth(self.rng.u64(..count));
        }
        if self.format.is_dimension(field) {
            return choices.nth(self.dimension(count, self.format.sides.contains(&field.number)));
        }
        let mut rules = self.format.item_of(field).rules.iter().map(|&it| &self.format.rules[it]);
        if let Some(tree) = rules
            .find(|it| matches!(it.kind, RuleKind::Tree(_)) && it.fields.contains(&field.number))
            && let Some(rank) =
                self.tree_end(tree.subject == Some(field.number), at.row + at.cell, count)
        {
            return choices.nth(rank % count);
        }
        let is_large = self.is_large();
        let all = &mut self.bands[field.number];
        if all.is_empty() {
            // Its first place may leave it less choice than the others do.
            let most = if field.varies && field.rise.is_none() {
                field.widest(Range::Harness).len()
            } else {
                count
            };
            *all = bands(self.rng, field, most);
            if is_large && most > 12 && field.index.is_none() && self.rng.u8(..3) > 0 {
                // Sums overflow where many values are large, and single ones, which may divide them, are small.
                let is_high = (self.rng.u8(..4) > 0) != self.format.is_single(field);
                *all = vec![Band {
                    anchor: if is_high { Anchor::Highest } else { Anchor::Lowest },
                    spread: 1,
                }];
            }
        }
        let Band { anchor, spread } = pick(self.rng, all);
        let share =
            if field.rise.is_some() { (count / (left as u64 / 2 + 1)).max(1) } else { count };
        let distance = self.rng.u64(..spread.min(share));
        choices.nth(match anchor {
            Anchor::Lowest => distance,
            Anchor::Highest => count - 1 - distance,
            Anchor::Rank(rank) => (rank % count).saturating_add(distance).min(count - 1),
            Anchor::Blank => match choices.rank(choices.blank()) {
                blank if distance <= blank && (self.rng.bool() || blank == count - 1) => {
                    blank - distance
                }
                blank => blank.saturating_add(distance).min(count - 1),
            },
        })
    }

    fn length(&mut self, _: Place, [least, most]: [usize; 2]) -> usize {
        least + self.dimension((most - least) as u64 + 1, false) as usize
    }

    fn rng(&mut self) -> Option<&mut Rng> {
        Some(self.rng)
    }
}

impl Input {
    /// A random input. Small ones are common, and each favours a few values.
    ///
    /// # Panics
    /// If the schema has no such input.
    pub fn draw(schema: Schema, rng: &mut Rng, wanted: Wanted) -> Self {
        Self::drawn(Format::of(schema), rng, wanted, false)
    }

    /// With `is_uniform`, sizes and values are uniform: the baseline for scores.
    #[doc(hidden)]
    pub fn drawn(format: &'static Format, rng: &mut Rng, wanted: Wanted, is_uniform: bool) -> Self {
        let (bounds, is_given) = (Bounds::from(wanted), wanted.side.or(wanted.count).is_some());
        let mut most = wanted.values;
        for tries in 1..=TRIES {
            if let Ok(input) = Self::try_draw(format, rng, &bounds, most, is_uniform) {
                return input;
            }
            // Even the smallest input may have more values than were asked for.
            most = if tries % if is_given { 4 } else { 20 } == 0 {
                (most * 4).min(MOST_VALUES)
            } else {
                most
            };
        }
        Self::smallest(format, &bounds).unwrap_or_else(|reason| panic!("{reason}"))
    }

    pub(super) fn try_draw(
        format: &'static Format,
        rng: &mut Rng,
        bounds: &Bounds,
        most: usize,
        is_uniform: bool,
    ) -> Result<Self, NoFit> {
        if format.is_free() {
            return Ok(Self::from_text(""));
        }
        build(
            format,
            &mut Random { is_uniform, room: most, ..Random::new(format, rng) },
            bounds,
            most,
        )
    }

    pub(crate) fn uniform(schema: Schema, rng: &mut Rng) -> Self {
        Self::drawn(
            Format::of(schema),
            rng,
            Wanted { values: MOST_VALUES, ..Wanted::any(Range::Statement) },
            true,
        )
    }
}
