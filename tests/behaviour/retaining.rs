//! `retain` and queued destroys take a word of entities at a time where nobody can tell.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use crate::worlds::*;

#[derive(Clone, Copy)]
struct Hooked;
#[derive(Clone, Copy, Debug, PartialEq)]
struct Rank(u32);
struct ChildOf;

#[derive(Default)]
struct Log(Vec<u32>);

fn note(entity: Entity, _: &Hooked, mut log: ResMut<Log>) {
    log.0.push(entity.index());
}

registry! {
    struct World {
        capacity: 300,
        placement: Lowest,
        components: {
            Pos: Split, Vel: Tracked<Dense>, Wide: Packed, Rank: Sparse<300>, Probe: Dense, #[on_remove = note] Hooked: Empty,
        },
        resources: { Log },
        relations: { ChildOf: Cascade },
    }
}

fn crowd() -> World {
    let mut world = World::new();
    world.spawn_batch((0..300).map(|n| (Pos(n), Vel(n), Wide(n))));
    world
}

fn queue_destroys(world: &mut World, doomed: &[u32]) {
    world.run(|mut commands: Commands<World>| doomed.iter().for_each(|&index| commands.destroy(at(index))));
}

/// The ways to destroy the entities that a test picks.
type Destroy = fn(&mut World, fn(u32) -> bool);
const WAYS: [Destroy; 2] = [
    |world, picks| world.retain::<&Pos>(|pos| !picks(pos.0)),
    |world, picks| queue_destroys(world, &Vec::from_iter((0..300).filter(|&index| picks(index)))),
];

#[test]
fn a_word_at_a_time_is_the_same_as_one_at_a_time() {
    let picks: [fn(u32) -> bool; 4] = [|n| n % 3 == 0, |n| (60..200).contains(&n), |_| true, |n| n == 299];
    for (destroy, picks) in WAYS.into_iter().flat_map(|way| picks.map(|picks| (way, picks))) {
        let outcome = |destroy: Destroy| {
            let mut world = crowd();
            world.tag(at(63), "edge");
            (0..300).filter(|n| n % 5 != 0).for_each(|n| _ = world.add(at(n), Rank(n)));
            world.link::<ChildOf>(at(66), at(1));
            destroy(&mut world, picks);
            let removed = world.run(|removed: Removed<World, Vel>| Vec::from_iter(removed.iter()));
            let rest = (world.tagged("edge").count(), world.sources::<ChildOf>(at(1)).count(), world.count::<Pos>());
            let packed = world.storage::<Wide>().as_slice().to_vec();
            let sparse = Vec::from_iter(world.view::<(Entity, Val<Rank>)>());
            assert_eq!(sparse.len(), world.count::<Rank>());
            (removed, rest, packed, sparse, Vec::from_iter((0..world.room::<Pos>()).map(|_| world.create())))
        };
        let singly: Destroy = |world, picks| (0..300).filter(|&n| picks(n)).for_each(|n| _ = world.destroy(at(n)));
        assert_eq!(outcome(destroy), outcome(singly));
    }
}

#[test]
fn refusals_in_many_words_are_recorded_in_order_round_a_hook() {
    registry! {
        struct Long {
            capacity: 5000,
            components: { Vel: Tracked<Dense>, #[on_remove = note] Hooked: Empty },
            resources: { Log },
        }
    }
    let mut world = Long::new();
    world.spawn_batch((0..5000).map(|n| (Vel(n),)));
    world.add(at(2450), Hooked);
    world.retain::<&Vel>(|vel| vel.0 % 70 != 0);
    let removed = world.run(|removed: Removed<Long, Vel>| Vec::from_iter(removed.iter().map(Entity::index)));
    assert_eq!(removed, Vec::from_iter((0..5000).step_by(70)));
    assert_eq!((world.len(), &world.resource::<Log>().0), (5000 - removed.len(), &vec![2450]));
}

#[test]
fn hooks_and_drops_run_in_ascending_index() {
    for destroy in WAYS {
        let mut world = crowd();
        (0..300).rev().step_by(7).for_each(|index| world.insert(at(index), (Probe::new(index), Hooked)));
        probe::dropped();
        destroy(&mut world, |n| n % 2 == 0);
        let expected = Vec::from_iter((0..300).filter(|n| n % 7 == 5 && n % 2 == 0));
        assert_eq!((&probe::dropped(), &world.resource::<Log>().0, world.len()), (&expected, &expected, 150));
    }
}

#[test]
fn an_entity_that_a_cascade_has_ended_is_not_asked() {
    let mut world = crowd();
    for (child, parent) in [(9, 3), (70, 9), (2, 40)] {
        world.link::<ChildOf>(at(child), at(parent));
    }
    let asked = RefCell::new(Vec::new());
    world.retain::<&Pos>(|pos| {
        asked.borrow_mut().push(pos.0);
        !matches!(pos.0, 3 | 40)
    });
    assert_eq!(asked.take(), Vec::from_iter((0..300).filter(|n| !matches!(n, 9 | 70))));
    assert_eq!(indices(&mut world.entities()), Vec::from_iter((0..300).filter(|n| !matches!(n, 2 | 3 | 9 | 40 | 70))));
}

#[test]
fn those_refused_before_a_panic_are_destroyed() {
    // In each half of a full word, in a word with holes, and in the short last one.
    for last in [5, 50, 100, 290] {
        let mut world = crowd();
        world.destroy(at(65));
        let keep = |pos: &Pos| if pos.0 == last { resume_unwind(Box::new(())) } else { pos.0 % 2 == 1 };
        assert!(catch_unwind(AssertUnwindSafe(|| world.retain::<&Pos>(keep))).is_err());
        let expected = Vec::from_iter((0..300).filter(|&n| n != 65 && (n >= last || n % 2 == 1)));
        assert_eq!((indices(&mut world.entities()), world.count::<Vel>()), (expected.clone(), expected.len()));
    }
}

#[test]
fn queued_destroys_keep_their_order_and_ignore_repeats() {
    let mut world = crowd();
    world.set_enabled(at(8), false);
    queue_destroys(&mut world, &[7, 8, 8, 3, 200, 7, 4]);
    let removed = world.run(|removed: Removed<World, Vel>| indices(&mut removed.iter()));
    assert_eq!((removed, world.len()), (vec![7, 8, 3, 200, 4], 295));
    let reused = [(); 5].map(|()| world.create());
    assert!(reused.iter().all(|&entity| world.is_enabled(entity)));
}

#[test]
fn under_by_kind_the_next_handles_are_those_after_destroying_one_at_a_time() {
    registry! { struct Placed { capacity: 700, components: { Pos: Split, Vel: Dense } } }

    let mut worlds = [(); 3].map(|()| Placed::new());
    for round in 1..40_u32 {
        let picks = |entity: &Entity| !(entity.index() / (1 + round % 5 * 40) * 7 + round).is_multiple_of(3);
        let born = worlds.each_mut().map(|world| {
            let spawn = |n| match n % (1 + round % 4) {
                0 => world.try_spawn((Pos(n),)).ok(),
                _ => world.try_spawn((Pos(n), Vel(n))).ok(),
            };
            Vec::from_iter((0..round * 37 % 600).map(spawn))
        });
        assert!(born[0] == born[1] && born[0] == born[2], "round {round}");
        let [singly, retained, queued] = &mut worlds;
        let doomed = Vec::from_iter(singly.entities().filter(picks));
        doomed.iter().for_each(|&entity| assert!(singly.destroy(entity)));
        retained.retain::<Entity>(|entity| !picks(&entity));
        queued.run(|mut commands: Commands<Placed>| doomed.iter().for_each(|&entity| commands.destroy(entity)));
    }
}
