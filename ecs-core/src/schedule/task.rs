//! One system or condition in a schedule.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::group::{StateValue, Turn};
use super::stopwatch::Stopwatch;
use crate::declare::access::COMMANDS;
use crate::storage::tracking::Tick;
use crate::system::{Erased, Failure, Use};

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
    /// Whether what it sees depends on when it last ran.
    pub remembers: bool,
    /// What it asks for, if it is the condition of `in_state`.
    pub state: Option<StateValue>,
    /// A number that a condition shares with those that are sure to ask the same. The plan gives them out.
    pub question: Option<usize>,
    /// Its place among the systems of the progress, if it has one. The plan gives them out.
    pub slot: Option<usize>,
    /// Whether it has no slot and its group runs in every turn, so that there is nothing to look up for it.
    pub is_plain: bool,
    /// The tick of a run that its progress does not show yet.
    pub ran: Option<Tick>,
    /// What a condition said, unless it has yet to return.
    pub answer: Option<bool>,
    /// An error that the handler has yet to get.
    pub failure: Option<Failure>,
    pub errors: u64,
    pub last_error: Option<String>,
    pub stopwatch: Stopwatch,
}

impl Task {
    pub fn new(system: Erased, duty: Duty, group: usize) -> Self {
        let singles = system.uses.singles();
        let remembers = |one: &&Use| one.source.is_some() || one.access.is_whole() || one.access.watches_any();
        Self {
            name: short_name(system.path),
            remembers: singles.iter().any(remembers),
            system,
            singles,
            duty,
            group,
            state: None,
            question: None,
            slot: None,
            is_plain: false,
            ran: None,
            answer: None,
            failure: None,
            errors: 0,
            last_error: None,
            stopwatch: Stopwatch::default(),
        }
    }

    /// Notes what a condition said.
    pub fn answer_for(&mut self, turn: &mut Turn, allows: bool) {
        self.answer = Some(allows);
        turn.runs &= allows;
    }

    /// Keeps a system's error, and returns whether there is one. A condition's refusal is none.
    #[cold]
    pub fn fail(&mut self, failure: Option<Box<Failure>>) -> bool {
        self.failure = failure.map(|failure| *failure);
        self.failure.is_some()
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

    pub fn writes(&self, id: usize) -> bool {
        self.singles.iter().any(|single| single.access.writes(id))
    }

    /// Whether it writes nothing, so that it can be asked out of turn.
    pub fn only_looks(&self) -> bool {
        !self.singles.iter().any(|single| single.access.writes_any())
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
