//! Keeping the systems' backlogs up to date. It is done around each batch, where the registry can be borrowed whole.

use core::mem;

use super::host::Host;
use super::list::SystemList;
use super::store::ProgressStore;

/// Adds to the removals that skipped systems keep, in case they run now.
pub fn before_turns(tasks: &[usize], list: &SystemList, store: &mut ProgressStore, host: &mut dyn Host) {
    if list.keeps.is_empty() {
        return;
    }
    // They are in the registry, so they are taken out to be used beside it. No user code runs meanwhile.
    let mut all = mem::take(&mut store.progress(host).kept_removals);
    for &task in tasks {
        for kept in all[list.tasks[task].keeps.clone()].iter_mut().filter(|kept| kept.skipped) {
            host.with_column(kept.component, &mut |record| kept.gather(record));
        }
    }
    store.progress(host).kept_removals = all;
}

/// Takes note of which of the tasks ran, and which were skipped. There has been no structural change since.
pub fn after_turns(
    tasks: impl Iterator<Item = usize>,
    list: &SystemList,
    store: &mut ProgressStore,
    host: &mut dyn Host,
) {
    if list.watches.is_empty() && list.keeps.is_empty() {
        return;
    }
    let progress = store.progress(host);
    let (ticks, mut missed, mut kept) = (
        mem::take(&mut progress.ticks),
        mem::take(&mut progress.missed_changes),
        mem::take(&mut progress.kept_removals),
    );
    for (task, now) in tasks.map(|task| (&list.tasks[task], ticks[task])) {
        for missed in missed[task.watches.clone()].iter_mut().filter(|missed| missed.last_run != now) {
            host.with_column(missed.component, &mut |record| missed.note_run(now, record));
        }
        for kept in &mut kept[task.keeps.clone()] {
            if kept.last_run != now {
                host.with_column(kept.component, &mut |record| kept.note_run(now, record));
            } else if !list.groups[task.group].allowed {
                host.with_column(kept.component, &mut |record| kept.gather(record));
            }
        }
    }
    let progress = store.progress(host);
    (progress.ticks, progress.missed_changes, progress.kept_removals) = (ticks, missed, kept);
}
