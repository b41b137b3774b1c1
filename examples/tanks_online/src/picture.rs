//! A registry as text, in the server's handles, so that processes can be compared.

use ecs_registry::Entity;
use physics::{Body, Velocity};
use rules::{Gun, Health, OwnedBy, Player, Shell, Steps, Tank, Wreck};
use space::{Arena, ChildOf, Offset, Pose};

/// Prints the resources, and a line for each entity to which `shown` gives a handle.
pub fn print<R: rules::Layer>(seat: u8, world: &R, shown: impl Fn(Entity) -> Option<Entity>) {
    println!("sees {seat} {:?} {:?}", world.resource::<Steps>(), world.resource::<Arena>());
    let mut entities = Vec::from_iter(world.entities().filter_map(|entity| Some((shown(entity)?, entity))));
    entities.sort();
    for (handle, e) in entities {
        let motion = (world.get::<Pose>(e), world.get::<Velocity>(e), world.get::<Body>(e), world.get::<Offset>(e));
        let unit = (world.get::<Tank>(e), world.get::<Health>(e), world.get::<Shell>(e), world.get::<Wreck>(e));
        let targets = [world.target::<ChildOf>(e), world.target::<OwnedBy>(e)].map(|target| target.and_then(&shown));
        let owned = Vec::from_iter(world.sources::<OwnedBy>(e).filter_map(&shown));
        println!(
            "sees {seat} {handle} {motion:?} {unit:?} {:?} {targets:?} {owned:?}",
            (world.get::<Player>(e), world.get::<Gun>(e))
        );
    }
}
