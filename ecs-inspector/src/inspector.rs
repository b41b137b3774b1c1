use std::time::{Duration, Instant};
use std::{fmt, io};

use ecs_registry::{Loadable, Saveable, Schedule};

use crate::Game;
use crate::answer::Desk;
use crate::http::Server;
use crate::link::{self, Inbox};
use crate::session::{Locker, Playback, Session, shielded};

/// A running frame takes no further request once it has spent this long on them.
const BUDGET: Duration = Duration::from_millis(4);
/// How long a paused frame waits for requests.
const PAUSED_WAIT: Duration = Duration::from_millis(16);
const DEFAULT_MEMORY_LIMIT: usize = 256 << 20;

/// Serves the inspector's page, until it is dropped.
pub struct Inspector {
    server: Server,
    inbox: Inbox,
    playback: Playback,
    memory_limit: usize,
    /// Holds the session while a page is open.
    locker: Option<Locker>,
}

impl Inspector {
    /// Listens on a port of 127.0.0.1, or with 0 on any that is free.
    ///
    /// The token is random, unless the environment variable `ECS_INSPECTOR_TOKEN` gives one of at least 16 letters and
    /// digits. With that and a fixed port, an open page carries on when the game restarts.
    pub fn start(port: u16) -> io::Result<Self> {
        let (outbox, inbox) = link::open();
        let server = Server::start(port, outbox)?;
        Ok(Self { server, inbox, playback: Playback::default(), memory_limit: DEFAULT_MEMORY_LIMIT, locker: None })
    }

    /// The address to open in a browser. Whoever has it can read and change the game.
    pub fn url(&self) -> &str {
        self.server.url()
    }

    /// Sets the memory that the frames kept for rewinding may take. It starts at 256 MiB, and 0 turns rewinding off.
    pub fn set_memory_limit(&mut self, bytes: usize) {
        self.memory_limit = bytes;
    }

    /// Answers the page, and returns whether the game should run a frame. Call it once before each.
    ///
    /// It costs one atomic load while no page is open. While the game is paused it waits up to 16 ms, so that the loop
    /// does not spin. Closing the last page resumes the game.
    #[inline]
    pub fn frame<R: Saveable + Loadable>(&mut self, world: &mut R, schedule: &Schedule<R>) -> bool {
        self.frame_with(world, &[schedule])
    }

    /// Like [`frame`](Self::frame), for a game with several schedules. The page shows the systems of each.
    #[inline]
    pub fn frame_with<R: Saveable + Loadable>(&mut self, world: &mut R, schedules: &[&Schedule<R>]) -> bool {
        let runs = if self.inbox.is_watched() {
            self.attend(world, schedules)
        } else {
            if self.locker.is_some() {
                self.leave();
            }
            true
        };
        self.playback.frame += u64::from(runs);
        runs
    }

    #[cold]
    fn leave(&mut self) {
        // This drops the game's values in the history.
        _ = shielded(|| self.locker = None);
        self.playback.resume();
    }

    #[inline(never)]
    fn attend<R: Game>(&mut self, world: &mut R, schedules: &[&Schedule<R>]) -> bool {
        let locker = self.locker.get_or_insert_with(Locker::new);
        let mut session = locker.take::<Session<R>>().unwrap_or_default();
        session.history.set_limit(self.memory_limit);
        session.catch_up(world, schedules, self.playback.frame);

        let started = Instant::now();
        let mut desk = Desk { world, run: &self.server.run, session: &mut session, playback: &mut self.playback };
        // A step's frame runs before any later request is answered.
        while !desk.playback.is_stepping() {
            let (allowed, waits) = if desk.playback.is_paused() { (PAUSED_WAIT, true) } else { (BUDGET, false) };
            let Some(left) = allowed.checked_sub(started.elapsed()) else { break };
            let Some(job) = self.inbox.next(waits.then_some(left)) else { break };
            job.answer(|request| desk.answer(request));
        }

        let runs = self.playback.take_turn();
        if runs {
            session.meter.begin_frame(world, schedules);
        }
        locker.put(session);
        runs
    }
}

/// Leaves out the token.
impl fmt::Debug for Inspector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inspector").field("playback", &self.playback).finish_non_exhaustive()
    }
}
