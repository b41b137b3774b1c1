//! How far each schedule has come. The registry keeps it, so that a copy of the registry rewinds it too.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::mem;
use core::num::NonZeroUsize;
use core::time::Duration;

use crate::base::queue::{Cursor, Holds, Role};
use crate::base::serial::serial;
use crate::storage::tracking::{KeptRemovals, MissedChanges, Tick};

/// One schedule's time and read positions. The lists are empty until it runs, and follow the order of adding.
#[derive(Default)]
pub struct Progress {
    pub name: String,
    pub elapsed: Duration,
    /// The `dt` of a frame that has reached `FrameEnd`: it is part of `elapsed`, and has yet to be ended.
    pub closing: Option<Duration>,
    /// Per system, the tick of its last run, if it reads events, changes or removals.
    pub ticks: Vec<Tick>,
    /// Per parameter that reads a queue.
    pub cursors: Vec<Cursor>,
    /// Per group that its conditions have paused, the elapsed time when they did.
    pub pauses: Vec<Option<Duration>>,
    /// Per system and component that it has a change filter on.
    pub missed_changes: Vec<MissedChanges>,
    /// Per `Removed` in a group that keeps removals.
    pub kept_removals: Vec<KeptRemovals>,
    /// The latest schedules from `Schedule::new` to have used it, the newest first. It is not saved.
    users: [usize; 8],
}

impl Progress {
    /// Reuses what it has allocated.
    fn copy_from(&mut self, source: &Self) {
        self.name.clone_from(&source.name);
        (self.elapsed, self.closing, self.users) = (source.elapsed, source.closing, source.users);
        self.ticks.clone_from(&source.ticks);
        self.cursors.clone_from(&source.cursors);
        self.pauses.clone_from(&source.pauses);
        copy_each(&mut self.missed_changes, &source.missed_changes, MissedChanges::copy_from);
        copy_each(&mut self.kept_removals, &source.kept_removals, KeptRemovals::copy_from);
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

    /// Forgets what each system has seen.
    pub fn start_over(&mut self) {
        self.ticks.clear();
        self.cursors.clear();
        self.missed_changes.iter_mut().for_each(MissedChanges::clear);
        self.kept_removals.iter_mut().for_each(KeptRemovals::clear);
    }
}

fn copy_each<T: Default>(targets: &mut Vec<T>, sources: &[T], copy: fn(&mut T, &T)) {
    targets.resize_with(sources.len(), T::default);
    targets.iter_mut().zip(sources).for_each(|(target, source)| copy(target, source));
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
    /// The `Dt` of the scheduled system that has the whole registry.
    lent_dt: Option<Duration>,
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
        let Some(table) = &mut self.0 else { return };
        // A frame that is closing must still end.
        table.named.retain_mut(|progress| {
            let is_named = matches!(progress.name.strip_prefix(name), Some("" | DROPPED_STEPS));
            if is_named {
                *progress =
                    Progress { name: mem::take(&mut progress.name), closing: progress.closing, ..Progress::default() };
            }
            !is_named || progress.closing.is_some()
        });
    }

    /// Takes the progress of `source`, reusing what it has allocated. Transient schedules start over.
    pub fn copy_from(&mut self, source: &Self) {
        if self.0.is_none() && source.all().is_empty() {
            return;
        }
        let table = self.0.get_or_insert_default();
        table.epoch = None;
        copy_each(&mut table.named, source.all(), Progress::copy_from);
    }

    /// Takes on the job of ending a frame that is closing.
    pub fn take_closing(&mut self) -> Option<Duration> {
        self.0.as_mut()?.named.iter_mut().find_map(|progress| progress.closing.take())
    }

    /// What the readers of a queue have yet to see.
    ///
    /// An `EventsMut` that has not run may turn out to drain the queue, or only to send, so it must not be what fills
    /// the queue. It holds firmly only if there is no reader, since the events are then for nobody else.
    pub fn holds(&self, queue: usize) -> Holds {
        let earliest = |role| {
            let cursors = self.all().iter().flat_map(|progress| &progress.cursors);
            cursors.filter(|cursor| cursor.queue == queue && cursor.role == role).map(|cursor| cursor.position).min()
        };
        let (reader, unknown) = (earliest(Role::Reader), earliest(Role::Unknown));
        let linger = self.0.as_ref().is_some_and(|table| table.watched);
        Holds { firm: reader.or(unknown), loose: reader.into_iter().chain(unknown).min(), linger }
    }

    #[inline]
    pub fn lent_dt(&self) -> Option<Duration> {
        self.0.as_ref()?.lent_dt
    }

    /// Sets the `Dt` that `Registry::run` gives, and returns what it was. A schedule has run, unless `dt` is `None`.
    #[inline]
    pub fn lend_dt(&mut self, dt: Option<Duration>) -> Option<Duration> {
        mem::replace(&mut self.0.as_mut()?.lent_dt, dt)
    }

    /// Notes a transient schedule. Its ticks and cursors hold for as long as this returns the same epoch.
    pub fn watch(&mut self, reads_queues: bool) -> Epoch {
        let table = self.0.get_or_insert_default();
        table.watched |= reads_queues;
        *table.epoch.get_or_insert_with(serial)
    }
}
