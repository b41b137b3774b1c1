//! When the advisor says to try `Split`.

#![allow(dead_code, reason = "only the sizes of the components matter")]

use ecs_registry::prelude::*;

use super::first;

#[derive(Clone, Copy, Default)]
struct Place([f32; 3]);
#[derive(Clone, Default)]
struct Uncopied([f32; 3]);
#[derive(Clone, Copy, Default)]
struct Large([f32; 32]);

macro_rules! world {
    ($Type:ident: $Strategy:ty) => {{
        registry! { struct World { capacity: 4096, components: { $Type: $Strategy, u8: Dense } } }
        World::new()
    }};
}

/// Gives a `T` to `eighths` in eight of 4,000 entities, and plays 100 frames of one loop and some lookups.
fn play<T: Default + 'static, R: Has<T> + Has<u8>>(mut world: R, eighths: u32, lookups: usize) -> R {
    world.spawn_batch((0..4000).map(|_| (0_u8,)));
    let holders = Vec::from_iter(world.entities().filter(|entity| entity.index() % 8 < eighths));
    holders.iter().for_each(|&entity| world.insert(entity, (T::default(),)));
    for _frame in 0..100 {
        world.view_mut::<&mut T>().each(|_| {});
        holders[..lookups].iter().for_each(|&entity| _ = world.update(entity, |_: &mut T| ()));
    }
    world
}

#[test]
fn it_does_for_a_small_value_in_crowded_loops_and_leaves_the_block_alone() {
    for eighths in [8, 7] {
        let advice = play::<Place, _>(world!(Place: Tracked<Packed>), eighths, 100).advice();
        assert!(advice.iter().map(|row| row.try_split).eq([true, false]));
        assert!(advice.to_string().contains("Place: try Split"));
        assert!(advice.declaration().contains("Place: Tracked<Dense>,"));
    }
}

#[test]
fn it_does_not_for_a_type_that_cannot_gain() {
    let rows = [
        first(&play::<Uncopied, _>(world!(Uncopied: Dense), 8, 10)),
        first(&play::<Large, _>(world!(Large: Dense), 8, 10)),
        first(&play::<f64, _>(world!(f64: Dense), 8, 10)),
    ];
    assert!(rows.iter().all(|row| row.recommended == row.current && !row.try_split), "{rows:?}");
}

#[test]
fn it_does_not_for_a_value_that_is_looked_up_scattered_or_seldom_used() {
    for (eighths, lookups) in [(8, 2000), (4, 200)] {
        let row = first(&play::<Place, _>(world!(Place: Dense), eighths, lookups));
        assert!(row.recommended == row.current && !row.try_split, "{row:?}");
    }

    let world = play::<Place, _>(world!(Place: Dense), 8, 10);
    (0..20_000).for_each(|_| _ = world.view::<&u8>().iter());
    assert!(!first(&world).try_split);
}

#[test]
fn a_split_component_stays_split_where_an_array_is_best() {
    let common = first(&play::<Place, _>(world!(Place: Tracked<Split>), 8, 10));
    assert_eq!((common.recommended.to_string().as_str(), common.try_split), ("Tracked<Split>", false));

    let mut rare = play::<Place, _>(world!(Place: Split), 0, 0);
    rare.spawn((Place::default(),));
    (0..100).for_each(|_| rare.view::<&Place>().each(|_| {}));
    assert_eq!(first(&rare).recommended.to_string(), "Sparse<4>");
}
