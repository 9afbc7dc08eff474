//! The variants of a mistake in the stack game, and a program that plays with any of them.

use twinboard_core::spec::extras::Mutant;

use super::cycle_check::{CycleCheck, Memory};
use super::table::{EDGE, Go, RED, Stance, Table, beside, place};
use crate::stack_game::engines::machine::Shows;
use crate::stack_game::features::{PARITY, TURN, facts_of};
use crate::stack_game::game::{Engine, Game, Piece, Rules, STATEMENT, TURN_LIMIT};

/// What a go may wrongly do. Mutants are made of all but the last.
#[derive(Clone, Copy)]
pub(crate) enum Action {
    GetsOrderWrong,
    Stays,
    KeepsDirection,
    GoesAlone,
    TakesWholeStack,
    LandsUnderneath,
    MissesEnd,
    EndsAtThree,
    TurnsAfterMoving,
    SitsOut,
}
use Action::*;

const ACTIONS: [Action; 10] = [
    GetsOrderWrong,
    Stays,
    KeepsDirection,
    GoesAlone,
    TakesWholeStack,
    LandsUnderneath,
    MissesEnd,
    EndsAtThree,
    TurnsAfterMoving,
    SitsOut,
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    Mutant(Mutant),
    TurnLimit(u32),
    SiblingRules,
    GivesUpOnRepeat(CycleCheck),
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
    /// Stacks in the last row, or in the last column, are not measured.
    EndMisses {
        row: bool,
        column: bool,
    },
    /// Reverses the cell after the pieces land, or each part in its place.
    RedReversesCell {
        as_one: bool,
    },
    ReversesWhenStuck {
        whole_cell: bool,
    },
    RidersTurn {
        when_stuck: bool,
    },
    RidersTakeDirection {
        only_after_bounce: bool,
    },
    /// A rider, and perhaps the mover, is later sought on its old cell. Not found, it waits or
    /// takes what is there.
    KeepsPosition {
        of_mover: bool,
        takes_strangers: bool,
    },
    /// After a bounce the mover steps off the board, into the spare cells of an array.
    LeavesBoard,
}

/// The go with this wrong action, if that changes it.
#[inline]
pub(crate) fn slipped(table: &Table, go: Go, action: usize) -> Option<Go> {
    let ([low, high], moves, facing) = (go.lifted, go.to != go.from, table.pieces[go.piece].way);
    let lifting = |lifted: [u8; 2]| Go { lifted, ends: go.base + lifted[1] - lifted[0] >= 4, ..go };
    match ACTIONS[action] {
        GetsOrderWrong => (moves && high - low > 1).then_some(Go { reverses: !go.reverses, ..go }),
        Stays => moves.then_some(Go { to: go.from, ends: false, ..go }),
        KeepsDirection => (go.way != facing).then_some(Go { way: facing, ..go }),
        GoesAlone => (moves && high - low > 1).then(|| lifting([low, low + 1])),
        TakesWholeStack => (moves && low > 0).then(|| lifting([0, high])),
        LandsUnderneath => (moves && go.base > 0).then_some(Go { base: 0, ..go }),
        MissesEnd => go.ends.then_some(Go { ends: false, ..go }),
        EndsAtThree => (moves && go.base + high - low == 3).then_some(Go { ends: true, ..go }),
        TurnsAfterMoving => (moves && go.way == facing).then_some(Go { way: facing ^ 1, ..go }),
        SitsOut => Some(Go { to: go.from, way: facing, ends: false, sits_out: true, ..go }),
    }
}

impl Mistake {
    /// What it makes of a go that is about to be played. `right` is that go by the rules.
    #[inline]
    fn before(self, table: &mut Table, right: &Go, go: Go, turn: u32) -> Option<Go> {
        let Stance { cell, sought, way: facing, .. } = table.pieces[go.piece];
        let (turns, is_stuck) = (right.way != facing && !go.sits_out, go.to == go.from);
        let (back, carried) = (beside(go.from, right.way), go.lifted[1] - go.lifted[0]);
        match self {
            Self::Mutant(mutant) => slipped(table, go, mutant.action)
                .filter(|_| mutant.holds(facts_of(table, right, turn))),
            Self::KeepsPosition { takes_strangers: false, .. } if cell != sought => {
                slipped(table, go, SitsOut as usize)
            }
            Self::CountsBlocked { ahead, behind } if turns => {
                let cells = [(ahead, beside(go.from, facing)), (behind && is_stuck, back)];
                let ends = cells.iter().any(|it| it.0 && table.heights[it.1] + carried >= 4);
                slipped(table, go, SitsOut as usize).filter(|_| ends).map(|go| Go { ends, ..go })
            }
            Self::LeavesBoard if turns && table.colours[back] == EDGE => {
                let is_spare = <[usize; 2]>::from(place(back))
                    .iter()
                    .all(|at| (1..=table.side + 1).contains(at));
                // Arrays are sized for the statement's largest board.
                table.has_strayed |= !is_spare || table.side >= *STATEMENT[0].end();
                let base = table.heights[back];
                is_spare.then_some(Go {
                    to: back,
                    base,
                    reverses: false,
                    ends: base + carried >= 4,
                    ..go
                })
            }
            _ => None,
        }
    }

    /// What it does once a go has been played, and whether the program then sees the end.
    #[inline]
    fn after(self, table: &mut Table, go: &Go, before: &[Stance], turns: bool, ends: bool) -> bool {
        let ([low, high], moves, top) = (go.lifted, go.to != go.from, table.heights[go.to]);
        let is_lifted =
            |old: &Stance| usize::from(old.cell) == go.from && (low..high).contains(&old.level);
        let riders = (0..table.count).filter(|&it| it != go.piece && is_lifted(&before[it]));
        match self {
            Self::ChecksAfterTurn { exactly } => {
                let mut heights = table.pieces[..table.count]
                    .iter()
                    .map(|it| table.heights[usize::from(it.sought)]);
                return go.piece + 1 == table.count
                    && heights.any(|it| it == 4 || (it > 4 && !exactly));
            }
            Self::ExactlyFour { on_any_cell } if moves => {
                return top == 4 || (on_any_cell && table.heights[go.from] == 4);
            }
            Self::EndMisses { row, column } if moves => {
                let at = place(go.to);
                return ends && !(row && at.0 == table.side) && !(column && at.1 == table.side);
            }
            Self::RedReversesCell { as_one } if moves && go.reverses => {
                table.flip(go.to, if as_one { [go.base, top] } else { [0, 0] });
                table.flip(go.to, [0, if as_one { top } else { go.base }]);
            }
            Self::ReversesWhenStuck { whole_cell }
                if turns && !moves && table.colours[go.from] == RED =>
            {
                table.flip(go.from, [if whole_cell { 0 } else { low }, high]);
            }
            Self::RidersTurn { when_stuck } if turns && (moves || when_stuck) => {
                riders.for_each(|rider| table.pieces[rider].way ^= 1);
            }
            Self::RidersTakeDirection { only_after_bounce }
                if moves && (turns || !only_after_bounce) =>
            {
                riders.for_each(|rider| table.pieces[rider].way = go.way);
            }
            Self::KeepsPosition { of_mover, .. } if moves => {
                riders.for_each(|rider| table.pieces[rider].sought = before[rider].sought);
                table.pieces[go.piece].sought = if of_mover { go.from } else { go.to } as u16;
            }
            _ => {}
        }
        ends
    }
}

/// Returns whether the program thinks that the game is over.
#[inline]
fn take_go(table: &mut Table, mistakes: &[Mistake], piece: usize, turn: u32) -> bool {
    let (right, before) = (table.look(piece), table.pieces);
    let go = mistakes.iter().fold(right, |go, it| it.before(table, &right, go, turn).unwrap_or(go));
    let (ends, turns) = (table.play(&go), right.way != before[piece].way && !go.sits_out);
    let others = mistakes.iter().filter(|mistake| !matches!(mistake, Mistake::Mutant(_)));
    others.fold(ends, |ends, mistake| mistake.after(table, &go, &before, turns, ends))
}

/// Plays until the program would print. Returns how many goes that takes, and what it prints.
pub(crate) fn play_out(table: &mut Table, mistakes: &[Mistake]) -> (usize, i32) {
    let (mut limit, mut memory, mut may_cycle) = (TURN_LIMIT, None, true);
    for mistake in mistakes {
        match *mistake {
            Mistake::TurnLimit(turns) => limit = turns,
            Mistake::GivesUpOnRepeat(check) => memory = Some(Memory::new(check, table.pieces())),
            // A mutant that waits for some turn can break a cycle.
            Mistake::Mutant(mutant) => may_cycle &= mutant.when & (TURN.all() | PARITY.all()) == 0,
            _ => {}
        }
    }
    let (count, mut saved) = (table.count, table.pieces);
    for turn in 1..=limit {
        if let Some(piece) = (0..count).find(|&piece| take_go(table, mistakes, piece, turn)) {
            return ((turn as usize - 1) * count + piece + 1, turn as i32);
        }
        if memory.as_mut().is_some_and(|memory| memory.repeats(table.pieces())) {
            return (turn as usize * count, -1);
        }
        if may_cycle && memory.is_none() && table.pieces == saved {
            break;
        }
        if turn.is_power_of_two() {
            saved = table.pieces;
        }
    }
    (limit as usize * count, -1)
}

/// A program as learners write it, with some mistakes switched on.
pub(crate) struct Learner {
    pub(crate) table: Table,
    mistakes: Vec<Mistake>,
}

impl Learner {
    pub(crate) fn new(game: &Game, rules: Rules, mistakes: &[Mistake]) -> Self {
        let mut table = Table::new(rules, game);
        table.bottom_only ^= mistakes.contains(&Mistake::SiblingRules);
        Self { table, mistakes: mistakes.to_vec() }
    }

    pub(crate) fn play_out(&mut self) -> (usize, i32) {
        play_out(&mut self.table, &self.mistakes)
    }
}

impl Shows for Learner {
    fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.table.pieces()
    }
}

impl Engine for Learner {
    /// No named fault depends on the turn.
    fn step(&mut self, piece: usize) -> bool {
        take_go(&mut self.table, &self.mistakes, piece, 1)
    }

    fn state(&self) -> Vec<Piece> {
        self.pieces().collect()
    }

    fn answer(&mut self) -> i32 {
        self.play_out().1
    }
}
