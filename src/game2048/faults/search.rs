//! The search of a 2048 program with any of the mistakes, alone or together.

use twinboard_core::spec::Answer;
use twinboard_core::spec::extras::{Features, hash_of};

use super::line::{Action, Actions, slide_board};
use super::mistake::{Mistake, is_idle, plain, slide};
use super::routines::MARK;
use crate::game2048::features::{PREVIOUS, context};
use crate::game2048::lines::{best_within, merges};
use crate::game2048::{Board, Rules};
use crate::grid::direction::Direction;
use crate::hash_tables::{HashMap, HashSet};

/// The first of some mistakes that matches the pattern, as the value given.
macro_rules! variant {
    ($mistakes:expr, $pattern:pat => $value:expr) => {
        $mistakes.iter().find_map(|it| if let $pattern = *it { Some($value) } else { None })
    };
}

/// Is told the features of a tile or of a whole move, and the wrong actions that are open to it.
pub(crate) type Watcher<'a> = &'a mut dyn FnMut(Features, Actions);

/// Plays `moves` rightly, and tells of every tile that could go wrong.
pub(crate) fn observe(rules: Rules, board: &Board, moves: &[Direction], see: Watcher) -> Board {
    let mut search = Search { watcher: Some((Actions::MAX, see)), ..Search::new(rules, &[]) };
    moves.iter().fold(board.clone(), |board, &direction| {
        let (next, _) = search.slide(&board, direction);
        search.path.push(direction);
        next
    })
}

pub(crate) fn moves_of(rules: Rules, mistakes: &[Mistake]) -> usize {
    variant!(mistakes, Mistake::Moves(moves) => moves).unwrap_or(rules.moves())
}

/// What a program with these mistakes prints.
pub(crate) fn solve(rules: Rules, mistakes: &[Mistake], board: &Board) -> Answer {
    let (moves, mut search) = (moves_of(rules, mistakes), Search::new(rules, mistakes));
    let best = if let Some(order) = variant!(mistakes, Mistake::SharedBoard(order) => order) {
        plain(&search.shared(board.clone(), order, moves, &mut HashMap::default())).largest()
    } else if let Some(plan) = mistakes.iter().find_map(|mistake| mistake.only_sequence(moves)) {
        plain(&plan.into_iter().fold(board.clone(), |it, way| search.slide(&it, way).0)).largest()
    } else {
        best_from(rules, mistakes, board, moves)
    };
    mistakes.iter().fold(best.into(), |best: Answer, mistake| match *mistake {
        // The two tiles of 16384 were counted before they merged.
        Mistake::ShortTiles => best.min(1 << 14),
        Mistake::ShortAnswer => (best as i16).into(),
        Mistake::CountsOnlyMerges(start) => best.max(start.into()),
        Mistake::ScoresOnlyFullBranches { knows_one_cell: true, .. } if board.side == 1 => {
            board.largest().into()
        }
        Mistake::ScoresOnlyFullBranches { start, .. } if best == 0 => start.into(),
        _ => best,
    })
}

/// The best score within `moves` moves of `state`.
pub(crate) fn best_from(rules: Rules, mistakes: &[Mistake], state: &Board, moves: usize) -> u32 {
    use Mistake::{Moves, ShortAnswer, ShortTiles};
    let slides_rightly = !mistakes.iter().any(|mistake| mistake.alters_boards());
    let ceiling = if slides_rightly { best_within(state, moves) } else { u32::MAX };
    if mistakes.iter().all(|mistake| matches!(mistake, Moves(_) | ShortTiles | ShortAnswer)) {
        return ceiling;
    }
    let mut search = Search { ceiling, ..Search::new(rules, mistakes) };
    search.run(state, moves, false);
    search.best
}

pub(crate) struct Search<'a> {
    pub(crate) rules: Rules,
    pub(crate) mistakes: &'a [Mistake],
    pub(crate) best: u32,
    /// The search ends on reaching this, with `path` as the way there.
    pub(crate) ceiling: u32,
    /// How many doublings beyond one a move the pruning allows for.
    pub(crate) spare_doublings: usize,
    pub(crate) slides_left: usize,
    pub(crate) path: Vec<Direction>,
    /// With the actions that it is told of. Only a right search is watched.
    pub(crate) watcher: Option<(Actions, Watcher<'a>)>,
    pub(crate) met: HashSet<u64>,
}

impl<'a> Search<'a> {
    pub(crate) fn new(rules: Rules, mistakes: &'a [Mistake]) -> Self {
        let doubles_twice = mistakes.iter().any(|mistake| {
            let again = [Action::MergesAgain, Action::Cascades].map(|action| mistake.does(action));
            matches!(mistake, Mistake::OneCopy(_)) || again.contains(&true)
        });
        let (ceiling, slides_left, spare_doublings) =
            (u32::MAX, usize::MAX, 32 * usize::from(doubles_twice));
        let (best, path, watcher, met) = Default::default();
        Self { rules, mistakes, best, ceiling, spare_doublings, slides_left, path, watcher, met }
    }

    /// The board after a move that follows `path`, and the features of that move.
    fn slide(&mut self, state: &Board, direction: Direction) -> (Board, Features) {
        let context = context(self.rules, state.side, &self.path, direction);
        let Some((wanted, see)) = &mut self.watcher else {
            return (slide(self.mistakes, state, direction, context), context);
        };
        see(context, Action::SkipsMove.bit());
        let tell = |features, open| {
            see(features, open);
            None
        };
        (slide_board(state, direction, context, *wanted, tell), context)
    }

    /// Whether the tiles that `moves` moves can raise above the best add up to that much.
    fn may_gain(&self, state: &Board, moves: usize) -> bool {
        let goal = 2 * u64::from(self.best);
        let lowest = (goal >> (moves + self.spare_doublings)) as u32;
        let tiles = state.cells.iter().map(|cell| cell & !MARK).filter(|&tile| tile >= lowest);
        tiles.map(u64::from).sum::<u64>() >= goal
            || variant!(self.mistakes, Mistake::KeepsSource(_) => ()).is_some()
    }

    pub(crate) fn run(&mut self, state: &Board, moves: usize, was_idle: bool) {
        let mistakes = self.mistakes;
        let counts_merges = variant!(mistakes, Mistake::CountsOnlyMerges(_) => ()).is_some();
        let waits_for_leaf =
            variant!(mistakes, Mistake::ScoresOnlyFullBranches { .. } => ()).is_some();
        if !counts_merges && (moves == 0 || !waits_for_leaf) {
            self.best = state.cells.iter().fold(self.best, |best, cell| best.max(cell & !MARK));
        }
        let forgetful = variant!(mistakes, Mistake::ForgetsDepth { order, marks_leaves } => (order, marks_leaves));
        let recalls =
            |it: &Mistake| it.mutant().is_some_and(|mutant| mutant.when & PREVIOUS.all() != 0);
        let last =
            self.path.last().filter(|_| self.watcher.is_some() || mistakes.iter().any(recalls));
        let is_new = match forgetful {
            // Even a hopeless branch changes what this search remembers.
            Some((_, marks_leaves)) => {
                (moves > 0 || marks_leaves) && self.met.insert(hash_of(state))
            }
            None if moves == 0 || !self.may_gain(state, moves) => false,
            None => self.met.insert(hash_of((state, last, was_idle, moves))),
        };
        let one_copy = variant!(mistakes, Mistake::OneCopy(order) => order);
        let order = one_copy.or(forgetful.map(|(order, _)| order)).unwrap_or(Direction::ALL);
        let mut copy = None;
        for direction in order.into_iter().filter(|_| is_new && moves > 0) {
            if self.best >= self.ceiling || self.slides_left == 0 {
                return;
            }
            self.slides_left -= 1;
            let state = copy.as_ref().unwrap_or(state);
            let (next, context) = self.slide(state, direction);
            if counts_merges {
                let made = merges(&plain(state), &plain(&next), direction);
                self.best = made.into_iter().fold(self.best, |best, (_, tile)| best.max(tile));
            }
            if mistakes.iter().all(|it| it.refusal(context, was_idle, [state, &next]).is_none()) {
                let is_idle = mistakes.contains(&Mistake::NeedsMergeSoon) && is_idle(state, &next);
                self.path.push(direction);
                self.run(&next, moves - 1, is_idle);
                self.path.truncate(self.path.len() - usize::from(self.best < self.ceiling));
            }
            copy = one_copy.map(|_| next);
        }
    }

    /// What every move of a depth-first search leaves of one board. The same few boards soon
    /// recur, so results are remembered.
    fn shared(
        &mut self,
        board: Board,
        order: [Direction; 4],
        depth: usize,
        known: &mut HashMap<(Board, usize), Board>,
    ) -> Board {
        let key = (board, depth);
        if let Some(result) = known.get(&key).or((depth == 0).then_some(&key.0)) {
            return result.clone();
        }
        let result = order.into_iter().fold(key.0.clone(), |board, direction| {
            let (next, _) = self.slide(&board, direction);
            self.shared(next, order, depth - 1, known)
        });
        known.insert(key, result.clone());
        result
    }
}
