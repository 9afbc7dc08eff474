//! Records a game move by move.

use std::collections::HashMap;

use super::faults::{Faulty, Model};
use super::narration::{Outcome, describe};
use crate::harness::replay::{Content, Explanation, Floor, Frame, Notation, Replay};
use crate::harness::{Answer, Explain};
use crate::puzzles::stack_game::game::{Colour, Engine, Game, Piece, Rules, label, stacks};
use crate::puzzles::stack_game::generate::ending_turn;
use crate::puzzles::stack_game::{Packed, Sublist, TURN_LIMIT};
use crate::text::count;

const NOTATION: Notation = Notation {
    legend: "Cells: . white, R red, B blue. Stacks read bottom to top. [ ] moved last.",
    round_name: "turn",
    marked: "moved last",
    floors: &[
        (Floor::Plain, "white"),
        (Floor::Red, "red: reverses"),
        (Floor::Blue, "blue: blocks"),
    ],
    piles: true,
};
/// How far past the limit a game is followed, to say what becomes of it.
const HORIZON: u32 = 100_000;

impl Explain for Rules {
    fn explain(self, game: &Game, fault: Option<Model>) -> Explanation {
        explain(self, game, fault)
    }

    fn trace(self, game: &Game, fault: Option<Model>) -> Vec<String> {
        trace(self, game, fault)
    }

    fn image(game: &Game, number: u8) -> Game {
        game.transformed(crate::puzzles::symmetry::Symmetry::nth(number))
    }

    fn only_direction(form: Model) -> Option<String> {
        if let Model::NeverReverses(direction) = form { Some(direction.to_string()) } else { None }
    }
}

/// An engine that says why a piece would sit out its go.
trait Narrated: Engine {
    fn excuse(&self, piece: usize, rules: Rules) -> Option<&'static str>;
}

impl Narrated for Sublist {
    fn excuse(&self, piece: usize, rules: Rules) -> Option<&'static str> {
        (rules.bottom_only() && self.state()[piece].level > 0).then_some("is not at the bottom")
    }
}

impl Narrated for Faulty {
    fn excuse(&self, piece: usize, _: Rules) -> Option<&'static str> {
        self.lifted_from(piece).err()
    }
}

fn explain(rules: Rules, game: &Game, fault: Option<Model>) -> Explanation {
    let (mut turns, conclusion, repeats_from) = fate(rules, game);
    let wrong = fault.map(|model| {
        let (last_turn, answer) = Faulty::new(game, rules, &[model]).play();
        // Both are shown for as long as it takes one of them to give an answer.
        let shown = if answer == -1 && last_turn >= TURN_LIMIT - 1 {
            last_turn.min(turns + 8)
        } else {
            last_turn
        };
        turns = turns.max(shown.min(TURN_LIMIT));
        let conclusion = match answer {
            -1 => format!("The program gives up after turn {last_turn}, and prints -1."),
            _ => format!("The program sees the end on turn {last_turn}, and prints {answer}."),
        };
        let frames = frames(rules, game, &mut Faulty::new(game, rules, &[model]), shown);
        Replay { frames, conclusion, repeats_from: None, answer: answer.into() }
    });
    let right = Replay {
        frames: frames(rules, game, &mut Sublist::new(game, rules), turns),
        conclusion,
        repeats_from,
        answer: Answer::from(Sublist::new(game, rules).answer()),
    };
    let floor = |colour: &Colour| match colour {
        Colour::White => Floor::Plain,
        Colour::Red => Floor::Red,
        Colour::Blue => Floor::Blue,
    };
    Explanation {
        side: game.side,
        floor: game.colours.iter().map(floor).collect(),
        notation: &NOTATION,
        right,
        wrong,
    }
}

/// Lines of `TURN PIECE`, and then `ROW,COLUMN,DIRECTION,LEVEL` for each piece.
fn trace(rules: Rules, game: &Game, fault: Option<Model>) -> Vec<String> {
    let moves = match fault {
        Some(model) => play(
            rules,
            game,
            &mut Faulty::new(game, rules, &[model]),
            Faulty::new(game, rules, &[model]).play().0,
        ),
        None => play(rules, game, &mut Sublist::new(game, rules), TURN_LIMIT),
    };
    let line = |turn: u32, piece: usize, state: &[Piece]| {
        let place = |p: &Piece| {
            format!(" {},{},{},{}", p.row + 1, p.column + 1, p.direction.number(), p.level)
        };
        format!("{turn} {piece}{}", state.iter().map(place).collect::<String>())
    };
    let lines = moves.iter().map(|(turn, piece, outcome)| line(*turn, piece + 1, &outcome.state));
    [line(0, 0, &game.pieces)].into_iter().chain(lines).collect()
}

/// How many turns are worth showing, why play stops there, and where a cycle begins.
fn fate(rules: Rules, game: &Game) -> (u32, String, Option<u32>) {
    match ending_turn(rules, game, HORIZON) {
        Some(end @ ..=TURN_LIMIT) => return (end, format!("The game ends on turn {end}."), None),
        Some(end) => {
            return (
                TURN_LIMIT,
                format!("The game would end on turn {end}, but only {TURN_LIMIT} turns count."),
                None,
            );
        }
        None => {}
    }
    let mut engine = Packed::new(game, rules);
    let mut first_seen = HashMap::from([(engine.state(), 0)]);
    for turn in 1..=HORIZON {
        engine.play_turn();
        if let Some(earlier) = first_seen.insert(engine.state(), turn) {
            let cycle = count(turn - earlier, "turn");
            let conclusion = format!(
                "The game never ends: from turn {} it repeats, in a cycle of {cycle}.",
                earlier + 1
            );
            return (turn.min(TURN_LIMIT), conclusion, Some(earlier + 1));
        }
    }
    (TURN_LIMIT, format!("The game neither ends nor repeats within {HORIZON} turns."), None)
}

fn play(
    rules: Rules,
    game: &Game,
    engine: &mut dyn Narrated,
    turns: u32,
) -> Vec<(u32, usize, Outcome)> {
    let mut moves = Vec::new();
    for (turn, piece) in
        (1..=turns).flat_map(|turn| (0..game.pieces.len()).map(move |piece| (turn, piece)))
    {
        let (excuse, ended) = (engine.excuse(piece, rules), engine.step(piece));
        moves.push((turn, piece, Outcome { state: engine.state(), ended, excuse }));
        if ended {
            break;
        }
    }
    moves
}

fn frames(rules: Rules, game: &Game, engine: &mut dyn Narrated, turns: u32) -> Vec<Frame> {
    // A piece that a fault takes off the board is not drawn.
    let cell_of = |piece: &Piece| {
        game.colour(piece.row, piece.column).map(|_| piece.row * game.side + piece.column)
    };
    let contents = |state: &[Piece]| {
        let content = |stack: Vec<Piece>| {
            Some(Content { cell: cell_of(&stack[0])?, labels: stack.iter().map(label).collect() })
        };
        stacks(state).into_iter().filter_map(content).collect()
    };
    let mut frames = vec![Frame {
        round: 0,
        choice: None,
        sentence: count(game.pieces.len() as u64, "piece"),
        contents: contents(&game.pieces),
        marked: Vec::new(),
        focus: None,
        ends_game: false,
    }];
    let mut before = game.pieces.clone();
    for (turn, piece, outcome) in play(rules, game, engine, turns) {
        frames.push(Frame {
            round: turn,
            choice: None,
            sentence: describe(game, &before, piece, &outcome),
            contents: contents(&outcome.state),
            marked: Vec::from_iter(cell_of(&outcome.state[piece])),
            focus: cell_of(&outcome.state[piece]),
            ends_game: outcome.ended,
        });
        before = outcome.state;
    }
    frames
}
