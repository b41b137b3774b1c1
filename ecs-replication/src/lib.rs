//! Keeps a server's registry in step on many clients. Each gets what it may see and has not acknowledged.
//!
//! The crate does no I/O. Carry its datagrams and acks over any transport; they may be lost, repeated or reordered.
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
//! for datagram in server.datagrams(client, |_| true) {
//!     replica.receive(&mut copy, datagram)?;
//! }
//! if let Some(ack) = replica.ack() {
//!     server.acknowledge(client, ack);
//! }
//!
//! assert_eq!(copy.get(replica.local(ship).unwrap()), Some(&Position(3)));
//! # Ok::<(), ecs_replication::Error>(())
//! ```
//!
//! For an action game, [`Predictor`] and [`InputQueue`] carry the player's inputs, and [`Interpolator`] draws the rest.
//!
//! The manual is `docs/replication.md` in the repository, and `docs/wire-format.md` describes the bytes.

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(not(target_has_atomic = "ptr"), allow(dead_code, unused_imports, reason = "it has no datagrams"))]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

// Each group uses only those above it.
mod bits;
mod error;

mod wire;

mod datagram;

mod receive;
mod send;

mod protocol;

mod publisher;
mod subscriber;

mod play;

pub use datagram::Datagrams;
pub use error::Error;
pub use play::{InputQueue, Interpolator, Predictor};
pub use protocol::Protocol;
pub use publisher::{ClientId, Publisher};
pub use subscriber::Subscriber;
pub use wire::{Ack, Replicable};
