//! Wrong programs as the harness meets them: as machines, as mutants, and in explanations.

use std::borrow::Borrow;

use twinboard_core::spec::extras::{Bound, FAULTY, Fault, Features, Model, Mutant, Proof, Seen};
use twinboard_core::spec::{Answer, Machine, engine};

use super::catalogue::catalogue;
use super::line::{ACTIONS, Action, Actions};
use super::mistake::{Mistake, is_idle, plain, slide};
use super::routines::LARGEST_TILE;
use super::search::{Search, best_from, moves_of, observe, solve};
use crate::game2048::features::{DIRECTION, context};
use crate::game2048::lines::{any_winner, best_within, play, shortest_winner};
use crate::game2048::{Board, Rules, proofs};
use crate::grid::direction::Direction;

/// More than a five-move search has, so that only ten-move searches give up.
const MOST_SLIDES: usize = 3000;

/// A board with any marks that the program keeps, and without.
#[derive(Hash)]
struct Held(Board, Board);

impl Borrow<Board> for Held {
    fn borrow(&self) -> &Board {
        &self.1
    }
}

/// A named fault's slide depends on nothing but its direction.
fn slide_by(mistakes: &[Mistake], board: &Board, direction: Direction) -> Board {
    slide(mistakes, board, direction, DIRECTION.is(direction as usize))
}

impl Model<Rules> for Mistake {
    const ACTIONS: &[&str] = &[
        "does not merge",
        "stays put",
        "vanishes",
        "merges again",
        "merges past a blocker",
        "skips the move",
    ];

    fn catalogue(rules: Rules) -> Vec<Fault<Self>> {
        catalogue(rules)
    }

    fn machine(rules: Rules, mistakes: &[Self]) -> impl Machine<Rules> + use<> {
        let (in_slides, in_search) = (mistakes.to_vec(), mistakes.to_vec());
        let hold = |board: Board| Held(board.clone(), plain(&board));
        engine::<Rules, _>(
            FAULTY,
            move |board| hold(board.clone()),
            move |_, held, direction| hold(slide_by(&in_slides, &held.0, direction)),
            move |board| solve(rules, &in_search, board),
        )
    }

    fn predict(rules: Rules, board: &Board, mistakes: &[Self]) -> Option<Answer> {
        Some(solve(rules, mistakes, board)).filter(|&answer| answer < LARGEST_TILE.into())
    }

    /// A mutant that takes something away is exposed if no sequence reaches the answer any more,
    /// and one that merges too much if some sequence passes it.
    fn exposer(rules: Rules, board: &Board) -> impl FnMut(Mutant) -> bool {
        let answer = best_within(board, rules.moves());
        let too_much = Action::MergesAgain.bit() | Action::MergesPastBlocker.bit();
        let winning = move |moves: &[Direction]| {
            let mut touched = vec![Seen::default(); ACTIONS.len()];
            let end = observe(rules, board, moves, &mut |features, open| {
                note(&mut touched, features, open)
            });
            (end.largest() >= answer).then_some(touched)
        };
        // A mutant that leaves one winning sequence alone cannot lower the answer.
        let mut winners = Vec::from_iter(winning(&any_winner(rules, board)));
        let mut anywhere = vec![Seen::default(); ACTIONS.len()];
        let is_affordable = rules == Rules::EASY || board.side <= 6;
        if is_affordable {
            let see = &mut |features, open| note(&mut anywhere, features, open);
            Search { watcher: Some((too_much, see)), ..seeking(rules, &[], answer, true) }.run(
                board,
                rules.moves(),
                false,
            );
        }
        move |mutant: Mutant| {
            let (mistakes, gains) = ([Self::Mutant(mutant)], too_much >> mutant.action & 1 == 1);
            let touched = if gains { std::slice::from_ref(&anywhere) } else { &winners };
            if !(is_affordable && touched.iter().all(|seen| seen[mutant.action].has(mutant.when))) {
                return false;
            }
            let mut search = seeking(rules, &mistakes, answer, gains);
            search.run(board, rules.moves(), false);
            let reaches = search.best >= search.ceiling;
            winners.extend(
                (reaches && !gains && winners.len() < 32).then(|| winning(&search.path)).flatten(),
            );
            if gains { reaches } else { !reaches && search.slides_left > 0 }
        }
    }

    fn only_choice(self) -> Option<String> {
        let is_it = |way: &Direction| self.directions() == Some(DIRECTION.is(*way as usize));
        Direction::ALL.into_iter().find(is_it).map(|way| way.to_string())
    }

    fn omits_choice(self) -> bool {
        self.does(Action::SkipsMove) && self.only_choice().is_some()
    }

    /// The winner of a program that claims too much.
    fn steps_to_show(self, rules: Rules, board: &Board) -> Option<Vec<Direction>> {
        let (right, wrong) =
            (best_within(board, rules.moves()).into(), solve(rules, &[self], board));
        match self {
            Self::SharedBoard(order) if wrong != right => {
                let (mut state, mut made) = (board.clone(), 0);
                let unfinished = |&direction: &Direction| {
                    let goes_on = made <= rules.moves() || Answer::from(state.largest()) < wrong;
                    (state, made) = (play(&state, &[direction]), made + 1);
                    goes_on
                };
                Some(
                    shared_board_moves(order, rules.moves())
                        .take_while(unfinished)
                        .take(2000)
                        .collect(),
                )
            }
            // No one sequence shows what such a search does.
            Self::OneCopy(_) => None,
            _ => (wrong > right).then(|| {
                let slide = |state: &Board, direction| slide_by(&[self], state, direction);
                let best = |state: &Board, moves| best_from(rules, &[self], state, moves);
                shortest_winner(board, moves_of(rules, &[self]), slide, best)
            }),
        }
    }

    fn stop(self, rules: Rules, board: &Board, moves: &[Direction]) -> (usize, String) {
        let ending = format!("The search answers {}.", solve(rules, &[self], board));
        let plan = self.only_sequence(rules.moves()).filter(|_| !matches!(self, Self::LastLeaf(_)));
        let (mut state, mut was_idle) = (board.clone(), false);
        for (made, &direction) in moves.iter().enumerate() {
            let next = slide_by(&[self], &state, direction);
            let is_spent =
                made == moves_of(rules, &[self]) && !matches!(self, Self::SharedBoard(_));
            let is_ignored = plan.as_ref().is_some_and(|plan| plan.get(made) != Some(&direction));
            let context = context(rules, board.side, &moves[..made], direction);
            let refusal = (self.refusal(context, was_idle, [&state, &next]))
                .or(is_ignored.then_some("the one sequence that is played has another move here"))
                .or(is_spent.then_some("no moves are left"));
            if let Some(reason) = refusal {
                return (made, format!("The push {direction} is dropped: {reason}. {ending}"));
            }
            (was_idle, state) = (is_idle(&state, &next), next);
        }
        (moves.len(), ending)
    }

    fn proofs(self, rules: Rules, bound: Bound) -> Vec<Proof> {
        proofs::proofs(rules, Some(self), bound)
    }
}

/// A search for `answer`, or with `gains` for twice that.
fn seeking(rules: Rules, mistakes: &[Mistake], answer: u32, gains: bool) -> Search<'_> {
    let (ceiling, spare_doublings) = (answer << u8::from(gains), gains.into());
    let search = Search::new(rules, mistakes);
    Search { best: ceiling / 2, ceiling, spare_doublings, slides_left: MOST_SLIDES, ..search }
}

/// Notes the situations in which each action was open.
fn note(touched: &mut [Seen], features: Features, open: Actions) {
    let mutants = (0..Mistake::ACTIONS.len()).filter(|action| open >> action & 1 == 1);
    mutants.for_each(|action| touched[action].add(features));
}

/// Every move of a depth-first search, in the order made.
pub(super) fn shared_board_moves(
    order: [Direction; 4],
    depth: usize,
) -> impl Iterator<Item = Direction> {
    let mut path = vec![0];
    std::iter::from_fn(move || {
        let direction = order[*path.last()?];
        if path.len() < depth {
            path.push(0);
        } else {
            while path.pop_if(|choice| *choice == 3).is_some() {}
            if let Some(choice) = path.last_mut() {
                *choice += 1;
            }
        }
        Some(direction)
    })
}
