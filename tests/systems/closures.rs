//! `commands.queue`, and what its closure may do while other commands wait.

use std::cell::RefCell;
use std::sync::{Arc, Mutex};

use super::*;

fn positions(world: &World) -> Vec<i32> {
    world.view::<&Pos>().iter().map(|pos| pos.0).collect()
}

/// Runs a closure between two queued spawns, and returns the handle of the second.
fn between_spawns(world: &mut World, closure: impl FnOnce(&mut World) + Send + 'static) -> Entity {
    world.run(|mut commands: Commands<World>| {
        commands.spawn((Pos(1),));
        commands.queue(closure);
        commands.spawn((Pos(2), Probe::new(2)))
    })
}

#[test]
fn it_runs_in_order_with_the_other_commands() {
    let mut world = World::new();
    let wide = Wide(7);
    world.run(|mut commands: Commands<World>| {
        let entity = commands.spawn((Pos(1), Vel(1), Frozen));
        commands.queue(move |world: &mut World| world.get_mut::<Pos>(entity).unwrap().0 *= i32::from({ wide }.0));
        commands.strip::<(Vel, Frozen, Health)>(entity);
        commands.strip::<(Pos,)>(Entity::DANGLING);
        commands.queue(|world: &mut World| assert_eq!(world.count::<Vel>() + world.count::<Frozen>(), 0));
    });
    assert_eq!(positions(&world), [7]);
}

#[test]
fn reserved_handles_stay_reserved_whatever_it_spawns_or_clears() {
    let mut world = World::new();
    let waiting = between_spawns(&mut world, |world| {
        world.clear();
        assert!(world.try_spawn_batch((0..).map(|_| ())).is_err());
        assert_eq!(world.len(), World::CAPACITY - 1);
    });
    assert_eq!((world.get(waiting), world.len()), (Some(&Pos(2)), World::CAPACITY));
}

#[test]
fn a_nested_run_applies_only_its_own_commands_at_any_depth() {
    fn nest(world: &mut World, depth: i32) {
        world.run(|mut commands: Commands<World>| {
            if depth < 12 {
                commands.queue(move |world: &mut World| nest(world, depth + 1));
            }
            commands.queue(move |world: &mut World| assert_eq!(world.resource::<Score>().0, 12 - depth as u32));
            commands.spawn((Pos(depth),));
            commands.queue(|world: &mut World| world.resource_mut::<Score>().0 += 1);
        });
    }
    let mut world = World::new();
    between_spawns(&mut world, |world| {
        nest(world, 10);
        assert_eq!(positions(world), [1, 10, 11, 12]);
    });
    assert_eq!(positions(&world), [1, 2, 10, 11, 12]);
}

#[test]
fn a_nested_run_that_panics_drops_only_its_own() {
    let mut world = World::new();
    between_spawns(&mut world, |world| {
        let fail = |mut commands: Commands<World>| assert!(commands.try_spawn((Pos(3),)).is_err(), "failed");
        assert_eq!(panic_text(|| world.run(fail)), "failed");
    });
    assert_eq!(positions(&world), [1, 2]);
}

#[test]
fn a_copy_holds_nothing_that_waits() {
    let mut world = World::new();
    between_spawns(&mut world, |world| {
        let mut copy = world.clone();
        copy.run(|_: Commands<World>| {});
        copy.spawn_batch((1..World::CAPACITY).map(|_| ()));
        assert_eq!(positions(&copy), [1]);
    });
    assert_eq!(positions(&world), [1, 2]);
}

#[test]
fn the_rest_are_dropped_if_it_restores_overwrites_or_replaces_the_registry() {
    let ways: [fn(&mut World); 4] = [
        |world| world.restore(&World::new().snapshot()),
        |world| world.clone_from(&World::new()),
        |world| *world = World::new(),
        |world| _ = between_spawns(world, |world| world.clone_from(&World::new())),
    ];
    for way in ways {
        let mut world = World::new();
        between_spawns(&mut world, move |world| {
            way(world);
            world.run(|mut commands: Commands<World>| commands.spawn((Pos(3),)));
        });
        assert_eq!((positions(&world), probe::live()), (vec![3], 0));
        world.spawn_batch((1..World::CAPACITY).map(|_| ()));
    }
}

#[test]
fn a_registry_that_it_moves_away_stays_usable_and_never_applies_them() {
    thread_local!(static MOVED: RefCell<Option<World>> = const { RefCell::new(None) });
    let swap = |world: &mut World| MOVED.with_borrow_mut(|moved| std::mem::swap(world, moved.get_or_insert_default()));

    let mut world = World::new();
    between_spawns(&mut world, swap);
    assert!(world.is_empty());
    MOVED.with_borrow_mut(|moved| between_spawns(moved.as_mut().unwrap(), |_| {}));
    world.run(|mut commands: Commands<World>| commands.queue(swap));
    MOVED.take();
    assert_eq!((positions(&world), probe::live()), (vec![1, 1, 2], 1));
}

#[test]
fn two_registries_that_it_swaps_in_turn_never_apply_what_waited() {
    thread_local!(static ASIDE: RefCell<World> = RefCell::default());
    let mut world = World::new();
    for _ in 0..4 {
        between_spawns(&mut world, |world| ASIDE.with_borrow_mut(|aside| std::mem::swap(world, aside)));
    }
    assert_eq!((positions(&world), positions(&ASIDE.take())), (vec![1, 1], vec![1, 1]));
}

#[test]
fn if_it_panics_the_rest_are_dropped_and_the_queue_is_usable() {
    let mut world = World::new();
    assert_eq!(panic_text(|| _ = between_spawns(&mut world, |_| panic!("failed"))), "failed");
    assert_eq!((positions(&world), probe::live()), (vec![1], 0));
    between_spawns(&mut world, |_| {});
    assert_eq!(positions(&world), [1, 1, 2]);
}

#[test]
fn one_that_is_dropped_or_refused_never_runs_and_lets_go_of_what_it_captured() {
    let (mut world, runs) = (World::new(), Arc::new(Mutex::new(0)));
    let counter = || {
        let runs = runs.clone();
        move |_: &mut World| *runs.lock().unwrap() += 1
    };
    panic_text(|| {
        world.run(|mut commands: Commands<World>| {
            while commands.try_queue(counter()).is_ok() {}
            commands.queue(counter());
        });
    });
    assert_eq!((*runs.lock().unwrap(), Arc::strong_count(&runs)), (0, 1));
}
