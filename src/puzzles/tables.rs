//! Hash tables that probe alike on every run, since the fuzzer sees each probe as coverage.

use foldhash::fast::FixedState;

pub(super) type HashMap<Key, Value> = std::collections::HashMap<Key, Value, FixedState>;
pub(super) type HashSet<Key> = std::collections::HashSet<Key, FixedState>;
