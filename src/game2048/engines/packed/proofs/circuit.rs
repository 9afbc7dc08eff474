//! Gates on bits and bytes, and a solver that looks for inputs to them.

use std::array::from_fn;
use std::cell::RefCell;
use std::collections::HashMap;

use batsat::{BasicSolver, Lit, SolverInterface, Var, lbool};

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
}

/// Shows that gates of a circuit are never true. Each that it has shown helps with the next.
pub(super) struct Prover<'a> {
    circuit: &'a Circuit,
    solver: BasicSolver,
    /// The gates that the solver has been given so far.
    variables: Vec<Var>,
}

impl<'a> Prover<'a> {
    pub(super) fn new(circuit: &'a Circuit) -> Self {
        let mut solver = BasicSolver::default();
        let variables = vec![solver.new_var_default()];
        let mut prover = Self { circuit, solver, variables };
        prover.require(&[TRUE]);
        prover
    }

    fn literal(&self, bit: Bit) -> Lit {
        Lit::new(self.variables[bit as usize / 2], bit & 1 == 0)
    }

    fn require(&mut self, any: &[Bit]) {
        let mut clause = any.iter().map(|&bit| self.literal(bit)).collect();
        self.solver.add_clause_reuse(&mut clause);
    }

    /// Whether no inputs make all of `bits` true. If some do, [`Self::read`] shows them.
    pub(super) fn rules_out(&mut self, bits: &[Bit]) -> bool {
        for &gate in &self.circuit.gates.borrow()[self.variables.len() - 1..] {
            let out = 2 * self.variables.len() as Bit;
            self.variables.push(self.solver.new_var_default());
            let Some([test, yes, no]) = gate else { continue };
            for flip in [0, 1] {
                let [yes, no, out] = [yes ^ flip, no ^ flip, out ^ flip ^ 1];
                for clause in [[test ^ 1, yes, out], [test, no, out], [yes, no, out]] {
                    self.require(&clause);
                }
            }
        }
        let assumed: Vec<Lit> = bits.iter().map(|&bit| self.literal(bit)).collect();
        let is_impossible = self.solver.solve_limited(&assumed) == lbool::FALSE;
        if is_impossible {
            self.require(&bits.iter().map(|bit| bit ^ 1).collect::<Vec<_>>());
        }
        is_impossible
    }

    /// Whether two bytes are equal wherever all of `given` are true.
    pub(super) fn shows_equal(&mut self, given: &[Bit], a: Byte, b: Byte) -> bool {
        let mut ways = a.into_iter().zip(b).flat_map(|(a, b)| [[a, b ^ 1], [a ^ 1, b]]);
        ways.all(|[a, b]| a == b ^ 1 || self.rules_out(&[given, &[a, b]].concat()))
    }

    pub(super) fn read(&self, byte: Byte) -> u8 {
        value(byte.map(|bit| Bit::from(self.solver.value_lit(self.literal(bit)) == lbool::TRUE)))
    }
}
