//! Snapshots of the recent frames.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use ecs_registry::{Comparison, Differences, Entity, Introspect, Snapshot};

use super::footprint::{Footprint, fits_on_stack};
use super::shielded;
use crate::Game;
use crate::protocol::Answer;

/// Ten seconds at 60 frames a second.
pub const MOST_FRAMES: usize = 600;
/// The most differences that are listed between two frames.
const MOST_CHANGES: usize = 20_000;
/// A longer value shows only the part where it changed.
const LONGEST_VALUE: usize = 2000;

struct Moment<R: Game> {
    frame: u64,
    snapshot: Box<Snapshot<R>>,
    footprint: Footprint,
}

pub struct History<R: Game> {
    /// Of consecutive frames, the oldest first.
    moments: VecDeque<Moment<R>>,
    limit: usize,
    recording: bool,
    /// Why the last frame could not be kept.
    obstacle: Option<String>,
    /// The last two frames that were compared, and the search, since the page asks for a screenful at a time.
    compared: Option<([u64; 2], String, Differences)>,
}

impl<R: Game> History<R> {
    pub fn new() -> Self {
        Self { moments: VecDeque::new(), limit: 0, recording: true, obstacle: None, compared: None }
    }

    pub fn frames(&self) -> Option<RangeInclusive<u64>> {
        Some(self.moments.front()?.frame..=self.moments.back()?.frame)
    }

    pub fn footprint(&self) -> Footprint {
        self.moments.iter().map(|moment| moment.footprint).sum()
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn set_limit(&mut self, bytes: usize) {
        self.limit = bytes;
    }

    pub fn obstacle(&self) -> Option<&str> {
        self.obstacle.as_deref()
    }

    pub fn is_recording(&self) -> bool {
        self.recording
    }

    pub fn set_recording(&mut self, on: bool) {
        self.recording = on;
    }

    /// Keeps the state as that of `frame`, in place of that frame and any later ones.
    pub fn record(&mut self, world: &R, frame: u64) {
        self.obstacle = shielded(|| self.try_record(world, frame)).flatten().err();
        if self.obstacle.is_some() || !self.recording {
            _ = shielded(|| self.moments.clear());
            self.compared = None;
        }
    }

    fn try_record(&mut self, world: &R, frame: u64) -> Result<(), String> {
        check_restorable::<R>()?;
        if !self.recording {
            return Ok(());
        }
        self.compared.take_if(|(frames, ..)| frames.iter().any(|&compared| compared >= frame));
        self.moments.truncate(self.moments.partition_point(|moment| moment.frame < frame));

        let footprint = Footprint::of(world);
        if !(footprint + footprint).is_within(self.limit) {
            let [frame, limit] = [footprint.used, self.limit].map(|bytes| bytes as f64 / f64::from(1 << 20));
            return Err(format!(
                "two frames of {frame:.1} MiB do not fit in the limit of {limit:.1} MiB; raise it with `set_memory_limit`"
            ));
        }
        let (mut total, mut spare) = (self.footprint() + footprint, None);
        while self.moments.len() >= MOST_FRAMES || !total.is_within(self.limit) {
            let Some(oldest) = self.moments.pop_front() else { break };
            total = total - oldest.footprint;
            spare = Some(oldest);
        }
        // A snapshot that is filled again keeps the memory that it had, so it counts as the larger of the two.
        let reused = spare.map(|spare| (spare.footprint.max(footprint), spare.snapshot));
        let moment = match reused.filter(|(larger, _)| larger.used / 2 < footprint.used) {
            Some((larger, mut snapshot)) if (total - footprint + larger).is_within(self.limit) => {
                world.refill_snapshot(&mut snapshot);
                Moment { frame, snapshot, footprint: larger }
            }
            _ => Moment { frame, snapshot: boxed_snapshot(world), footprint },
        };
        self.moments.push_back(moment);
        Ok(())
    }

    fn snapshot(&self, frame: u64) -> Answer<&Snapshot<R>> {
        let found = self.moments.iter().find(|moment| moment.frame == frame);
        found.map(|moment| &*moment.snapshot).ok_or_else(|| match (self.frames(), self.obstacle()) {
            (Some(kept), _) => {
                format!("frame {frame} is not kept; choose from {} to {}", kept.start(), kept.end()).into()
            }
            (None, obstacle) => obstacle.unwrap_or("no frame is kept; turn recording on").into(),
        })
    }

    /// A frame's snapshot, to restore.
    pub fn find(&self, frame: u64) -> Answer<&Snapshot<R>> {
        check_restorable::<R>()?;
        self.snapshot(frame)
    }

    /// The differences that a search finds: by a handle, a slot, or a part of a name.
    pub fn compare(&mut self, frames: [u64; 2], search: String) -> Answer<&Differences> {
        if let Some(known) = self.compared.take_if(|known| known.0 == frames && known.1 == search) {
            return Ok(&self.compared.insert(known).2);
        }
        let [from, to] = frames;
        let (before, after) = (self.snapshot(from)?, self.snapshot(to)?);
        if from > to {
            return Err(format!("frame {from} comes after frame {to}; compare from the earlier one").into());
        }
        let all = Comparison { most: MOST_CHANGES, longest: LONGEST_VALUE, ..Comparison::default() };
        let differences = match (search.parse::<Entity>(), search.parse()) {
            (Ok(wanted), _) => Comparison { entities: &|entity| entity == Some(wanted), ..all }.of(before, after),
            (_, Ok(slot)) => {
                Comparison { entities: &|entity| entity.map(Entity::index) == Some(slot), ..all }.of(before, after)
            }
            _ => Comparison { names: &|name| name.to_lowercase().contains(&search), ..all }.of(before, after),
        };
        Ok(&self.compared.insert((frames, search, differences)).2)
    }
}

fn check_restorable<R: Game>() -> Result<(), String> {
    fits_on_stack::<R>()?;
    let why = "the registry cannot be restored; make each component, resource and event `Clone` or `#[transient]`";
    if R::is_restorable() { Ok(()) } else { Err(why.into()) }
}

/// Apart, so that only a call that gets here takes stack for a registry.
#[inline(never)]
fn boxed_snapshot<R: Game>(world: &R) -> Box<Snapshot<R>> {
    Box::new(world.snapshot_if_restorable().expect("it was checked"))
}
