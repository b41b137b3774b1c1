//! Systems that fail, and commands that cannot be applied.

use alloc::boxed::Box;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::error::Error;
use core::fmt;

use super::task::Task;
use crate::system::Failure;

/// What [`Schedule::on_error`](super::Schedule::on_error) is given: the error that a system returned, or why a queued
/// command was dropped.
#[derive(Debug)]
pub struct SystemError {
    system: Option<&'static str>,
    error: Failure,
}

impl SystemError {
    /// The name of the system, as in its [`Timing`](super::Timing). A queued command has none.
    pub fn system(&self) -> Option<&'static str> {
        self.system
    }

    /// What went wrong. For a command it is an [`Error`](crate::prelude::Error).
    pub fn error(&self) -> &(dyn Error + Send + Sync + 'static) {
        &*self.error
    }
}

impl fmt::Display for SystemError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.system {
            Some(system) => write!(f, "the system `{system}` failed: {}", self.error),
            None => write!(f, "a queued command was dropped: {}", self.error),
        }
    }
}

impl Error for SystemError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.error.source()
    }
}

#[derive(Default)]
pub struct Errors {
    pub handler: Option<Box<dyn FnMut(SystemError)>>,
    /// The errors of commands, on their way from the registry to the handler.
    pub reports: Vec<crate::base::error::Error>,
    pub dropped_commands: u64,
}

impl Errors {
    /// Passes on the task's error, if it has one. With no handler, it panics.
    pub fn deliver(handler: Option<&mut (dyn FnMut(SystemError) + 'static)>, task: &mut Task) {
        let Some(error) = task.failure.take() else { return };
        (task.errors, task.last_error) = (task.errors + 1, Some(error.to_string()));
        let error = SystemError { system: Some(task.name), error };
        let Some(handler) = handler else {
            panic!("{error}; deal with the error in the system, or give the schedule a handler with `on_error`")
        };
        handler(error);
    }

    pub fn deliver_reports(&mut self) {
        for error in self.reports.drain(..) {
            self.dropped_commands += 1;
            if let Some(handler) = &mut self.handler {
                handler(SystemError { system: None, error: Box::new(error) });
            }
        }
    }
}
