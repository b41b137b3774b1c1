//! What a scheduled system is owed beyond its tick and its cursors.

use alloc::vec::Vec;

use super::clock::Tick;
use crate::base::entity::Entity;
use crate::base::mask::{BITS, Word, bit};
use crate::base::queue::{Position, Queue};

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
    pub removals: &'a dyn Queue<Entity>,
}

/// Copies a list along with its room, so that neither side grows in a steady frame.
fn copy_with_room<T: Copy>(target: &mut Vec<T>, source: &Vec<T>) {
    target.clear();
    target.reserve_exact(source.capacity());
    target.extend_from_slice(source);
}

/// The additions and changes of one component that a system passed over because their entities were disabled. They
/// count as new for it until it has run with the entity enabled.
#[derive(Default)]
pub struct MissedChanges {
    pub component: usize,
    /// The tick of the last run that it knows of.
    pub last_run: Tick,
    /// A bit per entity: the additions, then the changes. They are empty while no entity is disabled.
    pub masks: [Vec<Word>; 2],
}

impl MissedChanges {
    pub fn new(component: usize, last_run: Tick, capacity: usize) -> Self {
        Self { component, last_run, masks: [(); 2].map(|()| Vec::with_capacity(capacity.div_ceil(BITS))) }
    }

    /// Takes note of the system's run at the tick `now`. There has been no structural change since.
    pub fn note_run(&mut self, now: Tick, record: &TrackedColumn<'_>) {
        let since = core::mem::replace(&mut self.last_run, now);
        let words = if record.any_disabled { record.words } else { 0 };
        self.masks.iter_mut().for_each(|mask| mask.resize(words, 0));
        for (word, disabled) in (0..words).map(record.disabled).enumerate() {
            let newer = |since| if disabled == 0 { [0; 2] } else { (record.newer)(word, disabled, since) };
            // From `now` on, a stamp is the system's own or is still ahead of it.
            let (due, not_due) = (newer(since), newer(now - 1));
            for (nth, mask) in self.masks.iter_mut().enumerate() {
                mask[word] = mask[word] & disabled | due[nth] & !not_due[nth];
            }
        }
    }

    pub fn clear(&mut self) {
        self.last_run = 0;
        self.masks.iter_mut().for_each(Vec::clear);
    }

    pub fn copy_from(&mut self, source: &Self) {
        (self.component, self.last_run) = (source.component, source.last_run);
        self.masks.iter_mut().zip(&source.masks).for_each(|(target, source)| copy_with_room(target, source));
    }
}

/// The removals of one component that a skipped system keeps: those of the values that were there at its last run. So
/// there is at most one for each index, however long it is skipped.
#[derive(Default)]
pub struct KeptRemovals {
    pub component: usize,
    /// The tick of the last run that it knows of.
    pub last_run: Tick,
    /// The first removal in the log that it has not looked at.
    position: Position,
    /// A bit for each value that was there at the last run, and whose removal it does not have yet.
    seen: Vec<Word>,
    /// Whether the system has been skipped since that run, and so gets `entities` instead of reading the log.
    pub skipped: bool,
    pub entities: Vec<Entity>,
    /// How many removals the log dropped before it looked.
    pub missed: usize,
}

impl KeptRemovals {
    pub fn new(component: usize, last_run: Tick, capacity: usize) -> Self {
        let (seen, entities) = (Vec::with_capacity(capacity.div_ceil(BITS)), Vec::with_capacity(capacity));
        Self { component, last_run, seen, entities, ..Self::default() }
    }

    /// Takes note of the system's run at the tick `now`. There has been no structural change since.
    pub fn note_run(&mut self, now: Tick, record: &TrackedColumn<'_>) {
        self.clear();
        (self.last_run, self.position) = (now, record.removals.span().end);
        self.seen.extend((0..record.words).map(record.holders));
    }

    /// Takes from the log what the system would otherwise forfeit.
    pub fn gather(&mut self, record: &TrackedColumn<'_>) {
        let span = record.removals.span();
        let from = core::mem::replace(&mut self.position, span.end);
        self.skipped = true;
        if self.seen.is_empty() {
            return;
        }
        self.missed = self.missed.saturating_add(span.dropped_since(from));
        for &entity in record.removals.between(from, span.end) {
            let index = entity.index() as usize;
            if let Some(seen) = self.seen.get_mut(index / BITS).filter(|seen| **seen & bit(index) != 0) {
                *seen &= !bit(index);
                self.entities.push(entity);
            }
        }
    }

    pub fn clear(&mut self) {
        (self.last_run, self.position, self.skipped, self.missed) = (0, 0, false, 0);
        self.entities.clear();
        self.seen.clear();
    }

    pub fn copy_from(&mut self, source: &Self) {
        (self.component, self.last_run, self.position) = (source.component, source.last_run, source.position);
        (self.skipped, self.missed) = (source.skipped, source.missed);
        copy_with_room(&mut self.seen, &source.seen);
        copy_with_room(&mut self.entities, &source.entities);
    }
}
