//! A list that stores each distinct thing once.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

/// Serialises as its rows, in the order of their indices.
pub(super) struct Table<K, R> {
    indices: FxHashMap<K, i32>,
    rows: Vec<R>,
}

impl<K, R> Default for Table<K, R> {
    fn default() -> Self {
        Self { indices: FxHashMap::default(), rows: Vec::new() }
    }
}

impl<K: Eq + Hash, R> Table<K, R> {
    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    /// The index of `key`'s row, which `make` gives if it is new.
    pub(super) fn index(&mut self, key: K, make: impl FnOnce() -> R) -> i32 {
        *self.indices.entry(key).or_insert_with(|| {
            self.rows.push(make());
            self.rows.len() as i32 - 1
        })
    }
}

impl<K, R: Serialize> Serialize for Table<K, R> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.rows.serialize(out)
    }
}
