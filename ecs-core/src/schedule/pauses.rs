//! Groups that their conditions have paused.
//!
//! Conditions are asked when their group is due. That is too seldom in two cases: time may stop, so that the group is
//! never due and holds events for ever, and a game may draw between steps that will not come. There, the conditions
//! that only look are asked out of turn.

use core::time::Duration;

use super::backlog::after_turns;
use super::calling::{call_alone, span};
use super::host::Host;
use super::list::SystemList;
use super::rate::Interval;
use super::store::ProgressStore;
use super::task::Duty;
use crate::base::queue::Role;

/// Notes whether a group took the turn that it was due, in the frame that began at `start`.
pub fn note(group: usize, start: Duration, list: &SystemList, store: &mut ProgressStore, host: &mut dyn Host) {
    let paused_at = &mut store.progress(host).pauses[group];
    *paused_at = (!list.groups[group].allowed).then(|| paused_at.unwrap_or(start));
}

/// Finds out, if it matters, whether a group that is not due in this frame is paused.
pub fn look_in_on(
    index: usize,
    frame: Interval,
    list: &mut SystemList,
    store: &mut ProgressStore,
    host: &mut dyn Host,
) {
    let group = &list.groups[index];
    let forfeits = frame.end() == frame.start && holds_any(index, list, store, host);
    if !forfeits && !group.is_blended.get() {
        return;
    }

    let (tasks, dt) = (group.tasks.clone(), group.rate.period().unwrap_or(list.stepping.step));
    let (mut allowed, mut asked_all) = (true, true);
    for task in list.tasks[tasks.clone()].iter_mut().filter(|task| task.duty == Duty::Condition) {
        if task.only_looks() {
            host.schedules().lend_dt(Some(dt));
            allowed &= call_alone(task, host, dt);
        } else {
            asked_all = false;
        }
    }
    list.groups[index].allowed = allowed;
    if asked_all || !allowed {
        note(index, frame.start, list, store, host);
    }

    if forfeits && !allowed {
        for cursor in list.cursors_of(index) {
            store.progress(host).cursors[cursor].position = span(host, &list.sources[cursor]).end;
        }
        after_turns(tasks, list, store, host);
    }
}

/// Whether some events or removals are waiting for a group.
fn holds_any(group: usize, list: &SystemList, store: &mut ProgressStore, host: &mut dyn Host) -> bool {
    list.cursors_of(group).any(|index| {
        let cursor = store.progress(host).cursors[index];
        cursor.role != Role::Sender && cursor.position < span(host, &list.sources[index]).end
    })
}
