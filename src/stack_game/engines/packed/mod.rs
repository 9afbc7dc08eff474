//! The `packed` engine: a table of moves, a stack in one word, and exact cycle detection.

pub(crate) mod audit;
mod history;
mod loners;

use history::{ENTRIES, History, Position, SLOTS};

use super::machine::Shows;
use crate::grid::direction::Direction;
use crate::grid::layout::MAX_SIDE;
use crate::stack_game::game::{Colour, Engine, Game, MAX_PIECES, Piece, Rules};

/// Rows have a blue border, so the edge of the board needs no test of its own.
const STRIDE: usize = MAX_SIDE + 2;
/// A power of two above `STRIDE` squared: indexes are taken modulo this, and need no check.
const CELLS: usize = 512;
/// A pose is a cell, plus `CELLS` times a direction. A place adds `POSES` times a level.
const POSES: usize = 4 * CELLS;
/// Right, left, up and down. Opposites differ in the lowest bit of their index.
const STEPS: [isize; 4] = [1, -1, -(STRIDE as isize), STRIDE as isize];

/// The words of three pieces, which is the most a stack has before the game ends.
const STACKS: usize = 1 << 12;

#[derive(Clone, Copy)]
struct Shape {
    reversed: u16,
    height: u16,
}

static SHAPES: [Shape; STACKS] = {
    let mut shapes = [Shape { reversed: 0, height: 0 }; STACKS];
    let mut stack = 1;
    while stack < STACKS {
        let above = shapes[stack >> 4];
        let bottom = (stack as u16 & 0xf) << (4 * above.height);
        shapes[stack] = Shape { reversed: above.reversed | bottom, height: above.height + 1 };
        stack += 1;
    }
    shapes
};

/// One bit for each piece, by its number from 0.
type PieceSet = u16;

/// The fast engine. It allocates nothing, and stops when the game repeats.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Packed {
    colours: [Colour; CELLS],
    /// The pose after a go, for each pose before it.
    next_pose: [u16; POSES],
    /// Four bits for each piece, the bottom one lowest.
    stacks: [u32; CELLS],
    position: Position,
    side: usize,
    count: usize,
    /// The pieces that get a go in a turn.
    playing: PieceSet,
    /// The highest level from which a piece moves. A number, so that the test is one branch.
    highest_mover: usize,
}

impl Packed {
    /// The game before its first turn.
    #[inline]
    pub fn new(game: &Game, rules: Rules) -> Self {
        let mut packed = Self {
            colours: [Colour::Blue; CELLS],
            next_pose: [0; POSES],
            stacks: [0; CELLS],
            position: [0; SLOTS],
            side: game.side,
            count: game.pieces.len(),
            playing: (1 << game.pieces.len()) - 1,
            highest_mover: if rules.bottom_only() { 0 } else { MAX_PIECES },
        };
        for (row, colours) in game.colours.chunks(game.side).enumerate() {
            packed.colours[(row + 1) * STRIDE + 1..][..game.side].copy_from_slice(colours);
        }
        for direction in 0..4 {
            packed.tabulate(direction);
        }
        for piece in &game.pieces {
            let cell = (piece.row + 1) * STRIDE + piece.column + 1;
            packed.position[piece.number + 1] =
                (cell + piece.direction as usize * CELLS + piece.level * POSES) as u16;
            packed.put_on_its_cell(piece.number);
        }
        packed
    }

    fn cell_of(&self, number: usize) -> usize {
        usize::from(self.position[number + 1]) % CELLS
    }

    fn put_on_its_cell(&mut self, number: usize) {
        let level = usize::from(self.position[number + 1]) / POSES;
        self.stacks[self.cell_of(number)] |= (number as u32 + 1) << (4 * level);
    }

    /// One flat loop over the rows, borders and all, so that it vectorises.
    fn tabulate(&mut self, direction: usize) {
        let (step, rows) = (STEPS[direction], STRIDE..(self.side + 1) * STRIDE);
        let neighbours =
            |step: isize| &self.colours[rows.start.wrapping_add_signed(step)..][..rows.len()];
        let (ahead, behind) = (neighbours(step), neighbours(-step));
        let poses = &mut self.next_pose[direction * CELLS..][rows.clone()];
        let [facing, turned] =
            [direction, direction ^ 1].map(|direction| (direction * CELLS) as u16);
        for (index, (pose, (&ahead, &behind))) in
            poses.iter_mut().zip(ahead.iter().zip(behind)).enumerate()
        {
            let (cell, step) = ((rows.start + index) as u16, step as u16);
            let bounced = if behind == Colour::Blue { cell } else { cell.wrapping_sub(step) };
            *pose = if ahead == Colour::Blue {
                bounced | turned
            } else {
                cell.wrapping_add(step) | facing
            };
        }
    }

    /// The turn on which the game ends, unless that is never or after `horizon`.
    pub(crate) fn ending(&mut self, horizon: u32) -> Option<u32> {
        self.ending_by::<ENTRIES>(horizon, &mut |_, _| ())
    }

    /// The same with a table of this size. `hear` gets each turn's position, and whether it is
    /// declared a repeat.
    #[inline(always)]
    fn ending_by<const KEPT: usize>(
        &mut self,
        horizon: u32,
        hear: &mut impl FnMut(&Position, bool),
    ) -> Option<u32> {
        let mut history = History::<KEPT>::default();
        for turn in 1..horizon + 1 {
            if self.play_turn() {
                return Some(turn);
            }
            let repeats = history.repeats(turn, &self.position);
            hear(&self.position, repeats);
            if repeats {
                return None;
            }
        }
        None
    }

    /// Returns whether the game ended.
    #[inline(always)]
    pub(crate) fn play_turn(&mut self) -> bool {
        // Unrolled: each piece gets constant addresses, and branches that predict its own habits.
        macro_rules! goes {
            ($($piece:literal)+) => {
                const { assert!([$($piece),+].len() == MAX_PIECES) };
                $(if self.playing & 1 << $piece != 0 && self.step($piece) {
                    return true;
                })+
            };
        }
        goes!(0 1 2 3 4 5 6 7 8 9);
        false
    }

    #[inline]
    pub(crate) fn piece(&self, number: usize) -> Piece {
        let place = usize::from(self.position[number + 1]);
        Piece {
            number,
            row: place % CELLS / STRIDE - 1,
            column: place % CELLS % STRIDE - 1,
            level: place / POSES,
            direction: Direction::ALL[place % POSES / CELLS],
        }
    }

    /// A go by a piece with riders, or by one that sits out. Returns whether it ends the game.
    #[inline(always)]
    fn carry(&mut self, slot: usize, place: usize, pose: usize) -> bool {
        let (from, to, level) = (place % CELLS, pose % CELLS, place / POSES);
        if level > self.highest_mover {
            return false;
        }
        self.position[slot] = (pose + level * POSES) as u16;
        let lifted = self.stacks[from] >> (4 * level);
        self.stacks[from] ^= lifted << (4 * level);
        let reversed = u32::from(SHAPES[lifted as usize % STACKS].reversed);
        // A blocked stack is put back as it was.
        let enters_red = (self.colours[to] == Colour::Red) & (to != from);
        let carried = std::hint::select_unpredictable(enters_red, reversed, lifted);
        let base = usize::from(SHAPES[self.stacks[to] as usize % STACKS].height);
        self.stacks[to] |= carried << (4 * base);
        // Always three riders, to spare a branch: a missing one is slot 0, which is put back.
        for rank in 0..3 {
            let rider = &mut self.position[(carried >> (4 * rank)) as usize % SLOTS];
            *rider = *rider & (POSES - CELLS) as u16 | (to + (base + rank) * POSES) as u16;
        }
        self.position[0] = 0;
        self.stacks[to] >> 12 != 0
    }
}

impl Shows for Packed {
    fn pieces(&self) -> impl Iterator<Item = Piece> {
        (0..self.count).map(|number| self.piece(number))
    }
}

impl Engine for Packed {
    #[inline(always)]
    fn step(&mut self, piece: usize) -> bool {
        let slot = (piece + 1) % SLOTS;
        let place = usize::from(self.position[slot]);
        let pose = usize::from(self.next_pose[place % POSES]);
        let (from, to) = (place % CELLS, pose % CELLS);
        let (here, level) = (self.stacks[from], place / POSES);
        if here >> (4 * level) != slot as u32 || level > self.highest_mover {
            return self.carry(slot, place, pose);
        }
        // Most goes have no riders. Whether they land on others is too irregular to branch on.
        self.stacks[from] = here ^ (slot as u32) << (4 * level);
        let there = self.stacks[to];
        let base = usize::from(SHAPES[there as usize % STACKS].height);
        self.stacks[to] = there | (slot as u32) << (4 * base);
        self.position[slot] = (pose + base * POSES) as u16;
        base == 3
    }

    fn state(&self) -> Vec<Piece> {
        self.pieces().collect()
    }

    fn answer(&mut self) -> i32 {
        self.ending_without_loners::<ENTRIES>(1000, &mut |_, _| ()).map_or(-1, |turn| turn as i32)
    }
}
