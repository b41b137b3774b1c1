//! What the two sides agree on.

use std::net::Ipv4Addr;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use ecs_registry::prelude::*;
use ecs_replication::Protocol;
use physics::{Body, Velocity};
use rules::{Gun, Health, OwnedBy, Player, Screen, Shell, Steps, Tank, Wreck};
use serde::{Deserialize, Serialize};
use space::{Arena, ChildOf, Offset, Pose};

/// Anyone who reaches the server may take any seat, so it listens nowhere else. A real game issues connect tokens.
pub const HOST: Ipv4Addr = Ipv4Addr::LOCALHOST;
/// The transport refuses a client of another version.
pub const GAME_VERSION: u64 = 1;

// Two channels of renet's default configuration.
/// Unreliable, for the state one way and the inputs the other.
pub const DATAGRAMS: u8 = 0;
/// Reliable and ordered.
pub const NOTICES: u8 = 2;

/// How long either side waits for the other. renet waits 15 seconds, and a goodbye is one datagram, which may be lost.
pub const TIMEOUT: Duration = Duration::from_secs(2);

/// The bots have the first seats.
pub const BOTS: u32 = 20;

/// It lists what a client needs to run the step for its own tank. No client learns another's `Input`.
pub fn protocol<R: rules::Layer>() -> Protocol<R> {
    Protocol::new()
        .component::<Pose>()
        .component::<Offset>()
        .component::<Velocity>()
        .component::<Body>()
        .component::<Player>()
        .component::<Tank>()
        .component::<Health>()
        .component::<Gun>()
        .component::<Shell>()
        .component::<Wreck>()
        .relation::<ChildOf>()
        .relation::<OwnedBy>()
        .resource::<Arena>()
        .resource::<State<Screen>>()
        .resource::<Steps>()
}

/// What the server says besides the state.
#[derive(Serialize, Deserialize)]
pub enum Notice {
    YouAre(Entity),
    Over {
        tick: u64,
    },
    /// The match had ended before this player first joined.
    TooLate,
}

pub fn wall_clock() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// Keeps a loop to its rate, however long each turn takes.
pub struct Metronome {
    last: Instant,
    due: Instant,
}

impl Metronome {
    pub fn new() -> Self {
        Self { last: Instant::now(), due: Instant::now() }
    }

    /// Sleeps out a turn of this length. Returns the time that really passed, which renet's timers need.
    pub fn wait(&mut self, turn: Duration) -> Duration {
        // It makes up for a few late turns, and not for a long stall.
        self.due = (self.due + turn).max(Instant::now() - 5 * turn);
        thread::sleep(self.due.saturating_duration_since(Instant::now()));
        let now = Instant::now();
        now - std::mem::replace(&mut self.last, now)
    }
}
