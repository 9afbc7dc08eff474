//! Text as people save it: bytes to characters, characters to numbers.

mod decode;
mod error;
mod numbers;
mod pasted;
mod shown;
mod words;

pub(crate) use decode::{Encoding, decode, splice};
pub use error::ParseError;
pub(crate) use numbers::Numbers;
pub(crate) use pasted::Pasted;
pub use shown::count;
pub(crate) use shown::{escape, excerpt, quote};
