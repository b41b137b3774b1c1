//! What a scheduled system remembers of a tracked component, beyond the tick of its last run.

use alloc::vec::Vec;

use super::clock::Tick;
use crate::base::entity::Entity;
use crate::base::mask::{BITS, Word, bit, ones};
use crate::base::queue::{Removal, copy_with_room};

/// A tracked component, whatever its type.
pub struct TrackedColumn<'a> {
    /// How many words can name a live entity.
    pub words: usize,
    pub any_disabled: bool,
    /// The disabled entities of a word.
    pub disabled: &'a dyn Fn(usize) -> Word,
    /// The entities of a word that have a value.
    pub holders: &'a dyn Fn(usize) -> Word,
    /// Of some entities of a word, those that were added and those that were changed after a tick.
    pub newer: &'a dyn Fn(usize, Word, Tick) -> [Word; 2],
    /// The live entity at an index.
    pub entity_at: &'a dyn Fn(usize) -> Entity,
}

/// The additions and changes of one component that a system passed over because their entities were disabled. They
/// count as new for it until it has run with the entity enabled.
#[derive(Default)]
pub struct MissedChanges {
    pub component: usize,
    /// A bit per entity: the additions, then the changes. They are empty while no entity is disabled.
    pub masks: [Vec<Word>; 2],
}

impl MissedChanges {
    /// Takes note of a run at the tick `now`, after one at `since`. There has been no structural change since.
    pub fn note_run(&mut self, since: Tick, now: Tick, column: &TrackedColumn<'_>) {
        let words = if column.any_disabled { column.words } else { 0 };
        self.masks.iter_mut().for_each(|mask| mask.resize(words, 0));
        for (word, disabled) in (0..words).map(column.disabled).enumerate() {
            // An entity with no value has stale stamps, which a save does not keep.
            let disabled = if disabled == 0 { 0 } else { disabled & (column.holders)(word) };
            let newer = |since| if disabled == 0 { [0; 2] } else { (column.newer)(word, disabled, since) };
            // From `now` on, a stamp is the system's own or is still ahead of it.
            let (due, not_due) = (newer(since), newer(now - 1));
            for (nth, mask) in self.masks.iter_mut().enumerate() {
                mask[word] = mask[word] & disabled | due[nth] & !not_due[nth];
            }
        }
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.component = source.component;
        self.masks.iter_mut().zip(&source.masks).for_each(|(target, source)| copy_with_room(target, source));
    }
}

/// The entities that had a component at a transient system's last run. A restore or a load logs no removals, so they
/// are found by comparing.
pub struct SeenHolders {
    pub component: usize,
    bits: Vec<Word>,
    handles: Vec<Entity>,
    /// Whether the registry has been rewound since that run.
    pub is_stale: bool,
}

impl SeenHolders {
    pub fn new(component: usize, capacity: usize) -> Self {
        let words = capacity.div_ceil(BITS);
        Self { component, bits: Vec::with_capacity(words), handles: Vec::with_capacity(words * BITS), is_stale: false }
    }

    /// Takes note of a run, after one at the tick `since`.
    pub fn note_run(&mut self, since: Tick, column: &TrackedColumn<'_>) {
        self.is_stale = false;
        self.bits.resize(column.words, 0);
        self.handles.resize(column.words * BITS, Entity::DANGLING);
        for (word, seen) in self.bits.iter_mut().enumerate() {
            let holders = (column.holders)(word);
            let new = (column.newer)(word, holders, since)[0] | holders & !*seen;
            ones(word, new).for_each(|index| self.handles[index] = (column.entity_at)(index));
            *seen = holders;
        }
    }

    /// Those of them that no longer have it.
    pub fn gone<'a>(&'a self, column: &'a TrackedColumn<'_>) -> impl Iterator<Item = Removal> {
        let holds = |index: usize| index / BITS < column.words && (column.holders)(index / BITS) & bit(index) != 0;
        let seen = self.bits.iter().enumerate().flat_map(|(word, &bits)| ones(word, bits));
        seen.filter(move |&index| !holds(index) || (column.entity_at)(index) != self.handles[index])
            .map(|index| Removal { entity: self.handles[index], added: 0 })
    }
}
