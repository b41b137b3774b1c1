//! One system or condition in a schedule.

use alloc::boxed::Box;
use core::ops::Range;

use super::group::Group;
use super::stopwatch::Stopwatch;
use super::systems::{Call, Erased};
use crate::base::queue::Cursor;
use crate::declare::access::Access;
use crate::storage::tracking::{Tick, Window};
use crate::system::{Context, Source};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A system that is `Send`, as its parameters are.
    Shared,
    /// A system that stays on the calling thread.
    Local,
    /// A condition. It stays on the calling thread too.
    Condition,
}

pub struct Job<R: 'static> {
    function: Box<dyn Call<R>>,
    pub name: &'static str,
    pub kind: Kind,
    pub group: usize,
    /// Per parameter.
    pub access: &'static [Access],
    /// Its part of the schedule's cursors.
    pub cursors: Range<usize>,
    queues: &'static [Option<Source<R>>],
    pub stopwatch: Stopwatch,
}

impl<R> Job<R> {
    pub fn new(system: Erased<R>, kind: Kind, group: usize, first_cursor: usize) -> Self {
        let Erased { function, path, access, queues } = system;
        let cursors = first_cursor..first_cursor + queues.iter().flatten().count();
        Self { function, name: short_name(path), kind, group, access, cursors, queues, stopwatch: Stopwatch::default() }
    }

    /// The queue of each of its cursors.
    pub fn sources(&self) -> impl Iterator<Item = &'static Source<R>> + use<R> {
        self.queues.iter().flatten()
    }

    pub fn takes_registry(&self) -> bool {
        self.access.iter().any(Access::is_whole)
    }

    pub fn is_exclusive(&self) -> bool {
        self.access.iter().any(Access::is_exclusive)
    }

    /// Whether it is called in this turn of its group. Every condition is, so that none falls behind on its events.
    #[inline]
    pub fn is_called(&self, group: &Group) -> bool {
        group.dt.is_some() && (group.allowed || self.kind == Kind::Condition)
    }

    /// Takes its turn at the tick `now`, and returns whether the rest of its group may run.
    ///
    /// # Safety
    ///
    /// As for `System::call_system`. Unless it is `Kind::Shared`, this is the thread that the schedule is on.
    #[inline]
    pub unsafe fn take_turn(
        &mut self,
        registry: *mut R,
        group: &Group,
        now: Tick,
        last_run: &mut Tick,
        cursors: &mut [Cursor],
    ) -> bool {
        let Some(dt) = group.dt else { return true };
        if !self.is_called(group) {
            for (cursor, source) in cursors.iter_mut().zip(self.sources()) {
                // SAFETY: the caller's; its access covers the queues that it reads.
                cursor.position = unsafe { (source.span)(registry) }.end;
            }
            return true;
        }
        #[cfg(feature = "tracing")]
        let _span = tracing::info_span!("system", name = self.name).entered();
        let context = Context { window: Window { since: core::mem::replace(last_run, now), now }, dt };
        // SAFETY: the caller's.
        self.stopwatch.time(|| unsafe { self.function.call(registry, &context, cursors) })
    }
}

/// A function's name without its modules and generic arguments. A closure goes by the function that it is in.
fn short_name(path: &'static str) -> &'static str {
    let (mut name, mut depth) = (0..path.len(), 0);
    for (at, byte) in path.bytes().enumerate() {
        let (before, rest) = (&path.as_bytes()[..at], &path.as_bytes()[at..]);
        match byte {
            b'<' => {
                name.end = name.end.min(at);
                depth += 1;
            }
            b'>' if !before.ends_with(b"-") => depth -= 1,
            b':' if depth == 0 && rest.starts_with(b"::{") => name.end = path.len(),
            b':' if depth == 0 && rest.starts_with(b"::") => name = at + 2..path.len(),
            _ => {}
        }
    }
    &path[name]
}
