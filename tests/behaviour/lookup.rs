//! Reaching single entities through a view.

use crate::worlds::*;

under_every_strategy!(
    ;
    by reference:
    lookups_respect_terms_and_filters,
    disjoint_lookups_refuse_a_repeat,
    single_needs_exactly_one,
);

fn lookups_respect_terms_and_filters<R: Subject>() {
    let mut world = populated::<R>();
    let expected = those(|index| moving(index) && !frozen(index));
    let mut view = world.view_mut::<(&mut Pos, &Vel)>().without::<Frozen>();
    assert_eq!((view.count(), view.is_empty()), (expected.len(), false));
    for index in scrambled() {
        let matches = expected.contains(&index);
        assert_eq!(view.contains(at(index)), matches, "{index}");
        assert_eq!(view.get_mut(at(index)), matches.then_some((&mut Pos(index), &Vel(1000 + index))));
    }
}

fn disjoint_lookups_refuse_a_repeat<R: Subject>() {
    let mut world = populated::<R>();
    let mut view = world.view_mut::<(&mut Pos, &Vel)>().without::<Frozen>();
    let [(a, _), (b, _), (c, _)] = view.get_disjoint_mut([130, 5, 64].map(at)).unwrap();
    (a.0, b.0, c.0) = (b.0, c.0, a.0);
    let repeated = [[5, 5, 64], [5, 64, 5], [64, 5, 5]];
    let (lacking, filtered, dead) = ([5, 64, 2], [140, 5, 64], [5, 170, 64]);
    for refused in repeated.into_iter().chain([lacking, filtered, dead]) {
        assert!(view.get_disjoint_mut(refused.map(at)).is_none(), "{refused:?}");
    }
    assert!(view.get_disjoint_mut([at(5), handle(5, 2), at(64)]).is_none());
    assert_eq!([130, 5, 64].map(|index| world.get::<Pos>(at(index)).unwrap().0), [5, 64, 130]);
}

fn single_needs_exactly_one<R: Subject>() {
    let mut world = bare::<R>(CAPACITY);
    assert!(world.view::<&Pos>().single().is_none() && world.view::<&Pos>().is_empty());
    world.insert(at(130), (Pos(1), Vel(2)));
    world.view_mut::<(&mut Pos, &Vel)>().single_mut().unwrap().0.0 += 1;
    let outlives_its_view = world.view::<&Pos>().single();
    assert_eq!(outlives_its_view, Some(&Pos(2)));
    for second in [at(131), at(199), at(0)] {
        world.insert(second, (Pos(1), Vel(2)));
        assert!(world.view::<&Pos>().single().is_none());
        assert!(world.view_mut::<(&mut Pos, &Vel)>().single_mut().is_none());
        world.set_enabled(second, false);
        assert_eq!(world.view::<&Pos>().single(), Some(&Pos(2)));
    }
}
