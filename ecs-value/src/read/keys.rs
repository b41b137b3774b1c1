//! The names of fields and variants.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, Visitor};

use super::Reader;
use crate::question::{Asked, Name, NameList, Step};
use crate::{Error, Value};

impl Reader<'_> {
    fn number_of(&mut self, name: Name) -> Option<u64> {
        self.within(Step::Field(name), |reader| reader.ask()).field
    }

    /// One name for each field of the struct in hand, in order, if the aliases can be told.
    pub(super) fn fields(&mut self, names: NameList) -> Option<Vec<Name>> {
        let mut fields: Vec<_> =
            names.iter().map(|&name| Some((self.number_of(name)?, name))).collect::<Option<_>>()?;
        fields.dedup_by_key(|field| field.0);
        Some(fields.into_iter().map(|field| field.1).collect())
    }

    /// The name that `fields` has for the field that `names[at]` names. A field's names are listed together.
    fn field_at(&mut self, names: NameList, mut at: usize) -> Name {
        let number = if at == 0 { None } else { self.number_of(names[at]) };
        while number.is_some() && at > 0 && self.number_of(names[at - 1]) == number {
            at -= 1;
        }
        names[at]
    }
}

/// Gives the same name for a field and its aliases.
pub struct FieldName<'r, 'a> {
    pub(super) reader: &'r mut Reader<'a>,
    pub names: NameList,
    pub read: &'r [(Name, Value)],
}

impl<'de> DeserializeSeed<'de> for FieldName<'_, '_> {
    type Value = Name;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Name, D::Error> {
        from.deserialize_identifier(self)
    }
}

impl Visitor<'_> for FieldName<'_, '_> {
    type Value = Name;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_str<E: de::Error>(self, written: &str) -> Result<Name, E> {
        let Some(at) = self.names.iter().position(|&name| name == written) else {
            return Err(E::custom(Error::unknown("field", written, self.names.iter().copied())));
        };
        let name = self.reader.field_at(self.names, at);
        if self.read.iter().any(|field| field.0 == name) {
            return Err(E::custom(format_args!("the field `{written}` is there twice, perhaps by an alias; keep one")));
        }
        Ok(name)
    }
}

/// Gives the name, and what the variant holds.
pub struct VariantName<'r, 'a>(pub(super) &'r mut Reader<'a>, pub NameList);

impl<'de> DeserializeSeed<'de> for VariantName<'_, '_> {
    type Value = (String, Asked);

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_identifier(self)
    }
}

impl Visitor<'_> for VariantName<'_, '_> {
    type Value = (String, Asked);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a variant")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        let asked = self.0.within(Step::Variant(name.into()), |reader| reader.ask().asked);
        let unknown = || E::custom(Error::unknown("variant", name, self.1.iter().copied()));
        Ok((name.into(), asked.ok_or_else(unknown)?))
    }
}
