//! Records a game move by move. The sentences describe what an engine did, read off its states.

use std::collections::HashMap;

use super::faults::{Faulty, Model};
use crate::harness::replay::{Content, Explanation, Floor, Frame, Notation, Replay};
use crate::harness::{Answer, Explain};
use crate::puzzles::Direction;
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
}

/// What an engine says after a move.
struct Outcome {
    /// In the order of the pieces' numbers.
    state: Vec<Piece>,
    ended: bool,
}

fn explain(rules: Rules, game: &Game, fault: Option<Model>) -> Explanation {
    let (mut turns, conclusion) = fate(rules, game);
    let wrong = fault.map(|model| {
        let (last_turn, answer) = Faulty::new(game, rules, model).play();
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
        let frames = frames(game, &mut Faulty::new(game, rules, model), shown);
        Replay { frames, conclusion, answer: answer.into() }
    });
    let right = Replay {
        frames: frames(game, &mut Sublist::new(game, rules), turns),
        conclusion,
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
            game,
            &mut Faulty::new(game, rules, model),
            Faulty::new(game, rules, model).play().0,
        ),
        None => play(game, &mut Sublist::new(game, rules), TURN_LIMIT),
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

/// How many turns are worth showing, and why play stops there.
fn fate(rules: Rules, game: &Game) -> (u32, String) {
    match ending_turn(rules, game, HORIZON) {
        Some(end @ ..=TURN_LIMIT) => return (end, format!("The game ends on turn {end}.")),
        Some(end) => {
            return (
                TURN_LIMIT,
                format!("The game would end on turn {end}, but only {TURN_LIMIT} turns count."),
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
            return (turn.min(TURN_LIMIT), conclusion);
        }
    }
    (TURN_LIMIT, format!("The game neither ends nor repeats within {HORIZON} turns."))
}

fn play(game: &Game, engine: &mut dyn Engine, turns: u32) -> Vec<(u32, usize, Outcome)> {
    let mut moves = Vec::new();
    for (turn, piece) in
        (1..=turns).flat_map(|turn| (0..game.pieces.len()).map(move |piece| (turn, piece)))
    {
        let ended = engine.step(piece);
        moves.push((turn, piece, Outcome { state: engine.state(), ended }));
        if ended {
            break;
        }
    }
    moves
}

fn frames(game: &Game, engine: &mut dyn Engine, turns: u32) -> Vec<Frame> {
    let cell_of = |piece: &Piece| piece.row * game.side + piece.column;
    let contents = |state: &[Piece]| {
        let content = |stack: Vec<Piece>| Content {
            cell: cell_of(&stack[0]),
            labels: stack.iter().map(label).collect(),
        };
        stacks(state).into_iter().map(content).collect()
    };
    let mut frames = vec![Frame {
        round: 0,
        choice: None,
        sentence: count(game.pieces.len() as u64, "piece"),
        contents: contents(&game.pieces),
        marked: Vec::new(),
        ends_game: false,
    }];
    let mut before = game.pieces.clone();
    for (turn, piece, outcome) in play(game, engine, turns) {
        frames.push(Frame {
            round: turn,
            choice: None,
            sentence: describe(game, &before, piece, &outcome),
            contents: contents(&outcome.state),
            marked: vec![cell_of(&outcome.state[piece])],
            ends_game: outcome.ended,
        });
        before = outcome.state;
    }
    frames
}

fn describe(game: &Game, before: &[Piece], mover: usize, after: &Outcome) -> String {
    let (old, new) = (before[mover], after.state[mover]);
    let mut clauses = Vec::new();
    if new.direction != old.direction {
        clauses.push(format!("meets {}, turns {}", ahead_of(game, old), new.direction));
    }
    let mut ending = String::new();
    if new.cell() == old.cell() {
        clauses.push(match ahead_of(game, new) {
            obstacle @ ("blue" | "the edge") if new.direction != old.direction => {
                format!("meets {obstacle} again and stays")
            }
            _ if old.level > 0 && new.direction == old.direction => {
                "is not at the bottom and stays".to_owned()
            }
            _ => "stays".to_owned(),
        });
    } else {
        let mut moved: Vec<&Piece> = before
            .iter()
            .filter(|piece| piece.cell() != after.state[piece.number].cell())
            .collect();
        moved.sort_by_key(|piece| piece.level);
        let riders: Vec<String> = moved
            .iter()
            .filter(|piece| piece.number != mover)
            .map(|piece| (piece.number + 1).to_string())
            .collect();
        let mut movement = if riders.is_empty() {
            "moves".to_owned()
        } else {
            format!("carries {}", riders.join(" and "))
        };
        if clauses.is_empty() {
            movement += &format!(" {}", new.direction);
        }
        clauses.push(format!("{movement} onto {}", colour_name(game.colour(new.row, new.column))));
        let level_after = |piece: &Piece| after.state[piece.number].level;
        if moved.len() > 1 && level_after(moved[0]) > level_after(moved[1]) {
            ending += ": order reversed";
        }
        let height = after.state.iter().filter(|piece| piece.cell() == new.cell()).count();
        if height > moved.len() {
            ending += &format!("; stack of {height}");
        }
    }
    // Only a fault does these.
    if new.cell() == old.cell() && new.level != old.level {
        ending += ": order reversed";
    }
    for (was, now) in before.iter().zip(&after.state) {
        if now.number != mover && now.direction != was.direction {
            ending += &format!("; piece {} turns too", now.number + 1);
        }
    }
    if after.ended {
        ending += "; the game ends";
    }
    format!("piece {} {}{ending}", mover + 1, clauses.join(", "))
}

fn ahead_of(game: &Game, piece: Piece) -> &'static str {
    let (row, column) = piece.cell();
    colour_name(match piece.direction {
        Direction::Right => game.colour(row, column + 1),
        Direction::Left => game.colour(row, column.wrapping_sub(1)),
        Direction::Up => game.colour(row.wrapping_sub(1), column),
        Direction::Down => game.colour(row + 1, column),
    })
}

fn colour_name(colour: Option<Colour>) -> &'static str {
    colour.map_or("the edge", |colour| ["white", "red", "blue"][colour as usize])
}
