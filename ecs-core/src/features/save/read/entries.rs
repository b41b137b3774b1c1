//! The maps of components, of resources and of relations, keyed by name.

use core::ops::Range;

use serde::Deserializer;
use serde::de::{DeserializeSeed, MapAccess};

use super::depth::Skipped;
use super::seeds::{ReadMap, next_name};
use super::sink::{ReadsItems, State};
use crate::base::mask::{BITS, Word, bit};
use crate::declare::Declared;
use crate::declare::access::ITEM_LIMIT;
use crate::features::save::error::{Fault, Name, Place};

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
pub struct Entries<'r, L>(pub &'r mut L, pub Range<usize>);

enum Found {
    Item(usize),
    Skipped(Name),
}

impl<L: ReadsItems> ReadMap for Entries<'_, L> {
    const EXPECTED: &'static str = "a map keyed by declared names";

    fn read<'de, A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Self(reader, ids) = self;
        let section = reader.sink().state().place;
        while let Some(id) = next_item(&mut map, reader.sink().state(), &ids)? {
            map.next_value_seed(Item(reader, id))?;
            reader.sink().state().place = section;
        }
        Ok(())
    }
}

/// The id of the next item that is not skipped.
fn next_item<'de, A: MapAccess<'de>>(
    map: &mut A,
    state: &mut State,
    ids: &Range<usize>,
) -> Result<Option<usize>, A::Error> {
    while let Some(found) = next_name(map, false, &mut |name| state.find(name, ids))? {
        match state.check(found)? {
            Found::Item(id) => {
                state.place = Place::named(state.declaration.items[id].name);
                return Ok(Some(id));
            }
            Found::Skipped(name) => match map.next_value_seed(Skipped(state.options.max_depth)) {
                Ok(()) => {}
                Err(error) if state.is_readable => return Err(error),
                Err(_) => return Err(state.fail(Fault::Unskippable(name))),
            },
        }
    }
    Ok(None)
}

impl State {
    fn find(&mut self, name: &str, ids: &Range<usize>) -> Result<Found, Fault> {
        let items = self.declaration.items;
        match self.declaration.find(name, ids.clone()) {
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
            None => Err(Fault::UnknownName(Name::new(name), &self.declaration.items[ids])),
        }
    }
}

/// All that a save holds of the item with this id.
struct Item<'r, L>(&'r mut L, usize);

impl<'de, L: ReadsItems> DeserializeSeed<'de> for Item<'_, L> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.0.read_item(self.1, deserializer)
    }
}
