use std::collections::HashSet;
use std::sync::LazyLock;

use twinboard_core::spec::extras::{Wanted, rng_at, solve};
use twinboard_core::{Cases, Range};

use super::ending::{ending_turn, with_answer};
use super::{aim, aimed};
use crate::stack_game::{Game, Rules};

const RULES: Rules = Rules::EVERY_PIECE;

static SAMPLE: LazyLock<Vec<Game>> = LazyLock::new(|| sample(Range::Statement, 12_000));

fn sample(range: Range, count: u64) -> Vec<Game> {
    (0..count).map(|index| aimed::game(RULES, &mut rng_at(7, index), Wanted::any(range))).collect()
}

#[test]
fn stays_in_range_and_reaches_every_size() {
    let wide = sample(Range::Harness, 4000);
    for (range, games, sides, counts) in
        [(Range::Statement, &*SAMPLE, 4..=12, 4..=10), (Range::Harness, &wide, 1..=20, 1..=10)]
    {
        assert!(games.iter().all(|game| Cases::new(RULES).range(range).contains(game)));
        assert_eq!(games.iter().map(Game::side).collect::<HashSet<_>>(), sides.collect());
        assert_eq!(
            games.iter().map(|game| game.pieces.len()).collect::<HashSet<_>>(),
            counts.collect()
        );
    }
}

#[test]
fn endings_are_spread_and_reach_the_turn_limit() {
    let endings: HashSet<Option<u32>> =
        SAMPLE.iter().map(|game| ending_turn(RULES, game, 5000)).collect();
    for ending in [Some(1), Some(999), Some(1000), Some(1001), Some(1002), None] {
        assert!(endings.contains(&ending), "{ending:?}");
    }
    let hundreds: HashSet<u32> = endings.iter().flatten().map(|turn| turn / 100).collect();
    assert!((0..10).all(|hundred| hundreds.contains(&hundred)), "{hundreds:?}");
}

#[test]
fn reaches_every_rare_feature_at_the_largest_size() {
    use crate::stack_game::features::*;
    let ends = ENDS.is(1);
    let corners = [(0, 2), (0, 3), (1, 2), (1, 3)]
        .map(|(row, column)| ends | REACHES.is(row) | REACHES.is(column));
    let others = [
        HEIGHT.is(2),
        HEIGHT.is(3),
        HEIGHT.is(4),
        ends | PIECE.is(10),
        ends | GO.is(1),
        ends | LEFT.is(2),
    ];
    let three_onto_red = CARRIED.is(2) | AHEAD.is(1) | ENDS.is(0);
    for wanted in corners.into_iter().chain(others).chain([three_onto_red]) {
        let largest = |game: &&Game| {
            if corners.contains(&wanted) { game.side == 12 } else { game.pieces.len() == 10 }
        };
        let has_it = |game: &Game| aim::matched(RULES, game, wanted, 1000) >= Some(aim::FULL_MATCH);
        assert!(SAMPLE.iter().filter(largest).any(has_it), "{wanted:b}");
    }
}

#[test]
fn reaches_long_quiet_stretches() {
    let longest = SAMPLE.iter().filter_map(|game| aim::longest_quiet(RULES, game)).max();
    assert!(longest >= Some(100), "{longest:?}");
}

#[test]
fn finds_games_with_a_given_answer_and_shape() {
    for (side, pieces, answer) in
        [(4, 4, 1000), (8, 6, 1000), (4, 4, 1), (4, 10, -1), (12, 4, 2), (12, 10, 999), (6, 5, 333)]
    {
        let shape = Wanted { count: Some(pieces), ..Wanted::any(Range::Statement).side(side) };
        let game = with_answer(RULES, &mut rng_at(3, 0), shape, answer).unwrap();
        assert_eq!((game.side, game.pieces.len(), solve(RULES, &game)), (side, pieces, answer));
        assert!(Cases::new(RULES).contains(&game));
    }
    for answer in [-2, 0, 1001] {
        assert!(
            with_answer(RULES, &mut rng_at(3, 0), Wanted::any(Range::Statement), answer).is_err()
        );
    }
}
