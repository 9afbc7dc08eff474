//! What a puzzle's input looks like, and all that follows from that alone: reading, writing,
//! ranges, random cases, edits, simpler cases and fuzz bytes.

pub mod bytes;
pub mod field;
pub mod fit;
pub mod input;
pub mod part;
pub(crate) mod random;
pub mod read;
pub(crate) mod rules;
pub mod shrink;
#[cfg(test)]
mod tests;
