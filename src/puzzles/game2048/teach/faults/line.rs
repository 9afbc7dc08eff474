//! Wrong ways to slide one line.

use crate::puzzles::game2048::board::Tile;
use crate::puzzles::game2048::teach::marked::Marked;

/// Where a gap makes a program forget that a tile has merged.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gap {
    /// `2 0 2 4`
    InsidePair,
    /// `2 2 0 4`
    AfterPair,
    Either,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LineSlip {
    /// A merged tile takes in the next one: `2 2 4` gives `8`.
    MergesAgain,
    /// It also merges with the one before: `4 2 2` gives `8`.
    Cascades,
    MergesAgainAcross(Gap),
    PairsFromFarEnd,
    OnlyTouchingMerge,
    OneMerge,
    /// Looks past at most this many other tiles for a partner.
    MergesPast(usize),
    LeavesGapAfterMerge,
    /// Each tile moves by one cell at most.
    OneCell,
    /// The tiles end at the right wall, in the wrong order.
    Reversed,
}

impl LineSlip {
    /// Slides `line` towards index 0 into `out`, which starts empty.
    pub(crate) fn slide<T: Tile>(self, line: &[T], out: &mut [T]) {
        let mut tiles: Vec<T> = line.iter().copied().filter(|tile| !tile.is_empty()).collect();
        match self {
            Self::MergesAgain => return merge_again(line, out, |_, _| true),
            Self::MergesAgainAcross(gap) => {
                return merge_again(line, out, |inside, after| match gap {
                    Gap::InsidePair => inside,
                    Gap::AfterPair => after,
                    Gap::Either => inside || after,
                });
            }
            Self::Cascades => {
                while let Some(first) = first_pair(&tiles) {
                    tiles[first] = tiles.remove(first + 1).doubled();
                }
            }
            Self::OneMerge => {
                if let Some(first) = first_pair(&tiles) {
                    tiles[first] = tiles.remove(first + 1).doubled();
                }
            }
            Self::PairsFromFarEnd => {
                tiles.reverse();
                merge_in_place(&mut tiles, 0);
                tiles.reverse();
            }
            Self::OnlyTouchingMerge => {
                tiles = line.to_vec();
                merge_in_place(&mut tiles, 0);
            }
            Self::OneCell => {
                out.copy_from_slice(line);
                for at in 1..out.len() {
                    if !out[at].is_empty()
                        && (out[at - 1].is_empty() || out[at - 1].equals(out[at]))
                    {
                        let tile = std::mem::take(&mut out[at]);
                        out[at - 1] = if out[at - 1].is_empty() { tile } else { tile.doubled() };
                    }
                }
                return;
            }
            Self::Reversed => {
                merge_in_place(&mut tiles, 0);
                tiles.reverse();
            }
            Self::MergesPast(blockers) => merge_in_place(&mut tiles, blockers),
            Self::LeavesGapAfterMerge => {
                merge_in_place(&mut tiles, 0);
                return out[..tiles.len()].copy_from_slice(&tiles);
            }
        }
        for (slot, tile) in out.iter_mut().zip(tiles.into_iter().filter(|tile| !tile.is_empty())) {
            *slot = tile;
        }
    }
}

fn first_pair<T: Tile>(tiles: &[T]) -> Option<usize> {
    tiles.windows(2).position(|pair| pair[0].equals(pair[1]))
}

/// Merges each tile with an equal one among the next `blockers + 1` cells, and leaves a gap.
fn merge_in_place<T: Tile>(tiles: &mut [T], blockers: usize) {
    for first in 0..tiles.len() {
        if tiles[first].is_empty() {
            continue;
        }
        let mut reach = (first + 1..tiles.len()).take(blockers + 1);
        if let Some(second) =
            reach.find(|&at| !tiles[at].is_empty() && tiles[at].equals(tiles[first]))
        {
            tiles[first] = tiles[first].doubled();
            tiles[second] = T::default();
        }
    }
}

/// `forgets` learns whether a gap lay inside the merged pair, and whether one lies after it.
fn merge_again<T: Tile>(line: &[T], out: &mut [T], forgets: impl Fn(bool, bool) -> bool) {
    let (mut length, mut gap) = (0, false);
    let mut merged_across_gap: Option<bool> = None;
    for &tile in line {
        if tile.is_empty() {
            gap = true;
            continue;
        }
        let open = merged_across_gap.is_none_or(|inside| forgets(inside, gap));
        if length > 0 && open && out[length - 1].equals(tile) {
            out[length - 1] = tile.doubled();
            merged_across_gap = Some(gap);
        } else {
            out[length] = tile;
            length += 1;
            merged_across_gap = None;
        }
        gap = false;
    }
}

/// How a program merges, when it leaves the tile that it merged from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum KeptSource {
    /// Each tile walks to the wall cell by cell, and stops at a tile or looks on past it.
    Walking { stops: bool },
    /// The tiles are closed up first. The second of a pair may be asked again.
    ClosedUp { skips: bool },
    /// Each tile jumps to the next free place, so the one that merges stays where it was.
    Jumping,
}

impl KeptSource {
    pub(crate) fn slide(self, line: &[Marked], out: &mut [Marked]) {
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
                            out[at - 1] = out[at].doubled();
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
                        out[at - 1] = out[at].doubled();
                    }
                    at += 1 + usize::from(merges && skips);
                }
            }
            Self::Jumping => {
                let mut next = 0;
                for at in (1..line.len()).filter(|&at| !line[at].is_empty()) {
                    if out[next].equals(line[at]) {
                        (out[next], next) = (line[at].doubled(), next + 1);
                    } else {
                        next += usize::from(!out[next].is_empty());
                        out[at] = Marked::default();
                        out[next] = line[at];
                    }
                }
            }
        }
    }
}

/// Where "already merged" marks stay from move to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum KeptMarks {
    /// In an array beside the board: nothing merges into that cell again.
    Cells,
    /// In the tile, which never merges again.
    Tiles,
    /// In the tile, but only the one nearer the wall is asked.
    TargetTiles,
}

impl KeptMarks {
    pub(crate) fn slide(self, line: &[Marked], out: &mut [Marked]) {
        let on_cells = self == Self::Cells;
        if on_cells {
            for (slot, cell) in out.iter_mut().zip(line) {
                *slot = slot.with_mark(cell.is_marked());
            }
        }
        let mut length = 0;
        for &tile in line.iter().filter(|tile| !tile.is_empty()) {
            let spent = self == Self::Tiles && tile.is_marked();
            if length > 0 && !spent && !out[length - 1].is_marked() && out[length - 1].equals(tile)
            {
                out[length - 1] = tile.doubled();
            } else {
                out[length] = if on_cells { tile.with_mark(out[length].is_marked()) } else { tile };
                length += 1;
            }
        }
    }
}
