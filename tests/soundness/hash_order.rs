//! The order of a hash table differs between platforms, so user code must never be called in it.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use ecs_registry::prelude::*;

/// It has nothing to drop, but each clone takes the next number.
struct Serial(u32);

impl Clone for Serial {
    fn clone(&self) -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        Self(NEXT.fetch_add(1, Relaxed))
    }
}

registry! {
    struct World {
        capacity: 100,
        components: { Serial: Unordered },
    }
}

#[test]
fn unordered_values_that_are_not_copy_are_cloned_in_index_order() {
    let mut world = World::new();
    world.spawn_batch((0..100).map(|_| (Serial(0),)));
    assert!(world.clone().view::<&Serial>().iter().map(|serial| serial.0).eq(0..100));
}
