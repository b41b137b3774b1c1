use ecs_registry::Relations;

use crate::probe::{Fault, Probe};
use crate::*;

#[test]
fn duplicate_copies_what_cascades_and_points_handles_into_the_copy() {
    let (mut world, [fleet, tank, turret, barrel, foe, cargo]) = world_of();
    world.link::<ChildOf>(tank, fleet);
    world.link::<ChildOf>(turret, tank);
    world.link::<PartOf>(barrel, turret);
    world.link::<AimsAt>(turret, foe);
    world.link::<AimsAt>(foe, tank);
    world.link::<HeldBy>(cargo, tank);
    world.add(tank, Patrol(vec![barrel, foe, tank, Entity::DANGLING]));
    world.tag(turret, "gun");
    world.set_enabled(barrel, false);

    let copy = world.duplicate(tank);
    let new_turret = world.sources::<ChildOf>(copy).next().unwrap();
    let new_barrel = world.sources::<PartOf>(new_turret).next().unwrap();
    assert_eq!(world.len(), 9);
    assert!(world.sources::<ChildOf>(fleet).eq([tank, copy]));
    assert!(world.sources::<AimsAt>(foe).eq([turret, new_turret]));
    assert_eq!(world.sources::<AimsAt>(copy).chain(world.sources::<HeldBy>(copy)).count(), 0);
    assert_eq!(world.get(copy), Some(&Patrol(vec![new_barrel, foe, copy, Entity::DANGLING])));
    assert!(world.is_tagged(new_turret, "gun") && !world.is_enabled(new_barrel));
}

#[test]
fn a_duplicate_that_does_not_fit_changes_nothing() {
    let (mut world, [root, a, b]) = world_of();
    [a, b].into_iter().for_each(|child| world.link::<ChildOf>(child, root));
    let mut crowded = world.clone();
    crowded.spawn_batch((0..195).map(|_| ()));
    [root, a, b].into_iter().for_each(|entity| _ = world.add(entity, Patrol(vec![])));

    for (mut world, cause) in [(crowded, "`World` is full"), (world, "`Patrol` is full")] {
        let mut before = world.clone();
        assert!(world.try_duplicate(root).unwrap_err().to_string().starts_with(cause));
        assert_eq!((world.create(), &world), (before.create(), &before));
    }
}

#[test]
fn a_panic_in_a_duplicate_leaves_the_original_and_no_empty_copies() {
    let (mut world, all) = world_of::<4>();
    all[1..].iter().for_each(|&child| world.link::<ChildOf>(child, all[0]));
    all.into_iter().for_each(|entity| _ = world.add(entity, Fragile(Probe::new(0))));
    for spared in 0..4 {
        let mut world = world.clone();
        assert_eq!(probe::inject(Fault::Clone, spared, || world.duplicate(all[0])), None);
        assert_eq!((world.len(), world.count::<Fragile>()), (4 + spared, 4 + spared));
        assert!(world.sources::<ChildOf>(all[0]).rev().eq([all[3], all[2], all[1]]));
    }
}

#[test]
fn append_brings_links_in_their_order_and_rewrites_handles() {
    let (mut level, [gone, bag, a, b]) = world_of();
    [b, a].into_iter().for_each(|item| level.link::<HeldBy>(item, bag));
    level.add(a, Patrol(vec![b, gone]));
    level.destroy(gone);
    let (mut world, _) = world_of::<7>();
    let map = world.append(&mut level).unwrap();
    let [bag, a, b] = [bag, a, b].map(|old| map.get(old).unwrap());
    assert!(world.sources::<HeldBy>(bag).eq([b, a]));
    assert_eq!(world.get(a), Some(&Patrol(vec![b, Entity::DANGLING])));
}

#[test]
fn the_order_of_sources_is_part_of_the_state() {
    let (mut world, [bag, a, b]) = world_of();
    [a, b].into_iter().for_each(|item| world.link::<HeldBy>(item, bag));
    let (snapshot, before) = (world.snapshot(), world.clone());
    world.link::<HeldBy>(a, bag);
    assert!(world != before && world.checksum() != before.checksum());
    assert!(format!("{world:?}").contains("HeldBy: {sources: [2v1, 1v1]}"), "{world:?}");
    world.restore(&snapshot);
    assert!(world == before && world.checksum() == before.checksum());
}
