//! The declaration of 2048.

use twinboard::spec::extras::{
    Bound, Boundary, Disagreement, Facts, Families, Frame, Pass, Proof, Rng, Scenery, Twin, View,
    Wanted, hash_of,
};
use twinboard::spec::{About, Answer, Engines, Machine, Schema, Spec};

use super::board::{Board, Rules, SCHEMA};
use super::engines::engine::machine;
use super::engines::{Array, Engine, Packed, Stack};
use super::evidence::{audit, laws, prove, ways};
use super::generate::{aimed, answer, boundary, mutate, shrink};
use super::lines::{any_winner, best_within, count_winners, search_cost};
use super::teach::{explain, facts, mistake::Mistake, search::observe};
use crate::puzzles::Direction;

const EASY: About = About::new("2048")
    .known_as(&["12100", "2048-game"], "2048 (Easy): five moves")
    .words("move", "direction")
    .fuzzed_by(&["slide_2048", "solve_2048"]);
const HARD: About = EASY.variation("2048-hard").known_as(&["12094"], "2048 (Hard): ten moves");

impl Spec for Rules {
    type Case = Board;
    type State = Board;
    type Step = Direction;
    type Mistake = Mistake;

    const SCHEMA: Schema = SCHEMA;
    const FAMILIES: Families = facts::FAMILIES;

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

    fn sibling(self) -> Option<Self> {
        Some(Self::HARD)
    }

    fn solve(self, board: &Board) -> Answer {
        best_within(board, self.moves()).into()
    }

    fn cost(self, board: &Board) -> u64 {
        search_cost(board, self.moves())
    }

    fn repeat_key(self, _: &Board, board: &Board, _: usize) -> Option<u64> {
        Some(hash_of(board))
    }

    fn step_law(self, _: &Board, old: &Board, _: Direction, new: &Board) -> Option<&'static str> {
        laws::broken_by_slide(old, new)
    }

    fn machine_law(
        self,
        machine: &mut dyn Machine<Self>,
        board: &Board,
    ) -> Result<(), Disagreement> {
        Direction::ALL.into_iter().try_for_each(|way| laws::symmetry(machine, board, way))
    }

    fn audit(self, board: &Board) -> Result<(), Disagreement> {
        audit::cuts(board)
    }

    fn twins(self, board: &Board, answer: Answer) -> impl Iterator<Item = Twin<Board>> {
        laws::twins(board, answer)
    }

    fn generate(self, rng: &mut Rng, wanted: Wanted) -> Board {
        aimed::board(self, rng, wanted)
    }

    fn with_answer(
        self,
        rng: &mut Rng,
        wanted: Wanted,
        tile: Answer,
    ) -> Option<Result<Board, String>> {
        Some(answer::with_answer(self, rng, wanted.side, tile))
    }

    fn mutate(self, rng: &mut Rng, board: &Board) -> Option<Board> {
        mutate::mutate(rng, board)
    }

    fn shrink_passes(self, usual: Vec<Pass<Board>>) -> Vec<Pass<Board>> {
        usual.into_iter().chain(shrink::passes(self)).collect()
    }

    fn untidiness(self, board: &Board) -> u64 {
        shrink::untidiness(self, board)
    }

    fn stored_suite(self) -> &'static str {
        match self {
            Self::EASY => include_str!("evidence/suite.txt"),
            _ => include_str!("evidence/suite-hard.txt"),
        }
    }

    fn boundaries(self, rng: &mut Rng) -> Vec<Boundary<Board>> {
        [boundary::boards(self, rng), ways::crossings(self)].concat()
    }

    /// A search tries everything, so only the slides of a shortest winning sequence count.
    fn observe(self, board: &Board, moves: Option<&[Direction]>, see: &mut dyn FnMut(Facts)) {
        let moves = moves.map_or_else(|| any_winner(self, board), <[_]>::to_vec);
        observe(self, board, &moves, &mut |facts, _| see(facts));
    }

    /// The answer, the moves that it needs at each size, and the turns of a lone winner.
    fn outcomes(self, board: &Board, see: &mut dyn FnMut(usize)) {
        let (answer, winner) = (best_within(board, self.moves()), any_winner(self, board));
        see(answer.checked_ilog2().map_or(0, |exponent| exponent as usize + 1));
        see(40 + 11 * (board.side.min(7) + usize::from(board.side == 20)) + winner.len());
        let is_tight = self == Self::EASY && winner.len() == self.moves();
        if is_tight && count_winners(board, winner.len(), answer, 3) < 3 {
            for (made, pair) in winner.windows(2).enumerate() {
                see(200 + 16 * made + 4 * pair[0] as usize + pair[1] as usize);
            }
        }
    }

    fn proofs(self, bound: Bound) -> Vec<Proof> {
        prove::proofs(self, None, bound)
    }

    fn views(self, _: &Board, board: &Board) -> Vec<(&'static str, View)> {
        let row = |tiles: &[u32]| tiles.iter().map(|&tile| tile.into()).collect();
        vec![("tiles", View::Grid(board.cells.chunks(board.side).map(row).collect()))]
    }

    fn resume(self, _: &Board, board: &Board) -> Option<Board> {
        Some(board.clone())
    }

    fn sketch(board: &Board) -> String {
        board.rows_text()
    }

    fn scenery(self, board: &Board) -> Option<Scenery> {
        Some(explain::scenery(board))
    }

    fn picture(self, _: &Board, moves: &[Direction], boards: [&Board; 2], frame: &mut Frame) {
        explain::picture(moves.last().copied(), boards, frame);
    }

    fn steps_to_show(self, board: &Board) -> Option<Vec<Direction>> {
        Some(explain::winner(self, board))
    }

    fn conclusion(self, board: &Board, moves: &[Direction]) -> Option<(String, Option<u32>)> {
        Some((explain::conclusion(self, board, moves), None))
    }

    fn refute(self, board: &Board, claimed: Answer) -> Option<String> {
        explain::refute(self, board, claimed)
    }
}
