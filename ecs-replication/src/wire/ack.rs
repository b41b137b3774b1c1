use serde::{Deserialize, Deserializer, Serialize, Serializer};
use xxhash_rust::xxh64::xxh64;

/// A packet's place among those of its connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moment {
    /// How many times the server had recorded.
    pub tick: u64,
    /// How many packets the client had been given in that tick. They may differ in what is visible.
    pub round: u64,
}

/// A client's word that it holds one tick. Send it to the server, in any serde format, for
/// [`Publisher::acknowledge`](crate::Publisher::acknowledge).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ack {
    pub(crate) connection: u16,
    pub(crate) moment: Moment,
    /// Tells an ack that was damaged on its way. It is no secret: a client that lies misleads only itself.
    check: u32,
}

impl Ack {
    pub(crate) fn new(connection: u16, moment: Moment) -> Self {
        let bytes = (u128::from(moment.round) << 64 | u128::from(moment.tick)).to_le_bytes();
        Self { connection, moment, check: xxh64(&bytes, connection.into()) as u32 }
    }

    /// The server's tick: 1 for its first [`record`](crate::Publisher::record).
    pub fn tick(self) -> u64 {
        self.moment.tick
    }
}

impl Serialize for Ack {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.connection, self.moment.tick, self.moment.round, self.check).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Ack {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (connection, tick, round, check) = Deserialize::deserialize(deserializer)?;
        Ok(Self { connection, moment: Moment { tick, round }, check })
    }
}
