//! The sections for what is kept beside the columns: sets of entities, and links.

use serde::ser::{SerializeMap, SerializeSeq};
use serde::{Serialize, Serializer};

use crate::base::entity::Allocator;
use crate::base::memory::Layout;
use crate::base::record::{Links, Sink};
use crate::declare::{Declared, SideState};
use crate::state::Core;

/// Writes a map from label to entities, for the labels that are numbers or else for the names, in ascending order.
#[cfg(feature = "alloc")]
pub fn write_sets<R: Declared, S: Serializer>(core: &Core<R>, numbers: bool, serializer: S) -> Result<S::Ok, S::Error> {
    use alloc::vec::Vec;

    use super::handles::Handles;
    use crate::base::record::{Label, MaskWord};

    struct Sets<'a>(Vec<(Label<'a>, &'a [MaskWord])>, bool);

    impl<'a> Sink<'a> for Sets<'a> {
        fn set(&mut self, label: Label<'a>, words: &'a [MaskWord]) {
            if matches!(label, Label::Number(_)) == self.1 {
                self.0.push((label, words));
            }
        }
    }

    /// Not generic, so that a game does not compile a sort.
    fn sorted(Sets(mut sets, _): Sets<'_>) -> Vec<(Label<'_>, &[MaskWord])> {
        sets.sort_unstable_by_key(|set| set.0);
        sets
    }

    let mut sets = Sets(Vec::new(), numbers);
    core.side.save(&mut sets);
    let mut map = serializer.serialize_map(Some(sets.0.len()))?;
    for (label, words) in sorted(sets) {
        let members = Handles(&core.entities, words.iter().map(|one| (one.word, one.bits)));
        match label {
            Label::Number(number) => map.serialize_entry(&number, &members)?,
            Label::Name(name) => map.serialize_entry(name, &members)?,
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
    let mut count = 0;
    each_relation(core, &mut |_, _| count += 1);
    let (mut map, mut result) = (serializer.serialize_map(Some(count))?, Ok(()));
    each_relation(core, &mut |name, links| {
        if result.is_ok() {
            result = map.serialize_entry(name, &links);
        }
    });
    result.and_then(|()| map.end())
}

/// Calls `visit` with the name and the links of each relation that saves hold and that has a link.
pub fn each_relation<R: Declared>(core: &Core<R>, visit: &mut Visit<'_, R::Layout>) {
    struct Relations<'a, 'v, R: Declared>(&'a Core<R>, &'a mut Visit<'v, R::Layout>);

    impl<R: Declared> Sink<'_> for Relations<'_, '_, R> {
        fn links(&mut self, relation: usize, links: &dyn Links) {
            let (info, relation) = (&R::DECLARATION.items[relation], Relation { entities: &self.0.entities, links });
            if !info.transient && relation.targets().next().is_some() {
                self.1(info.name, relation);
            }
        }
    }

    core.side.save(&mut Relations(core, visit));
}

type Visit<'v, L> = dyn FnMut(&str, Relation<'_, L>) + 'v;

/// A map from each target to its sources, in the order linked.
pub struct Relation<'a, L: Layout> {
    entities: &'a Allocator<L>,
    pub links: &'a dyn Links,
}

impl<L: Layout> Relation<'_, L> {
    /// The indices of the entities that have sources, ascending.
    pub fn targets(&self) -> impl Iterator<Item = usize> {
        let indices = self.entities.iter().map(|entity| entity.index() as usize);
        indices.filter(|&index| self.links.first_source(index).is_some())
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
        let mut list = serializer.serialize_seq(Some(links.sources(target).count()))?;
        for source in links.sources(target) {
            list.serialize_element(&entities.entity_at(source))?;
        }
        list.end()
    }
}
