//! A loop writes its copies back, and in a crowded word the holes too. None of that may reach what is another's.
//!
//! A debug build copies a `Dense` value only beside a `Split` one, so the queries here name both.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::thread;

use ecs_registry::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Place([f32; 3]);
struct Count(u32);
struct Seen(Cell<u32>);
struct Left;

const ENTITIES: u32 = 1500;

registry! {
    struct World {
        capacity: ENTITIES as usize,
        placement: Lowest,
        components: { Place: Split, Count: Dense, Seen: Dense, Left: Empty },
    }
}

/// Neighbours alternate between two sides in the first words, and each side has words of its own after that. Every word
/// has dead slots, and entities with no component.
fn sides() -> World {
    let mut world = World::new();
    for n in 0..ENTITIES {
        let entity = world.create();
        if n % 13 != 0 {
            world.insert(entity, (Place([0.0; 3]), Count(0), Seen(Cell::new(0))));
            if if n < 512 { n % 2 == 0 } else { n / 64 % 2 == 0 } {
                world.insert(entity, (Left,));
            }
        }
    }
    world.retain::<Entity>(|entity| entity.index() % 11 != 0);
    world
}

type Side<'w, F> = View<'w, World, (&'static mut Place, &'static mut Count), F>;

fn step(axis: usize) -> impl Fn((&mut Place, &mut Count)) {
    move |(place, count)| (place.0[axis], count.0) = (place.0[axis] + 1.0, count.0 + 1)
}

#[test]
fn two_views_of_one_component_write_on_two_threads() {
    let mut world = sides();
    world.run(|mut lefts: Side<With<Left>>, mut rights: Side<Without<Left>>| {
        thread::scope(|scope| {
            scope.spawn(move || (0..20).for_each(|_| lefts.each(step(0))));
            (0..20).for_each(|_| rights.each(step(2)));
        });
    });
    for (place, count, left) in world.view::<(Val<Place>, &Count, Option<&Left>)>() {
        assert_eq!((place.0, count.0), (if left.is_some() { [20.0, 0.0, 0.0] } else { [0.0, 0.0, 20.0] }, 20));
    }
}

#[test]
fn a_view_reads_the_neighbours_and_the_holes_while_another_thread_writes() {
    type Rest<'w> = View<'w, World, Option<(&'static Place, &'static Count)>, Without<Left>>;
    sides().run(|mut lefts: Side<With<Left>>, mut rest: Rest| {
        thread::scope(|scope| {
            scope.spawn(move || (0..20).for_each(|_| lefts.each(step(0))));
            for _ in 0..20 {
                rest.each(|found| assert!(found.is_none_or(|(place, count)| place.0 == [0.0; 3] && count.0 == 0)));
            }
        });
    });
}

#[test]
fn a_write_through_another_view_during_a_loop_is_kept() {
    let mut world = sides();
    let other = world.view::<Entity>().with::<Place>().without::<Left>().iter().next().unwrap();
    world.run(|mut lefts: Side<With<Left>>, mut rights: Side<Without<Left>>| {
        lefts.each(|_| _ = rights.update(other, step(1)))
    });
    let (place, count) = world.fetch::<(Val<Place>, &Count)>(other).unwrap();
    assert_eq!([place.0[1] as usize, count.0 as usize], [world.count::<Left>(); 2]);
}

#[test]
fn a_write_to_a_cell_is_kept_and_is_seen_at_once_by_another_reader() {
    let mut world = sides();
    world.view_mut::<(&mut Place, &mut Seen)>().each(|(_, seen)| seen.0.set(1));
    world.run(|mut lent: View<World, (Entity, &mut Place, &Seen)>, others: View<World, &Seen>| {
        lent.each(|(entity, _, seen)| {
            seen.0.update(|n| n + 1);
            others.get(entity).unwrap().0.update(|n| n * 10);
            seen.0.update(|n| n + 1);
        });
    });
    assert!(world.view::<&Seen>().iter().map(|seen| seen.0.get()).eq(vec![21; world.count::<Place>()]));
}

/// Some entities that `each` and `retain` must pass over hold the components, and must keep their values.
#[test]
fn a_loop_changes_its_matches_up_to_a_panic_and_nothing_else() {
    let values = |world: &World| {
        let view = world.view::<(Entity, Val<Place>, &Count)>().include_disabled();
        Vec::from_iter(view.iter().map(|(entity, place, count)| (entity, place.0[1] as u32, count.0)))
    };
    for (by_retain, limit) in [false, true].into_iter().flat_map(|way| [1, 300, 777, usize::MAX].map(|n| (way, n))) {
        let mut world = sides();
        let (all, mut visits) = (values(&world), 0);
        all.iter().step_by(150).for_each(|&(entity, ..)| world.set_enabled(entity, false));
        all.iter().skip(70).step_by(200).for_each(|&(entity, ..)| _ = world.remove::<Count>(entity));
        let matches = Vec::from_iter(world.view::<Entity>().with::<Count>().iter().take(limit));
        let mut visit = |item: (&mut Place, &mut Count)| {
            step(1)(item);
            visits += 1;
            visits < limit || resume_unwind(Box::new(()))
        };
        let outcome = catch_unwind(AssertUnwindSafe(|| match by_retain {
            true => world.retain::<(&mut Place, &mut Count)>(&mut visit),
            false => world.view_mut::<(&mut Place, &mut Count)>().each(|item| _ = visit(item)),
        }));
        assert_eq!(outcome.is_ok(), limit == usize::MAX);
        all.iter().for_each(|&(entity, ..)| _ = world.get_or_insert_with(entity, || Count(0)));
        let steps = |entity| u32::from(matches.binary_search_by_key(&entity, |found| found.index()).is_ok());
        let expected = all.iter().map(|&(entity, ..)| (entity, steps(entity.index()), steps(entity.index())));
        assert_eq!(values(&world), Vec::from_iter(expected));
    }
}

#[cfg(feature = "rayon")]
#[test]
fn parallel_loops_lend() {
    let (mut world, mut found) = (sides(), Vec::new());
    world.view_mut::<(Entity, &mut Place)>().par_each(|(entity, place)| place.0[1] = entity.index() as f32);
    world.view_mut::<(&mut Place, &mut Count)>().par_each(step(1));
    world.view::<(&Place, &Count)>().par_collect(&mut found, |(place, count)| Some(place.0[1] as u32 - count.0));
    assert_eq!(found, Vec::from_iter((0..ENTITIES).filter(|n| n % 11 != 0 && n % 13 != 0)));
}
