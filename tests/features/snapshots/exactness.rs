//! A restore brings back everything, whatever happened in between.

use std::time::Duration;

use ecs_registry::Restorable;
use ecs_registry::prelude::*;

#[derive(Clone, Debug, PartialEq)]
struct Health(u32);
#[derive(Clone, Debug, PartialEq)]
struct Hit(u32);

macro_rules! worlds {
    ($($World:ident: $memory:ident, $placement:ident, $Strategy:ty;)*) => {
        $(registry! {
            struct $World {
                capacity: 300,
                memory: $memory,
                placement: $placement,
                components: { Health: Tracked<$Strategy> },
                resources: { Score = u32: 0 },
                events: { Hit: 4 },
            }
        })*

        #[test]
        fn under_every_strategy_memory_and_placement() {
            $(rewinds_growth_and_shrinkage::<$World>();)*
        }
    };
}

worlds! {
    World: Heap, Lowest, Packed;
    HeapDense: Heap, Lowest, Dense;
    HeapUnordered: Heap, Lowest, Unordered;
    InlineDense: Inline, Lowest, Dense;
    InlineSparse: Inline, Lowest, Sparse<300>;
    HeapByKind: Heap, ByKind, Packed;
    InlineByKind: Inline, ByKind, Dense;
}

fn rewinds_growth_and_shrinkage<R>()
where
    R: Restorable + Has<Health> + HasResource<u32> + HasEvent<Hit> + Clone + PartialEq + std::fmt::Debug,
{
    let mut world = R::new();
    world.spawn_batch((0..150).map(|n| (Health(n),)));
    world.retain::<&Health>(|health| health.0 > 60 || health.0 % 3 == 0);
    world.set_enabled(world.entities().nth(5).unwrap(), false);
    world.send(Hit(1));
    *world.resource_mut::<u32>() = 7;
    let (expected, snapshot) = (world.clone(), world.snapshot());

    let fill: fn(&mut R) = |world| while world.try_spawn((Health(0),)).is_ok() {};
    let handles_left = |mut world: R| std::iter::from_fn(|| world.try_create().ok()).collect::<Vec<_>>();
    for play in [fill, R::clear, |world| *world = R::new(), |world| world.end_frame(Duration::ZERO)] {
        play(&mut world);
        world.restore(&snapshot);
        assert_eq!(world, expected);
        assert_eq!(handles_left(world.clone()), handles_left(expected.clone()));
    }
}

#[test]
fn plain_data_comes_back_from_full_crowded_thin_and_empty_words_in_any_order() {
    registry! { struct Plain { capacity: 230, components: { Small = u32: Dense, Large = [u32; 30]: Dense } } }
    let fillings: [fn(u32) -> bool; 4] = [|_| true, |n| n % 16 != 3, |n| n % 32 == 5, |_| false];
    let mut copy = Plain::new();
    for choice in 0..256 {
        let mut world = Plain::new();
        for n in 0..230 {
            let held = fillings[(choice >> (n / 64 * 2) & 3) as usize](n);
            if held {
                world.spawn((n + choice, [n * choice; 30]))
            } else {
                world.create()
            };
        }
        copy.restore(&world.snapshot());
        assert!(copy == world, "filling {choice}");
    }
}

#[test]
fn a_reused_snapshot_keeps_nothing_of_what_it_held() {
    let mut world = World::new();
    world.spawn_batch((0..300).map(|n| (Health(n),)));
    world.tag(world.entities().last().unwrap(), "last");
    world.send(Hit(1));
    let mut snapshot = world.snapshot();
    World::new().snapshot_into(&mut snapshot);
    world.restore(&snapshot);
    assert_eq!(world, World::new());
    assert_eq!(world.create().generation(), 1);
}

#[test]
fn changes_removals_and_the_order_of_packed_values_come_back() {
    let mut world = World::new();
    let [removed, changed, ..] = [0, 1, 2, 3].map(|n| world.spawn((Health(n),)));
    world.end_frame(Duration::ZERO);
    world.remove::<Health>(removed);
    world.get_mut::<Health>(changed);
    let snapshot = world.snapshot();

    let mut other = World::new();
    other.restore(&snapshot);
    assert_eq!(other.storage::<Health>().as_slice(), [Health(3), Health(1), Health(2)]);
    assert!(other.view::<Entity>().matching::<Changed<Health>>().iter().eq([changed]));
    assert!(other.run(|lost: Removed<World, Health>| lost.iter().eq([removed])));
}

static_assertions::assert_impl_all!(Snapshot<World>: Clone, Send, Sync, std::fmt::Debug);
