//! Capacities on either side of a 64-bit word.

use crate::worlds::*;

macro_rules! capacities {
    ($($test:ident: $capacity:literal, $memory:ident, $fourth:ty;)*) => {$(
        #[test]
        fn $test() {
            registry! {
                struct World {
                    capacity: $capacity,
                    memory: $memory,
                    commands: 8192,
                    components: { u8: Dense, u16: Sparse<$capacity>, u32: Tracked<Packed>, u64: $fourth, Frozen: Empty },
                }
            }
            nothing_exists_past_the_last_slot::<World>($capacity);
        }
    )*};
}

capacities! {
    heap_1: 1, Heap, Unordered;
    heap_63: 63, Heap, Unordered;
    heap_64: 64, Heap, Unordered;
    heap_65: 65, Heap, Unordered;
    inline_1: 1, Inline, Packed<1000>;
    inline_63: 63, Inline, Packed<1000>;
    inline_64: 64, Inline, Packed<1000>;
    inline_65: 65, Inline, Packed<1000>;
}

fn nothing_exists_past_the_last_slot<R: Has<u8> + Has<u16> + Has<u32> + Has<u64> + Has<Frozen>>(capacity: u32) {
    let mut world = R::new();
    let unfrozen = |world: &R| indices(&mut world.view::<Entity>().without::<Frozen>().iter());
    let bundle = |index: u32| (index as u8, index as u16, index, u64::from(index));
    assert_eq!(unfrozen(&world), []);
    assert!(world.try_spawn_batch((0..200).map(bundle)).is_err());
    assert!(world.try_create().is_err() && !world.contains(at(capacity)));
    assert_eq!(unfrozen(&world), Vec::from_iter(0..capacity));

    let mut seen = Vec::new();
    world.view_mut::<(&mut u8, &u16, &mut u32, &u64)>().each(|(a, b, c, d)| seen.push((*a, *b, *c, *d)));
    assert_eq!(seen, Vec::from_iter((0..capacity).map(bundle)));

    let last = capacity - 1;
    world.add(at(last), Frozen);
    assert_eq!(unfrozen(&world), Vec::from_iter(0..last));
    world.destroy(at(last));
    assert_eq!(unfrozen(&world), Vec::from_iter(0..last));
    assert_eq!(world.create(), handle(last, 2));
    assert_eq!(unfrozen(&world), Vec::from_iter(0..capacity));
    assert!(world.stats().iter().all(|row| row.limit == capacity as usize), "no storage outgrows the registry");

    world.clear();
    let promised =
        world.run(|mut commands: Commands<R>| indices(&mut std::iter::from_fn(|| commands.try_spawn(()).ok())));
    assert_eq!((promised, unfrozen(&world)), (Vec::from_iter(0..capacity), Vec::from_iter(0..capacity)));
}
