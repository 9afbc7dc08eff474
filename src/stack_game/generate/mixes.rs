//! Games that are drawn without playing them, and small random edits.

use std::ops::Range as Span;

use twinboard_core::spec::Range;
use twinboard_core::spec::extras::{Rng, Wanted, pick, pick_size, swarm_urn};

use crate::grid::direction::Direction;
use crate::grid::layout::MAX_SIDE;
use crate::grid::symmetry::opposite;
use crate::stack_game::game::{Colour, Game, MAX_PIECES, Piece, STATEMENT};

/// N and K.
pub(crate) type Dimensions = (usize, usize);

pub(crate) fn dimensions(rng: &mut Rng, wanted: Wanted) -> Dimensions {
    // Most games of the harness range are drawn from the statement's, where games can end.
    let is_wide = rng.u8(..3) == 0 && wanted.range == Range::Harness;
    let [sides, counts] = if is_wide { [1..=MAX_SIDE, 1..=MAX_PIECES] } else { STATEMENT };
    let side = wanted.side.unwrap_or_else(|| pick_size(rng, *sides.start(), *sides.end()));
    let pieces = wanted.count.unwrap_or_else(|| {
        let any = rng.usize(counts);
        pick(rng, &[4, MAX_PIECES, any, any, any])
    });
    (side, pieces.min(side * side))
}

fn draw(
    rng: &mut Rng,
    (side, count): Dimensions,
    colours: &[Colour],
    directions: &[Direction],
    [rows, columns]: [Span<usize>; 2],
) -> Game {
    let mut game = Game {
        side,
        colours: (0..side * side).map(|_| pick(rng, colours)).collect(),
        pieces: Vec::with_capacity(count),
    };
    while game.pieces.len() < count {
        let cell = (rng.usize(rows.clone()), rng.usize(columns.clone()));
        if !game.is_occupied(cell) {
            game.pieces.push(Piece::alone(game.pieces.len(), cell, pick(rng, directions)));
        }
    }
    game
}

/// Some colours and directions are switched off, and the pieces may crowd into a window.
pub(crate) fn swarm(rng: &mut Rng, size @ (side, count): Dimensions) -> Game {
    let colours =
        swarm_urn(rng, &[Colour::White, Colour::White, Colour::Red, Colour::Red, Colour::Blue]);
    let directions =
        if rng.bool() { Direction::ALL.to_vec() } else { swarm_urn(rng, &Direction::ALL) };
    let height = rng.usize(count.div_ceil(side)..=side);
    let width = rng.usize(count.div_ceil(height)..=side);
    let extents = pick(rng, &[[height, width], [width, height], [side, side]]);
    let window = extents.map(|extent| {
        let anywhere = rng.usize(..=side - extent);
        let start = pick(rng, &[0, side - extent, anywhere]);
        start..start + extent
    });
    draw(rng, size, &colours, &directions, window)
}

/// Few blue cells, so that pieces roam and the game takes long to repeat.
pub(crate) fn roaming(rng: &mut Rng, size @ (side, _): Dimensions) -> Game {
    let mut colours = vec![Colour::White; rng.usize(4..=20)];
    colours.extend(vec![Colour::Red; rng.usize(4..=20)]);
    colours.extend(vec![Colour::Blue; rng.usize(..=1)]);
    draw(rng, size, &colours, &Direction::ALL, [0..side, 0..side])
}

/// Two stacks gather in the first turn, and one then lands on the other to make four to six. The
/// pieces have consecutive numbers, so the game ends as early as it can. It may not fit.
pub(crate) fn gathering(rng: &mut Rng, size @ (side, count): Dimensions) -> Option<Game> {
    let mut game = roaming(rng, size);
    let height = rng.usize(4..=count.min(6)).max(rng.usize(4..=count.min(6)));
    let anywhere = rng.usize(..=count - height);
    let first = pick(rng, &[0, count - height, anywhere]);
    // A go of the host's after the last move would make up for an end that a program missed. So
    // it comes first, or waits between blue cells.
    let (last, host_waits) = (first + height - 1, rng.bool());
    let (host, mover, others) =
        if host_waits { (last, last - 1, first) } else { (first, last, first + 1) };
    let riders = others + rng.usize(height - 4..3);
    if host_waits {
        let Piece { row, column, direction, .. } = game.pieces[host];
        let walls = [direction, opposite(direction)].map(|way| behind(side, (row, column), way, 1));
        for (row, column) in walls.into_iter().flatten() {
            game.colours[row * side + column] = Colour::Blue;
        }
    }
    send(rng, &mut game, mover, host)?;
    for number in others..mover {
        send(rng, &mut game, number, if number < riders { mover } else { host })?;
    }
    if !host_waits {
        send(rng, &mut game, host, host)?;
    }
    Some(game)
}

/// The cell that is `distance` moves in `direction` short of the given one, if it is on the board.
fn behind(
    side: usize,
    (row, column): (usize, usize),
    direction: Direction,
    distance: usize,
) -> Option<(usize, usize)> {
    let cell = match direction {
        Direction::Right => (row, column.wrapping_sub(distance)),
        Direction::Left => (row, column + distance),
        Direction::Up => (row + distance, column),
        Direction::Down => (row.wrapping_sub(distance), column),
    };
    (cell.0.max(cell.1) < side).then_some(cell)
}

/// Puts a piece where its first go takes it onto `host`, straight or after turning round.
fn send(rng: &mut Rng, game: &mut Game, number: usize, host: usize) -> Option<()> {
    let (side, (row, column)) = (game.side, game.pieces[host].cell());
    let before = |direction, distance| behind(side, (row, column), direction, distance);
    let mut directions = Direction::ALL;
    rng.shuffle(&mut directions);
    let (cell, mut direction) = directions.into_iter().find_map(|direction| {
        Some((before(direction, 1).filter(|&cell| !game.is_occupied(cell))?, direction))
    })?;
    if rng.bool() {
        if let Some((row, column)) = before(direction, 2) {
            game.colours[row * side + column] = Colour::Blue;
        }
        direction = opposite(direction);
    }
    game.pieces[number] = Piece::alone(number, cell, direction);
    game.colours[row * side + column] = pick(rng, &[Colour::White, Colour::Red]);
    Some(())
}

/// Changes one cell or one piece.
pub(crate) fn edit(rng: &mut Rng, game: &Game) -> Game {
    let cell = (rng.usize(..game.side), rng.usize(..game.side));
    edit_at(rng, game, cell)
}

/// As [`edit`], near a piece: in a short game, the rest of the board is never seen.
pub(crate) fn edit_nearby(rng: &mut Rng, game: &Game) -> Game {
    let piece = pick(rng, &game.pieces);
    let [row, column] =
        [piece.row, piece.column].map(|at| (at + rng.usize(..3)).clamp(1, game.side) - 1);
    edit_at(rng, game, (row, column))
}

fn edit_at(rng: &mut Rng, game: &Game, cell: (usize, usize)) -> Game {
    let mut edited = game.clone();
    let number = rng.usize(..game.pieces.len());
    match rng.u8(..4) {
        0 => edited.pieces[number].direction = pick(rng, &Direction::ALL),
        1 if !game.is_occupied(cell) => {
            edited.pieces[number] = Piece::alone(number, cell, pick(rng, &Direction::ALL))
        }
        _ => {
            let colour = &mut edited.colours[cell.0 * game.side + cell.1];
            *colour = match *colour {
                Colour::White | Colour::Red if rng.u8(..6) == 0 => Colour::Blue,
                Colour::White => Colour::Red,
                Colour::Red => Colour::White,
                Colour::Blue => pick(rng, &[Colour::White, Colour::Red]),
            };
        }
    }
    edited
}
