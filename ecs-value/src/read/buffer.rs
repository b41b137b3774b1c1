//! A part whose type takes whatever comes, as a tagged or an untagged enum does.

use alloc::vec::Vec;
use core::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Next, Reader};
use crate::{Scalar, Value};

/// Reads through serde's own buffer, the only one to which RON spells out the names of variants.
pub fn buffered<'de, D: Deserializer<'de>>(from: D) -> Result<Value, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "a key in this value is there twice, or it is nested too deep")]
    enum Buffered {
        Value(#[serde(deserialize_with = "untyped")] Value),
    }

    fn untyped<'de, D: Deserializer<'de>>(from: D) -> Result<Value, D::Error> {
        Next(&mut Reader { of: None, path: Vec::new() }).deserialize(from)
    }

    Buffered::deserialize(from).map(|Buffered::Value(value)| value)
}

/// Reads and checks such a part of JSON.
pub struct Json<'r, 'a>(pub(super) &'r Reader<'a>);

macro_rules! scalars {
    ($($method:ident($Type:ty) $Scalar:ident),*) => {$(
        fn $method<E: Error>(self, scalar: $Type) -> Result<Value, E> {
            self.0.checked(Value::Scalar(Scalar::$Scalar(scalar.into())).unchecked())
        }
    )*};
}

impl<'de> Visitor<'de> for Json<'_, '_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    scalars!(visit_i64(i64) I64, visit_u64(u64) U64, visit_f64(f64) F64, visit_bool(bool) Bool, visit_str(&str) Text);
    scalars!(visit_char(char) Char, visit_bytes(&[u8]) Bytes);

    /// As `None`, so that a marker in a blueprint inside the value still sees a `null`.
    fn visit_unit<E: Error>(self) -> Result<Value, E> {
        self.0.checked(Value::Option(None))
    }

    fn visit_seq<S: SeqAccess<'de>>(self, seq: S) -> Result<Value, S::Error> {
        self.0.checked(buffered(SeqAccessDeserializer::new(seq))?.unchecked())
    }

    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<Value, M::Error> {
        self.0.checked(buffered(MapAccessDeserializer::new(map))?.unchecked())
    }
}
