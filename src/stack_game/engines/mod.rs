//! The engines of the stack game.

mod index;
pub(crate) mod machine;
pub(crate) mod packed;
mod sublist;

pub use index::Index;
pub use packed::Packed;
pub use sublist::Sublist;
