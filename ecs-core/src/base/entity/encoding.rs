//! An entity in serde: `"7v2"` where people read it, and its bits elsewhere.

use core::fmt;

use serde::de::{Error, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Entity;
use crate::base::dialect::is_from;

impl Serialize for Entity {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() { serializer.collect_str(self) } else { self.to_bits().serialize(serializer) }
    }
}

impl<'de> Deserialize<'de> for Entity {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Serde's buffer for tagged and flattened types calls itself readable, whichever form it holds.
        match deserializer.is_human_readable() {
            true => deserializer.deserialize_any(Handle),
            false => deserializer.deserialize_u64(Handle),
        }
    }
}

impl Entity {
    pub(crate) const EXPECTED: &str = "an entity such as \"7v2\": its index, `v`, and a generation of at least 1";
}

struct Handle;

impl<'de> Visitor<'de> for Handle {
    type Value = Entity;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Entity::EXPECTED)
    }

    #[inline]
    fn visit_u64<E: Error>(self, bits: u64) -> Result<Entity, E> {
        Entity::from_bits(bits).ok_or_else(|| E::invalid_value(Unexpected::Unsigned(bits), &self))
    }

    /// RON puts a newtype such as `Target(Entity)` into the buffer as a list of one, and nothing takes it out again.
    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Entity, A::Error> {
        if is_from::<A::Error>("ron::")
            && let Some(Some(entity)) = seq.next_element()?
        {
            return Ok(entity);
        }
        Err(Error::invalid_type(Unexpected::Seq, &self))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Entity, E> {
        text.parse().map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
    }
}
