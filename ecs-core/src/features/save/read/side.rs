//! The sections for what is kept beside the columns: sets of entities, and links.

use super::Reader;
use super::handles::{List, handles};
use super::input::{Found, Input, Read, Stop, Want};
use super::sink::{Entry, Sink};
use crate::base::entity::Entity;
use crate::base::tag::Tag;
use crate::features::save::LoadsContents;
use crate::features::save::error::{Fault, Name, Place};

/// A map from a tag that is a name to its entities.
pub fn named_sets(sink: &mut dyn Sink, input: &mut dyn Input) -> Read {
    input.map("a map from tag to entities", &mut |entry| {
        #[cfg(feature = "alloc")]
        let name = entry.text(Want::Text, |name| alloc::string::String::from(name))?;
        // With no allocator, nothing takes a set, so the start of its name will do.
        #[cfg(not(feature = "alloc"))]
        let name = entry.text(Want::Text, Name::new)?;
        set(sink, Tag::Name(name.as_str()), entry)
    })
}

/// The same for tags that are numbers.
pub fn numbered_sets(sink: &mut dyn Sink, input: &mut dyn Input) -> Read {
    input.map("a map from tag to entities", &mut |entry| {
        let number = entry.value(Want::TextOrU64, "a tag that is a u64", |found| match found {
            Found::Number(number) => Ok(number),
            Found::Text(text) => text.parse().map_err(|_| Stop::WrongValue),
            _ => Err(Stop::WrongType),
        })?;
        set(sink, Tag::Number(number), entry)
    })
}

fn set(sink: &mut dyn Sink, tag: Tag<'_>, input: &mut dyn Input) -> Read {
    #[cfg(feature = "alloc")]
    if sink.has_set(tag) {
        return Err(sink.state().stop(match tag {
            Tag::Name(name) => Fault::RepeatedName(Name::new(name)),
            Tag::Number(number) => Fault::RepeatedNumber(number),
        }));
    }
    handles(sink, List::Set(tag), input)
}

/// A map from each target to its sources, in the relation with this id.
pub fn links(sink: &mut dyn Sink, relation: usize, input: &mut dyn Input) -> Read {
    input.map("a map from each target to its sources", &mut |entry| {
        let target = entry.entity()?;
        sink.put(Entry::Target(target))?;
        entry.list("a list of entities", &mut |input| {
            sink.put(Entry::Link { relation, source: input.entity()?, target })
        })
    })
}

impl<R: LoadsContents> Reader<'_, R> {
    pub fn tag(&mut self, entity: Entity, _tag: Tag<'_>) -> Result<(), Fault> {
        let _index = self.live(entity)?;
        #[cfg(feature = "alloc")]
        if !<R::Layout as crate::base::memory::Layout>::INLINE {
            return self.core.side.tags.insert(_index, _tag).then_some(()).ok_or(Fault::RepeatedEntity(entity, entity));
        }
        Err(Fault::NoTags)
    }

    /// Makes a link without looking for a cycle, which would cost too much for each.
    pub fn link(&mut self, relation: usize, entity: Entity, target: usize) -> Result<(), Fault> {
        let source = self.live(entity)?;
        let table = &mut self.core.side.links.all_mut()[relation - R::DECLARATION.first_relation()];
        if table.linked.contains(source) {
            return Err(Fault::RepeatedEntity(entity, entity));
        }
        table.push(source, target);
        Ok(())
    }

    /// Looks for cycles, once every link is in.
    pub fn check_side(&mut self) -> Result<(), Fault> {
        for (number, table) in self.core.side.links.all_mut().iter_mut().enumerate() {
            if const { !R::DECLARATION.relations.is_empty() }
                && !R::DECLARATION.relations[number].allows_cycles()
                && let Some(index) = table.find_cycle(self.core.entities.words())
            {
                self.state.place = Place::named(R::DECLARATION.items[R::DECLARATION.first_relation() + number].name);
                return Err(Fault::Cycle(self.core.entities.entity_at(index)));
            }
        }
        Ok(())
    }
}
