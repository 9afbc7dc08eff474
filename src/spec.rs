//! Declares a puzzle: a [`Schema`] for its input, two [`engine`]s, and a [`Spec`] that joins them.
//!
//! `docs/library.md` walks through `examples/volume.rs`, which is a whole tool.
//!
//! | Extra of [`Spec`] | What it adds |
//! |---|---|
//! | `forbids` | A rule of the input that the schema cannot say |
//! | `solve`, `cost`, `repeat_key` | Speed |
//! | `step_law`, `machine_law`, `twins` | Laws, which catch engines that are wrong alike |
//! | `audit` | A check of each shortcut that a fast engine takes |
//! | `generate`, `with_answer`, `mutate`, `outcomes` | Cases that chance seldom gives |
//! | `shrink_passes`, `untidiness` | Smaller counterexamples |
//! | `stored_suite`, `boundaries`, `observe` | A chosen suite, and a count of what was exercised |
//! | `Mistake` | Names for mistakes, and faults to plant |
//! | `proofs` | `prove` |
//! | `draw_state`, `scenery`, `picture` and those near them | Boards and sentences in `explain` |
//! | `views`, `label`, `resume` | `check` watches a program play |

pub use crate::harness::about::About;
pub use crate::harness::cases::Any;
pub use crate::harness::engine::{Engines, engine};
pub use crate::harness::fault::NoMistakes;
pub use crate::harness::schema::field::{Field, Range, index, int, letter, one_of, up_to};
pub use crate::harness::schema::input::{Case, Input};
pub use crate::harness::schema::part::{Part, Schema, grid, line, list, rows};
pub use crate::harness::spec::Spec;
pub use crate::harness::supply::parse;
pub use crate::harness::{Answer, Goal, Machine};

/// What the extras of a [`Spec`] are written with.
pub mod extras {
    pub use fastrand::Rng;

    pub use crate::harness::chance::{climb, hash_of, pick, pick_size, rng_at, swarm_urn};
    pub use crate::harness::fault::{FAULTY, Fault, Model, Slip};
    pub use crate::harness::guard::watched;
    pub use crate::harness::in_process::compare;
    pub use crate::harness::parallel::map as in_parallel;
    pub use crate::harness::picture::{Floor, Frame, Look, Scenery, View};
    pub use crate::harness::proof::{Bound, Proof};
    pub use crate::harness::schema::fit::Wanted;
    pub use crate::harness::situations::{Facts, Families, Family, Seen};
    pub use crate::harness::spec::{Boundary, Twin};
    pub use crate::harness::{Disagreement, Pass};
    pub use crate::text::count;
}
