//! The declaration of 2048.

use twinboard_core::spec::extras::{
    Bound, Boundary, Coverage, Disagreement, Extras, Families, Features, Frame, Generator,
    Invariants, Pass, Pictures, Proof, Proofs, RelatedCases, Rng, Scenery, Solver, View, Wanted,
    hash_of,
};
use twinboard_core::spec::{About, Answer, Engines, Machine, Schema, Spec};

use super::board::{Board, Rules, SCHEMA};
use super::engines::engine::machine;
use super::engines::{Array, Engine, Packed, Stack};
use super::faults::mistake::Mistake;
use super::faults::search::observe;
use super::generate::{aimed, answer, boundary, boundary_cases, mutate, shrink};
use super::lines::{any_winner, best_within, count_winners, search_cost};
use super::properties::{audit, invariants};
use super::{explain, features, proofs};
use crate::grid::direction::Direction;

const EASY: About = About::new("2048")
    .known_as(&["12100", "2048-game"], "2048 (Easy): five moves")
    .rules("The input is N, then N rows of N tiles, with 0 for an empty cell. A move slides all tiles to one wall. \
         Equal tiles that meet merge into their sum, starting from that wall, and a tile merges at most once in a \
         move. No tiles are added. Print the largest tile that the allowed moves can make.")
.words("move", "direction")
    .back_ends("packed", &["packed-avx512", "packed-avx2", "packed-portable"])
    .fuzzed_by(&["slide_2048", "solve_2048"]);
const HARD: About = EASY.variation("2048-hard").known_as(&["12094"], "2048 (Hard): ten moves");

impl Spec for Rules {
    type Case = Board;
    type State = Board;
    type Step = Direction;
    type Mistake = Mistake;

    const SCHEMA: Schema = SCHEMA;

    fn about(self) -> About {
        if self == Self::EASY { EASY } else { HARD }
    }

    fn engines(self) -> Engines<Self> {
        let references = [("array", &Array as &dyn Engine), ("stack", &Stack)]
            .map(|(name, engine)| Box::new(machine(name, self, engine)) as _);
        let packed = Packed::available()
            .map(|packed| Box::new(machine(packed.name(), self, Box::new(packed))) as _);
        references.into_iter().chain(packed).collect()
    }

    fn next_step(self, _: &Board, _: &Board, made: usize, choice: usize) -> Option<Direction> {
        Direction::ALL.get(choice).copied().filter(|_| made < self.moves())
    }

    fn answer_at(self, _: &Board, board: &Board, _: usize) -> Option<Answer> {
        Some(board.largest().into())
    }

    fn repeat_key(self, _: &Board, board: &Board, _: usize) -> Option<u64> {
        Some(hash_of(board))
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
            sibling: Some(Self::HARD),
        }
    }
}

impl Solver<Self> for Rules {
    fn solve(&self, board: &Board) -> Option<Answer> {
        Some(best_within(board, self.moves()).into())
    }

    fn cost(&self, board: &Board) -> u64 {
        search_cost(board, self.moves())
    }
}

impl Invariants<Self> for Rules {
    fn step_invariant(
        &self,
        _: &Board,
        old: &Board,
        _: Direction,
        new: &Board,
    ) -> Option<&'static str> {
        invariants::broken_by_slide(old, new)
    }

    fn engine_invariant(
        &self,
        machine: &mut dyn Machine<Self>,
        board: &Board,
    ) -> Result<(), Disagreement> {
        Direction::ALL.into_iter().try_for_each(|way| invariants::symmetry(machine, board, way))
    }

    fn audit(&self, board: &Board) -> Result<(), Disagreement> {
        audit::cuts(board)
    }

    fn related_cases(&self, board: &Board, answer: Answer) -> RelatedCases<Board> {
        invariants::related_cases(board, answer)
    }
}

impl Generator<Self> for Rules {
    fn generate(&self, rng: &mut Rng, wanted: Wanted) -> Board {
        aimed::board(*self, rng, wanted)
    }

    fn with_answer(
        &self,
        rng: &mut Rng,
        wanted: Wanted,
        tile: Answer,
    ) -> Option<Result<Board, String>> {
        Some(answer::with_answer(*self, rng, wanted.side, tile))
    }

    fn mutate(&self, rng: &mut Rng, board: &Board) -> Option<Board> {
        mutate::mutate(rng, board)
    }

    fn shrink_passes(&self, usual: Vec<Pass<Board>>) -> Vec<Pass<Board>> {
        usual.into_iter().chain(shrink::passes(*self)).collect()
    }

    fn complexity(&self, board: &Board) -> u128 {
        shrink::complexity(*self, board).into()
    }
}

impl Coverage<Self> for Rules {
    fn stored_suite(&self) -> &'static str {
        match *self {
            Self::EASY => include_str!("suite.txt"),
            _ => include_str!("suite-hard.txt"),
        }
    }

    fn boundaries(&self, rng: &mut Rng) -> Vec<Boundary<Board>> {
        [boundary::boards(*self, rng), boundary_cases::boundary_cases(*self)].concat()
    }

    fn families(&self) -> Families {
        features::FAMILIES
    }

    /// A search tries everything, so only the slides of a shortest winning sequence count.
    fn observe(&self, board: &Board, moves: Option<&[Direction]>, see: &mut dyn FnMut(Features)) {
        let moves = moves.map_or_else(|| any_winner(*self, board), <[_]>::to_vec);
        observe(*self, board, &moves, &mut |features, _| see(features));
    }

    /// The answer, the moves that it needs at each size, and the turns of a lone winner.
    fn outcomes(&self, board: &Board) -> Option<Vec<usize>> {
        let (answer, winner) = (best_within(board, self.moves()), any_winner(*self, board));
        let mut outcomes = vec![answer.checked_ilog2().map_or(0, |exponent| exponent as usize + 1)];
        outcomes.push(40 + 11 * (board.side.min(7) + usize::from(board.side == 20)) + winner.len());
        let is_tight = *self == Self::EASY && winner.len() == self.moves();
        if is_tight && count_winners(board, winner.len(), answer, 3) < 3 {
            for (made, pair) in winner.windows(2).enumerate() {
                outcomes.push(200 + 16 * made + 4 * pair[0] as usize + pair[1] as usize);
            }
        }
        Some(outcomes)
    }
}

impl Proofs for Rules {
    fn proofs(&self, bound: Bound) -> Vec<Proof> {
        proofs::proofs(*self, None, bound)
    }
}

impl Pictures<Self> for Rules {
    fn views(&self, _: &Board, board: &Board) -> Vec<(&'static str, View)> {
        let row = |tiles: &[u32]| tiles.iter().map(|&tile| tile.into()).collect();
        vec![("tiles", View::Grid(board.cells.chunks(board.side).map(row).collect()))]
    }

    fn resume(&self, _: &Board, board: &Board) -> Option<Board> {
        Some(board.clone())
    }

    fn draw_state(&self, _: &Board, board: &Board) -> String {
        board.rows_text()
    }

    fn scenery(&self, board: &Board) -> Option<Scenery> {
        Some(explain::scenery(board))
    }

    fn picture(&self, _: &Board, moves: &[Direction], boards: [&Board; 2], frame: &mut Frame) {
        explain::picture(moves.last().copied(), boards, frame);
    }

    fn steps_to_show(&self, board: &Board) -> Option<Vec<Direction>> {
        Some(explain::winner(*self, board))
    }

    fn conclusion(&self, board: &Board, moves: &[Direction]) -> Option<(String, Option<u32>)> {
        Some((explain::conclusion(*self, board, moves), None))
    }

    fn refute(&self, board: &Board, claimed: Answer) -> Option<String> {
        explain::refute(*self, board, claimed)
    }
}
