//! The suite's games at the boundaries of the statement.

use fastrand::Rng;

use super::features::{Feature, Story, first_with, quiet_ending};
use super::{Dimensions, ending_on, ending_turn, mixes};
use crate::puzzles::stack_game::game::{Colour, Game, Rules};

const BUDGET: usize = 1_500_000;
const SMALLEST: Dimensions = (4, 4);
const LARGEST: Dimensions = (12, 10);

pub(crate) fn boundary_cases(rules: Rules, rng: &mut Rng) -> Vec<(String, Game)> {
    let mut cases = Vec::new();
    let mut add = |name: String, game: Option<Game>| {
        cases.extend(
            game.map(|game| (format!("{name}-n{}-k{}", game.side, game.pieces.len()), game)),
        );
    };
    for size in [SMALLEST, (7, 6), LARGEST] {
        for turn in [1, 2, 998, 999, 1000, 1001, 1002] {
            add(format!("ends-on-{turn}"), ending_on(rules, rng, size, turn, BUDGET));
        }
        let mut games = std::iter::repeat_with(|| mixes::roaming(rng, size)).take(BUDGET);
        add(
            "never-ends".to_owned(),
            games.find(|game| ending_turn(rules, game, 100_000).is_none()),
        );
    }
    for (index, turn) in [10, 30, 64, 101, 128, 256, 501, 900, 1100, 2000].into_iter().enumerate() {
        let sizes = [(4 + index % 9, 4 + index % 7), LARGEST];
        add(
            format!("ends-on-{turn}"),
            sizes.into_iter().find_map(|size| ending_on(rules, rng, size, turn, BUDGET)),
        );
    }
    add(
        "final-height-4".to_owned(),
        first_with(rules, rng, LARGEST, Feature::FinalHeight(4), BUDGET),
    );
    for feature in Feature::RARE {
        let name = match feature {
            Feature::Ends => "ends".to_owned(),
            Feature::FinalHeight(height) => format!("final-height-{height}"),
            Feature::ThreeOntoRed => "three-onto-red".to_owned(),
            Feature::EndsInCorner(last_row, last_column) => {
                format!(
                    "ends-{}-{}",
                    if last_row { "bottom" } else { "top" },
                    if last_column { "right" } else { "left" }
                )
            }
            Feature::LastPieceDecides => "last-piece-decides".to_owned(),
            Feature::EndsOnBounce => "ends-on-bounce".to_owned(),
            Feature::BlueStarterDecides => "blue-starter-decides".to_owned(),
        };
        for size in [(4, 6), LARGEST] {
            add(name.clone(), first_with(rules, rng, size, feature, BUDGET));
        }
    }
    for size in [SMALLEST, (8, 4), (12, 4), (12, 7)] {
        let climbs = (0..20).filter_map(|_| quiet_ending(rules, rng, size, 30_000));
        let quiet = |game: &Game| Story::of(rules, game).map(|story| story.longest_quiet);
        add("long-quiet".to_owned(), climbs.max_by_key(quiet));
    }
    for (name, colour) in [("white", Colour::White), ("red", Colour::Red), ("blue", Colour::Blue)] {
        for size in [(4, 10), LARGEST] {
            let mut games = std::iter::repeat_with(|| Game {
                colours: vec![colour; size.0 * size.0],
                ..mixes::swarm(rng, size)
            });
            add(
                format!("all-{name}"),
                games.find(|game| colour == Colour::Blue || Feature::Ends.is_in(rules, game)),
            );
        }
    }
    cases
}
