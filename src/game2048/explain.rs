//! A board and its moves, in pictures and words.

use std::cmp::Reverse;

use twinboard_core::spec::Answer;
use twinboard_core::spec::extras::{Floor, Frame, Look, Scenery, count};

use super::board::{Board, Rules};
use super::lines::{best_within, merges, play, shortest_winner};
use crate::grid::direction::Direction;

pub(crate) fn scenery(board: &Board) -> Scenery {
    Scenery {
        look: Look::Numbers,
        columns: board.side,
        floor: vec![Floor::Plain; board.cells.len()],
        floors: &[],
        marked: "a new merge",
        legend: "A tile in [brackets] has just been made by a merge.",
    }
}

pub(crate) fn winner(rules: Rules, board: &Board) -> Vec<Direction> {
    shortest_winner(board, rules.moves(), |board, step| play(board, &[step]), best_within)
}

pub(crate) fn conclusion(rules: Rules, board: &Board, moves: &[Direction]) -> String {
    let (limit, answer) = (rules.moves(), best_within(board, rules.moves()));
    match play(board, moves).largest() {
        _ if moves.len() > limit => {
            format!("No more than {limit} moves may be made; the best tile is {answer}.")
        }
        made if made < answer => {
            format!("The moves shown make {made}; other moves make the best tile, {answer}.")
        }
        _ if answer == board.largest() => format!("No moves make a tile larger than {answer}."),
        _ => format!("The best tile is {answer}: no {limit} moves make more."),
    }
}

pub(crate) fn refute(rules: Rules, board: &Board, claimed: Answer) -> Option<String> {
    let (limit, best) = (rules.moves(), |moves| u64::from(best_within(board, moves)));
    let tile = u64::try_from(claimed).ok().filter(|&tile| tile > best(limit))?;
    let reason = match (limit + 1..=Rules::HARD.moves()).find(|&moves| best(moves) >= tile) {
        _ if !tile.is_power_of_two() => "it is no power of two".to_owned(),
        _ if sum(board) < tile => format!("the tiles add up to only {}", sum(board)),
        Some(moves) => format!("it takes {moves} moves, and only {limit} are allowed"),
        None => format!("no {limit} moves bring the right tiles together"),
    };
    Some(format!("{claimed} cannot be reached: {reason}."))
}

fn sum(board: &Board) -> u64 {
    board.tiles().map(u64::from).sum()
}

pub(crate) fn picture(last: Option<Direction>, [before, after]: [&Board; 2], frame: &mut Frame) {
    let tiles = after.cells.iter().enumerate().filter(|(_, tile)| **tile != 0);
    frame.contents = tiles.map(|(cell, tile)| (cell, vec![tile.to_string()])).collect();
    let Some(direction) = last else {
        frame.sentence = count(frame.contents.len() as u64, "tile");
        return;
    };
    let merged = merges(before, after, direction);
    let largest = merged.iter().min_by_key(|&&(_, tile)| Reverse(tile));
    let made = largest.map_or(String::new(), |(cell, tile)| {
        format!("{tile} at row {}, column {}", cell / after.side + 1, cell % after.side + 1)
    });
    let outcome = match before.tiles().count() - frame.contents.len() {
        _ if sum(after) > sum(before) => format!("a merge makes {made}, and leaves its source"),
        0 if before == after => "nothing moves".to_owned(),
        0 => "nothing merges".to_owned(),
        merges if largest.is_none() => count(merges as u64, "merge"),
        1 => format!("1 merge makes {made}"),
        merges => format!("{merges} merges, the largest makes {made}"),
    };
    frame.choice = Some(format!("push {direction}"));
    frame.sentence = format!("push {direction}: {outcome}");
    frame.focus = largest.map(|&(cell, _)| cell);
    frame.marked = merged.into_iter().map(|(cell, _)| cell).collect();
}
