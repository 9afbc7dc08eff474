//! Things that can happen in a game, and searches for games where they do.

use fastrand::Rng;

use super::{Dimensions, ending_turn, mixes};
use crate::puzzles::stack_game::Packed;
use crate::puzzles::stack_game::game::{Colour, Engine, Game, Piece, Rules};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Feature {
    Ends,
    FinalHeight(usize),
    ThreeOntoRed,
    /// The last move enters a corner: in the last row or the first, the last column or the first.
    EndsInCorner(bool, bool),
    LastPieceDecides,
    EndsOnBounce,
    /// A piece that started on blue makes the last move.
    BlueStarterDecides,
}

/// What happened in a game that ends.
pub(crate) struct Story {
    /// The piece that made the last move, afterwards.
    pub(crate) decider: Piece,
    pub(crate) final_height: usize,
    pub(crate) ended_on_bounce: bool,
    pub(crate) three_onto_red: bool,
    /// The longest run of turns in which no piece landed on another.
    pub(crate) longest_quiet: u32,
}

impl Story {
    pub(crate) fn of(rules: Rules, game: &Game) -> Option<Self> {
        let last_turn = ending_turn(rules, game, 1000)?;
        let mut engine = Packed::new(game, rules);
        let (mut three_onto_red, mut longest_quiet, mut last_landing) = (false, 0, 0);
        for turn in 1..=last_turn {
            for number in 0..game.pieces.len() {
                let before = engine.piece(number);
                let carried = engine.height_at(number) - before.level;
                let ended = engine.step(number);
                let (after, height) = (engine.piece(number), engine.height_at(number));
                if after.cell() == before.cell() {
                    continue;
                }
                three_onto_red |= carried == 3
                    && !ended
                    && game.colour(after.row, after.column) == Some(Colour::Red);
                if height > carried {
                    longest_quiet = longest_quiet.max(turn - last_landing);
                    last_landing = turn;
                }
                if ended {
                    let ended_on_bounce = after.direction != before.direction;
                    return Some(Self {
                        decider: after,
                        final_height: height,
                        ended_on_bounce,
                        three_onto_red,
                        longest_quiet,
                    });
                }
            }
        }
        None
    }
}

impl Feature {
    pub(crate) const RARE: [Self; 10] = [
        Self::FinalHeight(5),
        Self::FinalHeight(6),
        Self::ThreeOntoRed,
        Self::EndsInCorner(false, false),
        Self::EndsInCorner(false, true),
        Self::EndsInCorner(true, false),
        Self::EndsInCorner(true, true),
        Self::LastPieceDecides,
        Self::EndsOnBounce,
        Self::BlueStarterDecides,
    ];

    fn corner(self, side: usize) -> Option<(usize, usize)> {
        let Self::EndsInCorner(last_row, last_column) = self else {
            return None;
        };
        Some((usize::from(last_row) * (side - 1), usize::from(last_column) * (side - 1)))
    }

    pub(crate) fn is_in(self, rules: Rules, game: &Game) -> bool {
        Story::of(rules, game).is_some_and(|story| match self {
            Self::Ends => true,
            Self::FinalHeight(height) => story.final_height == height,
            Self::ThreeOntoRed => story.three_onto_red,
            Self::EndsInCorner(..) => Some(story.decider.cell()) == self.corner(game.side),
            Self::LastPieceDecides => story.decider.number + 1 == game.pieces.len(),
            Self::EndsOnBounce => story.ended_on_bounce,
            Self::BlueStarterDecides => {
                let start = game.pieces[story.decider.number];
                game.colour(start.row, start.column) == Some(Colour::Blue)
            }
        })
    }
}

/// The first of up to `budget` random games that has `feature`.
pub(crate) fn first_with(
    rules: Rules,
    rng: &mut Rng,
    size: Dimensions,
    feature: Feature,
    budget: usize,
) -> Option<Game> {
    if matches!(feature, Feature::FinalHeight(height) if height > size.1) {
        return None;
    }
    let draw = |_| match feature.corner(size.0) {
        Some(corner) => mixes::cornered(rng, size, corner),
        None => mixes::swarm(rng, size),
    };
    (0..budget).map(draw).find(|game| feature.is_in(rules, game))
}

/// Hill-climbs towards a game that looks endless for a long while, and then ends.
pub(crate) fn quiet_ending(
    rules: Rules,
    rng: &mut Rng,
    size: Dimensions,
    budget: usize,
) -> Option<Game> {
    let mut best: Option<(Game, u32)> = None;
    for _ in 0..budget {
        let game = match &best {
            Some((game, _)) => mixes::edit(rng, game),
            None => mixes::swarm(rng, size),
        };
        let quietest = best.as_ref().map_or(0, |(_, quiet)| *quiet);
        if let Some(story) = Story::of(rules, &game).filter(|story| story.longest_quiet >= quietest)
        {
            best = Some((game, story.longest_quiet));
        }
    }
    best.map(|(game, _)| game)
}
