//! What an input looks like, and all that follows from that alone: reading, writing, checking,
//! random cases, edits, simpler cases and fuzz bytes.
//!
//! A [`format::Format`] is compiled from text (`syntax`) or from constants ([`declared`]).

mod build;
pub mod bytes;
mod check;
pub mod choices;
mod compile;
mod cut;
pub mod declared;
mod expression;
pub mod fit;
pub mod format;
pub mod input;
mod mutate;
mod random;
pub mod read;
mod recount;
mod rules;
pub mod shrink;
mod shrink_text;
pub mod sizes;
mod syntax;
#[cfg(test)]
mod tests;
