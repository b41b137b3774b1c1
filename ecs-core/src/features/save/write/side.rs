//! The sections for what is kept beside the columns: sets of entities, and links.

use serde::ser::{SerializeMap, SerializeSeq};
use serde::{Serialize, Serializer};

use crate::base::entity::Allocator;
use crate::base::memory::Layout;
use crate::declare::Declared;
use crate::state::Core;
use crate::state::links::Forest;

/// Writes a map from tag to entities, for the tags that are numbers or else for the names, in ascending order.
#[cfg(feature = "alloc")]
pub fn write_sets<R: Declared, S: Serializer>(core: &Core<R>, numbers: bool, serializer: S) -> Result<S::Ok, S::Error> {
    use super::handles::Handles;
    use crate::base::tag::Tag;

    let mut sets = core.side.tags.sorted();
    sets.retain(|(tag, _)| matches!(tag, Tag::Number(_)) == numbers);
    let mut map = serializer.serialize_map(Some(sets.len()))?;
    for (tag, words) in sets {
        let members = Handles(&core.entities, words.iter().map(|one| (one.word, one.bits)));
        match tag {
            Tag::Number(number) => map.serialize_entry(&number, &members)?,
            Tag::Name(name) => map.serialize_entry(name, &members)?,
        }
    }
    map.end()
}

/// Sets need an allocator.
#[cfg(not(feature = "alloc"))]
pub fn write_sets<R: Declared, S: Serializer>(_: &Core<R>, _numbers: bool, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_map(Some(0))?.end()
}

/// Writes a map from name to links, for each relation that has any.
pub fn write_relations<R: Declared, S: Serializer>(core: &Core<R>, serializer: S) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(Some(relations(core).count()))?;
    relations(core).try_for_each(|(name, links)| map.serialize_entry(name, &links))?;
    map.end()
}

/// The name and the links of each relation that has a link.
pub fn relations<R: Declared>(core: &Core<R>) -> impl Iterator<Item = (&'static str, Relation<'_, R::Layout>)> {
    let all = core.side.links.named().map(|(name, links)| (name, Relation { entities: &core.entities, links }));
    all.filter(|(_, relation)| relation.targets().next().is_some())
}

/// A map from each target to its sources, in the order linked.
pub struct Relation<'a, L: Layout> {
    entities: &'a Allocator<L>,
    pub links: Forest<'a>,
}

impl<L: Layout> Relation<'_, L> {
    /// The indices of the entities that have sources, ascending.
    pub fn targets(&self) -> impl Iterator<Item = usize> {
        let indices = self.entities.iter().map(|entity| entity.index() as usize);
        indices.filter(|&index| self.links.first(index).is_some())
    }
}

impl<L: Layout> Serialize for Relation<'_, L> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.targets().count()))?;
        for target in self.targets() {
            map.serialize_entry(&self.entities.entity_at(target), &Sources(self, target))?;
        }
        map.end()
    }
}

struct Sources<'a, L: Layout>(&'a Relation<'a, L>, usize);

impl<L: Layout> Serialize for Sources<'_, L> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(Relation { entities, links }, target) = *self;
        let mut list = serializer.serialize_seq(Some(links.sources(Some(target)).count()))?;
        for source in links.sources(Some(target)) {
            list.serialize_element(&entities.entity_at(source))?;
        }
        list.end()
    }
}
