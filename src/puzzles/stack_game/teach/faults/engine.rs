//! A stack-game program as learners write it, with some mistakes switched on.

use super::cycle_check::{CycleCheck, Memory};
use crate::harness::Range;
use crate::puzzles::Direction;
use crate::puzzles::stack_game::engines::machine::Shows;
use crate::puzzles::stack_game::game::{Colour, Engine, Game, Piece, Rules};
use crate::puzzles::stack_game::text::sides;
use crate::puzzles::symmetry::opposite;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Model {
    TurnLimit(u32),
    ChecksAfterTurn {
        exactly: bool,
    },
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
    /// The same for the mover too.
    NoPositionStored {
        takes_strangers: bool,
    },
    /// This direction reverses to itself.
    NeverReverses(Direction),
    BounceLeavesRiders,
    TakesWholeStack,
    SiblingRules,
    GivesUpOnRepeat(CycleCheck),
    StaysAfterBounce,
    ForgetsTurn {
        when_stuck: bool,
    },
    StuckOnBlue,
    RidersTakeDirection {
        only_after_bounce: bool,
    },
    /// Stacks in the last row, or in the last column, are not measured.
    EndMisses {
        row: bool,
        column: bool,
    },
    /// After a bounce the mover steps off the board, into the spare cells of an array.
    LeavesBoard,
}

/// The first of the program's mistakes that matches the pattern, as the value given.
macro_rules! form {
    ($faulty:expr, $pattern:pat => $value:expr) => {
        $faulty
            .models
            .iter()
            .find_map(|model| if let $pattern = *model { Some($value) } else { None })
    };
}

pub(crate) struct Faulty {
    game: Game,
    models: Vec<Model>,
    bottom_only: bool,
    /// Row by row, with a spare row below the board and a spare column to its right.
    lists: Vec<Vec<usize>>,
    cells: Vec<usize>,
    directions: Vec<Direction>,
    /// Whether a real program would have gone outside its arrays by now.
    pub(crate) has_strayed: bool,
}

impl Faulty {
    pub(crate) fn new(game: &Game, rules: Rules, models: &[Model]) -> Self {
        let stride = game.side + 1;
        let cells: Vec<usize> =
            game.pieces.iter().map(|piece| piece.row * stride + piece.column).collect();
        let mut lists = vec![Vec::new(); stride * stride];
        let mut from_the_bottom: Vec<&Piece> = game.pieces.iter().collect();
        from_the_bottom.sort_by_key(|piece| piece.level);
        for piece in from_the_bottom {
            lists[cells[piece.number]].push(piece.number);
        }
        Self {
            game: game.clone(),
            models: models.to_vec(),
            bottom_only: rules.bottom_only() != models.contains(&Model::SiblingRules),
            lists,
            cells,
            directions: game.pieces.iter().map(|piece| piece.direction).collect(),
            has_strayed: false,
        }
    }

    /// Plays until the program would print, and returns that turn and what it prints.
    pub(crate) fn play(&mut self) -> (u32, i32) {
        let limit = form!(self, Model::TurnLimit(limit) => limit).unwrap_or(1000);
        let mut memory =
            form!(self, Model::GivesUpOnRepeat(check) => Memory::new(check, &self.state()));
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

    fn place(&self, cell: usize) -> (usize, usize) {
        (cell / (self.game.side + 1), cell % (self.game.side + 1))
    }

    /// None for a spare cell.
    fn colour(&self, cell: usize) -> Option<Colour> {
        let (row, column) = self.place(cell);
        self.game.colour(row, column)
    }

    fn neighbour(&self, cell: usize, direction: Direction) -> Option<usize> {
        let (side, (row, column)) = (self.game.side, self.place(cell));
        match direction {
            Direction::Right => (column < side).then_some(cell + 1),
            Direction::Left => (column > 0).then(|| cell - 1),
            Direction::Up => cell.checked_sub(side + 1),
            Direction::Down => (row < side).then_some(cell + side + 1),
        }
    }

    fn is_open(&self, cell: &usize) -> bool {
        self.colour(*cell) != Some(Colour::Blue)
    }

    fn has(&self, model: Model) -> bool {
        self.models.contains(&model)
    }

    /// The lowest level that `piece` takes along, or why it sits out its go.
    pub(crate) fn lifted_from(&self, piece: usize) -> Result<usize, &'static str> {
        let cell = self.cells[piece];
        let takes_strangers = form!(self, Model::RidersKeepPosition { takes_strangers } | Model::NoPositionStored { takes_strangers } => takes_strangers);
        match self.lists[cell].iter().position(|&other| other == piece) {
            _ if self.has(Model::StuckOnBlue) && !self.is_open(&cell) => Err("stands on blue"),
            Some(1..) if self.bottom_only => Err("is not at the bottom"),
            Some(level) => Ok(if self.has(Model::TakesWholeStack) { 0 } else { level }),
            None if takes_strangers == Some(true) => Ok(0),
            None => Err("is sought on a cell that it has left"),
        }
    }

    /// Returns whether the program thinks that the game is over.
    fn take_go(&mut self, piece: usize) -> bool {
        let Ok(level) = self.lifted_from(piece) else {
            return false;
        };
        let (from, direction) = (self.cells[piece], self.directions[piece]);
        let back =
            if self.has(Model::NeverReverses(direction)) { direction } else { opposite(direction) };
        let [ahead, behind] = [direction, back].map(|way| self.neighbour(from, way));
        let is_inside = |cell: &usize| self.colour(*cell).is_some();
        let ahead = ahead.filter(is_inside);
        let behind = behind.filter(|cell| is_inside(cell) || self.has(Model::LeavesBoard));
        if let Some(to) = ahead.filter(|cell| self.is_open(cell)) {
            return self.carry(piece, level, to, false);
        }
        let target = behind.filter(|cell| self.is_open(cell));
        if self.has(Model::LeavesBoard) {
            // Arrays are sized for the statement's largest board.
            let has_spare_cells = self.game.side < *sides(Range::Statement).end();
            self.has_strayed |=
                behind.is_none_or(|cell| self.colour(cell).is_none() && !has_spare_cells);
        }
        if let Some(counts) = form!(self, Model::CountsBlocked { ahead, behind } => [ahead, behind])
        {
            let counted =
                [ahead.filter(|_| counts[0]), behind.filter(|_| counts[1] && target.is_none())];
            let carried = self.lists[from].len() - level;
            if counted.into_iter().flatten().any(|cell| self.lists[cell].len() + carried >= 4) {
                return true;
            }
        }
        let forgets =
            form!(self, Model::ForgetsTurn { when_stuck } => when_stuck || target.is_some());
        if forgets != Some(true)
            && !(target.is_none() && self.has(Model::KeepsDirectionWhenBlocked))
        {
            self.directions[piece] = back;
        }
        if form!(self, Model::RidersTurn { when_stuck } => when_stuck || target.is_some())
            == Some(true)
        {
            for &rider in self.lists[from].iter().skip(level).filter(|&&rider| rider != piece) {
                self.directions[rider] = opposite(self.directions[rider]);
            }
        }
        if let Some(whole_cell) = form!(self, Model::ReversesWhenStuck { whole_cell } => whole_cell)
            && target.is_none()
            && self.colour(from) == Some(Colour::Red)
        {
            self.lists[from][if whole_cell { 0 } else { level }..].reverse();
        }
        !self.has(Model::StaysAfterBounce)
            && target.is_some_and(|to| self.carry(piece, level, to, true))
    }

    fn carry(&mut self, piece: usize, level: usize, to: usize, bounced: bool) -> bool {
        let from = self.cells[piece];
        let mut carried = match bounced && self.has(Model::BounceLeavesRiders) {
            true => self.lists[from].extract_if(.., |other| *other == piece).collect(),
            false => self.lists[from].split_off(level),
        };
        if form!(self, Model::RidersKeepPosition { .. } => ()).is_some() {
            self.cells[piece] = to;
        } else if form!(self, Model::NoPositionStored { .. } => ()).is_none() {
            carried.iter().for_each(|&rider| self.cells[rider] = to);
        }
        if form!(self, Model::RidersTakeDirection { only_after_bounce } => bounced || !only_after_bounce)
            == Some(true)
        {
            let direction = self.directions[piece];
            carried.iter().for_each(|&rider| self.directions[rider] = direction);
        }
        if self.colour(to) == Some(Colour::Red)
            && !(bounced && self.has(Model::IgnoresRedAfterBounce))
        {
            carried.reverse();
            if let Some(as_one) = form!(self, Model::RedReversesCell { as_one } => as_one) {
                self.lists[to].reverse();
                if as_one {
                    std::mem::swap(&mut self.lists[to], &mut carried);
                }
            }
        }
        self.lists[to].append(&mut carried);
        let height = self.lists[to].len();
        let is_last = <[usize; 2]>::from(self.place(to)).map(|at| at + 1 == self.game.side);
        let is_unseen = form!(self, Model::EndMisses { row, column } => (row && is_last[0]) || (column && is_last[1]));
        match form!(self, Model::ExactlyFour { on_any_cell } => on_any_cell) {
            _ if is_unseen == Some(true) => false,
            _ if form!(self, Model::ChecksAfterTurn { .. } => ()).is_some() => false,
            Some(on_any_cell) => height == 4 || (on_any_cell && self.lists[from].len() == 4),
            None => height >= 4,
        }
    }
}

impl Shows for Faulty {
    /// Each piece where the program believes it to be.
    fn pieces(&self) -> impl Iterator<Item = Piece> {
        let piece = |(number, &cell): (usize, &usize)| Piece {
            number,
            row: self.place(cell).0,
            column: self.place(cell).1,
            level: self.lists[cell].iter().take_while(|&&other| other != number).count(),
            direction: self.directions[number],
        };
        self.cells.iter().enumerate().map(piece)
    }
}

impl Engine for Faulty {
    fn step(&mut self, piece: usize) -> bool {
        let ended = self.take_go(piece);
        let check = form!(self, Model::ChecksAfterTurn { exactly } => exactly)
            .filter(|_| piece + 1 == self.cells.len());
        let heights = || self.cells.iter().map(|&cell| self.lists[cell].len());
        ended
            || check.is_some_and(|exactly| {
                heights().any(|height| height == 4 || (height > 4 && !exactly))
            })
    }

    fn state(&self) -> Vec<Piece> {
        self.pieces().collect()
    }

    fn answer(&mut self) -> i32 {
        self.play().1
    }
}
