//! What runs inside a cargo-fuzz target.

pub(crate) mod crash;
pub(crate) mod recent;
pub mod round_trip;
pub mod target;
pub mod test_case;
