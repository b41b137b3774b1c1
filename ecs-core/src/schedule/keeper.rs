//! Where a schedule's progress is kept, and fitting it to the schedule.

use alloc::string::String;
use core::time::Duration;

use super::job::Job;
use crate::base::queue::Cursor;
use crate::declare::Declared;
use crate::state::progress::{Epoch, Progress};
use crate::state::{core_mut, core_of};
use crate::system::Source;

pub enum Keeper {
    /// In the registry, under this name.
    Registry(String),
    /// In a transient schedule, along with the epoch that it was made in.
    Own(Progress, Option<Epoch>),
}

impl Keeper {
    pub fn elapsed<R: Declared>(&self, registry: &R) -> Duration {
        match self {
            Self::Registry(name) => core_of(registry).schedules.get(name).map_or(Duration::ZERO, |kept| kept.elapsed),
            Self::Own(progress, _) => progress.elapsed,
        }
    }

    pub fn progress<'a, R: Declared>(&'a mut self, registry: &'a mut R) -> &'a mut Progress {
        match self {
            Self::Registry(name) => core_mut(registry).schedules.entry(name),
            Self::Own(progress, _) => progress,
        }
    }

    /// Gives the progress a tick per job and a cursor per source. The registry may be new to the schedule, or have been
    /// loaded, or have last run another schedule of this name.
    pub fn fit<R: Declared>(&mut self, registry: &mut R, jobs: &[Job<R>], sources: &[Source<R>]) {
        let transient = matches!(self, Self::Own(..));
        if let Self::Own(progress, known) = self {
            let epoch = core_mut(registry).schedules.watch(!sources.is_empty());
            if known.replace(epoch) != Some(epoch) {
                progress.ticks.clear();
                progress.cursors.clear();
            }
        }

        let progress = self.progress(registry);
        progress.ticks.resize(jobs.len(), 0);
        let pairs = progress.cursors.iter().zip(sources);
        let fitting = pairs.take_while(|(cursor, source)| cursor.queue == source.id).count();
        progress.cursors.truncate(fitting);
        for source in &sources[fitting..] {
            // SAFETY: the whole registry is borrowed exclusively.
            let span = unsafe { (source.span)(registry) };
            let position = if transient { span.recent } else { span.kept };
            self.progress(registry).cursors.push(Cursor { queue: source.id, position, role: source.role });
        }
    }
}
