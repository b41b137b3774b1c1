//! Serde's seed and visitor for each shape of value, so that each part of a save needs only its loop.

use core::fmt;

use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};

/// A part of a save that is a sequence.
pub trait ReadSeq {
    const EXPECTED: &str;

    fn read<'de, A: SeqAccess<'de>>(self, seq: A) -> Result<(), A::Error>;
}

/// A part of a save that is a map.
pub trait ReadMap {
    const EXPECTED: &str;

    fn read<'de, A: MapAccess<'de>>(self, map: A) -> Result<(), A::Error>;
}

/// Defines the seed that asks a format for a part in one shape.
macro_rules! seed {
    ($Seed:ident: $Read:ident, $request:ident($($len:tt: $Len:ty)?), $visit:ident($Access:ident)) => {
        pub struct $Seed<P>(pub P $(, pub $Len)?);

        impl<'de, P: $Read> DeserializeSeed<'de> for $Seed<P> {
            type Value = ();

            #[inline]
            fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
                deserializer.$request($(self.$len,)? self)
            }
        }

        impl<'de, P: $Read> Visitor<'de> for $Seed<P> {
            type Value = ();

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(P::EXPECTED)
            }

            #[inline]
            fn $visit<A: $Access<'de>>(self, access: A) -> Result<(), A::Error> {
                self.0.read(access)
            }
        }
    };
}

seed!(Seq: ReadSeq, deserialize_seq(), visit_seq(SeqAccess));
seed!(Tuple: ReadSeq, deserialize_tuple(1: usize), visit_seq(SeqAccess));
seed!(Map: ReadMap, deserialize_map(), visit_map(MapAccess));

/// A name, given to a function while the format still has its text.
pub struct Key<'a> {
    /// Whether it is the name of a struct's field, which RON writes without quotes.
    pub is_field: bool,
    pub take: &'a mut dyn FnMut(&str),
}

/// What `resolve` makes of the next key of a map, or of a struct.
pub fn next_name<'de, A: MapAccess<'de>, T>(
    map: &mut A,
    is_field: bool,
    resolve: &mut dyn FnMut(&str) -> T,
) -> Result<Option<T>, A::Error> {
    let mut found = None;
    map.next_key_seed(Key { is_field, take: &mut |name| found = Some(resolve(name)) })?;
    Ok(found)
}

impl<'de> DeserializeSeed<'de> for Key<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if self.is_field { deserializer.deserialize_identifier(self) } else { deserializer.deserialize_str(self) }
    }
}

impl Visitor<'_> for Key<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<(), E> {
        (self.take)(name);
        Ok(())
    }
}
