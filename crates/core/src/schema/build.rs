//! Makes a legal input, value by value, from wishes. Drawing, editing and decoding all end here.

use fastrand::Rng;

use super::check::Breach;
use super::choices::Choices;
use super::expression::{Expression, Operator};
use super::fit::Bounds;
use super::format::{Field, Format, Item, RuleKind};
use super::input::{Input, Place};
use super::recount::recount;
use super::rules::Taken;

/// How many other values a unit tries, beyond a few for each unit before it.
const TRIES: usize = 2000;
/// A prime, so that its multiples visit every combination of some fields, in a scattered order.
const SCATTER: u128 = (1 << 61) - 1;

/// Where wishes come from. Each is asked for once, and is bent to the format.
pub(super) trait Source {
    /// A block begins. If it is a grid, it has this many rows and columns.
    fn begin(&mut self, _grid: Option<[usize; 2]>) {}
    /// `left` more values of this field follow in its line or table.
    fn value(&mut self, field: &'static Field, at: Place, choices: Choices, left: usize) -> i64;
    /// For an item whose length is not in the input.
    fn length(&mut self, at: Place, span: [usize; 2]) -> usize;
    /// Without chance, a repair takes the first value that will do.
    fn rng(&mut self) -> Option<&mut Rng> {
        None
    }
}

/// Keeps the top left corner of an input, and leaves any new values blank.
pub(super) struct Kept<'a>(pub(super) &'a Input);

impl Kept<'_> {
    #[inline]
    pub(super) fn get(&self, field: &Field, at: Place) -> Option<i64> {
        let block = self.0.blocks.get(at.block).filter(|it| it.part == field.part)?;
        block.values[block.run(at.row, at.item)].get(at.cell * field.stride + field.slot).copied()
    }
}

impl Source for Kept<'_> {
    #[inline]
    fn value(&mut self, field: &'static Field, at: Place, choices: Choices, _: usize) -> i64 {
        self.get(field, at).unwrap_or_else(|| choices.blank())
    }

    fn length(&mut self, at: Place, _: [usize; 2]) -> usize {
        let block = self.0.blocks.get(at.block).filter(|it| at.item < it.items);
        block.map_or(0, |block| block.run(at.row, at.item).len() / self.0.item_at(at).fields.len())
    }
}

pub(super) enum NoFit {
    /// It would have more values than were allowed, by the field at this offset.
    TooLarge(usize),
    /// With what had been made by then.
    Broken(Box<(Breach, Input)>),
}

/// An input within `bounds`, of at most `most` values.
pub(super) fn build(
    format: &'static Format,
    source: &mut impl Source,
    bounds: &Bounds,
    most: usize,
) -> Result<Input, NoFit> {
    let (mut input, mut is_in_doubt) = Builder::new(format, bounds, most).walk(source)?;
    // A repair of a whole block may break a rule that held, so the walk is made again.
    for _ in 0..3 {
        if !is_in_doubt || input.check(bounds.range).is_ok() {
            return Ok(input);
        }
        (input, is_in_doubt) = Builder::new(format, bounds, most).walk(&mut Kept(&input))?;
    }
    match input.check(bounds.range) {
        Ok(()) => Ok(input),
        Err(breach) => Err(NoFit::Broken((breach, input).into())),
    }
}

struct Builder<'a> {
    input: Input,
    bounds: &'a Bounds,
    room: usize,
    taken: Taken,
    /// For each rule, and last for bounds that leave no value: how many combinations were tried.
    /// None is tried twice, so distinct keys are found in linear time.
    cursors: Vec<u128>,
    /// For each field, its choices in this block unless they vary, and its wish in this unit.
    usual: Vec<Choices>,
    wishes: Vec<Option<i64>>,
    is_in_doubt: bool,
}

impl<'a> Builder<'a> {
    fn new(format: &'static Format, bounds: &'a Bounds, room: usize) -> Self {
        Self {
            input: Input::empty(format),
            bounds,
            room,
            taken: Taken::default(),
            cursors: vec![0; format.rules.len() + 1],
            usual: vec![Choices::Span(1, 0); format.fields.len()],
            wishes: vec![None; format.fields.len()],
            is_in_doubt: format.repeat.iter().any(|it| it.until.is_some()),
        }
    }

    fn walk(mut self, source: &mut impl Source) -> Result<(Input, bool), NoFit> {
        while let Some(part) = self.input.begin_block() {
            let (block, fields) = (self.input.blocks.len() - 1, &self.input.format.fields);
            let (rows, own) = (
                self.input.rows_due(block),
                part.items[0].fields.start..part.items[part.items.len() - 1].fields.end,
            );
            let columns = part.columns().map(|_| self.input.units_due(Place::start(block))[1]);
            let offset = fields[own.start].offset;
            self.room = self
                .room
                .checked_sub(1)
                .filter(|&room| rows.saturating_mul(columns.unwrap_or(1).max(1)) <= room)
                .ok_or(NoFit::TooLarge(offset))?;
            source.begin(columns.filter(|_| part.lines.is_some()).map(|columns| [rows, columns]));
            self.input.blocks[block].values.reserve(rows * columns.unwrap_or(1) * own.len());
            for field in fields[own].iter().filter(|it| !it.varies) {
                self.usual[field.number] =
                    self.choices(field, Place { item: field.item, ..Place::start(block) });
            }
            for row in 0..rows {
                match self.row(source, Place { row, ..Place::start(block) }, rows) {
                    Err(NoFit::Broken(_)) if self.ends_at(block, row) => break,
                    Err(NoFit::Broken(it)) => return Err(NoFit::Broken((it.0, self.input).into())),
                    built => built?,
                }
            }
            self.repair_block(source, block);
        }
        Ok((self.input, self.is_in_doubt))
    }

    fn choices(&self, field: &'static Field, at: Place) -> Choices {
        self.bounds.narrow(
            self.input.format,
            field,
            self.input.choices(field, at, self.bounds.range),
        )
    }

    /// Where no further line fits, the count of lines is lowered, if it may be.
    fn ends_at(&mut self, block: usize, row: usize) -> bool {
        let Some(Expression::Field(count)) = self.input.part_of(block).lines else { return false };
        let (count, at) = (&self.input.format.fields[count], Place::start(block));
        let own = Place { block: self.input.block_of(count.part, at), item: count.item, ..at };
        let may_end = self.choices(count, own).contains(row as i64);
        if may_end {
            self.input.set(count, own, row as i64);
            let block = &mut self.input.blocks[block];
            block.values.truncate(block.run(row, 0).start);
            block.ends.truncate(row * block.items);
            self.is_in_doubt = true;
        }
        may_end
    }

    fn row(&mut self, source: &mut impl Source, at: Place, rows: usize) -> Result<(), NoFit> {
        for (number, item) in self.input.part_of(at.block).items.iter().enumerate() {
            let (at, fields) =
                (Place { item: number, ..at }, &self.input.format.fields[item.fields.clone()]);
            let length = match self.input.units_due(at) {
                [least, most] if least < most => {
                    source.length(at, [least, most]).clamp(least, most)
                }
                [least, _] => least,
            };
            self.room = self
                .room
                .checked_sub(length.saturating_mul(fields.len()).max(1))
                .ok_or(NoFit::TooLarge(fields[0].offset))?;
            let is_plain = |it: &Field| !it.varies && self.usual[it.number].len() > 0;
            if item.rules.is_empty() && fields.iter().all(is_plain) {
                // The same as below, for the many cells of a board.
                let values = &mut self.input.blocks[at.block].values;
                for cell in 0..length {
                    let is_on_rim =
                        at.row == 0 || cell == 0 || at.row + 1 == rows || cell + 1 == length;
                    for field in fields {
                        let choices = self.usual[field.number];
                        let value =
                            choices.nearest(source.value(field, Place { cell, ..at }, choices, 0));
                        values.push(field.rim.filter(|_| is_on_rim).unwrap_or(value));
                    }
                }
            } else {
                for cell in 0..length {
                    let left =
                        if item.length.is_some() { length - cell } else { rows - at.row } - 1;
                    self.unit(source, Place { cell, ..at }, item, left)?;
                }
            }
            self.input.blocks[at.block].end_run();
        }
        Ok(())
    }

    /// While the unit breaks a rule, the fields of that rule go through their combinations.
    fn unit(
        &mut self,
        source: &mut impl Source,
        at: Place,
        item: &'static Item,
        left: usize,
    ) -> Result<(), NoFit> {
        let (format, values) = (self.input.format, &mut self.input.blocks[at.block].values);
        let (start, mut again, mut tries) = (values.len(), (&[][..], 0), 0);
        values.resize(start + item.fields.len(), 0);
        self.wishes[item.fields.clone()].fill(None);
        loop {
            let (filled, combinations) = self.fill(source, at, (item, left), again);
            let rule = match filled.map(|()| self.taken.take(&self.input, at, self.bounds.range)) {
                Ok(Ok(())) => return Ok(()),
                Ok(Err((rule, _))) => rule,
                Err(_) => format.rules.len(),
            };
            tries += 1;
            if tries > (TRIES + 8 * start).min(combinations.saturating_mul(2).saturating_add(20)) {
                let breach = match filled {
                    Ok(()) => self.input.broken(&format.rules[rule], at, at.row),
                    Err(field) => Breach {
                        at,
                        offset: field.offset,
                        message: format!(
                            "`{}` has no value left: it would be from {}",
                            field.name,
                            self.choices(field, at)
                        ),
                    },
                };
                return Err(NoFit::Broken((breach, Input::empty(format)).into()));
            }
            let cursor = &mut self.cursors[rule];
            *cursor += match source.rng() {
                Some(rng) if *cursor == 0 => rng.u64(1..).into(),
                Some(_) => SCATTER,
                None => 1,
            };
            again = (format.rules.get(rule).map_or(&item.order[..], |it| &it.fields), *cursor - 1);
        }
    }

    /// Gives each field its wish, or its digit of a `combination`. Returns any field that has no
    /// value, and how many combinations there are.
    fn fill(
        &mut self,
        source: &mut impl Source,
        at: Place,
        (item, left): (&'static Item, usize),
        (chosen, mut combination): (&[usize], u128),
    ) -> (Result<(), &'static Field>, usize) {
        let mut combinations = 1_usize;
        for field in item.order.iter().map(|&it| &self.input.format.fields[it]) {
            let mut choices =
                if field.varies { self.choices(field, at) } else { self.usual[field.number] };
            if choices.len() == 0 {
                return (Err(field), combinations);
            }
            if let Some(rise) = field.rise {
                // The values that follow need room above this one.
                let [low, high] = choices.ends();
                choices = choices.between(low, high.saturating_sub(rise * left as i64).max(low));
            }
            let wish = &mut self.wishes[field.number];
            let mut value = choices
                .nearest(*wish.get_or_insert_with(|| source.value(field, at, choices, left)));
            if chosen.contains(&field.number) {
                value = *wish.insert(choices.nth((combination % u128::from(choices.len())) as u64));
                (combination, combinations) = (
                    combination / u128::from(choices.len()),
                    combinations.saturating_mul(choices.len() as usize),
                );
            }
            self.input.set(
                field,
                at,
                field.rim.filter(|_| self.input.is_on_rim(at)).unwrap_or(value),
            );
        }
        (Ok(()), combinations)
    }

    /// Mends what only a whole block shows: a cell that must hold some value, and counts.
    fn repair_block(&mut self, source: &mut impl Source, block: usize) {
        let rules = Vec::from_iter(self.input.late_rules(block, self.bounds.range));
        for rule in &rules {
            let RuleKind::Require(test) = &rule.kind else { continue };
            self.is_in_doubt = true;
            for at in self.input.subjects(rule, block) {
                if let Expression::Binary(Operator::Equal, sides) = test
                    && let Some(((field, cell), value)) =
                        sides[0].cell(&self.input, at).zip(sides[1].value(&self.input, at))
                {
                    self.input.set(field, cell, value);
                }
            }
        }
        // Clearing what is too many first leaves room for what is too few.
        for adds in [false, true] {
            for rule in &rules {
                self.is_in_doubt |=
                    recount(&mut self.input, (rule, block), self.bounds.range, adds, source.rng());
            }
        }
    }
}
