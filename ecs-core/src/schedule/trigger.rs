use core::fmt;

/// What runs a system that is in no phase, with the name of the state or the event as it was declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trigger {
    /// It was given to `on_enter`.
    Enter(&'static str),
    /// It was given to `on_exit`.
    Exit(&'static str),
    /// It was given to `on_event`.
    Event(&'static str),
}

impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Enter(state) => write!(f, "on_enter({state})"),
            Self::Exit(state) => write!(f, "on_exit({state})"),
            Self::Event(event) => write!(f, "on_event({event})"),
        }
    }
}
