//! What an entity costs follows what it has, and not what is declared.

use std::panic::{AssertUnwindSafe, catch_unwind};

use ecs_registry::prelude::*;

#[derive(Clone, Debug, PartialEq)]
struct Pos(u32);
#[derive(Clone)]
struct Terrain(#[expect(dead_code)] [u8; 1 << 20], #[expect(dead_code)] String);
/// It needs no drop, so it leaves a word at a time.
#[derive(Clone)]
struct Voxels(#[expect(dead_code)] [u8; 1 << 20]);

#[test]
fn an_unused_component_takes_no_stack() {
    registry! { struct World { capacity: 8, components: { Pos: Dense, Terrain: Unordered, Voxels: Unordered } } }
    let play = || {
        let (mut world, mut other) = (World::new(), World::new());
        let ship = world.spawn((Pos(3),));
        let twin = world.duplicate(ship);
        world.destroy(ship);
        world.restore(&world.clone().snapshot());
        let moved = other.append(&mut world).unwrap().get(twin).unwrap();
        assert_eq!(other.get(moved), Some(&Pos(3)));
        other.retain::<&Pos>(|_| false);
        let ship = other.spawn((Pos(4),));
        other.run(|mut commands: Commands<World>| commands.destroy(ship));
        assert!(other.is_empty());
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(play).unwrap().join().unwrap();
}

#[test]
fn after_a_hook_panics_a_copy_has_only_the_values_that_hooks_heard_of() {
    fn refuse_copies(entity: Entity, _: &Pos) {
        assert_eq!(entity.index(), 0);
    }
    registry! { struct World { capacity: 8, components: { #[on_add = refuse_copies] Pos: Dense, Label = String: Dense } } }
    let mut world = World::new();
    let ship = world.spawn((Pos(3), String::from("Argo")));
    assert!(catch_unwind(AssertUnwindSafe(|| world.duplicate(ship))).is_err());
    assert_eq!((world.len(), world.count::<Pos>(), world.count::<String>()), (2, 2, 1));
}

#[test]
fn an_entity_made_for_a_kind_is_placed_as_its_spawn_would_be() {
    registry! { struct World { capacity: 256, placement: ByKind, components: { Pos: Dense, Label = String: Dense } } }
    let (mut whole, mut pieced) = (World::new(), World::new());
    for _ in 0..3 {
        assert_eq!(whole.create(), pieced.create());
        assert_eq!(whole.spawn((Pos(0),)), pieced.create_for(Signature::of::<()>().with::<Pos>()));
    }
    assert_eq!(pieced.count::<Pos>(), 0);
}

#[test]
fn a_helper_takes_any_bundle() {
    registry! { struct World { capacity: 8, components: { Pos: Dense } } }
    fn everywhere(world: &mut World, bundle: impl Bundle<World> + Clone) {
        let ship = world.spawn(bundle.clone());
        world.insert(ship, bundle.clone());
        world.spawn_batch([bundle.clone()]);
        world.run(|mut commands: Commands<World>| {
            commands.spawn(bundle.clone());
            commands.insert(ship, bundle);
        });
    }
    let mut world = World::new();
    everywhere(&mut world, (Pos(1),));
    everywhere(&mut world, &Blueprint::new().with(Pos(2)));
    assert_eq!(world.view::<&Pos>().iter().map(|pos| pos.0).sum::<u32>(), 9);
}
