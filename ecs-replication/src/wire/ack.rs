use serde::{Deserialize, Deserializer, Serialize, Serializer};
use xxhash_rust::xxh64::Xxh64;

use super::{Moment, Stamp};

/// A client's word that it holds one tick. Send it to the server, in any serde format, for
/// [`Publisher::acknowledge`](crate::Publisher::acknowledge).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ack {
    pub(crate) moment: Moment,
    /// Tells an ack that was damaged, or is of another connection. It is no secret: a client that lies misleads only
    /// itself.
    check: u32,
}

impl Ack {
    pub(crate) fn of(Stamp { publisher, connection, moment }: Stamp) -> Self {
        let mut hasher = Xxh64::new(publisher.into());
        [connection, moment.tick, moment.round].iter().for_each(|number| hasher.update(&number.to_le_bytes()));
        Self { moment, check: hasher.digest() as u32 }
    }

    /// The server's tick: 1 for its first [`record`](crate::Publisher::record).
    pub fn tick(self) -> u64 {
        self.moment.tick
    }
}

impl Serialize for Ack {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.moment.tick, self.moment.round, self.check).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Ack {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (tick, round, check) = Deserialize::deserialize(deserializer)?;
        Ok(Self { moment: Moment { tick, round }, check })
    }
}
