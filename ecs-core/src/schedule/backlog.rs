//! Keeping the systems' backlogs up to date. It is done around each batch, where the registry can be borrowed whole.

use core::mem;

use super::home::Home;
use super::host::Host;
use super::roster::Roster;

/// Adds to the removals that skipped systems keep, in case they run now.
pub fn before_turns(jobs: &[usize], roster: &Roster, home: &mut Home, host: &mut dyn Host) {
    if roster.keeps.is_empty() {
        return;
    }
    // They are in the registry, so they are taken out to be used beside it. No user code runs meanwhile.
    let mut all = mem::take(&mut home.progress(host).kept_removals);
    for &job in jobs {
        for kept in all[roster.jobs[job].keeps.clone()].iter_mut().filter(|kept| kept.skipped) {
            host.with_record(kept.component, &mut |record| kept.gather(record));
        }
    }
    home.progress(host).kept_removals = all;
}

/// Takes note of which of the jobs ran, and which were skipped. There has been no structural change since.
pub fn after_turns(jobs: impl Iterator<Item = usize>, roster: &Roster, home: &mut Home, host: &mut dyn Host) {
    if roster.watches.is_empty() && roster.keeps.is_empty() {
        return;
    }
    let progress = home.progress(host);
    let (ticks, mut missed, mut kept) = (
        mem::take(&mut progress.ticks),
        mem::take(&mut progress.missed_changes),
        mem::take(&mut progress.kept_removals),
    );
    for (job, now) in jobs.map(|job| (&roster.jobs[job], ticks[job])) {
        for missed in missed[job.watches.clone()].iter_mut().filter(|missed| missed.last_run != now) {
            host.with_record(missed.component, &mut |record| missed.note_run(now, record));
        }
        for kept in &mut kept[job.keeps.clone()] {
            if kept.last_run != now {
                host.with_record(kept.component, &mut |record| kept.note_run(now, record));
            } else if !roster.groups[job.group].allowed {
                host.with_record(kept.component, &mut |record| kept.gather(record));
            }
        }
    }
    let progress = home.progress(host);
    (progress.ticks, progress.missed_changes, progress.kept_removals) = (ticks, missed, kept);
}
