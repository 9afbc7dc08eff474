//! Ranks the lines that may have caused what was seen.

mod search;

use std::collections::{BTreeMap, BTreeSet};

use twinboard_judge::source::syntax::Role;

use super::divergence::{Divergence, Omission, Symptom};
use super::outline::{Line, Outline};
use super::trace::plain;

/// The lines that ran in one step.
pub(super) type Lines = BTreeSet<usize>;

/// What the runs showed of the lines.
#[derive(Default)]
pub(super) struct LineCoverage {
    /// The line at which states were read.
    pub(super) observer: usize,
    pub(super) boards: Vec<String>,
    pub(super) right_steps: Vec<Lines>,
    pub(super) wrong_steps: Vec<Lines>,
    /// Every line that ran in any run.
    pub(super) ran: Lines,
    /// How often each ran in the run that is reported.
    pub(super) visits: BTreeMap<usize, usize>,
    /// The lines of the step that is reported, or from it to the end, in the order of their last visits.
    pub(super) step: Vec<usize>,
    /// The lines that wrote what is wrong, likeliest first.
    pub(super) writers: Vec<usize>,
    /// Whether the first of them gave that part its value, and did not just leave it.
    pub(super) is_written: bool,
    /// The last line of the step that changed the board.
    pub(super) last_writer: Option<usize>,
    /// The round or the depth at which it went wrong.
    pub(super) round: i64,
    /// Whether the right step there ends play.
    pub(super) ends_game: bool,
}

impl LineCoverage {
    /// The lines that run in nearly every wrong step, and in hardly any right one.
    pub(super) fn only_in_wrong_steps(&self) -> Vec<usize> {
        let is_apart = |&line: &usize| {
            share(&self.wrong_steps, line) > 0.8 && share(&self.right_steps, line) < 0.2
        };
        self.step.iter().copied().filter(is_apart).collect()
    }
}

struct Ranking<'a> {
    outline: &'a Outline<'a>,
    coverage: &'a LineCoverage,
    scores: BTreeMap<usize, f32>,
}

/// Every line that is worth a look, likeliest first.
pub(super) fn ranked(
    outline: &Outline,
    coverage: &LineCoverage,
    divergence: &Divergence,
) -> Vec<usize> {
    let mut ranking = Ranking { outline, coverage, scores: BTreeMap::new() };
    let variable = plain(divergence.reader.variables()[0]);
    match &divergence.symptom {
        Symptom::WrongMove(..) => ranking.wrong_move(variable),
        Symptom::Crashes(_) => ranking.add_each(coverage.step.last().copied(), 1.0),
        Symptom::Hangs(_) => ranking.endless_loop(),
        Symptom::PlaysOn | Symptom::StopsEarly => {
            ranking.limits(3.0, 20);
            // Where the board does not end play, only the test of the limit can be at fault.
            if coverage.ends_game || !ranking.scores.keys().any(|&it| ranking.is_test(it)) {
                ranking.endings();
            }
        }
        Symptom::Misreports => {
            ranking.limits(3.0, 9);
            ranking.answers();
        }
        Symptom::Misses(omission) | Symptom::Overruns(omission) => {
            ranking.search(*omission);
            if *omission == Omission::Restoring {
                ranking.restoring(variable);
            }
        }
    }
    let mut lines: Vec<(usize, f32)> =
        ranking.scores.into_iter().filter(|it| it.0 > 0 && it.1 > 0.0).collect();
    lines.sort_by(|a, b| b.1.total_cmp(&a.1));
    lines.into_iter().map(|(line, _)| line).collect()
}

/// At most three, and none beside another, since a reader looks there anyway.
pub(super) fn foremost(ranked: &[usize]) -> Vec<usize> {
    let mut chosen: Vec<usize> = Vec::new();
    for &line in ranked {
        if chosen.len() < 3 && chosen.iter().all(|other| other.abs_diff(line) > 1) {
            chosen.push(line);
        }
    }
    chosen
}

fn share(steps: &[Lines], line: usize) -> f32 {
    steps.iter().filter(|step| step.contains(&line)).count() as f32 / steps.len().max(1) as f32
}

impl<'a> Ranking<'a> {
    fn add(&mut self, line: usize, score: f32) {
        *self.scores.entry(line).or_default() += score;
    }

    /// Each a little less than the one before it.
    fn add_each(&mut self, lines: impl IntoIterator<Item = usize>, score: f32) {
        lines
            .into_iter()
            .zip(0..)
            .for_each(|(line, rank)| self.add(line, score / (1.0 + 0.2 * rank as f32)));
    }

    fn line(&self, number: usize) -> Option<&'a Line<'a>> {
        self.outline.lines.get(&number)
    }

    fn ran(&self) -> impl Iterator<Item = (usize, &'a Line<'a>)> + use<'a> {
        let (outline, coverage) = (self.outline, self.coverage);
        coverage.ran.iter().filter_map(|&number| Some((number, outline.lines.get(&number)?)))
    }

    fn branch_around(&self, number: usize) -> Option<usize> {
        self.line(number)?.guards.iter().copied().find(|&it| self.has_role(it, Role::Branch))
    }

    fn touches_board(&self, line: &Line) -> bool {
        line.names.iter().any(|name| self.coverage.boards.iter().any(|board| board == name))
    }

    /// How much more often something is true of a wrong step than of a right one.
    fn suspicion(&self, holds: impl Fn(&Lines) -> bool) -> f32 {
        let share = |steps: &[Lines]| {
            steps.iter().filter(|step| holds(step)).count() as f32 / steps.len().max(1) as f32
        };
        share(&self.coverage.wrong_steps) * (1.05 - share(&self.coverage.right_steps))
    }

    /// What is peculiar to wrong steps, the tests that lead there, and what wrote the wrong part.
    fn wrong_move(&mut self, variable: &str) {
        let LineCoverage { step, writers, observer, .. } = self.coverage;
        let around = self.line(*observer).map_or(&[][..], |it| &it.guards);
        let step_loop = around.iter().find(|&&it| self.has_role(it, Role::Loop));
        for (number, line) in step.iter().filter_map(|&it| Some((it, self.outline.lines.get(&it)?)))
        {
            let mut score = self.suspicion(|ran| ran.contains(&number));
            if line.roles.contains(&Role::Branch) {
                let body = self.outline.inside(number).filter(|(_, it)| it.guards[0] == number);
                let ways = body.map(|(inner, _)| {
                    let is_taken = step.contains(&inner);
                    self.suspicion(|ran| ran.contains(&number) && ran.contains(&inner) == is_taken)
                });
                score = ways.fold(score, f32::max);
            }
            // What runs between two rounds is rare, but is no part of a move.
            let is_between = step_loop.is_some_and(|head| {
                self.line(*observer).is_some_and(|it| it.function == line.function)
                    && !line.guards.contains(head)
            });
            let is_idle = is_between || line.roles == [Role::Jump] && line.names.is_empty();
            let weight = if is_idle { 0.3 } else { 1.0 };
            self.add(number, weight * score + 0.1 * f32::from(u8::from(self.touches_board(line))));
        }
        // A line that takes the result of a function is a lesser suspect than that function.
        let (mut sources, mut others) = (Vec::new(), Vec::new());
        for &writer in writers {
            let mut computing = self.computing(writer, variable);
            computing.retain(|it| ![writers, &sources, &others].iter().any(|met| met.contains(it)));
            let mut own = vec![writer];
            if !computing.is_empty() && self.line(writer).is_some_and(|it| self.takes_result(it)) {
                std::mem::swap(&mut own, &mut computing);
            }
            sources.extend(own);
            others.extend(computing);
        }
        self.add_each(sources.clone(), 0.7);
        self.add_each(others, 0.15);
        // A line that stores the old value again is seen to write nothing.
        let stores =
            |number: &usize| self.line(*number).is_some_and(|it| it.sets.contains(&variable));
        if writers.is_empty() {
            self.add_each(Vec::from_iter(step.iter().rev().copied().filter(stores)), 0.7);
        }
        let guard = sources.first().and_then(|&it| self.line(it)?.guards.first().copied());
        self.add_each(guard, 0.3);
        // A branch on one line shows no outcome, so it counts if it handles what is then written.
        let near = sources.first().copied().into_iter().chain(guard).filter_map(|it| self.line(it));
        let fed: Vec<&str> = near.flat_map(|it| it.names.iter().copied()).collect();
        let is_unseen = |&number: &usize| {
            let shares = |it: &Line| it.names.iter().filter(|name| fed.contains(name)).count() > 2;
            self.has_role(number, Role::Branch)
                && self.has_role(number, Role::Simple)
                && self.line(number).is_some_and(shares)
        };
        self.add_each(Vec::from_iter(step.iter().rev().copied().filter(is_unseen)), 0.3);
    }

    /// If a line only passes a value on, the lines of the step that computed it, each after those
    /// that stored its result and the test that led there. The value is followed back through copies,
    /// parameters and results.
    fn computing(&self, writer: usize, variable: &str) -> Vec<usize> {
        let step = self.coverage.step.iter().rev().filter_map(|&it| Some((it, self.line(it)?)));
        let step = Vec::from_iter(step.filter(|it| !it.1.roles.contains(&Role::Loop)));
        let computes = |line: &Line| line.updates && !self.takes_result(line);
        let mut chain =
            Vec::from_iter(self.line(writer).filter(|it| !computes(it)).map(|it| (writer, it)));
        let mut next = 0;
        while let Some(&(_, user)) = chain.get(next) {
            let feeds = |line: &Line| {
                line.returns_to(user) || line.sets.iter().any(|it| user.names.contains(it))
            };
            let is_new = |number: usize| chain.iter().all(|it| it.0 != number);
            chain.extend(Vec::from_iter(
                step.iter().copied().filter(|it| feeds(it.1) && is_new(it.0)),
            ));
            next += 1;
        }
        let mut lines = Vec::new();
        for &(number, line) in chain.iter().filter(|it| computes(it.1)) {
            let stores = |it: &Line| {
                it.sets.contains(&variable) && line.sets.iter().any(|own| it.names.contains(own))
            };
            lines.extend(chain.iter().filter(|it| stores(it.1)).map(|it| it.0));
            lines.extend(line.guards.first().into_iter().chain([&number]));
        }
        lines
    }

    fn takes_result(&self, line: &Line) -> bool {
        self.ran().any(|it| it.1.returns_to(line))
    }

    fn has_role(&self, number: usize, role: Role) -> bool {
        self.line(number).is_some_and(|it| it.roles.contains(&role))
    }

    fn is_test(&self, number: usize) -> bool {
        self.has_role(number, Role::Branch) || self.has_role(number, Role::Loop)
    }

    fn is_in_unused_function(&self, number: usize) -> bool {
        // The number may stand on a later line of its statement.
        let statement = self.outline.lines.range(..=number).next_back();
        statement.and_then(|it| it.1.function.as_ref()).is_some_and(|home| {
            home.1.contains(&number) && self.ran().all(|it| it.1.function.as_ref() != Some(home))
        })
    }

    /// The outermost loop that never comes round to its head again.
    fn endless_loop(&mut self) {
        let is_loop = |number: &usize| self.has_role(*number, Role::Loop);
        let step = &self.coverage.step;
        let around = |&number: &usize| {
            self.line(number).into_iter().flat_map(|it| it.guards.iter().copied()).chain([number])
        };
        let loops: Lines = step.iter().flat_map(around).filter(is_loop).collect();
        let held =
            |head: &usize| step.iter().filter(|it| around(it).any(|guard| guard == *head)).count();
        let endless = loops.iter().copied().max_by_key(held);
        self.add_each(endless.into_iter().chain(step.iter().rev().take(3).copied()), 1.0);
    }

    /// A number that is about the round at which it went wrong.
    fn limits(&mut self, score: f32, least: i64) {
        // A range may name the round after its last, and be one too long besides.
        let (round, slack) = (self.coverage.round, if least > 10 { 2 } else { 1 });
        let near = self
            .outline
            .numbers
            .iter()
            .filter(|(_, number)| round >= least && number.abs_diff(round) <= slack)
            .filter(|(line, _)| !self.is_in_unused_function(*line));
        // A small number is a limit only where it is tested, or stands outside every function.
        let is_limit =
            |&line: &usize| least > 10 || self.is_test(line) || !self.coverage.ran.contains(&line);
        let lines: BTreeMap<usize, bool> =
            near.map(|it| it.0).filter(is_limit).map(|it| (it, self.is_test(it))).collect();
        for (line, is_test) in lines {
            self.add(line, score * if is_test { 1.0 } else { 0.9 });
        }
    }

    /// The tests that no ordinary step passes, and that lead out of the game.
    fn endings(&mut self) {
        let LineCoverage { right_steps, step, ran, observer, .. } = self.coverage;
        for (number, line) in self.ran().filter(|(_, it)| it.roles.contains(&Role::Branch)) {
            let body: Vec<_> =
                self.outline.inside(number).filter(|(_, it)| it.guards[0] == number).collect();
            let is_rare = |(inner, _): &&(usize, &Line)| share(right_steps, *inner) < 0.02;
            let rare: Vec<_> = body.iter().filter(is_rare).collect();
            let leaves = line.roles.contains(&Role::Jump)
                || rare.iter().any(|(_, it)| it.roles.contains(&Role::Jump));
            let is_met = rare.iter().any(|(inner, _)| ran.contains(inner));
            let signs = [
                (leaves, 0.5),
                (is_met, 0.5),
                (step.contains(&number), 0.5),
                (self.touches_board(line), 0.7),
            ];
            let score: f32 = signs.iter().filter(|it| it.0).map(|it| it.1).sum();
            self.add(number, if leaves || is_met { score } else { 0.0 });
        }
        // A function may hand back its test of the board, for its caller to act on.
        let is_verdict = |it: &Line| it.roles == [Role::Jump] && self.touches_board(it);
        self.add_each(Vec::from_iter(self.ran().filter(|it| is_verdict(it.1)).map(|it| it.0)), 1.6);
        let loops = self.line(*observer).and_then(|it| it.guards.last().copied());
        self.add_each(loops, 0.6);
    }

    /// What prints the answer, and all that flows into it, above all from the board.
    fn answers(&mut self) {
        let step = self.coverage.step.iter().rev().filter_map(|&it| Some((it, self.line(it)?)));
        // A line such as `print(play())` is visited before the play.
        let printing = step.chain(self.ran()).filter(|(_, line)| line.prints());
        let mut sources = Vec::from_iter(printing.take(1));
        let mut met: Lines = sources.iter().map(|it| it.0).collect();
        self.add_each(met.clone(), if sources.iter().any(|it| it.1.computes) { 1.0 } else { 0.55 });
        for weight in [1.0, 0.9, 0.8, 0.7] {
            let is_counter = |name: &str| {
                self.ran().any(|(_, it)| it.roles.contains(&Role::Loop) && it.sets.contains(&name))
            };
            let is_used = |name: &&str| {
                sources.iter().any(|(_, it)| it.names.contains(name))
                    && !self.coverage.boards.iter().any(|board| board == name)
                    && (weight == 1.0 || !is_counter(name))
            };
            let feeds = |line: &Line| {
                let is_result = line.roles.contains(&Role::Jump) && !line.names.is_empty();
                line.sets.iter().any(is_used)
                    || is_result && line.function.as_ref().is_some_and(|it| is_used(&it.0))
            };
            sources = self.ran().filter(|(it, line)| feeds(line) && met.insert(*it)).collect();
            for &(number, line) in &sources {
                let guard = self.branch_around(number);
                let mut near = [line].into_iter().chain(guard.and_then(|it| self.line(it)));
                let score = 0.6 + 0.5 * f32::from(u8::from(near.any(|it| self.touches_board(it))));
                self.add(number, weight * score);
                self.add_each(guard, weight * score * 0.6);
                self.add_each(line.guards.iter().copied().take(3), weight * score * 0.3);
            }
        }
    }
}
