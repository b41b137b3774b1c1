//! The client's side: a mirror of what the server has shown.
//!
//! A packet is first read into a plan, and the plan is checked against the registry; up to there a failure changes
//! nothing. Then the mirror takes the plan, and the registry is made equal to the mirror. That last step compares
//! every value, so it also undoes the client's own writes, and finishes an `apply` that a panic cut short.

mod column;
mod components;
mod connection;
mod links;
mod members;
mod sinks;

use ecs_registry::{Entity, Registry, Signature};

pub use components::ComponentSink;
pub use connection::{Connection, Verdict};
pub use links::LinkSink;
pub use members::Members;
pub use sinks::{DisabledSink, ResourceSink};

use crate::error::Error;
use crate::wire::Reader;

/// Rewrites the handles in a value.
pub type Mapper<T> = fn(&mut T, &mut dyn FnMut(Entity) -> Entity);

/// The mirror of one listed item. Its methods are called in this order, each for every item before the next.
pub trait Sink<R: Registry>: Send {
    /// Plans from its sections, as the item of number `item`, in place of any earlier plan.
    fn read(&mut self, item: usize, reader: &mut Reader<'_>, members: &Members) -> Result<(), Error>;

    /// Whether the registry can hold what is planned.
    fn check(&mut self, _world: &R, _members: &Members) -> Result<(), Error> {
        Ok(())
    }

    /// Takes the plan.
    fn commit(&mut self, members: &Members);

    /// Cuts the links that the mirror lacks. No entity has been destroyed or created yet.
    fn unlink(&mut self, _world: &mut R, _members: &Members) {}

    /// Adds to the kind of a member that is about to be created, for `placement: ByKind`. Positions ascend.
    fn add_to_kind(&mut self, _position: u32, _kind: &mut Signature<R>) {}

    /// Makes the registry equal to the mirror. Every member is alive.
    fn write(&mut self, _world: &mut R, _members: &Members) {}

    /// Writes what hooks can read and change. It is called before any may run, and after all have.
    fn write_for_hooks(&mut self, _world: &mut R, _members: &Members) {}
}
