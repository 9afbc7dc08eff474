//! The lines to look at when every move is right, and the search is not.

use twinboard_judge::source::syntax::Role;

use super::Ranking;
use crate::watch::divergence::Omission;
use crate::watch::outline::Line;

impl<'a> Ranking<'a> {
    /// The lines of the search itself: its tests, its copies, and its call.
    pub(super) fn search(&mut self, omission: Omission) {
        let name = |line: &'a Line<'a>| line.function.as_ref().map_or("", |it| it.0);
        let recursive = self.ran().filter(|(_, it)| it.calls.contains(&name(it)));
        let mut homes: Vec<&str> = recursive.map(|(_, it)| name(it)).collect();
        let is_a_loop = homes.is_empty();
        homes.extend(self.line(self.coverage.observer).map(name).filter(|_| is_a_loop));
        let goes_deeper = |line: &Line| {
            let adds = |call: &&str| is_a_loop && ["append", "add", "push", "offer"].contains(call);
            line.calls.iter().any(|call| homes.contains(call) || adds(call))
        };
        let leads_on = |number: usize, line: &Line| {
            goes_deeper(line) || self.outline.inside(number).any(|(_, it)| goes_deeper(it))
        };
        let [limit, cut, copy, choice] = match omission {
            Omission::Depth => [1.5, 0.6, 0.5, 0.3],
            Omission::Choice => [0.0, 0.8, 0.6, 1.5],
            Omission::Pruning => [0.0, 1.5, 0.4, 0.2],
            Omission::Elsewhere | Omission::Restoring => [0.0, 0.5, 1.5, 0.3],
        };
        let mut scores = Vec::new();
        for (number, line) in
            self.ran().filter(|(_, it)| homes.contains(&name(it)) || goes_deeper(it))
        {
            let leaves = |head: usize| {
                let lines = self.outline.inside(head).map(|it| it.1).last().into_iter();
                lines.chain(self.line(head)).any(|it| it.roles.contains(&Role::Jump))
            };
            let is_last_level =
                line.guards.iter().any(|&it| self.has_role(it, Role::Branch) && leaves(it));
            // A jump matters only if it passes over the deeper search.
            let nearest_loop = line.guards.iter().find(|&&it| self.has_role(it, Role::Loop));
            let is_in_the_way =
                nearest_loop.is_none_or(|&it| self.line(it).is_some_and(|head| leads_on(it, head)));
            let cuts = line.roles.contains(&Role::Branch)
                && (leads_on(number, line) || leaves(number) && is_in_the_way);
            let is_depth_test = line.guards.is_empty() && line.names.len() <= 2;
            let is_copy = self.touches_board(line) && (line.guards.len() <= 3 || is_a_loop);
            let signs = [
                (cuts && !is_last_level, cut * if is_depth_test { 0.6 } else { 1.0 }),
                (is_copy && !is_last_level && !line.roles.contains(&Role::Branch), copy),
                (goes_deeper(line), 0.4 * copy + 0.2 * choice),
                (leads_on(number, line) && line.roles.contains(&Role::Loop), choice),
            ];
            let weight = if homes.contains(&name(line)) { 1.0 } else { 0.3 };
            scores.push((
                number,
                weight * signs.iter().filter(|it| it.0).map(|it| it.1).sum::<f32>(),
            ));
        }
        scores.into_iter().for_each(|(number, score)| self.add(number, score));
        self.limits(limit, 2);
    }

    /// The line that copies a backup into the board, the test that it depends on, and the lines
    /// that overwrite the backup. Of the copies into the board, it is the one that runs least.
    pub(super) fn restoring(&mut self, board: &str) {
        let visits = &self.coverage.visits;
        let is_set = |name: &str| {
            self.ran().any(|(_, it)| it.sets.contains(&name) && !it.roles.contains(&Role::Loop))
        };
        let backup = |line: &Line<'a>| {
            let is_copy = line.sets.contains(&board) && !line.updates;
            line.names.iter().copied().find(|&name| is_copy && name != board && is_set(name))
        };
        let copies =
            self.ran().filter_map(|(it, line)| Some((*visits.get(&it)?, it, line, backup(line)?)));
        let Some((_, number, line, backup)) = copies.filter(|it| it.0 > 1).min_by_key(|it| it.0)
        else {
            return;
        };
        let mut writers = Vec::from_iter(self.ran().filter(|it| it.1.sets.contains(&backup)));
        writers.sort_by_key(|it| it.1.function == line.function);
        let guard = self.branch_around(number);
        // Where a move decides whether it is undone, its rarest change is the one that is not.
        let calls = guard.and_then(|it| self.line(it)).map_or(&[][..], |it| &it.calls);
        let is_in_move =
            |line: &Line| line.function.as_ref().is_some_and(|it| calls.contains(&it.0));
        let changes = self.ran().filter(|it| it.1.updates && is_in_move(it.1));
        let rarest = changes.filter_map(|it| Some((visits.get(&it.0)?, it.0))).min().map(|it| it.1);
        let lines = guard
            .into_iter()
            .chain([number])
            .chain(rarest)
            .chain(writers.into_iter().map(|it| it.0));
        self.add_each(Vec::from_iter(lines), 20.0);
    }
}
