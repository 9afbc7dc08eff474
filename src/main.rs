//! The `twinboard` command.

fn main() {}
