//! Records a winning sequence, and what a fault makes of it.

use super::faults::search::{Program, Trail};
use super::faults::{Model, shared_board_moves};
use super::marked;
use crate::harness::replay::{Content, Explanation, Floor, Frame, Notation, Refutation, Replay};
use crate::harness::{Answer, Explain, Faults, Lockstep, Problem};
use crate::puzzles::Direction;
use crate::puzzles::game2048::board::{Board, Rules};
use crate::puzzles::game2048::engines::array;
use crate::puzzles::game2048::lines::{best_within, play, shortest_winner};
use crate::text::count;

const NOTATION: Notation = Notation {
    legend: "A tile in [brackets] has just been made by a merge.",
    round_name: "move",
    marked: "just merged",
    floors: &[],
    piles: false,
};

impl Explain for Rules {
    fn explain(self, board: &Board, fault: Option<Model>) -> Explanation {
        explain(self, board, fault, &moves_to_show(self, board, fault))
    }

    fn trace(self, board: &Board, fault: Option<Model>) -> Vec<String> {
        trace(self, board, fault, &moves_to_show(self, board, fault))
    }

    fn follow(
        self,
        board: &Board,
        fault: Option<Model>,
        moves: &str,
    ) -> Result<(Explanation, Vec<String>), String> {
        let direction = |letter: char| {
            let is_it = |way: &Direction| way.to_string().starts_with(letter.to_ascii_lowercase());
            Direction::ALL.into_iter().find(is_it).ok_or(format!(
                "found `{}` in --moves, expected U, D, L or R",
                letter.escape_debug()
            ))
        };
        let moves: Vec<Direction> = moves
            .chars()
            .filter(|letter| ![' ', ','].contains(letter))
            .map(direction)
            .collect::<Result<_, _>>()?;
        if !(1..=self.moves()).contains(&moves.len()) {
            return Err(format!(
                "found {} in --moves, expected 1 to {}",
                count(moves.len() as u64, "move"),
                self.moves()
            ));
        }
        Ok((explain(self, board, fault, &moves), trace(self, board, fault, &moves)))
    }

    fn refute(self, board: &Board, claimed: Answer) -> Option<Refutation> {
        let tile = u64::try_from(claimed)
            .ok()
            .filter(|&tile| tile > best_within(board, self.moves()).into())?;
        let (sum, limit) = (board.tiles().map(u64::from).sum::<u64>(), self.moves());
        let longest = Rules::HARD.moves();
        let reason = match (limit + 1..=longest)
            .find(|&moves| u64::from(best_within(board, moves)) >= tile)
        {
            _ if !tile.is_power_of_two() => "it is no power of two".to_owned(),
            _ if sum < tile => format!("the tiles add up to only {sum}"),
            Some(moves) => format!("it takes {moves} moves, and only {limit} are allowed"),
            None => format!("no {limit} moves bring the right tiles together"),
        };
        let after =
            |direction| frames(&right_play(board, &[direction]), &[direction]).swap_remove(1);
        Some(Refutation {
            reason: format!("{claimed} cannot be reached: {reason}."),
            first_moves: Direction::ALL.map(after).into(),
        })
    }

    fn image(board: &Board, number: u8) -> Board {
        board.transformed(crate::puzzles::symmetry::Symmetry::nth(number))
    }

    fn only_direction(form: Model) -> Option<String> {
        match form {
            Model::Line(_, &[direction]) | Model::Skips(direction) => Some(direction.to_string()),
            _ => None,
        }
    }

    fn without_a_direction() -> Vec<Model> {
        Direction::ALL.map(Model::Skips).into()
    }
}

fn explain(rules: Rules, board: &Board, fault: Option<Model>, moves: &[Direction]) -> Explanation {
    let answer = best_within(board, rules.moves());
    let allowed = &moves[..moves.len().min(rules.moves())];
    let conclusion = if moves.len() > rules.moves() {
        format!("No more than {} moves may be made; the best tile is {answer}.", rules.moves())
    } else if play(board, allowed).largest() < answer {
        format!(
            "The moves shown make {}; other moves make the best tile, {answer}.",
            play(board, allowed).largest()
        )
    } else if answer == board.largest() {
        format!("No moves make a tile larger than {answer}.")
    } else {
        format!("The best tile is {answer}: no {} moves make more.", rules.moves())
    };
    let right = Replay {
        frames: frames(&right_play(board, allowed), allowed),
        conclusion,
        repeats_from: None,
        answer: answer.into(),
    };
    let wrong = fault.map(|model| {
        let (states, stopped) = record(rules, board, moves, model);
        let answer = rules.solve_wrongly(board, model);
        Replay {
            frames: frames(&states, moves),
            repeats_from: None,
            conclusion: format!("{stopped}The search answers {answer}."),
            answer,
        }
    });
    Explanation {
        side: board.side,
        floor: vec![Floor::Plain; board.cells.len()],
        notation: &NOTATION,
        right,
        wrong,
    }
}

/// Lines of `MOVE DIRECTION` and then every cell, row by row.
fn trace(rules: Rules, board: &Board, fault: Option<Model>, moves: &[Direction]) -> Vec<String> {
    let states = match fault {
        Some(model) => record(rules, board, moves, model).0,
        None => right_play(board, moves),
    };
    let names = ["start".to_owned()].into_iter().chain(moves.iter().map(Direction::to_string));
    let line = |(made, (name, state)): (usize, (String, &Board))| {
        format!("{made} {name} {}", marked::plain(state).rows_text().trim_end().replace('\n', " "))
    };
    names.zip(&states).enumerate().map(line).collect()
}

/// The sequence that shows most: the winner of whichever side claims more or, where the
/// answers agree, the shortest one that ends in different boards.
fn moves_to_show(rules: Rules, board: &Board, fault: Option<Model>) -> Vec<Direction> {
    let winner =
        || shortest_winner(board, rules.moves(), |board, step| play(board, &[step]), best_within);
    let Some(model) = fault else {
        return winner();
    };
    let (right, wrong) =
        (Answer::from(best_within(board, rules.moves())), rules.solve_wrongly(board, model));
    match model {
        Model::SharedBoard(order) if wrong != right => {
            let mut state = board.clone();
            let mut made = 0;
            let unfinished = |&direction: &Direction| {
                let goes_on = made <= rules.moves() || Answer::from(state.largest()) < wrong;
                (state, made) = (play(&state, &[direction]), made + 1);
                goes_on
            };
            shared_board_moves(order, rules.moves()).take_while(unfinished).take(2000).collect()
        }
        // No one sequence shows what such a search does.
        Model::OneCopy(_) => winner(),
        _ if wrong > right => {
            let (slide, program) =
                (|state: &Board, direction| model.slide(state, direction), Program(&[model]));
            shortest_winner(board, program.moves(rules), slide, |state, moves| {
                program.best_from(state, moves)
            })
        }
        _ if wrong < right => winner(),
        _ => {
            let machines = vec![rules.engines().swap_remove(0), rules.planted(model)];
            let mut lockstep = Lockstep::of(rules, machines).budget(20_000);
            lockstep.walk(board).map_or_else(|_| lockstep.path().to_vec(), |_| winner())
        }
    }
}

/// The reference's boards along `moves`, with each move's merges marked.
fn right_play(board: &Board, moves: &[Direction]) -> Vec<Board> {
    let mut states = vec![board.clone()];
    for (made, &direction) in moves.iter().enumerate() {
        states.push(marked::slide(&marked::plain(&states[made]), direction, array::slide_line));
    }
    states
}

/// The marked boards that `model` goes through, and a sentence if it stops before the end.
fn record(rules: Rules, board: &Board, moves: &[Direction], model: Model) -> (Vec<Board>, String) {
    let mut states = vec![board.clone()];
    let (mut state, mut trail) = (board.clone(), Trail::default());
    let plan = model.only_sequence(rules.moves());
    for (made, &direction) in moves.iter().enumerate() {
        let next = model.slide(&state, direction);
        let out_of_moves =
            made == Program(&[model]).moves(rules) && !matches!(model, Model::SharedBoard(_));
        let is_ignored = plan.as_ref().is_some_and(|plan| plan.get(made) != Some(&direction));
        let refusal = model
            .refusal(trail, direction, &state, &next)
            .or(is_ignored.then_some("the one sequence that counts has another move here"))
            .or(out_of_moves.then_some("no moves are left"));
        if let Some(reason) = refusal {
            return (states, format!("The push {direction} is dropped: {reason}. "));
        }
        states.push(model.slide_marking(&state, direction));
        (trail, state) = (Trail::after(direction, &state, &next), next);
    }
    (states, String::new())
}

fn frames(states: &[Board], moves: &[Direction]) -> Vec<Frame> {
    let frame = |(made, state): (usize, &Board)| {
        let board = marked::plain(state);
        let sentence = match made.checked_sub(1) {
            None => count(board.tiles().count() as u64, "tile"),
            Some(before) => describe(moves[before], &marked::plain(&states[before]), state),
        };
        let tiles = board.cells.iter().enumerate().filter(|(_, tile)| **tile != 0);
        Frame {
            round: made as u32,
            choice: made.checked_sub(1).map(|before| format!("push {}", moves[before])),
            sentence,
            contents: tiles
                .map(|(cell, tile)| Content { cell, labels: vec![tile.to_string()] })
                .collect(),
            marked: marked::merges(state).map(|(cell, _)| cell).collect(),
            focus: largest_merge(state).map(|(cell, _)| cell),
            ends_game: false,
        }
    };
    states.iter().enumerate().map(frame).collect()
}

/// The cell and the tile of a move's largest merge.
fn largest_merge(state: &Board) -> Option<(usize, u32)> {
    marked::merges(state).min_by_key(|&(_, tile)| std::cmp::Reverse(tile))
}

fn describe(direction: Direction, before: &Board, after: &Board) -> String {
    let (plain, sum) =
        (marked::plain(after), |board: &Board| board.tiles().map(u64::from).sum::<u64>());
    let made = largest_merge(after).map_or(String::new(), |(cell, tile)| {
        format!("{tile} at row {}, column {}", cell / after.side + 1, cell % after.side + 1)
    });
    let outcome = match before.tiles().count() - plain.tiles().count() {
        _ if sum(&plain) > sum(before) => format!("a merge makes {made}, and leaves its source"),
        0 if *before == plain => "nothing moves".to_owned(),
        0 => "nothing merges".to_owned(),
        1 => format!("1 merge makes {made}"),
        merges => format!("{merges} merges, the largest makes {made}"),
    };
    format!("push {direction}: {outcome}")
}
