//! Matches the visits of one probe with the steps of a game.

use twinboard_core::puzzle::picture::View;
use twinboard_judge::puzzle::plays::Stop;

use super::coverage::parts;
use super::reader::Timeline;

/// How far what is read at a probe follows the right play.
#[derive(Default)]
pub(super) struct Alignment {
    /// The dump that first showed each state, from the start on.
    pub(super) dumps: Vec<usize>,
    /// The first dump that shows no state of the play.
    pub(super) stray: Option<usize>,
    pub(super) changes: usize,
    /// Visits that showed no new step, and steps that had no visit.
    pub(super) stutters: usize,
    pub(super) skips: usize,
    /// Whether the first visit showed the start, so that each comes before a step.
    pub(super) leads: bool,
}

impl Alignment {
    pub(super) fn of(
        stops: &[Stop],
        view: usize,
        seen: &Timeline<Option<View>>,
        firings: &[usize],
        is_exact: bool,
    ) -> Self {
        let shows = |dump: usize, made: usize| {
            seen.at(dump)
                .as_ref()
                .is_some_and(|it| stops.get(made).is_some_and(|stop| stop.views[view] == *it))
        };
        let leads = firings.first().is_some_and(|&dump| shows(dump, 0));
        let mut alignment = Self {
            dumps: vec![firings.first().filter(|_| leads).map_or(0, |it| *it)],
            leads,
            ..Self::default()
        };
        let mut stutters = 0;
        for &dump in &firings[usize::from(leads)..] {
            let made = alignment.made();
            let next = next_change(stops, view, made);
            let steps = match () {
                () if made + 1 == stops.len() => break,
                () if shows(dump, made + 1) => 1,
                () if !is_exact && shows(dump, made) => 0,
                () if !is_exact && shows(dump, next) => next - made,
                () => return Self { stray: Some(dump), ..alignment },
            };
            alignment.dumps.extend(std::iter::repeat_n(dump, steps));
            alignment.changes += usize::from(made + steps == next && next + 1 < stops.len());
            alignment.skips += steps.saturating_sub(1);
            // Those just before a stray are the wrong move itself.
            stutters += usize::from(steps == 0);
            alignment.stutters += if steps > 0 { std::mem::take(&mut stutters) } else { 0 };
        }
        alignment
    }

    pub(super) fn made(&self) -> usize {
        self.dumps.len() - 1
    }
}

/// The first later state that differs in a view, or the number of states.
pub(super) fn next_change(stops: &[Stop], view: usize, made: usize) -> usize {
    let differs = |&later: &usize| stops[later].views[view] != stops[made].views[view];
    (made..stops.len()).find(differs).unwrap_or(stops.len())
}

/// Visits that do not count steps cannot tell an idle step from the one after it. But each of the
/// `things` has its go in a round, so the step that left `seen` is the go of one that it moved.
pub(super) fn step_that_left(
    seen: &View,
    (stops, view): (&[Stop], usize),
    guess: usize,
    things: usize,
) -> Option<usize> {
    let before = &stops[guess - 1].views[view];
    let place = |view: &View, thing: usize| match view {
        View::Piles(rows) => (0..).zip(rows.iter().flatten()).find_map(|(cell, pile)| {
            Some(vec![cell, pile.iter().position(|&it| it == thing)? as i64])
        }),
        _ => parts(view).into_iter().nth(thing),
    };
    let has_moved = |step: &usize| {
        (step - 1).checked_rem(things).is_some_and(|it| place(before, it) != place(seen, it))
    };
    let earlier = (1..guess).rev().take_while(|&step| stops[step - 1].views[view] == *before);
    let later = guess + 1..stops.len().min(next_change(stops, view, guess - 1) + 1);
    [guess].into_iter().chain(later.rev()).chain(earlier).find(has_moved)
}
