//! Wrong programs as the harness meets them: as machines, as mutants, and in explanations.

use twinboard_core::spec::extras::{Bound, FAULTY, Fault, Model, Mutant, Proof, Seen, solve};
use twinboard_core::spec::{Answer, Machine};

use super::catalogue::catalogue;
use super::mistake::{Learner, Mistake, play_out, slipped};
use super::table::Table;
use crate::grid::direction::Direction;
use crate::hash_tables::HashSet;
use crate::stack_game::engines::machine::Playing;
use crate::stack_game::explain::{fate, goes};
use crate::stack_game::features::{FACING, facts_of};
use crate::stack_game::game::{Game, Rules, TURN_LIMIT};
use crate::stack_game::proofs;

impl Model<Rules> for Mistake {
    const ACTIONS: &[&str] = &[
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

    fn catalogue(rules: Rules) -> Vec<Fault<Self>> {
        catalogue(rules)
    }

    fn machine(rules: Rules, mistakes: &[Self]) -> impl Machine<Rules> + use<> {
        let mistakes = mistakes.to_vec();
        Playing::new(FAULTY, move |game: &Game| Learner::new(game, rules, &mistakes))
    }

    fn predict(rules: Rules, game: &Game, mistakes: &[Self]) -> Option<Answer> {
        let mut program = Learner::new(game, rules, mistakes);
        Some(program.play_out().1.into()).filter(|_| !program.table.has_strayed)
    }

    fn exposer(rules: Rules, game: &Game) -> impl FnMut(Mutant) -> bool {
        let (start, count, answer) =
            (Table::new(rules, game), game.pieces.len(), solve(rules, game));
        // A mutant whose situation never comes up in the right play changes nothing.
        let mut touched = vec![Seen::default(); Self::ACTIONS.len()];
        let (mut table, mut noted) = (start.clone(), HashSet::default());
        for made in 0..TURN_LIMIT as usize * count {
            let go = table.look(made % count);
            let features = facts_of(&table, &go, (made / count) as u32 + 1);
            if noted.insert(features) {
                let open =
                    (0..touched.len()).filter(|&action| slipped(&table, go, action).is_some());
                open.for_each(|action| touched[action].add(features));
            }
            if table.play(&go) {
                break;
            }
        }
        move |mutant: Mutant| {
            touched[mutant.action].has(mutant.when)
                && Answer::from(play_out(&mut start.clone(), &[Self::Mutant(mutant)]).1) != answer
        }
    }

    fn only_choice(self) -> Option<String> {
        let Self::Mutant(mutant) = self else { return None };
        let is_it = |way: &Direction| mutant.when & FACING.is(*way as usize) != 0;
        Direction::ALL.into_iter().find(is_it).map(|way| way.to_string())
    }

    /// Both plays are shown for as long as it takes one of them to give an answer.
    fn steps_to_show(self, rules: Rules, game: &Game) -> Option<Vec<usize>> {
        let ((made, answer), turns) =
            (Learner::new(game, rules, &[self]).play_out(), fate(rules, game).0);
        let last = made.div_ceil(game.pieces.len()) as u32;
        let shown = if answer == -1 && last >= TURN_LIMIT - 1 { last.min(turns + 8) } else { last };
        Some(goes(game, turns.max(shown)))
    }

    fn stop(self, rules: Rules, game: &Game, _: &[usize]) -> (usize, String) {
        let (made, answer) = Learner::new(game, rules, &[self]).play_out();
        let turn = made.div_ceil(game.pieces.len());
        let reason = if answer == -1 { "gives up after" } else { "sees the end on" };
        (made, format!("The program {reason} turn {turn}, and prints {answer}."))
    }

    fn proofs(self, rules: Rules, bound: Bound) -> Vec<Proof> {
        proofs::proofs(rules, Some(self), bound)
    }
}

#[cfg(test)]
mod tests {
    use twinboard_cli::suite::mutants;
    use twinboard_core::cases::Cases;
    use twinboard_core::schema::choices::Range;
    use twinboard_judge::puzzle::declared::erase_types;

    use super::*;

    #[test]
    fn without_a_mistake_the_table_is_right() {
        for (index, rules) in
            (0..400).zip([Rules::EVERY_PIECE, Rules::BOTTOM_ONLY].into_iter().cycle())
        {
            let game = Cases::new(rules).seed(1).range(Range::Harness).generate(index);
            assert_eq!(Mistake::predict(rules, &game, &[]), Some(solve(rules, &game)), "{game}");
        }
    }

    #[test]
    fn the_suite_and_the_generators_expose_three_slips_that_hide_well() {
        let (rules, puzzle) = (Rules::EVERY_PIECE, erase_types(Rules::EVERY_PIECE));
        let cases = Cases::new(rules).seed(1);
        let generated: Vec<Game> = (0..1500).map(|index| cases.generate(index)).collect();
        for name in [
            "keeps its old direction when go=is-stuck and far=row-12",
            "misses the end when behind=red and height=6",
            "misses the end when piece=third and turn=1",
        ] {
            let mutant =
                mutants::all(puzzle).into_iter().find(|&it| mutants::name(puzzle, it) == name);
            let exposes = |game: &Game| Mistake::exposer(rules, game)(mutant.unwrap());
            assert!(cases.suite().iter().any(exposes), "the suite: {name}");
            // One alone could be the seed's luck.
            let found = generated.iter().filter(|game| exposes(game)).count();
            assert!(found >= 2, "the generators: {name}: {found}");
        }
    }
}
