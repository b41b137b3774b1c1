//! Limits on a value being decoded. Left alone, serde recurses as deep as the bytes say, reserves room for as many
//! elements as they claim, and reads elements that take no bytes for ever.

use core::cell::Cell;
use core::fmt;

use serde::de::{DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor};

const MAX_DEPTH: u32 = 256;
/// Nearly every element takes a byte or more, so these leave honest values far more than they need.
const ELEMENTS_PER_BYTE: usize = 16;
const ELEMENTS_PER_VALUE: usize = 16;
const ELEMENTS_PER_PACKET: usize = 1 << 16;

/// What the values of one packet may still cost.
pub struct Budget {
    elements: Cell<usize>,
    breach: Cell<Option<&'static str>>,
}

impl Budget {
    pub fn for_packet(bytes: usize) -> Self {
        let elements = bytes.saturating_mul(ELEMENTS_PER_BYTE).saturating_add(ELEMENTS_PER_PACKET);
        Self { elements: Cell::new(elements), breach: Cell::new(None) }
    }

    /// Pays for one more value of this length. What earlier ones left over is not kept, so values that pass this way
    /// pass in any packet.
    #[inline]
    pub fn allow(&mut self, bytes: usize) {
        let left = self.elements.get().min(ELEMENTS_PER_PACKET);
        *self = Self { elements: Cell::new(left + bytes * ELEMENTS_PER_BYTE), breach: Cell::new(None) };
    }

    #[inline]
    pub fn guard<D>(&self, deserializer: D) -> Guard<'_, D> {
        self.elements.set(self.elements.get().saturating_add(ELEMENTS_PER_VALUE));
        Guard { inner: deserializer, budget: self, depth: 0 }
    }

    /// The limit that was passed, if any. Postcard's errors keep no text.
    pub fn breach(&self) -> Option<&'static str> {
        self.breach.get()
    }

    #[cold]
    fn refuse<E: Error>(&self, reason: &'static str) -> E {
        self.breach.set(Some(reason));
        E::custom(reason)
    }

    #[inline]
    fn spend<E: Error>(&self) -> Result<(), E> {
        let left = self.elements.get().checked_sub(1);
        self.elements.set(left.ok_or_else(|| self.refuse("it claims far more elements than the packet has bytes"))?);
        Ok(())
    }
}

/// Any of serde's parties, which wraps each of the others that it hands on.
pub struct Guard<'a, X> {
    inner: X,
    budget: &'a Budget,
    depth: u32,
}

impl<'a, X> Guard<'a, X> {
    #[inline]
    fn wrap<Y>(&self, inner: Y) -> Guard<'a, Y> {
        Guard { inner, budget: self.budget, depth: self.depth }
    }

    /// Wraps the deserializer of a part of this value.
    #[inline]
    fn descend<'de, D: Deserializer<'de>>(&self, inner: D) -> Result<Guard<'a, D>, D::Error> {
        if self.depth == MAX_DEPTH {
            return Err(self.budget.refuse("it nests more than 256 levels deep"));
        }
        Ok(Guard { inner, budget: self.budget, depth: self.depth + 1 })
    }
}

/// The calls for values that have no parts.
macro_rules! leaves {
    ($($method:ident)*) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Self::Error> {
            self.inner.$method(visitor)
        }
    )*};
}

macro_rules! compounds {
    ($($method:ident($($argument:ident: $Type:ty),*))*) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, $($argument: $Type,)* visitor: V) -> Result<V::Value, Self::Error> {
            let visitor = self.wrap(visitor);
            self.inner.$method($($argument,)* visitor)
        }
    )*};
}

type Names = &'static [&'static str];

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Guard<'_, D> {
    type Error = D::Error;

    // Postcard refuses the first three.
    leaves! {
        deserialize_any deserialize_ignored_any deserialize_identifier
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
        deserialize_f32 deserialize_f64 deserialize_bool deserialize_char deserialize_unit
        deserialize_str deserialize_string deserialize_bytes deserialize_byte_buf
    }

    compounds! {
        deserialize_option()
        deserialize_seq()
        deserialize_map()
        deserialize_tuple(len: usize)
        deserialize_unit_struct(name: &'static str)
        deserialize_newtype_struct(name: &'static str)
        deserialize_tuple_struct(name: &'static str, len: usize)
        deserialize_struct(name: &'static str, fields: Names)
        deserialize_enum(name: &'static str, variants: Names)
    }

    fn is_human_readable(&self) -> bool {
        self.inner.is_human_readable()
    }
}

/// The visits that hand over a way to reach the parts.
macro_rules! visits {
    ($($method:ident($Access:ident))*) => {$(
        #[inline]
        fn $method<A: $Access<'de>>(self, access: A) -> Result<Self::Value, A::Error> {
            let access = self.wrap(access);
            self.inner.$method(access)
        }
    )*};
}

/// The calls that hand over the deserializer of one part.
macro_rules! descents {
    ($($method:ident)*) => {$(
        #[inline]
        fn $method<D: Deserializer<'de>>(self, part: D) -> Result<Self::Value, D::Error> {
            let part = self.descend(part)?;
            self.inner.$method(part)
        }
    )*};
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Guard<'_, V> {
    type Value = V::Value;

    visits! { visit_seq(SeqAccess) visit_map(MapAccess) visit_enum(EnumAccess) }
    descents! { visit_some visit_newtype_struct }

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(f)
    }

    #[inline]
    fn visit_none<E: Error>(self) -> Result<V::Value, E> {
        self.inner.visit_none()
    }

    #[inline]
    fn visit_unit<E: Error>(self) -> Result<V::Value, E> {
        self.inner.visit_unit()
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Guard<'_, S> {
    type Value = S::Value;

    descents! { deserialize }
}

/// It gives no `size_hint`, so a collection grows only as its elements arrive. The same goes for a map.
impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Guard<'_, A> {
    type Error = A::Error;

    #[inline]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        self.budget.spend()?;
        self.inner.next_element_seed(self.wrap(seed))
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Guard<'_, A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        self.budget.spend()?;
        self.inner.next_key_seed(self.wrap(seed))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.next_value_seed(self.wrap(seed))
    }
}

impl<'a, 'de, A: EnumAccess<'de>> EnumAccess<'de> for Guard<'a, A> {
    type Error = A::Error;
    type Variant = Guard<'a, A::Variant>;

    #[inline]
    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self::Variant), A::Error> {
        let (tag, inner) = self.inner.variant_seed(seed)?;
        Ok((tag, Guard { inner, budget: self.budget, depth: self.depth }))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for Guard<'_, A> {
    type Error = A::Error;

    compounds! { tuple_variant(len: usize) struct_variant(fields: Names) }

    #[inline]
    fn unit_variant(self) -> Result<(), A::Error> {
        self.inner.unit_variant()
    }

    #[inline]
    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        let seed = self.wrap(seed);
        self.inner.newtype_variant_seed(seed)
    }
}
