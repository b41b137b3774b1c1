//! The parts of a list, a map or a variant, as a visitor takes them.

use core::alloc::Layout;
use core::hash::{Hash, Hasher};
use core::mem;

use serde::de::{DeserializeSeed, EnumAccess, IgnoredAny, MapAccess, SeqAccess, VariantAccess, Visitor};

use super::reply::Reply;
use super::{Replay, Source};
use crate::question::{Asked, Name, NameList, Step};
use crate::{Error, Value};

#[derive(Clone, Copy)]
pub enum Whole<'a> {
    Items(&'a [Value]),
    Entries(&'a [(Value, Value)]),
    Fields(&'a [(Name, Value)]),
    Variant(&'a str, &'a Value),
    Blanks(usize),
    Step(&'a Step),
}

pub struct Parts<'a> {
    /// For a step, the rest of the path; for blanks, each of them.
    replay: Replay<'a>,
    whole: Whole<'a>,
    /// How many it has given. A key counts as one.
    given: usize,
    /// Whether the type keeps them on the heap.
    allocates: bool,
    /// For a struct, the bytes of the fields that it has read.
    filled: Option<usize>,
}

impl<'a> Parts<'a> {
    pub fn new(replay: Replay<'a>, whole: Whole<'a>, asked: Asked) -> Self {
        // A variant has no name here, and may be smaller than its enum.
        let filled =
            matches!(asked, Asked::Struct(name, _) | Asked::TupleStruct(name, _) if !name.is_empty()).then_some(0);
        Self { replay, whole, given: 0, allocates: matches!(asked, Asked::List | Asked::Map | Asked::Any), filled }
    }

    pub fn note_size(&self, whole: Layout) {
        if self.filled.is_some_and(|filled| filled.next_multiple_of(whole.align()) < whole.size()) {
            self.replay.notes.unfilled.set(true);
        }
    }

    fn next(&mut self, bytes: usize) -> Result<Option<Replay<'a>>, Error> {
        let (at, rest) = (self.given, self.replay.source);
        let (entry, side) = (at / 2, at % 2);
        let of_entry = |(key, value): &'a (Value, Value)| Source::Value([key, value][side]);
        let source = match self.whole {
            Whole::Items(items) => items.get(at).map(Source::Value),
            Whole::Entries(entries) => entries.get(entry).map(of_entry),
            Whole::Fields(fields) => fields.get(entry).map(|(name, v)| [Source::Name(name), Source::Value(v)][side]),
            Whole::Variant(name, content) => [Source::Name(name), Source::Value(content)].get(at).copied(),
            Whole::Blanks(len) => (at < len).then_some(rest),
            Whole::Step(step) => {
                let source = match step {
                    Step::Item(before) => before.get(at).map(Source::Value).or((at == before.len()).then_some(rest)),
                    Step::Field(name) => [Source::Name(name), rest].get(at).copied(),
                    Step::Entry(Some(before), _) if entry == 0 => Some(of_entry(before)),
                    Step::Entry(before, key) => {
                        (entry == usize::from(before.is_some())).then_some([Source::Value(key), rest][side])
                    }
                    _ => (at == 0).then_some(rest),
                };
                Some(source.ok_or_else(|| self.replay.notes.stop())?)
            }
        };
        if source.is_some() {
            let is_name = matches!(source, Some(Source::Name(_)));
            self.filled = self.filled.map(|filled| filled + if is_name { 0 } else { bytes });
            self.given += 1;
            self.replay.notes.count(if self.allocates { bytes } else { 0 });
        }
        Ok(source.map(|source| self.replay.with(source)))
    }

    pub fn refuse_more(&self) -> Result<(), Error> {
        match self.whole {
            Whole::Items(items) if items.len() > self.given => Err(Error::too_many(self.given)),
            // Whatever the type checks next, it checks without the parts that it would have in a whole value.
            Whole::Step(_) => Err(self.replay.notes.stop()),
            _ => Ok(()),
        }
    }

    /// A derived `Deserialize` reads a field's name as a variant of a small enum, which its aliases share.
    fn note_field<K>(&self, key: &K) {
        if size_of::<K>() <= 1 && matches!(self.whole, Whole::Step(Step::Field(_))) {
            let mut number = Number(0);
            mem::discriminant(key).hash(&mut number);
            self.replay.notes.answer(|answer| answer.field = Some(number.0));
        }
    }
}

impl Error {
    pub(crate) fn too_many(most: usize) -> Self {
        Self::new(format_args!("too many items; write {most}, and a point for decimals, as in 1.5"))
    }
}

struct Number(u64);

impl Hasher for Number {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |number, &byte| number.rotate_left(8) ^ u64::from(byte));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl<'de> SeqAccess<'de> for Parts<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        let Some(item) = self.next(size_of::<S::Value>())? else { return Ok(None) };
        seed.deserialize(item).map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        if let Whole::Items(items) = self.whole { Some(items.len() - self.given) } else { None }
    }
}

impl<'de> MapAccess<'de> for Parts<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        let Some(key) = self.next(size_of::<S::Value>())? else { return Ok(None) };
        let key = seed.deserialize(key)?;
        self.note_field(&key);
        Ok(Some(key))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self.next(size_of::<S::Value>())?.ok_or_else(|| Error::new("a key comes before its value"))?)
    }
}

/// A variant's name, and its content.
pub struct Chosen<'a>(pub &'a str, pub Replay<'a>);

impl<'de> EnumAccess<'de> for Chosen<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        Ok((seed.deserialize(self.1.with(Source::Name(self.0)))?, self))
    }
}

impl<'de> VariantAccess<'de> for Chosen<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        self.1.reply(Asked::UnitVariant, &IgnoredAny).map(drop)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        match self.1.reply(Asked::Newtype(""), &IgnoredAny)? {
            Reply::Newtype(content) => seed.deserialize(content),
            _ => Err(Error::new("expected a variant that holds one value")),
        }
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        self.1.visit(Asked::Tuple(len), visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: NameList, visitor: V) -> Result<V::Value, Error> {
        self.1.visit(Asked::Struct("", fields), visitor)
    }
}
