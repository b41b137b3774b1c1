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
pub struct Key<F> {
    field: bool,
    resolve: F,
}

impl<F> Key<F> {
    /// The key of a map.
    pub fn name(resolve: F) -> Self {
        Self { field: false, resolve }
    }

    /// The name of a struct's field, which RON writes without quotes.
    pub fn field(resolve: F) -> Self {
        Self { field: true, resolve }
    }
}

impl<'de, T, F: FnOnce(&str) -> T> DeserializeSeed<'de> for Key<F> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        if self.field { deserializer.deserialize_identifier(self) } else { deserializer.deserialize_str(self) }
    }
}

impl<T, F: FnOnce(&str) -> T> Visitor<'_> for Key<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<T, E> {
        Ok((self.resolve)(name))
    }
}
