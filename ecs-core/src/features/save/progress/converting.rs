//! Between a registry's progress and a save's.

use alloc::vec::Vec;
use core::ops::Range;

use super::{SavedCursor, SavedProgress, SavedSchedule, SavedSystem};
use crate::base::mask::{BITS, Word};
use crate::base::queue::{Cursor, Removal, Role, Verdict};
use crate::declare::{Declaration, Declared};
use crate::features::save::bookkeeping::{Count, Horizon};
use crate::features::save::error::Fault;
use crate::features::save::read::Handle;
use crate::state::Core;
use crate::state::progress::{Progress, Schedules, SystemProgress};
use crate::storage::tracking::MissedChanges;

/// How many numbers of a saved mask make a word.
const PIECES: usize = BITS / 32;

/// What the conversions need of a registry, so that they are not compiled again for each.
struct Context {
    declaration: &'static Declaration,
}

pub fn saved_progress<R: Declared>(core: &Core<R>) -> SavedProgress {
    Context { declaration: &R::DECLARATION }.save(&core.schedules, Horizon::of(core))
}

/// What concerns an item that the registry lacks, or does not track, is dropped.
pub fn load_progress<R: Declared>(core: &mut Core<R>, progress: SavedProgress) -> Result<(), Fault> {
    Context { declaration: &R::DECLARATION }.load(&mut core.schedules, progress)
}

impl Context {
    fn save(&self, schedules: &Schedules, horizon: Horizon) -> SavedProgress {
        // These patterns name every field, so that a new one cannot be left out of saves by mistake.
        let schedules = schedules.all().iter().map(|progress| {
            let Progress {
                ref name,
                leftover,
                stepped,
                idle,
                closing,
                behind,
                ref systems,
                elapsed: _,
                plan: _,
                users: _,
            } = *progress;
            let systems = systems.iter().map(|system| self.save_system(system, horizon)).collect();
            SavedSchedule { name: name.clone(), leftover, stepped, idle, closing, behind, systems }
        });
        schedules.collect()
    }

    fn save_system(&self, system: &SystemProgress, horizon: Horizon) -> SavedSystem {
        let SystemProgress {
            ref name,
            stage,
            last_run,
            skipped,
            paused,
            inside,
            ref cursors,
            ref missed,
            types: _,
            short_name: _,
            seen: _,
        } = *system;
        let cursors = |ids: Range<usize>| {
            let cursors = cursors.iter().filter(|cursor| ids.contains(&cursor.queue));
            cursors.map(|cursor| self.save_cursor(cursor, horizon)).collect()
        };
        let missed = missed.iter().map(|missed| {
            let [added, changed] = missed.masks.each_ref().map(|mask| save_mask(mask));
            (self.declaration.items[missed.component].name.into(), added, changed)
        });
        SavedSystem {
            name: name.clone(),
            stage,
            last_run: Count(last_run),
            skipped,
            paused,
            inside,
            events: cursors(self.declaration.events()),
            removals: cursors(self.declaration.components()),
            missed: missed.collect(),
        }
    }

    fn save_cursor(&self, cursor: &Cursor, horizon: Horizon) -> SavedCursor {
        let Cursor { queue, role, turn, ref owed, from, missed, ref kept, step_start, receipt: _ } = *cursor;
        SavedCursor {
            name: self.declaration.items[queue].name.into(),
            role: role as u8,
            turn: turn as u8,
            owed: owed.iter().map(|range| (Count(range.start), Count(range.end))).collect(),
            from: Count(from),
            step_start: Count(step_start),
            missed: missed as u64,
            kept: kept.iter().map(|removal| (Handle(removal.entity), Count(horizon.shorten(removal.added)))).collect(),
        }
    }

    fn load(&self, schedules: &mut Schedules, mut saved: SavedProgress) -> Result<(), Fault> {
        // The registry's list is slow to fill in any other order.
        saved.sort_by(|a, b| a.name.cmp(&b.name));
        for SavedSchedule { name, leftover, stepped, idle, closing, behind, systems } in saved {
            let progress = schedules.entry(&name);
            (progress.leftover, progress.stepped, progress.idle, progress.closing) = (leftover, stepped, idle, closing);
            progress.behind = behind;
            let systems = systems.into_iter().map(|system| self.load_system(system));
            progress.systems = systems.collect::<Option<_>>().ok_or(Fault::Progress)?;
        }
        Ok(())
    }

    fn load_system(&self, saved: SavedSystem) -> Option<SystemProgress> {
        let SavedSystem { name, stage, last_run: Count(last_run), skipped, paused, inside, .. } = saved;
        let event = |name: &str| self.declaration.find(name, self.declaration.events());
        let tracked = |name: &str| {
            self.declaration
                .find(name, self.declaration.components())
                .filter(|&id| self.declaration.queues().any(|queue| queue == id))
        };
        let events = saved.events.iter().filter_map(|cursor| Some(load_cursor(event(&cursor.name)?, cursor)));
        let removals = saved.removals.iter().filter_map(|cursor| Some(load_cursor(tracked(&cursor.name)?, cursor)));
        let mut cursors: Vec<_> = events.chain(removals).collect::<Option<_>>()?;
        cursors.sort_by_key(|cursor| cursor.queue);
        cursors.dedup_by_key(|cursor| cursor.queue);
        let missed = saved.missed.iter().filter_map(|(name, added, changed)| {
            Some(MissedChanges { component: tracked(name)?, masks: [added, changed].map(|mask| load_mask(mask)) })
        });
        let mut missed: Vec<_> = missed.collect();
        missed.sort_by_key(|missed| missed.component);
        Some(SystemProgress { name, stage, last_run, skipped, paused, inside, cursors, missed, ..Default::default() })
    }
}

fn load_cursor(queue: usize, saved: &SavedCursor) -> Option<Cursor> {
    let bounds = saved.owed.iter().flat_map(|(start, end)| [start.0, end.0]).chain([saved.from.0]);
    bounds.is_sorted().then_some(Cursor {
        queue,
        owed: saved.owed.iter().map(|(start, end)| start.0..end.0).collect(),
        from: saved.from.0,
        step_start: saved.step_start.0,
        role: *Role::ALL.get(usize::from(saved.role))?,
        turn: *Verdict::ALL.get(usize::from(saved.turn))?,
        missed: saved.missed.try_into().unwrap_or(usize::MAX),
        kept: saved.kept.iter().map(|&(Handle(entity), Count(added))| Removal { entity, added }).collect(),
        ..Cursor::default()
    })
}

/// Without the zeros at its end.
fn save_mask(mask: &[Word]) -> Vec<u32> {
    let pieces = |&bits: &Word| (0..PIECES).map(move |piece| (bits >> (32 * piece)) as u32);
    let mut saved: Vec<u32> = mask.iter().flat_map(pieces).collect();
    saved.truncate(saved.iter().rposition(|&piece| piece != 0).map_or(0, |last| last + 1));
    saved
}

fn load_mask(saved: &[u32]) -> Vec<Word> {
    let word = |pieces: &[u32]| pieces.iter().enumerate().map(|(at, &piece)| (piece as Word) << (32 * at)).sum();
    saved.chunks(PIECES).map(word).collect()
}
