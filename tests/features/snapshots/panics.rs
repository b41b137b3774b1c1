//! A `Clone` or `Drop` that panics during a copy leaves a whole registry, and leaks nothing.

use ecs_registry::prelude::*;

use crate::probe::{self, Fault, Probe};

/// A probe of a type of its own.
#[derive(Clone, Debug, PartialEq)]
struct Kind<const N: usize>(Probe);

registry! {
    struct World {
        capacity: 80,
        components: {
            A = Kind<0>: Tracked<Dense>,
            #[transient] B = Kind<1>: Tracked<Packed>,
            C = Kind<2>: Sparse<80>,
            D = Kind<3>: Unordered,
            E = Kind<4>: Packed,
        },
        resources: { Probe: Probe::new(0) },
        events: { Probe },
    }
}

fn populated(count: u32) -> World {
    let mut world = World::new();
    for id in 0..count {
        let entity = world.spawn((Kind::<0>(Probe::new(id)),));
        if id % 8 == 0 {
            let [b, c, d, e] = [id; 4].map(Probe::new);
            world.insert(entity, (Kind::<1>(b), Kind::<2>(c), Kind::<3>(d), Kind::<4>(e)));
            world.send(Probe::new(id));
        }
    }
    world
}

#[test]
fn an_interrupted_restore_leaves_a_usable_registry_and_can_be_repeated() {
    for (fault, before, after) in [(Fault::Drop, 70, 10), (Fault::Clone, 10, 70)] {
        let mut expected = populated(after);
        expected.remove_all::<Kind<1>>();
        for spared in 0.. {
            let (mut world, snapshot) = (populated(before), expected.snapshot());
            let finished = probe::inject(fault, spared, || world.restore(&snapshot)).is_some();

            while let Ok(entity) = world.try_create() {
                assert_eq!(world.signature(entity).unwrap().names().count(), 0, "{fault:?} after {spared}");
            }
            world.remove_all::<Kind<1>>();
            world.restore(&snapshot);
            assert_eq!(world, expected);
            if finished {
                assert!(spared > 70);
                break;
            }
        }
    }
    assert_eq!(probe::live(), 0);
}

#[test]
fn an_interrupted_snapshot_is_refused_until_it_is_filled_again() {
    for fault in [Fault::Drop, Fault::Clone] {
        let mut world = populated(10);
        let mut snapshot = world.snapshot();
        assert!(probe::inject(fault, 3, || world.snapshot_into(&mut snapshot)).is_none());
        assert!(probe::panic_text(|| world.restore(&snapshot)).contains("incomplete"));
        assert_eq!(world, populated(10));

        world.snapshot_into(&mut snapshot);
        world.restore(&snapshot);
        assert_eq!(world, populated(10));
        assert!(probe::inject(Fault::Clone, 5, || world.snapshot()).is_none());
    }
    assert_eq!(probe::live(), 0);
}
