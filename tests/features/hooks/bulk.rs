//! Hooks when many `Sparse` values leave at once, which takes one pass and not a shift for each.

use std::panic::{AssertUnwindSafe, catch_unwind};

use ecs_registry::prelude::*;

#[derive(Clone, Debug, PartialEq)]
struct Name(u32);
struct Sprite(u32);
/// Each value that left, with its address then.
#[derive(Default)]
struct Gone(Vec<(u32, usize)>);

const FATAL: u32 = 999;

fn forget(_: Entity, name: &Name, mut gone: ResMut<Gone>) {
    gone.0.push((name.0, std::ptr::from_ref(name).addr()));
    assert_ne!(name.0, FATAL);
}

registry! {
    struct World {
        capacity: 200,
        placement: Lowest,
        components: { #[on_remove = forget] Name: Sparse<200>, #[transient] Sprite: Sparse<200> },
        resources: { #[transient] Gone },
    }
}

fn gone(world: &World) -> Vec<u32> {
    world.resource::<Gone>().0.iter().map(|&(name, _)| name).collect()
}

#[test]
fn a_restore_moves_no_value_between_two_hooks() {
    let mut world = World::new();
    let empty = world.snapshot();
    world.spawn_batch((0..200).map(|n| (Name(n),)));
    let places: Vec<_> = world.view::<&Name>().iter().map(|name| (name.0, std::ptr::from_ref(name).addr())).collect();
    world.restore(&empty);
    assert_eq!(world.resource::<Gone>().0, places);
}

#[test]
fn a_panic_leaves_just_the_values_that_no_hook_heard_of() {
    let removals: [fn(&mut World); 4] = [
        |world| world.clear(),
        |world| world.remove_all::<Name>(),
        |world| world.restore(&World::new().snapshot()),
        |world| drop(World::new().append(world)),
    ];
    for remove in removals {
        let mut world = World::new();
        world.spawn_batch([1, 2, FATAL, 4, 5].map(|n| (Name(n),)));
        assert!(catch_unwind(AssertUnwindSafe(|| remove(&mut world))).is_err());
        assert_eq!(gone(&world), [1, 2, FATAL]);
        assert_eq!(world.storage::<Name>().as_slice(), [Name(4), Name(5)]);
    }
}

#[test]
fn the_transient_values_that_stay_close_ranks() {
    let mut world = World::new();
    let all: Vec<_> = (0..150).map(|_| world.create()).collect();
    all.iter().step_by(3).for_each(|&entity| _ = world.destroy(entity));
    let snapshot = world.snapshot();
    world.spawn_batch((0..50).map(|_| ()));
    world.entities().collect::<Vec<_>>().into_iter().for_each(|entity| _ = world.add(entity, Sprite(entity.index())));
    world.restore(&snapshot);
    let kept =
        world.view::<(Entity, &Sprite)>().iter().map(|(entity, sprite)| (entity.index(), sprite.0)).collect::<Vec<_>>();
    assert!(kept.into_iter().eq((0..150).filter(|n| n % 3 != 0).map(|n| (n, n))));
}
