//! Turns statements into a format, and finds when each rule can be checked.

mod resolve;

use super::choices::Range;
use super::expression::Expression::{self, Line, Number, Position};
use super::expression::Operator;
use super::fit::Bounds;
use super::format::{Domain, Field, Format, Item, Part, Repeat, Rule, RuleKind};
use super::input::Input;
use super::syntax::{Declaration, Kind, Statement, grammar};
use crate::text::{ParseError, quote, refuse_nul};

/// Longer ones could nest deeply enough to overflow the stack.
const LONGEST_LINE: usize = 500;
const LONGEST_TEXT: usize = 20_000;

/// A mistake in a format, with its offset in the text.
pub(super) type Mistake = (usize, String);

impl Format {
    /// Reads the text form.
    ///
    /// # Errors
    /// The line and the column of a mistake, or of a rule that no input can keep.
    pub fn parse(text: &str) -> Result<&'static Self, ParseError> {
        Self::parse_shape(text)?.satisfiable().map_err(|it| located(text, it))
    }

    /// As [`Self::parse`], without looking for an input that fits.
    ///
    /// # Errors
    /// The line and the column of a mistake.
    pub fn parse_shape(text: &str) -> Result<&'static Self, ParseError> {
        refuse_nul(text)?;
        statements(text).and_then(|all| compile(text, all)).map_err(|it| located(text, it))
    }

    pub(super) fn satisfiable(&'static self) -> Result<&'static Self, Mistake> {
        let smallest = Input::smallest_or_why(self, &Bounds::of(Range::Statement));
        smallest.map(|_| self).map_err(|(at, why)| (at, format!("no input fits the format: {why}")))
    }
}

pub(super) fn statements(text: &str) -> Result<Vec<Statement>, Mistake> {
    if text.len() > LONGEST_TEXT || text.split(['\n', '\r']).any(|line| line.len() > LONGEST_LINE) {
        return Err((
            0,
            format!("a format has at most {LONGEST_TEXT} bytes, and {LONGEST_LINE} on a line"),
        ));
    }
    grammar::statements(text).map_err(|error| {
        let found = match text[error.location.offset..].split(['\n', '\r']).next().map(str::trim) {
            None | Some("") => "the end of the line".to_owned(),
            Some(rest) => quote(rest),
        };
        let expected = error.expected.tokens().filter(|it| !it.is_empty() && !it.starts_with('['));
        let expected = Vec::from_iter(expected.map(|token| token.replace('"', "`"))).join(" or ");
        (error.location.offset, format!("found {found}, expected {expected}"))
    })
}

pub(super) fn located(text: &str, (offset, message): Mistake) -> ParseError {
    let before = text[..offset.min(text.len())].replace("\r\n", "\n").replace('\r', "\n");
    let column = before.chars().rev().take_while(|&it| it != '\n').count() + 1;
    ParseError {
        line: before.matches('\n').count() + 1,
        message: format!("column {column}: {message}"),
    }
}

#[derive(Default)]
struct Compiler {
    format: Format,
    /// For each field, the spans or words that it was given.
    values: Vec<Vec<[Expression; 2]>>,
    /// Words of several letters are numbered in the order in which they are met.
    words: Vec<String>,
}

pub(super) fn compile(text: &str, statements: Vec<Statement>) -> Result<&'static Format, Mistake> {
    let (mut compiler, mut rules) = (Compiler::default(), Vec::new());
    let indent = |offset: usize| {
        let line = text[..offset].rsplit(['\n', '\r']).next().unwrap_or_default();
        line.chars().take_while(|it| it.is_whitespace()).count()
    };
    // The margin of a `repeat` that is still open, and whether the lines after it are indented.
    let mut open: Option<(usize, Option<bool>)> = None;
    for Statement { kind, span } in statements {
        match kind {
            Kind::Part { lines, items, noun } => {
                compiler.add_part(lines, items, noun)?;
                let has_ended = |(margin, is_indented): &mut (usize, Option<bool>)| {
                    let is_inside = indent(span.start) > *margin;
                    *is_indented.get_or_insert(is_inside) && !is_inside
                };
                open.take_if(has_ended);
                compiler
                    .format
                    .repeat
                    .iter_mut()
                    .filter(|_| open.is_some())
                    .for_each(|it| it.parts.end += 1);
            }
            Kind::Repeat(times, until) => {
                compiler.add_repeat(times, until, span.start)?;
                open = Some((indent(span.start), None));
            }
            kind => rules.push(Statement { kind, span }),
        }
    }
    if compiler.format.is_free() || compiler.format.repeat.iter().any(|it| it.parts.is_empty()) {
        return Err((
            text.trim_end().len(),
            "expected a line of the input, such as `N:1..100`".to_owned(),
        ));
    }
    compiler.resolve_parts()?;
    for Statement { kind, span } in rules {
        compiler.add_statement(kind, &text[span.clone()], span.start)?;
    }
    compiler.format.find_dimensions();
    compiler.format.cap_counts();
    Ok(Box::leak(Box::new(compiler.format)))
}

impl Compiler {
    fn add_part(
        &mut self,
        lines: Option<Expression>,
        items: Vec<(Item, Vec<Declaration>)>,
        noun: String,
    ) -> Result<(), Mistake> {
        let (format, mut part) = (&mut self.format, Part { lines, noun, items: Vec::new() });
        let is_plain = |item: &Item| item.length.is_none() && item.condition.is_none();
        for (item, declarations) in items {
            // Plain values that follow one another are one unit, so a rule can choose them together.
            if !(is_plain(&item) && part.items.last().is_some_and(is_plain)) {
                part.items.push(Item { fields: format.fields.len()..format.fields.len(), ..item });
            }
            let item = part.items.len() - 1;
            for (field, values) in declarations {
                if field.offset > 0 && format.field_named(&field.name).is_some() {
                    return Err((
                        field.offset,
                        format!("there is already a field `{}`", field.name),
                    ));
                }
                let (number, slot) = (format.fields.len(), part.items[item].fields.len());
                format.fields.push(Field { number, part: format.parts.len(), item, slot, ..field });
                self.values.push(values);
                part.items[item].fields.end += 1;
            }
        }
        format.parts.push(part);
        Ok(())
    }

    fn add_repeat(
        &mut self,
        times: [Expression; 2],
        until: Option<String>,
        offset: usize,
    ) -> Result<(), Mistake> {
        if self.format.repeat.is_some() {
            return Err((offset, "a format has at most one `repeat`".to_owned()));
        }
        let mut count = times[0].clone();
        if until.is_some() {
            count = Expression::Field(self.format.fields.len());
            let field = Field { name: "repeats".to_owned(), offset, ..Field::default() };
            self.add_part(
                None,
                vec![(Item::default(), vec![(field, vec![times])])],
                String::new(),
            )?;
        }
        self.resolve(&mut count)?;
        self.require_known(&count, self.format.fields.len(), None, offset)?;
        let start = self.format.parts.len();
        self.format.repeat = Some(Repeat { parts: start..start, count, until });
        Ok(())
    }

    fn code_of(&mut self, word: &str) -> i64 {
        if let [letter] = Vec::from_iter(word.chars())[..] {
            return u32::from(letter).into();
        }
        let known = self.words.iter().position(|it| it == word);
        self.words.extend(known.is_none().then(|| word.to_owned()));
        i64::from(u32::from(char::MAX)) + 1 + known.unwrap_or(self.words.len() - 1) as i64
    }

    fn add_statement(&mut self, kind: Kind, text: &str, offset: usize) -> Result<(), Mistake> {
        let mut list = |mut name: Expression| {
            self.resolve(&mut name)?;
            let field = name
                .fields(true)
                .pop()
                .filter(|&it| !self.format.is_single(&self.format.fields[it]));
            field.ok_or((offset, "this is for a field with several values".to_owned()))
        };
        match kind {
            Kind::Rise(name, rise) => {
                let number = list(name)?;
                let field = &mut self.format.fields[number];
                if matches!(field.domains[1], Domain::Words(_)) {
                    return Err((offset, "only numbers can be put in order".to_owned()));
                }
                (field.rise, field.varies) = (field.rise.max(Some(rise)), true);
            }
            Kind::Rim(name, mut value) => {
                let number = list(name)?;
                self.resolve(&mut value)?;
                self.format.fields[number].rim = Some(value.ends(&|_| [0; 2])[0]);
            }
            Kind::Rules(rules) => {
                rules.into_iter().try_for_each(|it| self.add_rule(it, text, offset, false))?
            }
            Kind::Assume(words, rules) => {
                self.format.assumptions.extend(words);
                rules.into_iter().try_for_each(|it| self.add_rule(it, text, offset, true))?;
            }
            Kind::Part { .. } | Kind::Repeat(..) => unreachable!("those come first"),
        }
        Ok(())
    }

    fn add_rule(
        &mut self,
        mut kind: RuleKind,
        text: &str,
        offset: usize,
        is_statement_only: bool,
    ) -> Result<(), Mistake> {
        kind.expressions().into_iter().try_for_each(|it| self.resolve(it))?;
        let all = kind
            .expressions()
            .into_iter()
            .fold(Number(0), |all, it| Operator::Add.of(all, it.clone()));
        let (format, plain) = (&self.format, all.fields(true));
        let last = all
            .fields(false)
            .into_iter()
            .max()
            .ok_or((offset, "this rule names no field".to_owned()))?;
        let counts_units = all.has(&|it| matches!(it, Line | Position));
        let several =
            plain.iter().copied().filter(|&it| !format.is_single(&format.fields[it])).max();
        let subject = match (several, plain.iter().copied().max()) {
            (None, _) if counts_units => Some(last),
            (Some(several), Some(later))
                if format.fields[several].part < format.fields[later].part =>
            {
                Some(several)
            }
            (_, later) => later,
        };
        let user = subject.map(|it| &format.fields[it]);
        self.require_known(&all, usize::MAX, user, offset)?;
        let is_ready = user.is_some_and(|user| {
            last < format.item_of(user).fields.end
                && !all.has(&|it| format.looks_ahead(it, user.part))
        });
        let after = match (&kind, is_ready) {
            (RuleKind::Count { .. }, _) if several.is_none() => {
                return Err((offset, "this counts the values of a list or a grid".to_owned()));
            }
            (RuleKind::Count { .. }, _) | (RuleKind::Require(_), false) => {
                Some(format.fields[last].part)
            }
            (_, true) => None,
            (_, false) => {
                return Err((offset, "this rule is about the values of one line".to_owned()));
            }
        };
        let fields = plain
            .into_iter()
            .filter(|it| user.is_some_and(|user| format.item_of(user).fields.contains(it)))
            .collect();
        if let Some(&Field { part, item, .. }) = user.filter(|_| after.is_none()) {
            self.format.parts[part].items[item].rules.push(self.format.rules.len());
        }
        self.format.rules.push(Rule {
            kind,
            text: text.to_owned(),
            offset,
            is_statement_only,
            subject,
            after,
            fields,
        });
        Ok(())
    }
}
