//! `differences` lists just what checksums cover.

use std::collections::HashMap;

use ecs_registry::prelude::*;
use ecs_registry::{Differences, Relations, differences};
use proptest::prelude::*;
use serde::Serialize;

#[derive(Clone, Serialize)]
struct Spot {
    x: f32,
    y: f32,
}
#[derive(Clone, Serialize)]
enum Order {
    Wait,
    Follow(Option<Entity>),
    Say { words: String },
}
#[derive(Clone, Serialize)]
struct Frozen;
#[derive(Clone)]
struct Sprite(#[expect(dead_code)] u8);
struct ChildOf;

registry! {
    struct World {
        capacity: 256,
        placement: Lowest,
        components: { Spot: Dense, Order: Packed, Frozen: Empty, #[transient] Sprite: Dense },
        resources: { Score = u64, Prices = HashMap<u8, u8>, Tiles = Vec<u32> },
        relations: { ChildOf: Cascade },
    }
}

fn lines(found: &Differences) -> Vec<String> {
    let lines: Vec<_> = found.to_string().lines().map(String::from).collect();
    assert_eq!((found.len(), found.is_empty()), (lines.len(), lines.is_empty()));
    lines
}

#[test]
fn each_sort_of_difference_is_one_line_with_both_values() {
    let mut left = World::new();
    let [a, b, c, d] = [(); 4].map(|()| left.spawn((Spot { x: 0.0, y: 1.0 }, Order::Wait)));
    left.link::<ChildOf>(b, a);
    left.link::<ChildOf>(c, a);
    let mut right = left.clone();

    *right.resource_mut::<u64>() = u64::MAX;
    right.link_before::<ChildOf>(c, b);
    right.insert(b, (Spot { x: -0.0, y: f32::INFINITY }, Frozen, Order::Follow(Some(a))));
    right.add(c, Order::Say { words: "two\nlines".into() });
    right.set_enabled(c, false);
    right.tag(c, "boss");
    right.destroy(d);
    let heir = right.spawn((Frozen,));
    right.link::<ChildOf>(a, heir);
    assert_eq!(
        lines(&differences(&left, &right)),
        [
            "resource Score: 0 != 18446744073709551615",
            "0v1 ChildOf: nothing != 3v2",
            "0v1 order of ChildOf: [1v1, 2v1] != [2v1, 1v1]",
            "1v1 Frozen: nothing != Frozen",
            "1v1 Order: Wait != Follow(Some(0v1))",
            "1v1 Spot: (x: 0.0, y: 1.0) != (x: -0.0, y: inf)",
            r#"2v1 Order: Wait != Say(words: "two\nlines")"#,
            "2v1 enabled: true != false",
            r#"2v1 tags: nothing != ["boss"]"#,
            "3v1: {Order: Wait, Spot: (x: 0.0, y: 1.0)} != nothing",
            "3v2: nothing != {Frozen: Frozen}",
        ]
    );
}

#[test]
fn what_a_checksum_ignores_is_no_difference() {
    let [left, right] = [0_u8, 1].map(|side| {
        let mut world = World::new();
        let nan = f32::from_bits(f32::NAN.to_bits() + u32::from(side));
        world.spawn((Spot { x: nan, y: 0.0 }, Sprite(side)));
        world.resource_mut::<HashMap<u8, u8>>().extend((0..50).map(|n| (n, n)));
        for _ in 0..side {
            let passing = world.create();
            world.destroy(passing);
        }
        world
    });
    assert_eq!(left.checksum(), right.checksum());
    assert_eq!(lines(&differences(&left, &right)), [""; 0]);
}

#[test]
fn two_declarations_and_snapshots_can_be_compared() {
    registry! { struct Small { capacity: 4, memory: Inline, components: { Frozen: Sparse<1>, Spot: Packed } } }
    let (mut world, mut small) = (World::new(), Small::new());
    world.spawn((Spot { x: 1.0, y: 2.0 }, Frozen));
    small.spawn((Spot { x: 1.0, y: 2.0 },));
    let expected = [
        "resource Prices: {} != nothing",
        "resource Score: 0 != nothing",
        "resource Tiles: [] != nothing",
        "0v1 Frozen: Frozen != nothing",
    ];
    assert_eq!(lines(&differences(&world, &small)), expected);
    assert_eq!(lines(&differences(&world.snapshot(), &small.snapshot())), expected);
}

#[test]
fn long_values_are_cut_to_where_they_differ() {
    let mut left = World::new();
    left.resource_mut::<Vec<u32>>().extend(0..10_000);
    let mut right = left.clone();
    right.resource_mut::<Vec<u32>>()[5000] = 7;
    let line = differences(&left, &right).to_string();
    assert!(line.len() < 600 && line.contains("4999, 5000, 5001") && line.contains("4999, 7, 5001"), "{line}");
}

#[test]
fn a_limit_keeps_the_first_and_says_that_there_are_more() {
    let (left, mut right) = (World::new(), World::new());
    right.spawn_batch([(); 3]);
    assert_eq!(Differences::first(2, &left, &right).to_string(), "0v1: nothing != {}\n1v1: nothing != {}\nand more");
    assert_eq!(Differences::first(3, &left, &right), differences(&left, &right));
}

/// Few entities and few values, so that two short histories often end alike.
fn play(steps: &[(u8, usize, usize)]) -> World {
    let mut world = World::new();
    let mut all = [(); 3].map(|()| world.create());
    world.link::<ChildOf>(all[1], all[0]);
    world.link::<ChildOf>(all[2], all[0]);
    for &(action, one, other) in steps {
        let entity = all[one];
        match action {
            0 => _ = world.destroy(entity),
            1 if !world.contains(entity) => all[one] = world.create(),
            2 => _ = world.try_add(entity, Spot { x: other as f32, y: 0.0 }),
            3 => _ = world.try_link::<ChildOf>(entity, all[other]),
            4 => _ = world.unlink::<ChildOf>(entity),
            5 => _ = world.try_set_enabled(entity, other > 0),
            6 => _ = world.try_tag(entity, other as u64),
            _ => _ = world.try_add(entity, Sprite(other as u8)),
        }
    }
    world
}

proptest! {
    #[test]
    fn it_is_empty_exactly_when_the_checksums_are_equal(
        steps in prop::collection::vec((0..8_u8, 0..3_usize, 0..3_usize), 1..8),
    ) {
        let (left, right) = (play(&steps), play(&steps[1..]));
        let found = differences(&left, &right);
        prop_assert_eq!(found.is_empty(), left.checksum() == right.checksum());
        prop_assert!(found.iter().all(|one| one.left != one.right));
        prop_assert_eq!(found.len(), differences(&right, &left).len());
    }
}
