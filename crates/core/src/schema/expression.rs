//! The arithmetic of bounds, counts and conditions. A condition is true unless it is 0.

use super::format::Field;
use super::input::{Input, Place};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Expression {
    Number(i64),
    /// A name with its offset in the text, or a quoted word. Compiling replaces both.
    Name(String, usize),
    Word(String),
    Field(usize),
    /// `i` and `j`: the number of the line in its part, and of the value in its list, from 1.
    Line,
    Position,
    /// A field, and then one or two indexes from 1.
    Index(Vec<Self>),
    Binary(Operator, Box<[Self; 2]>),
    /// Combines an expression's values over all the lines or cells of the field that it names.
    Over(Operator, Box<Self>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Least,
    Most,
    Equal,
    Less,
    And,
    Or,
}

/// What an index outside its list gives. It equals no value of an input.
const OUTSIDE: i64 = i64::MIN;

impl Operator {
    pub(super) fn of(self, left: Expression, right: Expression) -> Expression {
        Expression::Binary(self, Box::new([left, right]))
    }

    fn apply(self, left: i64, right: i64) -> Option<i64> {
        Some(match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide => left.checked_div(right)?,
            Self::Remainder => left.checked_rem_euclid(right)?,
            Self::Power => left.saturating_pow(right.min(64).try_into().ok()?),
            Self::Least => left.min(right),
            Self::Most => left.max(right),
            Self::Equal => (left == right).into(),
            Self::Less => (left < right).into(),
            Self::And => (left != 0 && right != 0).into(),
            Self::Or => (left != 0 || right != 0).into(),
        })
    }
}

impl Expression {
    pub(super) fn negated(self) -> Self {
        Operator::Equal.of(self, Self::Number(0))
    }

    /// There is no value if a field is left out of this line, or for a division by zero.
    #[inline]
    pub(super) fn value(&self, input: &Input, at: Place) -> Option<i64> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Field(field) => input.get(&input.format.fields[field], at),
            _ => self.worked_out(input, at),
        }
    }

    fn worked_out(&self, input: &Input, at: Place) -> Option<i64> {
        let is_one_line = |part: usize| input.format.parts[part].lines.is_none();
        match self {
            Self::Line if !is_one_line(input.blocks[at.block].part) => Some(at.row as i64 + 1),
            Self::Line | Self::Position => Some(at.cell as i64 + 1),
            Self::Index(_) => {
                let (field, cell) = self.cell(input, at)?;
                Some(input.get(field, cell).unwrap_or(OUTSIDE))
            }
            Self::Binary(operator, sides) => match (operator, sides[0].value(input, at)?) {
                (Operator::And, 0) => Some(0),
                (Operator::Or, left) if left != 0 => Some(1),
                (_, left) => operator.apply(left, sides[1].value(input, at)?),
            },
            Self::Over(operator, each) => {
                let field = &input.format.fields[each.fields(true).into_iter().max()?];
                let units = input.units(input.block_of(field.part, at), field.item);
                let values = units.filter_map(|unit| each.value(input, unit));
                let total = values.reduce(|total, it| operator.apply(total, it).unwrap_or(total));
                total.or((*operator == Operator::Add).then_some(0))
            }
            _ => None,
        }
    }

    /// Where an index points.
    pub(super) fn cell(&self, input: &Input, at: Place) -> Option<(&'static Field, Place)> {
        let Self::Index(all) = self else { return None };
        let [Self::Field(field), indexes @ ..] = &all[..] else { return None };
        let field = &input.format.fields[*field];
        let index = |it: &Self| {
            Some(
                usize::try_from(it.value(input, at)?.saturating_sub(1))
                    .unwrap_or(u32::MAX as usize),
            )
        };
        let (row, cell) = match indexes {
            [row, cell] => (index(row)?, index(cell)?),
            _ if input.format.parts[field.part].lines.is_some() => (index(indexes.first()?)?, 0),
            _ => (0, index(indexes.first()?)?),
        };
        Some((field, Place { block: input.block_of(field.part, at), row, item: field.item, cell }))
    }

    /// The least and the most that it can be, given those of each field.
    pub(super) fn ends(&self, of_field: &dyn Fn(usize) -> [i64; 2]) -> [i64; 2] {
        use Operator::{And, Equal, Less, Or, Remainder};
        const ANY: [i64; 2] = [i64::MIN, i64::MAX];
        match self {
            &Self::Number(number) => [number; 2],
            &Self::Field(field) => of_field(field),
            Self::Line | Self::Position => [1, u32::MAX.into()],
            Self::Index(all) => all[0].ends(of_field),
            Self::Binary(Equal | Less | And | Or, _) => [0, 1],
            Self::Binary(Remainder, sides) => [0, sides[1].ends(of_field)[1]],
            Self::Binary(operator, sides) => {
                let [left, right] = sides.each_ref().map(|side| side.ends(of_field));
                let corners = [0, 1, 2, 3].map(|at| operator.apply(left[at / 2], right[at % 2]));
                let ends =
                    corners.into_iter().min().flatten().zip(corners.into_iter().max().flatten());
                ends.map_or(ANY, Into::into)
            }
            _ => ANY,
        }
    }

    pub(super) fn operands(&self) -> &[Self] {
        match self {
            Self::Index(all) => all,
            Self::Binary(_, sides) => &sides[..],
            Self::Over(_, each) => std::slice::from_ref(each),
            _ => &[],
        }
    }

    /// Whether `holds` is true of it, or of anything in it.
    pub(super) fn has(&self, holds: &dyn Fn(&Self) -> bool) -> bool {
        holds(self) || self.operands().iter().any(|it| it.has(holds))
    }

    /// The fields that it names. The plain ones are neither indexed nor added up.
    pub(super) fn fields(&self, only_plain: bool) -> Vec<usize> {
        let skipped = match self {
            &Self::Field(field) => return vec![field],
            Self::Index(_) | Self::Over(..) => usize::from(only_plain),
            _ => 0,
        };
        self.operands()[skipped..].iter().flat_map(|it| it.fields(only_plain)).collect()
    }

    /// As `factor * field + offset`, if it is that.
    pub(super) fn linear(&self) -> Option<(usize, i64, i64)> {
        let [field] = self.fields(false)[..] else { return None };
        let [zero, one, two] = [0, 1, 2].map(|value| self.ends(&|_| [value; 2])[0]);
        let factor =
            one.checked_sub(zero).filter(|&it| it > 0 && two.checked_sub(one) == Some(it))?;
        Some((field, factor, zero))
    }
}
