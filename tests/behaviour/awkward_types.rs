//! Zero-sized values with destructors, and over-aligned values.

use crate::worlds::*;

under_every_strategy!(
    zero_sized_values_drop_exactly_once;
    by reference:
    references_are_aligned,
);

fn zero_sized_values_drop_exactly_once<R: Subject>() {
    let mut world = R::new();
    world.spawn_batch((0..130).map(|_| (Spark::new(), Ghost::new())));
    assert_eq!(probe::live(), 260);
    world.add(at(0), Spark::new());
    world.add(at(0), Ghost::new());
    assert_eq!(probe::live(), 260);
    let taken = (world.remove::<Spark>(at(1)), world.remove::<Ghost>(at(1)));
    assert_eq!(probe::live(), 260);
    drop(taken);
    world.destroy(at(64));
    assert_eq!((probe::live(), world.count::<Spark>(), world.count::<Ghost>()), (256, 128, 128));
    let copy = world.clone();
    assert_eq!(probe::live(), 512);
    world.clear();
    assert_eq!(probe::live(), 256);
    drop((copy, world));
    assert_eq!(probe::live(), 0);
}

fn assert_aligned<T>(value: &T) {
    // Without `black_box` the compiler may assume the answer.
    assert_eq!(std::hint::black_box(std::ptr::from_ref(value).addr()) % align_of::<T>(), 0);
}

fn references_are_aligned<R: Subject>() {
    let mut world = bare::<R>(CAPACITY);
    for index in scrambled() {
        assert_aligned(world.add(at(index), Wide(index)));
        assert_aligned(world.add(at(index), Spark::new()));
        assert_aligned(world.add(at(index), Ghost::new()));
    }
    world.destroy(at(3));
    let mut seen = Vec::new();
    let mut moved = Box::new(world);
    moved.view_mut::<(&Wide, &mut Spark, &mut Ghost)>().each(|(wide, spark, ghost)| {
        assert_aligned(wide);
        assert_aligned(spark);
        assert_aligned(ghost);
        seen.push(wide.0);
    });
    assert_eq!(seen, Vec::from_iter((0..3).chain(4..CAPACITY)));
}
