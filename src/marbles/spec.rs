//! The declaration of marbles.

use twinboard_core::engines;
use twinboard_core::spec::extras::{
    Bound, Boundary, Coverage, Extras, Frame, Generator, Invariants, Pass, Pictures, Proof, Proofs,
    Related, RelatedCases, Rng, Scenery, View, Wanted, hash_of, solve,
};
use twinboard_core::spec::{About, Answer, Engines, Goal, Schema, Spec, engine};

use super::engines::{jumping, rolling};
use super::faults::{Mistake, UNLIMITED, search};
use super::maze::{MOST_TILTS, Marbles, Maze, Places, SCHEMA};
use super::proofs::small_mazes;
use super::{explain, generate};
use crate::grid::direction::Direction;

impl Spec for Marbles {
    type Case = Maze;
    type State = Places;
    type Step = Direction;
    type Mistake = Mistake;

    const SCHEMA: Schema = SCHEMA;
    const GOAL: Goal = Goal::Least { otherwise: -1 };

    fn about(self) -> About {
        let about = About::new("marbles").known_as(&["13460"], "구슬 탈출 2: at most ten tilts");
        about.rules("The input is N and M, then N rows of letters: # wall, . floor, O hole, R and B the marbles. A tilt \
             rolls both marbles one way, until a wall or the other stops them or they fall into the hole. Print the \
             fewest tilts after which red has fallen and blue has not, or -1 if that takes more than ten.").limits(2000, 512).words("tilt", "direction")
    }

    fn engines(self) -> Engines<Self> {
        engines![
            engine::<Self, _>("rolling", |maze| maze.start, rolling::tilt, rolling::answer),
            engine::<Self, _>("jumping", |maze| maze.start, jumping::tilt, jumping::answer),
        ]
    }

    fn next_step(self, _: &Maze, places: &Places, made: usize, choice: usize) -> Option<Direction> {
        Direction::ALL.get(choice).copied().filter(|_| made < MOST_TILTS && !places.contains(&None))
    }

    fn answer_at(self, _: &Maze, [red, blue]: &Places, made: usize) -> Option<Answer> {
        (red.is_none() && blue.is_some()).then_some(made as Answer)
    }

    fn repeat_key(self, _: &Maze, places: &Places, _: usize) -> Option<u64> {
        Some(hash_of(places))
    }

    #[inline]
    fn extras(&self) -> Extras<'_, Self> {
        Extras {
            invariants: self,
            generator: self,
            coverage: self,
            proofs: self,
            pictures: self,
            ..Extras::NONE
        }
    }
}

impl Invariants<Self> for Marbles {
    fn step_invariant(
        &self,
        maze: &Maze,
        _: &Places,
        _: Direction,
        new: &Places,
    ) -> Option<&'static str> {
        let is_free = |&cell: &usize| !maze.is_wall[cell] && cell != maze.hole && new[0] != new[1];
        (!new.iter().flatten().all(is_free))
            .then_some("each marble rests on a free cell of its own")
    }

    fn related_cases(&self, maze: &Maze, answer: Answer) -> RelatedCases<Maze> {
        let (invariant, maze) = ("mirroring a maze keeps its answer", maze.clone());
        Box::new((1..8).map(move |number| Related { invariant, case: maze.image(number), answer }))
    }
}

impl Generator<Self> for Marbles {
    fn generate(&self, rng: &mut Rng, wanted: Wanted) -> Maze {
        generate::maze(rng, wanted)
    }

    fn mutate(&self, rng: &mut Rng, maze: &Maze) -> Option<Maze> {
        rng.bool().then(|| generate::edit(rng, maze))
    }

    fn shrink_passes(&self, mut usual: Vec<Pass<Maze>>) -> Vec<Pass<Maze>> {
        usual.extend(generate::shrink_passes());
        usual
    }
}

impl Coverage<Self> for Marbles {
    fn stored_suite(&self) -> &'static str {
        include_str!("suite.txt")
    }

    fn boundaries(&self, rng: &mut Rng) -> Vec<Boundary<Maze>> {
        generate::boundaries(rng)
    }

    /// How many tilts it takes, past the limit too.
    fn outcomes(&self, maze: &Maze) -> Option<Vec<usize>> {
        Some(vec![search(UNLIMITED, maze).map_or(0, |path| path.len())])
    }
}

impl Proofs for Marbles {
    fn proofs(&self, bound: Bound) -> Vec<Proof> {
        vec![small_mazes(None, bound)]
    }
}

impl Pictures<Self> for Marbles {
    fn views(&self, maze: &Maze, places: &Places) -> Vec<(&'static str, View)> {
        let place = |at: Option<usize>| at.map(|cell| (cell / maze.columns, cell % maze.columns));
        vec![("marbles", View::Places(places.map(place).into()))]
    }

    fn label(&self, marble: usize, _: Option<usize>) -> String {
        ["R", "B"][marble].to_owned()
    }

    fn resume(&self, maze: &Maze, places: &Places) -> Option<Maze> {
        (!places.contains(&None)).then(|| maze.with_marbles_at(*places))
    }

    fn draw_state(&self, maze: &Maze, places: &Places) -> String {
        maze.with_marbles_at(*places).to_string().lines().skip(1).collect::<Vec<_>>().join("\n")
    }

    fn scenery(&self, maze: &Maze) -> Option<Scenery> {
        Some(explain::scenery(maze))
    }

    fn picture(&self, maze: &Maze, tilts: &[Direction], places: [&Places; 2], frame: &mut Frame) {
        explain::picture(maze, tilts.last().copied(), places, frame);
    }

    fn steps_to_show(&self, maze: &Maze) -> Option<Vec<Direction>> {
        search(UNLIMITED, maze)
    }

    fn conclusion(&self, maze: &Maze, _: &[Direction]) -> Option<(String, Option<u32>)> {
        Some((format!("In this maze {}.", explain::what_it_takes(maze)), None))
    }

    fn refute(&self, maze: &Maze, claimed: Answer) -> Option<String> {
        let is_too_few = claimed > 0 && !(1..=claimed).contains(&solve(*self, maze));
        is_too_few
            .then(|| format!("{claimed} cannot be the answer: {}.", explain::what_it_takes(maze)))
    }
}
