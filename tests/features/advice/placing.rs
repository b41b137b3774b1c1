//! When the advisor recommends `placement: ByKind`.

use ecs_registry::prelude::*;

#[derive(Clone, Copy)]
struct Position(u32);
#[derive(Clone, Copy)]
struct Velocity(u32);

registry! { struct World { capacity: 4096, placement: Lowest, components: { Position: Dense, Velocity: Dense } } }
registry! { struct Placed { capacity: 4096, components: { Position: Dense, Velocity: Dense } } }

const STILL: (Position,) = (Position(0),);
const MOVING: (Position, Velocity) = (Position(0), Velocity(1));

/// Calls `spawn` a thousand times, and moves what moves.
fn recommends<R: Has<Position> + Has<Velocity> + Clone>(spawn: impl Fn(&mut R, u32)) -> bool {
    let mut world = R::new();
    (0..1000).for_each(|number| spawn(&mut world, number));
    let mut world = world.clone();
    world.view_mut::<(&mut Position, &Velocity)>().each(|(position, velocity)| position.0 += velocity.0);
    let advice = world.advice();
    assert_eq!(advice.to_string().contains("placement: ByKind"), advice.recommends_by_kind());
    advice.recommends_by_kind()
}

#[test]
fn it_does_when_kinds_are_interleaved_by_any_route() {
    let routes: [fn(&mut World); 4] = [
        |world| _ = world.spawn(MOVING),
        |world| world.spawn_batch([MOVING; 3]),
        |world| _ = world.run(|mut commands: Commands<World>| commands.spawn(MOVING)),
        |world| _ = world.spawn(&Blueprint::new().with(Position(0)).with(Velocity(1))),
    ];
    for route in routes {
        assert!(recommends(|world: &mut World, _| _ = (world.create(), route(world))));
    }
}

#[test]
fn it_does_when_what_is_added_later_follows_the_kind() {
    assert!(recommends(|world: &mut World, _| {
        world.spawn(STILL);
        let mover = world.spawn((Velocity(1),));
        world.add(mover, Position(0));
    }));
}

#[test]
fn it_does_not_when_the_runs_are_long_already() {
    assert!(!recommends(|world: &mut World, n| _ = if n < 500 { world.spawn(STILL) } else { world.spawn(MOVING) }));
    assert!(!recommends(|world: &mut Placed, _| _ = (world.spawn(STILL), world.spawn(MOVING))));
}

#[test]
fn it_does_not_when_the_subset_is_chosen_after_spawning() {
    assert!(!recommends(|world: &mut World, _| {
        let [_, mover] = [STILL; 2].map(|still| world.spawn(still));
        world.add(mover, Velocity(1));
    }));
}

#[test]
fn it_does_not_when_the_gaps_are_dead_slots() {
    assert!(!recommends(|world: &mut World, number| {
        world.spawn(MOVING);
        if number == 999 {
            world.retain::<(Entity, &Position)>(|(entity, _)| entity.index() % 2 == 0);
        }
    }));
}

#[test]
fn a_kind_uses_only_the_memory_of_its_own_pages() {
    registry! { struct Wide { capacity: 1 << 16, components: { Velocity: Dense, Position: Dense } } }

    let mut world = Wide::new();
    world.spawn_batch([STILL; 50_000]);
    world.spawn_batch([MOVING; 1000]);
    let used = Vec::from_iter(world.advice().iter().map(|row| row.used_before));
    assert!((4000..20_000).contains(&used[0]) && used[1] > 4 * 51_000, "{used:?}");
}
