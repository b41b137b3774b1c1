//! Uses what differs between targets: tracking, signatures, counts and schedules.

#![no_std]

use ecs_registry::layer;
use ecs_registry::prelude::*;

layer! { mod counters { memory: Inline, components: { u8: Tracked<Dense> }, resources: { u32: 0 }, events: { u16: 4 } } }

registry! {
    /// The registry.
    pub struct World { capacity: 64, memory: Inline, commands: 64, layers: [counters], components: { i8: Packed } }
}

fn count_changes(changed: View<World, &u8, Changed<u8>>, mut total: ResMut<u32>) {
    *total += changed.count() as u32;
}

/// One frame.
pub fn frame(world: &mut World) -> usize {
    let entity = world.spawn((1_u8, 2_i8));
    world.run(count_changes);
    #[cfg(feature = "alloc")]
    {
        let mut schedule = Schedule::transient();
        schedule.add(Phase::Render, count_changes);
        schedule.run(world, core::time::Duration::ZERO);
    }
    world.count::<u8>() + world.signature(entity).map_or(0, |signature| signature.names().count())
}
