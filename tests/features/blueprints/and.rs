//! `And`: which value wins, by every route, and that it is all or nothing.

use ecs_registry::prelude::*;
use ecs_registry::{And, Bundle};

use super::{Player, Pos};
use crate::probe::{Fault, Probe, inject, live};

fn count_arrival(_: Entity, _: &Pos, mut arrivals: ResMut<u32>) {
    *arrivals += 1;
}

registry! {
    struct World {
        capacity: 256,
        placement: ByKind,
        commands: 400,
        components: { #[on_add = count_arrival] Pos: Dense, Probe: Sparse<1>, Player: Sparse<1>, Level = u8: Packed },
        resources: { Arrivals = u32 },
    }
}

/// The components that a bundle gives by each route, which must agree.
fn outcome<B: Bundle<World, Queued: Send>>(make: impl Fn() -> B) -> Blueprint<World> {
    let outcomes = [0, 1, 2, 3, 4].map(|route| {
        let mut world = World::new();
        let target = (route > 2).then(|| world.create());
        match (route, target) {
            (0, _) => _ = Registry::spawn(&mut world, make()),
            (1, _) => Registry::spawn_batch(&mut world, [make()]),
            (_, None) => _ = world.run(|mut commands: Commands<World>| commands.spawn(make())),
            (3, Some(target)) => Registry::insert(&mut world, target, make()),
            (_, Some(target)) => world.run(|mut commands: Commands<World>| commands.insert(target, make())),
        }
        assert_eq!(*world.resource::<u32>(), 1, "a value that loses is never added");
        world.blueprint(world.entities().next().unwrap()).unwrap()
    });
    assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]));
    outcomes[0].clone()
}

#[test]
fn a_tuple_wins_on_either_side_and_else_the_later_blueprint() {
    let early = Blueprint::new().with(Pos(1)).with(Probe::new(1)).with(1_u8);
    let late = Blueprint::new().with(Pos(2)).with(Probe::new(2));
    assert_eq!(outcome(|| And(&early, (Pos(9), Player))), early.clone().with(Pos(9)).with(Player));
    assert_eq!(outcome(|| And((Pos(9),), &early)), early.clone().with(Pos(9)));
    assert_eq!(outcome(|| And(&early, &late)), late.clone().with(1_u8));
    assert_eq!(outcome(|| And(And((Pos(9),), &late), And((), &early))), early.clone().with(Pos(9)));
    assert_eq!(outcome(|| And(&early, And(&late, (Probe::new(9),)))), late.clone().with(1_u8).with(Probe::new(9)));
    assert_eq!(
        outcome(|| And((Pos(3),), And((Player,), (4_u8,)))),
        Blueprint::new().with(Pos(3)).with(Player).with(4_u8)
    );
    assert_eq!(live(), 2);
}

#[test]
fn its_kind_is_that_of_all_its_components() {
    let mut world = World::new();
    let first = world.spawn((Pos(0), 0_u8));
    world.spawn((Pos(0),));
    assert_eq!(world.spawn(And(&Blueprint::new().with(0_u8), (Pos(0),))).index(), first.index() + 1);
}

#[test]
fn if_either_half_does_not_fit_nothing_is_added_and_later_commands_apply() {
    let (mut world, probed) = (World::new(), Blueprint::new().with(Probe::new(1)));
    let hero = world.spawn((Player,));
    let rejected = world.try_spawn(And(&probed, (Player,))).unwrap_err();
    assert!(matches!(rejected.error, Error::StorageFull { component: "Player", .. }));
    world.run(|mut commands: Commands<World>| {
        commands.try_spawn(And(And(&probed, (Player,)), &probed)).unwrap();
        commands.add(hero, 5_u8);
    });
    assert_eq!((world.len(), world.get(hero), live()), (1, Some(&5_u8), 1));
}

#[test]
fn a_full_queue_hands_both_halves_back() {
    let (mut world, probed) = (World::new(), Blueprint::new().with(Probe::new(1)));
    let hero = world.create();
    let rejected = world.run(|mut commands: Commands<World>| {
        (0..).find_map(|n| commands.try_insert(hero, And(&probed, (Pos(n),))).err().map(|rejected| rejected.value.1))
    });
    assert_eq!((world.get::<Pos>(hero).unwrap().0 + 1, live()), (rejected.unwrap().0.0, 2));
}

#[test]
fn a_clone_that_panics_in_the_second_half_adds_nothing() {
    let (mut world, probed) = (World::new(), Blueprint::new().with(Probe::new(1)));
    let hero = world.create();
    let bundle = || And((Pos(1),), &probed);
    assert!(inject(Fault::Clone, 0, || world.spawn(bundle())).is_none());
    assert!(inject(Fault::Clone, 0, || world.insert(hero, bundle())).is_none());
    assert!(inject(Fault::Clone, 0, || world.run(|mut commands: Commands<World>| commands.spawn(bundle()))).is_none());
    assert_eq!((world.len(), world.count::<Pos>(), live()), (1, 0, 1));
}

#[test]
fn a_destructor_that_panics_runs_after_both_halves_are_in() {
    let mut world = World::new();
    let hero = world.spawn((Probe::new(1),));
    assert!(inject(Fault::Drop, 0, || world.insert(hero, And((Probe::new(2),), (Player,)))).is_none());
    assert!(world.has::<Player>(hero) && world.get::<Probe>(hero).unwrap().id() == 2);
}
