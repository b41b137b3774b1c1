//! `State<S>`: which screen or mode a game is in.

use super::{core_mut, core_of};
use crate::declare::{Declared, Probe, ResourceOf, Switch};

/// A resource that holds one of a game's states, such as a menu, a level or a pause. A game may have several.
///
/// A schedule runs systems `in_state`, `on_enter` and `on_exit`. It makes a change where commands are next applied, or
/// before `FrameStart` if it was set between frames. Without a schedule, `end_frame` makes it.
///
/// ```
/// # use ecs_registry::prelude::*;
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum Screen { Menu, Playing }
///
/// registry! { struct World { capacity: 8, components: {}, resources: { Mode = State<Screen>: State::new(Screen::Menu) } } }
///
/// let mut world = World::new();
/// world.resource_mut::<State<Screen>>().set(Screen::Playing);
/// assert_eq!(world.resource::<State<Screen>>().get(), Screen::Menu);
/// world.end_frame(Default::default());
/// assert_eq!(world.resource::<State<Screen>>().get(), Screen::Playing);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct State<S> {
    current: S,
    /// It equals `current` unless a change is waiting.
    next: S,
}

impl<S: Copy + PartialEq> State<S> {
    /// Starts in this state, which a schedule enters in its first frame.
    pub const fn new(first: S) -> Self {
        Self { current: first, next: first }
    }

    /// The current state. In `on_exit` it is already the new one.
    #[inline]
    pub const fn get(&self) -> S {
        self.current
    }

    /// Asks for a change. Of several before it is made, the last counts. Setting the current state changes nothing.
    #[inline]
    pub const fn set(&mut self, next: S) {
        self.next = next;
    }
}

impl<S: Copy + PartialEq + Default> Default for State<S> {
    fn default() -> Self {
        Self::new(S::default())
    }
}

impl<R: Declared, S: Copy + PartialEq> Probe<(R, State<S>)>
where
    State<S>: ResourceOf<R>,
{
    /// The resource is a state.
    pub const SWITCH: Option<Switch<R>> = Some(Switch {
        id: <State<S>>::ID,
        is_waiting: |registry| {
            let state = core_of(registry).slot::<State<S>>().get();
            state.next != state.current
        },
        settle: |registry, makes_change| {
            let state = core_mut(registry).resource_mut::<State<S>>();
            *state = State::new(if makes_change { state.next } else { state.current });
        },
    });
}

/// Makes or calls off each change of state that is waiting. Returns the id of the first such state.
#[inline]
pub fn settle_states<R: Declared>(registry: &mut R, makes_changes: bool) -> Option<usize> {
    let mut first = None;
    for switch in R::STATE_SWITCHES.iter().flatten() {
        if (switch.is_waiting)(registry) {
            (switch.settle)(registry, makes_changes);
            first = first.or(Some(switch.id));
        }
    }
    #[cfg(feature = "alloc")]
    if first.is_some() && makes_changes {
        core_mut(registry).schedules.note_change_of_state();
    }
    first
}
