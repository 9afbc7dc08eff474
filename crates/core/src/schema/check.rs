//! Whether an input keeps its format, in words.

use super::choices::Range;
use super::format::{Field, Rule, RuleKind};
use super::input::{Input, Place};
use super::rules::{Taken, holds};

/// Where an input breaks its format, where the format's text says so, and how.
pub(super) struct Breach {
    pub(super) at: Place,
    pub(super) offset: usize,
    pub(super) message: String,
}

impl Input {
    /// What puts this input outside `range`, if anything does.
    pub fn breach(&self, range: Range) -> Option<String> {
        self.check(range).err().map(|breach| breach.message)
    }

    pub(super) fn check(&self, range: Range) -> Result<(), Breach> {
        let mut taken = Taken::default();
        for block in 0..self.blocks.len() {
            self.check_lengths(block)?;
            for (item, own) in self.part_of(block).items.iter().enumerate() {
                own.order
                    .iter()
                    .try_for_each(|&it| self.check_field(&self.format.fields[it], block, range))?;
                for at in self.units(block, item).take_while(|_| !own.rules.is_empty()) {
                    taken
                        .take(self, at, range)
                        .map_err(|(rule, row)| self.broken(&self.format.rules[rule], at, row))?;
                }
            }
            self.late_rules(block, range).try_for_each(|rule| self.check_late(rule, block))?;
            self.check_start_of_repeat(block)?;
        }
        Ok(())
    }

    fn check_lengths(&self, block: usize) -> Result<(), Breach> {
        let (own, part, rows) = (&self.blocks[block], self.part_of(block), self.rows_due(block));
        let (mut expected, mut fits) = (0_usize, own.rows() == rows);
        for at in (0..own.rows())
            .flat_map(|row| (0..own.items).map(move |item| Place { block, row, item, cell: 0 }))
        {
            let [least, most] =
                self.units_due(at).map(|it| it.saturating_mul(part.items[at.item].fields.len()));
            let due = own.run(at.row, at.item).len().min(most).max(least);
            (expected, fits) =
                (expected.saturating_add(due), fits && due == own.run(at.row, at.item).len());
        }
        if fits && expected == own.values.len() {
            return Ok(());
        }
        let Field { name, offset, .. } = &self.format.fields[part.items[0].fields.start];
        let message = format!("found {} {name}s, expected {expected}", own.values.len());
        Err(Breach { at: Place::start(block), offset: *offset, message })
    }

    fn check_field(&self, field: &'static Field, block: usize, range: Range) -> Result<(), Breach> {
        let (own, first) = (&self.blocks[block], Place { item: field.item, ..Place::start(block) });
        let usual = self.choices(field, first, range);
        let is_plain = !field.varies && field.rim.is_none() && own.items == 1;
        if is_plain
            && own
                .values
                .iter()
                .skip(field.slot)
                .step_by(field.stride)
                .all(|&it| usual.contains(it))
        {
            return Ok(());
        }
        for at in self.units(block, field.item) {
            let choices = if field.varies { self.choices(field, at, range) } else { usual };
            let value = self.get(field, at).unwrap_or_default();
            let shown = || field.widest(Range::Harness).show(value);
            let message = match field.rim {
                _ if !choices.contains(value) => {
                    let name = if self.format.is_single(field) {
                        field.name.clone()
                    } else {
                        self.name_of(field, at)
                    };
                    format!("{name} is {}, not {choices}", shown())
                }
                Some(rim) if rim != value && self.is_on_rim(at) => {
                    format!(
                        "found {} at {}, expected {} all round the rim",
                        shown(),
                        position(at),
                        choices.show(rim)
                    )
                }
                _ => continue,
            };
            return Err(Breach { at, offset: field.offset, message });
        }
        Ok(())
    }

    pub(super) fn check_late(&self, rule: &Rule, block: usize) -> Result<(), Breach> {
        let last =
            Place { row: self.blocks[block].rows().saturating_sub(1), ..Place::start(block) };
        let (at, message) = match (&rule.kind, self.tally(rule, block)) {
            (RuleKind::Count { what, .. }, Some((found, [least, most]))) => {
                match (&found[..], least, most) {
                    _ if (least..=most).contains(&found.len()) => return Ok(()),
                    ([], 1, 1) => (last, format!("found no {what}, expected exactly one")),
                    (&[_, at, ..], 1, 1) => (
                        at,
                        format!("found a second {what} at {}, expected exactly one", position(at)),
                    ),
                    ([], ..) => (last, format!("it has no {what}")),
                    _ => (
                        last,
                        format!("`{}` does not hold: the count is {}", rule.text, found.len()),
                    ),
                }
            }
            (RuleKind::Require(test), _) => {
                let broken =
                    self.subjects(rule, block).into_iter().find(|&at| !holds(test, self, at));
                return broken.map_or(Ok(()), |at| Err(self.broken(rule, at, at.row)));
            }
            _ => return Ok(()),
        };
        Err(Breach { at, offset: rule.offset, message })
    }

    /// A program would take such a line for the end of its input.
    fn check_start_of_repeat(&self, block: usize) -> Result<(), Breach> {
        let own = &self.blocks[block];
        let repeat =
            self.format.repeat.iter().find(|it| it.parts.start == own.part && own.rows() > 0);
        let Some(last) = repeat.and_then(|it| it.until.as_ref()) else { return Ok(()) };
        let mut first = String::new();
        _ = self.write_row(&mut first, own, 0);
        let (at, offset) = (
            Place::start(block),
            self.format.fields[self.item_at(Place::start(block)).fields.start].offset,
        );
        if first == *last {
            Err(Breach {
                at,
                offset,
                message: format!("a repeat starts with `{last}`, which ends the input"),
            })
        } else {
            Ok(())
        }
    }

    /// The unit at `at` breaks a rule, perhaps together with an `earlier` line.
    pub(super) fn broken(&self, rule: &Rule, at: Place, earlier: usize) -> Breach {
        let value = |&field: &usize| {
            let field = &self.format.fields[field];
            Some(format!(
                "{} {}",
                field.name,
                field.widest(Range::Harness).show(self.get(field, at)?)
            ))
        };
        let (values, noun) = (
            Vec::from_iter(rule.fields.iter().filter_map(value)).join(", "),
            &self.part_of(at.block).noun,
        );
        let message = match &rule.kind {
            RuleKind::Distinct { key, .. } if !noun.is_empty() => {
                let place = if key.len() == 2 { "on a cell" } else { "in a place" };
                format!(
                    "found {noun}s {} and {} both at {values}, expected every {noun} {place} of its own",
                    earlier + 1,
                    at.row + 1
                )
            }
            _ if rule.text.is_empty() => format!("{values} is below a value that it bounds"),
            _ if values.is_empty() => format!("`{}` does not hold", rule.text),
            _ => format!("`{}` does not hold for {values}", rule.text),
        };
        Breach { at, offset: rule.offset, message }
    }

    /// What messages call one value.
    pub(super) fn name_of(&self, field: &Field, at: Place) -> String {
        let (part, name) = (self.part_of(at.block), &field.name);
        match (&part.lines, &self.format.item_of(field).length) {
            (None, None) => if field.called.is_empty() { name } else { field.called }.to_owned(),
            (None, Some(_)) => format!("{name} number {}", at.cell + 1),
            (Some(_), None) => format!(
                "the {name} of {} {}",
                if part.noun.is_empty() { "row" } else { &part.noun },
                at.row + 1
            ),
            (Some(_), Some(_)) => format!("the {name} at {}", position(at)),
        }
    }
}

fn position(at: Place) -> String {
    format!("row {}, column {}", at.row + 1, at.cell + 1)
}
