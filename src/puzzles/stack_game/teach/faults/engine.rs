//! A stack-game program as learners write it, with one mistake switched on.

use super::cycle_check::{CycleCheck, Memory};
use crate::puzzles::Direction;
use crate::puzzles::stack_game::engines::machine::Shows;
use crate::puzzles::stack_game::game::{Colour, Engine, Game, Piece, Rules};
use crate::puzzles::symmetry::opposite;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Model {
    TurnLimit(u32),
    ChecksAfterTurn,
    /// Looks for exactly four on the cell entered, or also on every other cell.
    ExactlyFour {
        on_any_cell: bool,
    },
    /// Adds the carried pieces to those on a blue cell: the one ahead, the one behind, or both.
    CountsBlocked {
        ahead: bool,
        behind: bool,
    },
    IgnoresRedAfterBounce,
    /// Reverses the cell after the pieces land, or each part in its place.
    RedReversesCell {
        as_one: bool,
    },
    ReversesWhenStuck {
        whole_cell: bool,
    },
    KeepsDirectionWhenBlocked,
    RidersTurn {
        when_stuck: bool,
    },
    /// A rider is later sought on its old cell. Not found, it waits or takes what is there.
    RidersKeepPosition {
        takes_strangers: bool,
    },
    BounceLeavesRiders,
    TakesWholeStack,
    SiblingRules,
    GivesUpOnRepeat(CycleCheck),
    StaysAfterBounce,
    ForgetsTurn,
    StuckOnBlue,
}

pub(crate) struct Faulty {
    game: Game,
    model: Model,
    bottom_only: bool,
    lists: Vec<Vec<usize>>,
    cells: Vec<usize>,
    directions: Vec<Direction>,
}

impl Faulty {
    pub(crate) fn new(game: &Game, rules: Rules, model: Model) -> Self {
        let cells: Vec<usize> =
            game.pieces.iter().map(|piece| piece.row * game.side + piece.column).collect();
        let mut lists = vec![Vec::new(); game.colours.len()];
        let mut from_the_bottom: Vec<&Piece> = game.pieces.iter().collect();
        from_the_bottom.sort_by_key(|piece| piece.level);
        for piece in from_the_bottom {
            lists[cells[piece.number]].push(piece.number);
        }
        Self {
            game: game.clone(),
            model,
            bottom_only: rules.bottom_only() != (model == Model::SiblingRules),
            lists,
            cells,
            directions: game.pieces.iter().map(|piece| piece.direction).collect(),
        }
    }

    /// Plays until the program would print, and returns that turn and what it prints.
    pub(crate) fn play(&mut self) -> (u32, i32) {
        let limit = if let Model::TurnLimit(limit) = self.model { limit } else { 1000 };
        let mut memory = match self.model {
            Model::GivesUpOnRepeat(check) => Some(Memory::new(check, &self.state())),
            _ => None,
        };
        for turn in 1..=limit {
            if (0..self.cells.len()).any(|piece| self.step(piece)) {
                return (turn, turn as i32);
            }
            if memory.as_mut().is_some_and(|memory| memory.repeats(&self.state())) {
                return (turn, -1);
            }
        }
        (limit, -1)
    }

    fn neighbour(&self, cell: usize, direction: Direction) -> Option<usize> {
        let side = self.game.side;
        match direction {
            Direction::Right => (cell % side + 1 < side).then_some(cell + 1),
            Direction::Left => (!cell.is_multiple_of(side)).then(|| cell - 1),
            Direction::Up => cell.checked_sub(side),
            Direction::Down => (cell + side < side * side).then_some(cell + side),
        }
    }

    fn is_open(&self, cell: &usize) -> bool {
        self.game.colours[*cell] != Colour::Blue
    }

    /// The lowest level that `piece` takes along, unless it sits out its go.
    fn lifted_from(&self, piece: usize) -> Option<usize> {
        let cell = self.cells[piece];
        let found = self.lists[cell].iter().position(|&other| other == piece);
        match self.model {
            Model::StuckOnBlue if !self.is_open(&cell) => None,
            Model::TakesWholeStack => Some(0),
            Model::RidersKeepPosition { takes_strangers: true } if found.is_none() => Some(0),
            _ => found.filter(|&level| level == 0 || !self.bottom_only),
        }
    }

    /// Returns whether the program thinks that the game is over.
    fn take_go(&mut self, piece: usize) -> bool {
        let Some(level) = self.lifted_from(piece) else {
            return false;
        };
        let (from, direction) = (self.cells[piece], self.directions[piece]);
        let [ahead, behind] = [direction, opposite(direction)].map(|way| self.neighbour(from, way));
        if let Some(to) = ahead.filter(|cell| self.is_open(cell)) {
            return self.carry(piece, level, to, false);
        }
        let target = behind.filter(|cell| self.is_open(cell));
        if let Model::CountsBlocked { ahead: counts_ahead, behind: counts_behind } = self.model {
            let counted = [
                ahead.filter(|_| counts_ahead),
                behind.filter(|_| counts_behind && target.is_none()),
            ];
            let carried = self.lists[from].len() - level;
            if counted.into_iter().flatten().any(|cell| self.lists[cell].len() + carried >= 4) {
                return true;
            }
        }
        let turns = match self.model {
            Model::KeepsDirectionWhenBlocked => target.is_some(),
            Model::ForgetsTurn => target.is_none(),
            _ => true,
        };
        if turns {
            self.directions[piece] = opposite(direction);
        }
        match self.model {
            Model::RidersTurn { when_stuck } if when_stuck || target.is_some() => {
                for &rider in &self.lists[from][level + 1..] {
                    self.directions[rider] = opposite(self.directions[rider]);
                }
            }
            Model::ReversesWhenStuck { whole_cell }
                if target.is_none() && self.game.colours[from] == Colour::Red =>
            {
                self.lists[from][if whole_cell { 0 } else { level }..].reverse();
            }
            Model::StaysAfterBounce => return false,
            _ => {}
        }
        target.is_some_and(|to| self.carry(piece, level, to, true))
    }

    fn carry(&mut self, piece: usize, level: usize, to: usize, bounced: bool) -> bool {
        let from = self.cells[piece];
        let mut carried = match self.model {
            Model::BounceLeavesRiders if bounced => vec![self.lists[from].remove(level)],
            _ => self.lists[from].split_off(level),
        };
        match self.model {
            Model::RidersKeepPosition { .. } => self.cells[piece] = to,
            _ => carried.iter().for_each(|&rider| self.cells[rider] = to),
        }
        let list = &mut self.lists[to];
        if self.game.colours[to] == Colour::Red
            && !(bounced && self.model == Model::IgnoresRedAfterBounce)
        {
            carried.reverse();
            if let Model::RedReversesCell { as_one } = self.model {
                list.reverse();
                if as_one {
                    std::mem::swap(list, &mut carried);
                }
            }
        }
        list.append(&mut carried);
        let height = list.len();
        match self.model {
            Model::ChecksAfterTurn => false,
            Model::ExactlyFour { on_any_cell } => {
                height == 4 || (on_any_cell && self.lists[from].len() == 4)
            }
            _ => height >= 4,
        }
    }
}

impl Shows for Faulty {
    /// Each piece where the program believes it to be.
    fn pieces(&self) -> impl Iterator<Item = Piece> {
        let piece = |(number, &cell): (usize, &usize)| Piece {
            number,
            row: cell / self.game.side,
            column: cell % self.game.side,
            level: self.lists[cell].iter().take_while(|&&other| other != number).count(),
            direction: self.directions[number],
        };
        self.cells.iter().enumerate().map(piece)
    }
}

impl Engine for Faulty {
    fn step(&mut self, piece: usize) -> bool {
        let ended = self.take_go(piece);
        let checks_now = self.model == Model::ChecksAfterTurn && piece + 1 == self.cells.len();
        ended || (checks_now && self.cells.iter().any(|&cell| self.lists[cell].len() >= 4))
    }

    fn state(&self) -> Vec<Piece> {
        self.pieces().collect()
    }

    fn answer(&mut self) -> i32 {
        self.play().1
    }
}
