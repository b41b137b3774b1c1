//! All that a registry keeps for its schedules.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem;
use core::time::Duration;

use super::watched::Watched;
use super::{Progress, Sources, SystemProgress, copy_each};
use crate::base::error::Error;
use crate::base::queue::Position;
use crate::base::serial::serial;

/// It is all zeros until a schedule runs.
pub struct Schedules(pub(super) Option<Box<Table>>);

pub(super) struct Table {
    /// Sorted by name, so that nothing depends on which ran first.
    pub named: Vec<Progress>,

    // The rest is no part of the state, and a restore does not rewind it.
    /// Names a stretch of the registry's history in which time only went forward.
    epoch: usize,
    pub watched: Vec<Watched>,
    /// Whether no frame has ended yet.
    pub is_new: bool,
    running: Running,
    /// The commands that failed, for the handler of the schedule that is running.
    reports: Vec<Error>,
}

/// What a schedule tells the code that it gives the whole registry to.
#[derive(Default)]
pub struct Running {
    /// The schedule's serial and the registry's address, which show whether this is left over from before a move.
    pub owner: (usize, usize),
    pub dt: Option<Duration>,
    pub has_handler: bool,
    pub loan: Option<Box<Loan>>,
}

/// A copy of a system's place. Whatever reads through the registry goes by it, unless the registry has been rewound.
#[derive(Default)]
pub struct Loan {
    pub place: SystemProgress,
    pub epoch: usize,
}

impl Schedules {
    pub const NONE: Self = Self(None);

    fn table(&mut self) -> &mut Table {
        self.0.get_or_insert_with(|| {
            let (named, watched, running, reports) = Default::default();
            Box::new(Table { named, epoch: serial().get(), watched, is_new: true, running, reports })
        })
    }

    /// Whether any schedule has run.
    #[inline]
    pub fn any(&self) -> bool {
        self.0.is_some()
    }

    pub fn all(&self) -> &[Progress] {
        self.0.as_ref().map_or(&[], |table| &table.named)
    }

    fn find(&self, name: &str) -> Result<usize, usize> {
        self.all().binary_search_by(|progress| progress.name.as_str().cmp(name))
    }

    pub fn get(&self, name: &str) -> Option<&Progress> {
        self.find(name).ok().map(|index| &self.all()[index])
    }

    /// When each system last ran, or zero if it has not.
    #[cfg(feature = "serde")]
    pub fn last_runs(&self) -> impl Iterator<Item = u64> {
        self.all().iter().flat_map(|progress| &progress.systems).map(|system| system.last_run)
    }

    /// A schedule's progress, which starts at zero.
    pub fn entry(&mut self, name: &str) -> &mut Progress {
        let found = self.find(name);
        let named = &mut self.table().named;
        let index = found.unwrap_or_else(|index| {
            named.insert(index, Progress { name: name.into(), ..Progress::default() });
            index
        });
        &mut named[index]
    }

    /// Ends the turns of the `nth` schedule, if its frame is closing. The caller ends the frame, with this `dt`.
    pub fn close(&mut self, nth: usize, sources: &mut dyn Sources) -> Option<Duration> {
        let progress = &mut self.table().named[nth];
        progress.closing.take().inspect(|&dt| progress.end_frame(dt, sources))
    }

    pub fn note_change_of_state(&mut self) {
        self.0.iter_mut().flat_map(|table| &mut table.named).for_each(|progress| progress.behind = true);
    }

    pub fn forget(&mut self, name: &str) {
        let (Ok(index), Some(table)) = (self.find(name), &mut self.0) else { return };
        let Progress { name, closing, .. } = table.named.remove(index);
        // A frame that is closing must still end.
        if closing.is_some() {
            table.named.insert(index, Progress { name, closing, ..Progress::default() });
        }
    }

    /// Takes the progress of `source`, reusing what it has allocated, and begins an epoch.
    pub fn copy_from(&mut self, source: &Self) {
        if !self.any() && source.all().is_empty() {
            return;
        }
        let table = self.table();
        table.epoch = serial().get();
        table.watched.iter_mut().for_each(Watched::rewind);
        copy_each(&mut table.named, source.all(), Progress::copy_from);
    }

    /// Ticks and positions that are kept outside the registry hold for as long as this stays the same.
    pub fn epoch(&mut self) -> usize {
        self.table().epoch
    }

    /// Notes the first item of a queue that a transient schedule wants.
    pub fn watch(&mut self, queue: usize, schedule: usize, position: Position) {
        let watched = &mut self.table().watched;
        let index = watched.binary_search_by_key(&queue, |watched| watched.queue).unwrap_or_else(|index| {
            watched.insert(index, Watched::new(queue));
            index
        });
        watched[index].note_reader(schedule, position);
    }

    pub fn running(&mut self) -> &mut Running {
        &mut self.table().running
    }

    #[inline]
    pub fn lent_dt(&self) -> Option<Duration> {
        self.0.as_ref()?.running.dt
    }

    /// The place of the scheduled system that has the whole registry.
    #[inline]
    pub fn lent_place(&self) -> Option<&SystemProgress> {
        let table = self.0.as_ref()?;
        table.running.loan.as_ref().filter(|loan| loan.epoch == table.epoch).map(|loan| &loan.place)
    }

    /// Keeps a command's error for the running schedule's handler, or hands it back if there is none.
    pub fn report(&mut self, error: Error) -> Result<(), Error> {
        let table = self.0.as_mut().filter(|table| table.running.has_handler).ok_or(error)?;
        table.reports.push(error);
        Ok(())
    }

    /// Swaps the errors that were kept for an empty list.
    pub fn take_reports(&mut self, empty: &mut Vec<Error>) {
        if !self.table().reports.is_empty() {
            mem::swap(&mut self.table().reports, empty);
        }
    }
}
