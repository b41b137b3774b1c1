//! The values of one component.

use core::iter;
use core::marker::PhantomData;
use core::ops::Range;

use serde::ser::{SerializeMap, SerializeSeq};
use serde::{Serialize, Serializer};

use crate::entity::Entity;
use crate::mask::{BITS, from_bit};
use crate::registry::{ComponentOf, Core, Declared};
use crate::view::View;

/// A map from entity to value, or in a binary format, runs of neighbours: each a gap, and then values alone.
pub struct Column<'a, R: Declared, T>(&'a Core<R>, PhantomData<T>);

impl<'a, R: Declared, T: ComponentOf<R>> Column<'a, R, T> {
    pub fn new(core: &'a Core<R>) -> Self {
        Self(core, PhantomData)
    }

    /// The longest ranges of indices that all have a value. They depend on neither the strategy nor the word size.
    fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        iter::from_fn(move || {
            let start = self.seek(end, true)?;
            end = self.seek(start, false).unwrap_or(self.0.entities.words() * BITS);
            Some(start..end)
        })
    }

    /// The first index from `from` on that has a value, or that has none.
    #[inline]
    fn seek(&self, from: usize, held: bool) -> Option<usize> {
        let mut wanted = from_bit(from);
        for word in from / BITS..self.0.entities.words() {
            let holders = self.0.holders::<T>(word);
            let found = wanted & if held { holders } else { !holders };
            if found != 0 {
                return Some(word * BITS + found.trailing_zeros() as usize);
            }
            wanted = from_bit(0);
        }
        None
    }
}

impl<R: Declared, T: ComponentOf<R> + Serialize> Serialize for Column<'_, R, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            let mut map = serializer.serialize_map(Some(self.0.count::<T>()))?;
            for (entity, value) in View::<R, (Entity, &T), (), _>::shared(self.0).include_disabled() {
                map.serialize_entry(&entity, value)?;
            }
            return map.end();
        }
        let mut list = serializer.serialize_seq(Some(self.runs().count()))?;
        let mut next = 0;
        for run in self.runs() {
            let gap = (run.start - next) as u32;
            next = run.end;
            list.serialize_element(&(gap, Run(self, run)))?;
        }
        list.end()
    }
}

struct Run<'a, R: Declared, T>(&'a Column<'a, R, T>, Range<usize>);

impl<R: Declared, T: ComponentOf<R> + Serialize> Serialize for Run<'_, R, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(Column(core, _), indices) = self;
        let mut values = serializer.serialize_seq(Some(indices.len()))?;
        for index in indices.clone() {
            values.serialize_element(core.value::<T>(index).expect("every index of a run has a value"))?;
        }
        values.end()
    }
}
