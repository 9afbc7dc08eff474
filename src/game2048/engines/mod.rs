//! The engines of 2048.

pub(crate) mod array;
pub(crate) mod engine;
pub(crate) mod packed;
pub(crate) mod stack;

pub use array::Array;
pub use engine::Engine;
pub use packed::Packed;
pub use stack::Stack;
