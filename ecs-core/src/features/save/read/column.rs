//! The values of one component.

use core::fmt;
use core::marker::PhantomData;

use serde::Deserializer;
use serde::de::{DeserializeOwned, DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};

use super::Reader;
use super::batch::{Batch, Target, Targeting};
use super::seeds::{ReadSeq, Tuple};
use crate::base::dialect::is_from;
use crate::base::mask::{BITS, Word, bit};
use crate::declare::{ComponentOf, Declared, Info};
use crate::features::save::contents::shares_loops;
use crate::features::save::format::Block;
use crate::features::save::{LoadsContents, SerdeVisitor, is_present, marker, visit_component};

/// A map from entity to value, or in a binary format, blocks of values alone.
pub struct Column<'r, 'a, R: Declared> {
    reader: &'r mut Reader<'a, R>,
    target: Target<R>,
}

impl<'r, 'a, R: LoadsContents> Column<'r, 'a, R> {
    pub fn new(reader: &'r mut Reader<'a, R>, id: usize) -> Self {
        Self { reader, target: visit_component(id, Targeting) }
    }

    /// Has `read` give values to some entities of one word.
    #[inline]
    fn fill<E: Error>(
        &mut self,
        word: usize,
        bits: Word,
        read: impl FnOnce(&mut Batch<'_, R>) -> Result<(), E>,
    ) -> Result<(), E> {
        let outcome = match Batch::new(self.reader.core, &self.target, word, bits) {
            Ok(mut batch) => {
                read(&mut batch).inspect_err(|_| self.reader.state.place.entity = batch.next_entity())?;
                batch.finish()
            }
            Err(fault) => Err(fault),
        };
        self.reader.state.check(outcome)
    }
}

impl<'de, R: LoadsContents> DeserializeSeed<'de> for Column<'_, '_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if deserializer.is_human_readable() && !self.reader.state.has_blocks {
            deserializer.deserialize_map(self)
        } else {
            deserializer.deserialize_seq(self)
        }
    }
}

impl<'de, R: LoadsContents> Visitor<'de> for Column<'_, '_, R> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.reader.state.has_blocks || !self.reader.state.is_readable {
            true => "a list of blocks, as the entities are",
            false => "a map from entity to value",
        })
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        let id = self.target.id;
        while let Some(entity) = map.next_key()? {
            let live = self.reader.live(entity);
            let index = self.reader.state.check(live)?;
            self.fill(index / BITS, bit(index), |batch| map.next_value_seed(AnyValue(batch, id)))?;
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut blocks: A) -> Result<(), A::Error> {
        let mut next = 0;
        while blocks.next_element_seed(Tuple(OneBlock(&mut self, &mut next), 3))?.is_some() {}
        Ok(())
    }
}

/// A block of a column, and the number after that of the last.
struct OneBlock<'c, 'r, 'a, R: Declared>(&'c mut Column<'r, 'a, R>, &'c mut u64);

impl<R: LoadsContents> ReadSeq for OneBlock<'_, '_, '_, R> {
    const EXPECTED: &'static str = "a block: a gap, a mask and values";

    #[inline]
    fn read<'de, A: SeqAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        if let Some(gap) = fields.next_element()?
            && let Some(mask) = fields.next_element()?
            && let block = Block::after(self.1, gap, mask)
            && fields.next_element_seed(Tuple(Values(self.0, block), block.len()))?.is_some()
        {
            return Ok(());
        }
        Err(Error::custom(format_args!("expected {}", Self::EXPECTED)))
    }
}

struct Values<'c, 'r, 'a, R: Declared>(&'c mut Column<'r, 'a, R>, Block);

impl<R: LoadsContents> ReadSeq for Values<'_, '_, '_, R> {
    const EXPECTED: &'static str = "a value for each bit of the mask";

    fn read<'de, A: SeqAccess<'de>>(self, mut values: A) -> Result<(), A::Error> {
        let (Self(column, block), values) = (self, &mut values);
        let id = column.target.id;
        for (word, bits) in block.words() {
            column.fill(word, bits, |batch| {
                if const { shares_loops::<R>() } {
                    while batch.wants_more() && values.next_element_seed(AnyValue(batch, id))?.is_some() {}
                } else {
                    visit_component(id, ReadingWord(batch, values, PhantomData))?;
                }
                if batch.wants_more() {
                    Err(Error::custom(format_args!("expected {}", Self::EXPECTED)))
                } else {
                    Ok(())
                }
            })?;
        }
        Ok(())
    }
}

/// Fills a batch from a sequence, for as long as that lasts.
struct ReadingWord<'b, 'a, 'de, R: Declared, A>(&'b mut Batch<'a, R>, &'b mut A, PhantomData<&'de ()>);

impl<'de, R: Declared, A: SeqAccess<'de>> SerdeVisitor<R> for ReadingWord<'_, '_, 'de, R, A> {
    type Output = Result<(), A::Error>;

    fn loaded_component<T: ComponentOf<R> + DeserializeOwned>(self) -> Self::Output {
        let Self(batch, values, _) = self;
        while batch.wants_more() && values.next_element_seed(Value::<R, T>(batch, PhantomData))?.is_some() {}
        Ok(())
    }
}

/// The next value of a batch, of the component with this id.
struct AnyValue<'b, 'a, R: Declared>(&'b mut Batch<'a, R>, usize);

impl<'de, R: LoadsContents> DeserializeSeed<'de> for AnyValue<'_, '_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        visit_component(self.1, ReadingOne(self.0, deserializer, PhantomData))
    }
}

struct ReadingOne<'b, 'a, 'de, R: Declared, D>(&'b mut Batch<'a, R>, D, PhantomData<&'de ()>);

impl<'de, R: Declared, D: Deserializer<'de>> SerdeVisitor<R> for ReadingOne<'_, '_, 'de, R, D> {
    type Output = Result<(), D::Error>;

    #[inline]
    fn loaded_component<T: ComponentOf<R> + DeserializeOwned>(self) -> Self::Output {
        let read = if const { size_of::<T>() == 0 } {
            read_empty(self.1, &R::DECLARATION.items[T::ID])
        } else {
            T::deserialize(self.1)
        };
        // With `?`, a debug build would have two more functions for each component.
        match read {
            Ok(value) => self.0.push::<T>(value),
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

/// Reads a value straight into its storage. Returning it through serde's `Result<Option<T>>` would cost more than
/// parsing it.
struct Value<'b, 'a, R: Declared, T>(&'b mut Batch<'a, R>, PhantomData<T>);

impl<'de, R: Declared, T: ComponentOf<R> + DeserializeOwned> DeserializeSeed<'de> for Value<'_, '_, R, T> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        ReadingOne(self.0, deserializer, PhantomData).loaded_component::<T>()
    }
}

/// Reads a value of no size. Where people may have typed it, a marker is `true` or anything empty, as in a blueprint.
pub fn read_empty<'de, T: DeserializeOwned, D: Deserializer<'de>>(deserializer: D, info: &Info) -> Result<T, D::Error> {
    let may_be_typed = deserializer.is_human_readable() && (cfg!(feature = "alloc") || !is_from::<D::Error>("ron::"));
    match may_be_typed.then(marker).flatten() {
        None => T::deserialize(deserializer),
        Some((value, name)) if is_present(deserializer, info, name)? => Ok(value),
        Some(_) => Err(Error::custom(format_args!("a save cannot switch `{}` off; remove the entry", info.name))),
    }
}
