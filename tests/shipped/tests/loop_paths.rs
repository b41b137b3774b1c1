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
    struct Whole { capacity: ENTITIES, placement: Lowest, components: { Position: Dense, Velocity: Dense } }
}

registry! {
    struct Parted { capacity: ENTITIES, placement: Lowest, components: { Position: Split, Velocity: Split } }
}

type Pattern = fn(usize) -> bool;
type Rule = fn(&mut Position, &Velocity, &mut f32);
/// A rule, and a way to apply it to a registry.
type Pass<R> = (Rule, fn(&mut R, &mut f32));

/// A multiply and an add, which a fused instruction would round differently, and a sum that depends on its order.
fn step(position: &mut Position, velocity: &Velocity, sum: &mut f32) {
    for axis in 0..3 {
        position.0[axis] = position.0[axis] * 0.997 + velocity.0[axis] / 3.0;
    }
    *sum += position.0[1];
}

/// Writes only some entities, and has no sum that would keep the loop from being vectorised.
fn bounce(position: &mut Position, velocity: &Velocity, _: &mut f32) {
    if velocity.0[0] > 0.0 {
        position.0[2] = position.0[2] * 0.997 + velocity.0[1].abs().sqrt();
    }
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

fn by_hand(moves: Pattern, rule: Rule) -> Vec<u32> {
    let (mut positions, mut sum) = ((0..ENTITIES).map(|index| Position(vector(index))).collect::<Vec<_>>(), 0.0);
    for index in (0..ENTITIES).filter(|&index| moves(index)) {
        rule(&mut positions[index], &Velocity(vector(ENTITIES + index)), &mut sum);
    }
    bits(positions.into_iter(), sum)
}

fn by_view<R: Has<Position> + Has<Velocity>>(moves: Pattern, pass: fn(&mut R, &mut f32)) -> Vec<u32> {
    let (mut world, mut sum) = (R::new(), 0.0);
    for index in 0..ENTITIES {
        let entity = world.spawn((Position(vector(index)),));
        if moves(index) {
            world.insert(entity, (Velocity(vector(ENTITIES + index)),));
        }
    }
    pass(&mut world, &mut sum);
    bits(world.view::<Val<Position>>().into_iter(), sum)
}

fn lending<R: Has<Position> + Has<Velocity>>() -> [Pass<R>; 3] {
    [
        (step, |world, sum| world.view_mut::<(&mut Position, &Velocity)>().each(|(p, v)| step(p, v, sum))),
        (bounce, |world, sum| world.view_mut::<(&mut Position, &Velocity)>().each(|(p, v)| bounce(p, v, sum))),
        (bounce, |world, sum| {
            world.retain::<(&mut Position, &Velocity)>(|(p, v)| {
                bounce(p, v, sum);
                true
            });
        }),
    ]
}

const BORROWING: [Pass<Whole>; 2] = [
    (step, |world, sum| {
        let mut items = world.view_mut::<(&mut Position, &Velocity)>().into_iter();
        items.by_ref().take(70).for_each(|(p, v)| step(p, v, sum));
        items.for_each(|(p, v)| step(p, v, sum));
    }),
    (step, |world, sum| {
        for (positions, velocities) in world.view_mut::<(&mut Position, &Velocity)>().chunks() {
            positions.iter_mut().zip(velocities).for_each(|(p, v)| step(p, v, sum));
        }
    }),
];

const PATTERNS: [Pattern; 8] = [
    |_| true,
    |_| false,
    |index| scramble(index).is_multiple_of(2),
    |index| scramble(index).is_multiple_of(100),
    |index| !scramble(index).is_multiple_of(10),
    |index| !scramble(index).is_multiple_of(300),
    |index| scramble(index / 64).is_multiple_of(2),
    |index| scramble(index) % 8 < index / 1_000,
];

#[track_caller]
fn match_a_plain_loop<R: Has<Position> + Has<Velocity>>(passes: &[Pass<R>]) {
    for (pattern, moves) in PATTERNS.into_iter().enumerate() {
        for (number, &(rule, pass)) in passes.iter().enumerate() {
            let wide = has_wide_vectors();
            assert!(by_view(moves, pass) == by_hand(moves, rule), "pattern {pattern}, pass {number}, wide: {wide}");
        }
    }
}

// One test, because the choice of path is global. It ends on the default, which the other tests take.
#[test]
fn both_paths_match_a_plain_loop() {
    for allowed in [false, true] {
        allow_wide_vectors(allowed);
        assert!(allowed || !has_wide_vectors());
        if allowed && !has_wide_vectors() {
            // The harness would hide an `eprintln!` of a test that passes.
            let reason = "this processor has no AVX2, or this build has only one path";
            writeln!(stderr(), "skipped the wide path: {reason}").unwrap();
            continue;
        }
        match_a_plain_loop(&BORROWING);
        match_a_plain_loop(&lending::<Whole>());
        match_a_plain_loop(&lending::<Parted>());
    }
}
