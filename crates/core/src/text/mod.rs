//! Text as people save it: bytes to characters, characters to numbers.

pub mod decode;
mod error;
mod numbers;
mod pasted;
mod shown;
mod words;

pub use decode::{decode, refuse_nul, splice};
pub use error::ParseError;
pub use numbers::Numbers;
pub(crate) use pasted::Pasted;
pub(crate) use shown::quote;
pub use shown::{count, escape, excerpt};
