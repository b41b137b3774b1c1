//! The way to the game's own values, which are read under the limit on depth.

use core::marker::PhantomData;

use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer};

use super::Reader;
use super::column::{Column, read_empty};
use super::depth::read_limited;
use super::sink::{ReadsItems, Sink};
use crate::base::queue::{Hold, Position, Queue};
use crate::declare::{Declared, EventOf, ResourceOf};
use crate::features::save::{LoadsContents, SerdeVisitor, visit_event, visit_resource};
use crate::state::{Core, Slot};

/// The levels of a column around a value.
const AROUND: u32 = 3;

impl<R: LoadsContents> ReadsItems for Reader<'_, R> {
    fn sink(&mut self) -> &mut dyn Sink {
        self
    }

    fn read_item<'de, D: Deserializer<'de>>(&mut self, id: usize, deserializer: D) -> Result<(), D::Error> {
        read_limited(deserializer, self.state.options.max_depth.saturating_add(AROUND), Item(self, id))
    }

    fn read_event<'de, D: Deserializer<'de>>(
        &mut self,
        id: usize,
        at: (Position, Hold),
        deserializer: D,
    ) -> Result<bool, D::Error> {
        read_limited(deserializer, self.state.options.max_depth, Event { core: self.core, id, at })
    }
}

/// The column or the resource with this id.
struct Item<'r, 'a, R: Declared>(&'r mut Reader<'a, R>, usize);

impl<'de, R: LoadsContents> DeserializeSeed<'de> for Item<'_, '_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let Self(reader, id) = self;
        if !R::DECLARATION.components().contains(&id) {
            return visit_resource(id, ReadingResource(reader.core, deserializer, PhantomData));
        }
        Column::new(reader, id).deserialize(deserializer)?;
        reader.order_column(id);
        Ok(())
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

struct Event<'a, R: Declared> {
    core: &'a mut Core<R>,
    id: usize,
    at: (Position, Hold),
}

impl<'de, R: LoadsContents> DeserializeSeed<'de> for Event<'_, R> {
    /// Whether there was room.
    type Value = bool;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<bool, D::Error> {
        visit_event(self.id, ReadingEvent(self, deserializer, PhantomData))
    }
}

struct ReadingEvent<'a, 'de, R: Declared, D>(Event<'a, R>, D, PhantomData<&'de ()>);

impl<'de, R: Declared, D: Deserializer<'de>> SerdeVisitor<R> for ReadingEvent<'_, 'de, R, D> {
    type Output = Result<bool, D::Error>;

    fn loaded_event<T: EventOf<R> + DeserializeOwned>(self) -> Self::Output {
        let Event { core, at: (position, hold), .. } = self.0;
        let event = match const { size_of::<T>() } {
            0 => read_empty(self.1, &R::DECLARATION.items[T::ID])?,
            _ => T::deserialize(self.1)?,
        };
        Ok(core.ring_mut::<T>().push_at(position, hold, event).is_ok())
    }
}
