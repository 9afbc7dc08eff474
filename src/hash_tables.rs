//! Hash tables that probe alike on every run, since the fuzzer sees each probe as coverage.

use foldhash::fast::FixedState;

pub(crate) type HashMap<Key, Value> = std::collections::HashMap<Key, Value, FixedState>;
pub(crate) type HashSet<Key> = std::collections::HashSet<Key, FixedState>;
