//! A game and its goes, in pictures and words.

use std::collections::HashMap;

use twinboard_core::spec::extras::{Floor, Frame, Look, Scenery, View, count};

use super::game::{Engine, Game, Piece, Rules, TURN_LIMIT, label, stacks};
use super::generate::ending::ending_turn;
use super::narration::describe;
use super::{Packed, Position};

/// How far past the limit a game is followed, to say what becomes of it.
const HORIZON: u32 = 100_000;
const FLOORS: &[(Floor, &str)] =
    &[(Floor::Plain, "white"), (Floor::Red, "red: reverses"), (Floor::Blue, "blue: blocks")];

pub(crate) fn scenery(game: &Game) -> Scenery {
    Scenery {
        look: Look::Piles,
        columns: game.side,
        floor: game.colours.iter().map(|&colour| FLOORS[colour as usize].0).collect(),
        floors: FLOORS,
        marked: "moved last",
        legend: "Cells: . white, R red, B blue. Stacks read bottom to top. [ ] moved last.",
    }
}

pub(crate) fn views(game: &Game, position: &Position) -> Vec<(&'static str, View)> {
    let pieces: Vec<Piece> = position.pieces().collect();
    let mut piles = vec![vec![Vec::new(); game.side]; game.side];
    for piece in stacks(&pieces).concat().iter().filter(|it| it.row.max(it.column) < game.side) {
        piles[piece.row][piece.column].push(piece.number);
    }
    vec![
        ("piles", View::Piles(piles)),
        ("places", View::Places(pieces.iter().map(|piece| Some(piece.cell())).collect())),
        ("directions", View::Kinds(pieces.iter().map(|piece| piece.direction as usize).collect())),
    ]
}

/// `TURN PIECE`, and then `ROW,COLUMN,DIRECTION,LEVEL` for each piece.
pub(crate) fn trace(game: &Game, path: &[usize], position: &Position) -> String {
    let place =
        |p: Piece| format!(" {},{},{},{}", p.row + 1, p.column + 1, p.direction.number(), p.level);
    let (turn, mover) =
        (path.len().div_ceil(game.pieces.len()), path.last().map_or(0, |it| it + 1));
    format!("{turn} {mover}{}", position.pieces().map(place).collect::<String>())
}

pub(crate) fn goes(game: &Game, turns: u32) -> Vec<usize> {
    (0..turns).flat_map(|_| 0..game.pieces.len()).collect()
}

/// How many turns are worth showing, why play stops there, and where a cycle begins.
pub(crate) fn fate(rules: Rules, game: &Game) -> (u32, (String, Option<u32>)) {
    if let Some(end) = ending_turn(rules, game, HORIZON) {
        let words = match end {
            ..=TURN_LIMIT => format!("The game ends on turn {end}."),
            _ => format!("The game would end on turn {end}, but only {TURN_LIMIT} turns count."),
        };
        return (end.min(TURN_LIMIT), (words, None));
    }
    let mut engine = Packed::new(game, rules);
    let mut first_seen = HashMap::from([(engine.state(), 0)]);
    for turn in 1..=HORIZON {
        engine.play_turn();
        if let Some(earlier) = first_seen.insert(engine.state(), turn) {
            let (first, cycle) = (earlier + 1, count(turn - earlier, "turn"));
            let words = format!(
                "The game never ends: from turn {first} it repeats, in a cycle of {cycle}."
            );
            return (turn.min(TURN_LIMIT), (words, Some(first)));
        }
    }
    (TURN_LIMIT, (format!("The game neither ends nor repeats within {HORIZON} turns."), None))
}

pub(crate) fn picture(
    rules: Rules,
    game: &Game,
    path: &[usize],
    positions: [&Position; 2],
    frame: &mut Frame,
) {
    let [before, after]: [Vec<Piece>; 2] = positions.map(|position| position.pieces().collect());
    // A piece that a fault takes off the board is not drawn.
    let cell_of =
        |it: &Piece| game.colour(it.row, it.column).map(|_| it.row * game.side + it.column);
    let content =
        |stack: Vec<Piece>| Some((cell_of(&stack[0])?, stack.iter().map(label).collect()));
    frame.contents = stacks(&after).into_iter().filter_map(content).collect();
    frame.round = path.len().div_ceil(game.pieces.len()) as u32;
    frame.ends_game = positions[1].has_ended;
    frame.focus = path.last().and_then(|&mover| cell_of(&after[mover]));
    frame.marked = Vec::from_iter(frame.focus);
    frame.sentence = match path.last() {
        None => count(after.len() as u64, "piece"),
        Some(&mover) => {
            describe(rules, game, &before, mover, &after)
                + if frame.ends_game { "; the game ends" } else { "" }
        }
    };
}
