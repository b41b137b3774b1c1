//! A chunk is a slice over raw storage, so it must end exactly where the values stop being side by side.

use ecs_registry::prelude::*;

struct Early(u32);
struct Late(u32);

registry! {
    struct World {
        capacity: 200,
        components: { Early: Packed, Late: Packed },
    }
}

#[test]
fn a_chunk_ends_wherever_a_later_term_breaks_its_run() {
    for cut in 1..World::CAPACITY {
        let mut world = World::new();
        world.spawn_batch((0..World::CAPACITY as u32).map(|index| (Early(index),)));
        let mut entities: Vec<_> = world.entities().collect();
        entities.rotate_left(cut);
        for entity in entities {
            world.add(entity, Late(entity.index()));
        }

        let mut lengths = Vec::new();
        for (early, late) in world.view::<(&Early, &Late)>().chunks() {
            assert!(early.iter().map(|early| early.0).eq(late.iter().map(|late| late.0)));
            lengths.push(late.len());
        }
        assert_eq!(lengths, [cut, World::CAPACITY - cut]);
    }
}
