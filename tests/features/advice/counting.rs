//! What the registry counts.

use ecs_registry::prelude::*;

use super::first;

#[derive(Clone, Debug, Default, PartialEq)]
struct Health(u32);
#[derive(Clone, Debug, PartialEq)]
struct Ship;

registry! { struct World { capacity: 1000, components: { Health: Tracked<Packed>, Ship: Empty } } }

/// 100 entities with `Health`, of which the first 30 are ships, and then one with neither.
fn fleet() -> (World, Vec<Entity>) {
    let mut world = World::new();
    world.spawn_batch((0..30).map(|_| (Health(1), Ship)));
    (0..70).for_each(|_| _ = world.spawn((Health(1),)));
    world.create();
    let entities = world.entities().collect();
    (world, entities)
}

#[test]
fn every_way_to_add_and_remove_is_counted_once() {
    let (mut world, entities) = fleet();
    world.remove::<Health>(entities[0]);
    world.remove::<Health>(entities[0]);
    world.take::<(Health, Ship)>(entities[1]);
    world.strip::<(Health, Ship)>(entities[2]);
    world.destroy(entities[3]);
    world.add(entities[0], Health(2));
    world.add(entities[0], Health(3));
    world.insert(entities[1], (Health(2),));
    world.get_or_default::<Health>(entities[2]);
    world.run(|mut commands: Commands<World>| commands.spawn((Health(4),)));
    let blueprint = Blueprint::new().with(Health(5));
    world.spawn(&blueprint);

    let counts = |world: &World| world.advice().iter().map(|row| (row.peak, row.adds, row.removes)).collect::<Vec<_>>();
    assert_eq!(counts(&world), [(101, 105, 4), (30, 30, 3)]);
    world.clear();
    assert_eq!(counts(&world), [(101, 105, 105), (30, 30, 30)]);
}

#[test]
fn a_get_is_a_lookup_that_gives_a_value() {
    let (mut world, entities) = fleet();
    for entity in [entities[0], entities[100], Entity::DANGLING] {
        world.has::<Health>(entity);
        world.get::<Health>(entity);
        world.get_mut::<Health>(entity);
        world.fetch::<(&Health, &Ship)>(entity);
        world.view::<&Health>().get(entity);
        world.view::<&Ship>().with::<Health>().get(entity);
        world.storage::<Health>().get(entity);
        world.storage_mut::<Health>().get_mut(entity);
    }
    assert_eq!((first(&world).gets, first(&world).visits), (6, 0));
}

#[test]
fn every_kind_of_loop_counts_the_values_that_it_lends() {
    type Loop = fn(&mut World);
    let loops: &[(Loop, u64)] = &[
        (|world| world.view_mut::<&mut Health>().each(|_| {}), 100),
        (|world| for _ in world.view::<(&Health, &Ship)>() {}, 30),
        (|world| world.view::<&Health>().without::<Ship>().iter().for_each(|_| {}), 70),
        (|world| world.view::<&Health>().chunks().for_each(|_| {}), 100),
        (|world| world.view::<&Health>().with::<Ship>().each_pair(|_, _| {}), 30 * 29),
        (|world| world.view::<Option<&Health>>().each(|_| {}), 100),
        (|world| world.retain::<&Health>(|_| true), 100),
        (|world| world.run(|mut view: View<World, &Health, With<Ship>>| view.each(|_| {})), 30),
        #[cfg(feature = "rayon")]
        (|world| world.view::<&Health>().par_each(|_| {}), 100),
        #[cfg(feature = "rayon")]
        (|world| world.view::<&Health>().par_collect(&mut Vec::new(), |_| Some(())), 100),
        (|world| world.view::<&Ship>().with::<Health>().each(|_| {}), 0),
        (|world| _ = world.view::<&Health>().count(), 0),
    ];
    for (number, (run, visits)) in loops.iter().enumerate() {
        let (mut world, _) = fleet();
        run(&mut world);
        assert_eq!(first(&world).visits, *visits, "loop {number}");
    }
}

#[test]
fn threads_that_share_a_registry_lose_no_count() {
    let (world, entities) = fleet();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..5_000).for_each(|_| _ = world.get::<Health>(entities[0])));
        }
    });
    assert_eq!(first(&world).gets, 20_000);
}

#[test]
fn a_restore_keeps_the_counts_and_the_peak_follows_on_from_it() {
    let (mut world, _) = fleet();
    let snapshot = world.snapshot();
    world.clear();
    world.restore(&snapshot);
    world.spawn((Health(1),));
    assert_eq!((first(&world).peak, first(&world).adds, first(&world).removes), (101, 101, 100));
}

#[test]
#[cfg(feature = "serde")]
fn a_load_does_not_forget_the_peak() {
    registry! { struct Level { capacity: 100, components: { u32: Dense } } }
    let mut world = Level::new();
    world.spawn_batch((0..10).map(|_| (1_u32,)));
    let save = serde_json::to_value(&world).unwrap();
    world.spawn_batch((0..40).map(|_| (1_u32,)));
    world.load(save, LoadOptions::default()).unwrap();
    assert_eq!(first(&world).peak, 50);
    world.spawn_batch((0..45).map(|_| (1_u32,)));
    assert_eq!(first(&world).peak, 55);
}

#[test]
fn counts_are_no_part_of_the_state() {
    let (world, entities) = fleet();
    let copy = world.clone();
    world.get::<Health>(entities[0]);
    assert_eq!(world, copy);
    assert_eq!((first(&world).gets, first(&copy).gets, first(&copy).peak), (1, 0, 100));
}
