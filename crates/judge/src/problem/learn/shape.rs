//! Finds the shape of some inputs: which lines repeat how often, and what stands on each.

use std::collections::{BTreeMap, BTreeSet};

use twinboard_core::schema::input::Input;

use super::fitting;

/// Bounds on the search.
const MOST_PARTS: usize = 10;
const MOST_TRIES: usize = 400;
const MOST_FIELDS: usize = 24;
/// More different words in a column are strings, and not keywords.
const MOST_KEYWORDS: usize = 8;
const ANY_NUMBER: &str = "-4e18..4e18";

type Line<'a> = Vec<&'a str>;

#[derive(Clone)]
pub(super) struct Field {
    pub(super) name: String,
    /// Such as `[N]` for a list, or `{N}` for letters.
    pub(super) length: String,
    /// What it may be, unless it is a number.
    pub(super) words: Option<String>,
    /// It is only in the lines where this holds.
    pub(super) condition: Option<String>,
}

#[derive(Clone)]
pub(super) struct Part {
    pub(super) lines: Option<String>,
    pub(super) fields: Vec<Field>,
}

#[derive(Clone, Default)]
pub(super) struct Shape {
    pub(super) parts: Vec<Part>,
    /// The line that opens a repeat, and how many parts come before it.
    repeat: Option<(String, usize)>,
}

/// An expression, and its value in each example.
type Count = (String, Vec<i64>);
type Formula = fn(i64) -> i64;

/// A line, after the number of its example and its own number in the part.
type Row<'a> = (usize, usize, &'a [&'a str]);

struct ShapeSearch<'a> {
    texts: &'a [&'a str],
    examples: Vec<Vec<Line<'a>>>,
    tries: usize,
}

fn number(word: &str) -> Option<i64> {
    word.parse().ok().filter(|it: &i64| {
        it.unsigned_abs() < 4_000_000_000_000_000_000 && word.len() == it.to_string().len()
    })
}

impl Shape {
    pub(super) fn of(texts: &[&str]) -> Option<Self> {
        let lines =
            |text| Vec::from_iter(str::lines(text).map(|line| line.split_whitespace().collect()));
        let mut search =
            ShapeSearch { texts, examples: texts.iter().copied().map(lines).collect(), tries: 0 };
        let last = |text: &&str| text.trim_end().lines().last().map(|it| it.trim().to_owned());
        let end = last(texts.first()?)
            .filter(|end| texts.iter().all(|it| last(it).as_ref() == Some(end)));
        let count = Part {
            lines: None,
            fields: vec![Field {
                name: "T".to_owned(),
                length: String::new(),
                words: None,
                condition: None,
            }],
        };
        let starts = [
            Some(Self::default()),
            Some(Self { parts: vec![count], repeat: Some(("repeat T:".to_owned(), 1)) }),
            end.map(|end| Self {
                parts: Vec::new(),
                repeat: Some((format!("repeat 1..1e5 until \"{end}\":"), 0)),
            }),
            Some(Self {
                parts: Vec::new(),
                repeat: Some(("repeat 1..1e5 until end:".to_owned(), 0)),
            }),
        ];
        starts.into_iter().flatten().find_map(|start| {
            search.tries = 0;
            let next = vec![start.parts.len(); texts.len()];
            search.extend(start, &next, &[])
        })
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = (&Part, &Field)> {
        self.parts.iter().flat_map(|part| part.fields.iter().map(move |field| (part, field)))
    }

    /// Its text, where `numbers` says what each field of numbers may be.
    pub(super) fn lines(&self, numbers: &dyn Fn(&Field) -> String) -> Vec<String> {
        let group = |fields: &[Field]| {
            let field = |it: &Field| {
                format!(
                    "{}{}:{}",
                    it.name,
                    it.length,
                    it.words.clone().unwrap_or_else(|| numbers(it))
                )
            };
            let all = Vec::from_iter(fields.iter().map(field)).join(" ");
            fields[0].condition.as_ref().map_or(all.clone(), |test| {
                if fields.len() > 1 {
                    format!("({all}) if {test}")
                } else {
                    format!("{all} if {test}")
                }
            })
        };
        let line = |part: &Part| {
            let groups =
                Vec::from_iter(part.fields.chunk_by(|a, b| a.condition == b.condition).map(group));
            part.lines.as_ref().map_or(String::new(), |it| format!("{it} lines: "))
                + &groups.join(" ")
        };
        let mut lines = Vec::from_iter(self.parts.iter().map(line));
        if let Some((opening, before)) = &self.repeat {
            lines[*before..].iter_mut().for_each(|line| line.insert_str(0, "  "));
            lines.insert(*before, opening.clone());
        }
        lines
    }

    /// Lets an open-ended repeat go round no more often than in these inputs.
    pub(super) fn limit_repeats(&mut self, inputs: &[Input]) {
        let Some((opening, before)) = &mut self.repeat else { return };
        let first = &self.parts[*before].fields[0];
        let most = inputs.iter().map(|it| it.values(&first.name).len()).max().unwrap_or(1);
        *opening = opening.replace("..1e5 ", &format!("..{} ", most.max(1)));
    }

    pub(super) fn loose_text(&self) -> String {
        self.lines(&|_| ANY_NUMBER.to_owned()).join("\n")
    }
}

/// What could count lines or values: the plain ones first, and the latest of those first.
fn counts(scalars: &[Count]) -> Vec<Count> {
    let sizes = Vec::from_iter(
        scalars.iter().rev().filter(|it| it.1.iter().all(|it| (0..1 << 24).contains(it))),
    );
    let forms: [(&str, Formula); 6] = [
        ("_", |n| n),
        ("_-1", |n| n - 1),
        ("_+1", |n| n + 1),
        ("2*_", |n| 2 * n),
        ("_*_", |n| n * n),
        ("2^_", |n| 1 << n.min(40)),
    ];
    let mut all = Vec::new();
    for (form, apply) in forms {
        all.extend(sizes.iter().map(|(name, values)| {
            (form.replace('_', name), values.iter().copied().map(apply).collect())
        }));
    }
    for pair in sizes.windows(2) {
        let both = || pair[0].1.iter().zip(&pair[1].1);
        all.push((format!("{}+{}", pair[1].0, pair[0].0), both().map(|(a, b)| a + b).collect()));
        all.push((format!("{}*{}", pair[1].0, pair[0].0), both().map(|(a, b)| a * b).collect()));
    }
    all.retain(|(_, values): &Count| {
        values.iter().all(|&it| it >= 0) && values.iter().any(|&it| it > 1)
    });
    all
}

impl<'a> ShapeSearch<'a> {
    /// Adds parts until the shape fits. Each example has been read up to its line `next`.
    fn extend(&mut self, shape: Shape, next: &[usize], scalars: &[Count]) -> Option<Shape> {
        let left = Vec::from_iter(
            self.examples.iter().zip(next).map(|(lines, next)| lines.len() as i64 - *next as i64),
        );
        let may_end = shape
            .repeat
            .as_ref()
            .map_or(left.iter().all(|&it| it == 0), |it| shape.parts.len() > it.1);
        if may_end && fitting(&shape.loose_text(), self.texts).is_some() {
            return Some(shape);
        }
        let (counts, mut heights) = (counts(scalars), Vec::new());
        let plain = counts.iter().take_while(|it| !it.0.contains(['+', '*', '^'])).count();
        heights.extend(counts[..plain].iter().cloned().map(Some));
        // A board of a fixed size ends the input, or is followed by lines of another width.
        let first = self.examples[0].get(next[0]..).unwrap_or_default();
        let width = |line: &Line| (line.len(), (line.len() == 1).then(|| line[0].len()));
        let run = first.iter().take_while(|it| width(it) == width(&first[0])).count();
        heights.extend(
            (run >= 3 && self.examples.len() > 1)
                .then(|| Some((run.to_string(), vec![run as i64; next.len()]))),
        );
        heights.extend([None].into_iter().chain(counts[plain..].iter().cloned().map(Some)));
        for height in heights {
            let lines = height.as_ref().map_or(vec![1; next.len()], |it| it.1.clone());
            if lines.iter().zip(&left).any(|(lines, left)| lines > left)
                || shape.parts.len() == MOST_PARTS
                || self.tries == MOST_TRIES
            {
                continue;
            }
            self.tries += 1;
            let after =
                Vec::from_iter(next.iter().zip(&lines).map(|(next, lines)| next + *lines as usize));
            let block = |example: usize| {
                self.examples[example][next[example]..after[example]]
                    .iter()
                    .enumerate()
                    .map(move |(row, line)| (example, row, &line[..]))
            };
            let rows = Vec::from_iter((0..next.len()).flat_map(block));
            let namer = Namer { shape: &shape, counts: &counts, is_table: height.is_some() };
            let ways = Vec::from_iter(namer.ways(&rows).into_iter().map(|fields| {
                let is_scalar = |it: &(usize, &Field)| {
                    it.1.name.starts_with(char::is_uppercase) && it.1.words.is_none()
                };
                let values =
                    |column: usize| rows.iter().filter_map(|it| number(it.2[column])).collect();
                let own = fields
                    .iter()
                    .enumerate()
                    .filter(is_scalar)
                    .map(|(column, it)| (it.name.clone(), values(column)));
                let scalars = Vec::from_iter(scalars.iter().cloned().chain(own));
                (Part { lines: height.as_ref().map(|it| it.0.clone()), fields }, scalars)
            }));
            for (part, scalars) in ways {
                let longer = Shape { parts: [&shape.parts[..], &[part]].concat(), ..shape.clone() };
                if let Some(found) = self.extend(longer, &after, &scalars) {
                    return Some(found);
                }
            }
        }
        None
    }
}

/// Makes the fields of one part.
struct Namer<'a> {
    shape: &'a Shape,
    counts: &'a [Count],
    is_table: bool,
}

impl Namer<'_> {
    /// The ways to read these rows as lines of one part, likeliest first.
    fn ways(&self, rows: &[Row]) -> Vec<Vec<Field>> {
        let widths = BTreeSet::from_iter(rows.iter().map(|it| it.2.len()));
        let least = widths.first().copied().unwrap_or(0);
        let mut ways = Vec::new();
        // Some plain values, and then a list.
        for plain in 0..=least.min(if widths.len() > 1 { 3 } else { 0 }) {
            let mut fields = self.columns(rows, 0..plain, Vec::new());
            let has_length = |length: &dyn Fn(&Row) -> Option<i64>| {
                rows.iter().all(|it| length(it) == Some((it.2.len() - plain) as i64))
            };
            let own = (0..plain).flat_map(|column| [(column, 1, ""), (column, 2, "2*")]);
            let own = own
                .filter(|&(column, times, _)| {
                    has_length(&|it| number(it.2[column])?.checked_mul(times))
                })
                .map(|it| format!("{}{}", it.2, fields[it.0].name));
            let outer = self
                .counts
                .iter()
                .filter(|count| has_length(&|it| Some(count.1[it.0])))
                .map(|it| it.0.clone());
            let triangle = (widths.len() > 1 && has_length(&|it| Some(it.1 as i64 + 1)))
                .then(|| "i".to_owned());
            let fixed = (widths.len() == 1 && least > 8).then(|| least.to_string());
            if let Some(length) = own.chain(outer).chain(triangle).chain(fixed).next() {
                let words = Vec::from_iter(
                    rows.iter().flat_map(|it| it.2[plain..].iter().map(|word| (it.0, *word))),
                );
                let list = self.field(&words, &fields, true);
                ways.extend(list.length.is_empty().then(|| {
                    fields.push(Field { length: format!("[{length}]"), ..list });
                    fields
                }));
            }
        }
        ways.extend(self.by_first_word(rows));
        ways.extend(
            (widths.len() == 1 && (1..=8).contains(&least))
                .then(|| self.columns(rows, 0..least, Vec::new())),
        );
        ways.retain(|fields| self.shape.fields().count() + fields.len() <= MOST_FIELDS);
        ways
    }

    /// Lines whose first word says what follows.
    fn by_first_word(&self, rows: &[Row]) -> Option<Vec<Field>> {
        let mut kinds: BTreeMap<&str, Vec<Row>> = BTreeMap::new();
        rows.iter().try_for_each(|row| {
            row.2.first().map(|word| kinds.entry(word).or_default().push(*row))
        })?;
        let is_even = |rows: &[Row]| rows.iter().all(|it| it.2.len() == rows[0].2.len());
        let is_telling = (!is_even(rows) && rows.len() > kinds.len())
            || (rows.len() >= 40 && kinds.len() <= 3 && rows[0].2.len() > 1);
        (self.is_table
            && is_telling
            && (2..=MOST_KEYWORDS).contains(&kinds.len())
            && kinds.values().all(|it| is_even(it)))
        .then_some(())?;
        let mut fields = self.columns(rows, 0..1, Vec::new());
        for (word, rows) in kinds {
            let (first, name) = (fields.len(), fields[0].name.clone());
            let test = if fields[0].words.is_some() {
                format!("{name} = \"{word}\"")
            } else {
                format!("{name} = {word}")
            };
            fields = self.columns(&rows, 1..rows[0].2.len(), fields);
            fields[first..].iter_mut().for_each(|it| it.condition = Some(test.clone()));
        }
        Some(fields)
    }

    fn columns(
        &self,
        rows: &[Row],
        columns: std::ops::Range<usize>,
        mut fields: Vec<Field>,
    ) -> Vec<Field> {
        for column in columns {
            let words = Vec::from_iter(rows.iter().map(|it| (it.0, it.2[column])));
            fields.push(self.field(&words, &fields, false));
        }
        fields
    }

    /// The field that holds these words, each of which has the number of its example.
    fn field(&self, words: &[(usize, &str)], earlier: &[Field], is_list: bool) -> Field {
        let are_numbers = words.iter().all(|it| number(it.1).is_some());
        let lengths = || words.iter().map(|it| it.1.chars().count() as i64);
        let counted = self
            .counts
            .iter()
            .find(|count| lengths().zip(words).all(|(length, it)| count.1[it.0] == length));
        // A few short numbers may have N digits by chance.
        let counted = counted.filter(|_| !is_list && (!are_numbers || lengths().sum::<i64>() > 20));
        let different = || BTreeSet::from_iter(words.iter().map(|it| it.1));
        let (length, words) = match counted {
            None if are_numbers => (String::new(), None),
            None if is_list
                || (different().len() <= MOST_KEYWORDS && 2 * different().len() <= words.len())
                || lengths().all(|it| it == 1) =>
            {
                // A single word in quotes would stand for its letters.
                let all = different()
                    .into_iter()
                    .chain(words.first().filter(|_| different().len() == 1).map(|it| it.1));
                (
                    String::new(),
                    Some(Vec::from_iter(all.take(100).map(|it| format!("\"{it}\""))).join("|")),
                )
            }
            _ => {
                let free = || {
                    format!("{}..{}", lengths().min().unwrap_or(1), lengths().max().unwrap_or(1))
                };
                let mut letters =
                    Vec::from_iter(BTreeSet::from_iter(words.iter().flat_map(|it| it.1.chars())));
                letters.sort_by_key(|&it| (it == '-', it != '.'));
                (
                    format!("{{{}}}", counted.map_or_else(free, |it| it.0.clone())),
                    Some(format!("\"{}\"", String::from_iter(letters))),
                )
            }
        };
        let names = if self.is_table || is_list || !length.is_empty() {
            "abcdfghkpqrstuvwxyzmnloe"
        } else {
            "NMKLPQRSUVWXYZABCDFGHEJO"
        };
        let is_free = |name: &String| {
            self.shape.fields().map(|it| it.1).chain(earlier).all(|it| it.name != *name)
        };
        Field {
            name: names.chars().map(String::from).find(is_free).unwrap_or_default(),
            length,
            words,
            condition: None,
        }
    }
}
