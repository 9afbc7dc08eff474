//! Shows that the lane slide follows the rule, on every line of one length.

use std::array::from_fn;

use super::super::grid::{Grid, tile_of};
use super::super::lanes::{self, Lanes};
use super::circuit::{Bit, Byte, Circuit, FALSE, TRUE, constant, value};
use super::symbolic::Symbolic;
use crate::puzzles::game2048::engines::array;

/// Codes have five bits, which is every tile up to 2^30.
const CODE_BITS: usize = 5;

/// What `array`'s routine does, with its write position as one bit for each value.
struct Rule {
    out: Vec<Byte>,
    /// After each cell: bit `n` says that `n` tiles have been written.
    counts: Vec<Vec<Bit>>,
    has_merged: Bit,
}

fn rule(c: &Circuit, line: &[Byte]) -> Rule {
    let (mut out, mut counts) = (vec![[FALSE; 8]; line.len()], Vec::new());
    let mut next: Vec<Bit> = (0..=line.len()).map(|it| Bit::from(it == 0)).collect();
    let (mut last, mut may_merge, mut has_merged) = ([FALSE; 8], FALSE, FALSE);
    for &tile in line {
        let is_filled = c.any(tile);
        let merges = c.and(c.and(is_filled, may_merge), c.differ(tile, last) ^ 1);
        let is_written = c.and(is_filled, merges ^ 1);
        let written = c.sum(tile, [FALSE; 8], merges).0;
        let before = |it: usize| it.checked_sub(1).map_or(FALSE, |it| next[it]);
        next = (0..next.len()).map(|it| c.choose(is_written, before(it), next[it])).collect();
        for (slot, &is_last) in out.iter_mut().zip(&next[1..]) {
            *slot = c.select(c.and(is_filled, is_last), written, *slot);
        }
        last = c.select(is_filled, tile, last);
        may_merge = c.choose(is_filled, is_written, may_merge);
        has_merged = c.or(has_merged, merges);
        counts.push(next.clone());
    }
    Rule { out, counts, has_merged }
}

fn by_array(codes: &[u8]) -> Vec<u32> {
    let (line, mut out): (Vec<u32>, _) = (tiles(codes), vec![0; codes.len()]);
    array::slide_line(&line, &mut out);
    out
}

fn tiles(codes: &[u8]) -> Vec<u32> {
    codes.iter().map(|&code| tile_of(code)).collect()
}

/// Holds the rule's circuit to `array` itself, on lines of four values: all of them, or as many
/// drawn ones.
pub(crate) fn check_rule(length: usize) -> Result<u64, String> {
    let lines = 1 << (2 * length.min(6));
    for number in 0..lines {
        let digits = if length <= 6 { number } else { twinboard::spec::extras::hash_of(number) };
        let codes: Vec<u8> = (0..length).map(|cell| (digits >> (2 * cell)) as u8 & 3).collect();
        let line: Vec<Byte> = codes.iter().copied().map(constant).collect();
        let out: Vec<u8> = rule(&Circuit::default(), &line).out.into_iter().map(value).collect();
        if tiles(&out) != by_array(&codes) {
            return Err(format!("array does not follow the rule on the line {:?}", tiles(&codes)));
        }
    }
    Ok(lines)
}

/// The real slide of `line`, or of its reverse in a mirror, and what it asked about all lanes.
fn slid(v: &Symbolic, line: &[Byte], mirror: bool) -> (Vec<Byte>, Vec<Byte>) {
    let mut grid = Grid { height: line.len(), width: 1, ..Grid::default() };
    grid.rows.iter_mut().zip(line).for_each(|(row, &tile)| *row = v.store(tile));
    if mirror {
        grid.rows[..line.len()].reverse();
    }
    let mut out = Grid::default();
    lanes::slide(v, &grid, mirror, &mut out);
    (out.rows[..line.len()].iter().map(|row| v.load(row)).collect(), v.questions.take())
}

/// Other lanes decide with this one which hops are made. Bit `i` of `skipped` leaves hop `i` out,
/// which happens only if this lane has no need of it.
pub(crate) fn check_slide(length: usize, skipped: u32) -> Result<u64, String> {
    let v = &Symbolic { denials: skipped, ..Symbolic::default() };
    let c = &v.circuit;
    let cell = |_| from_fn(|bit| if bit < CODE_BITS { c.input() } else { FALSE });
    let line: Vec<Byte> = (0..length).map(cell).collect();
    let ((out, questions), expected) = (slid(v, &line, false), rule(c, &line));
    let [ref hops @ .., height, merges, top] = questions[..] else {
        return Err("the slide no longer ends by asking for its height, merges and top".to_owned());
    };
    let is_skipped = |(hop, _): &(usize, _)| skipped >> hop & 1 == 1;
    let given: Vec<Bit> =
        hops.iter().enumerate().filter(is_skipped).map(|it| it.1[7] ^ 1).collect();

    let mut wrongs: Vec<Bit> =
        out.iter().zip(&expected.out).map(|(&a, &b)| c.differ(a, b)).collect();
    let is_other =
        |(count, &is_it): (usize, &Bit)| c.and(is_it, c.differ(height, constant(count as u8)));
    wrongs.extend(expected.counts[length - 1].iter().enumerate().map(is_other));
    wrongs.push(c.xor(merges[7], expected.has_merged));
    wrongs.extend(expected.out.iter().map(|&tile| c.difference(top, tile).1 ^ 1));
    wrongs.push(expected.out.iter().fold(TRUE, |all, &tile| c.and(all, c.differ(top, tile))));
    // In a mirror the circuit should be the same one, gate for gate.
    let (mirrored, asked) = slid(v, &line, true);
    let pairs = mirrored.iter().chain(&asked).zip(out.iter().chain(&questions));
    wrongs.extend(pairs.map(|(&a, &b)| c.differ(a, b)));

    let shown = [&line[..], &out, &mirrored, &[height, merges, top]].concat();
    let Some(codes) = c.solve(&given, &wrongs, &shown) else {
        return Ok(1);
    };
    let [line, out, mirrored] = from_fn(|at| &codes[at * length..][..length]);
    let [height, merges, top] = from_fn(|at| codes[3 * length + at]);
    let small = |codes: &[u8]| tiles(&codes.iter().map(|&it| it.min(32)).collect::<Vec<_>>());
    Err(format!(
        "the line {:?}, pushed left\narray gives {:?}\npacked gives {:?}\nand in a mirror {:?}\n\
         It counts {height} tiles, with {} on top, and {}.",
        tiles(line),
        by_array(line),
        small(out),
        small(mirrored),
        small(&[top])[0],
        if merges == 0 { "no merge" } else { "a merge" }
    ))
}
