//! Declares a puzzle: a [`Schema`] for its input, two [`engine()`]s, and a [`Spec`] that joins them.
//!
//! `docs/library.md` walks through two examples. All else is opt-in, and is in [`extras`].

#[doc(inline)]
pub use crate::{
    cases::{Any, generate::parse},
    puzzle::Spec,
    puzzle::about::About,
    puzzle::engine::{Answer, Engines, Goal, Machine, answer_of, engine, engine_with_output},
    puzzle::fault::NoMistakes,
    puzzle::simulation::Simulation,
    schema::choices::Range,
    schema::declared::{
        Field, Part, Schema, grid, index, int, letter, line, list, one_of, rows, text, up_to,
    },
    schema::input::{Case, Input},
};

/// The opt-in traits that [`Spec::extras`] lists, and what they are written with.
pub mod extras {
    pub use fastrand::Rng;

    #[doc(inline)]
    pub use crate::{
        cases::rng::{climb, hash_of, pick, pick_size, rng_at, swarm_urn},
        compare::{disagreement::Disagreement, in_process::compare},
        guard::watched,
        minimize::pass::Pass,
        parallel::map as in_parallel,
        puzzle::extras::{
            Boundary, Coverage, Extras, Generator, Invariants, Related, RelatedCases, Solver,
        },
        puzzle::fault::{FAULTY, Fault, Model, Mutant},
        puzzle::features::{Families, Family, Features, Seen},
        puzzle::picture::{Floor, Frame, Look, Pictures, Scenery, View},
        puzzle::proof::{Bound, Proof, Proofs},
        puzzle::solve,
        schema::fit::Wanted,
        text::count,
    };
}
