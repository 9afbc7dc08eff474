//! 2048 (problem 12100) and its ten-move sibling (12094).

mod array;
mod board;
pub(crate) mod bytes;
mod explain;
mod faults;
mod generate;
mod laws;
mod lines;
pub(crate) mod lockstep;
mod marked;
mod packed;
mod prove;
mod search;
mod shrink;
mod stack;
mod text;

use std::time::Duration;

use arbitrary::{Arbitrary, Unstructured};
use fastrand::Rng;

pub use array::Array;
pub use board::{Board, Rules};
pub use packed::Packed;
pub use search::Engine;
pub use stack::Stack;

use crate::puzzle::replay::Explanation;
use crate::puzzle::{
    Answer, Bound, Disagreement, Fault, Info, Proof, Puzzle, Range, Shape, Size, Solver,
};
use crate::text::{Numbers, ParseError};
use faults::Model;

const EASY: Info = Info {
    name: "2048",
    problem_number: "12100",
    description: "2048 (Easy): five moves",
    item: "tile",
    is_sibling: false,
    time_limit: Duration::from_secs(1),
    memory_limit_mb: 512,
    fuzz_targets: &["slide_2048", "solve_2048"],
    suite: include_str!("suite.txt"),
};

const HARD: Info = Info {
    name: "2048-hard",
    problem_number: "12094",
    description: "2048 (Hard): ten moves",
    is_sibling: true,
    suite: include_str!("suite-hard.txt"),
    ..EASY
};

impl Puzzle for Rules {
    type Case = Board;
    type Model = Model;

    fn info(self) -> &'static Info {
        if self == Self::EASY { &EASY } else { &HARD }
    }

    fn read(numbers: &mut Numbers) -> Result<Board, ParseError> {
        text::read(numbers)
    }

    fn breach(board: &Board, range: Range) -> Option<String> {
        text::breach(board, range)
    }

    fn size(board: &Board) -> Size {
        Size { side: board.side, items: board.tiles().count() }
    }

    fn solve(self, board: &Board) -> Answer {
        Packed::default().solve(board, self).into()
    }

    fn solvers(self) -> Vec<Solver<Board>> {
        fn solver(
            rules: Rules,
            name: &'static str,
            engine: impl Engine + 'static,
        ) -> Solver<Board> {
            let solve = Box::new(move |board: &Board| engine.solve(board, rules).into());
            Solver { name, solve }
        }
        let mut solvers = vec![
            solver(self, "array", Array),
            solver(self, "stack", Stack),
            solver(self, "packed", Packed::default()),
        ];
        solvers.extend(Packed::available().map(|packed| solver(self, packed.name(), packed)));
        solvers
    }

    fn compare(self, board: &Board, fault: Option<Model>) -> Result<(), Disagreement> {
        lockstep::Lockstep::built_in(fault).compare(board, self)
    }

    fn faults(self) -> Vec<Fault<Model>> {
        faults::catalogue(self)
    }

    fn solve_wrongly(self, board: &Board, fault: Model) -> Answer {
        fault.solve(board, self)
    }

    fn is_costly(self, board: &Board) -> bool {
        self == Self::HARD && board.side > 6
    }

    fn check_shape(shape: Shape) -> Result<(), String> {
        generate::check_shape(shape)
    }

    fn generate(self, rng: &mut Rng, range: Range, shape: Shape) -> Board {
        generate::aimed(self, rng, range, shape)
    }

    fn generate_uniform(rng: &mut Rng) -> Board {
        generate::uniform(rng)
    }

    fn generate_with_answer(
        self,
        rng: &mut Rng,
        shape: Shape,
        answer: Answer,
    ) -> Result<Board, String> {
        generate::with_answer(self, rng, shape, answer)
    }

    fn boundary_cases(self, rng: &mut Rng) -> Vec<(String, Board)> {
        generate::boundary_cases(self, rng)
    }

    fn clutter(self, board: &Board) -> u64 {
        shrink::clutter(board)
    }

    fn shrink_steps(self, board: &Board) -> impl Iterator<Item = Board> {
        shrink::steps(board)
    }

    fn smaller_lookalikes(self, board: &Board, _: Range, rng: Rng) -> impl Iterator<Item = Board> {
        shrink::lookalikes(self, board, rng)
    }

    fn decode_artifact(self, target: &str, artifact: &[u8]) -> Vec<Board> {
        let input = Unstructured::new(artifact);
        let boards = match target {
            "slide_2048" => bytes::Slides::arbitrary_take_rest(input).map(|slides| slides.boards()),
            _ => Board::arbitrary_take_rest(input).map(|board| vec![board]),
        };
        boards.unwrap_or_default()
    }

    fn encode_artifact(self, target: &str, board: &Board, rng: &mut Rng) -> Vec<u8> {
        match target {
            "slide_2048" => bytes::Slides::encode(board, rng),
            _ => bytes::encode(board),
        }
    }

    fn proofs(self, fault: Option<Model>, bound: Bound) -> Vec<Proof> {
        prove::proofs(self, fault, bound)
    }

    fn explain(self, board: &Board, fault: Option<Model>) -> Explanation {
        explain::explain(self, board, fault)
    }

    fn trace(self, board: &Board, fault: Option<Model>) -> Vec<String> {
        explain::trace(self, board, fault)
    }
}
