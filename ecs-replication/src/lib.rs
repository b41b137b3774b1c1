//! Keeps a server's registry in step on many clients. Each gets what it may see and has not acknowledged.
//!
//! The crate does no I/O. Carry its packets and acks over any transport; they may be lost, repeated or reordered.
//!
//! ```
//! use ecs_registry::prelude::*;
//! use ecs_replication::{Protocol, Publisher, Subscriber};
//!
//! #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
//! struct Position(i32);
//!
//! registry! { struct World { capacity: 64, components: { Position: Dense } } }
//!
//! fn protocol<R: Has<Position>>() -> Protocol<R> {
//!     Protocol::new().component::<Position>()
//! }
//!
//! let (mut world, mut server) = (World::new(), Publisher::new(protocol()));
//! let (mut copy, mut replica) = (World::new(), Subscriber::new(protocol()));
//! let client = server.connect();
//! let ship = world.spawn((Position(3),));
//!
//! server.record(&world);
//! let packet = server.update(client, |_| true);
//! let ack = replica.apply(&mut copy, packet)?;
//! server.acknowledge(client, ack);
//!
//! assert_eq!(copy.get(replica.local(ship).unwrap()), Some(&Position(3)));
//! # Ok::<(), ecs_replication::Error>(())
//! ```
//!
//! The manual is `docs/replication.md` in the repository, and `docs/wire-format.md` describes the bytes.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

// Each group uses only those above it.
mod bits;
mod error;

mod wire;

mod receive;
mod send;

mod protocol;

mod publisher;
mod subscriber;

pub use error::Error;
pub use protocol::Protocol;
pub use publisher::{ClientId, Publisher};
pub use subscriber::Subscriber;
pub use wire::{Ack, Replicable};
