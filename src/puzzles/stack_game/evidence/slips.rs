//! Whether a slip changes a game's answer.

use super::situations::{Go, TURN, Table};
use crate::harness::seen::Seen;
use crate::harness::slips::{Crossing, Slip, Slips};
use crate::puzzles::stack_game::generate::ending_turn;
use crate::puzzles::stack_game::{Game, Rules, TURN_LIMIT};

const ACTIONS: [&str; 9] = [
    "gets the order wrong",
    "stays put",
    "keeps its old direction",
    "goes alone",
    "takes the whole stack",
    "lands underneath",
    "misses the end",
    "ends the game at three",
    "turns round after moving",
];

pub(crate) const KEEPS_DIRECTION: usize = 2;

/// The go with this wrong action, if that changes it.
#[inline]
fn slipped(table: &Table, go: Go, action: usize) -> Option<Go> {
    let ([low, high], moves) = (go.lifted, go.to != go.from);
    let lifting = |lifted: [u8; 2]| Go { lifted, ends: go.base + lifted[1] - lifted[0] >= 4, ..go };
    let facing = table.pieces[go.piece].way;
    match action {
        0 => (moves && high - low > 1).then_some(Go { reverses: !go.reverses, ..go }),
        1 => moves.then_some(Go { to: go.from, ends: false, ..go }),
        KEEPS_DIRECTION => (go.way != facing).then_some(Go { way: facing, ..go }),
        3 => (moves && high - low > 1).then(|| lifting([low, low + 1])),
        4 => (moves && low > 0).then(|| lifting([0, high])),
        5 => (moves && go.base > 0).then_some(Go { base: 0, ..go }),
        6 => go.ends.then_some(Go { ends: false, ..go }),
        7 => (moves && go.base + high - low == 3).then_some(Go { ends: true, ..go }),
        _ => (moves && go.way == facing).then_some(Go { way: facing ^ 1, ..go }),
    }
}

/// The turn on which the game ends under `slip`.
fn ending(mut table: Table, count: usize, slip: Slip) -> Option<u32> {
    // A slip that waits for some turn can break a cycle.
    let (may_cycle, mut saved) = (slip.when & TURN.all() == 0, table.pieces);
    for turn in 1..=TURN_LIMIT {
        for piece in 0..count {
            let go = table.look(piece);
            let wrong = slipped(&table, go, slip.action)
                .filter(|_| table.facts(&go, turn) & slip.when == slip.when);
            if table.play(&wrong.unwrap_or(go)) {
                return Some(turn);
            }
        }
        if may_cycle && table.pieces == saved {
            return None;
        }
        if turn.is_power_of_two() {
            saved = table.pieces;
        }
    }
    None
}

impl Slips for Rules {
    const ACTIONS: &'static [&'static str] = &ACTIONS;

    fn exposer(self, game: &Game) -> impl FnMut(Slip) -> bool {
        let (start, count) = (Table::new(self, game), game.pieces.len());
        let (answer, mut table) = (ending_turn(self, game, TURN_LIMIT), start.clone());
        // A slip whose situation never comes up in the right play changes nothing.
        let mut touched = vec![Seen::default(); ACTIONS.len()];
        let mut noted = foldhash::HashSet::default();
        for made in 0..TURN_LIMIT as usize * count {
            let go = table.look(made % count);
            let facts = table.facts(&go, (made / count) as u32 + 1);
            if noted.insert(facts) {
                let open =
                    (0..ACTIONS.len()).filter(|&action| slipped(&table, go, action).is_some());
                open.for_each(|action| touched[action].add(facts));
            }
            if table.play(&go) {
                break;
            }
        }
        move |slip: Slip| {
            touched[slip.action].has(slip.when) && ending(start.clone(), count, slip) != answer
        }
    }

    fn crossings(self) -> Vec<Crossing<Game>> {
        super::ways::crossings(self)
    }

    /// Starting an interpreter takes about as long as ten thousand goes.
    fn cost(self, game: &Game) -> u64 {
        let turns = ending_turn(self, game, TURN_LIMIT).unwrap_or(TURN_LIMIT);
        10_000 + u64::from(turns) * game.pieces.len() as u64
    }

    fn suite_budget(self) -> (u64, u64) {
        (1_300_000, 1500)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::harness::{Generate, Problem, Range, Shape, slips};

    #[test]
    fn without_a_slip_the_table_is_right() {
        let never = Slip { action: 0, when: u128::MAX };
        for (index, rules) in
            (0..400).zip([Rules::EVERY_PIECE, Rules::BOTTOM_ONLY].into_iter().cycle())
        {
            let game = rules.generate_at(1, index, Range::Harness, Shape::default());
            let end = ending(Table::new(rules, &game), game.pieces.len(), never);
            assert_eq!(end.map_or(-1, i64::from), rules.solve(&game), "{game}");
        }
    }

    #[test]
    fn the_suite_and_the_generators_expose_three_slips_that_hide_well() {
        let rules = Rules::EVERY_PIECE;
        let generated: Vec<Game> = (0..1500)
            .map(|index| rules.generate_at(1, index, Range::Statement, Shape::default()))
            .collect();
        for name in [
            "keeps its old direction when go=is-stuck and far=row-12",
            "misses the end when behind=red and height=6",
            "misses the end when piece=third and turn=1",
        ] {
            let slip = slips::all::<Rules>()
                .into_iter()
                .find(|slip| slip.name::<Rules>() == name)
                .unwrap();
            let exposes = |game: &Game| rules.exposer(game)(slip);
            assert!(crate::harness::suite::cases(rules).iter().any(exposes), "the suite: {name}");
            // One alone could be the seed's luck.
            let found = generated.iter().filter(|game| exposes(game)).count();
            assert!(found >= 2, "the generators: {name}: {found}");
        }
    }
}
