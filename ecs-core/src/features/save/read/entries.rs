//! The maps of components and of resources, keyed by name.

use core::ops::Range;

use serde::de::{DeserializeOwned, IgnoredAny, MapAccess};

use super::Reader;
use super::column::Column;
use super::seeds::{Key, ReadMap};
use crate::base::mask::{BITS, bit};
use crate::declare::{ComponentOf, ResourceOf};
use crate::features::save::error::{Fault, Name};
use crate::features::save::{LoadVisitor, LoadsContents};

/// A map whose names are those of the items with these ids.
pub struct Entries<'r, 'a, R: LoadsContents>(pub &'r mut Reader<'a, R>, pub Range<usize>);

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
                    reader.place = Some(R::DECLARATION.items[id].name);
                    let mut value = Value { reader, id, map: &mut map, result: Ok(()) };
                    R::visit_loaded(&mut value);
                    value.result?;
                    reader.place = section;
                }
                Found::Skipped(name) => match map.next_value() {
                    Ok(IgnoredAny) => {}
                    Err(error) if reader.readable => return Err(error),
                    Err(_) => return Err(reader.fail(Fault::Unskippable(name))),
                },
            }
        }
        Ok(())
    }
}

impl<R: LoadsContents> Reader<'_, R> {
    fn find(&mut self, name: &str, ids: &Range<usize>) -> Result<Found, Fault> {
        let items = R::DECLARATION.items;
        match R::DECLARATION.find(name, ids.clone()) {
            Some(id) if !items[id].transient => {
                if self.items[id / BITS] & bit(id) != 0 {
                    return Err(Fault::RepeatedName(Name::new(items[id].name)));
                }
                self.items[id / BITS] |= bit(id);
                Ok(Found::Item(id))
            }
            _ if self.options.skip_unknown => {
                #[cfg(feature = "alloc")]
                self.loaded.skipped.push(name.into());
                Ok(Found::Skipped(Name::new(name)))
            }
            Some(_) => Err(Fault::Transient(Name::new(name))),
            None => Err(Fault::UnknownName(Name::new(name), &items[ids.clone()])),
        }
    }
}

/// Reads the map's next value as the item with this id.
struct Value<'r, 'a, R: LoadsContents, A, E> {
    reader: &'r mut Reader<'a, R>,
    id: usize,
    map: &'r mut A,
    result: Result<(), E>,
}

impl<'de, R: LoadsContents, A: MapAccess<'de, Error = E>, E> LoadVisitor<R> for Value<'_, '_, R, A, E> {
    fn component<T: ComponentOf<R> + DeserializeOwned>(&mut self) {
        if T::ID == self.id {
            self.result = self.map.next_value_seed(Column::<R, T>::new(self.reader));
        }
    }

    fn resource<T: ResourceOf<R> + DeserializeOwned>(&mut self) {
        if T::ID == self.id {
            self.result = self.map.next_value().map(|value| *self.reader.core.slot_mut::<T>().get_mut() = value);
        }
    }
}
