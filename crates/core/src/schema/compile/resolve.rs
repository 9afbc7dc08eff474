//! Finds what each name means, and an order in which the fields can be drawn.

use super::{Compiler, Mistake};
use crate::schema::expression::Expression::{self, Line, Name, Number, Position, Word};
use crate::schema::expression::Operator;
use crate::schema::format::{Domain, Field, Format, RuleKind};
use crate::schema::syntax::within;

impl Compiler {
    pub(super) fn resolve(&mut self, expression: &mut Expression) -> Result<(), Mistake> {
        *expression = match expression {
            Name(name, offset) => match (self.format.field_named(name), name.as_str()) {
                (Some(field), _) => Expression::Field(field.number),
                (_, "i") => Line,
                (_, "j") => Position,
                _ => {
                    return Err((
                        *offset,
                        format!("no field is named `{name}`; put a letter or a word in quotes"),
                    ));
                }
            },
            Word(word) => Number(self.code_of(word)),
            Expression::Index(all) => return all.iter_mut().try_for_each(|it| self.resolve(it)),
            Expression::Binary(_, sides) => {
                return sides.iter_mut().try_for_each(|it| self.resolve(it));
            }
            Expression::Over(_, each) => return self.resolve(each),
            _ => return Ok(()),
        };
        Ok(())
    }

    /// Requires that all of `expression` is read before field number `end`, and that each plain
    /// name in it has one value for a unit of `user`.
    pub(super) fn require_known(
        &self,
        expression: &Expression,
        end: usize,
        user: Option<&Field>,
        offset: usize,
    ) -> Result<(), Mistake> {
        let Format { fields, parts, .. } = &self.format;
        if let Some(&late) = expression.fields(false).iter().find(|&&it| it >= end) {
            return Err((offset, format!("`{}` is used before it is read", fields[late].name)));
        }
        let has_several = |field: &&Field| {
            let is_in_line = user.is_some_and(|user| user.part == field.part);
            let is_in_unit = is_in_line && user.is_some_and(|user| user.item == field.item);
            (parts[field.part].lines.is_some() && !is_in_line)
                || (self.format.item_of(field).length.is_some() && !is_in_unit)
        };
        match expression.fields(true).iter().map(|&it| &fields[it]).find(has_several) {
            Some(Field { name, .. }) => Err((
                offset,
                format!(
                    "`{name}` has several values here; write `{name}[1]`, `max({name})` or `sum({name})`"
                ),
            )),
            None => Ok(()),
        }
    }

    pub(super) fn resolve_parts(&mut self) -> Result<(), Mistake> {
        for number in 0..self.format.fields.len() {
            let Field { part, item, slot, offset, .. } = self.format.fields[number];
            let (mut lines, own) =
                (self.format.parts[part].lines.clone(), &self.format.parts[part].items[item]);
            let (mut length, mut condition, unit) =
                (own.length.clone(), own.condition.clone(), own.fields.clone());
            for count in lines.iter_mut().filter(|_| item + slot == 0) {
                self.resolve(count)?;
                self.require_known(count, number, None, offset)?;
            }
            for expression in length.iter_mut().flatten().chain(&mut condition) {
                self.resolve(expression)?;
                self.require_known(
                    expression,
                    unit.start,
                    Some(&self.format.fields[number]),
                    offset,
                )?;
            }
            let own = &mut self.format.parts[part];
            (own.lines, own.items[item].length, own.items[item].condition) =
                (lines, length, condition);
            self.format.fields[number].stride = unit.len();
            self.resolve_domains(number, unit.end)?;
            if number + 1 == unit.end {
                self.format.parts[part].items[item].order = self.format.ordered(unit)?;
            }
        }
        Ok(())
    }

    fn resolve_domains(&mut self, number: usize, end: usize) -> Result<(), Mistake> {
        let (mut domains, offset) =
            (self.format.fields[number].domains.clone(), self.format.fields[number].offset);
        if matches!(domains[0], Domain::Unset) {
            domains[0] = self.domain_of(number)?;
            domains[1] = domains[0].clone();
        }
        for domain in &mut domains {
            let is_glued = self.format.item_of(&self.format.fields[number]).is_glued;
            match domain {
                Domain::Words(words) if words.iter().any(|it| it.1.contains([' ', ','])) => {
                    return Err((
                        offset,
                        "a space or a comma separates values, so it cannot be in one".to_owned(),
                    ));
                }
                Domain::Words(words) if words.iter().all(|it| it.1.chars().count() == 1) => {}
                _ if is_glued => {
                    return Err((
                        offset,
                        "values without spaces are letters in quotes, such as \"0-9\"".to_owned(),
                    ));
                }
                Domain::Span(low, high) => {
                    for bound in [low, high] {
                        self.resolve(bound)?;
                        self.require_known(bound, end, Some(&self.format.fields[number]), offset)?;
                    }
                }
                _ => {}
            }
        }
        self.format.fields[number].domains = domains;
        Ok(())
    }

    /// What `1..N`, `L|D`, `-1|1` or `0|2..N` allows.
    fn domain_of(&mut self, number: usize) -> Result<Domain, Mistake> {
        let mut all = std::mem::take(&mut self.values[number]);
        if let [[low, high]] = &all[..] {
            return Ok(Domain::Span(low.clone(), high.clone()));
        }
        let word = |[low, high]: &[Expression; 2]| match low {
            Name(word, _) | Word(word) if low == high => Some(word.clone()),
            _ => None,
        };
        if let Some(words) = all.iter().map(word).collect::<Option<Vec<_>>>() {
            return Ok(Domain::Words(
                words.into_iter().map(|it| (self.code_of(&it), it)).collect(),
            ));
        }
        all.iter_mut().flatten().try_for_each(|bound| self.resolve(bound))?;
        let listed = |span: &[Expression; 2]| {
            let [low, high] = span.each_ref().map(|it| it.ends(&|_| [i64::MIN, i64::MAX]));
            (low[0] == low[1]
                && high[0] == high[1]
                && (0..1000).contains(&high[0].saturating_sub(low[0])))
            .then_some(low[0]..=high[0])
        };
        if let Some(spans) = all.iter().map(listed).collect::<Option<Vec<_>>>() {
            let values = std::collections::BTreeSet::from_iter(spans.into_iter().flatten());
            return Ok(Domain::Set(Vec::from_iter(values)));
        }
        let joined = |operator: Operator, each: &dyn Fn(&[Expression; 2]) -> Expression| {
            all[1..].iter().fold(each(&all[0]), |joined, next| operator.of(joined, each(next)))
        };
        let test = joined(Operator::Or, &|span| within(&Expression::Field(number), span.clone()));
        let Field { name, offset, .. } = &self.format.fields[number];
        self.add_rule(RuleKind::Require(test), &format!("{name}: ..."), *offset, false)?;
        Ok(Domain::Span(
            joined(Operator::Least, &|it| it[0].clone()),
            joined(Operator::Most, &|it| it[1].clone()),
        ))
    }
}

impl Format {
    /// Whether it may need a later value of `part`. An index such as `a[i - 1]` does not.
    pub(super) fn looks_ahead(&self, expression: &Expression, part: usize) -> bool {
        let is_behind = |index: &Expression| match index {
            Expression::Binary(Operator::Subtract, sides) => {
                matches!(**sides, [Line | Position, Number(0..)])
            }
            index => matches!(index, Line | Position),
        };
        let is_own =
            |it: &Expression| it.fields(true).iter().any(|&it| self.fields[it].part == part);
        match expression {
            Expression::Index(all) => is_own(&all[0]) && !all[1..].iter().all(is_behind),
            Expression::Over(_, each) => is_own(each),
            _ => false,
        }
    }

    /// The fields of a unit, each after those that bound it. That also settles their widest bounds.
    fn ordered(&mut self, unit: std::ops::Range<usize>) -> Result<Vec<usize>, Mistake> {
        let (mut left, mut order) = (Vec::from_iter(unit), Vec::new());
        while let Some(&first) = left.first() {
            let is_free = |&it: &usize| {
                self.fields[it]
                    .bounds()
                    .flat_map(|it| it.fields(true))
                    .all(|it| !left.contains(&it))
            };
            let circle = (
                self.fields[first].offset,
                format!("the bounds of `{}` depend on its own value", self.fields[first].name),
            );
            let number = left.remove(left.iter().position(is_free).ok_or(circle)?);
            let (field, fields) = (&self.fields[number], &self.fields);
            let ends = [0, 1].map(|range| match &field.domains[range] {
                Domain::Span(low, high) => [
                    low.ends(&|it| fields[it].ends[range])[0],
                    high.ends(&|it| fields[it].ends[range])[1],
                ],
                Domain::Set(values) => [values[0], values[values.len() - 1]],
                _ => [0, i64::MAX],
            });
            let is_local = |it: &Expression| {
                matches!(it, Line | Position)
                    || matches!(it, &Expression::Field(it) if fields[it].part == field.part)
            };
            let varies = field.bounds().any(|it| it.has(&is_local));
            (self.fields[number].ends, self.fields[number].varies) = (ends, varies);
            order.push(number);
        }
        Ok(order)
    }
}

impl Field {
    pub(super) fn bounds(&self) -> impl Iterator<Item = &Expression> {
        self.domains.iter().flat_map(|domain| match domain {
            Domain::Span(low, high) => vec![low, high],
            _ => Vec::new(),
        })
    }
}
