//! The declaration of the stack game.

use twinboard_core::engines;
use twinboard_core::spec::extras::{
    Bound, Boundary, Coverage, Disagreement, Extras, Families, Features, Frame, Generator,
    Invariants, Pass, Pictures, Proof, Proofs, Related, RelatedCases, Rng, Scenery, Solver, View,
    Wanted, hash_of, solve, watched,
};
use twinboard_core::spec::{About, Answer, Engines, Schema, Spec};

use super::engines::machine::Playing;
use super::engines::{Index, Packed, Sublist};
use super::faults::mistake::Mistake;
use super::game::{Engine, Game, Rules, SCHEMA, TURN_LIMIT};
use super::generate::ending::ending_move;
use super::generate::{aimed, boundary, boundary_cases, ending, mutate, shrink};
use super::position::Position;
use super::properties::{audit, branches, invariants};
use super::{explain, features, proofs};
use crate::grid::direction::Direction;
use crate::grid::symmetry::Symmetry;

const EVERY_PIECE: About = About::new("stack-game")
    .known_as(&["17837", "odd-woodstick-game"], "새로운 게임 2: every piece moves")
    .limits(500, 512)
    .words("turn", "direction")
    .fuzzed_by(&["stack_game"])
    .rules("The input is N and K, then N rows of colours (0 white, 1 red, 2 blue), then the row, column and \
         direction (1 right, 2 left, 3 up, 4 down) of each piece. In a turn the pieces move in order, each with \
         all that are above it. They land on top of a white cell's pieces, and on a red cell's in reverse order. \
         At blue or the edge the mover alone turns round and moves so; if that way is closed too, it stays. \
         Print the turn in which a cell first holds four pieces or more, or -1 if that is after turn 1000.");
const BOTTOM_ONLY: About = EVERY_PIECE
    .variation("stack-game-bottom")
    .known_as(&["17780"], "새로운 게임: only the bottom piece of a stack moves");

/// The turns whose situations guide the fuzzer. Later ones have the same, and cost more.
const FUZZED_TURNS: u32 = 4;
/// What a go costs a plain solution, in cells.
const GO_COST: u64 = 13;

impl Spec for Rules {
    type Case = Game;
    type State = Position;
    /// The number of the piece whose go it is.
    type Step = usize;
    type Mistake = Mistake;

    const SCHEMA: Schema = SCHEMA;

    fn about(self) -> About {
        if self.bottom_only() { BOTTOM_ONLY } else { EVERY_PIECE }
    }

    fn engines(self) -> Engines<Self> {
        engines![
            Playing::new("sublist", move |game: &Game| Sublist::new(game, self)),
            Playing::new("index", move |game: &Game| Index::new(game, self)),
            Playing::new("packed", move |game: &Game| Packed::new(game, self)),
        ]
    }

    #[inline]
    fn next_step(
        self,
        game: &Game,
        position: &Position,
        made: usize,
        choice: usize,
    ) -> Option<usize> {
        let count = game.pieces.len();
        let goes_on = choice == 0 && !position.has_ended && made < TURN_LIMIT as usize * count;
        goes_on.then(|| made % count)
    }

    #[inline]
    fn answer_at(self, game: &Game, position: &Position, made: usize) -> Option<Answer> {
        Some(if position.has_ended { made.div_ceil(game.pieces.len()) as Answer } else { -1 })
    }

    #[inline]
    fn repeat_key(self, game: &Game, position: &Position, made: usize) -> Option<u64> {
        made.is_multiple_of(game.pieces.len()).then(|| hash_of(position.places))
    }

    #[inline]
    fn extras(&self) -> Extras<'_, Self> {
        Extras {
            solver: self,
            invariants: self,
            generator: self,
            coverage: self,
            proofs: self,
            pictures: self,
            sibling: Some(Self::BOTTOM_ONLY),
        }
    }
}

impl Solver<Self> for Rules {
    fn solve(&self, game: &Game) -> Option<Answer> {
        Some(watched("packed", game, 0, || Packed::new(game, *self).answer()).into())
    }

    fn cost(&self, game: &Game) -> u64 {
        let turns = u64::try_from(solve(*self, game)).unwrap_or(TURN_LIMIT.into());
        GO_COST * turns * game.pieces.len() as u64
    }
}

impl Invariants<Self> for Rules {
    #[inline]
    fn step_invariant(
        &self,
        game: &Game,
        old: &Position,
        mover: usize,
        new: &Position,
    ) -> Option<&'static str> {
        invariants::broken_by_move(game, old, mover, new)
    }

    fn audit(&self, game: &Game) -> Result<(), Disagreement> {
        audit::shortcuts(*self, game)
    }

    fn related_cases(&self, game: &Game, answer: Answer) -> RelatedCases<Game> {
        let (invariant, game) = ("mirroring a game keeps its answer", game.clone());
        Box::new(Symmetry::others().map(move |way| Related {
            invariant,
            case: game.transformed(way),
            answer,
        }))
    }
}

impl Generator<Self> for Rules {
    fn generate(&self, rng: &mut Rng, wanted: Wanted) -> Game {
        aimed::game(*self, rng, wanted)
    }

    fn with_answer(
        &self,
        rng: &mut Rng,
        wanted: Wanted,
        turn: Answer,
    ) -> Option<Result<Game, String>> {
        Some(ending::with_answer(*self, rng, wanted, turn))
    }

    fn mutate(&self, rng: &mut Rng, game: &Game) -> Option<Game> {
        mutate::mutate(*self, rng, game)
    }

    fn shrink_passes(&self, usual: Vec<Pass<Game>>) -> Vec<Pass<Game>> {
        shrink::passes(*self, usual)
    }

    fn complexity(&self, game: &Game) -> u128 {
        shrink::complexity(*self, game).into()
    }
}

impl Coverage<Self> for Rules {
    fn stored_suite(&self) -> &'static str {
        match *self {
            Self::EVERY_PIECE => include_str!("suite.txt"),
            _ => include_str!("suite-bottom.txt"),
        }
    }

    fn boundaries(&self, rng: &mut Rng) -> Vec<Boundary<Game>> {
        [
            boundary::games(*self, rng),
            boundary_cases::boundary_cases(*self),
            branches::witnesses(*self),
        ]
        .concat()
    }

    fn families(&self) -> Families {
        features::FAMILIES
    }

    fn observe(&self, game: &Game, goes: Option<&[usize]>, see: &mut dyn FnMut(Features)) {
        features::observe_turns(*self, game, goes.map_or(TURN_LIMIT, |_| FUZZED_TURNS), see);
    }

    /// The turn of the ending, exactly near the limit, and whether the first or last piece makes it.
    fn outcomes(&self, game: &Game) -> Option<Vec<usize>> {
        let Some(made) = ending_move(*self, game, 3 * TURN_LIMIT) else {
            return Some(vec![0]);
        };
        let count = game.pieces.len();
        let (turn, decider) = (made / count + 1, made % count);
        let band = match turn.checked_sub(TURN_LIMIT as usize - 2) {
            Some(near @ ..5) => 35 + near,
            _ => (turn * turn * turn).ilog2() as usize,
        };
        Some(vec![3 * band + if decider + 1 == count { 2 } else { decider.min(1) }])
    }
}

impl Proofs for Rules {
    fn proofs(&self, bound: Bound) -> Vec<Proof> {
        proofs::proofs(*self, None, bound)
    }
}

impl Pictures<Self> for Rules {
    fn views(&self, game: &Game, position: &Position) -> Vec<(&'static str, View)> {
        explain::views(game, position)
    }

    fn label(&self, piece: usize, way: Option<usize>) -> String {
        let arrow = way.and_then(|way| Direction::ALL.get(way)).map_or('?', |way| way.arrow());
        format!("{}{arrow}", piece + 1)
    }

    fn draw_state(&self, _: &Game, position: &Position) -> String {
        position.to_string()
    }

    fn name_step(&self, game: &Game, path: &[usize]) -> Option<String> {
        let turn = path.len().div_ceil(game.pieces.len());
        Some(format!("turn {turn}, piece {}", path[path.len() - 1] + 1))
    }

    fn trace(&self, game: &Game, path: &[usize], position: &Position) -> String {
        explain::trace(game, path, position)
    }

    fn scenery(&self, game: &Game) -> Option<Scenery> {
        Some(explain::scenery(game))
    }

    fn picture(&self, game: &Game, path: &[usize], positions: [&Position; 2], frame: &mut Frame) {
        explain::picture(*self, game, path, positions, frame);
    }

    fn steps_to_show(&self, game: &Game) -> Option<Vec<usize>> {
        Some(explain::goes(game, explain::fate(*self, game).0))
    }

    fn conclusion(&self, game: &Game, _: &[usize]) -> Option<(String, Option<u32>)> {
        Some(explain::fate(*self, game).1)
    }
}
