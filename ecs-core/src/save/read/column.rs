//! The values of one component.

use core::marker::PhantomData;

use serde::Deserializer;
use serde::de::{DeserializeOwned, DeserializeSeed, Error, MapAccess, SeqAccess};

use super::Reader;
use super::blocks::ReadBlock;
use super::seeds::{ReadMap, ReadSeq, Tuple};
use crate::registry::ComponentOf;
use crate::save::Loadable;
use crate::save::error::Fault;
use crate::save::format::Block;

/// A map from entity to value, or in a binary format, blocks of values alone.
pub struct Column<'r, 'a, R: Loadable, T> {
    reader: &'r mut Reader<'a, R>,
    component: PhantomData<T>,
}

impl<'r, 'a, R: Loadable, T: ComponentOf<R>> Column<'r, 'a, R, T> {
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
}

/// Reads a value straight into its storage. Returning it through serde's `Result<Option<T>>` would cost more than
/// parsing it.
struct Value<'c, 'r, 'a, R: Loadable, T>(&'c mut Column<'r, 'a, R, T>, u64);

impl<'de, R: Loadable, T: ComponentOf<R> + DeserializeOwned> DeserializeSeed<'de> for Value<'_, '_, '_, R, T> {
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

impl<R: Loadable, T: ComponentOf<R> + DeserializeOwned> ReadMap for Column<'_, '_, R, T> {
    const EXPECTED: &'static str = "a map from entity to value";

    fn read<'de, A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        while let Some(entity) = map.next_key()? {
            let index = self.reader.live(entity).map_err(|fault| self.reader.fail(fault))?;
            map.next_value_seed(Value(&mut self, index as u64))?;
        }
        Ok(())
    }
}

impl<R: Loadable, T: ComponentOf<R> + DeserializeOwned> ReadBlock for Column<'_, '_, R, T> {
    fn body<'de>(&mut self, block: Block) -> impl DeserializeSeed<'de, Value = ()> {
        Tuple(Values(self, block), block.len())
    }
}

struct Values<'c, 'r, 'a, R: Loadable, T>(&'c mut Column<'r, 'a, R, T>, Block);

impl<R: Loadable, T: ComponentOf<R> + DeserializeOwned> ReadSeq for Values<'_, '_, '_, R, T> {
    const EXPECTED: &'static str = "a value for each bit of the mask";

    #[inline]
    fn read<'de, A: SeqAccess<'de>>(self, mut values: A) -> Result<(), A::Error> {
        let Self(column, block) = self;
        for (len, index) in block.indices().enumerate() {
            values
                .next_element_seed(Value(column, index))?
                .ok_or_else(|| Error::invalid_length(len, &Self::EXPECTED))?;
        }
        Ok(())
    }
}
