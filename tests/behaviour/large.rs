//! Long gaps and long runs, which views skip and join many words at a time.

use crate::worlds::*;

registry! {
    struct World {
        capacity: 1 << 24,
        components: { Pos: Dense, Vel: Packed, Frozen: Empty, u32: Sparse<16>, u64: Unordered, Motion = [f32; 3]: Dense },
    }
}

/// Around the edges of 64, 64^2 and 64^3 entities.
const ISLANDS: [u32; 9] = [0, 63, 64, 4095, 4096, 8192, 200_000, 262_143, 262_144];

#[test]
fn a_heap_registry_is_small_and_needs_little_stack() {
    assert!(size_of::<World>() < 4096);
    let thread = std::thread::Builder::new().stack_size(128 << 10);
    let made = thread.spawn(|| World::new().clone().spawn((Pos(1), Vel(2), Frozen)));
    assert_eq!(made.unwrap().join().unwrap(), at(0));
}

#[test]
#[cfg(not(miri))]
fn views_and_the_allocator_cross_long_gaps() {
    let mut world = bare::<World>(262_200);
    for index in ISLANDS.into_iter().rev() {
        world.insert(at(index), (Pos(index), Vel(index), Frozen, index, u64::from(index)));
    }
    let assert_found = |world: &World, expected: &[u32]| {
        let all = || world.view::<Entity>();
        assert_eq!(indices(&mut all().with::<Pos>().iter()), expected);
        assert_eq!(indices(&mut all().with::<u32>().iter()), expected);
        assert_eq!(indices(&mut all().matching::<Or<(With<u32>, With<Frozen>)>>().iter()), expected);
        let mut seen = Vec::new();
        world.view::<(&Vel, &u64, &Frozen)>().each(|(vel, ..)| seen.push(vel.0));
        assert_eq!(seen, expected);
        assert_eq!(all().without::<u32>().count(), world.len() - expected.len());
    };
    assert_found(&world, &ISLANDS);
    assert_found(&world.clone(), &ISLANDS);
    for gone in 1..=ISLANDS.len() {
        world.destroy(at(ISLANDS[gone - 1]));
        assert_found(&world, &ISLANDS[gone..]);
    }
    assert_eq!(ISLANDS.map(|_| world.create()), ISLANDS.map(|index| handle(index, 2)));
    assert_eq!(world.create(), at(262_200));
    assert_found(&world, &[]);
}

#[test]
fn a_lone_match_is_found_after_a_gap_of_any_length() {
    let mut world = bare::<World>(40 * 64);
    for index in (0..40).map(|word| word * 65) {
        world.insert(at(index), (Pos(index), Frozen));
        let mut view = world.view::<&Pos>().with::<Frozen>();
        let mut seen = Vec::new();
        view.each(|pos| seen.push(pos.0));
        seen.extend(view.chunks().flatten().map(|pos| pos.0));
        for pos in &view {
            seen.push(pos.0);
        }
        assert_eq!((seen, view.count(), view.single()), (vec![index; 3], 1, Some(&Pos(index))));
        world.remove::<Frozen>(at(index));
    }
}

#[test]
fn a_run_of_any_length_and_offset_gives_the_same_floats_as_a_plain_loop() {
    let start = |index: u32| [0.1, 1e-3, 7e7].map(|scale| scale * index as f32);
    let advance = |motion: &mut [f32; 3], speed: u32| *motion = motion.map(|axis| axis * 1.1 + speed as f32 / 3.0);
    for run in [0..1, 0..64, 1..64, 63..65, 8..136, 5..700, 64..4160, 4000..4300] {
        let mut world = World::new();
        world.spawn_batch((0..4300).map(|index| (start(index),)));
        run.clone().for_each(|index| _ = world.add(at(index), Pos(index)));
        world.view_mut::<(&mut [f32; 3], &Pos)>().each(|(motion, pos)| advance(motion, pos.0));
        for (index, motion) in (0..).zip(world.view::<&[f32; 3]>()) {
            let mut expected = start(index);
            if run.contains(&index) {
                advance(&mut expected, index);
            }
            assert_eq!(motion.map(f32::to_bits), expected.map(f32::to_bits), "{index} of {run:?}");
        }
        let chunks = Vec::from_iter(world.view::<&Pos>().chunks().map(<[Pos]>::len));
        assert_eq!(chunks, [run.len()], "dense neighbours are one slice");
    }
}
