//! The entities that have and lack components chosen at run time.

use core::fmt;
use core::iter::FusedIterator;
use core::ops::Range;

use ecs_core::expansion::Declared;
use ecs_core::tools::{BITS, MaskWord, Word, bit, by_id, from_bit, ones};

use super::{Sort, UnknownName};
use crate::Entity;
#[cfg(feature = "alloc")]
use crate::Tag;

/// How many words are matched at once, so that the pass over the declared components is seldom made.
const BATCH: usize = 16;

/// A bit for each of the most components that a registry can have.
type Ids = [Word; 1024 / BITS];

/// The entities from [`ByName::find_entities`](crate::ByName::find_entities), in ascending index, disabled ones
/// included. `count`, `nth` and `skip` pass over a word of entities at a time.
#[must_use = "iterators do nothing until they are consumed"]
pub struct Found<'w, R: Declared> {
    registry: &'w R,
    have: Ids,
    lack: Ids,
    tagged: Option<&'w [MaskWord]>,
    /// The slots that are left to look at.
    slots: Range<usize>,
    /// The matches in the words `batched`.
    batch: [Word; BATCH],
    batched: Range<usize>,
}

impl<'w, R: Declared> Found<'w, R> {
    pub(crate) fn new(registry: &'w R, have: &[&str], lack: &[&str]) -> Result<Self, UnknownName> {
        let ids = |names: &[&str]| {
            names.iter().try_fold([0; _], |mut ids: Ids, name| {
                let id = Sort::Component.id::<R>(name)?;
                ids[id / BITS] |= bit(id);
                Ok(ids)
            })
        };
        let slots = 0..by_id::alive(registry).len() * BITS;
        Ok(Self { registry, have: ids(have)?, lack: ids(lack)?, tagged: None, slots, batch: [0; _], batched: 0..0 })
    }

    /// Keeps those whose index is in a range.
    pub fn within(self, slots: Range<usize>) -> Self {
        Self { slots: self.slots.start.max(slots.start)..self.slots.end.min(slots.end), ..self }
    }

    /// Keeps those that have a tag, in place of any that was given before. Under `Inline` none has.
    #[cfg(feature = "alloc")]
    pub fn tagged<'t>(self, tag: impl Into<Tag<'t>>) -> Self {
        Self { tagged: Some(by_id::members(self.registry, tag.into())), batched: 0..0, ..self }
    }

    /// The first word that is left, and its matches among the slots that are left.
    fn first_word(&mut self) -> Option<(usize, Word)> {
        let Range { start, end } = self.slots;
        let word = (start < end).then_some(start / BITS)?;
        if !self.batched.contains(&word) {
            self.match_batch(word..end.div_ceil(BITS).min(word + BATCH));
        }
        let past_end = if end / BITS == word { from_bit(end) } else { 0 };
        Some((word, self.batch[word - self.batched.start] & from_bit(start) & !past_end))
    }

    fn match_batch(&mut self, words: Range<usize>) {
        for (bits, word) in self.batch.iter_mut().zip(words.clone()) {
            let members =
                |all: &[MaskWord]| all.binary_search_by_key(&word, |one| one.word).map_or(0, |at| all[at].bits);
            *bits = by_id::alive(self.registry)[word] & self.tagged.map_or(Word::MAX, members);
        }
        for (components, flip) in [(self.have, 0), (self.lack, Word::MAX)] {
            for id in (0..).zip(components).flat_map(|(word, ids)| ones(word, ids)) {
                let holders = by_id::holders(self.registry, id);
                self.batch.iter_mut().zip(words.clone()).for_each(|(bits, word)| *bits &= holders(word) ^ flip);
            }
        }
        self.batched = words;
    }
}

impl<R: Declared> Iterator for Found<'_, R> {
    type Item = Entity;

    fn next(&mut self) -> Option<Entity> {
        self.nth(0)
    }

    fn nth(&mut self, mut skipped: usize) -> Option<Entity> {
        loop {
            let (word, bits) = self.first_word()?;
            if let Some(rest) = skipped.checked_sub(bits.count_ones() as usize) {
                (skipped, self.slots.start) = (rest, (word + 1) * BITS);
            } else {
                let index = ones(word, bits).nth(skipped)?;
                self.slots.start = index + 1;
                return by_id::entity_at(self.registry, index);
            }
        }
    }

    fn count(mut self) -> usize {
        let mut count = 0;
        while let Some((word, bits)) = self.first_word() {
            (count, self.slots.start) = (count + bits.count_ones() as usize, (word + 1) * BITS);
        }
        count
    }
}

impl<R: Declared> FusedIterator for Found<'_, R> {}

impl<R: Declared> Clone for Found<'_, R> {
    fn clone(&self) -> Self {
        Self { slots: self.slots.clone(), batched: self.batched.clone(), ..*self }
    }
}

impl<R: Declared> fmt::Debug for Found<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
