//! What the advisor recommends. The cases are far from any tie, so they hold when the weights are fitted again.

use ecs_registry::prelude::*;

use super::first;

struct Big([u8; 256]);
struct Marker;

/// A registry of 4,000 entities, in which a component is declared first and `holders` spread evenly have it.
macro_rules! world {
    ($memory:ident, $Type:ident: $Strategy:ty, $holders:expr, $value:expr) => {{
        registry! { struct World { capacity: 4096, memory: $memory, components: { $Type: $Strategy, u32: Dense } } }
        let mut world = Box::new(World::new());
        world.spawn_batch((0..4000).map(|_| (0_u32,)));
        let holders: Vec<Entity> = world.entities().skip(4000 / $holders - 1).step_by(4000 / $holders).collect();
        holders.iter().for_each(|&entity| _ = world.add(entity, $value));
        (world, holders)
    }};
}

fn view_often<T: 'static>(world: &impl Has<T>) {
    (0..100).for_each(|_| world.view::<&T>().each(|_| {}));
}

/// Gives the registry far more work than its first component. A loop counts in full as it starts, so none has to run.
fn keep_busy(world: &impl Has<u32>) {
    (0..10_000).for_each(|_| _ = world.view::<&u32>().iter());
}

#[test]
fn what_every_entity_has_is_dense_whatever_it_was() {
    let (unordered, _) = world!(Heap, u64: Unordered, 4000, 0_u64);
    let (packed, _) = world!(Heap, u64: Packed, 4000, 0_u64);
    view_often::<u64>(&*unordered);
    view_often::<u64>(&*packed);
    assert_eq!(first(&*unordered).recommended.to_string(), "Dense");
    assert_eq!(unordered.advice().declaration(), packed.advice().declaration());
}

#[test]
fn a_common_marker_is_empty_and_stays_tracked() {
    let (world, _) = world!(Heap, Marker: Tracked<Unordered>, 2000, Marker);
    view_often::<Marker>(&*world);
    assert_eq!(first(&*world).recommended.to_string(), "Tracked<Empty>");
}

#[test]
fn a_handful_is_sparse_with_room_for_twice_the_peak() {
    let (mut world, holders) = world!(Heap, Big: Dense, 5, Big([0; 256]));
    world.destroy(holders[0]);
    world.destroy(holders[1]);
    view_often::<Big>(&*world);
    let row = first(&*world);
    assert_eq!((row.recommended.to_string().as_str(), row.peak), ("Sparse<16>", 5));

    let (pasted, _) = world!(Heap, Big: Sparse<16>, 5, Big([0; 256]));
    let bytes = |stats: Stats| stats.iter().next().unwrap().bytes;
    assert_eq!((row.bytes_before, row.bytes_after), (bytes(world.stats()), bytes(pasted.stats())));
}

#[test]
fn a_large_value_that_is_seldom_used_is_chosen_for_memory() {
    let (world, holders) = world!(Heap, Big: Dense, 50, Big([0; 256]));
    keep_busy(&*world);
    (0..1000).for_each(|_| assert_eq!(world.get::<Big>(holders[0]).unwrap().0[0], 0));
    let row = first(&*world);
    assert!(row.used_after * 4 <= row.used_before, "{row:?}");
    assert!(row.reason.contains("less memory than Dense"), "{row:?}");
}

#[test]
fn an_inline_registry_is_never_advised_to_allocate() {
    // Many edits rule out `Sparse`, and a value this small and rare leaves a hash map far the leanest of the rest.
    macro_rules! advised {
        ($memory:ident) => {{
            let (mut world, holders) = world!($memory, u64: Dense, 200, 0_u64);
            keep_busy(&*world);
            for &entity in holders.iter().cycle().take(600) {
                world.remove::<u64>(entity);
                world.add(entity, 1_u64);
            }
            first(&*world)
        }};
    }
    let inline = advised!(Inline);
    assert_eq!(advised!(Heap).recommended.to_string(), "Unordered");
    assert_ne!(inline.recommended.to_string(), "Unordered");
    assert_eq!((inline.used_before, inline.used_after), (inline.bytes_before, inline.bytes_after));
}

#[test]
fn a_component_taken_as_a_slice_keeps_its_kind() {
    let (world, _) = world!(Heap, u64: Packed, 1000, 0_u64);
    assert_eq!(world.storage::<u64>().as_slice().len(), 1000);
    view_often::<u64>(&*world);
    let row = first(&*world);
    assert_eq!(row.recommended.to_string(), "Packed<2048>");

    let (pasted, _) = world!(Heap, u64: Packed<2048>, 1000, 0_u64);
    assert_eq!(row.bytes_after, pasted.stats().iter().next().unwrap().bytes);
}

#[test]
fn a_storage_near_its_limit_gets_a_warning() {
    let (near, _) = world!(Heap, u64: Sparse<10>, 8, 0_u64);
    let warning = "`u64` reached 8 of the 10 that Sparse<10> holds; raise N, or take the advice";
    assert_eq!(first(&*near).warning.as_deref(), Some(warning));
    assert!(near.advice().to_string().contains(warning));
    assert!(near.advice().iter().last().unwrap().warning.as_ref().unwrap().contains("raise `capacity`"));

    let (far, _) = world!(Heap, u64: Sparse<10>, 5, 0_u64);
    assert_eq!(first(&*far).warning, None);
}
