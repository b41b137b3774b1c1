//! The limit on how deep a value nests. Left alone, serde recurses as deep as a damaged file says.

use core::fmt;

use serde::de::{DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor};

use crate::features::save::format::{STRUCT, Section};
use crate::features::save::nesting::TooDeep;

/// The levels of a save around a component's value.
const AROUND: u32 = 5;
/// A longer list grows as its elements arrive, so that a damaged count reserves little at each level.
const LONGEST_HINT: usize = 256;

type Names = &'static [&'static str];

/// Asks for a save whose values may have `max_depth` levels.
pub fn read_limited<'de, D: Deserializer<'de>, V: Visitor<'de>>(
    deserializer: D,
    max_depth: u32,
    visitor: V,
) -> Result<V::Value, D::Error> {
    // A registry may hold a registry. Wrapping the deserializer again would make the compiler recurse for ever, and so
    // would naming the wrapper in a branch that is not taken, unless that is inside a constant.
    let read: fn(D, u32, V) -> _ = const {
        if align_of::<D>() == align_of::<Limited<()>>() {
            |inner, _, visitor| inner.deserialize_struct(STRUCT, Section::KEYS, visitor)
        } else {
            |inner, left, visitor| Limited { inner, left }.deserialize_struct(STRUCT, Section::KEYS, visitor)
        }
    };
    read(deserializer, max_depth.saturating_add(AROUND), visitor)
}

/// A deserializer whose value may have `left` more levels. Its unusual alignment is how a constant recognises it.
#[repr(align(32))]
struct Limited<D> {
    inner: D,
    left: u32,
}

/// Any of serde's other parties, which passes the limit on to each that it meets.
struct Passing<X> {
    inner: X,
    left: u32,
}

#[inline]
fn descend<'de, D: Deserializer<'de>>(inner: D, left: u32) -> Result<Limited<D>, D::Error> {
    match left.checked_sub(1) {
        Some(left) => Ok(Limited { inner, left }),
        None => Err(Error::custom(TooDeep::Value.noted())),
    }
}

/// Forwards calls, either as they are or with the limit around their last argument.
macro_rules! forward {
    (leaves: $($method:ident)*) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Self::Error> {
            self.inner.$method(visitor)
        }
    )*};
    (compounds: $($method:ident($($argument:ident: $Type:ty),*))*) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, $($argument: $Type,)* inner: V) -> Result<V::Value, Self::Error> {
            self.inner.$method($($argument,)* Passing { inner, left: self.left })
        }
    )*};
    (values: $($method:ident($($value:ident: $Type:ty)?))*) => {$(
        #[inline]
        fn $method<E: Error>(self, $($value: $Type)?) -> Result<Self::Value, E> {
            self.inner.$method($($value)?)
        }
    )*};
    (accesses: $($method:ident($Access:ident))*) => {$(
        #[inline]
        fn $method<A: $Access<'de>>(self, inner: A) -> Result<Self::Value, A::Error> {
            self.inner.$method(Passing { inner, left: self.left })
        }
    )*};
    (parts: $($method:ident)*) => {$(
        #[inline]
        fn $method<D: Deserializer<'de>>(self, part: D) -> Result<Self::Value, D::Error> {
            self.inner.$method(descend(part, self.left)?)
        }
    )*};
    (seeds: $($method:ident -> $Value:ty;)*) => {
        $(#[inline]
        fn $method<S: DeserializeSeed<'de>>(&mut self, inner: S) -> Result<$Value, Self::Error> {
            self.inner.$method(Passing { inner, left: self.left })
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
        compounds:
        deserialize_any() deserialize_ignored_any() deserialize_option() deserialize_seq() deserialize_map()
        deserialize_tuple(len: usize)
        deserialize_unit_struct(name: &'static str)
        deserialize_newtype_struct(name: &'static str)
        deserialize_tuple_struct(name: &'static str, len: usize)
        deserialize_struct(name: &'static str, fields: Names)
        deserialize_enum(name: &'static str, variants: Names)
    }

    #[inline]
    fn is_human_readable(&self) -> bool {
        self.inner.is_human_readable()
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Passing<V> {
    type Value = V::Value;

    forward!(accesses: visit_seq(SeqAccess) visit_map(MapAccess) visit_enum(EnumAccess));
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

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Passing<A> {
    type Error = A::Error;

    forward!(seeds: next_key_seed -> Option<S::Value>; next_value_seed -> S::Value;);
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

    forward!(compounds: tuple_variant(len: usize) struct_variant(fields: Names));

    #[inline]
    fn unit_variant(self) -> Result<(), A::Error> {
        self.inner.unit_variant()
    }

    #[inline]
    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, inner: S) -> Result<S::Value, A::Error> {
        self.inner.newtype_variant_seed(Passing { inner, left: self.left })
    }
}
