//! What one system has seen, and what a turn does to that.

use alloc::string::String;
use alloc::vec::Vec;
use core::any::TypeId;
use core::mem;
use core::ops::Range;
use core::time::Duration;

use super::{Sources, copy_each, stage};
use crate::base::queue::{Cursor, Position, Role, Verdict};
use crate::storage::tracking::{MissedChanges, SeenHolders, Tick};

/// How many items of earlier turns wait for a system that may never read them. It is a count, and not a time, so that it
/// depends on neither pauses nor the frame rate.
const MAX_WAITING: Position = 1024;

#[derive(Default)]
pub struct SystemProgress {
    /// The path of its function. Closures may share one.
    pub name: String,
    /// One of [`stage`].
    pub stage: u8,
    pub last_run: Tick,
    /// Whether its conditions have refused the current turn.
    pub skipped: bool,
    /// The time of the turns in which it was skipped. Its timer goes by the schedule's time less this.
    pub paused: Duration,
    /// If it runs on entering or leaving a state: whether that was the current state when it last looked.
    pub inside: bool,
    /// In order of queue.
    pub cursors: Vec<Cursor>,
    /// For each component that it may have a change filter on.
    pub missed: Vec<MissedChanges>,

    // The rest is not saved.
    /// Tells closures of one name apart, within one run of the program.
    pub types: Option<[TypeId; 2]>,
    /// Its name in messages.
    pub short_name: &'static str,
    /// Only in a transient schedule: for each component whose removals it reads.
    pub seen: Vec<SeenHolders>,
}

impl SystemProgress {
    pub fn copy_from(&mut self, source: &Self) {
        self.name.clone_from(&source.name);
        (self.stage, self.types, self.short_name) = (source.stage, source.types, source.short_name);
        (self.skipped, self.paused, self.inside) = (source.skipped, source.paused, source.inside);
        self.copy_place_from(source);
    }

    /// Copies only what decides what is new for it.
    pub fn copy_place_from(&mut self, source: &Self) {
        self.last_run = source.last_run;
        copy_each(&mut self.cursors, &source.cursors, Cursor::copy_from);
        copy_each(&mut self.missed, &source.missed, MissedChanges::copy_from);
    }

    #[inline]
    pub fn cursor(&self, queue: usize) -> Option<&Cursor> {
        self.cursors.binary_search_by_key(&queue, |cursor| cursor.queue).ok().map(|nth| &self.cursors[nth])
    }

    /// Offers it all that its queues have, so that its run uses that up whether it reads or not.
    pub fn offer_all(&self, sources: &mut dyn Sources) {
        for cursor in &self.cursors {
            cursor.begin_run();
            cursor.reading(false).give(sources.end_of(cursor.queue));
        }
    }

    /// Takes note of a run at the tick `now`. There has been no structural change since.
    pub fn end_run(&mut self, now: Tick, sources: &dyn Sources) {
        let since = mem::replace(&mut self.last_run, now);
        self.move_cursors();
        for missed in &mut self.missed {
            sources.with_column(missed.component, &mut |column| missed.note_run(since, now, column));
        }
        for seen in &mut self.seen {
            sources.with_column(seen.component, &mut |column| seen.note_run(since, column));
        }
    }

    pub fn move_cursors(&mut self) {
        let reader = if self.stage < stage::EXIT { Role::Reader } else { Role::Occasional };
        self.cursors.iter_mut().for_each(|cursor| cursor.end_run(reader));
    }

    pub fn decide(&mut self, verdict: Verdict) {
        self.skipped = verdict == Verdict::Skipped;
        self.cursors.iter_mut().for_each(|cursor| cursor.turn = verdict);
    }

    /// Carries out the verdict on what the turn has brought.
    pub fn close_turn(&mut self, sources: &mut dyn Sources) {
        for cursor in &mut self.cursors {
            let end = sources.end_of(cursor.queue);
            match cursor.turn {
                Verdict::Taken if cursor.from < end => {
                    if let Role::Bystander | Role::Occasional = cursor.role {
                        keep_latest(cursor, MAX_WAITING, self.last_run, sources);
                    }
                    cursor.owe(end);
                }
                Verdict::Skipped => forfeit(cursor, end, self.last_run, sources),
                Verdict::Taken | Verdict::Open => {}
            }
        }
    }

    /// Counts a turn of this length.
    pub(super) fn pass(&mut self, dt: Duration) {
        if self.skipped {
            self.paused = self.paused.saturating_add(dt);
        }
    }

    /// Lets go of what waits for it in case it reads, as its schedule seems to have stopped.
    pub(super) fn stop_waiting(&mut self, sources: &mut dyn Sources) {
        for cursor in self.cursors.iter_mut().filter(|cursor| !matches!(cursor.role, Role::Reader | Role::Expected)) {
            cursor.owe(sources.end_of(cursor.queue));
            keep_latest(cursor, 0, self.last_run, sources);
        }
    }
}

/// Gives up all but the latest items that a cursor is owed. Events count as missed, and removals go as if skipped.
fn keep_latest(cursor: &mut Cursor, most: Position, last_run: Tick, sources: &dyn Sources) {
    let len = |range: &Range<Position>| range.end.saturating_sub(range.start);
    let mut excess = cursor.owed.iter().map(len).fold(0, Position::saturating_add).saturating_sub(most);
    let log = sources.log(cursor.queue).filter(|_| cursor.role.reads());
    cursor.owed.retain_mut(|range| {
        let count = excess.min(len(range));
        let lost = range.start..range.start + count;
        (range.start, excess) = (lost.end, excess - count);
        match log {
            Some(log) => cursor.kept.extend(log.between(lost.start, lost.end).filter(|gone| gone.added <= last_run)),
            None => cursor.missed = cursor.missed.saturating_add(usize::try_from(count).unwrap_or(usize::MAX)),
        }
        !range.is_empty()
    });
}

/// Passes over the items of the current turn, up to `end`.
///
/// A reader of removals takes out of the log those that it was owed, and those of the values that were there at its
/// `last_run`. So it keeps at most one more for each index, however long it is skipped.
pub fn forfeit(cursor: &mut Cursor, end: Position, last_run: Tick, sources: &dyn Sources) {
    let from = cursor.pass_to(end);
    let Some(log) = sources.log(cursor.queue).filter(|_| last_run > 0) else { return };
    let seen = log.between(from, end).filter(|removal| removal.added <= last_run);
    if !cursor.role.reads() {
        cursor.missed = cursor.missed.saturating_add(seen.count());
        return;
    }
    for range in cursor.owed.iter().chain([&(from..end)]) {
        let gone = range.end.saturating_sub(range.start) - log.positions().offsets(range).len() as Position;
        cursor.missed = cursor.missed.saturating_add(usize::try_from(gone).unwrap_or(usize::MAX));
    }
    cursor.kept.extend(cursor.owed.drain(..).flat_map(|range| log.between(range.start, range.end)).chain(seen));
}
