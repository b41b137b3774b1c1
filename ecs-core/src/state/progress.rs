//! How far each schedule has come. The registry keeps it, so that a copy of the registry rewinds it too.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::num::NonZeroUsize;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use core::time::Duration;

use crate::base::queue::{Cursor, Position, Role};
use crate::storage::tracking::Tick;

/// One schedule's time and read positions. The lists are empty until it runs, and follow the order of adding.
#[derive(Default)]
pub struct Progress {
    pub name: String,
    pub elapsed: Duration,
    /// Per system, the tick of its last run.
    pub ticks: Vec<Tick>,
    /// Per parameter that reads a queue.
    pub cursors: Vec<Cursor>,
}

/// Added to a schedule's name, it names an entry whose elapsed time is that of the steps that the fixed phase dropped.
/// As an entry of its own, it is copied and saved like any other.
pub const DROPPED_STEPS: &str = " (dropped steps)";

/// Names a stretch of one registry's history in which time only went forward.
pub type Epoch = NonZeroUsize;

/// The progress of every schedule that has run on a registry. It is all zeros until one does.
pub struct Schedules(Option<Box<Table>>);

#[derive(Default)]
struct Table {
    /// Sorted by name, so that nothing depends on which ran first.
    named: Vec<Progress>,
    /// Given out when a transient schedule asks, and withdrawn by a restore or a load.
    epoch: Option<Epoch>,
    /// Whether a transient schedule reads a queue.
    watched: bool,
}

impl Schedules {
    pub const NONE: Self = Self(None);

    pub fn all(&self) -> &[Progress] {
        self.0.as_ref().map_or(&[], |table| &table.named)
    }

    fn find(&self, name: &str) -> Result<usize, usize> {
        self.all().binary_search_by(|progress| progress.name.as_str().cmp(name))
    }

    pub fn get(&self, name: &str) -> Option<&Progress> {
        self.find(name).ok().map(|index| &self.all()[index])
    }

    /// A schedule's progress, which starts at zero.
    pub fn entry(&mut self, name: &str) -> &mut Progress {
        let found = self.find(name);
        let named = &mut self.0.get_or_insert_default().named;
        let index = found.unwrap_or_else(|index| {
            named.insert(index, Progress { name: name.into(), ..Progress::default() });
            index
        });
        &mut named[index]
    }

    pub fn forget(&mut self, name: &str) {
        if let Some(table) = &mut self.0 {
            table.named.retain(|progress| !matches!(progress.name.strip_prefix(name), Some("" | DROPPED_STEPS)));
        }
    }

    /// Takes the progress of `source`, reusing what it has allocated. Transient schedules start over.
    pub fn copy_from(&mut self, source: &Self) {
        if self.0.is_none() && source.all().is_empty() {
            return;
        }
        let table = self.0.get_or_insert_default();
        table.epoch = None;
        table.named.resize_with(source.all().len(), Progress::default);
        for (target, source) in table.named.iter_mut().zip(source.all()) {
            target.name.clone_from(&source.name);
            target.elapsed = source.elapsed;
            target.ticks.clone_from(&source.ticks);
            target.cursors.clone_from(&source.cursors);
        }
    }

    /// The first position in a queue that a reader has yet to see.
    ///
    /// An `EventsMut` that has not run may turn out to drain the queue, or only to send. It is taken for a reader if
    /// there is no other, since the events are then for nobody else.
    pub fn needed(&self, queue: usize) -> Option<Position> {
        let earliest = |role| {
            let cursors = self.all().iter().flat_map(|progress| &progress.cursors);
            cursors.filter(|cursor| cursor.queue == queue && cursor.role == role).map(|cursor| cursor.position).min()
        };
        earliest(Role::Reader).or_else(|| earliest(Role::Unknown))
    }

    /// Whether the last frame's events and removals should linger for a transient schedule.
    pub fn is_watched(&self) -> bool {
        self.0.as_ref().is_some_and(|table| table.watched)
    }

    /// Notes a transient schedule. Its ticks and cursors hold for as long as this returns the same epoch.
    pub fn watch(&mut self, reads_queues: bool) -> Epoch {
        let table = self.0.get_or_insert_default();
        table.watched |= reads_queues;
        *table.epoch.get_or_insert_with(new_epoch)
    }
}

fn new_epoch() -> Epoch {
    static ISSUED: AtomicUsize = AtomicUsize::new(0);
    #[cfg(target_has_atomic = "ptr")]
    let issued = ISSUED.fetch_add(1, Relaxed);
    #[cfg(not(target_has_atomic = "ptr"))]
    let issued = ISSUED.load(Relaxed);
    #[cfg(not(target_has_atomic = "ptr"))]
    ISSUED.store(issued.wrapping_add(1), Relaxed);
    Epoch::MIN.saturating_add(issued)
}
