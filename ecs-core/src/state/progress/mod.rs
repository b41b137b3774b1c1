//! How far each schedule has come. The registry keeps it as plain data, so that a copy or a save holds it too.
//!
//! A *turn* is a frame, or for a system of the fixed phase a step. When one ends, each cursor is owed the turn's items
//! or forfeits them, and then `release` lets go of what nobody is owed.

#![forbid(unsafe_code)]

mod release;
mod schedules;
mod sources;
mod system;
mod watched;

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;
use core::time::Duration;

pub use release::{Moment, release};
pub use schedules::{Loan, Running, Schedules};
pub use sources::Sources;
pub use system::{SystemProgress, forfeit};

use crate::base::queue::{Position, Verdict, copy_with_room};

/// For how many frames items wait for a schedule that may have stopped.
pub const PATIENCE: u32 = 64;

/// When a system runs: the number of its phase, or one of the last three.
pub mod stage {
    pub const FIXED: u8 = 1;
    pub const EXIT: u8 = 6;
    pub const ENTER: u8 = 7;
    pub const EVENT: u8 = 8;
}

/// Events that a group with conditions has sent.
#[derive(Clone)]
pub struct Sent {
    pub sender: usize,
    pub queue: usize,
    pub events: Range<Position>,
}

/// One schedule's time and read positions.
#[derive(Default)]
pub struct Progress {
    pub name: String,
    pub elapsed: Duration,
    /// The time towards the next fixed step. An old save lacks it, and it then follows from `elapsed`.
    pub leftover: Option<Duration>,
    /// The time of the steps taken.
    pub stepped: Duration,
    /// How many frames have ended since one of its own.
    pub idle: u32,
    /// The `dt` of a frame that has reached `FrameEnd`: it is part of `elapsed`, and has yet to be ended.
    pub closing: Option<Duration>,
    /// Whether a state has changed, and its `on_exit` and `on_enter` systems may have yet to run.
    pub behind: bool,
    /// The systems that remember anything.
    pub systems: Vec<SystemProgress>,

    // The rest is not saved.
    /// The serial of the plan that `systems` was last matched to.
    pub plan: usize,
    /// Of the groups of that plan, in this frame: what they have sent, and whether the conditions of each last agreed.
    /// A frame in which it is restored goes on with these.
    pub sent: Vec<Sent>,
    pub agreed: Vec<bool>,
    /// The latest schedules from `Schedule::new` to have used it, the newest first.
    pub users: [usize; 8],
}

impl Progress {
    /// Reuses what it has allocated.
    fn copy_from(&mut self, source: &Self) {
        self.name.clone_from(&source.name);
        (self.elapsed, self.leftover, self.stepped) = (source.elapsed, source.leftover, source.stepped);
        (self.idle, self.closing, self.behind) = (source.idle, source.closing, source.behind);
        (self.plan, self.users) = (source.plan, source.users);
        copy_with_room(&mut self.sent, &source.sent);
        copy_with_room(&mut self.agreed, &source.agreed);
        copy_each(&mut self.systems, &source.systems, SystemProgress::copy_from);
    }

    /// Notes that an unnamed schedule is about to run. It may replace another for good, but not come back after that.
    pub fn take_over(&mut self, user: usize) -> bool {
        if self.users[1..].contains(&user) {
            self.users = [0; _];
            return false;
        }
        if self.users[0] != user {
            self.users.rotate_right(1);
            self.users[0] = user;
        }
        true
    }

    pub fn begin_frame(&mut self) {
        self.sent.clear();
        self.agreed.fill(false);
        self.systems.iter_mut().for_each(|system| system.decide(Verdict::Taken));
    }

    pub fn begin_step(&mut self) {
        let stepping = self.systems.iter_mut().filter(|system| system.stage == stage::FIXED);
        stepping.for_each(|system| system.decide(Verdict::Taken));
    }

    /// The verdicts stand, for what is sent between this step and the end of the frame.
    pub fn end_step(&mut self, step: Duration, sources: &mut dyn Sources) {
        self.stepped = self.stepped.saturating_add(step);
        for system in &mut self.systems {
            match system.stage {
                stage::FIXED => {
                    system.close_turn(sources);
                    system.pass(step);
                }
                stage::ENTER | stage::EXIT => {
                    system.cursors.iter_mut().for_each(|cursor| cursor.step_start = sources.end_of(cursor.queue));
                }
                _ => {}
            }
        }
    }

    pub fn end_frame(&mut self, dt: Duration, sources: &mut dyn Sources) {
        self.idle = 0;
        self.sent.clear();
        for system in &mut self.systems {
            if let stage::ENTER | stage::EXIT = system.stage {
                system.decide(Verdict::Skipped);
            }
            system.close_turn(sources);
            if system.stage != stage::FIXED {
                system.pass(dt);
            }
            system.decide(Verdict::Taken);
        }
    }
}

fn copy_each<T: Default>(targets: &mut Vec<T>, sources: &[T], copy: fn(&mut T, &T)) {
    targets.resize_with(sources.len(), T::default);
    targets.iter_mut().zip(sources).for_each(|(target, source)| copy(target, source));
}
