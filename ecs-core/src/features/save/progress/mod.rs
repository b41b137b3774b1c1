//! The section `progress`: what each scheduled system has seen, with names in place of ids.

#![forbid(unsafe_code)]
#![cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "with no schedules, it is only read past"))]

#[cfg(feature = "alloc")]
mod converting;
#[cfg(not(feature = "alloc"))]
mod discarding;

#[cfg(feature = "alloc")]
use alloc::{string::String as Text, vec::Vec as List};
use core::time::Duration;

#[cfg(feature = "alloc")]
pub use converting::{load_progress, saved_progress};
#[cfg(not(feature = "alloc"))]
use discarding::{List, Text};
use serde::{Deserialize, Serialize};

use super::bookkeeping::Count;
use super::read::Handle;

pub type SavedProgress = List<SavedSchedule>;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Schedule", deny_unknown_fields)]
pub struct SavedSchedule {
    name: Text,
    leftover: Option<Duration>,
    stepped: Duration,
    idle: u32,
    closing: Option<Duration>,
    behind: bool,
    systems: List<SavedSystem>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "System", deny_unknown_fields)]
struct SavedSystem {
    name: Text,
    stage: u8,
    last_run: Count,
    skipped: bool,
    paused: Duration,
    inside: bool,
    events: List<SavedCursor>,
    removals: List<SavedCursor>,
    /// A component, and the masks of the additions and the changes that it passed over, 32 entities to a number.
    missed: List<(Text, List<u32>, List<u32>)>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Cursor", deny_unknown_fields)]
struct SavedCursor {
    name: Text,
    role: u8,
    turn: u8,
    owed: List<(Count, Count)>,
    from: Count,
    step_start: Count,
    missed: u64,
    kept: List<(Handle, Count)>,
}
