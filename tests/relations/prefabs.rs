//! Spawning prefabs, on the registry and through commands.

use ecs_registry::prelude::*;

use crate::probe::{Fault, Probe, inject, live, panic_text};
use crate::{AimsAt, ChildOf, Local};

#[derive(Clone, Debug, PartialEq)]
struct Gun;
#[derive(Clone, Debug, PartialEq)]
struct Fitted;

fn announce(_: Entity, _: &Gun, mut fitted: EventsMut<Fitted>) {
    fitted.send(Fitted);
}

registry! {
    struct World {
        capacity: 8,
        placement: ByKind,
        commands: 1024,
        components: { Local: Dense, #[on_add = announce] Gun: Sparse<3>, Probe: Packed<4> },
        events: { Fitted: 3 },
        relations: { ChildOf: Cascade, AimsAt: Loose },
    }
}

fn part(number: i32) -> Prefab<World> {
    Prefab::new(Blueprint::new().with(Local(number)))
}

fn gun(number: i32) -> Prefab<World> {
    Prefab::new(Blueprint::new().with(Local(number)).with(Gun).with(Probe::new(0)))
}

/// 0 has 1, 4 and 5; 1 has 2, which has 3.
fn tank() -> Prefab<World> {
    part(0).with_child(part(1).with_child(part(2).with_child(gun(3)))).with_child(gun(4)).with_child(part(5))
}

type Spawn = fn(&mut World, &Prefab<World>) -> Result<Entity, Error>;

const SPAWNS: [Spawn; 2] = [
    |world, prefab| world.try_spawn_prefab::<ChildOf>(prefab),
    |world, prefab| world.run(|mut commands: Commands<World>| commands.try_spawn_prefab::<ChildOf>(prefab)),
];

#[test]
fn each_child_is_linked_to_its_parent_in_order_with_the_same_handles_by_either_route() {
    let worlds = SPAWNS.map(|spawn| {
        let mut world = World::new();
        let root = spawn(&mut world, &tank()).unwrap();
        let number = |entity| world.get::<Local>(entity).unwrap().0;
        let links =
            world.descendants::<ChildOf>(root).map(|e| (number(e), number(world.target::<ChildOf>(e).unwrap())));
        assert!(links.eq([(1, 0), (2, 1), (3, 2), (4, 0), (5, 0)]));
        assert_eq!(world.run(|fitted: Events<Fitted>| fitted.len()), 2);
        world
    });
    assert_eq!(worlds[0], worlds[1]);
    assert!(format!("{:?}", tank()).contains("(0, {Local: Local(0)}), (1, {Local: Local(1)}), (2, "));
}

#[test]
fn a_registry_that_would_fill_halfway_gets_none_of_it() {
    for spawn in SPAWNS {
        let mut world = World::new();
        world.spawn_batch([(); 3]);
        let before = world.clone();
        assert!(matches!(spawn(&mut world, &tank()), Err(Error::RegistryFull { .. })));
        assert_eq!(world, before);
        assert_eq!(world.create(), before.clone().create());
    }
}

#[test]
fn a_storage_that_would_fill_halfway_gets_none_of_it() {
    let (mut world, tank) = (World::new(), tank());
    world.spawn((Gun, Probe::new(0)));
    world.spawn((Gun, Probe::new(0)));
    let before = world.clone();
    assert!(matches!(SPAWNS[0](&mut world, &tank), Err(Error::StorageFull { component: "Gun", .. })));
    let cancelled = SPAWNS[1](&mut world, &tank).unwrap();
    let text = panic_text(|| _ = world.run(|mut commands: Commands<World>| commands.spawn_prefab::<ChildOf>(&tank)));
    assert!(text.contains("`Gun` is full") && !world.contains(cancelled), "{text}");

    // Two storages are short here, and each cancels the root.
    let battery = gun(0).with_child(gun(1)).with_child(gun(2));
    SPAWNS[1](&mut world, &battery).unwrap();
    drop(battery);
    assert_eq!((&world, world.vacancies(), live()), (&before, 6, 6));
}

#[test]
fn a_queue_that_would_fill_halfway_holds_none_of_it() {
    let mut world = World::new();
    let hero = world.create();
    let outcome = world.run(|mut commands: Commands<World>| {
        (0..50).for_each(|_| commands.remove::<Gun>(hero));
        commands.try_spawn_prefab::<ChildOf>(&tank())
    });
    assert!(matches!(outcome, Err(Error::CommandsFull { .. })));
    assert_eq!((world.len(), world.vacancies(), live()), (1, 7, 0));
}

#[test]
fn a_clone_that_panics_leaves_no_entity_in_any_relation() {
    let (loose, tank): (Spawn, _) = (|world, prefab| world.try_spawn_prefab::<AimsAt>(prefab), tank());
    for spawn in [SPAWNS[0], SPAWNS[1], loose] {
        let mut world = World::new();
        assert!(inject(Fault::Clone, 1, || spawn(&mut world, &tank)).is_none());
        assert_eq!((world.len(), world.vacancies(), live()), (0, 8, 2));
    }
}

#[test]
fn a_clone_whose_panic_is_caught_inside_the_system_leaves_no_entity() {
    let (mut world, tank) = (World::new(), tank());
    let after = world.run(|mut commands: Commands<World>| {
        assert!(inject(Fault::Clone, 1, || commands.spawn_prefab::<ChildOf>(&tank)).is_none());
        commands.spawn((Local(9),))
    });
    assert_eq!((world.entities().collect::<Vec<_>>(), world.vacancies(), live()), (vec![after], 7, 2));
}

#[test]
fn a_hook_that_panics_leaves_the_prefab_whole() {
    for spawn in SPAWNS {
        let mut world = World::new();
        world.run(|mut fitted: EventsMut<Fitted>| (0..2).for_each(|_| fitted.send(Fitted)));
        assert!(panic_text(|| _ = spawn(&mut world, &tank())).contains("Fitted"));
        assert_eq!((world.len(), world.vacancies(), world.count::<Gun>()), (6, 2, 2));
        let root = world.view::<(Entity, &Local)>().iter().find(|(_, local)| local.0 == 0).unwrap().0;
        world.destroy(root);
        assert_eq!((world.len(), live()), (0, 0));
    }
}

#[test]
fn a_long_chain_needs_no_stack() {
    const LENGTH: usize = 100_000;
    registry! { struct Large { capacity: 2 * LENGTH, components: { Local: Dense }, relations: { ChildOf: Cascade } } }
    let work = || {
        let chain = (1..LENGTH).fold(Prefab::default(), |below, _| Prefab::default().with_child(below));
        let mut world = Large::new();
        let first = world.spawn_prefab::<ChildOf>(&chain.clone());
        let second = world.run(|mut commands: Commands<Large>| commands.spawn_prefab::<ChildOf>(&chain));
        [first, second].map(|root| world.descendants::<ChildOf>(root).count())
    };
    assert_eq!(std::thread::Builder::new().stack_size(64 << 10).spawn(work).unwrap().join().unwrap(), [LENGTH - 1; 2]);
}
