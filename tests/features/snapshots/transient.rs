//! What a restore does with `#[transient]` contents, none of which is `Clone` here.

use std::time::Duration;

use ecs_registry::prelude::*;

#[derive(Clone, Debug, PartialEq)]
struct Health(u32);
#[derive(Debug, PartialEq)]
struct Sprite(u32);
struct Atlas(u32);
struct Beep;

registry! {
    struct World {
        capacity: 200,
        placement: Lowest,
        components: { Health: Dense, #[transient] Sprite: Tracked<Packed> },
        resources: { #[transient] Atlas: Atlas(0) },
        events: { #[transient] Beep: 4 },
    }
}

#[test]
fn a_transient_component_stays_only_on_an_entity_alive_before_and_after() {
    let mut world = World::new();
    let [stays, returns] = [1, 2].map(|n| world.spawn((Health(n), Sprite(n))));
    let snapshot = world.snapshot();
    world.add(stays, Sprite(10));
    world.destroy(returns);
    let usurper = world.spawn((Sprite(20),));
    assert_eq!(usurper.index(), returns.index());
    world.spawn_batch((0..100).map(|n| (Sprite(n),)));

    world.restore(&snapshot);
    assert_eq!(world.get(stays), Some(&Sprite(10)));
    assert_eq!(world.get(returns), Some(&Health(2)));
    assert_eq!(world.count::<Sprite>(), 1);
}

#[test]
fn transient_resources_stay_and_transient_events_go() {
    let mut world = World::new();
    world.send(Beep);
    let snapshot = world.snapshot().clone();
    world.resource_mut::<Atlas>().0 = 7;
    world.send(Beep);

    world.restore(&snapshot);
    assert_eq!(world.resource::<Atlas>().0, 7);
    assert_eq!(world.events::<Beep>().iter().count(), 0);
    world.send(Beep);
    assert_eq!(world.events::<Beep>().iter().count(), 1);
}

#[test]
fn a_transient_value_that_a_restore_drops_counts_as_removed() {
    let mut world = World::new();
    let snapshot = world.snapshot();
    let later = world.spawn((Sprite(1),));
    world.restore(&snapshot);
    assert_eq!(world.run(|removed: Removed<World, Sprite>| removed.iter().collect::<Vec<_>>()), [later]);
}

#[test]
fn a_transient_value_changed_after_the_snapshot_counts_as_changed_for_one_frame() {
    let mut world = World::new();
    let entity = world.create();
    let snapshot = world.snapshot();
    (0..10).for_each(|_| world.end_frame(Duration::ZERO));
    world.add(entity, Sprite(1));

    world.restore(&snapshot);
    let changed = |world: &World| world.view::<Entity>().matching::<Changed<Sprite>>().count();
    assert_eq!(changed(&world), 1);
    world.end_frame(Duration::ZERO);
    assert_eq!(changed(&world), 0);
}

struct Filler<const N: usize>;

macro_rules! wide {
    ($($name:ident $n:literal)*) => {
        registry! {
            struct Wide {
                capacity: 4,
                components: { $(#[transient] $name = Filler<$n>: Empty,)* #[transient] Sprite: Dense },
            }
        }
    };
}
wide!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11 M 12 N 13 O 14 P 15 Q 16);

#[test]
fn destroying_drops_a_transient_component_that_outlived_a_restore_among_many_types() {
    let mut world = Wide::new();
    let entity = world.create();
    let snapshot = world.snapshot();
    world.add(entity, Sprite(1));
    world.restore(&snapshot);
    world.destroy(entity);
    let next = world.create();
    assert!(!world.has::<Sprite>(next));
}

#[test]
fn a_transient_value_never_passes_to_another_entity_with_the_same_handle() {
    let mut world = World::new();
    let elder = world.spawn((Health(0), Sprite(0)));
    let early = world.snapshot();
    let first = world.spawn((Health(1), Sprite(1)));
    let late = world.snapshot();

    world.restore(&early);
    assert_eq!(world.spawn((Health(2), Sprite(2))), first);
    let other_late = world.snapshot().clone();
    world.restore(&other_late);
    assert_eq!(world.get(first), Some(&Sprite(2)));

    world.restore(&late);
    assert_eq!((world.get(first), world.get::<Sprite>(first)), (Some(&Health(1)), None));
    assert_eq!(world.get(elder), Some(&Sprite(0)));

    let mut stranger = World::new();
    assert_eq!(stranger.spawn((Health(3), Sprite(3))), elder);
    stranger.restore(&late);
    assert_eq!(stranger.count::<Sprite>(), 0);
}

#[test]
fn under_random_restores_a_transient_value_stays_exactly_with_its_entity() {
    let (mut world, mut snapshots, mut state) = (World::new(), Vec::new(), 1_u32);
    let mut below = |bound: usize| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 8) as usize % bound
    };
    let ids = |world: &World| world.view::<&Health>().iter().map(|health| health.0).collect::<Vec<_>>();
    for id in 0..3000 {
        match below(8) {
            0..4 if world.len() < 190 => _ = world.spawn((Health(id), Sprite(id))),
            4 if !world.is_empty() => _ = world.destroy(world.entities().nth(below(world.len())).unwrap()),
            5 if snapshots.len() < 6 => snapshots.push(world.snapshot()),
            5 => world.snapshot_into(&mut snapshots[below(6)]),
            6 if !snapshots.is_empty() => {
                let before = ids(&world);
                world.restore(&snapshots[below(snapshots.len())]);
                for (entity, id) in world.entities().zip(ids(&world)).collect::<Vec<_>>() {
                    assert_eq!(world.get::<Sprite>(entity).map(|sprite| sprite.0), before.contains(&id).then_some(id));
                    world.add(entity, Sprite(id));
                }
            }
            _ => {}
        }
    }
}
