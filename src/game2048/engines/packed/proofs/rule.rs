//! What `array`'s routine does, as a circuit.

use twinboard_core::spec::extras::hash_of;

use super::circuit::{Bit, Byte, Circuit, FALSE, TRUE, constant, value};
use crate::game2048::engines::array;
use crate::game2048::engines::packed::grid::tile_of;

/// One cell, once the routine has dealt with it.
pub(super) struct Dealt {
    is_filled: Bit,
    /// Its tile, doubled if it merges.
    pub(super) written: Byte,
    pub(super) merges: Bit,
    pub(super) may_merge: Bit,
    /// Bit `n` says that `n` tiles are out by now, so that this one is in place `n - 1`.
    pub(super) count: Vec<Bit>,
}

pub(super) fn deal(c: &Circuit, line: &[Byte]) -> Vec<Dealt> {
    let (mut count, mut last, mut may_merge) = (vec![TRUE], [FALSE; 8], FALSE);
    let next = |&tile: &Byte| {
        let is_filled = c.any(tile);
        let merges = c.and(c.and(is_filled, may_merge), c.differ(tile, last) ^ 1);
        let is_added = c.and(is_filled, merges ^ 1);
        let was = |it: usize| count.get(it).copied().unwrap_or(FALSE);
        let is = |it: usize| c.choose(is_added, was(it.wrapping_sub(1)), was(it));
        count = (0..=count.len()).map(is).collect();
        last = c.select(is_filled, tile, last);
        may_merge = c.choose(is_filled, is_added, may_merge);
        let written = c.sum(tile, [FALSE; 8], merges).0;
        Dealt { is_filled, written, merges, may_merge, count: count.clone() }
    };
    line.iter().map(next).collect()
}

/// What `place` holds once each tile has gone its distance modulo `period`. With a period that no
/// distance reaches, that is the result of the slide.
pub(super) fn held(c: &Circuit, cells: &[Dealt], place: usize, period: usize) -> Byte {
    let write = |held: Byte, (from, cell): (usize, &Dealt)| {
        let counts = (1..=from + 1).filter(|count| (from + 1 - count) % period == from - place);
        let is_here = c.and(cell.is_filled, c.any(counts.map(|count| cell.count[count])));
        c.select(is_here, cell.written, held)
    };
    cells.iter().enumerate().skip(place).fold([FALSE; 8], write)
}

pub(super) fn result(c: &Circuit, cells: &[Dealt]) -> Vec<Byte> {
    (0..cells.len()).map(|place| held(c, cells, place, usize::MAX)).collect()
}

pub(super) fn tiles(codes: &[u8]) -> Vec<u32> {
    codes.iter().map(|&code| tile_of(code.min(32))).collect()
}

pub(super) fn by_array(codes: &[u8]) -> Vec<u32> {
    let mut out = vec![0; codes.len()];
    array::slide_line(&tiles(codes), &mut out);
    out
}

/// Holds the circuit to `array` itself, on lines of four values: all of them, or 4,096 drawn ones.
pub(crate) fn check_rule(length: usize) -> Result<(), String> {
    let c = &Circuit::default();
    for number in 0..1 << (2 * length.min(6)) {
        let digits = if length <= 6 { number } else { hash_of(number) };
        let codes: Vec<u8> = (0..length).map(|cell| (digits >> (2 * cell)) as u8 & 3).collect();
        let line: Vec<Byte> = codes.iter().copied().map(constant).collect();
        let out: Vec<u8> = result(c, &deal(c, &line)).into_iter().map(value).collect();
        if tiles(&out) != by_array(&codes) {
            return Err(format!("array does not follow the rule on the line {:?}", tiles(&codes)));
        }
    }
    Ok(())
}
