//! `Sparse` storages and tags are read through cursors that only move up. A loop that went back would lend one entity's
//! value for another, so here every value names its owner, and every way through a view meets the same ones.

use std::time::Duration;

use ecs_registry::prelude::*;
use ecs_registry::{Filter, Tagged};

struct Owner(Entity);
struct Spare(Entity);
struct Mark;

registry! {
    struct World {
        capacity: 1100,
        components: { Owner: Tracked<Sparse<1100>>, Spare: Sparse<1100>, Mark: Sparse<300> },
    }
}

/// Full words, a gap that is long enough to be skipped in strides, and a scattered end.
fn has_owner(index: u32) -> bool {
    (60..200).contains(&index) || index > 1024 && !index.is_multiple_of(3)
}

fn has_spare(index: u32) -> bool {
    index.is_multiple_of(2)
}

fn has_mark(index: u32) -> bool {
    index.is_multiple_of(5)
}

fn is_changed(index: u32) -> bool {
    index < 195 || index % 4 == 1
}

fn is_hidden(index: u32) -> bool {
    index == 61 || index > 1090
}

fn world() -> World {
    let mut world = World::new();
    world.spawn_batch((0..World::CAPACITY).map(|_| ()));
    let entities: Vec<_> = world.entities().collect();
    let chosen = |rule: fn(u32) -> bool| entities.iter().copied().filter(move |entity| rule(entity.index()));
    chosen(has_owner).for_each(|entity| _ = world.add(entity, Owner(entity)));
    chosen(has_spare).for_each(|entity| _ = world.add(entity, Spare(entity)));
    chosen(has_mark).for_each(|entity| _ = world.add(entity, Mark));
    chosen(is_hidden).for_each(|entity| world.tag(entity, "hidden"));
    world.end_frame(Duration::ZERO);
    chosen(is_changed).for_each(|entity| _ = world.get_mut::<Owner>(entity));
    world
}

type Terms = (Entity, Option<&'static mut Owner>, Option<&'static mut Spare>);

fn checked((entity, owner, spare): (Entity, Option<&mut Owner>, Option<&mut Spare>)) -> u32 {
    assert_eq!(owner.map(|owner| owner.0), has_owner(entity.index()).then_some(entity));
    assert_eq!(spare.map(|spare| spare.0), has_spare(entity.index()).then_some(entity));
    entity.index()
}

fn every_loop_meets<F: Filter<World>>(mut view: View<World, Terms, F, Tagged>, rule: fn(u32) -> bool) {
    let expected: Vec<_> = (0..World::CAPACITY as u32).filter(|&index| rule(index) && !is_hidden(index)).collect();
    assert_eq!(view.count(), expected.len());

    // `for_each` takes over from `next`, which has read words ahead.
    for taken in 0..=expected.len() {
        let mut items = view.iter_mut();
        let mut met: Vec<_> = (0..taken).map(|_| checked(items.next().unwrap())).collect();
        items.for_each(|item| met.push(checked(item)));
        assert_eq!(met, expected);
    }

    let mut pairs = (0..expected.len()).flat_map(|at| expected[at + 1..].iter().map(move |second| (at, *second)));
    view.each_pair(|first, second| {
        let (at, later) = pairs.next().unwrap();
        assert_eq!((checked(first), checked(second)), (expected[at], later));
    });
    assert_eq!(pairs.next(), None);

    let entities: Vec<_> = view.iter().map(|item| item.0).collect();
    let descending = [entities[entities.len() - 1], entities[1], entities[0]];
    assert_eq!(view.get_disjoint_mut(descending).unwrap().map(checked), descending.map(Entity::index));
}

#[test]
fn a_view_that_a_sparse_component_leads_lends_each_value_to_its_owner() {
    let mut world = world();
    let view = world.view_mut::<Terms>().matching::<(Changed<Owner>, Without<Mark>)>().not_tagged("hidden");
    every_loop_meets(view.into(), |index| has_owner(index) && is_changed(index) && !has_mark(index));
}

#[test]
fn a_view_that_scans_words_lends_each_value_to_its_owner() {
    let mut world = world();
    let view = world.view_mut::<Terms>().matching::<Or<(Changed<Owner>, (With<Owner>, With<Mark>))>>();
    every_loop_meets(view.not_tagged("hidden").into(), |index| {
        has_owner(index) && (is_changed(index) || has_mark(index))
    });
}
