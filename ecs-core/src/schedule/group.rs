use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::{Any, TypeId, type_name};
use core::ops::Range;
use core::time::Duration;

use super::phase::Phase;
use super::trigger::Trigger;
use crate::declare::{Declared, ResourceOf};
use crate::state::progress::stage;
use crate::state::{State, core_of};

/// A type that names some groups.
pub struct GroupLabel {
    pub id: TypeId,
    pub name: &'static str,
}

impl GroupLabel {
    pub fn of<L: ?Sized + 'static>() -> Self {
        Self { id: TypeId::of::<L>(), name: type_name::<L>() }
    }
}

type Test = dyn Fn(&dyn Any) -> bool;

/// One value of a `State`.
pub struct StateValue {
    /// The id of the resource.
    pub state: usize,
    /// Whether a registry is in it.
    pub is_current: Box<Test>,
    value: Box<dyn Any>,
    equals: fn(&dyn Any, &dyn Any) -> bool,
}

impl StateValue {
    pub fn new<R: Declared, S: Copy + PartialEq + 'static>(value: S) -> Self
    where
        State<S>: ResourceOf<R>,
    {
        let is_in = move |registry: &R| core_of(registry).slot::<State<S>>().get().get() == value;
        Self {
            state: <State<S>>::ID,
            is_current: Box::new(move |registry| registry.downcast_ref().is_some_and(is_in)),
            value: Box::new(value),
            equals: |own, other| own.downcast_ref::<S>() == other.downcast_ref(),
        }
    }
}

impl PartialEq for StateValue {
    fn eq(&self, other: &Self) -> bool {
        (self.equals)(&*self.value, &*other.value)
    }
}

/// When a group runs. Those that are in no phase carry their description.
pub enum When {
    Phase(Phase),
    Exit(StateValue, Trigger),
    Enter(StateValue, Trigger),
    /// With the event's id.
    Event(usize, Trigger),
}

impl When {
    pub fn stage(&self) -> u8 {
        match *self {
            Self::Phase(phase) => phase as u8,
            Self::Exit(..) => stage::EXIT,
            Self::Enter(..) => stage::ENTER,
            Self::Event(..) => stage::EVENT,
        }
    }

    pub fn phase(&self) -> Option<Phase> {
        if let Self::Phase(phase) = *self { Some(phase) } else { None }
    }

    pub fn trigger(&self) -> Option<Trigger> {
        match *self {
            Self::Phase(_) => None,
            Self::Exit(_, trigger) | Self::Enter(_, trigger) | Self::Event(_, trigger) => Some(trigger),
        }
    }

    pub fn state(&self) -> Option<&StateValue> {
        if let Self::Exit(value, _) | Self::Enter(value, _) = self { Some(value) } else { None }
    }
}

/// The systems of one call to `add`, with their settings.
pub struct Group {
    pub when: When,
    pub priority: i32,
    pub labels: Vec<GroupLabel>,
    /// The labels of the groups that it runs before, and after.
    pub before: Vec<GroupLabel>,
    pub after: Vec<GroupLabel>,
    /// Of its timer. It is not zero.
    pub period: Option<Duration>,
    /// Its tasks. The conditions follow the systems.
    pub systems: Range<usize>,
    pub conditions: Range<usize>,
}

impl Group {
    pub fn new(when: When, first_task: usize) -> Self {
        let (labels, before, after) = Default::default();
        let (systems, conditions) = (first_task..first_task, first_task..first_task);
        Self { when, priority: 0, labels, before, after, period: None, systems, conditions }
    }

    pub fn tasks(&self) -> Range<usize> {
        self.systems.start..self.conditions.end
    }
}

/// A group's current turn.
#[derive(Clone, Copy, Default)]
pub struct Turn {
    pub dt: Duration,
    /// Whether it is due, and no condition has refused.
    pub runs: bool,
    /// Whether its conditions agreed when they were last asked in this frame.
    pub is_allowed: bool,
}
