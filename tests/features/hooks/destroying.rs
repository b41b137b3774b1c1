//! Destroying many entities at once closes up a long `Sparse` list once, and not for each.

use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use ecs_registry::prelude::*;

use crate::probe::{self, Fault, Probe};

struct Name(u32);
struct Rank(u32);
struct ChildOf;

/// The last row of the names, and what each hook found there.
#[derive(Default)]
struct Watch(AtomicPtr<Name>, Vec<u32>);

fn look(_: Entity, _: &Name, mut watch: ResMut<Watch>) {
    // SAFETY: the pointer is null or into the storage's own buffer, whose bytes there are those of some `Name`.
    let found = unsafe { watch.0.load(Relaxed).as_ref() }.map(|name| name.0);
    watch.1.extend(found);
}

registry! {
    struct World {
        capacity: 300,
        placement: Lowest,
        components: { #[on_remove = look] Name: Sparse<300>, Probe: Tracked<Sparse<300>>, Rank: Sparse<300> },
        resources: { Watch },
        relations: { ChildOf: Cascade },
    }
}

/// Each destroys the entities with an odd rank below 200, which descend from the one of rank 199.
const ROUTES: [fn(&mut World, &[Entity]); 4] = [
    |world, _| world.retain::<&Rank>(|rank| !is_doomed(rank.0)),
    |world, _| world.retain::<&Rank>(|rank| rank.0 != 199),
    |world, all| _ = world.destroy(all[199]),
    |world, all| world.run(|mut commands: Commands<World>| (1..200).step_by(2).for_each(|n| commands.destroy(all[n]))),
];

fn is_doomed(rank: u32) -> bool {
    rank % 2 == 1 && rank < 200
}

fn family() -> (World, Vec<Entity>) {
    let mut world = World::new();
    let all: Vec<_> = (0..300).map(|n| world.spawn((Name(n), Probe::new(n), Rank(n)))).collect();
    (0..99).for_each(|n| world.link::<ChildOf>(all[n * 35 % 99 * 2 + 1], all[199]));
    (world, all)
}

fn ranks(world: &World) -> Vec<u32> {
    world.storage::<Rank>().as_slice().iter().map(|rank| rank.0).collect()
}

#[test]
fn no_value_moves_until_the_last_entity_has_gone() {
    for route in ROUTES {
        let (mut world, all) = family();
        let watched = std::ptr::from_ref(&world.storage::<Name>().as_slice()[250]).cast_mut();
        world.resource::<Watch>().0.store(watched, Relaxed);
        route(&mut world, &all);
        assert_eq!(world.resource::<Watch>().1, [250; 100]);
        assert!(ranks(&world).into_iter().eq((0..300).filter(|&n| !is_doomed(n))));
        assert!(world.storage::<Name>().as_slice().iter().map(|name| name.0).eq(ranks(&world)));
    }
}

#[test]
fn retain_moves_no_plain_value_before_it_has_asked_them_all() {
    registry! { struct Plain { capacity: 3000, components: { Rank: Sparse<3000> } } }
    let mut world = Plain::new();
    world.spawn_batch((0..3000).map(|n| (Rank(n),)));
    let first = world.storage::<Rank>().as_slice().as_ptr();
    world.retain::<&Rank>(|rank| {
        assert_eq!(std::ptr::from_ref(rank), first.wrapping_add(rank.0 as usize));
        rank.0 % 3 == 0
    });
    assert!(world.storage::<Rank>().as_slice().iter().map(|rank| rank.0).eq((0..3000).step_by(3)));
}

#[test]
fn retain_does_not_ask_an_entity_that_a_cascade_has_taken() {
    let (mut world, all) = family();
    [4, 70, 298].into_iter().for_each(|n| world.link::<ChildOf>(all[n], all[2]));
    let mut asked = Vec::new();
    world.retain::<&Probe>(|probe| {
        asked.push(probe.id());
        probe.id() != 2
    });
    assert!(asked.into_iter().eq((0..300).filter(|n| ![4, 70, 298].contains(n))));
}

#[test]
fn a_panic_halfway_leaves_each_value_once() {
    for (route, spared) in ROUTES.into_iter().flat_map(|route| [0, 1, 40, 99].map(|spared| (route, spared))) {
        probe::reset();
        let (mut world, all) = family();
        assert!(probe::inject(Fault::Drop, spared, || route(&mut world, &all)).is_none());
        let (dropped, left) = (probe::dropped(), world.storage::<Probe>().as_slice());
        assert!(left.iter().map(Probe::id).eq((0..300).filter(|n| !dropped.contains(n))));
        assert_eq!((left.len(), world.len(), ranks(&world).len()), (299 - spared, 300 - spared, 300 - spared));
        drop(world);
        assert_eq!(probe::live(), 0);
    }
}
