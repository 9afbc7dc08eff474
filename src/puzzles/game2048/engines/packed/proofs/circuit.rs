//! Gates on bits and bytes, and a solver that looks for inputs to them.

use std::array::from_fn;
use std::cell::RefCell;
use std::collections::HashMap;

use batsat::{BasicSolver, Lit, SolverInterface, lbool};

/// Twice the number of a gate, plus one if it is negated. Gate 0 is false.
pub(super) type Bit = u32;
/// The lowest bit comes first.
pub(super) type Byte = [Bit; 8];

pub(super) const FALSE: Bit = 0;
pub(super) const TRUE: Bit = 1;

pub(super) fn constant(value: u8) -> Byte {
    from_fn(|bit| Bit::from(value >> bit & 1))
}

/// The value of a byte that was made from constants alone.
pub(super) fn value(byte: Byte) -> u8 {
    byte.iter().rev().fold(0, |value, &bit| value << 1 | bit as u8)
}

/// Constants are folded, so on constants it is a plain evaluator.
#[derive(Default)]
pub(super) struct Circuit {
    /// From gate 1 on: an input, or "if the first then the second else the third".
    gates: RefCell<Vec<Option<[Bit; 3]>>>,
    known: RefCell<HashMap<[Bit; 3], Bit>>,
}

impl Circuit {
    fn add(&self, gate: Option<[Bit; 3]>) -> Bit {
        self.gates.borrow_mut().push(gate);
        2 * self.gates.borrow().len() as Bit
    }

    pub(super) fn input(&self) -> Bit {
        self.add(None)
    }

    pub(super) fn choose(&self, test: Bit, yes: Bit, no: Bit) -> Bit {
        match [test, yes, no] {
            [TRUE, ..] => yes,
            [FALSE, ..] => no,
            _ if yes == no => yes,
            [_, TRUE, FALSE] => test,
            [_, FALSE, TRUE] => test ^ 1,
            gate => *self.known.borrow_mut().entry(gate).or_insert_with(|| self.add(Some(gate))),
        }
    }

    pub(super) fn and(&self, a: Bit, b: Bit) -> Bit {
        if a == b { a } else { self.choose(a.min(b), a.max(b), FALSE) }
    }

    pub(super) fn or(&self, a: Bit, b: Bit) -> Bit {
        self.and(a ^ 1, b ^ 1) ^ 1
    }

    pub(super) fn xor(&self, a: Bit, b: Bit) -> Bit {
        if a == b { FALSE } else { self.choose(a.min(b), a.max(b) ^ 1, a.max(b)) }
    }

    pub(super) fn any(&self, bits: impl IntoIterator<Item = Bit>) -> Bit {
        bits.into_iter().fold(FALSE, |any, bit| self.or(any, bit))
    }

    pub(super) fn select(&self, test: Bit, yes: Byte, no: Byte) -> Byte {
        from_fn(|bit| self.choose(test, yes[bit], no[bit]))
    }

    pub(super) fn differ(&self, a: Byte, b: Byte) -> Bit {
        self.any(a.into_iter().zip(b).map(|(a, b)| self.xor(a, b)))
    }

    /// The sum, and the carry out of it.
    pub(super) fn sum(&self, a: Byte, b: Byte, mut carry: Bit) -> (Byte, Bit) {
        let sum = from_fn(|bit| {
            let half = self.xor(a[bit], b[bit]);
            let sum = self.xor(half, carry);
            carry = self.choose(half, carry, a[bit]);
            sum
        });
        (sum, carry)
    }

    /// The difference, and whether `a` is at least `b`.
    pub(super) fn difference(&self, a: Byte, b: Byte) -> (Byte, Bit) {
        self.sum(a, b.map(|bit| bit ^ 1), TRUE)
    }

    /// Looks for inputs that make all of `given` true, and one of `wrongs`. Returns those bytes.
    pub(super) fn solve(&self, given: &[Bit], wrongs: &[Bit], bytes: &[Byte]) -> Option<Vec<u8>> {
        let (mut solver, gates) = (BasicSolver::default(), self.gates.borrow());
        let variables: Vec<_> = (0..=gates.len()).map(|_| solver.new_var_default()).collect();
        let literal = |bit: Bit| Lit::new(variables[bit as usize / 2], bit & 1 == 0);
        let require = |solver: &mut BasicSolver, bits: &[Bit]| {
            solver.add_clause_reuse(&mut bits.iter().copied().map(literal).collect());
        };
        given.iter().chain(&[TRUE]).for_each(|&bit| require(&mut solver, &[bit]));
        for (out, gate) in (2..).step_by(2).zip(gates.iter()) {
            let Some([test, yes, no]) = *gate else { continue };
            for flip in [0, 1] {
                let [yes, no, out] = [yes ^ flip, no ^ flip, out ^ flip ^ 1];
                for clause in [[test ^ 1, yes, out], [test, no, out], [yes, no, out]] {
                    require(&mut solver, &clause);
                }
            }
        }
        // One at a time, so that each that is ruled out helps with the next.
        for &wrong in wrongs {
            if solver.solve_limited(&[literal(wrong)]) != lbool::FALSE {
                let read = |bit: Bit| Bit::from(solver.value_lit(literal(bit)) == lbool::TRUE);
                return Some(bytes.iter().map(|byte| value(byte.map(read))).collect());
            }
            require(&mut solver, &[wrong ^ 1]);
        }
        None
    }
}
