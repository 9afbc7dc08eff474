//! Looks inside a program that fails: [`watch`] follows its variables, and [`fix`] searches for a patch.

pub mod fix;
pub mod watch;
