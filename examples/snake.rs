//! A whole tool for a simulation on a board: problem 3190. A snake starts in the top left corner,
//! heading right. It grows on apples, and turns at given times. When does it hit a wall or itself?
//!
//!     cargo run --example snake -- verify

use twinboard::spec::{Engines, Input};
use twinboard::{Cli, Simulation, engines};

#[derive(Clone, Copy)]
struct Snake;

/// What both engines show after each second: `o` is the snake, and `a` an apple.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Game {
    time: i64,
    board: Vec<Vec<char>>,
}

impl Simulation for Snake {
    type State = Game;

    const NAME: &str = "snake";
    const FORMAT: &str = "
        N:2..100
        K:0..100
        K lines: r:1..N c:1..N
        L:1..100
        L lines: X:1..10000 C:L|D
        distinct (r, c); require r > 1 or c > 1; rising X";

    fn simulators(self) -> Engines<Self> {
        engines![
            Self::engine("queue", queue::start, queue::step, |_, end| end.game.time),
            Self::engine("trail", trail::start, trail::step, |_, end| end.game.time),
        ]
    }
}

fn main() -> std::process::ExitCode {
    Cli::new().puzzle(Snake).run()
}

fn new_game(case: &Input) -> Game {
    let side = case.value("N") as usize;
    let mut board = vec![vec!['.'; side]; side];
    board[0][0] = 'o';
    for apple in case.rows("r") {
        board[apple[0] as usize - 1][apple[1] as usize - 1] = 'a';
    }
    Game { time: 0, board }
}

/// The body is a queue of cells.
mod queue {
    use std::borrow::Borrow;
    use std::collections::{HashMap, VecDeque};

    use super::{Game, Input, new_game};

    pub(crate) struct Play {
        pub(crate) game: Game,
        body: VecDeque<(usize, usize)>,
        heading: (isize, isize),
        turns: HashMap<i64, String>,
    }

    impl Borrow<Game> for Play {
        fn borrow(&self) -> &Game {
            &self.game
        }
    }

    pub(crate) fn start(case: &Input) -> Play {
        let turns = case.values("X").into_iter().zip(case.words("C")).collect();
        Play { game: new_game(case), body: [(0, 0)].into(), heading: (0, 1), turns }
    }

    pub(crate) fn step(_: &Input, Play { game, body, heading, turns }: &mut Play) -> bool {
        game.time += 1;
        let (down, right) = *heading;
        let head = (body[0].0.wrapping_add_signed(down), body[0].1.wrapping_add_signed(right));
        if head.0.max(head.1) >= game.board.len() || body.contains(&head) {
            return false;
        }
        body.push_front(head);
        if game.board[head.0][head.1] != 'a' {
            let tail = body.pop_back().expect("a snake has a tail");
            game.board[tail.0][tail.1] = '.';
        }
        game.board[head.0][head.1] = 'o';
        *heading = match turns.get(&game.time).map(String::as_str) {
            Some("L") => (-right, down),
            Some(_) => (right, -down),
            None => (down, right),
        };
        true
    }
}

/// The body is the end of the trail that the head has left.
mod trail {
    use std::borrow::Borrow;

    use super::{Game, Input, new_game};

    pub(crate) struct Play {
        pub(crate) game: Game,
        /// The cell of the head at each time, counted row by row.
        trail: Vec<usize>,
        length: usize,
        /// Quarter turns to the right of east.
        quarters: usize,
    }

    impl Borrow<Game> for Play {
        fn borrow(&self) -> &Game {
            &self.game
        }
    }

    pub(crate) fn start(case: &Input) -> Play {
        Play { game: new_game(case), trail: vec![0], length: 1, quarters: 0 }
    }

    pub(crate) fn step(case: &Input, play: &mut Play) -> bool {
        let (side, head) = (play.game.board.len(), play.trail[play.trail.len() - 1]);
        play.game.time += 1;
        let next = match play.quarters % 4 {
            0 => (head % side + 1 < side).then(|| head + 1),
            1 => (head / side + 1 < side).then(|| head + side),
            2 => (head % side > 0).then(|| head - 1),
            _ => head.checked_sub(side),
        };
        let board = &mut play.game.board;
        let Some(next) = next.filter(|it| board[it / side][it % side] != 'o') else {
            return false;
        };
        if std::mem::replace(&mut board[next / side][next % side], 'o') == 'a' {
            play.length += 1;
        } else {
            let tail = play.trail[play.trail.len() - play.length];
            board[tail / side][tail % side] = '.';
        }
        play.trail.push(next);
        if let Ok(turn) = case.values("X").binary_search(&play.game.time) {
            play.quarters += if case.words("C")[turn] == "D" { 1 } else { 3 };
        }
        true
    }
}
