//! One lane of a vector, as a circuit. A row's 32 bytes hold the numbers of its eight bits, and an
//! empty row is all false, so the lane code runs on it as it is.

use std::array::from_fn;
use std::cell::{Cell, RefCell};

use super::circuit::{Bit, Byte, Circuit, FALSE, TRUE, constant};
use crate::game2048::engines::packed::grid::Row;
use crate::game2048::engines::packed::lanes::Lanes;

#[derive(Default)]
pub(super) struct Symbolic {
    pub(super) circuit: Circuit,
    /// Each question about all lanes at once, in order: this lane's share of it.
    pub(super) questions: RefCell<Vec<Byte>>,
    /// Bit `i` says that the reply to question `i` is "no lane".
    pub(super) denials: Cell<u32>,
}

impl Symbolic {
    fn is_denied(&self, vector: Byte) -> bool {
        let mut questions = self.questions.borrow_mut();
        questions.push(vector);
        self.denials.get() >> (questions.len() - 1) & 1 == 1
    }
}

impl Lanes for &Symbolic {
    type Vector = Byte;

    fn load(self, row: &Row) -> Byte {
        from_fn(|bit| Bit::from_le_bytes(row.0.as_chunks().0[bit]))
    }
    fn store(self, vector: Byte) -> Row {
        Row(from_fn(|at| vector[at / 4].to_le_bytes()[at % 4]))
    }
    fn splat(self, byte: u8) -> Byte {
        constant(byte)
    }
    fn equal(self, a: Byte, b: Byte) -> Byte {
        [self.circuit.differ(a, b) ^ 1; 8]
    }
    fn and(self, a: Byte, b: Byte) -> Byte {
        from_fn(|bit| self.circuit.and(a[bit], b[bit]))
    }
    fn without(self, a: Byte, mask: Byte) -> Byte {
        self.and(a, mask.map(|bit| bit ^ 1))
    }
    fn or(self, a: Byte, b: Byte) -> Byte {
        from_fn(|bit| self.circuit.or(a[bit], b[bit]))
    }
    fn max(self, a: Byte, b: Byte) -> Byte {
        self.circuit.select(self.circuit.difference(a, b).1, a, b)
    }
    fn wrapping_sub(self, a: Byte, b: Byte) -> Byte {
        // Subtracting a mask adds its one bit, which is a far smaller circuit.
        match b == [b[0]; 8] {
            true => self.circuit.sum(a, [FALSE; 8], b[0]).0,
            false => self.circuit.difference(a, b).0,
        }
    }
    fn saturating_add(self, a: Byte, b: Byte) -> Byte {
        let (sum, carry) = self.circuit.sum(a, b, FALSE);
        self.circuit.select(carry, [TRUE; 8], sum)
    }
    fn saturating_sub(self, a: Byte, b: Byte) -> Byte {
        let (difference, fits) = self.circuit.difference(a, b);
        self.circuit.select(fits, difference, [FALSE; 8])
    }
    fn power(self, a: Byte) -> Byte {
        from_fn(|bit| self.equal(a, constant(bit as u8 + 1))[0])
    }
    fn bits(self, mask: Byte) -> u32 {
        u32::from(!self.is_denied(mask))
    }
    fn largest(self, a: Byte) -> u8 {
        u8::from(!self.is_denied(a))
    }
    fn sum(self, a: Byte) -> u32 {
        u32::from(!self.is_denied(a))
    }
}
