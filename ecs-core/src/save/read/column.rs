//! The values of one component.

use core::marker::PhantomData;

use serde::de::{DeserializeOwned, Error, MapAccess, SeqAccess};

use super::Reader;
use super::seeds::{Pair, ReadMap, ReadSeq, Seq};
use crate::registry::ComponentOf;
use crate::save::Loadable;
use crate::save::error::Fault;

/// A map from entity to value, or in a binary format, runs of neighbours.
pub struct Column<'r, 'a, R: Loadable, T> {
    reader: &'r mut Reader<'a, R>,
    /// The index after the last run.
    next: u64,
    component: PhantomData<T>,
}

impl<'r, 'a, R: Loadable, T: ComponentOf<R>> Column<'r, 'a, R, T> {
    pub fn new(reader: &'r mut Reader<'a, R>) -> Self {
        Self { reader, next: 0, component: PhantomData }
    }

    #[inline(always)]
    fn store(&mut self, index: u64, value: T) -> Result<(), Fault> {
        let core = &mut *self.reader.core;
        let index = usize::try_from(index).ok().filter(|&at| core.entities.is_alive(at)).ok_or(Fault::Vacant(index))?;
        if core.holds::<T>(index) {
            let entity = core.entities.entity_at(index);
            return Err(Fault::RepeatedEntity(entity, entity));
        }
        core.room_for::<T>(None).map_err(Fault::Refused)?;
        // SAFETY: the entity is alive and has no `T`, and there is room: all just checked.
        unsafe { core.attach(index, value) };
        Ok(())
    }
}

impl<R: Loadable, T: ComponentOf<R> + DeserializeOwned> ReadMap for Column<'_, '_, R, T> {
    const EXPECTED: &'static str = "a map from entity to value";

    fn read<'de, A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        while let Some(entity) = map.next_key()? {
            let index = self.reader.live(entity).map_err(|fault| self.reader.fail(fault))?;
            self.store(index as u64, map.next_value()?).map_err(|fault| self.reader.fail(fault))?;
        }
        Ok(())
    }
}

impl<R: Loadable, T: ComponentOf<R> + DeserializeOwned> ReadSeq for Column<'_, '_, R, T> {
    const EXPECTED: &'static str = "a list of runs";

    fn read<'de, A: SeqAccess<'de>>(mut self, mut runs: A) -> Result<(), A::Error> {
        while runs.next_element_seed(Pair(Run(&mut self)))?.is_some() {}
        Ok(())
    }
}

struct Run<'c, 'r, 'a, R: Loadable, T>(&'c mut Column<'r, 'a, R, T>);

impl<R: Loadable, T: ComponentOf<R> + DeserializeOwned> ReadSeq for Run<'_, '_, '_, R, T> {
    const EXPECTED: &'static str = "a run: a gap and a list of values";

    #[inline]
    fn read<'de, A: SeqAccess<'de>>(self, mut run: A) -> Result<(), A::Error> {
        let gap: u32 = run.next_element()?.ok_or_else(|| Error::invalid_length(0, &Self::EXPECTED))?;
        self.0.next = self.0.next.saturating_add(gap.into());
        run.next_element_seed(Seq(Values(self.0)))?.ok_or_else(|| Error::invalid_length(1, &Self::EXPECTED))
    }
}

struct Values<'c, 'r, 'a, R: Loadable, T>(&'c mut Column<'r, 'a, R, T>);

impl<R: Loadable, T: ComponentOf<R> + DeserializeOwned> ReadSeq for Values<'_, '_, '_, R, T> {
    const EXPECTED: &'static str = "a list of values";

    #[inline]
    fn read<'de, A: SeqAccess<'de>>(self, mut values: A) -> Result<(), A::Error> {
        let Self(column) = self;
        let mut index = column.next;
        while let Some(value) = values.next_element()? {
            column.store(index, value).map_err(|fault| column.reader.fail(fault))?;
            index += 1;
        }
        column.next = index;
        Ok(())
    }
}
