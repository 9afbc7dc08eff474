//! Compiles the built-in puzzles as another crate would, so that they use only what is public.
#![allow(dead_code, unused_imports, unreachable_pub)]

#[path = "../../src/puzzles/mod.rs"]
mod puzzles;
