//! Where a schedule's progress is kept.

use alloc::boxed::Box;
use alloc::string::String;

use super::host::Host;
use crate::state::progress::{Progress, Schedules, Sources};

pub enum ProgressStore {
    /// In the registry, under this name.
    Registry(String),
    /// In a transient schedule, along with the epoch that its ticks and positions belong to, and whether some system
    /// has yet to hear of what a rewind removed.
    Own { progress: Box<Progress>, epoch: Option<usize>, is_behind: bool },
}

impl ProgressStore {
    pub fn transient() -> Self {
        Self::Own { progress: Default::default(), epoch: None, is_behind: false }
    }

    pub fn name(&self) -> Option<&str> {
        if let Self::Registry(name) = self { Some(name) } else { None }
    }

    pub fn is_transient(&self) -> bool {
        self.name().is_none()
    }

    pub fn find<'a>(&'a self, schedules: &'a Schedules) -> Option<&'a Progress> {
        match self {
            Self::Registry(name) => schedules.get(name),
            Self::Own { progress, .. } => Some(progress),
        }
    }

    pub fn progress<'a>(&'a mut self, host: &'a mut dyn Host) -> &'a mut Progress {
        match self {
            Self::Registry(name) => host.sources().schedules().entry(name),
            Self::Own { progress, .. } => progress,
        }
    }

    /// Borrows the progress beside the registry's queues. `work` runs no user code.
    pub fn with<T>(&mut self, host: &mut dyn Host, work: impl FnOnce(&mut Progress, &mut dyn Sources) -> T) -> T {
        match self {
            Self::Registry(name) => host.sources().with_schedules(|all, sources| work(all.entry(name), sources)),
            Self::Own { progress, .. } => work(progress, host.sources()),
        }
    }

    /// Brings a transient schedule's readers up to date with a restore, a load or another registry.
    pub fn follow_rewinds(&mut self, sources: &mut dyn Sources) {
        let Self::Own { progress, epoch, is_behind } = self else { return };
        let now = sources.schedules().epoch();
        let is_rewound = epoch.replace(now).is_some_and(|known| known != now);
        if !core::mem::take(is_behind) && !is_rewound {
            return;
        }
        for system in &mut progress.systems {
            if is_rewound {
                system.last_run = 0;
                system.missed.iter_mut().for_each(|missed| missed.masks.iter_mut().for_each(|mask| mask.clear()));
                system.seen.iter_mut().for_each(|seen| seen.is_stale = true);
            }
            for cursor in &mut system.cursors {
                let Some(positions) = sources.queue(cursor.queue).map(|queue| queue.positions()) else { continue };
                let (copied, end) = (positions.copied(), positions.end());
                if let Some(seen) = system.seen.iter().find(|seen| seen.is_stale && seen.component == cursor.queue) {
                    *is_behind = true;
                    cursor.restart_at(end);
                    sources.with_column(cursor.queue, &mut |column| cursor.kept.extend(seen.gone(column)));
                } else if is_rewound {
                    // It had not heard these, and they are part of the history that the game goes on from.
                    let unheard = cursor.wanted().map(|range| range.end.min(copied).saturating_sub(range.start));
                    let missed =
                        usize::try_from(unheard.sum::<u64>()).unwrap_or(usize::MAX).saturating_add(cursor.missed);
                    cursor.restart_at(copied);
                    cursor.missed = missed;
                }
            }
        }
    }

    /// Tells the registry what a transient schedule has yet to read.
    pub fn note_wants(&self, serial: usize, sources: &mut dyn Sources) {
        let Self::Own { progress, .. } = self else { return };
        for queue in sources.declaration().queues() {
            let cursors = progress.systems.iter().filter_map(|system| system.cursor(queue));
            if let Some(position) =
                cursors.map(|cursor| cursor.owed.first().map_or(cursor.from, |range| range.start)).min()
            {
                sources.schedules().watch(queue, serial, position);
            }
        }
    }
}
