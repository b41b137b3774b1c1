//! One system or condition in a schedule.

use alloc::vec::Vec;
use core::ops::Range;

use super::group::Group;
use super::stopwatch::Stopwatch;
use crate::declare::access::COMMANDS;
use crate::system::{Erased, Source, Use};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Duty {
    /// A system that is `Send`, as its parameters are.
    Shared,
    /// A system that stays on the calling thread.
    Local,
    /// A condition. It stays on the calling thread too.
    Condition,
}

pub struct Task {
    pub system: Erased,
    /// Its parameters, out of their tuples.
    pub singles: Vec<&'static Use>,
    pub name: &'static str,
    pub duty: Duty,
    pub group: usize,
    /// Its part of the schedule's cursors.
    pub cursors: Range<usize>,
    /// Its parts of the list's `watches` and `keeps`.
    pub watches: Range<usize>,
    pub keeps: Range<usize>,
    /// Whether it has any of those three.
    pub remembers: bool,
    pub stopwatch: Stopwatch,
}

impl Task {
    pub fn new(system: Erased, duty: Duty, group: usize, first_cursor: usize) -> Self {
        let singles = system.uses.singles();
        let cursors = first_cursor..first_cursor + singles.iter().filter(|single| single.source.is_some()).count();
        Self {
            name: short_name(system.path),
            system,
            singles,
            duty,
            group,
            cursors,
            watches: 0..0,
            keeps: 0..0,
            remembers: false,
            stopwatch: Stopwatch::default(),
        }
    }

    /// The queue of each of its cursors.
    pub fn sources(&self) -> impl Iterator<Item = Source> {
        self.singles.iter().filter_map(|single| single.source)
    }

    pub fn takes_registry(&self) -> bool {
        self.singles.iter().any(|single| single.access.is_whole())
    }

    pub fn takes_commands(&self) -> bool {
        !self.takes_registry() && self.singles.iter().any(|single| single.access.writes(COMMANDS))
    }

    pub fn is_exclusive(&self) -> bool {
        self.singles.iter().any(|single| single.access.is_exclusive())
    }

    /// Whether running it leaves no trace in the registry: it writes nothing, and uses up no event, change or removal.
    pub fn only_looks(&self) -> bool {
        !self.remembers && !self.singles.iter().any(|single| single.access.writes_any())
    }

    /// Whether it is called in this turn of its group. Every condition is, so that none falls behind on its events.
    #[inline]
    pub fn is_called(&self, group: &Group) -> bool {
        group.dt.is_some() && (group.allowed || self.duty == Duty::Condition)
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
