//! What the two sides agree on.

use std::net::Ipv4Addr;
use std::time::{Duration, SystemTime};

use ecs_registry::Entity;
use ecs_replication::{Ack, Protocol};
use physics::{Body, Velocity};
use rules::{Health, Input, OwnedBy, Player, Shell, Steps, Tank, Wreck};
use serde::{Deserialize, Serialize};
use space::{Arena, ChildOf, Pose};

/// Anyone who reaches the server may take any seat, so it listens nowhere else. A real game issues connect tokens.
pub const HOST: Ipv4Addr = Ipv4Addr::LOCALHOST;
/// The transport refuses a client of another version.
pub const GAME_VERSION: u64 = 1;

// The channels of renet's default configuration.
/// Unreliable, for small packets and for reports.
pub const QUICK: u8 = 0;
/// Reliable, for large packets.
pub const SURE: u8 = 1;
/// Reliable and ordered.
pub const NOTICES: u8 = 2;

/// A player's `Input` and a gun's state are not listed, so no client learns them.
pub fn protocol<R: rules::Layer>() -> Protocol<R> {
    Protocol::new()
        .component::<Pose>()
        .component::<Velocity>()
        .component::<Body>()
        .component::<Player>()
        .component::<Tank>()
        .component::<Health>()
        .component::<Shell>()
        .component::<Wreck>()
        .relation::<ChildOf>()
        .relation::<OwnedBy>()
        .resource::<Arena>()
        .resource::<Steps>()
}

/// What a client sends in every frame. A lost one is made good by the next.
#[derive(Serialize, Deserialize)]
pub struct Report {
    pub ack: Option<Ack>,
    pub input: Input,
}

/// What the server says besides the state.
#[derive(Serialize, Deserialize)]
pub enum Notice {
    YouAre(Entity),
    Over { tick: u64 },
}

pub fn wall_clock() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}
