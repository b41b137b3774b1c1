//! Moving a level's entities into a registry.

use ecs_registry::prelude::*;

use crate::game::{Frozen, Health, Order, START, World, entity, played};

#[test]
fn entities_move_to_the_lowest_free_indices_with_all_that_they_have() {
    let (mut world, mut level) = (World::new(), played::<World>());
    let [_, gap, _] = [(); 3].map(|()| world.create());
    world.destroy(gap);

    let map = world.append(&mut level).unwrap();
    assert!(map.iter().map(|(_, new)| new).eq([entity(1, 2), entity(3, 1), entity(4, 1), entity(5, 1), entity(6, 1)]));
    let original = played::<World>();
    for (old, new) in map.iter() {
        assert_eq!(map.get(old), Some(new));
        assert_eq!(world.signature(new), original.signature(old));
        assert_eq!(world.get::<Health>(new), original.get(old));
        assert_eq!(world.is_enabled(new), original.is_enabled(old));
        assert!(world.tags(new).eq(original.tags(old)));
    }
    assert_eq!((map.get(entity(1, 1)), map.get(entity(3, 1))), (None, None));
    assert_eq!(world.view::<Entity>().matching::<Added<Health>>().count(), 2);
}

#[test]
fn the_level_is_left_empty_and_each_keeps_its_resources() {
    let (mut world, mut level) = (World::new(), played::<World>());
    world.append(&mut level).unwrap();
    assert_eq!((*world.resource::<u64>(), *level.resource::<u64>()), (START, 4200));
    assert_eq!((level.len(), level.tagged("red").count(), level.count::<Frozen>()), (0, 0, 0));
    assert_eq!(level.create(), entity(0, 2));
}

#[test]
fn what_does_not_fit_changes_neither_registry() {
    let (mut world, mut level) = (World::new(), played::<World>());
    let mut refused = |world: &mut World| {
        let before = world.clone();
        let error = world.append(&mut level).unwrap_err();
        assert!(*world == before && level == played::<World>());
        error
    };
    let captain = world.spawn((Order::Idle,));
    assert!(matches!(refused(&mut world), Error::StorageFull { component: "Order", .. }));
    world.remove::<Order>(captain);
    world.spawn_batch([(); 95]);
    assert!(matches!(refused(&mut world), Error::RegistryFull { .. }));
    world.destroy(captain);
    assert_eq!(world.append(&mut level).unwrap().len(), 5);
    assert_eq!(world.len(), World::CAPACITY);
}
