//! The limit on how deep a value nests. Left alone, serde recurses as deep as a damaged file says.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, EnumAccess, Error, IgnoredAny, MapAccess, SeqAccess, VariantAccess,
    Visitor,
};

use crate::base::dialect::is_from;
use crate::features::save::nesting::TooDeep;

/// Room for the levels of a section around a value, in any format.
const AROUND: u32 = 10;
/// What one level takes from the limit.
const LEVEL: u32 = 2;
/// A longer list grows as its elements arrive, so that a damaged count reserves little at each level.
const LONGEST_HINT: usize = 256;

type Names = &'static [&'static str];

/// Reads a value that may have this many levels, or in RON half as many.
pub fn read_limited<'de, D: Deserializer<'de>, S: DeserializeSeed<'de>>(
    deserializer: D,
    levels: u32,
    seed: S,
) -> Result<S::Value, D::Error> {
    // A registry may hold a registry. Wrapping the deserializer again would make the compiler recurse for ever, and so
    // would naming the wrapper in a branch that is not taken, unless that is inside a constant.
    let read: fn(D, u32, S) -> _ = const {
        if align_of::<D>() == align_of::<Limited<()>>() {
            |inner, _, seed| seed.deserialize(inner)
        } else {
            |inner, left, seed| seed.deserialize(Limited { inner, left })
        }
    };
    // In a debug build, RON's parser takes up to 10 KiB of stack for a level whose type it is not told.
    let share = if is_from::<D::Error>("ron::") { LEVEL / 2 } else { LEVEL };
    read(deserializer, levels.saturating_mul(share), seed)
}

/// Passes over a part of a save, whose values may have this many levels.
#[derive(Clone, Copy)]
pub struct Skipped(pub u32);

impl<'de> DeserializeSeed<'de> for Skipped {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        read_limited(deserializer, self.0.saturating_add(AROUND), PhantomData::<IgnoredAny>).map(drop)
    }
}

/// A deserializer whose value may use up `left` more of the limit. Its unusual alignment is how a constant recognises it.
#[repr(align(32))]
struct Limited<D> {
    inner: D,
    left: u32,
}

/// Any of serde's other parties, which passes the limit on to each that it meets. `STRUCT` is for the visitor
/// of a struct, and its map.
struct Passing<X, const STRUCT: bool = false> {
    inner: X,
    left: u32,
}

#[cold]
fn too_deep<E: Error>() -> E {
    E::custom(TooDeep::Value.noted())
}

/// Forwards calls, either as they are or with the limit around their last argument.
macro_rules! forward {
    (leaves: $($method:ident)*) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Self::Error> {
            self.inner.$method(visitor)
        }
    )*};
    (compounds, $is_struct:literal: $($method:ident($($argument:ident: $Type:ty),*))*) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, $($argument: $Type,)* inner: V) -> Result<V::Value, Self::Error> {
            self.inner.$method($($argument,)* Passing::<V, $is_struct> { inner, left: self.left })
        }
    )*};
    (values: $($method:ident($($value:ident: $Type:ty)?))*) => {$(
        #[inline]
        fn $method<E: Error>(self, $($value: $Type)?) -> Result<Self::Value, E> {
            self.inner.$method($($value)?)
        }
    )*};
    (accesses: $($method:ident($Access:ident, $is_struct:tt))*) => {$(
        #[inline]
        fn $method<A: $Access<'de>>(self, inner: A) -> Result<Self::Value, A::Error> {
            self.inner.$method(Passing::<A, $is_struct> { inner, left: self.left })
        }
    )*};
    (parts: $($method:ident)*) => {$(
        #[inline]
        fn $method<D: Deserializer<'de>>(self, part: D) -> Result<Self::Value, D::Error> {
            if self.left < LEVEL {
                return Err(too_deep());
            }
            self.inner.$method(Limited { inner: part, left: self.left - LEVEL })
        }
    )*};
    (seeds: $($method:ident -> $Value:ty;)*) => {
        $(#[inline]
        fn $method<S: DeserializeSeed<'de>>(&mut self, inner: S) -> Result<$Value, Self::Error> {
            self.inner.$method(Passing::<S> { inner, left: self.left })
        })*

        #[inline]
        fn size_hint(&self) -> Option<usize> {
            self.inner.size_hint().filter(|&len| len <= LONGEST_HINT)
        }
    };
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Limited<D> {
    type Error = D::Error;

    forward! {
        leaves:
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
        deserialize_f32 deserialize_f64 deserialize_bool deserialize_char deserialize_unit deserialize_identifier
        deserialize_str deserialize_string deserialize_bytes deserialize_byte_buf
    }

    forward! {
        compounds, false:
        deserialize_any() deserialize_option() deserialize_seq() deserialize_map()
        deserialize_tuple(len: usize)
        deserialize_unit_struct(name: &'static str)
        deserialize_newtype_struct(name: &'static str)
        deserialize_tuple_struct(name: &'static str, len: usize)
        deserialize_enum(name: &'static str, variants: Names)
    }

    forward!(compounds, true: deserialize_struct(name: &'static str, fields: Names));

    /// Without its type, a variant with fields looks like two levels, except in RON. So here each counts as a half.
    fn deserialize_ignored_any<V: Visitor<'de>>(self, inner: V) -> Result<V::Value, D::Error> {
        let refund = if is_from::<D::Error>("ron::") { 0 } else { LEVEL / 2 };
        self.inner.deserialize_ignored_any(Passing::<V> { inner, left: self.left.saturating_add(refund) })
    }

    #[inline]
    fn is_human_readable(&self) -> bool {
        self.inner.is_human_readable()
    }
}

impl<'de, V: Visitor<'de>, const STRUCT: bool> Visitor<'de> for Passing<V, STRUCT> {
    type Value = V::Value;

    forward!(accesses: visit_seq(SeqAccess, false) visit_map(MapAccess, STRUCT) visit_enum(EnumAccess, false));
    forward!(parts: visit_some visit_newtype_struct);
    forward! {
        values:
        visit_i8(v: i8) visit_i16(v: i16) visit_i32(v: i32) visit_i64(v: i64) visit_i128(v: i128)
        visit_u8(v: u8) visit_u16(v: u16) visit_u32(v: u32) visit_u64(v: u64) visit_u128(v: u128)
        visit_f32(v: f32) visit_f64(v: f64) visit_bool(v: bool) visit_char(v: char) visit_none() visit_unit()
        visit_str(v: &str) visit_borrowed_str(v: &'de str) visit_bytes(v: &[u8]) visit_borrowed_bytes(v: &'de [u8])
    }
    #[cfg(feature = "alloc")]
    forward!(values: visit_string(v: alloc::string::String) visit_byte_buf(v: alloc::vec::Vec<u8>));

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(f)
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Passing<S> {
    type Value = S::Value;

    forward!(parts: deserialize);
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Passing<A> {
    type Error = A::Error;

    forward!(seeds: next_element_seed -> Option<S::Value>;);
}

impl<'de, A: MapAccess<'de>, const STRUCT: bool> MapAccess<'de> for Passing<A, STRUCT> {
    type Error = A::Error;

    forward!(seeds: next_key_seed -> Option<S::Value>; next_value_seed -> S::Value;);

    /// A struct's key of one byte is the name of a field. That has no levels, and a limit would be compiled for each struct.
    #[inline]
    fn next_key<K: Deserialize<'de>>(&mut self) -> Result<Option<K>, A::Error> {
        if const { STRUCT && size_of::<K>() == 1 } {
            self.inner.next_key_seed(PhantomData)
        } else {
            self.next_key_seed(PhantomData)
        }
    }
}

impl<'de, A: EnumAccess<'de>> EnumAccess<'de> for Passing<A> {
    type Error = A::Error;
    type Variant = Passing<A::Variant>;

    #[inline]
    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self::Variant), A::Error> {
        let (tag, inner) = self.inner.variant_seed(seed)?;
        Ok((tag, Passing { inner, left: self.left }))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for Passing<A> {
    type Error = A::Error;

    forward!(compounds, false: tuple_variant(len: usize));
    forward!(compounds, true: struct_variant(fields: Names));

    #[inline]
    fn unit_variant(self) -> Result<(), A::Error> {
        self.inner.unit_variant()
    }

    #[inline]
    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, inner: S) -> Result<S::Value, A::Error> {
        self.inner.newtype_variant_seed(Passing::<S> { inner, left: self.left })
    }
}
