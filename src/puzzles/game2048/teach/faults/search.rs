//! The search of a 2048 program with any of the mistakes, alone or together.

use foldhash::{HashMap, HashSet};

use super::Model;
use crate::harness::{Answer, hash_of};
use crate::puzzles::Direction;
use crate::puzzles::game2048::lines::best_within;
use crate::puzzles::game2048::teach::marked;
use crate::puzzles::game2048::{Array, Board, Engine, Rules};

#[derive(Clone, Copy)]
pub(crate) struct Program<'a>(pub(crate) &'a [Model]);

/// What a branch remembers of the moves that led to it.
#[derive(Clone, Copy, Default, Hash)]
pub(crate) struct Trail {
    pub(super) last: Option<Direction>,
    /// Whether the last move merged nothing.
    pub(super) was_idle: bool,
}

impl Trail {
    pub(crate) fn after(direction: Direction, before: &Board, after: &Board) -> Self {
        Self { last: Some(direction), was_idle: before.tiles().count() == after.tiles().count() }
    }
}

/// A search in progress.
struct Found {
    best: u32,
    /// No score is higher.
    ceiling: u32,
    seen: HashSet<u64>,
}

/// The first of a program's mistakes that matches the pattern, as the value given.
macro_rules! form {
    ($program:expr, $pattern:pat => $value:expr) => {
        $program.0.iter().find_map(|model| if let $pattern = *model { Some($value) } else { None })
    };
}

impl Program<'_> {
    /// One move, by the first mistake that touches it.
    fn slide(self, state: &Board, direction: Direction) -> Board {
        match self.0.iter().find(|model| model.alters(direction)) {
            Some(model @ Model::Marks(_)) => model.slide(state, direction),
            Some(model) => model.slide(&marked::plain(state), direction),
            None => Array.slide(state, direction),
        }
    }

    pub(crate) fn moves(self, rules: Rules) -> usize {
        form!(self, Model::Moves(moves) => moves).unwrap_or(rules.moves())
    }

    pub(crate) fn solve(self, board: &Board, rules: Rules) -> Answer {
        let moves = self.moves(rules);
        let best = if let Some(order) = form!(self, Model::SharedBoard(order) => order) {
            marked::largest(&self.shared(board.clone(), order, moves, &mut HashMap::default()))
        } else if let Some(plan) = self.0.iter().find_map(|model| model.only_sequence(moves)) {
            let play = |board: Board, direction| self.slide(&board, direction);
            marked::largest(&plan.into_iter().fold(board.clone(), play))
        } else {
            self.best_from(board, moves)
        };
        self.0.iter().fold(best.into(), |best: Answer, model| match *model {
            // The two tiles of 16384 were counted before they merged.
            Model::ShortTiles => best.min(1 << 14),
            Model::ShortAnswer => (best as i16).into(),
            Model::CountsOnlyMerges(start) => best.max(start.into()),
            Model::ScoresOnlyFullBranches { knows_one_cell: true, .. } if board.side == 1 => {
                board.largest().into()
            }
            Model::ScoresOnlyFullBranches { start, .. } if best == 0 => start.into(),
            _ => best,
        })
    }

    /// The best score within `moves` moves of `state`.
    pub(crate) fn best_from(self, state: &Board, moves: usize) -> u32 {
        let leaves_search_right = |model: &Model| {
            matches!(model, Model::Moves(_) | Model::ShortTiles | Model::ShortAnswer)
        };
        match moves {
            _ if !self.0.iter().all(leaves_search_right) => {
                let slides_rightly = !self.0.iter().any(|model| {
                    matches!(model, Model::OneCopy(_))
                        || Direction::ALL.into_iter().any(|direction| model.alters(direction))
                });
                let ceiling = if slides_rightly && moves <= 10 {
                    best_within(state, moves)
                } else {
                    u32::MAX
                };
                let mut found = Found { best: 0, ceiling, seen: HashSet::default() };
                self.search(state, Trail::default(), moves, &mut found);
                found.best
            }
            ..=10 => best_within(state, moves),
            _ => Direction::ALL
                .map(|way| self.best_from(&Array.slide(state, way), moves - 1))
                .into_iter()
                .fold(0, u32::max),
        }
    }

    /// Whether the tiles that `moves` moves can raise above `best` add up to that much.
    fn may_beat(self, state: &Board, moves: usize, best: u32) -> bool {
        if form!(self, Model::KeepsSource(_) => ()).is_some() {
            return true;
        }
        let lowest =
            if self.0.iter().any(|model| model.doubles_twice()) { 0 } else { (2 * best) >> moves };
        let tiles = state.cells.iter().map(|&cell| marked::Marked(cell).value());
        tiles.filter(|&tile| tile >= lowest).sum::<u32>() >= 2 * best
    }

    fn search(self, state: &Board, trail: Trail, moves: usize, found: &mut Found) {
        let counts_merges = form!(self, Model::CountsOnlyMerges(_) => ()).is_some();
        let waits_for_leaf =
            moves > 0 && form!(self, Model::ScoresOnlyFullBranches { .. } => ()).is_some();
        if !counts_merges && !waits_for_leaf {
            found.best = found.best.max(marked::largest(state));
        }
        let forgetful =
            form!(self, Model::ForgetsDepth { order, marks_leaves } => (order, marks_leaves));
        let has_memory = self.0.iter().any(|model| model.reads_trail());
        let is_new = match forgetful {
            // Even a hopeless branch changes what this search remembers.
            Some((_, marks_leaves)) => {
                (moves > 0 || marks_leaves) && found.seen.insert(hash_of(state))
            }
            None => {
                moves > 0
                    && self.may_beat(state, moves, found.best)
                    && found.seen.insert(hash_of((state, has_memory.then_some(trail), moves)))
            }
        };
        if moves == 0 || !is_new || found.best >= found.ceiling {
            return;
        }
        let one_copy = form!(self, Model::OneCopy(order) => order);
        let mut copy = None;
        for direction in one_copy.or(forgetful.map(|(order, _)| order)).unwrap_or(Direction::ALL) {
            let state = copy.as_ref().unwrap_or(state);
            if counts_merges {
                let model =
                    self.0.iter().find(|model| model.alters(direction)).unwrap_or(&self.0[0]);
                let slid = model.slide_marking(state, direction);
                found.best = marked::merges(&slid).map(|(_, tile)| tile).fold(found.best, u32::max);
            }
            let next = self.slide(state, direction);
            if self.0.iter().all(|model| model.refusal(trail, direction, state, &next).is_none()) {
                let trail = if has_memory { Trail::after(direction, state, &next) } else { trail };
                self.search(&next, trail, moves - 1, found);
            }
            copy = one_copy.map(|_| next);
        }
    }

    /// What every move of a depth-first search leaves of one board. The same few boards soon
    /// recur, so results are remembered.
    fn shared(
        self,
        board: Board,
        order: [Direction; 4],
        depth: usize,
        known: &mut HashMap<(Board, usize), Board>,
    ) -> Board {
        let key = (board, depth);
        if let Some(result) = known.get(&key).or((depth == 0).then_some(&key.0)) {
            return result.clone();
        }
        let branch = |board: Board, direction| {
            self.shared(self.slide(&board, direction), order, depth - 1, known)
        };
        let result = order.into_iter().fold(key.0.clone(), branch);
        known.insert(key, result.clone());
        result
    }
}
