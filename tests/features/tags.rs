//! Run-time tags: on the registry, in views, through commands, and in copies.

use std::collections::BTreeSet;

use ecs_registry::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::probe::{self, Fault, Probe, inject, panic_text};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Pos(u32);
#[derive(Clone, Copy, Debug, PartialEq)]
struct Few;

registry! {
    struct World { capacity: 1000, commands: 256, components: { Pos: Dense, Few: Sparse<8>, Probe: Packed } }
}

/// A registry in which each entity's `Pos` is its index.
fn crowd(len: u32) -> (World, Vec<Entity>) {
    let mut world = World::new();
    let entities = (0..len).map(|index| world.spawn((Pos(index),))).collect();
    (world, entities)
}

fn indices(entities: impl IntoIterator<Item = Entity>) -> Vec<u32> {
    entities.into_iter().map(Entity::index).collect()
}

#[test]
fn an_entity_has_a_tag_once_and_names_differ_from_numbers() {
    let (mut world, all) = crowd(1);
    world.tag(all[0], "7");
    world.tag(all[0], &String::from("7"));
    world.tag(all[0], "");
    assert!(!world.is_tagged(all[0], 7) && !world.is_tagged(all[0], 0) && !world.untag(all[0], 7));
    assert!(world.untag(all[0], "7"));
    assert!(world.tags(all[0]).eq([Tag::Name("")]));
}

#[test]
fn a_dead_handle_has_no_tags_and_cannot_touch_those_of_its_slot() {
    let (mut world, all) = crowd(1);
    world.tag(all[0], "old");
    world.destroy(all[0]);
    let heir = world.create();
    assert_eq!(world.tags(heir).count(), 0);
    world.tag(heir, "new");

    assert!(!world.is_tagged(all[0], "new") && !world.untag(all[0], "new"));
    assert_eq!(world.tags(all[0]).count(), 0);
    let error = world.try_tag(all[0], "other").unwrap_err();
    assert!(matches!(error, Error::Dead { .. }));
    assert_eq!(panic_text(|| world.tag(all[0], "other")), error.to_string());
    assert!(world.tags(heir).eq([Tag::Name("new")]));
}

#[test]
fn every_way_to_destroy_takes_the_tags_too() {
    let ways: [fn(&mut World, Entity); 4] = [
        |world, entity| _ = world.destroy(entity),
        |world, _| world.clear(),
        |world, _| world.retain::<&Pos>(|_| false),
        |world, entity| world.run(|mut commands: Commands<World>| commands.destroy(entity)),
    ];
    for destroy in ways {
        let (mut world, all) = crowd(1);
        world.tag(all[0], "boss");
        destroy(&mut world, all[0]);
        world.create();
        assert_eq!(world.tagged("boss").count(), 0);
    }
}

#[test]
fn an_entity_that_survives_a_panicking_destructor_keeps_its_tags() {
    let mut world = World::new();
    let entity = world.spawn((Probe::new(1),));
    world.tag(entity, "boss");
    assert_eq!(inject(Fault::Drop, 0, || world.destroy(entity)), None);
    assert!(world.tagged("boss").eq([entity]));
}

#[test]
fn order_equality_and_debug_do_not_depend_on_history() {
    let tags = [Tag::Number(2), Tag::Number(10), Tag::Name("a"), Tag::Name("b")];
    let ((mut forwards, all), (mut backwards, _)) = (crowd(2), crowd(2));
    backwards.tag(all[1], "gone");
    for at in 0..4 {
        forwards.tag(all[0], tags[at]);
        backwards.tag(all[0], tags[3 - at]);
    }
    assert_ne!(forwards, backwards);
    backwards.untag(all[1], "gone");
    assert_eq!(forwards, backwards);
    assert!(backwards.tags(all[0]).eq(tags));
    assert_eq!(
        format!("{backwards:?}"),
        r#"World { entities: {0v1: {tags: [2, 10, "a", "b"], Pos: Pos(0)}, 1v1: {Pos: Pos(1)}} }"#
    );
    backwards.tag(all[1], "a");
    assert_ne!(forwards, backwards);
}

#[test]
fn view_builders_chain_with_filters_in_any_order() {
    let (mut world, all) = crowd(300);
    for step in [2, 3, 5] {
        all.iter().step_by(step).for_each(|&entity| world.tag(entity, step as u64));
    }
    world.add(all[6], Few);
    let expected = |first: u32| (first..300).filter(|i| i % 6 == 0 && i % 5 != 0).collect::<Vec<_>>();

    assert_eq!(indices(world.view::<Entity>().tagged(2).tagged(3).not_tagged(5)), expected(0));
    assert_eq!(indices(world.view::<Entity>().not_tagged(5).tagged(3).without::<Few>().tagged(2)), expected(7));
    assert_eq!(indices(world.view::<Entity>().tagged(2).with::<Few>()), [6]);
    assert_eq!(world.view::<Entity>().tagged("unused").count(), 0);
    assert_eq!(world.view::<Entity>().not_tagged("unused").count(), 300);
    world.run(|mut view: View<World, Entity>| {
        assert_eq!(indices(view.reborrow().tagged(2).tagged(3).not_tagged(5)), expected(0));
        assert_eq!(view.count(), 300);
    });
}

#[test]
fn every_loop_and_lookup_respects_a_tag() {
    let (mut world, all) = crowd(1000);
    let chosen: Vec<u32> = (64..192).chain([200, 640, 999]).collect();
    chosen.iter().for_each(|&index| world.tag(all[index as usize], "chosen"));
    let mut view = world.view_mut::<&mut Pos>().tagged("chosen");

    let mut seen = Vec::new();
    view.each(|pos| seen.push(pos.0));
    assert_eq!(seen, chosen);
    assert!(view.iter().skip(100).map(|pos| pos.0).eq(chosen[100..].iter().copied()));
    assert_eq!(view.chunks().map(|run| run.len()).collect::<Vec<_>>(), [128, 1, 1, 1]);
    let mut pairs = 0;
    view.each_pair(|_, _| pairs += 1);
    assert_eq!(pairs, 131 * 130 / 2);
    assert_eq!(indices(all.iter().copied().filter(|&entity| view.contains(entity))), chosen);
    assert!(view.get_disjoint_mut([all[999], all[64]]).is_some());
    #[cfg(feature = "rayon")]
    {
        view.par_collect(&mut seen, |pos| Some(pos.0));
        assert_eq!(seen, chosen);
    }
}

#[test]
fn views_skip_a_disabled_entity_and_the_registry_lists_it() {
    let (mut world, all) = crowd(1);
    world.tag(all[0], "boss");
    world.set_enabled(all[0], false);
    assert!(world.tagged("boss").eq(all));
    assert_eq!(world.view::<Entity>().tagged("boss").count(), 0);
    assert_eq!(world.view::<Entity>().tagged("boss").include_disabled().count(), 1);
}

#[test]
fn commands_apply_in_order_and_pass_over_the_dead() {
    fn recruit<R: Has<Pos>>(mut commands: Commands<R>) -> Entity {
        let entity = commands.spawn((Pos(0),));
        commands.tag(Entity::DANGLING, "nobody");
        commands.tag(entity, &format!("squad {}", 'é'));
        commands.tag(entity, 7);
        commands.untag(entity, 7);
        commands.untag(entity, "");
        commands.tag(entity, "");
        entity
    }
    let mut world = World::new();
    let entity = world.run(recruit);
    assert!(world.tags(entity).eq(["", "squad é"].map(Tag::Name)));
    assert_eq!(world.tagged("nobody").count(), 0);
}

#[test]
fn a_name_too_long_for_the_queue_is_refused_whole() {
    let (mut world, all) = crowd(1);
    world.run(|mut commands: Commands<World>| {
        assert!(matches!(commands.try_tag(all[0], &"x".repeat(250)), Err(Error::CommandsFull { .. })));
        commands.tag(all[0], "short");
    });
    assert!(world.tags(all[0]).eq([Tag::Name("short")]));
}

#[test]
fn a_panicking_system_drops_its_tags_and_what_follows_them() {
    let (mut world, all) = crowd(1);
    let system = |mut commands: Commands<World>| {
        commands.tag(all[0], "boss");
        commands.add(all[0], Probe::new(1));
        drop(Probe::new(2));
    };
    assert_eq!(inject(Fault::Drop, 0, || world.run(system)), None);
    assert_eq!((world.tagged("boss").count(), probe::live()), (0, 0));
}

const TAGS: [Tag; 5] =
    [Tag::Number(0), Tag::Number(u64::MAX), Tag::Name(""), Tag::Name("a"), Tag::Name("a longer name")];

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_calls_and_restores_agree_with_a_set(steps in prop::collection::vec((0..16, 0..24usize, 0..5usize), 0..200)) {
        let (mut world, _) = crowd(1000);
        let mut model = BTreeSet::new();
        let mut saved = (world.snapshot(), model.clone());
        for (call, slot, tag) in steps {
            let (entity, tag) = (world.entities().nth(slot * 40).unwrap(), TAGS[tag]);
            match call {
                0..7 => { world.tag(entity, tag); model.insert((entity, tag)); }
                7..12 => assert_eq!(world.untag(entity, tag), model.remove(&(entity, tag))),
                12 | 13 => { world.destroy(entity); world.create(); model.retain(|pair| pair.0 != entity); }
                14 => { world.snapshot_into(&mut saved.0); saved.1 = model.clone(); }
                _ => { world.restore(&saved.0); model = saved.1.clone(); }
            }
            let members = || model.iter().filter(|pair| pair.1 == tag).map(|pair| pair.0);
            assert!(world.tagged(tag).eq(members()) && world.view::<Entity>().tagged(tag).into_iter().eq(members()));
            assert!(world.tags(entity).eq(model.iter().filter(|pair| pair.0 == entity).map(|pair| pair.1)));
        }
        assert!(world.clone() == world);
    }
}
