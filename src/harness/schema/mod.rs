//! What a puzzle's input looks like, and all that follows from that alone: reading, writing,
//! ranges, random cases, edits, simpler cases and fuzz bytes.

pub(crate) mod bytes;
pub(crate) mod field;
pub(crate) mod fit;
pub(crate) mod input;
pub(crate) mod part;
pub(crate) mod random;
pub(crate) mod read;
pub(crate) mod rules;
pub(crate) mod shrink;
#[cfg(test)]
mod tests;
