//! A panic in `Drop`, `Clone` or a closure: nothing drops twice, and no new entity inherits a component.
//!
//! A probe itself fails the test when it is dropped twice or read after its drop.

use crate::probe::inject;
use crate::worlds::*;

under_every_strategy!(
    a_panicking_drop_leaves_the_registry_whole,
    a_panicking_drop_in_replace_keeps_the_new_value,
    a_panicking_drop_of_the_registry_drops_nothing_twice,
    a_panicking_clone_leaks_nothing_and_spares_the_source,
    a_panicking_batch_keeps_whole_entities,
    a_panicking_closure_leaves_the_registry_whole,
);

/// Every stored value belongs to a live entity, and the free slots come back bare.
fn assert_whole<R: Subject>(world: &mut R, case: &str) {
    let mut held = [0; 4];
    for entity in world.entities() {
        let probe = world.get::<Probe>(entity).map(Probe::id);
        let has = [probe.is_some(), world.has::<Pos>(entity), world.has::<Ghost>(entity), world.has::<Wide>(entity)];
        (0..4).for_each(|column| held[column] += usize::from(has[column]));
    }
    let counted = [world.count::<Probe>(), world.count::<Pos>(), world.count::<Ghost>(), world.count::<Wide>()];
    assert_eq!((counted, world.view::<&Pos>().count()), (held, held[1]), "{case}");
    assert_eq!(world.entities().count(), world.len(), "{case}");
    while let Ok(heir) = world.try_create() {
        assert_eq!(world.signature(heir).unwrap().names().count(), 0, "{case}: {heir} inherited");
    }
    assert_eq!(world.len(), 200, "{case}: a slot was lost");
    world.clear();
}

/// Components are declared on both sides of the one that panics.
fn crowded<R: Subject>() -> R {
    let mut world = probed::<R>();
    for index in scrambled() {
        world.insert(at(index), (Pos(index), Wide(index), Ghost::new()));
    }
    world
}

fn a_panicking_drop_leaves_the_registry_whole<R: Subject>() {
    let cases: [(&str, &[usize], Action<R>); 8] = [
        ("destroy", &[0, 1], |world| _ = world.destroy(at(70))),
        ("strip", &[0, 1], |world| world.strip::<(Probe, Ghost, Pos)>(at(70))),
        ("insert", &[0, 1], |world| world.insert(at(70), (Probe::new(0), Ghost::new(), Vel(0)))),
        ("clear", &[0, 70, 270], |world| world.clear()),
        ("remove_all", &[0, 70, 199], |world| world.remove_all::<Probe>()),
        ("remove_all of a marker", &[70], |world| world.remove_all::<Ghost>()),
        ("retain", &[0, 71], |world| world.retain::<Entity>(|_| false)),
        ("clone_from", &[0, 70, 270], |world| world.clone_from(&populated())),
    ];
    for (case, fuses, action) in cases {
        for &spared in fuses {
            let mut world = crowded::<R>();
            assert!(inject(Fault::Drop, spared, || action(&mut world)).is_none(), "{case} did not panic");
            assert_whole(&mut world, case);
        }
    }
}

fn a_panicking_drop_in_replace_keeps_the_new_value<R: Subject>() {
    let mut world = probed::<R>();
    assert!(inject(Fault::Drop, 0, || _ = world.add(at(70), Probe::new(999))).is_none());
    assert_eq!((probe::dropped(), world.get::<Probe>(at(70)).map(Probe::id)), (vec![70], Some(999)));
    drop(world);
    assert_eq!(probe::live(), 0);
}

fn a_panicking_drop_of_the_registry_drops_nothing_twice<R: Subject>() {
    let world = crowded::<R>();
    assert!(inject(Fault::Drop, 70, || drop(world)).is_none());
    assert_eq!(probe::dropped(), Vec::from_iter(0..CAPACITY), "like a Vec, it still drops the rest");
    assert_eq!(probe::live(), 0);
}

fn a_panicking_clone_leaks_nothing_and_spares_the_source<R: Subject>() {
    let source = crowded::<R>();
    for spared in [0, 70, 270] {
        assert!(inject(Fault::Clone, spared, || source.clone()).is_none());
        assert_eq!(probe::live(), 400);
        let mut target = populated::<R>();
        target.add(at(5), Probe::new(5));
        assert!(inject(Fault::Clone, spared, || target.clone_from(&source)).is_none());
        assert_whole(&mut target, "clone_from");
        assert_eq!(probe::live(), 400);
    }
    assert!(source == crowded::<R>());
}

fn a_panicking_batch_keeps_whole_entities<R: Subject>() {
    for spared in [0, 1, 64, 130] {
        let (mut world, model) = (R::new(), (Pos(0), Probe::new(0)));
        assert!(inject(Fault::Clone, spared, || world.spawn_batch((0..150).map(|_| model.clone()))).is_none());
        assert_eq!([world.len(), world.count::<Pos>(), world.count::<Probe>(), probe::live() - 1], [spared; 4]);
        assert_whole(&mut world, "spawn_batch");
    }
}

fn a_panicking_closure_leaves_the_registry_whole<R: Subject>() {
    let (mut world, model) = (populated::<R>(), Probe::new(0));
    assert!(inject(Fault::Clone, 0, || _ = world.get_or_insert_with(at(5), || model.clone())).is_none());
    assert!(world == populated::<R>());
    assert!(inject(Fault::Clone, 70, || world.retain::<Entity>(|_| model.clone().id() != 0)).is_none());
    assert!(world.contains(at(199)));
    assert_whole(&mut world, "retain");
}
