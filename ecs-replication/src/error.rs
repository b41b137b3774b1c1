//! Why a packet could not be made or applied.

use alloc::string::String;
use core::fmt;

/// Why a packet could not be made or applied. A packet that is refused changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The bytes are not those that a publisher wrote.
    #[non_exhaustive]
    Damaged {
        /// What is wrong with them.
        reason: &'static str,
    },
    /// The packet is in a wire format that this release does not read.
    #[non_exhaustive]
    Version {
        /// The packet's format.
        found: u8,
    },
    /// The server's protocol lists other items than the client's.
    #[non_exhaustive]
    Protocol {
        /// The server's items, one to a line, if they are text.
        server: Option<String>,
        /// The client's items, one to a line.
        client: String,
    },
    /// The packet is from another publisher, or for another of its clients.
    #[non_exhaustive]
    Foreign,
    /// A datagram is a piece of a packet that is larger than the subscriber's limit.
    #[non_exhaustive]
    TooLarge {
        /// The packet's size.
        bytes: u64,
        /// The limit.
        limit: usize,
    },
    /// The two sides have different types under one name, or a value does not decode.
    #[non_exhaustive]
    Value {
        /// The declared name of its component, relation or resource.
        item: &'static str,
        /// What is wrong with it.
        reason: &'static str,
    },
    /// The packet holds the changes since a state that this subscriber never had.
    #[non_exhaustive]
    UnknownBaseline {
        /// The tick of that state.
        tick: u64,
    },
    /// The client's registry has too few free slots for the entities that it may see.
    #[non_exhaustive]
    RegistryFull {
        /// The registry's declared capacity.
        capacity: usize,
    },
    /// A `Sparse<N>` or `Packed<N>` storage of the client is too small for the values that it may see.
    #[non_exhaustive]
    StorageFull {
        /// The component's declared name.
        component: &'static str,
        /// How many values have no room.
        excess: usize,
    },
    /// The links form a cycle, in a relation that the client declares as `Cascade` or `Tree`.
    #[non_exhaustive]
    Cycle {
        /// The relation's declared name.
        relation: &'static str,
    },
    /// The client has disconnected.
    #[non_exhaustive]
    Disconnected,
    /// A value cannot be written, or the other side could not read it.
    #[non_exhaustive]
    Unserializable {
        /// The declared name of its component or resource.
        item: &'static str,
        /// Why not.
        reason: &'static str,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damaged { reason } => write!(f, "the packet is damaged: {reason}; drop it and apply the next"),
            Self::Version { found } => {
                write!(f, "the packet is in wire format {found}; use the same release of ecs-replication on both sides")
            }
            Self::Protocol { server, client } => {
                f.write_str("the server has a different protocol")?;
                if let Some(server) = server {
                    list_extras(f, "server", server, client)?;
                    list_extras(f, "client", client, server)?;
                }
                f.write_str("; list the same items on both sides")
            }
            Self::Foreign => f.write_str(
                "the packet is from another server, or for another client; drop it, \
                 or call `reset()` if the client has moved or the server has restarted",
            ),
            Self::TooLarge { bytes, limit } => {
                write!(
                    f,
                    "the packet has {bytes} bytes, and the subscriber's limit is {limit}; raise it with `set_limit`"
                )
            }
            Self::Value { item, reason } => {
                write!(f, "a value of `{item}` cannot be read: {reason}; check that both sides have the same type")
            }
            Self::UnknownBaseline { tick } => write!(
                f,
                "the packet builds on tick {tick}, which this subscriber never had; \
                 `connect` the client again for a whole state"
            ),
            Self::RegistryFull { capacity } => write!(
                f,
                "the packet does not fit: the client's capacity is {capacity} entities; \
                 raise `capacity`, or let it see fewer"
            ),
            Self::StorageFull { component, excess } => write!(
                f,
                "the packet does not fit: the client's `{component}` lacks room for {excess} more; raise N or use Packed"
            ),
            Self::Cycle { relation } => write!(
                f,
                "the packet does not fit: its links of `{relation}` form a cycle; declare it `Loose` on the client too"
            ),
            Self::Disconnected => f.write_str("the client has disconnected; `connect` it again, and use the new id"),
            Self::Unserializable { item, reason } => write!(f, "a value of `{item}` cannot be sent: {reason}"),
        }
    }
}

/// Names the first few lines of `ours` that `theirs` lacks. The server's come from a packet, so they are escaped.
fn list_extras(f: &mut fmt::Formatter<'_>, side: &str, ours: &str, theirs: &str) -> fmt::Result {
    let extras = ours.lines().filter(|line| !theirs.lines().any(|other| other == *line));
    extras.take(4).try_for_each(|line| write!(f, "; only the {side} lists `{}`", line.escape_debug()))
}

impl core::error::Error for Error {}

pub fn damaged<T>(reason: &'static str) -> Result<T, Error> {
    Err(Error::Damaged { reason })
}
