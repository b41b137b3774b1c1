//! What a save holds beside the columns, in terms that need no serde.

#![cfg_attr(not(feature = "serde"), allow(dead_code, reason = "only saves read these"))]

use super::mask::Word;

/// The members of a set among one word of entities.
#[derive(Clone, Copy, Debug)]
pub struct MaskWord {
    pub word: usize,
    pub bits: Word,
}

/// The key of a set of entities.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Label<'a> {
    Number(u64),
    Name(&'a str),
}

/// Takes what is to be saved or hashed.
pub trait Sink<'a> {
    /// A set that is not empty, as the ascending words of its mask. Sets may come in any order.
    fn set(&mut self, _label: Label<'a>, _words: &'a [MaskWord]) {}

    /// The links of the relation with this id. Relations come in the order declared.
    fn links(&mut self, _relation: usize, _links: &dyn Links) {}
}

/// The sources of each target in one relation, by the indices of live entities.
pub trait Links {
    fn first_source(&self, target: usize) -> Option<usize>;

    /// The one after it, among the sources of its target.
    fn next_source(&self, source: usize) -> Option<usize>;
}

impl dyn Links + '_ {
    pub fn sources(&self, target: usize) -> impl Iterator<Item = usize> + Clone {
        core::iter::successors(self.first_source(target), |&source| self.next_source(source))
    }
}

/// One fact from a save. Its indices are those of live entities.
#[derive(Clone, Copy)]
pub enum Record<'a> {
    /// The members of this set follow.
    Set(Label<'a>),
    Member(Label<'a>, usize),
    /// A link in the relation with this id, last so far among those of its target.
    Link {
        relation: usize,
        source: usize,
        target: usize,
    },
}

/// Why the records of a save cannot stand.
pub enum Refusal {
    /// The set or the member was there already, or the source had a target.
    Repeated,
    /// The entity at this index is its own ancestor, in a relation that is a tree.
    Cycle { relation: usize, index: usize },
}
