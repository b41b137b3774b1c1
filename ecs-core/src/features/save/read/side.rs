//! The sections for what is kept beside the columns: sets of entities, and links.

use core::fmt;

use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Unexpected, Visitor};

use super::Reader;
use super::depth::Handle;
use super::handles::{Handles, List};
use super::seeds::{ReadMap, ReadSeq, Seq};
use super::sink::{Entry, Sink};
use crate::base::entity::Entity;
use crate::base::tag::Tag;
use crate::features::save::LoadsContents;
use crate::features::save::error::{Fault, Name, Place};

/// A map from tag to entities, whose tags are numbers or else names.
pub struct Sets<'r> {
    pub sink: &'r mut dyn Sink,
    pub numbers: bool,
}

impl ReadMap for Sets<'_> {
    const EXPECTED: &'static str = "a map from tag to entities";

    fn read<'de, A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Self { sink, numbers } = self;
        let mut key = TagKey { numbers, text: "".into() };
        while let Some(number) = map.next_key_seed(&mut key)? {
            let tag = number.map_or(Tag::Name(key.text.as_str()), Tag::Number);
            #[cfg(feature = "alloc")]
            if sink.has_set(tag) {
                return Err(sink
                    .state()
                    .fail(number.map_or(Fault::RepeatedName(Name::new(key.text.as_str())), Fault::RepeatedNumber)));
            }
            map.next_value_seed(Seq(Handles(sink, List::Set(tag))))?;
        }
        Ok(())
    }
}

/// Reads a number, or else keeps a name. With no allocator, nothing takes a set, so the start of its name will do.
struct TagKey {
    numbers: bool,
    #[cfg(feature = "alloc")]
    text: alloc::string::String,
    #[cfg(not(feature = "alloc"))]
    text: Name,
}

impl<'de> DeserializeSeed<'de> for &mut TagKey {
    type Value = Option<u64>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Option<u64>, D::Error> {
        match deserializer.is_human_readable() {
            // JSON and TOML have turned the number into a string.
            true => deserializer.deserialize_any(self),
            false if self.numbers => deserializer.deserialize_u64(self),
            // CBOR lends only short strings.
            false => deserializer.deserialize_string(self),
        }
    }
}

impl Visitor<'_> for &mut TagKey {
    type Value = Option<u64>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.numbers { "a tag that is a u64" } else { "a tag that is a name" })
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Option<u64>, E> {
        if self.numbers { Ok(Some(number)) } else { Err(E::invalid_type(Unexpected::Unsigned(number), &self)) }
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Option<u64>, E> {
        match number.try_into() {
            Ok(number) => self.visit_u64(number),
            Err(_) => Err(E::invalid_value(Unexpected::Signed(number), &self)),
        }
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Option<u64>, E> {
        if self.numbers {
            return text.parse().map(Some).map_err(|_| E::invalid_value(Unexpected::Str(text), &self));
        }
        self.text = text.into();
        Ok(None)
    }
}

/// A map from each target to its sources, in the relation with this id.
pub struct Relation<'r>(pub &'r mut dyn Sink, pub usize);

impl ReadMap for Relation<'_> {
    const EXPECTED: &'static str = "a map from each target to its sources";

    fn read<'de, A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Self(sink, relation) = self;
        while let Some(Handle(target)) = map.next_key()? {
            sink.put(Entry::Target(target))?;
            map.next_value_seed(Seq(Sources { sink, relation, target }))?;
        }
        Ok(())
    }
}

struct Sources<'r> {
    sink: &'r mut dyn Sink,
    relation: usize,
    target: Entity,
}

impl ReadSeq for Sources<'_> {
    const EXPECTED: &'static str = "a list of entities";

    fn read<'de, A: SeqAccess<'de>>(self, mut seq: A) -> Result<(), A::Error> {
        let Self { sink, relation, target } = self;
        while let Some(Handle(source)) = seq.next_element()? {
            sink.put(Entry::Link { relation, source, target })?;
        }
        Ok(())
    }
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
            if !R::DECLARATION.relations[number].allows_cycles()
                && let Some(index) = table.find_cycle(self.core.entities.words())
            {
                self.state.place = Place::named(R::DECLARATION.items[R::DECLARATION.first_relation() + number].name);
                return Err(Fault::Cycle(self.core.entities.entity_at(index)));
            }
        }
        Ok(())
    }
}
