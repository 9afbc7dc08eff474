//! Bounds on a case beyond its format, and the nearest input within them.

use std::ops::RangeInclusive;

use super::build::{Kept, NoFit, build};
use super::choices::{Choices, Range};
use super::compile::Mistake;
use super::format::{Field, Format, MOST_VALUES};
use super::input::{Input, Place};
use crate::cases::rng::rng_at;

/// A case of this size takes no time, even in a slow engine.
pub const USUAL_VALUES: usize = 3000;

/// What a generator is asked for. It chooses the dimensions that are not given.
#[derive(Debug, Clone, Copy)]
pub struct Wanted {
    /// The range that the case must be in.
    pub range: Range,
    /// Each side of the board; without a board, the first dimension.
    pub side: Option<usize>,
    /// Each other dimension, such as the number of pieces.
    pub count: Option<usize>,
    /// About how many values it may have, unless a dimension is given.
    pub values: usize,
}

impl Wanted {
    /// Any case in `range`.
    pub const fn any(range: Range) -> Self {
        Self { range, side: None, count: None, values: USUAL_VALUES }
    }

    /// The same with this side.
    #[must_use]
    pub const fn side(self, side: usize) -> Self {
        Self { side: Some(side), ..self }
    }
}

/// A range, narrowed.
#[derive(Debug, Clone)]
pub struct Bounds {
    pub(crate) range: Range,
    pub(crate) sides: RangeInclusive<usize>,
    pub counts: RangeInclusive<usize>,
    /// For the cells that are not blank.
    pub cells: RangeInclusive<i64>,
}

impl From<Wanted> for Bounds {
    fn from(Wanted { range, side, count, .. }: Wanted) -> Self {
        let exactly = |given: Option<usize>| given.map_or(0..=usize::MAX, |it| it..=it);
        Self { range, sides: exactly(side), counts: exactly(count), cells: i64::MIN..=i64::MAX }
    }
}

impl Bounds {
    pub fn of(range: Range) -> Self {
        Wanted::any(range).into()
    }

    pub(crate) fn contain(&self, input: &Input) -> bool {
        let format = input.format;
        let fits = |field: &'static Field| {
            let (choices, blank) =
                (self.narrow(format, field, field.widest(self.range)), field.blank());
            match format.is_dimension(field) {
                true => input.values_of(field).all(|it| choices.contains(it)),
                false => {
                    !self.bounds_cells(format, field)
                        || input.values_of(field).all(|it| it == blank || self.cells.contains(&it))
                }
            }
        };
        input.breach(self.range).is_none() && format.fields.iter().all(fits)
    }

    fn bounds_cells(&self, format: &Format, field: &Field) -> bool {
        self.cells != (i64::MIN..=i64::MAX) && format.parts[field.part].columns().is_some()
    }

    /// Those of a field's choices that are within these bounds, if it is a dimension.
    pub(super) fn narrow(&self, format: &Format, field: &Field, choices: Choices) -> Choices {
        let wanted = if format.sides.contains(&field.number) { &self.sides } else { &self.counts };
        let [low, high] =
            [*wanted.start(), *wanted.end()].map(|it| it.try_into().unwrap_or(i64::MAX));
        if format.is_dimension(field) { choices.between(low, high) } else { choices }
    }

    /// The values that a dimension may have in any input.
    ///
    /// # Errors
    /// If there are none.
    pub fn span(
        &self,
        format: &'static Format,
        name: &str,
    ) -> Result<RangeInclusive<usize>, String> {
        let field = format.field_named(name).ok_or_else(|| format!("there is no {name}"))?;
        let (widest, wanted) = (
            field.widest(self.range),
            if format.sides.contains(&field.number) { &self.sides } else { &self.counts },
        );
        match self.narrow(format, field, widest).ends() {
            [low, high] if low <= high => Ok(low as usize..=high as usize),
            _ => Err(format!("no case has {name} in {wanted:?}: the range allows {widest}")),
        }
    }
}

impl Input {
    /// The smallest input within `bounds`.
    ///
    /// # Errors
    /// Why there is none.
    #[doc(hidden)]
    pub fn smallest(format: &'static Format, bounds: &Bounds) -> Result<Self, String> {
        format
            .sides()
            .iter()
            .chain(&format.counts())
            .try_for_each(|name| bounds.span(format, name).map(drop))?;
        Self::smallest_or_why(format, bounds).map_err(|(_, why)| why)
    }

    pub(super) fn smallest_or_why(
        format: &'static Format,
        bounds: &Bounds,
    ) -> Result<Self, Mistake> {
        const DRAWS: u64 = 300;
        if format.is_free() {
            return Ok(Self::from_text(""));
        }
        match Self::empty(format).grown_to_fit(bounds) {
            Ok(input) => Ok(input),
            Err(NoFit::TooLarge(offset)) => {
                Err((offset, format!("the smallest has over {MOST_VALUES} values")))
            }
            // Some rules are met by chance, though not by the plainest values.
            Err(NoFit::Broken(broken)) => {
                let drawn = (0..DRAWS).filter_map(|index| {
                    Self::try_draw(format, &mut rng_at(0, index), bounds, USUAL_VALUES, false).ok()
                });
                drawn
                    .take(10)
                    .min_by_key(Self::value_count)
                    .ok_or((broken.0.offset, broken.0.message))
            }
        }
    }

    /// Where there is no room for what must be placed, the shortest side grows.
    fn grown_to_fit(mut self, bounds: &Bounds) -> Result<Self, NoFit> {
        let (format, mut most) = (self.format, MOST_VALUES);
        let mut first_breach = None;
        for _ in 0..30 {
            let (breach, made) = match build(format, &mut Kept(&self), bounds, most) {
                Err(NoFit::Broken(broken)) => *broken,
                Err(too_large) => return Err(first_breach.unwrap_or(too_large)),
                built => return built,
            };
            let may_grow = |side: &&'static Field| {
                made.dimension(side.number)
                    < bounds.narrow(format, side, side.widest(bounds.range)).ends()[1]
            };
            let sides = format.sides.iter().map(|&it| &format.fields[it]).filter(may_grow);
            let side = sides
                .filter(|it| it.part < made.blocks.len())
                .min_by_key(|it| made.dimension(it.number));
            first_breach.get_or_insert(NoFit::Broken((breach, Self::empty(format)).into()));
            let Some(side) = side else { break };
            let old = made.dimension(side.number).max(self.dimension(side.number));
            most = 4 * made.value_count() + USUAL_VALUES;
            if self.blocks.len() <= side.part {
                self = made;
            }
            self.set(side, Place::start(side.part), old + 1 + old / 8);
        }
        Err(first_breach.expect("the first try failed"))
    }

    /// An input within `bounds` that keeps as much of this one as it can.
    pub(crate) fn fitted(self, bounds: &Bounds) -> Result<Self, String> {
        let format = self.format;
        let mut fitted = match self.text {
            Some(_) => self,
            None => self.grown_to_fit(bounds).or_else(|_| Self::smallest(format, bounds))?,
        };
        let mut cells = format.fields.iter().filter(|it| bounds.bounds_cells(format, it));
        cells.try_for_each(|field| fitted.fit_cells(field, bounds)).map(|()| fitted)
    }

    fn fit_cells(&mut self, field: &'static Field, bounds: &Bounds) -> Result<(), String> {
        let (choices, blank) = (field.widest(bounds.range), field.blank());
        let allowed = choices.between((*bounds.cells.start()).max(blank + 1), *bounds.cells.end());
        if allowed.len() == 0 {
            return Err(format!("no {} lies in {:?}", field.name, bounds.cells));
        }
        // Lowering all values alike keeps which of them are equal.
        let [low, high] = allowed.ends().map(|it| choices.rank(it));
        let excess =
            self.values_of(field).max().map_or(0, |it| choices.rank(it)).saturating_sub(high);
        for value in self.blocks[field.part].values.iter_mut().filter(|value| **value != blank) {
            *value = choices.nth(choices.rank(*value).saturating_sub(excess).clamp(low, high));
        }
        Ok(())
    }
}
