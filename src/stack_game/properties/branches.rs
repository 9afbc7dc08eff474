//! Each wrong action in each branch of the rules, and games whose answers show it.
//!
//! Programs have a branch for each direction, for what lies ahead, and for what lies behind after
//! turning round. Merely reaching one is not enough, since most wrong states change no answer.

use std::collections::BTreeSet;

use twinboard_core::spec::extras::{Boundary, Features, Mutant, in_parallel, rng_at};

use crate::stack_game::faults::mistake::{Action, Mistake, play_out};
use crate::stack_game::faults::table::{Go, Table};
use crate::stack_game::features::{AHEAD, BEHIND, BORDER, FACING, GO, facts_of, observe_turns};
use crate::stack_game::game::{Game, Rules};
use crate::stack_game::generate::aim::with_facts;
use crate::stack_game::generate::ending::ending_turn;
use crate::stack_game::generate::mixes::swarm;

const SEED: u64 = 4;
/// Only games this short are taken, so that they cost a program little.
const TURNS: u32 = 12;
/// A further wrong action, which a missing test of the edge or of blue leads to.
const IS_LOST: usize = Action::SitsOut as usize + 1;

/// The actions, each with the features of its branch, that change the answer of a short game.
fn exposed(rules: Rules, game: &Game) -> Vec<(usize, Features)> {
    let (Some(end), mut branches) = (ending_turn(rules, game, TURNS), BTreeSet::new()) else {
        return Vec::new();
    };
    observe_turns(rules, game, end, &mut |features| {
        _ = branches.insert(features & (FACING.all() | AHEAD.all() | BEHIND.all()))
    });
    let changes_answer = |&(action, when): &(usize, Features)| {
        let mistakes =
            [Mistake::TurnLimit(end), Mistake::Mutant(Mutant { action, when, unless: 0 })];
        play_out(&mut Table::new(rules, game), &mistakes).1 != end as i32
    };
    let actions = (0..IS_LOST).flat_map(|it| branches.iter().map(move |&when| (it, when)));
    let stuck = branches.iter().filter(|&&when| when & (BEHIND.is(2) | BEHIND.is(3)) != 0);
    let lost = stuck.filter(|&&when| end_if_lost(Table::new(rules, game), when, end) != Some(end));
    actions.filter(changes_answer).chain(lost.map(|&when| (IS_LOST, when))).collect()
}

/// The last turn, if a piece that is stuck in this branch goes on, and is never seen again.
fn end_if_lost(mut table: Table, when: Features, turns: u32) -> Option<u32> {
    const NOWHERE: usize = 0;
    (1..=turns).find(|&turn| {
        (0..table.count).any(|piece| {
            usize::from(table.pieces[piece].cell) != NOWHERE && {
                let go = table.look(piece);
                let is_lost = facts_of(&table, &go, turn) & when == when;
                table.play(&Go { to: if is_lost { NOWHERE } else { go.to }, ..go })
            }
        })
    })
}

fn drawn(rules: Rules, index: u64) -> Option<Game> {
    let rng = &mut rng_at(SEED, index);
    let size = (rng.usize(4..=6), rng.usize(4..=8));
    let stuck = GO.is(2) | BORDER.is(rng.usize(..4)) | FACING.is(rng.usize(..4));
    if index.is_multiple_of(8) {
        with_facts(rules, rng, size, stuck, 70)
    } else {
        Some(swarm(rng, size))
    }
}

pub(crate) fn witnesses(rules: Rules) -> Vec<Boundary<Game>> {
    let found = in_parallel(100_000, |index| {
        let case = drawn(rules, index)?;
        // No feature has any of the highest bits, so those hold the action.
        let ways = Vec::from_iter(
            exposed(rules, &case)
                .into_iter()
                .map(|(action, when)| when | (action as Features) << 124),
        );
        (!ways.is_empty()).then(|| Boundary { name: "branches".to_owned(), case, ways })
    });
    found.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use twinboard_core::Cases;

    use super::*;

    #[test]
    fn the_suite_shows_each_wrong_action_in_each_branch_that_other_games_show() {
        for rules in [Rules::EVERY_PIECE, Rules::BOTTOM_ONLY] {
            let shown = BTreeSet::from_iter(
                Cases::new(rules).suite().iter().flat_map(|it| exposed(rules, it)),
            );
            let others = (1_000_000..1_003_000).filter_map(|index| drawn(rules, index));
            let missed = BTreeSet::from_iter(
                others.flat_map(|it| exposed(rules, &it)).filter(|it| !shown.contains(it)),
            );
            assert_eq!(missed, BTreeSet::new(), "{rules:?}");
        }
    }

    /// The generators seldom show this at the edge, so there it is left to the suite.
    #[test]
    fn a_stuck_piece_that_turns_twice_is_caught_in_each_direction() {
        let cases = Cases::new(Rules::EVERY_PIECE).seed(1);
        let (suite, generated) = (cases.suite(), (0..1500).map(|it| cases.generate(it)).collect());
        let answer = |game: &Game, mistakes: &[Mistake]| {
            play_out(&mut Table::new(Rules::EVERY_PIECE, game), mistakes).1
        };
        let (blue, edge) = (2, 3);
        for (games, ahead, behind) in [
            (&suite, blue, edge),
            (&suite, edge, blue),
            (&suite, blue, blue),
            (&generated, blue, blue),
        ] {
            for facing in 0..4 {
                let when = FACING.is(facing) | AHEAD.is(ahead) | BEHIND.is(behind);
                let mutant = Mutant { action: Action::KeepsDirection as usize, when, unless: 0 };
                let differs =
                    |game: &Game| answer(game, &[Mistake::Mutant(mutant)]) != answer(game, &[]);
                assert!(games.iter().any(differs), "{facing} {ahead} {behind}");
            }
        }
    }
}
