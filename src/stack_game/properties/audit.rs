//! Holds the packed engine's shortcuts to a plain play.

use twinboard_core::spec::extras::{Disagreement, watched};

use crate::stack_game::Index;
use crate::stack_game::engines::machine::Shows;
use crate::stack_game::engines::packed::audit::real_claims;
use crate::stack_game::game::{Engine, Game, Piece, Rules};

/// A loner has been along its whole track and back by then, twice over.
const TURNS_FOR_EACH_ROW: usize = 4;

pub(crate) fn shortcuts(rules: Rules, game: &Game) -> Result<(), Disagreement> {
    let unsound = |truth: String, claim: String| {
        let invariant = "each shortcut of packed is sound";
        Disagreement::invariant(invariant, ("the truth", truth), ("the shortcut", claim))
            .blaming("packed")
    };
    let claims = watched("packed", game, 0, || real_claims(rules, game))
        .map_err(|claim| unsound("they differ".to_owned(), claim))?;
    if claims.loners.is_empty() {
        return Ok(());
    }
    let (mut plain, count) = (Index::new(game, rules), game.pieces.len());
    let meeting = || {
        (0..TURNS_FOR_EACH_ROW * game.side * count).try_for_each(|made| {
            let has_ended = plain.step(made % count);
            let cell = plain.pieces().nth(made % count).map(|mover| mover.cell());
            let there = || plain.pieces().filter(|piece: &Piece| Some(piece.cell()) == cell);
            match there().find(|piece| claims.loners.contains(&piece.number)) {
                Some(loner) if there().count() > 1 => Err(Some((loner.number, made / count))),
                _ if has_ended => Err(None),
                _ => Ok(()),
            }
        })
    };
    watched("index", game, 0, meeting).err().flatten().map_or(Ok(()), |(loner, turn)| {
        let truth = format!("piece {} meets another in turn {}", loner + 1, turn + 1);
        Err(unsound(truth, "it meets none, and is left out".to_owned()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::direction::Direction;
    use crate::grid::layout::{MAX_SIDE, cells};
    use crate::stack_game::Colour;

    #[test]
    fn no_place_of_a_lone_piece_is_held_against_the_right_engine() {
        for (cell, way) in cells(MAX_SIDE).flat_map(|cell| Direction::ALL.map(|way| (cell, way))) {
            let colours = vec![Colour::White; MAX_SIDE * MAX_SIDE];
            let game = Game { side: MAX_SIDE, colours, pieces: vec![Piece::alone(0, cell, way)] };
            assert_eq!(shortcuts(Rules::EVERY_PIECE, &game), Ok(()), "{cell:?} {way:?}");
        }
    }
}
