//! The maps of components, of resources and of relations, keyed by name.

use core::marker::PhantomData;
use core::ops::Range;

use serde::Deserializer;
use serde::de::{DeserializeOwned, DeserializeSeed, IgnoredAny, MapAccess};

use super::Reader;
use super::column::{Column, read_empty};
use super::seeds::{Key, Map, ReadMap};
use super::side::Relation;
use crate::base::mask::{BITS, Word, bit};
use crate::declare::access::ITEM_LIMIT;
use crate::declare::{Declared, ResourceOf};
use crate::features::save::error::{Fault, Name, Place};
use crate::features::save::{LoadsContents, SerdeVisitor, visit_resource};
use crate::state::{Core, Slot};

/// The ids of the items that have been read.
pub struct Seen([Word; ITEM_LIMIT.div_ceil(BITS)]);

impl Seen {
    pub const NONE: Self = Self([0; _]);

    pub fn contains(&self, id: usize) -> bool {
        self.0[id / BITS] & bit(id) != 0
    }

    /// Whether saves hold this item, and it was not read.
    pub fn lacks<R: Declared>(&self, id: usize) -> bool {
        !R::DECLARATION.items[id].transient && !self.contains(id)
    }

    /// Adds an id, and returns whether it was new.
    pub fn insert(&mut self, id: usize) -> bool {
        let new = !self.contains(id);
        self.0[id / BITS] |= bit(id);
        new
    }
}

/// A map whose names are those of the items with these ids.
pub struct Entries<'r, 'a, R: Declared>(pub &'r mut Reader<'a, R>, pub Range<usize>);

enum Found {
    Item(usize),
    Skipped(Name),
}

impl<R: LoadsContents> ReadMap for Entries<'_, '_, R> {
    const EXPECTED: &'static str = "a map keyed by declared names";

    fn read<'de, A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Self(reader, ids) = self;
        let section = reader.place;
        while let Some(found) = map.next_key_seed(Key::name(|name: &str| reader.find(name, &ids)))? {
            match found.map_err(|fault| reader.fail(fault))? {
                Found::Item(id) => {
                    reader.place = Place::named(R::DECLARATION.items[id].name);
                    map.next_value_seed(Item(reader, id))?;
                    reader.place = section;
                }
                Found::Skipped(name) => match map.next_value() {
                    Ok(IgnoredAny) => {}
                    Err(error) if reader.is_readable => return Err(error),
                    Err(_) => return Err(reader.fail(Fault::Unskippable(name))),
                },
            }
        }
        Ok(())
    }
}

impl<R: Declared> Reader<'_, R> {
    fn find(&mut self, name: &str, ids: &Range<usize>) -> Result<Found, Fault> {
        let items = R::DECLARATION.items;
        match R::DECLARATION.find(name, ids.clone()) {
            Some(id) if !items[id].transient => match self.items.insert(id) {
                true => Ok(Found::Item(id)),
                false => Err(Fault::RepeatedName(Name::new(items[id].name))),
            },
            id => self.skip(name, id, ids.clone()).map(|()| Found::Skipped(Name::new(name))),
        }
    }

    /// Passes over an item that is unknown among `ids`, or has an id and is transient, if the options allow it.
    pub fn skip(&mut self, name: &str, id: Option<usize>, ids: Range<usize>) -> Result<(), Fault> {
        match id {
            _ if self.options.skip_unknown => {
                #[cfg(feature = "alloc")]
                self.loaded.skipped.push(name.into());
                Ok(())
            }
            Some(_) => Err(Fault::Transient(Name::new(name))),
            None => Err(Fault::UnknownName(Name::new(name), &R::DECLARATION.items[ids])),
        }
    }
}

/// All that a save holds of the item with this id.
struct Item<'r, 'a, R: Declared>(&'r mut Reader<'a, R>, usize);

impl<'de, R: LoadsContents> DeserializeSeed<'de> for Item<'_, '_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let Self(reader, id) = self;
        if R::DECLARATION.components().contains(&id) {
            Column::new(reader, id).deserialize(deserializer).map(|()| reader.order_column(id))
        } else if R::DECLARATION.resources().contains(&id) {
            visit_resource(id, ReadingResource(reader.core, deserializer, PhantomData))
        } else {
            Map(Relation(reader, id)).deserialize(deserializer)
        }
    }
}

struct ReadingResource<'a, 'de, R: Declared, D>(&'a mut Core<R>, D, PhantomData<&'de ()>);

impl<'de, R: Declared, D: Deserializer<'de>> SerdeVisitor<R> for ReadingResource<'_, 'de, R, D> {
    type Output = Result<(), D::Error>;

    fn loaded_resource<T: ResourceOf<R> + DeserializeOwned>(self) -> Self::Output {
        *self.0.slot_mut::<T>() = Slot::Full(match const { size_of::<T>() } {
            0 => read_empty(self.1, &R::DECLARATION.items[T::ID])?,
            _ => T::deserialize(self.1)?,
        });
        Ok(())
    }
}
