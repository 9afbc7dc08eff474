//! The suite's games at the boundaries of the statement.

use twinboard_core::spec::extras::{Boundary, Rng};

use super::aim::{longest_quiet, quiet_ending, with_facts};
use super::ending::{ending_move, ending_on, ending_turn};
use super::mixes;
use super::mixes::Dimensions;
use crate::stack_game::features::{BORDER, FACING, GO};
use crate::stack_game::game::{Colour, Game, Rules, TURN_LIMIT};

const BUDGET: usize = 1_500_000;
const SMALLEST: Dimensions = (4, 4);
const LARGEST: Dimensions = (12, 10);

pub(crate) fn games(rules: Rules, rng: &mut Rng) -> Vec<Boundary<Game>> {
    let mut cases = Vec::new();
    let mut add = |name: &str, game: Option<Game>| {
        let name = |game: &Game| format!("{name}-n{}-k{}", game.side, game.pieces.len());
        cases.extend(game.map(|game| Boundary::named(name(&game), game)));
    };
    for size in [LARGEST, SMALLEST] {
        for turn in [1000, 1001, 999] {
            add(&format!("ends-on-{turn}"), ending_on(rules, rng, size, turn, BUDGET));
        }
        let mut games = std::iter::repeat_with(|| mixes::roaming(rng, size)).take(BUDGET);
        add("never-ends", games.find(|game| ending_turn(rules, game, 100_000).is_none()));
    }
    for turn in [256, 998, 1002, 2000] {
        let game = [(7, 6), LARGEST]
            .into_iter()
            .find_map(|size| ending_on(rules, rng, size, turn, BUDGET));
        add(&format!("ends-on-{turn}"), game);
    }
    for (name, turn, is_last) in
        [("last-move-of-1000", TURN_LIMIT, true), ("first-move-of-1001", TURN_LIMIT + 1, false)]
    {
        let decides = |game: &Game| {
            let count = game.pieces.len();
            let decider = ending_move(rules, game, turn).map(|made| made % count);
            decider == Some(if is_last { count - 1 } else { 0 })
        };
        let sizes = [(9, 6), (11, 7), (12, 8)].into_iter().cycle().take(300);
        add(name, sizes.filter_map(|size| ending_on(rules, rng, size, turn, BUDGET)).find(decides));
    }
    for size in [SMALLEST, (12, 4), (12, 7)] {
        let climbs = (0..10).filter_map(|_| quiet_ending(rules, rng, size, 10_000));
        add("long-quiet", climbs.max_by_key(|game| longest_quiet(rules, game)));
    }
    for (name, colour, size) in [
        ("all-white", Colour::White, LARGEST),
        ("all-red", Colour::Red, (4, 10)),
        ("all-blue", Colour::Blue, SMALLEST),
    ] {
        let colours = vec![colour; size.0 * size.0];
        let mut games =
            std::iter::repeat_with(|| Game { colours: colours.clone(), ..mixes::swarm(rng, size) });
        add(
            name,
            games.find(|game| {
                colour == Colour::Blue || ending_turn(rules, game, TURN_LIMIT).is_some()
            }),
        );
    }
    // No game ends sooner than on its third move.
    let earliest = "4 4  0 2 0 0  0 0 0 0  0 2 0 0  0 0 0 0  2 1 1  2 3 2  1 2 4  2 2 3";
    add("ends-on-move-3", earliest.parse().ok());
    // Under the sibling's rule a stuck piece never moves again.
    let places = [("top", 0, 2), ("bottom", 1, 3), ("left", 2, 1), ("right", 3, 0)];
    for (name, border, outwards) in places.into_iter().filter(|_| !rules.bottom_only()) {
        for (way, facing) in [("across", outwards), ("along", outwards ^ 2)] {
            let when = GO.is(2) | BORDER.is(border) | FACING.is(facing);
            let mut found = (0..1000).filter_map(|_| with_facts(rules, rng, LARGEST, when, 200));
            add(&format!("stuck-{way}-{name}"), found.next());
        }
    }
    cases
}
