//! A hash of what a type's `Deserialize` asks for: its numbers, fields and variants, at every depth.
//!
//! The names of the types themselves do not count, and nor do newtypes, since neither changes what the bytes mean.

mod probe;

use alloc::vec::Vec;
use core::cell::Cell;

use serde::de::DeserializeOwned;
use xxhash_rust::xxh64::Xxh64;

use probe::{Node, Probe, Step};

/// Only a type whose recursion goes through options and newtypes alone gets this deep.
const MAX_DEPTH: usize = 64;
/// A longer tuple is an array.
const MAX_ELEMENTS: usize = 32;

pub fn shape_of<T: DeserializeOwned>() -> u32 {
    Survey { look: |probe| _ = T::deserialize(probe), path: Vec::new(), known: Vec::new() }.hash().unwrap_or(0) as u32
}

struct Survey {
    look: fn(Probe<'_>),
    path: Vec<Step>,
    /// The types with parts met so far, with their hashes. One that is still being surveyed has its depth for one.
    known: Vec<(&'static str, u64)>,
}

impl Survey {
    /// The hash of the part at `path`, unless the type's own code stops short of it.
    fn hash(&mut self) -> Option<u64> {
        let found = Cell::new(None);
        (self.look)(Probe::new(&self.path, &found));
        let Node { kind, parts, names, owner } = found.get().filter(|_| self.path.len() < MAX_DEPTH)?;
        if let Some(&(_, hash)) = self.known.iter().find(|known| Some(known.0) == owner) {
            return Some(hash);
        }
        let entry = self.known.len();
        self.known.extend(owner.map(|owner| (owner, self.path.len() as u64)));

        let mut hasher = Xxh64::new(parts as u64);
        for text in [kind].iter().chain(names) {
            hasher.update(text.as_bytes());
            hasher.update(&[0]);
        }
        for part in 0..parts.min(MAX_ELEMENTS.max(names.len())) {
            let hash = self.part(Step { part, by_name: true }).or_else(|| self.part(Step { part, by_name: false }));
            hasher.update(&hash.unwrap_or(0).to_le_bytes());
        }
        if owner.is_some() {
            self.known[entry].1 = hasher.digest();
        }
        Some(hasher.digest())
    }

    fn part(&mut self, step: Step) -> Option<u64> {
        self.path.push(step);
        let hash = self.hash();
        self.path.pop();
        hash
    }
}
