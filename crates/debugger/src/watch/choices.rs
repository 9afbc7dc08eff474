//! Learns from a search's right steps how the program shows which choice it is making: by a line
//! that runs, or by the value of a small variable.

use foldhash::{HashMap, HashSet};
use twinboard_core::cases::rng::hash_of;

use super::run::WatchedRun;
use super::tally::{Held, Tally};

/// A sign that goes with one choice in fewer steps may be chance.
const LEAST_STEPS: usize = 8;
/// A direction takes three to five values: as a number, a letter, or one half of an offset.
const VALUES: std::ops::RangeInclusive<usize> = 3..=5;
const MOST_VARIABLES: usize = 16;
const LONGEST_VALUE: usize = 40;

#[derive(Default)]
pub(super) struct ChoiceSigns {
    pub(super) variables: Vec<String>,
    /// For each sign, the number of right steps that had it, and how many of those each choice fits.
    counts: HashMap<u64, (usize, Vec<usize>)>,
}

impl ChoiceSigns {
    /// Picks the variables that are worth following.
    pub(super) fn of(surveys: &[WatchedRun]) -> Self {
        let mut values: std::collections::BTreeMap<&String, HashSet<&str>> = Default::default();
        for (name, history) in surveys.iter().flat_map(|it| &it.trace.variables) {
            values.entry(name).or_default().extend(history.texts().take(VALUES.end() + 1));
        }
        values.retain(|_, all| {
            VALUES.contains(&all.len()) && all.iter().all(|it| it.len() <= LONGEST_VALUE)
        });
        let mut variables = Vec::from_iter(values.keys().map(|&name| name.clone()));
        variables.sort_by_key(|name| values[name].len() != 4);
        variables.truncate(MOST_VARIABLES);
        Self { variables, ..Self::default() }
    }

    fn signs(&self, watched: &WatchedRun, held: &Held) -> HashSet<u64> {
        let trace = &watched.trace;
        let lines = trace.visits[trace.between(held.dumps[0]..held.dumps[1])].iter();
        let value =
            |name| Some(hash_of((name, trace.variables.get(name)?.text_at(held.dumps[1])?)));
        lines.map(|&probe| probe.into()).chain(self.variables.iter().filter_map(value)).collect()
    }

    /// Takes in the step that led from `parent` to `held`, if some choice makes it.
    pub(super) fn learn(&mut self, tally: &mut Tally, parent: usize, held: &Held) {
        let children = tally.graph.children(parent);
        // A move that wrongly does nothing looks like any other that rightly does nothing.
        if parent != held.number && children.contains(&held.number) {
            for sign in self.signs(tally.watched, held) {
                let (steps, fits) = self.counts.entry(sign).or_default();
                fits.resize(fits.len().max(children.len()), 0);
                fits.iter_mut()
                    .zip(&children)
                    .for_each(|(fits, &it)| *fits += usize::from(it == held.number));
                *steps += 1;
            }
        }
    }

    /// The choice of the step that left `held`, if its signs show one and only one.
    pub(super) fn choice(&self, watched: &WatchedRun, held: &Held) -> Option<usize> {
        let shown = |sign: u64| {
            let (steps, fits) = self.counts.get(&sign).filter(|it| it.0 >= LEAST_STEPS)?;
            // Now and then a wrong step gives what another choice would.
            let choice = fits.iter().position(|&fits| 20 * fits >= 19 * steps)?;
            (fits.iter().filter(|&&fits| 4 * fits > 3 * steps).count() == 1).then_some(choice)
        };
        let choices: HashSet<usize> =
            self.signs(watched, held).into_iter().filter_map(shown).collect();
        choices.iter().copied().next().filter(|_| choices.len() == 1)
    }
}
