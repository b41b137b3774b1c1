//! `par_each` and `par_collect` give what a plain loop gives, at any thread count.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use ecs_registry::prelude::*;

#[derive(Clone, Debug, PartialEq)]
struct Pos(u32);
#[derive(Clone, Debug, PartialEq)]
struct Vel(u32);
#[derive(Clone, Debug, PartialEq)]
struct Health(u32);
#[derive(Clone, Debug, PartialEq)]
struct Frozen;

/// Too small to split, and large enough to split many times; neither ends on a word edge.
const SIZES: [u32; 3] = [0, 65, if cfg!(miri) { 300 } else { 20_011 }];

fn at_every_thread_count(test: &(dyn Fn(u32) + Sync)) {
    for threads in [1, 2, 3, 8] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(32 << 20).build().unwrap();
        pool.install(|| SIZES.into_iter().for_each(test));
    }
}

trait Subject: Has<Pos> + Has<Vel> + Has<Health> + Has<Frozen> + Clone + PartialEq {}

/// Runs of several thousand that have everything, between runs with scattered holes.
fn populated<R: Subject>(size: u32) -> R {
    let mut world = R::new();
    world.spawn_batch((0..size).map(|index| (Pos(index), Vel(index % 7), Health(index))));
    for entity in Vec::from_iter(world.entities().filter(|entity| entity.index() / 3000 % 2 == 0)) {
        match entity.index() % 31 {
            0 => _ = world.destroy(entity),
            5 => _ = world.remove::<Vel>(entity),
            6 => _ = world.add(entity, Frozen),
            20 => world.set_enabled(entity, false),
            _ => {}
        }
    }
    world.end_frame(Duration::ZERO);
    world
}

fn par_each_equals_a_loop<R: Subject>(size: u32) {
    let step = |(pos, vel): (&mut Pos, &Vel)| pos.0 = pos.0 * 3 + vel.0 + 1;
    let mut world = populated::<R>(size);
    let mut expected = world.clone();
    expected.view_mut::<(&mut Pos, &Vel)>().without::<Frozen>().into_iter().for_each(step);
    world.view_mut::<(&mut Pos, &Vel)>().without::<Frozen>().par_each(step);
    assert!(world == expected);
}

fn par_collect_keeps_index_order<R: Subject>(size: u32) {
    let pick = |(entity, vel): (Entity, &Vel)| (vel.0 != 3).then(|| entity.to_string());
    let world = populated::<R>(size);
    let mut view = world.view::<(Entity, &Vel)>().include_disabled();
    let mut found = Vec::new();
    view.par_collect(&mut found, pick);
    assert_eq!(found, Vec::from_iter(view.iter().filter_map(pick)));
}

fn threads_mark_exactly_what_they_write<R: Subject>(size: u32) {
    let changed = |world: &R| Vec::from_iter(world.view::<Entity>().matching::<Changed<Health>>().include_disabled());
    let mut world = populated::<R>(size);
    let hurt = Vec::from_iter(world.view::<Entity>().into_iter().filter(|entity| entity.index() % 3 == 0));
    world.view_mut::<Mut<Health>>().par_each(|mut health| {
        if health.0 % 3 == 0 {
            health.0 = 0;
        }
    });
    assert_eq!(changed(&world), hurt);

    // The filter reads the very marks that the other threads are writing.
    let visits = AtomicUsize::new(0);
    let mut view = world.view_mut::<&mut Health>().matching::<Changed<Health>>();
    view.par_each(|_| _ = visits.fetch_add(1, Ordering::Relaxed));
    assert_eq!(visits.into_inner(), hurt.len());

    world.end_frame(Duration::ZERO);
    world.view_mut::<&mut Health>().with::<Vel>().par_each(|_| {});
    assert_eq!(changed(&world), Vec::from_iter(world.view::<Entity>().with::<Vel>()));
}

macro_rules! suites {
    ($($name:ident: $memory:ident, $strategy:ty;)*) => {$(
        #[test]
        fn $name() {
            registry! {
                struct World {
                    capacity: 20_011,
                    memory: $memory,
                    components: { Pos: $strategy, Vel: Dense, Health: Tracked<$strategy>, Frozen: Empty },
                }
            }
            impl Subject for World {}
            at_every_thread_count(&par_each_equals_a_loop::<World>);
            at_every_thread_count(&par_collect_keeps_index_order::<World>);
            at_every_thread_count(&threads_mark_exactly_what_they_write::<World>);
        }
    )*};
}

suites! {
    heap_dense: Heap, Dense;
    heap_unordered: Heap, Unordered;
    heap_sparse: Heap, Sparse<20_011>;
    inline_packed: Inline, Packed;
}

registry! {
    struct Game { capacity: 20_011, components: { Pos: Dense, Vel: Dense, Health: Tracked<Dense>, Frozen: Empty } }
}

impl Subject for Game {}

#[test]
fn a_panic_on_a_worker_reaches_the_caller_and_spares_the_registry() {
    at_every_thread_count(&|size| {
        let mut world = populated::<Game>(size);
        let mut found = Vec::new();
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            world.view_mut::<&mut Pos>().par_collect(&mut found, |pos| match pos.0 {
                64 => std::panic::resume_unwind(Box::new(())),
                index => Some(Box::new(index)),
            });
        }));
        assert_eq!(outcome.is_err(), size > 64);
        assert!(world == populated(size));
    });
}

/// Views that a filter keeps apart write neighbouring entities, and so share words of change marks.
#[test]
fn disjoint_views_of_one_tracked_component_work_on_two_threads() {
    type Healths<'w, F> = View<'w, Game, Mut<'static, Health>, F>;
    at_every_thread_count(&|size| {
        let mut world = populated::<Game>(size);
        world.run(|mut frozen: Healths<With<Frozen>>, mut rest: Healths<Without<Frozen>>| {
            rayon::join(|| frozen.each(|mut health| health.0 += 1), || rest.par_each(|mut health| health.0 += 1));
        });
        assert_eq!(world.view::<Entity>().matching::<Changed<Health>>().count(), world.view::<Entity>().count());
    });
}

/// Guards of neighbouring entities may be written far from the view that made them.
#[test]
fn change_guards_sent_to_other_threads_lose_no_mark() {
    let mut world = populated::<Game>(SIZES[2]);
    let guards = world.view_mut::<(Entity, Mut<Health>)>().into_iter();
    let (even, odd): (Vec<_>, Vec<_>) = guards.partition(|(entity, _)| entity.index() % 2 == 0);
    std::thread::scope(|scope| {
        for guards in [even, odd] {
            scope.spawn(|| guards.into_iter().for_each(|(_, mut health)| health.0 += 1));
        }
    });
    assert_eq!(world.view::<Entity>().matching::<Changed<Health>>().count(), world.view::<Entity>().count());
}

/// Visits are slow until every thread has made one, so a view that splits must reach them all.
#[test]
fn slow_work_reaches_every_thread_and_a_late_panic_leaks_no_result() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    let mut world = populated::<Game>(SIZES[2]);
    let (threads, token) = (Mutex::new(HashSet::new()), Arc::new(()));
    let dawdle = || {
        threads.lock().unwrap().insert(std::thread::current().id());
        if threads.lock().unwrap().len() < 4 {
            std::thread::sleep(Duration::from_micros(200));
        }
    };
    pool.install(|| world.view_mut::<&mut Pos>().par_each(|_| dawdle()));
    assert_eq!(threads.lock().unwrap().drain().count(), 4);

    let mut found = Vec::new();
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        pool.install(|| {
            world.view::<&Pos>().par_collect(&mut found, |pos| {
                dawdle();
                if pos.0 == SIZES[2] / 2 {
                    std::panic::resume_unwind(Box::new(()));
                }
                Some(Arc::clone(&token))
            });
        });
    }));
    assert_eq!((outcome.is_err(), threads.lock().unwrap().len()), (true, 4));
    assert_eq!(Arc::strong_count(&token), 1 + found.len());
}
