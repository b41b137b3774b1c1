//! What a view can ask for.

use crate::worlds::*;

under_every_strategy!(
    entity_alone_visits_every_live_handle;
    by reference:
    optional_terms_never_narrow_a_view,
);

fn optional_terms_never_narrow_a_view<R: Subject>() {
    let mut world = populated::<R>();
    let mut seen = Vec::new();
    world.view_mut::<((Entity, Option<&mut Pos>), (Option<&Frozen>, (&Vel,)))>().each(
        |((entity, pos), (marker, (vel,)))| {
            let index = entity.index();
            assert_eq!((marker.is_some(), vel.0), (frozen(index), 1000 + index));
            assert_eq!(pos.map(|pos| std::mem::take(&mut pos.0)), has_pos(index).then_some(index));
            seen.push(index);
        },
    );
    assert_eq!(seen, those(has_vel));

    let mut expected = those(|_| true).into_iter();
    for pos in world.view::<Option<&Pos>>() {
        let index = expected.next().unwrap();
        assert_eq!(pos, has_pos(index).then_some(&Pos(if has_vel(index) { 0 } else { index })));
    }
    assert_eq!(expected.next(), None);
}

fn entity_alone_visits_every_live_handle<R: Subject>() {
    let mut world = populated::<R>();
    world.destroy(at(100));
    let reused = [world.create(), world.create(), world.create()];
    let mut seen = Vec::new();
    world.view::<Entity>().each(|entity| seen.push(entity));
    assert_eq!(seen, Vec::from_iter(world.entities()));
    assert_eq!([seen[1], seen[30], seen[100]], reused);
}

#[test]
fn a_tuple_takes_twelve_terms_and_may_read_a_component_twice() {
    type Twelve<'a> = (
        Entity,
        &'a Pos,
        &'a Pos,
        Option<&'a Pos>,
        &'a mut Vel,
        &'a Frozen,
        Option<&'a Wide>,
        Option<&'a mut Probe>,
        Option<&'a Spark>,
        Option<&'a Ghost>,
        (Entity, &'a Frozen),
        &'a Pos,
    );
    let mut world = populated::<HeapDense>();
    let seen = Vec::from_iter(world.view_mut::<Twelve>().into_iter().map(|item| (item.0.index(), item.11.0)));
    let expected = those(|index| moving(index) && frozen(index));
    assert_eq!(seen, Vec::from_iter(expected.into_iter().map(|index| (index, index))));
}

#[test]
fn read_only_views_coexist_with_each_other_and_with_the_registry() {
    let world = populated::<InlinePacked>();
    let velocities = world.view::<&Vel>();
    for pos in world.view::<&Pos>() {
        assert_eq!(velocities.get(at(pos.0)), world.get::<Vel>(at(pos.0)));
    }
}
