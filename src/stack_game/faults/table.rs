//! A game in play, in a variant that is quick to describe and to copy, and whose goes can be changed.

use crate::grid::direction::Direction;
use crate::grid::layout::MAX_SIDE;
use crate::stack_game::game::{Game, MAX_PIECES, Piece, Rules};

/// Rows have a border all round, and there is a row for a piece that strays onto that to look at.
const STRIDE: usize = MAX_SIDE + 2;
const CELLS: usize = STRIDE * (STRIDE + 1) + 1;
pub(crate) const RED: u8 = 1;
pub(crate) const BLUE: u8 = 2;
pub(crate) const EDGE: u8 = 3;
const STEPS: [isize; 4] = [1, -1, -(STRIDE as isize), STRIDE as isize];

#[derive(Clone)]
pub(crate) struct Table {
    pub(crate) bottom_only: bool,
    pub(crate) side: usize,
    pub(crate) count: usize,
    pub(crate) colours: [u8; CELLS],
    pub(crate) heights: [u8; CELLS],
    pub(crate) pieces: [Stance; MAX_PIECES],
    /// Whether a real program would have gone outside its arrays by now.
    pub(crate) has_strayed: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Stance {
    pub(crate) cell: u16,
    /// The cell on which the program believes the piece to be.
    pub(crate) sought: u16,
    pub(crate) level: u8,
    pub(crate) way: u8,
}

/// What a go does. The rules fill it in, and a mistake may then change it.
#[derive(Clone, Copy)]
pub(crate) struct Go {
    pub(crate) piece: usize,
    pub(crate) from: usize,
    pub(crate) to: usize,
    /// The levels that move.
    pub(crate) lifted: [u8; 2],
    /// The level at which they land.
    pub(crate) base: u8,
    pub(crate) way: u8,
    pub(crate) reverses: bool,
    pub(crate) ends: bool,
    pub(crate) sits_out: bool,
}

pub(crate) fn beside(cell: usize, way: u8) -> usize {
    cell.wrapping_add_signed(STEPS[usize::from(way % 4)])
}

/// The row and the column, from 1.
pub(crate) fn place(cell: usize) -> (usize, usize) {
    (cell / STRIDE, cell % STRIDE)
}

impl Table {
    pub(crate) fn new(rules: Rules, game: &Game) -> Self {
        let (bottom_only, side, count) = (rules.bottom_only(), game.side, game.pieces.len());
        let (colours, heights, pieces) = ([EDGE; CELLS], [0; CELLS], Default::default());
        let mut table =
            Self { bottom_only, side, count, colours, heights, pieces, has_strayed: false };
        for (row, colours) in game.colours.chunks(side).enumerate() {
            let cells = table.colours[(row + 1) * STRIDE + 1..].iter_mut();
            cells.zip(colours).for_each(|(cell, &colour)| *cell = colour as u8);
        }
        for (stance, piece) in table.pieces.iter_mut().zip(&game.pieces) {
            let cell = ((piece.row + 1) * STRIDE + piece.column + 1) as u16;
            *stance =
                Stance { cell, sought: cell, level: piece.level as u8, way: piece.direction as u8 };
            table.heights[usize::from(cell)] += 1;
        }
        table
    }

    /// Each piece where the program believes it to be.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.pieces[..self.count].iter().enumerate().map(|(number, stance)| {
            let (sought, (row, column)) = (usize::from(stance.sought), place(stance.sought.into()));
            let level =
                if stance.cell == stance.sought { stance.level } else { self.heights[sought] };
            let direction = Direction::ALL[usize::from(stance.way)];
            Piece { number, row: row - 1, column: column - 1, level: level.into(), direction }
        })
    }

    /// A piece that is not where it is sought takes whatever is there.
    #[inline]
    pub(crate) fn look(&self, piece: usize) -> Go {
        let Stance { cell, sought, level, way } = self.pieces[piece];
        let level = if cell == sought { level } else { 0 };
        let (from, sits_out) = (usize::from(sought), self.bottom_only && level > 0);
        let way = way ^ u8::from(!sits_out && self.colours[beside(from, way)] >= BLUE);
        let to = Some(beside(from, way))
            .filter(|&to| !sits_out && self.colours[to] < BLUE)
            .unwrap_or(from);
        let (lifted, base) = ([level, self.heights[from]], self.heights[to]);
        let (reverses, ends) =
            (self.colours[to] == RED, to != from && base + lifted[1] - level >= 4);
        Go { piece, from, to, lifted, base, way, reverses, ends, sits_out }
    }

    /// Turns these levels of a cell upside down.
    pub(crate) fn flip(&mut self, cell: usize, [low, high]: [u8; 2]) {
        for stance in &mut self.pieces[..self.count] {
            if usize::from(stance.cell) == cell && (low..high).contains(&stance.level) {
                stance.level = low + high - 1 - stance.level;
            }
        }
    }

    /// Returns whether the game ends.
    #[inline]
    pub(crate) fn play(&mut self, go: &Go) -> bool {
        self.pieces[go.piece].way = go.way;
        if go.to == go.from {
            return go.ends;
        }
        let [low, high] = go.lifted;
        for stance in &mut self.pieces[..self.count] {
            let (cell, level) = (usize::from(stance.cell), stance.level);
            if cell == go.from && (low..high).contains(&level) {
                let rank = if go.reverses { high - 1 - level } else { level - low };
                (stance.cell, stance.sought, stance.level) =
                    (go.to as u16, go.to as u16, go.base + rank);
            } else if cell == go.from && level >= high {
                stance.level -= high - low;
            } else if cell == go.to && level >= go.base {
                stance.level += high - low;
            }
        }
        self.heights[go.from] -= high - low;
        self.heights[go.to] += high - low;
        go.ends
    }
}
