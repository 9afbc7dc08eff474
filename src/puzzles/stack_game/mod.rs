//! The stack game (problem 17837) and its sibling where only bottom pieces move (17780).

mod bytes;
mod explain;
mod faults;
mod game;
mod generate;
mod index;
mod laws;
pub(crate) mod lockstep;
mod packed;
mod prove;
mod shrink;
mod sublist;
mod text;

use std::time::Duration;

use arbitrary::{Arbitrary, Unstructured};
use fastrand::Rng;

pub use game::{Colour, Engine, Game, Piece, Rules};
pub use index::Index;
pub use packed::Packed;
pub use sublist::Sublist;

use crate::puzzle::replay::Explanation;
use crate::puzzle::{
    Answer, Bound, Disagreement, Fault, Info, Proof, Puzzle, Range, Shape, Size, Solver,
};
use crate::text::{Numbers, ParseError};
use faults::{Faulty, Model};

const EVERY_PIECE: Info = Info {
    name: "stack-game",
    problem_number: "17837",
    description: "새로운 게임 2: every piece moves",
    item: "piece",
    is_sibling: false,
    time_limit: Duration::from_millis(500),
    memory_limit_mb: 512,
    fuzz_targets: &["stack_game"],
    suite: include_str!("suite.txt"),
};

const BOTTOM_ONLY: Info = Info {
    name: "stack-game-bottom",
    problem_number: "17780",
    description: "새로운 게임: only the bottom piece of a stack moves",
    is_sibling: true,
    suite: include_str!("suite-bottom.txt"),
    ..EVERY_PIECE
};

impl Puzzle for Rules {
    type Case = Game;
    type Model = Model;

    fn info(self) -> &'static Info {
        if self.bottom_only() { &BOTTOM_ONLY } else { &EVERY_PIECE }
    }

    fn read(numbers: &mut Numbers) -> Result<Game, ParseError> {
        text::read(numbers)
    }

    fn breach(game: &Game, range: Range) -> Option<String> {
        text::breach(game, range)
    }

    fn size(game: &Game) -> Size {
        Size { side: game.side, items: game.pieces.len() }
    }

    fn solve(self, game: &Game) -> Answer {
        Packed::new(game, self).answer().into()
    }

    fn solvers(self) -> Vec<Solver<Game>> {
        fn solver<E: Engine + 'static>(
            rules: Rules,
            name: &'static str,
            start: fn(&Game, Rules) -> E,
        ) -> Solver<Game> {
            let solve = Box::new(move |game: &Game| start(game, rules).answer().into());
            Solver { name, solve }
        }
        vec![
            solver(self, "sublist", Sublist::new),
            solver(self, "index", Index::new),
            solver(self, "packed", Packed::new),
        ]
    }

    fn compare(self, game: &Game, fault: Option<Model>) -> Result<(), Disagreement> {
        lockstep::compare_built_in(game, self, fault)
    }

    fn faults(self) -> Vec<Fault<Model>> {
        faults::catalogue(self)
    }

    fn solve_wrongly(self, game: &Game, fault: Model) -> Answer {
        Faulty::new(game, self, fault).answer().into()
    }

    fn check_shape(shape: Shape) -> Result<(), String> {
        generate::check_shape(shape)
    }

    fn generate(self, rng: &mut Rng, range: Range, shape: Shape) -> Game {
        generate::aimed(self, rng, range, shape)
    }

    fn generate_uniform(rng: &mut Rng) -> Game {
        generate::uniform(rng)
    }

    fn generate_with_answer(
        self,
        rng: &mut Rng,
        shape: Shape,
        answer: Answer,
    ) -> Result<Game, String> {
        generate::with_answer(self, rng, shape, answer)
    }

    fn boundary_cases(self, rng: &mut Rng) -> Vec<(String, Game)> {
        generate::boundary_cases(self, rng)
    }

    fn clutter(self, game: &Game) -> u64 {
        shrink::clutter(self, game)
    }

    fn shrink_steps(self, game: &Game) -> impl Iterator<Item = Game> {
        shrink::steps(self, game)
    }

    fn smaller_lookalikes(self, game: &Game, range: Range, rng: Rng) -> impl Iterator<Item = Game> {
        shrink::lookalikes(self, game, range, rng)
    }

    fn decode_artifact(self, _target: &str, artifact: &[u8]) -> Vec<Game> {
        Game::arbitrary_take_rest(Unstructured::new(artifact)).into_iter().collect()
    }

    fn encode_artifact(self, _target: &str, game: &Game, _: &mut Rng) -> Vec<u8> {
        bytes::encode(game)
    }

    fn proofs(self, fault: Option<Model>, bound: Bound) -> Vec<Proof> {
        prove::proofs(self, fault, bound)
    }

    fn explain(self, game: &Game, fault: Option<Model>) -> Explanation {
        explain::explain(self, game, fault)
    }

    fn trace(self, game: &Game, fault: Option<Model>) -> Vec<String> {
        explain::trace(self, game, fault)
    }
}
