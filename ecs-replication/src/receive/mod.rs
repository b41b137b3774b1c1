//! The client's side: a mirror of what the server has shown.
//!
//! A packet is first read into a plan, and the plan is checked against the registry; up to there a failure changes
//! nothing. Then the mirror takes the plan, and the registry is made equal to the mirror. That last step compares
//! every value, so it also undoes the client's own writes, and finishes an `apply` that a panic cut short.

mod column;
mod components;
mod links;
mod roster;
mod sinks;
mod spawner;

use ecs_registry::{Blueprint, Entity, Registry};

pub use components::ComponentSink;
pub use links::LinkSink;
pub use roster::Roster;
pub use sinks::{DisabledSink, ResourceSink};
pub use spawner::Spawner;

use crate::error::Error;
use crate::wire::Reader;

/// Rewrites the handles in a value.
pub type Mapper<T> = fn(&mut T, &mut dyn FnMut(Entity) -> Entity);

/// The mirror of one listed item. Its methods are called in this order, each for every item before the next.
pub trait Sink<R: Registry>: Send {
    /// Plans from its sections, as the item of number `item`, in place of any earlier plan.
    fn read(&mut self, item: usize, reader: &mut Reader<'_>, roster: &Roster) -> Result<(), Error>;

    /// Whether the registry can hold what is planned.
    fn check(&mut self, _world: &R, _roster: &Roster) -> Result<(), Error> {
        Ok(())
    }

    /// Takes the plan.
    fn commit(&mut self, roster: &Roster);

    /// Removes from the registry what the mirror lacks. No entity has been destroyed or created yet.
    fn retract(&mut self, _world: &mut R, _roster: &Roster) {}

    /// Adds its value to an entity that is about to be spawned, so that `placement: ByKind` knows the kind.
    /// Positions ascend.
    fn outfit(&mut self, _position: u32, _blueprint: &mut Blueprint<R>) {}

    /// Writes each value that differs. Every member of the roster is alive.
    fn write(&mut self, world: &mut R, roster: &Roster);
}
