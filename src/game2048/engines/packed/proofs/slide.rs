//! Shows that the lane slide follows the rule, on every line of one length.
//!
//! Asked outright, the solver reaches about nine cells. So it is led there by hints: the count
//! after each cell, and the line after each hop. It proves those too, and passes over a false one.

use std::array::from_fn;

use super::circuit::{Bit, Byte, FALSE, Prover, constant};
use super::rule::{Dealt, by_array, deal, held, result, tiles};
use super::symbolic::Symbolic;
use crate::game2048::engines::packed::grid::Grid;
use crate::game2048::engines::packed::lanes;
use crate::game2048::engines::packed::lanes::Lanes;

/// Codes have five bits, which is every tile up to 2^30.
const CODE_BITS: usize = 5;
const HOPS: usize = 5;

/// One lane of a real slide.
struct Slide {
    out: Vec<Byte>,
    /// Whether this lane asks for each hop.
    asks: [Bit; HOPS],
    height: Byte,
    merges: Byte,
    top: Byte,
}

/// Slides `line`, or its reverse in a mirror, with only the first few hops.
fn slide(v: &Symbolic, line: &[Byte], mirror: bool, hops: usize) -> Slide {
    let mut grid = Grid { height: line.len(), width: 1, ..Grid::default() };
    grid.rows.iter_mut().zip(line).for_each(|(row, &tile)| *row = v.store(tile));
    if mirror {
        grid.rows[..line.len()].reverse();
    }
    let mut out = Grid::default();
    v.denials.set(u32::MAX << hops);
    lanes::slide(v, &grid, mirror, &mut out);
    let out = out.rows[..line.len()].iter().map(|row| v.load(row)).collect();
    let [a, b, c, d, e, height, merges, top] = v.questions.take()[..] else {
        panic!("the slide no longer asks about five hops, its height, its merges and its top");
    };
    Slide { out, asks: [a, b, c, d, e].map(|mask| mask[7]), height, merges, top }
}

/// Whether the length, the merges and the top tile that `slid` tells are those of `cells`.
fn tells_truly(v: &Symbolic, prover: &mut Prover, slid: &Slide, cells: &[Dealt]) -> bool {
    let (c, last) = (&v.circuit, &cells[cells.len() - 1]);
    let (out, has_merged) = (result(c, cells), c.any(cells.iter().map(|cell| cell.merges)));
    let others: Vec<Bit> = out.iter().map(|&tile| c.differ(slid.top, tile)).collect();
    let mut counts = (0..).zip(&last.count);
    counts.all(|(count, &is_it)| prover.shows_equal(&[is_it], slid.height, constant(count)))
        && prover.shows_equal(&[], slid.merges, [has_merged; 8])
        && out.iter().all(|&tile| prover.rules_out(&[c.difference(slid.top, tile).1 ^ 1]))
        && prover.rules_out(&others)
}

fn give_hints(v: &Symbolic, prover: &mut Prover, line: &[Byte]) -> Option<()> {
    let c = &v.circuit;
    for length in 1..=line.len() {
        let (cells, slid) = (deal(c, &line[..length]), slide(v, &line[..length], false, 0));
        let (last, out) = (&cells[length - 1], result(c, &cells));
        let waiting =
            line[..length].iter().fold([FALSE; 8], |old, &new| c.select(c.any(new), new, old));
        prover.shows_equal(&[], slid.out[length - 1], last.written).then_some(())?;
        prover.rules_out(&last.count.iter().map(|bit| bit ^ 1).collect::<Vec<_>>());
        prover.rules_out(&[last.count[0], last.may_merge]);
        for (count, &is_it) in last.count.iter().enumerate() {
            last.count[..count].iter().for_each(|&other| _ = prover.rules_out(&[is_it, other]));
            out[count..]
                .iter()
                .for_each(|&tile| _ = prover.shows_equal(&[is_it], tile, [FALSE; 8]));
            if count > 0 {
                prover.shows_equal(&[is_it, last.may_merge], out[count - 1], waiting);
            }
        }
        tells_truly(v, prover, &slid, &cells).then_some(())?;
    }
    let cells = deal(c, line);
    for hops in 1..=HOPS {
        for (place, &tile) in slide(v, line, false, hops).out.iter().enumerate() {
            let expected = held(c, &cells, place, 1 << hops);
            // One count at a time, since that bounds the distances of all the cells near it.
            cells[place]
                .count
                .iter()
                .all(|&it| prover.shows_equal(&[it], tile, expected))
                .then_some(())?;
            prover.shows_equal(&[], tile, expected);
        }
    }
    Some(())
}

/// Other lanes may ask for a hop that this one does not, so each is shown to change nothing then.
pub(crate) fn check_slide(length: usize) -> Result<(), String> {
    let v = &Symbolic::default();
    let (c, mut prover) = (&v.circuit, Prover::new(&v.circuit));
    let cell = |_| from_fn(|bit| if bit < CODE_BITS { c.input() } else { FALSE });
    let line: Vec<Byte> = (0..length).map(cell).collect();
    give_hints(v, &mut prover, &line);

    let (cells, stages) = (
        deal(c, &line),
        [false, true]
            .map(|mirror| from_fn::<Slide, { HOPS + 1 }, _>(|hops| slide(v, &line, mirror, hops))),
    );
    for (stages, way) in stages.iter().zip(["", " in a mirror"]) {
        let mut is_same = |given: &[Bit], a: &[Byte], b: &[Byte]| {
            a.iter().zip(b).all(|(&a, &b)| prover.shows_equal(given, a, b))
        };
        let whole = &stages[HOPS];
        let problem = if !is_same(&[], &whole.out, &result(c, &cells)) {
            "its tiles differ"
        } else if !stages
            .windows(2)
            .zip(whole.asks)
            .all(|(it, asks)| is_same(&[asks ^ 1], &it[0].out, &it[1].out))
        {
            "it does not ask for a hop that it needs"
        } else if !tells_truly(v, &mut prover, whole, &cells) {
            "it tells a wrong length, top tile or merge"
        } else {
            continue;
        };
        let read = |bytes: &[Byte]| bytes.iter().map(|&it| prover.read(it)).collect::<Vec<u8>>();
        let (line, out) = (read(&line), tiles(&read(&whole.out)));
        return Err(format!(
            "the line {:?}, pushed left\narray gives {:?}\npacked{way} gives {out:?}: {problem}",
            tiles(&line),
            by_array(&line),
        ));
    }
    Ok(())
}
