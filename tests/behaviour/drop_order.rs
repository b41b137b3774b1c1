//! Values are dropped in ascending entity index, whatever order their storage keeps them in.

use crate::worlds::*;

under_every_strategy!(bulk_drops_ascend_by_index);

fn bulk_drops_ascend_by_index<R: Subject>() {
    let ways: [(&str, Action<R>); 4] = [
        ("clear", |world| world.clear()),
        ("remove_all", |world| world.remove_all::<Probe>()),
        ("retain", |world| world.retain::<Entity>(|_| false)),
        ("drop", |world| *world = R::new()),
    ];
    for (name, way) in ways {
        let mut world = probed::<R>();
        way(&mut world);
        assert_eq!(probe::dropped(), Vec::from_iter(0..CAPACITY), "{name}");
        drop(world);
        assert_eq!((probe::dropped(), probe::live()), (vec![], 0), "{name}");
    }
}
