//! Comparing values by the bits that they would send. `==` takes -0.0 for 0.0, no NaN for itself, and whatever else
//! its author chose.
//!
//! A value is serialised to a word for each number. For plain data the optimiser reduces that to comparing the fields.

use alloc::vec::Vec;
use core::{fmt, mem};

use serde::ser::{self, Serialize, Serializer};

/// The most words that are compared on the stack.
const FEW: usize = 24;

/// Compares values, with room for the words of large ones.
#[derive(Default)]
pub struct Comparer(Vec<u64>);

impl Comparer {
    #[inline(always)]
    pub fn same<T: PartialEq + Serialize>(&mut self, a: &T, b: &T) -> bool {
        if const { !mem::needs_drop::<T>() && size_of::<T>() <= FEW * size_of::<u32>() } {
            // With no iterator, so that a debug build keeps up with a game too.
            let (mut ours, mut len, mut their_len, mut difference) = ([0; FEW], 0, 0, 0);
            let keep = |word| {
                ours[len % FEW] = word;
                len += 1;
            };
            if words(a, keep).is_some() && len <= FEW {
                let compare = |word: u64| {
                    difference |= ours[their_len % FEW] ^ word;
                    their_len += 1;
                };
                return words(b, compare).is_some() && difference == 0 && len == their_len;
            }
        }
        self.same_at_length(a, b)
    }

    #[inline(never)]
    fn same_at_length<T: PartialEq + Serialize>(&mut self, a: &T, b: &T) -> bool {
        self.0.clear();
        let Some(Notes { has_collection, .. }) = words(a, |word| self.0.push(word)) else { return false };
        let len = self.0.len();
        if words(b, |word| self.0.push(word)).is_none() {
            return false;
        }
        let (ours, theirs) = self.0.split_at_mut(len);
        if ours == theirs {
            return true;
        }
        // Equal hash maps come in different orders. But equal lists may have their minus zeros in different places.
        let is_minus_zero = |word: &u64| [(-0.0_f32).to_bits().into(), (-0.0_f64).to_bits()].contains(word);
        has_collection && a == b && !ours.iter().any(is_minus_zero) && {
            ours.sort_unstable();
            theirs.sort_unstable();
            ours == theirs
        }
    }
}

/// What a value shows of its structure.
#[inline]
pub fn notes<T: Serialize>(value: &T) -> Notes {
    words(value, |_| ()).unwrap_or_default()
}

#[inline(always)]
fn words<T: Serialize>(value: &T, put: impl FnMut(u64)) -> Option<Notes> {
    let mut words = Words { put, notes: Notes::default() };
    if value.serialize(&mut words).is_ok() { Some(words.notes) } else { None }
}

#[derive(Clone, Copy, Default)]
pub struct Notes {
    has_collection: bool,
    /// Whether `skip_serializing_if` leaves a named field out.
    pub skips_a_field: bool,
    /// The sum of its variants' numbers and its tuple structs' lengths, which rounding does not change.
    pub outline: usize,
}

struct Words<F> {
    put: F,
    notes: Notes,
}

type Outcome<T = ()> = Result<T, fmt::Error>;
type Name = &'static str;

impl<F: FnMut(u64)> Words<F> {
    #[inline(always)]
    fn word(&mut self, word: u64) -> Outcome {
        (self.put)(word);
        Ok(())
    }

    /// Starts a value that has parts.
    #[inline(always)]
    fn open(&mut self, word: u64) -> Outcome<&mut Self> {
        self.word(word).map(|()| self)
    }

    /// Starts a variant of this number, or a tuple struct of this length.
    #[inline(always)]
    fn outline(&mut self, number: usize) -> Outcome<&mut Self> {
        self.notes.outline = self.notes.outline.wrapping_add(number);
        self.open(number as u64)
    }
}

impl<F: FnMut(u64)> fmt::Write for Words<F> {
    fn write_str(&mut self, text: &str) -> Outcome {
        text.bytes().try_for_each(|byte| self.word(byte.into()))
    }
}

macro_rules! methods {
    ($($method:ident$(<$T:ident>)?($this:ident $(, $argument:tt: $Type:ty)*) $(-> $Next:ty)? = $body:expr;)*) => {$(
        #[inline(always)]
        fn $method$(<$T: Serialize + ?Sized>)?($this $(, $argument: $Type)*) -> Outcome$(<$Next>)? {
            $body
        }
    )*};
}

impl<F: FnMut(u64)> Serializer for &mut Words<F> {
    type Ok = ();
    type Error = fmt::Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    methods! {
        serialize_bool(self, value: bool) = self.word(value.into());
        serialize_char(self, value: char) = self.word(value.into());
        serialize_u8(self, value: u8) = self.word(value.into());
        serialize_u16(self, value: u16) = self.word(value.into());
        serialize_u32(self, value: u32) = self.word(value.into());
        serialize_u64(self, value: u64) = self.word(value);
        serialize_u128(self, value: u128) = self.open(value as u64)?.word((value >> 64) as u64);
        serialize_i8(self, value: i8) = self.serialize_u8(value.cast_unsigned());
        serialize_i16(self, value: i16) = self.serialize_u16(value.cast_unsigned());
        serialize_i32(self, value: i32) = self.serialize_u32(value.cast_unsigned());
        serialize_i64(self, value: i64) = self.serialize_u64(value.cast_unsigned());
        serialize_i128(self, value: i128) = self.serialize_u128(value.cast_unsigned());
        serialize_f32(self, value: f32) = self.serialize_u32(value.to_bits());
        serialize_f64(self, value: f64) = self.serialize_u64(value.to_bits());
        serialize_str(self, text: &str) = self.serialize_bytes(text.as_bytes());
        serialize_none(self) = self.word(0);
        serialize_some<T>(self, value: &T) = value.serialize(self.open(1)?);
        serialize_unit(self) = Ok(());
        serialize_unit_struct(self, _: Name) = Ok(());
        serialize_newtype_struct<T>(self, _: Name, value: &T) = value.serialize(self);
        serialize_tuple(self, _: usize) -> Self = Ok(self);
        serialize_tuple_struct(self, _: Name, len: usize) -> Self = self.outline(len);
        serialize_struct(self, _: Name, _: usize) -> Self = Ok(self);
        serialize_unit_variant(self, _: Name, index: u32, _: Name) = self.outline(index as usize).map(drop);
        serialize_newtype_variant<T>(self, _: Name, index: u32, _: Name, value: &T) =
            value.serialize(self.outline(index as usize)?);
        serialize_tuple_variant(self, _: Name, index: u32, _: Name, _: usize) -> Self = self.outline(index as usize);
        serialize_struct_variant(self, _: Name, index: u32, _: Name, _: usize) -> Self = self.outline(index as usize);
        serialize_map(self, len: Option<usize>) -> Self = self.serialize_seq(len);
        serialize_seq(self, len: Option<usize>) -> Self = {
            self.notes.has_collection = true;
            self.open(len.ok_or(fmt::Error)? as u64)
        };
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Outcome {
        let (eights, rest) = bytes.as_chunks();
        self.word(bytes.len() as u64)?;
        eights.iter().try_for_each(|&eight| self.word(u64::from_le_bytes(eight)))?;
        self.word(rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)))
    }

    fn collect_str<T: fmt::Display + ?Sized>(self, value: &T) -> Outcome {
        fmt::write(self, format_args!("{value}"))?;
        self.word(u64::MAX)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! compounds {
    ($($Trait:ident { $($method:ident($($key:ty)?))* $(; $skip:ident)? })*) => {$(
        impl<F: FnMut(u64)> ser::$Trait for &mut Words<F> {
            type Ok = ();
            type Error = fmt::Error;

            $(#[inline(always)]
            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> Outcome {
                value.serialize(&mut **self)
            })*

            $(fn $skip(&mut self, _: Name) -> Outcome {
                self.notes.skips_a_field = true;
                Ok(())
            })?

            #[inline(always)]
            fn end(self) -> Outcome {
                Ok(())
            }
        }
    )*};
}

compounds! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStruct { serialize_field(Name); skip_field }
    SerializeStructVariant { serialize_field(Name); skip_field }
}
