//! Fitting a progress to a schedule. A save, or another build of the schedule, may have made it.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::mem;

use super::group::When;
use super::host::Host;
use super::list::SystemList;
use super::pairing::pair;
use super::plan::Plan;
use super::store::ProgressStore;
use super::task::{Duty, Task};
use crate::base::mask::BITS;
use crate::base::queue::{Cursor, Hold, Role};
use crate::base::sorted::find_or_insert;
use crate::declare::Declaration;
use crate::state::progress::{Sources, SystemProgress, stage};
use crate::storage::tracking::{MissedChanges, SeenHolders};
use crate::system::Source;

/// Gives the progress an entry for each slot, and drops the others.
pub fn fit(list: &SystemList, plan: &Plan, store: &mut ProgressStore, host: &mut dyn Host) {
    store.follow_rewinds(host.sources());
    let progress = store.progress(host);
    if progress.plan == plan.serial {
        return;
    }
    let has_run = progress.plan != 0 || !progress.elapsed.is_zero() || !progress.systems.is_empty();
    let (is_transient, declaration) = (store.is_transient(), host.sources().declaration());
    let mut wanted = Vec::new();
    for task in list.tasks.iter().filter(|task| task.slot.is_some()) {
        // A state was entered when the schedule first ran, even if this system was not there to see it.
        let inside = has_run && list.groups[task.group].when.state().is_some_and(|value| (value.is_current)(host));
        wanted.push(SystemProgress { inside, ..entry_for(task, list, declaration) });
    }
    wanted.extend(plan.closures.map(|_| SystemProgress {
        name: "(queued closures)".into(),
        stage: stage::FIXED,
        cursors: declaration.queues().map(|queue| Cursor { queue, ..Cursor::default() }).collect(),
        ..SystemProgress::default()
    }));

    store.with(host, |progress, sources| {
        let found = pair(&wanted, mem::take(&mut progress.systems));
        for (entry, old) in wanted.iter_mut().zip(found) {
            // Closures of one name may pair up wrongly, so the old entry is believed only if a change may be waiting.
            if let Some(old) = old.as_ref().filter(|old| old.stage == entry.stage && (progress.behind || is_transient))
            {
                entry.inside = old.inside;
            }
            carry_over(entry, old, is_transient, sources);
        }
        for (task, slot) in list.tasks.iter().filter_map(|task| Some((task, task.slot?))) {
            let group = &list.groups[task.group];
            reserve(
                &mut wanted[slot],
                !group.conditions.is_empty() || group.when.phase().is_none(),
                is_transient,
                sources,
            );
        }
        (progress.systems, progress.plan) = (wanted, plan.serial);
        progress.agreed = list.turns.iter().map(|turn| turn.is_allowed).collect();
        progress.sent.clear();
        progress.sent.reserve(8 * list.groups.iter().filter(|group| !group.conditions.is_empty()).count());
        if progress.leftover.is_none() {
            let leftover = *progress.leftover.insert(list.stepping.remainder(progress.elapsed));
            progress.stepped = progress.stepped.saturating_sub(leftover);
        }
    });
}

/// The entry of a task that has seen nothing.
fn entry_for(task: &Task, list: &SystemList, declaration: &Declaration) -> SystemProgress {
    let when = &list.groups[task.group].when;
    let (reader, unknown) =
        if when.phase().is_some() { (Role::Reader, Role::Expected) } else { (Role::Occasional, Role::Bystander) };
    let (mut cursors, mut missed) = (Vec::new(), Vec::new());
    let mut read = |queue, role| {
        find_or_insert(&mut cursors, |cursor| cursor.queue, Cursor { queue, ..Cursor::default() }).role = role
    };
    let mut watch = |component| {
        find_or_insert(&mut missed, |missed| missed.component, MissedChanges { component, ..MissedChanges::default() });
    };
    for single in &task.singles {
        match single.source {
            Some(Source::Events(id) | Source::Removals(id)) => read(id, reader),
            Some(Source::EventsMut(id)) => read(id, unknown),
            Some(Source::Stamp) | None => {}
        }
        single.access.watched().for_each(&mut watch);
    }
    for id in declaration.queues().filter(|_| task.takes_registry()) {
        read(id, unknown.min(Role::Possible));
        if declaration.components().contains(&id) {
            watch(id);
        }
    }
    if let (&When::Event(id, _), false) = (when, task.duty == Duty::Condition) {
        read(id, Role::Reader);
    }

    // One condition often guards many groups, so it goes by its group too.
    let (own, first) = (&task.system, &list.systems_of(task.group)[0].system);
    let (name, guarded): (String, _) = if task.duty == Duty::Condition {
        (format!("{} if {}", first.path, own.path), first)
    } else {
        (own.path.into(), own)
    };
    SystemProgress {
        name,
        stage: when.stage(),
        cursors,
        missed,
        types: Some([own.type_id, guarded.type_id]),
        short_name: task.name,
        ..SystemProgress::default()
    }
}

/// Fills an entry from its old one. What that lacks starts as in a first run.
fn carry_over(entry: &mut SystemProgress, old: Option<SystemProgress>, is_transient: bool, sources: &mut dyn Sources) {
    let mut old = old.unwrap_or_default();
    if old.stage == entry.stage {
        entry.paused = old.paused;
    }
    (entry.last_run, entry.skipped) = (old.last_run.min(sources.clock().past), old.skipped);
    entry.seen = old.seen;
    for cursor in &mut entry.cursors {
        let is_event = sources.log(cursor.queue).is_none();
        let Some(positions) = sources.queue(cursor.queue).map(|queue| queue.positions()) else { continue };
        let Some(own) = old.cursors.iter_mut().find(|own| own.queue == cursor.queue) else {
            let since_rewind = positions.copied().min(positions.marks().frame_start);
            cursor.from = match (is_transient, is_event) {
                // Those that are gone count as missed.
                (true, true) => since_rewind,
                (true, false) => positions.first_for_newcomer(Hold::Spent).max(since_rewind),
                (false, _) => positions.first_for_newcomer(Hold::Firm),
            };
            continue;
        };
        let role = if old.stage == entry.stage && !cursor.role.reads() { own.role } else { cursor.role };
        *cursor = Cursor { role, from: own.from.min(positions.end()), ..mem::take(own) };
    }
    for missed in &mut entry.missed {
        if let Some(own) = old.missed.iter_mut().find(|own| own.component == missed.component) {
            mem::swap(missed, own);
        }
    }
}

/// Allocates now what a frame could need later.
fn reserve(entry: &mut SystemProgress, may_be_skipped: bool, is_transient: bool, sources: &dyn Sources) {
    let capacity = sources.capacity();
    for mask in entry.missed.iter_mut().flat_map(|missed| &mut missed.masks) {
        mask.reserve_exact(capacity.div_ceil(BITS).saturating_sub(mask.len()));
    }
    for cursor in &mut entry.cursors {
        cursor.owed.reserve(4);
        if cursor.role.reads() && sources.log(cursor.queue).is_some() && (may_be_skipped || is_transient) {
            cursor.kept.reserve_exact(capacity.saturating_sub(cursor.kept.len()));
        }
        if is_transient
            && sources.log(cursor.queue).is_some()
            && !entry.seen.iter().any(|seen| seen.component == cursor.queue)
        {
            entry.seen.push(SeenHolders::new(cursor.queue, capacity));
        }
    }
}
