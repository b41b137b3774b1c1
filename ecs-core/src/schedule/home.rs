//! Where a schedule's progress is kept, and fitting it to the schedule.

use alloc::string::String;
use core::time::Duration;

use super::host::Host;
use super::roster::Roster;
use crate::base::queue::{Cursor, Span};
use crate::state::progress::{DROPPED_STEPS, Epoch, Progress, Schedules};
use crate::system::Source;

pub enum Home {
    /// In the registry, under these names.
    Registry { name: String, dropped: String },
    /// In a transient schedule, along with the epoch that it was made in.
    Own { progress: Progress, dropped: Duration, epoch: Option<Epoch> },
}

impl Home {
    pub fn named(name: String) -> Self {
        Self::Registry { dropped: name.clone() + DROPPED_STEPS, name }
    }

    pub fn transient() -> Self {
        Self::Own { progress: Progress::default(), dropped: Duration::ZERO, epoch: None }
    }

    pub fn is_transient(&self) -> bool {
        matches!(self, Self::Own { .. })
    }

    pub fn elapsed(&self, schedules: &Schedules) -> Duration {
        match self {
            Self::Registry { name, .. } => schedules.get(name).map_or(Duration::ZERO, |kept| kept.elapsed),
            Self::Own { progress, .. } => progress.elapsed,
        }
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

    /// Gives the progress a tick per job and a cursor per source. The registry may be new to the schedule, or have been
    /// loaded, or have last run another schedule of this name.
    pub fn fit(
        &mut self,
        host: &mut dyn Host,
        Roster { jobs, sources, .. }: &Roster,
        span: fn(&mut dyn Host, &Source) -> Span,
    ) {
        let transient = self.is_transient();
        if let Self::Own { progress, epoch: known, .. } = self {
            let epoch = host.schedules().watch(!sources.is_empty());
            if known.replace(epoch) != Some(epoch) {
                progress.ticks.clear();
                progress.cursors.clear();
            }
        }

        let progress = self.progress(host);
        progress.ticks.resize(jobs.len(), 0);
        let pairs = progress.cursors.iter().zip(sources);
        let fitting = pairs.take_while(|(cursor, source)| cursor.queue == source.id).count();
        progress.cursors.truncate(fitting);
        for source in &sources[fitting..] {
            let span = span(host, source);
            let position = if transient { span.recent } else { span.kept };
            self.progress(host).cursors.push(Cursor { queue: source.id, position, role: source.role });
        }
    }
}
