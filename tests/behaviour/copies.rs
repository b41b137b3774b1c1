//! `Clone`, `PartialEq` and `Debug` of a whole registry.

use crate::worlds::*;

under_every_strategy!(
    a_clone_is_equal_independent_and_issues_the_same_handles,
    equality_sees_every_difference_but_not_history,
    debug_prints_entity_by_entity,
);

fn a_clone_is_equal_independent_and_issues_the_same_handles<R: Subject>() {
    let mut world = populated::<R>();
    world.insert(at(9), (Probe::new(9), Wide(1), Spark::new(), Ghost::new()));
    world.set_enabled(at(64), false);
    let mut overwritten = probed::<R>();
    overwritten.set_enabled(at(65), false);
    overwritten.clone_from(&world);
    for mut copy in [world.clone(), overwritten] {
        assert!(copy == world && !copy.is_enabled(at(64)) && copy.is_enabled(at(65)));
        assert_eq!((copy.len(), copy.count::<Probe>(), copy.count::<Ghost>()), (197, 1, 1));
        for index in those(has_pos) {
            assert_eq!(copy.remove::<Pos>(at(index)), Some(Pos(index)));
        }
        copy.get_mut::<Probe>(at(9)).unwrap().set(10);
        assert_eq!(copy.create(), handle(1, 2));
    }
    assert_eq!((world.get::<Probe>(at(9)).unwrap().id(), probe::live()), (9, 3));
}

fn equality_sees_every_difference_but_not_history<R: Subject>() {
    let world = populated::<R>();
    let changes: [Action<R>; 7] = [
        |world| _ = world.update(at(199), |pos: &mut Pos| pos.0 += 1),
        |world| _ = world.remove::<Vel>(at(64)),
        |world| _ = world.add(at(2), Frozen),
        |world| world.set_enabled(at(130), false),
        |world| _ = world.create(),
        |world| _ = world.destroy(at(3)),
        |world| {
            let vel = world.remove::<Vel>(at(0)).unwrap();
            world.insert(at(2), (vel,));
        },
    ];
    for (case, change) in changes.into_iter().enumerate() {
        let mut other = world.clone();
        change(&mut other);
        assert_eq!((world == other, other == world), (false, false), "change {case}");
    }

    let mut reordered = world.clone();
    for index in those(has_pos) {
        reordered.remove::<Pos>(at(index));
        reordered.insert(at(index), (Pos(index),));
    }
    assert!(reordered == world);

    let mut aged = bare::<R>(1);
    aged.clear();
    aged.create();
    assert!(aged != bare::<R>(1), "the generations differ");
}

fn debug_prints_entity_by_entity<R: Subject>() {
    let mut world = bare::<R>(3);
    world.insert(at(2), (Pos(8), Vel(9)));
    world.insert(at(0), (Pos(7),));
    world.destroy(at(1));
    let text = format!("{world:?}");
    let places = ["0v1", "Pos(7)", "2v1", "Pos(8)", "Vel(9)"].map(|part| text.find(part).expect(part));
    assert!(places.is_sorted() && !text.contains("1v1"), "{text}");
}
