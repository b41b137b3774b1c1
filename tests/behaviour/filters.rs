//! Narrowing a view by presence, and by the enabled bit.

use crate::worlds::*;

under_every_strategy!(
    presence_filters_combine;
    by reference:
    views_skip_disabled_entities_unless_asked,
);

fn presence_filters_combine<R: Subject>() {
    let world = populated::<R>();
    let all = || world.view::<Entity>();
    assert_eq!(indices(&mut all().without::<Pos>().iter()), those(|index| !has_pos(index)));
    assert_eq!(
        indices(&mut all().with::<Vel>().without::<Frozen>().iter()),
        those(|index| has_vel(index) && !frozen(index))
    );
    assert_eq!(
        indices(&mut all().matching::<Or<(With<Frozen>, (With<Vel>, Without<Pos>))>>().iter()),
        those(|index| frozen(index) || has_vel(index) && !has_pos(index))
    );
    assert_eq!(
        indices(&mut all().matching::<(With<Pos>, Or<(With<Wide>, Without<Vel>)>)>().iter()),
        those(|index| has_pos(index) && !has_vel(index))
    );
}

fn views_skip_disabled_entities_unless_asked<R: Subject>() {
    let mut world = populated::<R>();
    for index in [2, 64, 64, 100, 199] {
        world.set_enabled(at(index), false);
    }
    for index in [100, 100, 101] {
        world.try_set_enabled(at(index), true).unwrap();
    }
    assert!(!world.is_enabled(at(64)) && world.is_enabled(at(100)) && world.contains(at(64)));
    assert_eq!(indices(&mut world.view::<Entity>().iter()), those(|index| !matches!(index, 2 | 64 | 199)));
    assert_eq!(indices(&mut world.view::<Entity>().include_disabled().iter()), those(|_| true));

    let view = world.view::<&Pos>();
    assert_eq!((view.get(at(64)), view.contains(at(64)), view.count()), (None, false, those(has_pos).len() - 3));
    let mut view = view.include_disabled();
    assert_eq!((view.get(at(64)), view.reborrow().count()), (Some(&Pos(64)), those(has_pos).len()));
    assert_eq!((world.get::<Pos>(at(64)), world.count::<Pos>(), world.len()), (Some(&Pos(64)), view.count(), 197));
}

#[test]
fn a_view_from_the_registry_converts_into_a_plain_one() {
    fn halt(mut view: View<HeapDense, &mut Vel, With<Frozen>>) -> usize {
        view.each(|vel| vel.0 = 0);
        view.count()
    }
    let mut world = populated::<HeapDense>();
    let halted = halt(world.view_mut::<&mut Vel>().matching::<With<Frozen>>().into());
    assert_eq!(halted, those(|index| has_vel(index) && frozen(index)).len());
    assert_eq!((world.get_vel(at(0)), world.get_vel(at(5))), (Some(&Vel(0)), Some(&Vel(1005))));
}

#[test]
fn contradictory_filters_match_nothing() {
    assert!(populated::<HeapSparse>().view::<&Pos>().without::<Pos>().is_empty());
}
