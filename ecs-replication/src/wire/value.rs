//! One value, in postcard's encoding.

use alloc::vec::Vec;

use postcard::ser_flavors::Flavor;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh64::Xxh64;

use crate::error::Error;

/// What a listed type must be. Every such type implements it.
pub trait Replicable: Clone + PartialEq + Serialize + DeserializeOwned + Send + 'static {}

impl<T: Clone + PartialEq + Serialize + DeserializeOwned + Send + 'static> Replicable for T {}

/// Appends a value of the item of this name.
#[inline]
pub fn write_value<T: Serialize>(out: &mut Vec<u8>, item: &'static str, value: &T) -> Result<(), Error> {
    encode(value, |bytes| out.extend_from_slice(bytes)).map_err(|_| Error::Unserializable { item })
}

/// Whether two values are equal. One that holds a NaN is not equal to itself, and would count as changed in every
/// tick, so its bytes decide.
#[inline]
#[expect(clippy::eq_op, reason = "it finds a NaN")]
pub fn same<T: PartialEq + Serialize>(a: &T, b: &T) -> bool {
    a == b || (a != a && digest(a).is_some_and(|bytes| Some(bytes) == digest(b)))
}

#[cold]
fn digest<T: Serialize>(value: &T) -> Option<u64> {
    let mut hasher = Xxh64::new(0);
    encode(value, |bytes| hasher.update(bytes)).ok().map(|()| hasher.digest())
}

#[inline]
fn encode<T: Serialize>(value: &T, write: impl FnMut(&[u8])) -> postcard::Result<()> {
    postcard::serialize_with_flavor(value, Output(write))
}

struct Output<F>(F);

impl<F: FnMut(&[u8])> Flavor for Output<F> {
    type Output = ();

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0(bytes);
        Ok(())
    }

    #[inline]
    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}
