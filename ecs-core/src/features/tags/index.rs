//! From a tag to its entities, and from an entity to its tags.

use alloc::string::String;
use alloc::vec::Vec;

use super::Tag;
use super::members::Members;
use super::table::{Id, Table};

/// An index that has held more tagged entities or tags than this is freed whole when its last tag goes.
const SMALL: usize = 64;

/// A tag that is in use.
#[derive(Default)]
struct Group {
    /// The tag, or `None` if it is `name`.
    number: Option<u64>,
    name: String,
    members: Members,
}

impl Group {
    fn new(tag: Tag<'_>) -> Self {
        match tag {
            Tag::Number(number) => Self { number: Some(number), ..Self::default() },
            Tag::Name(name) => Self { name: name.into(), ..Self::default() },
        }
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
    groups: Vec<Id>,
}

/// An entity is a member of a group exactly when its bearer lists the group. Neither kind of entry is ever empty.
#[derive(Default)]
pub struct Index {
    groups: Table<Group>,
    bearers: Table<Bearer>,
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
    pub const EMPTY: &Self = &Self { groups: Table::EMPTY, bearers: Table::EMPTY };

    pub fn is_empty(&self) -> bool {
        self.groups.len() == 0
    }

    pub fn is_large(&self) -> bool {
        self.groups.peak().max(self.bearers.peak()) > SMALL
    }

    #[inline]
    fn group(&self, tag: Tag<'_>) -> Option<Id> {
        self.groups.find(hash(tag), |group| group.tag() == tag)
    }

    #[inline]
    fn bearer(&self, entity: usize) -> Option<Id> {
        self.bearers.find(mix(entity as u64), |bearer| bearer.entity == entity)
    }

    fn add_bearer(&mut self, entity: usize, groups: Vec<Id>) -> Id {
        self.bearers.insert(mix(entity as u64), Bearer { entity, groups })
    }

    /// Where a tag is in a bearer's list, or where it would go.
    fn position(&self, bearer: Id, tag: Tag<'_>) -> Result<usize, usize> {
        self.bearers[bearer].groups.binary_search_by(|&group| self.groups[group].tag().cmp(&tag))
    }

    #[inline]
    pub fn members(&self, tag: Tag<'_>) -> Option<&Members> {
        self.group(tag).map(|group| &self.groups[group].members)
    }

    /// Each tag with its entities, in no fixed order.
    pub fn groups(&self) -> impl Iterator<Item = (Tag<'_>, &Members)> {
        self.groups.entries().map(|group| (group.tag(), &group.members))
    }

    pub fn tags_of(&self, entity: usize) -> impl ExactSizeIterator<Item = Tag<'_>> + Clone {
        let groups = self.bearer(entity).map_or(&[][..], |bearer| &self.bearers[bearer].groups);
        groups.iter().map(|&group| self.groups[group].tag())
    }

    pub fn insert(&mut self, entity: usize, tag: Tag<'_>) -> bool {
        let bearer = self.bearer(entity).unwrap_or_else(|| self.add_bearer(entity, Vec::new()));
        let Err(at) = self.position(bearer, tag) else { return false };
        let group = self.group(tag).unwrap_or_else(|| self.groups.insert(hash(tag), Group::new(tag)));
        self.bearers[bearer].groups.insert(at, group);
        self.groups[group].members.insert(entity);
        true
    }

    pub fn remove(&mut self, entity: usize, tag: Tag<'_>) -> bool {
        let Some(bearer) = self.bearer(entity) else { return false };
        let Ok(at) = self.position(bearer, tag) else { return false };
        let group = self.bearers[bearer].groups.remove(at);
        self.leave(group, entity);
        if self.bearers[bearer].groups.is_empty() {
            self.bearers.remove(bearer);
        }
        true
    }

    pub fn forget(&mut self, entity: usize) {
        if let Some(bearer) = self.bearer(entity) {
            self.bearers.remove(bearer).groups.into_iter().for_each(|group| self.leave(group, entity));
        }
    }

    fn leave(&mut self, group: Id, entity: usize) {
        self.groups[group].members.remove(entity);
        if self.groups[group].members.is_empty() {
            self.groups.remove(group);
        }
    }

    pub fn duplicate(&mut self, original: usize, copy: usize) {
        if let Some(bearer) = self.bearer(original) {
            let groups = self.bearers[bearer].groups.clone();
            groups.iter().for_each(|&group| self.groups[group].members.insert(copy));
            self.add_bearer(copy, groups);
        }
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.groups.copy_from(&source.groups, |group, original| {
            group.number = original.number;
            group.name.clone_from(&original.name);
            group.members.copy_from(&original.members);
        });
        self.bearers.copy_from(&source.bearers, |bearer, original| {
            bearer.entity = original.entity;
            bearer.groups.clone_from(&original.groups);
        });
    }
}

impl PartialEq for Index {
    fn eq(&self, other: &Self) -> bool {
        let agrees = |group: &Group| other.members(group.tag()).is_some_and(|set| set.iter().eq(group.members.iter()));
        self.groups.len() == other.groups.len() && self.groups.entries().all(agrees)
    }
}
