//! One go in words, read off the states before and after it and not off any rule.

use super::{Colour, Game, Piece, Rules};
use crate::grid::direction::Direction;
use crate::grid::symmetry::opposite;

pub(super) fn describe(
    rules: Rules,
    game: &Game,
    before: &[Piece],
    mover: usize,
    after: &[Piece],
) -> String {
    let (old, new) = (before[mover], after[mover]);
    if rules.bottom_only() && old.level > 0 && before == after {
        return format!("piece {} is not at the bottom and stays", mover + 1);
    }
    let [ahead, behind] =
        [old.direction, opposite(old.direction)].map(|way| beside(game, old, way));
    let (is_blocked, has_turned) = (is_closed(ahead), new.direction != old.direction);
    let mut clauses = Vec::new();
    if is_blocked {
        clauses.push(format!("meets {}", colour_name(ahead)));
    }
    clauses.extend(has_turned.then(|| format!("turns {}", new.direction)));
    let mut ending = String::new();
    if new.cell() != old.cell() {
        let (movement, landing) = movement(game, before, mover, after, is_blocked);
        clauses.push(movement);
        ending += &landing;
    } else {
        let still =
            if has_turned { String::new() } else { format!(", still facing {}", old.direction) };
        clauses.push(match is_closed(behind) {
            _ if !is_blocked => "has an open way, but its recorded cell stays the same".to_owned(),
            true => format!("meets {} behind and stays{still}", colour_name(behind)),
            false => format!("and stays{still}"),
        });
        if is_blocked && is_closed(behind) && new.level != old.level {
            ending += ": order reversed";
        }
    }
    for (was, now) in before.iter().zip(after) {
        if now.number != mover && now.direction != was.direction {
            ending += &format!("; piece {} turns too", now.number + 1);
        }
    }
    format!(
        "piece {} {}{ending}",
        mover + 1,
        clauses.join(", ").replace(", and stays", " and stays")
    )
}

/// Who went where, and how they landed.
fn movement(
    game: &Game,
    before: &[Piece],
    mover: usize,
    after: &[Piece],
    is_blocked: bool,
) -> (String, String) {
    let (old, new) = (before[mover], after[mover]);
    let numbers = |pieces: &[&Piece]| {
        let others = pieces.iter().filter(|piece| piece.number != mover);
        others.map(|piece| (piece.number + 1).to_string()).collect::<Vec<_>>().join(" and ")
    };
    let mut stack: Vec<&Piece> = before.iter().filter(|piece| piece.cell() == old.cell()).collect();
    stack.sort_by_key(|piece| piece.level);
    let (moved, mut stayed): (Vec<&Piece>, Vec<_>) =
        stack.into_iter().partition(|piece| after[piece.number].cell() != old.cell());
    stayed.retain(|piece| piece.level > old.level);
    let mut movement =
        if moved.len() > 1 { format!("carries {}", numbers(&moved)) } else { "moves".to_owned() };
    if new.direction == old.direction {
        movement += &if is_blocked {
            " back without turning".to_owned()
        } else {
            format!(" {}", new.direction)
        };
    }
    movement += &match game.colour(new.row, new.column) {
        None => " off the board".to_owned(),
        colour => format!(" onto {}", colour_name(colour)),
    };

    let mut landing = String::new();
    let level_after = |piece: &Piece| after[piece.number].level;
    if moved.len() > 1 && level_after(moved[0]) > level_after(moved[1]) {
        landing += ": order reversed";
    }
    let there: Vec<&Piece> = before.iter().filter(|piece| piece.cell() == new.cell()).collect();
    if there.iter().any(|piece| level_after(piece) != piece.level) {
        landing += &format!(
            "; {} already there change{} level",
            numbers(&there),
            if there.len() == 1 { "s" } else { "" }
        );
    }
    if !stayed.is_empty() {
        landing += &format!("; {} left behind", numbers(&stayed));
    }
    if !there.is_empty() {
        landing += &format!("; stack of {}", there.len() + moved.len());
    }
    (movement, landing)
}

fn beside(game: &Game, Piece { row, column, .. }: Piece, direction: Direction) -> Option<Colour> {
    match direction {
        Direction::Right => game.colour(row, column + 1),
        Direction::Left => game.colour(row, column.wrapping_sub(1)),
        Direction::Up => game.colour(row.wrapping_sub(1), column),
        Direction::Down => game.colour(row + 1, column),
    }
}

fn is_closed(colour: Option<Colour>) -> bool {
    matches!(colour, None | Some(Colour::Blue))
}

fn colour_name(colour: Option<Colour>) -> &'static str {
    colour.map_or("the edge", |colour| ["white", "red", "blue"][colour as usize])
}
