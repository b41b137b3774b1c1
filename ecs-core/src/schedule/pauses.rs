//! Groups that their conditions have paused.
//!
//! Conditions are asked when their group is due. That is too seldom in two cases: time may stop, so that the group is
//! never due and holds events for ever, and a game may draw between steps that will not come. There, the conditions
//! that only look are asked out of turn.

use core::time::Duration;

use super::backlog::after_turns;
use super::calling::{call_alone, span};
use super::home::Home;
use super::host::Host;
use super::job::Duty;
use super::rate::Interval;
use super::roster::Roster;
use crate::base::queue::Role;

/// Notes whether a group took the turn that it was due, in the frame that began at `start`.
pub fn note(group: usize, start: Duration, roster: &Roster, home: &mut Home, host: &mut dyn Host) {
    let paused_at = &mut home.progress(host).pauses[group];
    *paused_at = (!roster.groups[group].allowed).then(|| paused_at.unwrap_or(start));
}

/// Finds out, if it matters, whether a group that is not due in this frame is paused.
pub fn look_in_on(index: usize, frame: Interval, roster: &mut Roster, home: &mut Home, host: &mut dyn Host) {
    let group = &roster.groups[index];
    let forfeits = frame.end() == frame.start && holds_any(index, roster, home, host);
    if !forfeits && !group.is_blended.get() {
        return;
    }

    let (jobs, dt) = (group.jobs.clone(), group.rate.period().unwrap_or(roster.stepping.step));
    let (mut allowed, mut asked_all) = (true, true);
    for job in roster.jobs[jobs.clone()].iter_mut().filter(|job| job.duty == Duty::Condition) {
        if job.only_looks() {
            host.schedules().lend_dt(Some(dt));
            allowed &= call_alone(job, host, dt);
        } else {
            asked_all = false;
        }
    }
    roster.groups[index].allowed = allowed;
    if asked_all || !allowed {
        note(index, frame.start, roster, home, host);
    }

    if forfeits && !allowed {
        for cursor in roster.cursors_of(index) {
            home.progress(host).cursors[cursor].position = span(host, &roster.sources[cursor]).end;
        }
        after_turns(jobs, roster, home, host);
    }
}

/// Whether some events or removals are waiting for a group.
fn holds_any(group: usize, roster: &Roster, home: &mut Home, host: &mut dyn Host) -> bool {
    roster.cursors_of(group).any(|index| {
        let cursor = home.progress(host).cursors[index];
        cursor.role != Role::Sender && cursor.position < span(host, &roster.sources[index]).end
    })
}
