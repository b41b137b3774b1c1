//! From a tag to its entities, and from an entity to its tags.

use alloc::borrow::ToOwned;
use alloc::string::String;
use alloc::vec::Vec;

use super::members::Members;
use super::spares::Spares;
use super::table::{Id, Table};
use crate::base::mask::MaskWord;
use crate::base::tag::Tag;

/// An index that has held more tagged entities or tags than this is worth freeing.
const SMALL: usize = 64;

/// The most room for a name that a place keeps for the next tag.
const NAME_ROOM: usize = 128;

/// A tag that is in use.
#[derive(Default)]
struct Entry {
    /// The tag, or `None` if it is `name`.
    number: Option<u64>,
    name: String,
    members: Members,
}

impl Entry {
    fn rename(&mut self, tag: Tag<'_>) {
        let (number, name) = match tag {
            Tag::Number(number) => (Some(number), ""),
            Tag::Name(name) => (None, name),
        };
        self.number = number;
        name.clone_into(&mut self.name);
        self.name.shrink_to(NAME_ROOM);
    }

    #[inline]
    fn tag(&self) -> Tag<'_> {
        self.number.map_or(Tag::Name(&self.name), Tag::Number)
    }
}

/// An entity that has tags.
#[derive(Default)]
struct Bearer {
    entity: usize,
    /// In the order of their tags.
    entries: Vec<Id>,
}

/// An entity is a member of an entry exactly when its bearer lists the entry. Neither is ever empty.
#[derive(Default)]
pub struct Index {
    entries: Table<Entry>,
    bearers: Table<Bearer>,
    spare_blocks: Spares<MaskWord>,
    spare_ids: Spares<Id>,
}

/// Folds the two halves of a wide product, so that every bit of the input reaches both ends of the hash.
#[inline]
fn mix(value: u64) -> u64 {
    let product = u128::from(value) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

#[inline]
fn hash(tag: Tag<'_>) -> u64 {
    match tag {
        Tag::Number(number) => mix(number),
        Tag::Name(name) => name.as_bytes().chunks(8).fold(name.len() as u64, |hash, chunk| {
            mix(hash.rotate_left(32) ^ chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)))
        }),
    }
}

impl Index {
    pub const EMPTY: &Self =
        &Self { entries: Table::EMPTY, bearers: Table::EMPTY, spare_blocks: Spares::NONE, spare_ids: Spares::NONE };

    pub fn is_empty(&self) -> bool {
        self.entries.len() == 0
    }

    pub fn is_large(&self) -> bool {
        self.entries.peak().max(self.bearers.peak()) > SMALL
    }

    #[inline]
    fn entry(&self, tag: Tag<'_>) -> Option<Id> {
        self.entries.find(hash(tag), |entry| entry.tag() == tag)
    }

    #[inline]
    fn bearer(&self, entity: usize) -> Option<Id> {
        self.bearers.find(mix(entity as u64), |bearer| bearer.entity == entity)
    }

    fn add_bearer(&mut self, entity: usize) -> Id {
        self.bearers.insert(mix(entity as u64), |bearer| bearer.entity = entity)
    }

    /// Where a tag is in a bearer's list, or where it would go.
    fn position(&self, bearer: Id, tag: Tag<'_>) -> Result<usize, usize> {
        self.bearers[bearer].entries.binary_search_by(|&entry| self.entries[entry].tag().cmp(&tag))
    }

    #[inline]
    pub fn members(&self, tag: Tag<'_>) -> Option<&Members> {
        self.entry(tag).map(|entry| &self.entries[entry].members)
    }

    /// Each tag with its entities, in no fixed order.
    #[cfg(feature = "serde")]
    pub fn all(&self) -> impl Iterator<Item = (Tag<'_>, &Members)> {
        self.entries.entries().map(|entry| (entry.tag(), &entry.members))
    }

    /// What a copy takes.
    #[cfg(feature = "serde")]
    pub fn bytes(&self) -> usize {
        use super::spares::list_bytes;
        self.entries.bytes(|entry| list_bytes(entry.name.as_bytes()) + list_bytes(entry.members.blocks()))
            + self.bearers.bytes(|bearer| list_bytes(&bearer.entries))
    }

    pub fn tags_of(&self, entity: usize) -> impl ExactSizeIterator<Item = Tag<'_>> + Clone {
        let entries = self.bearer(entity).map_or(&[][..], |bearer| &self.bearers[bearer].entries);
        entries.iter().map(|&entry| self.entries[entry].tag())
    }

    pub fn insert(&mut self, entity: usize, tag: Tag<'_>) -> bool {
        let bearer = self.bearer(entity).unwrap_or_else(|| self.add_bearer(entity));
        let Err(at) = self.position(bearer, tag) else { return false };
        let entry = self.entry(tag).unwrap_or_else(|| self.entries.insert(hash(tag), |entry| entry.rename(tag)));
        self.join(bearer, at, entry);
        true
    }

    /// Puts an entry at this place in a bearer's list.
    fn join(&mut self, bearer: Id, at: usize, entry: Id) {
        let Bearer { entity, entries } = &mut self.bearers[bearer];
        self.spare_ids.fit(entries, entries.len() + 1);
        entries.insert(at, entry);
        self.entries[entry].members.insert(*entity, &mut self.spare_blocks);
    }

    pub fn remove(&mut self, entity: usize, tag: Tag<'_>) -> bool {
        let Some(bearer) = self.bearer(entity) else { return false };
        let Ok(at) = self.position(bearer, tag) else { return false };
        self.leave(bearer, at);
        true
    }

    pub fn forget(&mut self, entity: usize) {
        if let Some(bearer) = self.bearer(entity) {
            (0..self.bearers[bearer].entries.len()).rev().for_each(|at| self.leave(bearer, at));
        }
    }

    /// Takes out the entry at this place in a bearer's list.
    fn leave(&mut self, bearer: Id, at: usize) {
        let Bearer { entity, entries } = &mut self.bearers[bearer];
        let entry = entries.remove(at);
        self.spare_ids.fit(entries, entries.len());
        self.entries[entry].members.remove(*entity, &mut self.spare_blocks);
        if entries.is_empty() {
            self.bearers.remove(bearer);
        }
        if self.entries[entry].members.is_empty() {
            self.entries[entry].rename(Tag::Number(0));
            self.entries.remove(entry);
        }
    }

    pub fn duplicate(&mut self, original: usize, copy: usize) {
        if let Some(bearer) = self.bearer(original) {
            let twin = self.add_bearer(copy);
            for at in 0..self.bearers[bearer].entries.len() {
                self.join(twin, at, self.bearers[bearer].entries[at]);
            }
        }
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.entries.copy_from(&source.entries, |entry, original| {
            entry.rename(original.tag());
            entry.members.copy_from(&original.members, &mut self.spare_blocks);
        });
        self.bearers.copy_from(&source.bearers, |bearer, original| {
            bearer.entity = original.entity;
            self.spare_ids.fill(&mut bearer.entries, &original.entries);
        });
    }
}

impl PartialEq for Index {
    fn eq(&self, other: &Self) -> bool {
        let agrees = |entry: &Entry| other.members(entry.tag()).is_some_and(|set| set.iter().eq(entry.members.iter()));
        self.entries.len() == other.entries.len() && self.entries.entries().all(agrees)
    }
}
