//! The join loop gives bit-identical results on its AVX2 and portable paths, for every pattern of presence.

use std::io::{Write, stderr};

use ecs_core::testing::{allow_wide_vectors, has_wide_vectors};
use ecs_registry::prelude::*;

#[derive(Clone, Copy)]
struct Position([f32; 3]);
#[derive(Clone, Copy)]
struct Velocity([f32; 3]);

const ENTITIES: usize = 9_000;

registry! {
    struct World {
        capacity: ENTITIES,
        components: { Position: Dense, Velocity: Dense },
    }
}

/// A multiply and an add, which a fused instruction would round differently, and a sum that depends on its order.
fn step(position: &mut Position, velocity: &Velocity, sum: &mut f32) {
    for axis in 0..3 {
        position.0[axis] = position.0[axis] * 0.997 + velocity.0[axis] / 3.0;
    }
    *sum += position.0[1];
}

fn scramble(seed: usize) -> usize {
    ((seed as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40)
        as usize
}

fn vector(seed: usize) -> [f32; 3] {
    [0, 1, 2].map(|axis| scramble(3 * seed + axis) as f32 / 977.0 - 8_000.0)
}

fn bits(positions: impl Iterator<Item = Position>, sum: f32) -> Vec<u32> {
    positions.flat_map(|position| position.0).chain([sum]).map(f32::to_bits).collect()
}

fn by_hand(moves: fn(usize) -> bool) -> Vec<u32> {
    let (mut positions, mut sum) = ((0..ENTITIES).map(|index| Position(vector(index))).collect::<Vec<_>>(), 0.0);
    for index in (0..ENTITIES).filter(|&index| moves(index)) {
        step(&mut positions[index], &Velocity(vector(ENTITIES + index)), &mut sum);
    }
    bits(positions.into_iter(), sum)
}

fn by_view(moves: fn(usize) -> bool, pass: fn(&mut World, &mut f32)) -> Vec<u32> {
    let (mut world, mut sum) = (World::new(), 0.0);
    for index in 0..ENTITIES {
        let entity = world.spawn((Position(vector(index)),));
        if moves(index) {
            world.add(entity, Velocity(vector(ENTITIES + index)));
        }
    }
    pass(&mut world, &mut sum);
    bits(world.view::<&Position>().into_iter().copied(), sum)
}

// One test, because the choice of path is global.
#[test]
fn both_paths_match_a_plain_loop() {
    let patterns: [fn(usize) -> bool; 8] = [
        |_| true,
        |_| false,
        |index| scramble(index).is_multiple_of(2),
        |index| scramble(index).is_multiple_of(100),
        |index| !scramble(index).is_multiple_of(10),
        |index| !scramble(index).is_multiple_of(300),
        |index| scramble(index / 64).is_multiple_of(2),
        |index| scramble(index) % 8 < index / 1_000,
    ];
    let passes: [fn(&mut World, &mut f32); 3] = [
        |world, sum| world.view_mut::<(&mut Position, &Velocity)>().each(|(p, v)| step(p, v, sum)),
        |world, sum| {
            let mut items = world.view_mut::<(&mut Position, &Velocity)>().into_iter();
            items.by_ref().take(70).for_each(|(p, v)| step(p, v, sum));
            items.for_each(|(p, v)| step(p, v, sum));
        },
        |world, sum| {
            for (positions, velocities) in world.view_mut::<(&mut Position, &Velocity)>().chunks() {
                positions.iter_mut().zip(velocities).for_each(|(p, v)| step(p, v, sum));
            }
        },
    ];
    for allowed in [true, false] {
        allow_wide_vectors(allowed);
        assert!(allowed || !has_wide_vectors());
        if allowed && !has_wide_vectors() {
            // The harness would hide an `eprintln!` of a test that passes.
            let reason = "this processor has no AVX2, or this build has only one path";
            writeln!(stderr(), "skipped the wide path: {reason}").unwrap();
            continue;
        }
        for (number, moves) in patterns.into_iter().enumerate() {
            for pass in passes {
                assert!(by_view(moves, pass) == by_hand(moves), "pattern {number}, wide vectors allowed: {allowed}");
            }
        }
    }
}
