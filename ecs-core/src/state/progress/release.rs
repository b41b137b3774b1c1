//! Letting go of the events and removals that nobody is owed.

use core::ops::Range;

use super::schedules::Table;
use super::{PATIENCE, Progress, Schedules, Sources, SystemProgress};
use crate::base::error::Holder;
use crate::base::queue::{AnyQueue, Cursor, Hold, Position, Role};

#[derive(Clone, Copy, PartialEq)]
pub enum Moment {
    FrameEnd,
    /// The frame's items stay, but those that nobody is owed give way as if it had ended.
    StepEnd,
    /// The frame's items are left alone.
    Other,
}

/// Sets aside what nobody is owed, for the caller to drop, and notes why the rest stays.
pub fn release(sources: &mut dyn Sources, moment: Moment) {
    sources.with_schedules(|schedules, sources| {
        let Some(Table { named, watched, is_new, .. }) = schedules.0.as_deref_mut() else { return };
        for progress in named.iter_mut().filter(|_| moment == Moment::FrameEnd) {
            progress.idle = progress.idle.saturating_add(1);
            for system in progress.systems.iter_mut().filter(|_| progress.idle > PATIENCE) {
                system.stop_waiting(sources);
            }
        }
        let (is_first_frame, events) = (*is_new, sources.declaration().events());
        *is_new &= moment != Moment::FrameEnd;
        for id in sources.declaration().queues() {
            let Some(queue) = sources.queue(id) else { continue };
            let marks = queue.positions().marks();
            let mut watched = watched.iter_mut().find(|watched| watched.queue == id);
            if let (Some(watched), Moment::FrameEnd) = (&mut watched, moment) {
                watched.end_frame(marks.frame_start);
            }
            // A transient schedule is unknown until it runs, which is usually just after the first frame. That frame's
            // events stay in case one comes, if nobody can tell when they are dropped.
            let lingers = is_first_frame && events.contains(&id) && !queue.needs_drop();
            let unwatched = if lingers { marks.frame_start } else { Position::MAX };
            let spent = watched.map_or(unwatched, |watched| watched.oldest());
            match moment {
                Moment::FrameEnd => sort_out(queue, id, named, marks.end, spent),
                Moment::StepEnd => sort_out(queue, id, named, marks.end, spent.min(marks.frame_start)),
                Moment::Other => sort_out(queue, id, named, marks.frame_start, spent),
            }
        }
    });
}

/// Goes through the items before `end`. Of those that nobody is owed, the ones from `spent` on stay.
fn sort_out(queue: &mut dyn AnyQueue, id: usize, named: &[Progress], end: Position, spent: Position) {
    let (mut at, mut holder) = (queue.positions().next_held(0), None);
    while at < end {
        // For each hold: how far the claims that cover `at` reach, and where the next one starts.
        let (mut reach, mut next) = ([at; 3], [end; 3]);
        for (range, hold, reader) in claims(named, id).chain([(spent..Position::MAX, Hold::Spent, None)]) {
            if range.contains(&at) {
                reach[hold as usize] = reach[hold as usize].max(range.end);
                holder = holder.or(reader.filter(|_| hold == Hold::Firm));
            } else if range.start > at {
                next[hold as usize] = next[hold as usize].min(range.start);
            }
        }
        let hold = [Hold::Firm, Hold::Loose, Hold::Spent].into_iter().find(|&hold| reach[hold as usize] > at);
        let (stronger, reach) = hold.map_or((0, end), |hold| (hold as usize + 1, reach[hold as usize].min(end)));
        let until = next[stronger..].iter().copied().fold(reach, Position::min);
        match hold {
            Some(hold) => queue.positions_mut().hold(at..until, hold),
            None => queue.take(at..until),
        }
        at = queue.positions().next_held(until);
    }
    let holder = holder.map(|(progress, system)| Holder::new(system.short_name, &progress.name));
    queue.positions_mut().set_holder(holder);
}

type Reader<'a> = (&'a Progress, &'a SystemProgress);

/// The positions of a queue that each system wants, and how firmly.
fn claims(named: &[Progress], id: usize) -> impl Iterator<Item = (Range<Position>, Hold, Option<Reader<'_>>)> + Clone {
    let systems = named.iter().flat_map(|progress| progress.systems.iter().map(move |system| (progress, system)));
    let cursors = systems.filter_map(move |reader| Some((reader, reader.1.cursor(id)?)));
    // An `EventsMut` that has not run may turn out only to send, so it must not be what fills a queue that is read.
    let firm =
        if cursors.clone().any(|(_, cursor)| cursor.role == Role::Reader) { Role::Reader } else { Role::Expected };
    cursors.flat_map(move |(reader, cursor): (_, &Cursor)| {
        let hold = if cursor.role == firm { Hold::Firm } else { Hold::Loose };
        cursor.wanted().map(move |range| (range, hold, Some(reader)))
    })
}

impl Schedules {
    /// Whether a reader is owed an item.
    pub fn is_owed(&self, queue: usize, position: Position) -> bool {
        claims(self.all(), queue).any(|(range, hold, _)| hold == Hold::Firm && range.contains(&position))
    }
}
