//! Where no crash is caught. A hang is still found.

use super::watchdog::Member;

pub(super) fn catch_crashes() {}

pub(super) fn freeze(_: &Member) {}
