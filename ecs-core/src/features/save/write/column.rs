//! The values of one component.

use core::marker::PhantomData;

use serde::ser::{SerializeMap, SerializeTuple};
use serde::{Serialize, Serializer};

use super::blocks::write_blocks;
use crate::base::entity::Entity;
use crate::base::mask::BITS;
use crate::declare::{ComponentOf, Declared};
use crate::features::save::format::{BLOCK, Block};
use crate::state::Core;
use crate::view::View;

/// A map from entity to value, or in a binary format, blocks of values alone.
pub struct Column<'a, R: Declared, T>(&'a Core<R>, PhantomData<T>);

impl<'a, R: Declared, T> Column<'a, R, T> {
    pub fn new(core: &'a Core<R>) -> Self {
        Self(core, PhantomData)
    }
}

impl<R: Declared, T: ComponentOf<R> + Serialize> Serialize for Column<'_, R, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let core = self.0;
        if !serializer.is_human_readable() {
            let words = (0..core.entities.words()).map(|word| (word, core.holders::<T>(word)));
            return write_blocks(words, |block| Values(self, block), serializer);
        }
        let mut map = serializer.serialize_map(Some(core.count::<T>()))?;
        for (entity, value) in View::<R, (Entity, &T), (), _>::shared(core).include_disabled() {
            map.serialize_entry(&entity, value)?;
        }
        map.end()
    }
}

struct Values<'a, R: Declared, T>(&'a Column<'a, R, T>, Block);

impl<R: Declared, T: ComponentOf<R> + Serialize> Serialize for Values<'_, R, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(Column(core, _), block) = *self;
        let mut values = serializer.serialize_tuple(block.len())?;
        let [first, end] = [block.number, block.number + 1].map(|number| (number * BLOCK / BITS as u64) as usize);
        for word in first..end.min(core.entities.words()) {
            for value in core.values_in::<T>(word) {
                values.serialize_element(value)?;
            }
        }
        values.end()
    }
}
