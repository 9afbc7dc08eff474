//! Holds the packed search's cuts to a plain play of ten moves, whatever the rules and the size.
//!
//! What any play reaches, no bound may rule out: from each board on the way, with the moves that it
//! took or with more.

use twinboard_core::spec::extras::{Disagreement, count, watched};

use crate::game2048::{Array, Board, Engine, Packed, Rules, Stack};
use crate::grid::direction::Direction;

/// How many boards a search may try when it has no move to spare. With spare moves, only the cuts
/// at its first board are tight.
const BOARDS: u32 = 8;

/// Takes the move that leaves the largest tile and then the fewest, and turns when none merges.
fn greedy_play(engine: &dyn Engine, board: &Board) -> Vec<Board> {
    let mut boards = vec![board.clone()];
    let mut idle_moves = 0;
    for made in 0..Rules::HARD.moves() {
        let ways = [Direction::Left, Direction::Up, Direction::Right, Direction::Down];
        let slid = [0, 1].map(|turn| engine.slide(&boards[made], ways[(made + turn) % 4]));
        let worth = |board: &Board| (std::cmp::Reverse(board.largest()), board.tiles().count());
        let best = slid.into_iter().min_by_key(worth).expect("there are two");
        idle_moves = if worth(&best) == worth(&boards[made]) { idle_moves + 1 } else { 0 };
        if idle_moves > 3 {
            break;
        }
        boards.push(best);
    }
    boards
}

pub(crate) fn cuts(board: &Board) -> Result<(), Disagreement> {
    let play = watched("array", board, 0, || greedy_play(&Array, board));
    let tops: Vec<u32> = play.iter().map(Board::largest).collect();
    let back_ends: Vec<Packed> = Packed::available().collect();
    let rises = |end: &usize| tops[*end] > tops[end - 1] && tops[*end].is_power_of_two();
    for start in 0..play.len() {
        // The next tile, and the last.
        let mut ends = (start + 1..play.len()).filter(rises);
        for end in ends.next().into_iter().chain(ends.next_back()) {
            for moves in end - start..=Rules::HARD.moves() {
                let boards = if moves == end - start { BOARDS } else { 0 };
                let audit = |packed: Packed| {
                    watched(packed.name(), board, 0, || {
                        packed.audit(&play[start], moves, tops[end], boards)
                    })
                };
                let packed = back_ends[(start + moves) % back_ends.len()];
                let Some(claim) = audit(packed) else { continue };
                // No lockstep has seen this play, so one reference's word is not enough.
                if watched("stack", board, 0, || greedy_play(&Stack, board)) != play {
                    return Ok(());
                }
                let is_shared = back_ends.iter().all(|&other| audit(other).is_some());
                let name = if is_shared { "packed" } else { packed.name() };
                let [from, to] = [start, end].map(|made| play[made].rows_text());
                let played = format!(
                    "from\n{from}it takes {} to make\n{to}",
                    count((end - start) as u64, "move")
                );
                let invariant = format!("each cut of {name} is sound");
                return Err(Disagreement::invariant(
                    invariant,
                    ("a plain play", played),
                    ("the cut", claim),
                )
                .blaming(name));
            }
        }
    }
    Ok(())
}
