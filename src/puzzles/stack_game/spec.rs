//! The declaration of the stack game.

use twinboard::engines;
use twinboard::spec::extras::{
    Bound, Boundary, Disagreement, Facts, Families, Frame, Pass, Proof, Rng, Scenery, Twin, View,
    Wanted, hash_of, watched,
};
use twinboard::spec::{About, Answer, Engines, Schema, Spec};

use super::engines::machine::Playing;
use super::engines::{Index, Packed, Sublist};
use super::evidence::{audit, branches, laws, prove, ways};
use super::game::{Engine, Game, Rules, SCHEMA, TURN_LIMIT};
use super::generate::ending::{self, ending_move};
use super::generate::{aimed, boundary, mutate, shrink};
use super::position::Position;
use super::teach::{explain, facts, mistake::Mistake};
use crate::puzzles::Direction;
use crate::puzzles::symmetry::Symmetry;

const EVERY_PIECE: About = About::new("stack-game")
    .known_as(&["17837", "odd-woodstick-game"], "새로운 게임 2: every piece moves")
    .limits(500, 512)
    .words("turn", "direction")
    .fuzzed_by(&["stack_game"]);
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
    const FAMILIES: Families = facts::FAMILIES;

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

    fn sibling(self) -> Option<Self> {
        Some(Self::BOTTOM_ONLY)
    }

    fn solve(self, game: &Game) -> Answer {
        watched("packed", game, 0, || Packed::new(game, self).answer()).into()
    }

    fn cost(self, game: &Game) -> u64 {
        let turns = u64::try_from(self.solve(game)).unwrap_or(TURN_LIMIT.into());
        GO_COST * turns * game.pieces.len() as u64
    }

    #[inline]
    fn repeat_key(self, game: &Game, position: &Position, made: usize) -> Option<u64> {
        made.is_multiple_of(game.pieces.len()).then(|| hash_of(position.places))
    }

    #[inline]
    fn step_law(
        self,
        game: &Game,
        old: &Position,
        mover: usize,
        new: &Position,
    ) -> Option<&'static str> {
        laws::broken_by_move(game, old, mover, new)
    }

    fn audit(self, game: &Game) -> Result<(), Disagreement> {
        audit::shortcuts(self, game)
    }

    fn twins(self, game: &Game, answer: Answer) -> impl Iterator<Item = Twin<Game>> {
        let law = "mirroring a game keeps its answer";
        Symmetry::others().map(move |way| Twin { law, case: game.transformed(way), answer })
    }

    fn generate(self, rng: &mut Rng, wanted: Wanted) -> Game {
        aimed::game(self, rng, wanted)
    }

    fn with_answer(
        self,
        rng: &mut Rng,
        wanted: Wanted,
        turn: Answer,
    ) -> Option<Result<Game, String>> {
        Some(ending::with_answer(self, rng, wanted, turn))
    }

    fn mutate(self, rng: &mut Rng, game: &Game) -> Option<Game> {
        mutate::mutate(self, rng, game)
    }

    fn shrink_passes(self, usual: Vec<Pass<Game>>) -> Vec<Pass<Game>> {
        shrink::passes(self, usual)
    }

    fn untidiness(self, game: &Game) -> u64 {
        shrink::untidiness(self, game)
    }

    fn stored_suite(self) -> &'static str {
        match self {
            Self::EVERY_PIECE => include_str!("evidence/suite.txt"),
            _ => include_str!("evidence/suite-bottom.txt"),
        }
    }

    fn boundaries(self, rng: &mut Rng) -> Vec<Boundary<Game>> {
        [boundary::games(self, rng), ways::crossings(self), branches::witnesses(self)].concat()
    }

    fn observe(self, game: &Game, goes: Option<&[usize]>, see: &mut dyn FnMut(Facts)) {
        facts::observe_turns(self, game, goes.map_or(TURN_LIMIT, |_| FUZZED_TURNS), see);
    }

    /// The turn of the ending, exactly near the limit, and whether the first or last piece makes it.
    fn outcomes(self, game: &Game, see: &mut dyn FnMut(usize)) {
        let Some(made) = ending_move(self, game, 3 * TURN_LIMIT) else {
            return see(0);
        };
        let count = game.pieces.len();
        let (turn, decider) = (made / count + 1, made % count);
        let band = match turn.checked_sub(TURN_LIMIT as usize - 2) {
            Some(near @ ..5) => 35 + near,
            _ => (turn * turn * turn).ilog2() as usize,
        };
        see(3 * band + if decider + 1 == count { 2 } else { decider.min(1) });
    }

    fn proofs(self, bound: Bound) -> Vec<Proof> {
        prove::proofs(self, None, bound)
    }

    fn views(self, game: &Game, position: &Position) -> Vec<(&'static str, View)> {
        explain::views(game, position)
    }

    fn label(self, piece: usize, way: Option<usize>) -> String {
        let arrow = way.and_then(|way| Direction::ALL.get(way)).map_or('?', |way| way.arrow());
        format!("{}{arrow}", piece + 1)
    }

    fn sketch(position: &Position) -> String {
        position.to_string()
    }

    fn name_step(self, game: &Game, path: &[usize]) -> String {
        let turn = path.len().div_ceil(game.pieces.len());
        format!("turn {turn}, piece {}", path[path.len() - 1] + 1)
    }

    fn trace(self, game: &Game, path: &[usize], position: &Position) -> String {
        explain::trace(game, path, position)
    }

    fn scenery(self, game: &Game) -> Option<Scenery> {
        Some(explain::scenery(game))
    }

    fn picture(self, game: &Game, path: &[usize], positions: [&Position; 2], frame: &mut Frame) {
        explain::picture(self, game, path, positions, frame);
    }

    fn steps_to_show(self, game: &Game) -> Option<Vec<usize>> {
        Some(explain::goes(game, explain::fate(self, game).0))
    }

    fn conclusion(self, game: &Game, _: &[usize]) -> Option<(String, Option<u32>)> {
        Some(explain::fate(self, game).1)
    }
}
