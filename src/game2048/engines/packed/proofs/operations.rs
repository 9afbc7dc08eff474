//! Compares a back end's lane operations with their circuits, on every pair of bytes in every lane.

use std::array::from_fn;

use super::circuit::{constant, value};
use super::symbolic::Symbolic;
use crate::game2048::engines::packed::grid::{LANES, Row};
use crate::game2048::engines::packed::lanes::Lanes;

type Operation<L> = fn(L, <L as Lanes>::Vector, <L as Lanes>::Vector) -> <L as Lanes>::Vector;

fn on_pairs<L: Lanes>() -> [(&'static str, Operation<L>); 8] {
    [
        ("equal", L::equal),
        ("and", L::and),
        ("without", L::without),
        ("or", L::or),
        ("max", L::max),
        ("wrapping_sub", L::wrapping_sub),
        ("saturating_add", L::saturating_add),
        ("saturating_sub", L::saturating_sub),
    ]
}

/// Returns how many results were compared, or the first that is wrong.
pub(crate) fn check<L: Lanes>(v: L) -> Result<u64, String> {
    let (model, mut compared) = (&Symbolic::default(), 0);
    let mut require = |name: &str, given: &[Row], actual: &[u8], expected: &[u8]| {
        compared += actual.len() as u64;
        let given: Vec<_> = given.iter().map(|row| row.0).collect();
        let witness = || format!("`{name}` of {given:?}\ngives {actual:?}\nand not {expected:?}");
        (actual == expected).then_some(()).ok_or_else(witness)
    };
    // Neighbouring lanes differ, and each lane meets every value.
    let row =
        |first: u8, step: u8| Row(from_fn(|it| first.wrapping_add(step.wrapping_mul(it as u8))));
    for ((name, real), (_, modelled)) in on_pairs::<L>().into_iter().zip(on_pairs::<&Symbolic>()) {
        let pairs = || (0..=u16::MAX).map(u16::to_be_bytes);
        let table: Vec<u8> =
            pairs().map(|[a, b]| value(modelled(model, constant(a), constant(b)))).collect();
        for [a, b] in pairs().map(|[a, b]| [row(a, 37), row(b, 101)]) {
            let expected: [u8; LANES] =
                from_fn(|lane| table[usize::from(u16::from_be_bytes([a.0[lane], b.0[lane]]))]);
            require(name, &[a, b], &v.store(real(v, v.load(&a), v.load(&b))).0, &expected)?;
        }
    }
    for byte in 0..=u8::MAX {
        require("splat", &[], &v.store(v.splat(byte)).0, &[byte; LANES])?;
        let small = Row(row(byte, 1).0.map(|it| it % 9));
        let powers = small.0.map(|it| value(model.power(constant(it))));
        require("power", &[small], &v.store(v.power(v.load(&small))).0, &powers)?;
        // One lane stands out, above or below the rest.
        for (lane, rest) in (0..LANES).flat_map(|it| [0, byte / 2, !byte].map(|rest| (it, rest))) {
            let tiles = Row(from_fn(|it| if it == lane { byte } else { rest }));
            require("largest", &[tiles], &[v.largest(v.load(&tiles))], &[byte.max(rest)])?;
            let sum = u32::from(byte) + 31 * u32::from(rest);
            require("sum", &[tiles], &v.sum(v.load(&tiles)).to_le_bytes(), &sum.to_le_bytes())?;
            let bits = u32::from(byte).rotate_left(lane as u32) ^ if rest == 0 { 0 } else { !0 };
            let mask = Row(from_fn(|it| 0xff * (bits >> it & 1) as u8));
            require("bits", &[mask], &v.bits(v.load(&mask)).to_le_bytes(), &bits.to_le_bytes())?;
        }
    }
    Ok(compared)
}
