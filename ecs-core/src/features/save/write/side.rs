//! The sections for what is kept beside the columns: sets of entities, and links.

use serde::ser::{SerializeMap, SerializeSeq};
use serde::{Serialize, Serializer};

use super::source::{List, Slots, Source, words};
use crate::base::entity::Entity;
use crate::base::mask::ones;
use crate::state::links::Forest;

/// Writes a map from tag to entities, for the tags that are numbers or else for the names, in ascending order.
#[cfg(feature = "alloc")]
pub fn write_sets<S: Serializer>(source: &dyn Source, numbers: bool, serializer: S) -> Result<S::Ok, S::Error> {
    use super::handles::Handles;
    use crate::base::tag::Tag;

    let mut sets = source.sets();
    sets.retain(|(tag, _)| matches!(tag, Tag::Number(_)) == numbers);
    let mut map = serializer.serialize_map(Some(sets.len()))?;
    for (tag, words) in sets {
        let members = Handles(source.slots(), words.iter().map(|one| (one.word, one.bits)));
        match tag {
            Tag::Number(number) => map.serialize_entry(&number, &members)?,
            Tag::Name(name) => map.serialize_entry(name, &members)?,
        }
    }
    map.end()
}

/// Sets need an allocator.
#[cfg(not(feature = "alloc"))]
pub fn write_sets<S: Serializer>(_: &dyn Source, _numbers: bool, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_map(Some(0))?.end()
}

/// Writes a map from name to links, for each relation that has any.
pub fn write_relations<S: Serializer>(source: &dyn Source, serializer: S) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(Some(relations(source).count()))?;
    relations(source).try_for_each(|(name, links)| map.serialize_entry(name, &links))?;
    map.end()
}

/// The name and the links of each relation that has a link.
pub fn relations(source: &dyn Source) -> impl Iterator<Item = (&'static str, Relation<'_>)> {
    let declaration = source.declaration();
    let all = declaration.items[declaration.first_relation()..].iter().enumerate();
    let all =
        all.map(|(number, item)| (item.name, Relation { entities: source.slots(), links: source.forest(number) }));
    all.filter(|(_, relation)| relation.targets().next().is_some())
}

/// A map from each target to its sources, in the order linked.
pub struct Relation<'a> {
    entities: &'a dyn Slots,
    pub links: Forest<'a>,
}

impl Relation<'_> {
    /// The indices of the entities that have sources, ascending.
    pub fn targets(&self) -> impl Iterator<Item = usize> {
        let indices = words(self.entities, List::Live).flat_map(|(word, bits)| ones(word, bits));
        indices.filter(|&index| self.links.first(index).is_some())
    }

    fn entity_at(&self, index: usize) -> Entity {
        self.entities.handle(index).expect("a linked entity is alive")
    }
}

impl Serialize for Relation<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.targets().count()))?;
        for target in self.targets() {
            map.serialize_entry(&self.entity_at(target), &Sources(self, target))?;
        }
        map.end()
    }
}

struct Sources<'a>(&'a Relation<'a>, usize);

impl Serialize for Sources<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(relation @ Relation { links, .. }, target) = *self;
        let mut list = serializer.serialize_seq(Some(links.sources(Some(target)).count()))?;
        for source in links.sources(Some(target)) {
            list.serialize_element(&relation.entity_at(source))?;
        }
        list.end()
    }
}
