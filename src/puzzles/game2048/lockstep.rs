//! Plays every move sequence on all engines at once, and compares the boards after each slide.

use std::collections::HashMap;
use std::hash::BuildHasher;

use super::board::{Board, Rules};
use super::faults::Model;
use super::lines::best_within;
use super::search::Engine;
use super::{Array, Packed, Stack, laws, marked};
use crate::puzzle::{Answer, Disagreement, Side};
use crate::puzzles::Direction;

#[derive(Clone, Copy)]
pub(crate) struct Named<'a>(pub(crate) &'a str, pub(crate) &'a dyn Engine);

/// The engine that is held to the reference.
#[derive(Clone, Copy)]
pub(crate) enum Second<'a> {
    Engine(Named<'a>),
    Fault(Model),
}

pub(crate) struct Lockstep<'a> {
    reference: Named<'a>,
    second: Second<'a>,
    /// The packed back ends.
    others: Vec<(&'static str, Box<dyn Engine>)>,
    /// Whether to leave out the work that a fuzzer can least afford.
    is_lean: bool,
}

const FAULTY: &str = "faulty engine";

impl<'a> Lockstep<'a> {
    /// All our engines, or the reference and a fault.
    pub(crate) fn built_in(fault: Option<Model>) -> Self {
        match fault {
            Some(model) => Self::against(Second::Fault(model)),
            None => Self {
                others: Packed::available()
                    .map(|packed| (packed.name(), Box::new(packed) as _))
                    .collect(),
                ..Self::against(Second::Engine(Named("stack", &Stack)))
            },
        }
    }

    pub(crate) fn against(second: Second<'a>) -> Self {
        Self { reference: Named("array", &Array), second, others: Vec::new(), is_lean: false }
    }

    /// For the fuzz target of searches. The packed back ends are held to the answer alone, since
    /// their slides have a target of their own, and plain searches run on fewer boards.
    pub(crate) fn lean(self) -> Self {
        Self { is_lean: true, ..self }
    }

    /// Compares every board that the allowed moves reach, then the answers, then the laws.
    pub(crate) fn compare(&self, board: &Board, rules: Rules) -> Result<(), Disagreement> {
        let best = match self.walk(board, rules.moves()) {
            Ok(best) => Answer::from(best),
            Err(first_seen) => {
                let (_, found) = self.shortest_divergence(board, rules).unwrap_or(first_seen);
                let expected = Packed::default().solve(board, rules).into();
                let actual = self.answer_of(&found.sides[1].name, board, rules);
                return Err(found.with_answers(expected, actual.unwrap_or(expected)));
            }
        };
        let require = |name: &str, answer: Answer| {
            Disagreement::unless_equal("the answer", ("every sequence", best), (name, answer))
        };
        let searches_plainly = self.is_worth_a_plain_search(board, rules, best);
        match self.second {
            Second::Fault(model) => require(FAULTY, model.solve(board, rules))?,
            Second::Engine(Named(name, engine)) if searches_plainly || self.others.is_empty() => {
                require(name, engine.solve(board, rules).into())?;
            }
            Second::Engine(_) => {}
        }
        for (name, engine) in &self.others {
            require(name, engine.solve(board, rules).into())?;
        }
        let Named(name, reference) = self.reference;
        let solver = if searches_plainly { reference } else { &Packed::default() };
        require(name, solver.solve(board, rules).into())?;
        laws::doubling(solver, board, rules, best)
            .and_then(|()| {
                Direction::ALL.into_iter().try_for_each(|way| laws::symmetry(reference, board, way))
            })
            .map_err(|broken| broken.with_answers(best, best))
    }

    /// Compares the boards along one sequence of moves, of any length.
    pub(crate) fn follow(&self, board: &Board, moves: &[Direction]) -> Result<(), Disagreement> {
        let mut state = board.clone();
        for (made, &direction) in (1..).zip(moves) {
            laws::symmetry(self.reference.1, &marked::plain(&state), direction)?;
            state = self.step(&state, &moves[..made])?;
        }
        Ok(())
    }

    /// A shortest move sequence after which the boards differ.
    pub(super) fn shortest_divergence(&self, board: &Board, rules: Rules) -> Option<Diverged> {
        (1..=rules.moves()).find_map(|moves| self.walk(board, moves).err())
    }

    /// The references' own searches repeat the slides that the walk compares, and do not depend
    /// on the size. So they run where they are cheap; in a lean run, only where the answer needs
    /// the last move too, which is where a slip in a search shows most.
    fn is_worth_a_plain_search(&self, board: &Board, rules: Rules, best: Answer) -> bool {
        let needs_last_move = || Answer::from(best_within(board, rules.moves() - 1)) < best;
        rules == Rules::EASY
            && if self.is_lean { board.side <= 4 && needs_last_move() } else { board.side <= 6 }
    }

    fn answer_of(&self, name: &str, board: &Board, rules: Rules) -> Option<Answer> {
        match self.second {
            Second::Fault(model) => Some(model.solve(board, rules)),
            Second::Engine(second) if second.0 == name => Some(second.1.solve(board, rules).into()),
            Second::Engine(_) => (self.others.iter())
                .find(|other| other.0 == name)
                .map(|other| other.1.solve(board, rules).into()),
        }
    }

    /// The largest tile on any board within `moves` moves, if all engines agree on all of them.
    fn walk(&self, board: &Board, moves: usize) -> Result<u32, Diverged> {
        self.walk_from(board, moves, &mut Vec::new(), &mut HashMap::new())
    }

    fn walk_from(
        &self,
        state: &Board,
        moves: usize,
        path: &mut Vec<Direction>,
        walked: &mut HashMap<u64, usize>,
    ) -> Result<u32, Diverged> {
        let mut best = marked::largest(state);
        if moves == 0 {
            return Ok(best);
        }
        // A board met again with no more moves left has nothing new below it. Keeping hashes,
        // not boards, bounds the memory; a collision could only skip comparisons.
        let key = walked.hasher().hash_one(state);
        let moves_before = walked.entry(key).or_default();
        if *moves_before >= moves {
            return Ok(best);
        }
        *moves_before = moves;
        for direction in Direction::ALL {
            path.push(direction);
            let next = self.step(state, path).map_err(|found| (path.clone(), found))?;
            best = best.max(self.walk_from(&next, moves - 1, path, walked)?);
            path.pop();
        }
        Ok(best)
    }

    /// Makes the last move of `path` on every engine. The state is the second engine's: the
    /// agreed board, with any marks that a fault keeps on it.
    fn step(&self, state: &Board, path: &[Direction]) -> Result<Board, Disagreement> {
        let direction = path[path.len() - 1];
        let before = marked::plain(state);
        let expected = self.reference.1.slide(&before, direction);
        let require = |name: &str, actual: &Board| {
            if *actual == expected {
                return Ok(());
            }
            let names: Vec<String> = path.iter().map(Direction::to_string).collect();
            Err(Disagreement::at(
                format!("move {} ({})", path.len(), names.join(", ")),
                Side::new(self.reference.0, expected.rows_text()),
                Side::new(name, actual.rows_text()),
            ))
        };
        let next = match self.second {
            Second::Engine(Named(name, engine)) => {
                let next = engine.slide(&before, direction);
                require(name, &next)?;
                next
            }
            Second::Fault(model) => {
                let next = model.slide(state, direction);
                require(FAULTY, &marked::plain(&next))?;
                next
            }
        };
        for (name, engine) in self.others.iter().filter(|_| !self.is_lean) {
            require(name, &engine.slide(&before, direction))?;
        }
        laws::tile_sum(&before, direction, &expected)?;
        Ok(next)
    }
}

/// The moves that lead to a disagreement, and the disagreement.
pub(super) type Diverged = (Vec<Direction>, Disagreement);

#[cfg(test)]
mod tests;
