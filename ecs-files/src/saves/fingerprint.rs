//! A hash of all that a value tells its serializer: names, variants and the types of numbers too.
//!
//! A `HashSet` comes back in another order, and looks like any list, so the order of lists and maps is left out. No
//! format changes it. `Registry::checksum` would not do: it keeps that order, and leaves out the names.

use std::fmt::{self, Display};

use ecs_registry::LoadOptions;
use serde::ser::{self, Serialize, Serializer};

use crate::error::{Error, ErrorKind};

pub fn fingerprint(value: &impl Serialize) -> Result<u64, Refusal> {
    value.serialize(Hasher { levels: LoadOptions::MAX_DEPTH })
}

/// Why a value has no fingerprint. It is boxed, so that a result fits in registers.
#[derive(Debug)]
pub struct Refusal(Box<(ErrorKind, String)>);

impl Refusal {
    pub fn of(self, place: impl Display) -> Error {
        Error::new(self.0.0, format_args!("not saved: {place}: {self}"))
    }

    #[cold]
    fn too_deep() -> Self {
        let cause = format!("it is nested too deep, past {} levels; keep its parts in a list", LoadOptions::MAX_DEPTH);
        Self(Box::new((ErrorKind::TooDeep, cause)))
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.1)
    }
}

impl std::error::Error for Refusal {}

impl ser::Error for Refusal {
    fn custom<T: Display>(cause: T) -> Self {
        Self(Box::new((ErrorKind::Unsaveable, cause.to_string())))
    }
}

type Hashed = Result<u64, Refusal>;
type Name = &'static str;

/// For a given `hash`, no two words give the same result, so one changed number always shows.
#[inline]
fn mix(hash: u64, word: u64) -> u64 {
    let product = (hash.rotate_left(25) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}

/// The compiler works this out for a name that is a constant.
#[inline]
fn mix_bytes(hash: u64, bytes: &[u8]) -> u64 {
    let (words, rest) = bytes.as_chunks();
    let hash = words.iter().fold(mix(hash, bytes.len() as u64), |hash, &word| mix(hash, u64::from_le_bytes(word)));
    mix(hash, rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)))
}

/// Where the hash of one call starts: the name of the method, and those that it was given.
macro_rules! start {
    ($method:ident $(, $name:ident)*) => {{
        let hash = mix_bytes(0, stringify!($method).as_bytes());
        $(let hash = mix_bytes(hash, $name.as_bytes());)*
        hash
    }};
}

#[derive(Clone, Copy)]
struct Hasher {
    /// How many more the value may have.
    levels: u32,
}

impl Hasher {
    #[inline]
    fn part(self, part: &(impl Serialize + ?Sized)) -> Hashed {
        part.serialize(Self { levels: self.levels.checked_sub(1).ok_or_else(Refusal::too_deep)? })
    }
}

/// A value whose parts are being hashed.
struct Parts {
    hasher: Hasher,
    hash: u64,
    /// Of the last key, in a map.
    key: u64,
}

macro_rules! calls {
    (leaves: $($method:ident($($argument:tt: $Type:ty),*) $(named $($name:ident)+)? => $($word:expr),*;)*) => {$(
        #[inline]
        fn $method(self, $($argument: $Type),*) -> Hashed {
            let hash = start!($method $($(, $name)+)?);
            $(let hash = mix(hash, $word as u64);)*
            Ok(hash)
        }
    )*};
    (wrappers: $($method:ident($($argument:tt: $Type:ty),*) $(named $($name:ident)+)?;)*) => {$(
        #[inline]
        fn $method<T: Serialize + ?Sized>(self, $($argument: $Type,)* part: &T) -> Hashed {
            Ok(mix(start!($method $($(, $name)+)?), self.part(part)?))
        }
    )*};
    (compounds: $($method:ident($($argument:tt: $Type:ty),*) $(named $($name:ident)+)?;)*) => {$(
        #[inline]
        fn $method(self, $($argument: $Type),*) -> Result<Parts, Refusal> {
            Ok(Parts { hasher: self, hash: start!($method $($(, $name)+)?), key: 0 })
        }
    )*};
}

impl Serializer for Hasher {
    type Ok = u64;
    type Error = Refusal;
    type SerializeSeq = Parts;
    type SerializeTuple = Parts;
    type SerializeTupleStruct = Parts;
    type SerializeTupleVariant = Parts;
    type SerializeMap = Parts;
    type SerializeStruct = Parts;
    type SerializeStructVariant = Parts;

    calls! {
        leaves:
        serialize_bool(v: bool) => v;
        serialize_char(v: char) => v;
        serialize_i8(v: i8) => v;
        serialize_i16(v: i16) => v;
        serialize_i32(v: i32) => v;
        serialize_i64(v: i64) => v;
        serialize_i128(v: i128) => v, (v >> 64);
        serialize_u8(v: u8) => v;
        serialize_u16(v: u16) => v;
        serialize_u32(v: u32) => v;
        serialize_u64(v: u64) => v;
        serialize_u128(v: u128) => v, (v >> 64);
        // Text has one NaN.
        serialize_f32(v: f32) => (if v.is_nan() { u32::MAX } else { v.to_bits() });
        serialize_f64(v: f64) => (if v.is_nan() { u64::MAX } else { v.to_bits() });
        serialize_str(text: &str) named text => ;
        serialize_bytes(bytes: &[u8]) => mix_bytes(0, bytes);
        serialize_none() => ;
        serialize_unit() => ;
        serialize_unit_struct(name: Name) named name => ;
        serialize_unit_variant(name: Name, index: u32, variant: Name) named name variant => index;
    }

    calls! {
        wrappers:
        serialize_some();
        serialize_newtype_struct(name: Name) named name;
        serialize_newtype_variant(name: Name, _: u32, variant: Name) named name variant;
    }

    calls! {
        compounds:
        serialize_seq(_: Option<usize>);
        serialize_map(_: Option<usize>);
        serialize_tuple(_: usize);
        serialize_tuple_struct(name: Name, _: usize) named name;
        serialize_struct(name: Name, _: usize) named name;
        serialize_tuple_variant(name: Name, _: u32, variant: Name, _: usize) named name variant;
        serialize_struct_variant(name: Name, _: u32, variant: Name, _: usize) named name variant;
    }

    /// This form is the quicker, and either will do.
    #[inline]
    fn is_human_readable(&self) -> bool {
        false
    }
}

/// Implements the traits for parts. Each method says what becomes of a field, given the hash of the part.
macro_rules! parts {
    ($($Trait:ident { $($method:ident($($name:ident)?) |$this:ident, $part:ident| $step:expr;)* })*) => {$(
        impl ser::$Trait for Parts {
            type Ok = u64;
            type Error = Refusal;

            $(#[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $($name: Name,)? part: &T) -> Result<(), Refusal> {
                let ($part, $this) = (self.hasher.part(part)?, self);
                $step;
                Ok(())
            })*

            #[inline]
            fn end(self) -> Hashed {
                Ok(self.hash)
            }
        }
    )*};
}

parts! {
    SerializeSeq { serialize_element() |it, part| it.hash = it.hash.wrapping_add(mix(1, part)); }
    SerializeMap {
        serialize_key() |it, part| it.key = part;
        serialize_value() |it, part| it.hash = it.hash.wrapping_add(mix(it.key, part));
    }
    SerializeTuple { serialize_element() |it, part| it.hash = mix(it.hash, part); }
    SerializeTupleStruct { serialize_field() |it, part| it.hash = mix(it.hash, part); }
    SerializeTupleVariant { serialize_field() |it, part| it.hash = mix(it.hash, part); }
    SerializeStruct { serialize_field(name) |it, part| it.hash = mix(it.hash, mix(start!(field, name), part)); }
    SerializeStructVariant { serialize_field(name) |it, part| it.hash = mix(it.hash, mix(start!(field, name), part)); }
}
