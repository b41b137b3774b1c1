//! Where a schedule's progress is kept, and fitting it to the schedule.

use alloc::string::String;
use alloc::vec::Vec;
use core::time::Duration;

use super::host::Host;
use super::list::SystemList;
use crate::base::queue::{Cursor, Role, Span};
use crate::state::progress::{DROPPED_STEPS, Epoch, Progress, Schedules};
use crate::storage::tracking::{KeptRemovals, MissedChanges};
use crate::system::Source;

pub enum ProgressStore {
    /// In the registry, under these names.
    Registry { name: String, dropped: String },
    /// In a transient schedule, along with the epoch that it was made in.
    Own { progress: Progress, dropped: Duration, epoch: Option<Epoch> },
}

impl ProgressStore {
    pub fn named(name: String) -> Self {
        Self::Registry { dropped: name.clone() + DROPPED_STEPS, name }
    }

    pub fn transient() -> Self {
        Self::Own { progress: Progress::default(), dropped: Duration::ZERO, epoch: None }
    }

    pub fn is_transient(&self) -> bool {
        matches!(self, Self::Own { .. })
    }

    pub fn find<'a>(&'a self, schedules: &'a Schedules) -> Option<&'a Progress> {
        match self {
            Self::Registry { name, .. } => schedules.get(name),
            Self::Own { progress, .. } => Some(progress),
        }
    }

    pub fn elapsed(&self, schedules: &Schedules) -> Duration {
        self.find(schedules).map_or(Duration::ZERO, |progress| progress.elapsed)
    }

    pub fn progress<'a>(&'a mut self, host: &'a mut dyn Host) -> &'a mut Progress {
        match self {
            Self::Registry { name, .. } => host.schedules().entry(name),
            Self::Own { progress, .. } => progress,
        }
    }

    /// The time of the steps that the fixed phase did not take.
    pub fn dropped<'a>(&'a mut self, host: &'a mut dyn Host) -> &'a mut Duration {
        match self {
            Self::Registry { dropped, .. } => &mut host.schedules().entry(dropped).elapsed,
            Self::Own { dropped, .. } => dropped,
        }
    }

    /// Gives each list of the progress the entries that the list needs. The registry may be new to the schedule, or
    /// have been loaded, or have last run another schedule of this name. Returns the elapsed time.
    pub fn fit(
        &mut self,
        host: &mut dyn Host,
        list: &SystemList,
        span: fn(&mut dyn Host, &Source) -> Span,
    ) -> Duration {
        let SystemList { tasks, groups, sources, watches, keeps, .. } = list;
        let (transient, capacity) = (self.is_transient(), host.capacity());
        if let Self::Own { progress, epoch: known, .. } = self {
            let epoch = host.schedules().watch(!sources.is_empty());
            if known.replace(epoch) != Some(epoch) {
                progress.start_over();
            }
        }

        let Progress { ticks, cursors, pauses, missed_changes, kept_removals, elapsed, .. } = self.progress(host);
        let elapsed = *elapsed;
        ticks.resize(tasks.len(), 0);
        pauses.resize(groups.len(), None);
        for (nth, &id) in watches.iter().enumerate().skip(trim(missed_changes, watches, |own, &id| own.component == id))
        {
            let last_run = tasks.iter().position(|task| task.watches.contains(&nth)).map_or(0, |task| ticks[task]);
            missed_changes.push(MissedChanges::new(id, last_run, capacity));
        }
        for (nth, &id) in keeps.iter().enumerate().skip(trim(kept_removals, keeps, |own, &id| own.component == id)) {
            let last_run = tasks.iter().position(|task| task.keeps.contains(&nth)).map_or(0, |task| ticks[task]);
            kept_removals.push(KeptRemovals::new(id, last_run, capacity));
        }
        for source in &sources[trim(cursors, sources, |cursor, source| cursor.queue == source.id)..] {
            let span = span(host, source);
            let (position, role) = if transient { (span.recent, Role::Onlooker) } else { (span.kept, source.role) };
            self.progress(host).cursors.push(Cursor { queue: source.id, position, role });
        }
        elapsed
    }
}

/// Cuts a list at its first entry that is not the one wanted, and returns its length.
fn trim<T, W>(list: &mut Vec<T>, wanted: &[W], fits: impl Fn(&T, &W) -> bool) -> usize {
    list.truncate(list.iter().zip(wanted).take_while(|(entry, wanted)| fits(entry, wanted)).count());
    list.len()
}
