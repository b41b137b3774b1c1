//! One value, in postcard's encoding.

use alloc::vec::Vec;

use postcard::ser_flavors::Flavor;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::guard::Budget;
use super::same::notes;
use crate::error::Error;

/// What a listed type must be. Every such type implements it.
pub trait Replicable: Clone + PartialEq + Serialize + DeserializeOwned + Send + 'static {}

impl<T: Clone + PartialEq + Serialize + DeserializeOwned + Send + 'static> Replicable for T {}

const FAILED: &str = "its `Serialize` failed, or gave a sequence or map no length, as `#[serde(flatten)]` does";
const SKIPPED: &str = "it leaves out a field, and a packet has no names to say which; remove `skip_serializing_if`";
const UNREADABLE: &str = "its `Deserialize` does not take back what its `Serialize` gave; \
                          a packet supports neither `untagged` nor `tag`, nor a skipped variant, nor a field that only one of them skips";

/// Writes the values of one tick, and reads each back as the other side will.
pub struct Encoder(Budget);

impl Encoder {
    pub fn new() -> Self {
        Self(Budget::for_packet(0))
    }

    /// Appends a value of the item of this name, and returns what it decodes to. An error appends nothing.
    #[inline]
    pub fn write<T>(&mut self, out: &mut Vec<u8>, item: &'static str, value: &T) -> Result<T, Error>
    where
        T: Serialize + DeserializeOwned,
    {
        let start = out.len();
        let reason = if postcard::serialize_with_flavor(value, Output(out)).is_err() {
            FAILED
        } else if notes(value).skips_a_field {
            SKIPPED
        } else {
            self.0.allow(out.len() - start);
            match decode(&out[start..], &self.0) {
                Some((read, [])) if notes(&read).outline == notes(value).outline => return Ok(read),
                _ => self.0.breach().unwrap_or(UNREADABLE),
            }
        };
        // It may have used up what other values need.
        *self = Self::new();
        out.truncate(start);
        Err(Error::Unserializable { item, reason })
    }
}

/// The value that the bytes start with, and the rest of them.
#[inline]
pub fn decode<'a, T: DeserializeOwned>(bytes: &'a [u8], budget: &Budget) -> Option<(T, &'a [u8])> {
    let mut source = postcard::Deserializer::from_bytes(bytes);
    Some((T::deserialize(budget.guard(&mut source)).ok()?, source.finalize().ok()?))
}

struct Output<'a>(&'a mut Vec<u8>);

impl Flavor for Output<'_> {
    type Output = ();

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    #[inline]
    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}
