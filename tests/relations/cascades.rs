use ecs_registry::{Relations, TargetOf};

use crate::probe::{Fault, Probe};
use crate::*;

/// 0 has 1 and 4; 1 has 2 and 3.
fn tree() -> (World, [Entity; 5]) {
    let (mut world, all) = world_of();
    for (source, target) in [(1, 0), (2, 1), (3, 1), (4, 0)] {
        world.link::<ChildOf>(all[source], all[target]);
    }
    all.into_iter().for_each(|entity| _ = world.add(entity, Fragile(Probe::new(entity.index()))));
    (world, all)
}

#[test]
fn sources_are_destroyed_before_their_target_even_if_disabled() {
    let (mut world, all) = tree();
    world.set_enabled(all[1], false);
    world.destroy(all[0]);
    assert_eq!((probe::dropped(), world.len()), (vec![2, 3, 1, 4, 0], 0));
}

#[test]
fn a_moved_child_outlives_its_old_parent() {
    let (mut world, all) = tree();
    world.link::<ChildOf>(all[2], all[4]);
    world.destroy(all[1]);
    assert!(world.descendants::<ChildOf>(all[0]).eq([all[4], all[2]]));
}

#[test]
fn a_cycle_across_two_relations_is_destroyed_once() {
    let (mut world, all) = tree();
    world.link::<PartOf>(all[0], all[3]);
    world.link::<PartOf>(all[1], all[2]);
    world.destroy(all[3]);
    assert_eq!((probe::dropped(), world.len()), (vec![2, 1, 4, 0, 3], 0));
}

#[test]
fn retain_never_asks_about_an_entity_that_a_cascade_has_reached() {
    let (mut world, all) = tree();
    world.link::<HeldBy>(all[4], all[1]);
    let mut asked = Vec::new();
    world.clone().retain::<&Local>(|local| {
        asked.push(local.0);
        local.0 != 1
    });
    assert_eq!(asked, [0, 1, 4]);

    world.link::<HeldBy>(all[1], all[0]);
    world.retain::<TargetOf<HeldBy>>(|_| false);
    assert!(world.entities().eq([all[0], all[4]]));
}

#[test]
fn a_panic_halfway_down_leaves_a_tree_that_can_be_destroyed_again() {
    let (mut world, all) = tree();
    assert_eq!(probe::inject(Fault::Drop, 1, || world.destroy(all[0])), None);
    assert!(world.descendants::<ChildOf>(all[0]).eq([all[1], all[3], all[4]]));
    world.destroy(all[0]);
    assert_eq!((world.len(), probe::live()), (0, 0));
}
