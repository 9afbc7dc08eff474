//! The two halves of the proof of the packed lane code.

use twinboard_core::spec::extras::Proof;

use crate::game2048::Packed;
use crate::game2048::engines::packed::proofs::{check_rule, check_slide};

pub(crate) fn slide(longest: usize) -> Proof {
    Proof {
        title: "the packed lane slide follows the rule, by a SAT solver",
        covers: format!(
            "the real code on symbolic bits: every line of 1 to {longest} cells and tiles up to 2^30, both ways, whichever hops the other lanes ask for; its tiles, length, top tile and merges. A case is one length"
        ),
        assumes: "the solver is right, and the rule's circuit is array's routine, which is checked on every line of up to 6 cells and four values, and on 4,096 of each longer length. packed-avx512 slides by other code",
        parts: longest as u64,
        check_part: Box::new(|part| {
            let length = part as usize + 1;
            check_rule(length).and_then(|()| check_slide(length)).map(|()| 1)
        }),
    }
}

pub(crate) fn operations() -> Proof {
    let back_ends: Vec<Packed> = Packed::available().collect();
    Proof {
        title: "each lane operation is the circuit that the solver saw",
        covers: "the portable operations, and AVX2's where the processor has them: every pair of bytes in every lane; for those that join the lanes, every byte in each lane against three backgrounds".to_owned(),
        assumes: "an operation on pairs treats each lane on its own",
        parts: back_ends.len() as u64,
        check_part: Box::new(move |part| {
            let packed = back_ends[part as usize];
            packed.check_operations().map_err(|witness| format!("in {}, {witness}", packed.name()))
        }),
    }
}
