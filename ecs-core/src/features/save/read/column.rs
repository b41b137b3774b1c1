//! The values of one component.

use core::marker::PhantomData;
use core::mem::needs_drop;

use serde::Deserializer;
use serde::de::{DeserializeOwned, DeserializeSeed, Error, MapAccess, SeqAccess};

use super::Reader;
use super::blocks::{Blocks, ReadBlock};
use super::seeds::{Map, ReadMap, ReadSeq, Seq, Tuple};
use crate::base::mask::{BITS, Spot, ones};
use crate::declare::ComponentOf;
use crate::features::save::LoadsContents;
use crate::features::save::error::Fault;
use crate::features::save::format::Block;
use crate::state::Components;

/// A map from entity to value, or in a binary format, blocks of values alone.
pub struct Column<'r, 'a, R: LoadsContents, T> {
    reader: &'r mut Reader<'a, R>,
    component: PhantomData<T>,
}

impl<'r, 'a, R: LoadsContents, T: ComponentOf<R>> Column<'r, 'a, R, T> {
    pub fn new(reader: &'r mut Reader<'a, R>) -> Self {
        Self { reader, component: PhantomData }
    }

    /// The index, if its entity can be given a value.
    #[inline(always)]
    fn accepting(&self, index: u64) -> Result<usize, Fault> {
        let core = &*self.reader.core;
        let index = usize::try_from(index).ok().filter(|&at| core.entities.is_alive(at)).ok_or(Fault::Vacant(index))?;
        if core.holds::<T>(index) {
            let entity = core.entities.entity_at(index);
            return Err(Fault::RepeatedEntity(entity, entity));
        }
        core.room_for::<T>(None).map(|()| index).map_err(Fault::Refused)
    }

    /// Checks that the entities of a block are alive and have no value yet. Only a bad block is gone through one by one.
    #[inline]
    fn check(&self, block: Block) -> Result<(), Fault> {
        let core = &*self.reader.core;
        let lacking = |word| core.entities.alive_in(word) & !core.holders::<T>(word);
        if block.words().all(|(word, bits)| word < core.entities.words() && bits & !lacking(word) == 0) {
            return Ok(());
        }
        block.indices().try_for_each(|index| self.accepting(index).map(drop))
    }
}

impl<'de, R: LoadsContents, T: ComponentOf<R> + DeserializeOwned> DeserializeSeed<'de> for Column<'_, '_, R, T> {
    type Value = ();

    /// The format's own answer is a constant, so `T::deserialize` is left with one caller, and is inlined there.
    #[inline(always)]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match deserializer.is_human_readable() {
            true => Map(self).deserialize(deserializer),
            false => Seq(Blocks(self)).deserialize(deserializer),
        }
    }
}

/// Reads a value straight into its storage. Returning it through serde's `Result<Option<T>>` would cost more than
/// parsing it.
struct Value<'c, 'r, 'a, R: LoadsContents, T>(&'c mut Column<'r, 'a, R, T>, u64);

impl<'de, R: LoadsContents, T: ComponentOf<R> + DeserializeOwned> DeserializeSeed<'de> for Value<'_, '_, '_, R, T> {
    type Value = ();

    #[inline(always)]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let Self(column, index) = self;
        let index = column.accepting(index).map_err(|fault| column.reader.fail(fault))?;
        let value = T::deserialize(deserializer)?;
        // SAFETY: the entity is alive and has no `T`, and there is room: `deserialize` cannot reach the registry.
        unsafe { column.reader.core.attach(index, value) };
        Ok(())
    }
}

/// Like [`Value`], for an entity that `Column::check` has passed. The value is only staged.
struct Staged<'c, 'r, 'a, R: LoadsContents, T>(&'c mut Column<'r, 'a, R, T>, Spot);

impl<'de, R: LoadsContents, T: ComponentOf<R> + DeserializeOwned> DeserializeSeed<'de> for Staged<'_, '_, '_, R, T> {
    type Value = ();

    #[inline(always)]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let Self(Column { reader, .. }, spot) = self;
        reader.core.room_for::<T>(None).map_err(|error| reader.fail(Fault::Refused(error)))?;
        let value = T::deserialize(deserializer)?;
        // SAFETY: the entity is alive and has no `T`, and there is room: `deserialize` cannot reach the registry.
        unsafe { (value,).stage(reader.core, spot) };
        Ok(())
    }
}

impl<R: LoadsContents, T: ComponentOf<R> + DeserializeOwned> ReadMap for Column<'_, '_, R, T> {
    const EXPECTED: &'static str = "a map from entity to value";

    fn read<'de, A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        while let Some(entity) = map.next_key()? {
            let index = self.reader.live(entity).map_err(|fault| self.reader.fail(fault))?;
            map.next_value_seed(Value(&mut self, index as u64))?;
        }
        Ok(())
    }
}

impl<R: LoadsContents, T: ComponentOf<R> + DeserializeOwned> ReadBlock for Column<'_, '_, R, T> {
    fn body<'de>(&mut self, block: Block) -> impl DeserializeSeed<'de, Value = ()> {
        Tuple(Values(self, block), block.len())
    }
}

struct Values<'c, 'r, 'a, R: LoadsContents, T>(&'c mut Column<'r, 'a, R, T>, Block);

impl<R: LoadsContents, T: ComponentOf<R> + DeserializeOwned> ReadSeq for Values<'_, '_, '_, R, T> {
    const EXPECTED: &'static str = "a value for each bit of the mask";

    #[inline]
    fn read<'de, A: SeqAccess<'de>>(self, mut values: A) -> Result<(), A::Error> {
        let Self(column, block) = self;
        let mut len = 0;
        let mut arrived =
            |value: Option<()>| value.map(|()| len += 1).ok_or_else(|| Error::invalid_length(len, &Self::EXPECTED));
        if needs_drop::<T>() {
            return block.indices().try_for_each(|index| arrived(values.next_element_seed(Value(column, index))?));
        }
        // Plain data is checked and claimed a word at a time. An error in between leaves nothing that needs dropping.
        column.check(block).map_err(|fault| column.reader.fail(fault))?;
        for (word, bits) in block.words() {
            for offset in ones(0, bits) {
                arrived(values.next_element_seed(Staged(column, Spot { base: word * BITS, offset }))?)?;
            }
            // SAFETY: a value was staged for each bit.
            unsafe { <(T,)>::commit(column.reader.core, word, bits) };
        }
        Ok(())
    }
}
