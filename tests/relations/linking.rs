use ecs_registry::Relations;

use crate::*;

#[test]
fn sources_keep_the_order_in_which_they_were_linked() {
    let (mut world, [bag, a, b, c]) = world_of();
    [b, a, c, b].into_iter().for_each(|item| world.link::<HeldBy>(item, bag));
    assert!(world.sources::<HeldBy>(bag).eq([a, c, b]));
    world.link_before::<HeldBy>(b, a);
    world.link_before::<HeldBy>(c, c);
    assert!(world.sources::<HeldBy>(bag).rev().eq([c, a, b]));

    let mut both_ends = world.sources::<HeldBy>(bag);
    assert_eq!([both_ends.next(), both_ends.next_back(), both_ends.next_back()], [Some(b), Some(c), Some(a)]);
    assert_eq!([both_ends.next(), both_ends.next_back()], [None, None]);
}

#[test]
fn a_cycle_is_refused_by_name_and_changes_nothing() {
    let (mut world, [a, b, c]) = world_of();
    world.link::<HeldBy>(b, a);
    world.link::<HeldBy>(c, b);
    let before = world.clone();
    for (source, target) in [(a, a), (a, c), (b, c)] {
        assert!(matches!(world.try_link::<HeldBy>(source, target), Err(Error::Cycle { relation: "HeldBy", .. })));
    }
    assert!(matches!(world.try_link_before::<HeldBy>(a, c), Err(Error::Cycle { .. })));
    assert_eq!(
        probe::panic_text(|| world.link::<HeldBy>(a, c)),
        "linking 0v1 to 2v1 would make a cycle in `HeldBy`; unlink the target first, or declare the relation `Loose`"
    );
    assert_eq!(world, before);
}

#[test]
fn a_dead_entity_or_an_unlinked_sibling_is_refused_and_the_old_link_stays() {
    let (mut world, [a, b, dead]) = world_of();
    world.link::<ChildOf>(b, a);
    world.destroy(dead);
    assert!(matches!(world.try_link::<ChildOf>(b, dead), Err(Error::Dead { entity, .. }) if entity == dead));
    assert!(matches!(world.try_link::<ChildOf>(dead, b), Err(Error::Dead { entity, .. }) if entity == dead));
    assert!(probe::panic_text(|| world.link_before::<ChildOf>(b, a)).starts_with("0v1 has no target in `ChildOf`"));
    assert_eq!((world.target::<ChildOf>(b), world.unlink::<ChildOf>(dead)), (Some(a), None));
    assert_eq!(world.descendants::<ChildOf>(Entity::DANGLING).count(), 0);
}

#[test]
fn a_loose_relation_allows_cycles_and_links_to_oneself() {
    let (mut world, [a, b]) = world_of();
    world.link::<AimsAt>(a, a);
    world.link::<AimsAt>(b, a);
    assert!(world.sources::<AimsAt>(a).eq([a, b]));
    world.link::<AimsAt>(a, b);
    assert!(world.sources::<AimsAt>(a).eq([b]));
    world.destroy(a);
    assert_eq!((world.target::<AimsAt>(b), world.sources::<AimsAt>(b).count()), (None, 0));
}

#[test]
fn a_recycled_slot_has_no_links() {
    for clears in [false, true] {
        let (mut world, [a, b, c]) = world_of();
        world.link::<HeldBy>(b, a);
        world.link::<HeldBy>(c, b);
        if clears {
            world.clear()
        } else {
            _ = world.destroy(b)
        }
        let heir = std::iter::repeat_with(|| world.create()).find(|new| new.index() == b.index()).unwrap();
        assert_eq!((world.target::<HeldBy>(heir), world.sources::<HeldBy>(heir).count()), (None, 0));
    }
}

#[test]
fn a_relation_costs_sixteen_bytes_an_entity_and_three_masks() {
    registry! { struct Plain { capacity: 1024, memory: Inline, components: {} } }
    registry! { struct Related { capacity: 1024, memory: Inline, components: {}, relations: { ChildOf: Cascade } } }
    static RELATED: Related = Related::new();
    let cost = size_of::<Related>() - size_of::<Plain>();
    assert!((16 * 1024..=16 * 1024 + 4 * 1024 / 8).contains(&cost), "{cost}");
    assert_eq!(RELATED.stats().bytes() - Plain::new().stats().bytes(), cost);
}
