//! What a watched run reported.
//!
//! Each visit of a probe is its number and a space, or `!` if it dumps. Then comes a line
//! `=NAME VALUE` for each variable that has changed. A local's name ends in `@` and the line of its
//! function. The last word is `end`, or `full` if the run went on past the room for its trace.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, OnceLock, PoisonError};

use foldhash::{HashMap, HashMapExt};
use twinboard_judge::process::Run;

use super::value::{Lists, Value};

pub(super) struct Dump {
    pub(super) probe: usize,
    /// Its place among all visits.
    pub(super) visit: usize,
}

/// The values that a variable had. Most are never read.
#[derive(Default)]
pub(super) struct History {
    values: Vec<(String, OnceLock<Value>)>,
    lists: Mutex<Lists>,
    /// How many variables were reported before it first was.
    pub(super) order: usize,
    /// The dump at which it took each.
    pub(super) changes: Vec<(u32, u32)>,
}

pub(super) struct Trace {
    pub(super) visits: Vec<u16>,
    pub(super) dumps: Vec<Dump>,
    /// The dumps of each probe.
    pub(super) firings: BTreeMap<usize, Vec<usize>>,
    pub(super) variables: BTreeMap<String, History>,
    /// Whether it holds all that the program did.
    pub(super) is_whole: bool,
    pub(super) is_full: bool,
    pub(super) run: Run,
}

impl Trace {
    pub(super) fn read(text: &str, run: Run) -> Self {
        let (mut visits, mut dumps) = (Vec::new(), Vec::new());
        let mut variables: HashMap<&str, (History, HashMap<&str, u32>)> = HashMap::new();
        for line in text.split_inclusive('\n') {
            let (passed, change) = line.split_once('=').unwrap_or((line, ""));
            let mut probe = 0_u16;
            for byte in passed.bytes() {
                if byte.is_ascii_digit() {
                    probe = probe.wrapping_mul(10).wrapping_add((byte - b'0').into());
                } else if byte == b' ' || byte == b'!' {
                    dumps.extend(
                        (byte == b'!').then_some(Dump { probe: probe.into(), visit: visits.len() }),
                    );
                    visits.push(std::mem::take(&mut probe));
                }
            }
            if let Some((name, value)) = change.strip_suffix('\n').and_then(|it| it.split_once(' '))
            {
                let order = variables.len();
                let first = || (History { order, ..History::default() }, HashMap::new());
                let (history, numbers) = variables.entry(name).or_insert_with(first);
                let number = *numbers.entry(value).or_insert_with(|| {
                    history.values.push((value.to_owned(), OnceLock::new()));
                    history.values.len() as u32 - 1
                });
                history.changes.push((dumps.len().saturating_sub(1) as u32, number));
            }
        }
        let variables =
            variables.into_iter().map(|(name, (history, _))| (name.to_owned(), history));
        let [is_whole, is_full] = ["end\n", "full\n"].map(|word| text.ends_with(word));
        let mut firings: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        dumps
            .iter()
            .enumerate()
            .for_each(|(at, dump)| firings.entry(dump.probe).or_default().push(at));
        Self { visits, dumps, firings, variables: variables.collect(), is_whole, is_full, run }
    }

    pub(super) fn firings(&self, probe: usize) -> &[usize] {
        self.firings.get(&probe).map_or(&[], Vec::as_slice)
    }

    /// The visits from one dump up to another, or to the end.
    pub(super) fn between(&self, dumps: Range<usize>) -> Range<usize> {
        let visit = |dump: usize| self.dumps.get(dump).map_or(self.visits.len(), |it| it.visit);
        visit(dumps.start)..visit(dumps.end)
    }
}

impl History {
    /// The value that it took in one of its changes.
    pub(super) fn value(&self, change: usize) -> &Value {
        let (text, value) = &self.values[self.changes[change].1 as usize];
        value.get_or_init(|| {
            Value::read(text, &mut self.lists.lock().unwrap_or_else(PoisonError::into_inner))
        })
    }

    /// Its different values, as the trace has them.
    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        self.values.iter().map(|(text, _)| text.as_str())
    }

    pub(super) fn text_at(&self, dump: usize) -> Option<&str> {
        Some(&self.values[self.changes[self.change_at(dump)?].1 as usize].0)
    }

    /// Its last change, as of a dump.
    pub(super) fn change_at(&self, dump: usize) -> Option<usize> {
        self.changes.partition_point(|&(at, _)| at as usize <= dump).checked_sub(1)
    }

    pub(super) fn at(&self, dump: usize) -> Option<&Value> {
        self.change_at(dump).map(|change| self.value(change))
    }
}

/// A variable's name, as the user wrote it.
pub(super) fn plain(name: &str) -> &str {
    name.split('@').next().unwrap_or(name)
}
