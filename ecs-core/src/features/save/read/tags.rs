//! The maps from a tag to its entities.

use serde::de::MapAccess;

use super::Reader;
use super::handles::Handles;
use super::seeds::{Key, ReadMap, Seq};
#[cfg(feature = "alloc")]
use crate::base::entity::Entity;
#[cfg(feature = "alloc")]
use crate::base::memory::Layout;
use crate::features::save::LoadsContents;
use crate::features::save::error::Fault;
#[cfg(feature = "alloc")]
use crate::features::save::error::Name;
#[cfg(feature = "alloc")]
use crate::features::tags::Tag;

/// The tags that are names, or with `NUMBERS` those that are numbers.
pub struct Tags<'r, 'a, R: LoadsContents, const NUMBERS: bool>(pub &'r mut Reader<'a, R>);

impl<R: LoadsContents, const NUMBERS: bool> ReadMap for Tags<'_, '_, R, NUMBERS> {
    const EXPECTED: &'static str = "a map from tag to entities";

    #[cfg(feature = "alloc")]
    fn read<'de, A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let mut name = alloc::string::String::new();
        loop {
            let tag = if NUMBERS {
                map.next_key()?.map(Tag::Number)
            } else {
                map.next_key_seed(Key::name(|key: &str| name.replace_range(.., key)))?.map(|()| Tag::Name(&name))
            };
            let Some(tag) = tag else { return Ok(()) };
            if !self.0.core.tags().members(tag).is_empty() {
                return Err(self.0.fail(Fault::RepeatedName(Name::new(&alloc::format!("{tag}")))));
            }
            map.next_value_seed(Seq(Handles(self.0, |reader: &mut Reader<'_, R>, entity| reader.tag(entity, tag))))?;
        }
    }

    #[cfg(not(feature = "alloc"))]
    fn read<'de, A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while if NUMBERS { map.next_key::<u64>()?.map(drop) } else { map.next_key_seed(Key::name(|_: &str| ()))? }
            .is_some()
        {
            map.next_value_seed(Seq(Handles(self.0, |_: &mut Reader<'_, R>, _| Err(Fault::NoTags))))?;
        }
        Ok(())
    }
}

#[cfg(feature = "alloc")]
impl<R: LoadsContents> Reader<'_, R> {
    fn tag(&mut self, entity: Entity, tag: Tag<'_>) -> Result<(), Fault> {
        if R::Layout::INLINE {
            return Err(Fault::NoTags);
        }
        let index = self.live(entity)?;
        if self.core.tags_mut().insert(index, tag) { Ok(()) } else { Err(Fault::RepeatedEntity(entity, entity)) }
    }
}
