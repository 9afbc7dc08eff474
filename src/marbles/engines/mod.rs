//! The engines of marbles.

pub(super) mod jumping;
pub(super) mod rolling;
