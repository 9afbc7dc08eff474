//! Line routines that are wrong from the ground up. Each slides `line` towards index 0 into `out`,
//! which starts empty.

use crate::game2048::board::Tile;

/// A tile that has merged has this bit, in the programs that keep such marks.
pub(crate) const MARK: u32 = 1 << 31;
/// A fault that makes tiles out of nothing stops here, where a real program overflows or goes on.
pub(crate) const LARGEST_TILE: u32 = MARK / 2;

fn doubled(tile: u32) -> u32 {
    (2 * tile).min(LARGEST_TILE)
}

/// Which tiles pair up, and in what order they end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pairing {
    FromFarEnd,
    /// Looks past at most this many other tiles for a partner.
    Past(usize),
    /// The tiles end at the right wall, in the wrong order.
    Reversed,
}

impl Pairing {
    pub(crate) fn slide<T: Tile>(self, line: &[T], out: &mut [T]) {
        let mut tiles: Vec<T> = line.iter().copied().filter(|tile| !tile.is_empty()).collect();
        let blockers = if let Self::Past(blockers) = self { blockers } else { 0 };
        if self == Self::FromFarEnd {
            tiles.reverse();
        }
        for first in 0..tiles.len() {
            let mut reach = (first + 1..tiles.len()).take(blockers + 1);
            if let Some(second) =
                reach.find(|&at| !tiles[at].is_empty() && tiles[at].equals(tiles[first]))
            {
                (tiles[first], tiles[second]) = (tiles[first].doubled(), T::default());
            }
        }
        if blockers == 0 {
            tiles.reverse();
        }
        tiles.retain(|tile| !tile.is_empty());
        out[..tiles.len()].copy_from_slice(&tiles);
    }
}

/// How a program merges, when it leaves the tile that it merged from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KeptSource {
    /// Each tile walks to the wall cell by cell, and stops at a tile or looks on past it.
    Walking { stops: bool },
    /// The tiles are closed up first. The second of a pair may be asked again.
    ClosedUp { skips: bool },
    /// Each tile jumps to the next free place, so the one that merges stays where it was.
    Jumping,
}

impl KeptSource {
    pub(crate) fn slide(self, line: &[u32], out: &mut [u32]) {
        out.copy_from_slice(line);
        match self {
            Self::Walking { stops } => {
                for start in (1..line.len()).filter(|&start| !line[start].is_empty()) {
                    for at in (1..=start).rev() {
                        if out[at - 1].is_empty() {
                            out.swap(at - 1, at);
                            continue;
                        }
                        if out[at - 1].equals(out[at]) {
                            out[at - 1] = doubled(out[at]);
                        }
                        if stops {
                            break;
                        }
                    }
                }
            }
            Self::ClosedUp { skips } => {
                out.sort_by_key(|tile| tile.is_empty());
                let mut at = 1;
                while at < out.len() && !out[at].is_empty() {
                    let merges = out[at - 1].equals(out[at]);
                    if merges {
                        out[at - 1] = doubled(out[at]);
                    }
                    at += 1 + usize::from(merges && skips);
                }
            }
            Self::Jumping => {
                let mut next = 0;
                for at in (1..line.len()).filter(|&at| !line[at].is_empty()) {
                    if out[next].equals(line[at]) {
                        (out[next], next) = (doubled(line[at]), next + 1);
                    } else {
                        next += usize::from(!out[next].is_empty());
                        out[at] = 0;
                        out[next] = line[at];
                    }
                }
            }
        }
    }
}

/// Where "already merged" marks stay from move to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KeptMarks {
    /// In an array beside the board: nothing merges into that cell again.
    Cells,
    /// In the tile, which never merges again.
    Tiles,
    /// In the tile, but only the one nearer the wall is asked.
    TargetTiles,
}

impl KeptMarks {
    pub(crate) fn slide(self, line: &[u32], out: &mut [u32]) {
        let of_cell = if self == Self::Cells { MARK } else { 0 };
        out.iter_mut().zip(line).for_each(|(slot, cell)| *slot = cell & of_cell);
        let mut length = 0;
        for &tile in line.iter().filter(|&&tile| tile & !MARK > 0) {
            let is_spent = self == Self::Tiles && tile & MARK != 0;
            if length > 0 && !is_spent && out[length - 1] == tile & !MARK {
                out[length - 1] = doubled(tile & !MARK) | MARK;
            } else {
                out[length] |= tile & !of_cell;
                length += 1;
            }
        }
    }
}
