//! Chooses which warm passes to run again cold, since limits mean something only there.

use std::time::Duration;

use twinboard_core::minimize::pass::Size;

/// This many each of the largest cases, the slowest, and an even spread.
const EACH: usize = 3;

/// Candidates, by their numbers in the campaign.
#[derive(Default)]
pub(super) struct Sample {
    largest: Vec<(Size, u64)>,
    slowest: Vec<(Duration, u64)>,
}

fn keep_highest<T: Ord>(highest: &mut Vec<T>, item: T) {
    highest.push(item);
    highest.sort_by(|a, b| b.cmp(a));
    highest.truncate(EACH);
}

impl Sample {
    pub fn offer(&mut self, index: u64, size: Size, time: Duration) {
        keep_highest(&mut self.largest, (size, index));
        keep_highest(&mut self.slowest, (time, index));
    }

    /// The chosen numbers, in order; none if nothing ran warm.
    pub fn choose(self, cases_run: u64) -> Vec<u64> {
        let spread = (0..self.largest.len() as u64).map(|part| part * cases_run / EACH as u64);
        let extremes =
            self.largest.iter().map(|item| item.1).chain(self.slowest.iter().map(|item| item.1));
        let mut chosen: Vec<u64> = extremes.chain(spread).collect();
        chosen.sort_unstable();
        chosen.dedup();
        chosen
    }
}
