//! Views and parameters hold raw pointers, so whether they may cross threads is stated by hand.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::MutexGuard;
use std::thread;
use std::time::Duration;

use ecs_registry::prelude::*;
use ecs_registry::{Chunks, FromRegistry};
use static_assertions::{assert_impl_all, assert_not_impl_any};

type Local = Rc<u8>;
type OnlySend = Cell<u32>;
type OnlySync = MutexGuard<'static, u8>;
struct Odd;

registry! {
    struct World {
        capacity: 200,
        placement: Lowest,
        components: { Local: Dense, OnlySend: Tracked<Unordered>, OnlySync: Packed, Odd: Empty },
    }
}

type ViewOf<Q> = View<'static, World, Q>;
type IterOf<V> = <V as IntoIterator>::IntoIter;
type ChunksOf<Q> = Chunks<'static, World, Q, (), FromRegistry>;

assert_not_impl_any!(World: Send, Sync);
assert_impl_all!(View<'static, World, Entity, With<Local>>: Send, Sync);
assert_not_impl_any!(ViewOf<(Entity, Option<&Local>)>: Send, Sync);

assert_not_impl_any!(ViewOf<&OnlySend>: Send, Sync);
assert_impl_all!(ViewOf<&mut OnlySend>: Send);
assert_not_impl_any!(ViewOf<&mut OnlySend>: Sync);
assert_not_impl_any!(ViewOf<Mut<OnlySend>>: Sync);
assert_impl_all!(ViewOf<&OnlySync>: Send, Sync);
assert_not_impl_any!(ViewOf<&mut OnlySync>: Send);
assert_not_impl_any!(ViewOf<Mut<OnlySync>>: Send);

assert_impl_all!(IterOf<ViewOf<&mut OnlySend>>: Send);
assert_not_impl_any!(IterOf<&ViewOf<&mut OnlySend>>: Send);
assert_not_impl_any!(IterOf<ViewOf<&mut OnlySync>>: Send);
assert_not_impl_any!(ChunksOf<&OnlySend>: Send);
assert_not_impl_any!(ChunksOf<&mut OnlySync>: Send);

assert_not_impl_any!(Res<OnlySend>: Send, Sync);
assert_not_impl_any!(ResMut<OnlySync>: Send);
assert_not_impl_any!(Events<OnlySend>: Send, Sync);
assert_not_impl_any!(EventsMut<OnlySync>: Send);
assert_not_impl_any!(EventsMut<OnlySend>: Sync);
// It may hold systems from `add_local`.
assert_not_impl_any!(Schedule<World>: Send, Sync);

#[test]
fn views_that_filters_keep_apart_write_neighbours_from_two_threads() {
    let mut world = World::new();
    for _ in 0..World::CAPACITY / 2 {
        world.spawn((Cell::new(0),));
        world.spawn((Cell::new(0), Odd));
    }
    world.end_frame(Duration::ZERO);

    world.run(|mut odd: View<World, &mut OnlySend, With<Odd>>, mut even: View<World, &mut OnlySend, Without<Odd>>| {
        thread::scope(|scope| {
            scope.spawn(move || odd.each(|value| value.set(1)));
            scope.spawn(move || even.each(|value| value.set(2)));
        });
    });
    let changed = world.view::<&OnlySend>().matching::<Changed<OnlySend>>();
    assert!(changed.iter().map(Cell::get).eq([2, 1].into_iter().cycle().take(World::CAPACITY)));
}
