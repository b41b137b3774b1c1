//! The leaves of a value. Their text is exact, where a JSON number is not.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display};

use serde::de::Visitor;

use crate::Error;

macro_rules! scalars {
    (integers: $($Int:ident $int:ident $visit_int:ident),*; floats: $($Float:ident $float:ident $visit_float:ident),*) => {
        /// A number, a truth value or a text.
        #[derive(Clone, Debug)]
        #[allow(missing_docs)]
        pub enum Scalar {
            $($Int($int),)*
            $($Float($float),)*
            Bool(bool),
            Char(char),
            Text(String),
            Bytes(Vec<u8>),
        }

        impl Scalar {
            /// Its type, as Rust spells it.
            pub fn type_name(&self) -> &'static str {
                match self {
                    $(Self::$Int(_) => stringify!($int),)*
                    $(Self::$Float(_) => stringify!($float),)*
                    Self::Bool(_) => "bool",
                    Self::Char(_) => "char",
                    Self::Text(_) => "str",
                    Self::Bytes(_) => "bytes",
                }
            }

            /// A scalar of the same type as this one, from what the user typed.
            pub fn parse_like(&self, text: &str) -> Result<Self, String> {
                let word = text.trim();
                let (parsed, wanted) = match self {
                    $(Self::$Int(_) => (
                        word.parse().ok().map(Self::$Int),
                        format!("a whole number from {} to {}", $int::MIN, $int::MAX),
                    ),)*
                    // A number that is too large parses as infinity.
                    $(Self::$Float(_) => (
                        word.parse().ok().filter(|n: &$float| !n.is_infinite() || word.contains(['i', 'I'])).map(Self::$Float),
                        format!("a number within ±{:e}, inf, -inf or NaN", $float::MAX),
                    ),)*
                    Self::Bool(_) => (word.parse().ok().map(Self::Bool), "true or false".into()),
                    Self::Char(_) => (text.parse().ok().map(Self::Char), "one character".into()),
                    Self::Text(_) => return Ok(Self::Text(text.into())),
                    Self::Bytes(_) => (from_hex(word).map(Self::Bytes), "bytes in hex, such as 0a ff".into()),
                };
                parsed.ok_or_else(|| format!("`{text}` is no {}; type {wanted}", self.type_name()))
            }

            /// It as a whole number, if it is one. The largest `u128`s count as `i128::MAX`.
            pub(crate) fn whole(&self) -> Option<i128> {
                match *self {
                    $(Self::$Int(number) => Some(i128::try_from(number).ok().unwrap_or(i128::MAX)),)*
                    _ => None,
                }
            }

            pub(crate) fn visit<'de, V: Visitor<'de>>(&self, visitor: V) -> Result<V::Value, Error> {
                match self {
                    $(Self::$Int(number) => visitor.$visit_int(*number),)*
                    $(Self::$Float(number) => visitor.$visit_float(*number),)*
                    Self::Bool(flag) => visitor.visit_bool(*flag),
                    Self::Char(letter) => visitor.visit_char(*letter),
                    Self::Text(text) => visitor.visit_str(text),
                    Self::Bytes(bytes) => visitor.visit_bytes(bytes),
                }
            }
        }

        /// Floats are compared by their bits.
        impl PartialEq for Scalar {
            fn eq(&self, other: &Self) -> bool {
                match (self, other) {
                    $((Self::$Int(a), Self::$Int(b)) => a == b,)*
                    $((Self::$Float(a), Self::$Float(b)) => a.to_bits() == b.to_bits(),)*
                    (Self::Bool(a), Self::Bool(b)) => a == b,
                    (Self::Char(a), Self::Char(b)) => a == b,
                    (Self::Text(a), Self::Text(b)) => a == b,
                    (Self::Bytes(a), Self::Bytes(b)) => a == b,
                    _ => false,
                }
            }
        }

        impl Display for Scalar {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$Int(number) => number.fmt(f),)*
                    $(Self::$Float(number) => write!(f, "{number:?}"),)*
                    Self::Bool(flag) => flag.fmt(f),
                    Self::Char(letter) => letter.fmt(f),
                    Self::Text(text) => text.fmt(f),
                    Self::Bytes(bytes) => bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" ").fmt(f),
                }
            }
        }
    };
}

scalars! {
    integers: I8 i8 visit_i8, I16 i16 visit_i16, I32 i32 visit_i32, I64 i64 visit_i64, I128 i128 visit_i128,
        U8 u8 visit_u8, U16 u16 visit_u16, U32 u32 visit_u32, U64 u64 visit_u64, U128 u128 visit_u128;
    floats: F32 f32 visit_f32, F64 f64 visit_f64
}

impl Scalar {
    /// Refuses a number that an `f32` would turn into infinity or zero.
    pub(crate) fn fit_f32(&self) -> Result<(), Error> {
        match *self {
            Self::F64(wide) if wide.is_normal() && ((wide as f32).is_infinite() || wide as f32 == 0.0) => {
                Err(Error::new(format_args!("{self} does not fit an f32; write 0, or a size from 1e-45 to 3.4e38")))
            }
            _ => Ok(()),
        }
    }

    /// Refuses a number that is not a whole one in this range.
    pub(crate) fn fit_whole(&self, name: &str, least: i128, most: i128) -> Result<(), Error> {
        if matches!(self, Self::F32(_) | Self::F64(_)) || self.whole().is_some_and(|n| n < least || n > most) {
            let fix = format_args!("write a whole number from {least} to {most}, with no point");
            return Err(Error::new(format_args!("{self} does not fit: expected {name}; {fix}")));
        }
        Ok(())
    }
}

fn from_hex(text: &str) -> Option<Vec<u8>> {
    text.split_whitespace().map(|byte| u8::from_str_radix(byte, 16).ok()).collect()
}
