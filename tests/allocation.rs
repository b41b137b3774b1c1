//! No allocation after `new()`, except where `Unordered` or a queue with no size grows; none at all under `Inline`.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;
use std::time::Duration;

use ecs_registry::prelude::*;

struct Counting;

thread_local! {
    /// Kept per thread, so that tests that run side by side do not see each other.
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    static BYTES_HELD: Cell<isize> = const { Cell::new(0) };
}

// SAFETY: every call is passed on to `System` unchanged. `realloc` and `alloc_zeroed` default to these two.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        BYTES_HELD.set(BYTES_HELD.get() + layout.size() as isize);
        // SAFETY: the caller keeps the contract of `GlobalAlloc::alloc`.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES_HELD.set(BYTES_HELD.get() - layout.size() as isize);
        // SAFETY: `pointer` came from `alloc` above, and so from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations(action: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    action();
    ALLOCATIONS.get() - before
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Pos(u32);
#[derive(Clone, Copy, PartialEq)]
struct Vel(u32);
#[derive(Clone, Copy, PartialEq)]
struct Health(u32);
#[derive(Clone, Copy, PartialEq)]
struct Player;
#[derive(Clone, Copy, PartialEq)]
struct Frozen;
#[derive(Clone, Copy, PartialEq)]
struct Hit(Entity);

/// Declares `World`, and `play`, which uses each part of it, up to its limits and past them.
macro_rules! game {
    ($memory:ident) => {
        registry! {
            struct World {
                capacity: 300,
                memory: $memory,
                commands: 4096,
                components: { Pos: Dense, Vel: Packed, Health: Tracked<Packed<300>>, Player: Sparse<2>, Frozen: Empty },
                resources: { u32: 0 },
                events: { Hit: 16 },
            }
        }

        fn play(world: &mut World) {
            let player = world.spawn((Player, Pos(0)));
            world.spawn_batch((0..250).map(|index| (Pos(index), Vel(1), Health(index))));
            while let Ok(entity) = world.try_create() {
                world.insert(entity, (Frozen, Vel(2)));
                world.get_or_default::<Pos>(entity);
                _ = world.try_add(entity, Player);
                world.set_enabled(entity, entity.index() % 2 == 0);
            }
            assert_eq!(world.signature(player).unwrap().names().count(), 2);
            assert!(world.reference::<Pos>(player).unwrap().get(world).is_some());

            let mut view = world.view_mut::<(&mut Pos, &Vel)>().without::<Frozen>();
            view.each(|(pos, vel)| pos.0 += vel.0);
            view.each_pair(|(a, _), (b, _)| a.0 ^= b.0);
            assert_eq!(view.chunks().map(|(positions, _)| positions.len()).sum::<usize>(), 250);
            assert!(view.get_disjoint_mut([player, player]).is_none());
            world.end_frame(Duration::from_millis(16));

            world.run(|mut view: View<World, (Entity, Mut<Health>)>, mut hits: EventsMut<Hit>| {
                for (entity, mut health) in &mut view {
                    if hits.try_send(Hit(entity)).is_ok() {
                        health.0 = 0;
                    }
                }
            });
            assert_eq!(world.view::<Entity>().matching::<Changed<Health>>().count(), 16);
            world.run(|hits: Events<Hit>, mut commands: Commands<World>| {
                hits.iter().for_each(|hit| commands.destroy(hit.0));
            });
            world.run(|removed: Removed<World, Health>, mut commands: Commands<World>, mut deaths: ResMut<u32>| {
                *deaths = removed.iter().map(|_| commands.spawn((Pos(0), Health(1)))).count() as u32;
            });
            assert_eq!(*world.resource::<u32>(), 16);

            world.strip::<(Player, Vel)>(player);
            world.retain::<&Health>(|health| health.0 % 2 == 0);
            world.remove_all::<Vel>();
            world.clear();
            world.end_frame(Duration::from_millis(16));
        }
    };
}

#[test]
fn a_heap_registry_allocates_only_in_new_and_frees_it_all() {
    game!(Heap);
    let (held, mut worlds) = (BYTES_HELD.get(), None);
    assert_ne!(allocations(|| worlds = Some((World::new(), World::new()))), 0);
    let (mut world, mut copy) = worlds.unwrap();
    assert_eq!(allocations(|| (0..3).for_each(|_| play(&mut world))), 0);
    world.spawn((Pos(1), Vel(2), Health(3), Player));
    assert_eq!(allocations(|| copy.clone_from(&world)), 0);
    assert_eq!(allocations(|| assert!(copy == world)), 0);
    assert_eq!(allocations(|| drop((world, copy))), 0);
    assert_eq!(BYTES_HELD.get(), held);
}

#[test]
fn an_inline_registry_never_allocates() {
    game!(Inline);
    let count = allocations(|| {
        let mut world = World::new();
        play(&mut world);
        play(black_box(&mut world.clone()));
    });
    assert_eq!(count, 0);
}

#[test]
fn what_grows_stops_allocating_once_it_has_grown() {
    registry! { struct World { capacity: 300, components: { Pos: Tracked<Unordered> }, events: { Hit } } }
    let held = BYTES_HELD.get();
    let mut world = World::new();
    let mut frame = || {
        world.run(|mut commands: Commands<World>, mut hits: EventsMut<Hit>| {
            (0..300).for_each(|index| hits.send(Hit(commands.spawn((Pos(index),)))));
        });
        assert_eq!(world.view::<&Pos>().iter().count(), 300);
        world.clear();
        world.end_frame(Duration::ZERO);
    };
    assert_ne!(allocations(&mut frame), 0);
    assert_eq!(allocations(|| (0..20).for_each(|_| frame())), 0);
    drop(world);
    assert_eq!(BYTES_HELD.get(), held);
}

#[test]
fn blueprints_allocate_nothing() {
    registry! { struct World { capacity: 8, commands: 256, components: { Pos: Dense, Vel: Packed } } }
    let mut world = World::new();
    let count = allocations(|| {
        let blueprint = Blueprint::new().with(Pos(1)).with(Vel(2));
        let first = world.spawn(&blueprint);
        world.duplicate(first);
        world.run(|mut commands: Commands<World>| commands.spawn(&blueprint));
    });
    assert_eq!((count, world.count::<Vel>()), (0, 3));
}

#[test]
fn memory_follows_the_tags_in_use() {
    registry! { struct World { capacity: 1 << 20, components: { Pos: Dense } } }
    let mut world = World::new();
    world.spawn_batch((0..100_000).map(|_| ()));
    let (held, last) = (BYTES_HELD.get(), world.entities().last().unwrap());
    world.tag(last, "stays");
    for number in 0..1000 {
        world.tag(last, &format!("passing {number}"));
        world.untag(last, &format!("passing {number}"));
    }
    assert!(BYTES_HELD.get() - held < 2000);
    (0..1000).for_each(|number| world.tag(last, number));
    assert!(BYTES_HELD.get() - held < 1000 * 200);
    world.destroy(last);
    assert_eq!(BYTES_HELD.get(), held);
}

#[test]
fn the_room_of_a_wide_or_long_tag_does_not_stay_with_the_next() {
    registry! { struct World { capacity: 20_000, components: { Pos: Dense } } }
    let mut world = World::new();
    let all: Vec<_> = (0..20_000).map(|_| world.create()).collect();
    (0..200).for_each(|id| world.tag(all[id], id as u64));
    let (mut snapshot, long) = (world.snapshot(), "long".repeat(1000));
    let mut frame = |id: usize| {
        let (owner, wide) = (all[id], || all.iter().skip(256).step_by(64));
        // A tag that passes, one that narrows, and an entity with many. Then one id takes the place of another.
        for present in [true, false] {
            let mut set =
                |entity, tag: Tag| if present { world.tag(entity, tag) } else { _ = world.untag(entity, tag) };
            wide().for_each(|&entity| ["seen".into(), (id as u64).into()].into_iter().for_each(|tag| set(entity, tag)));
            (5000..5300).for_each(|number| set(owner, number.into()));
            set(owner, (&long).into());
            world.snapshot_into(&mut snapshot);
        }
        world.tag(owner, 1000 + id as u64);
        world.untag(all[id.saturating_sub(1)], id as u64 - 1);
    };
    (1..20).for_each(&mut frame);
    let held = BYTES_HELD.get();
    (20..200).for_each(&mut frame);
    let grown = BYTES_HELD.get() - held;
    assert!(grown < 180 * 400, "the heap grew by {grown} bytes");
}

#[test]
fn tags_that_come_and_go_allocate_nothing_once_warm() {
    registry! { struct World { capacity: 1000, components: { Pos: Dense } } }
    let endings: [fn(&mut World); 3] = [
        |world| world.retain::<Entity>(|_| false),
        |world| world.clear(),
        |world| {
            while let Some(entity) = { world.tagged("bullet").next() } {
                _ = (world.untag(entity, "bullet"), world.destroy(entity));
            }
        },
    ];
    for (end, count) in endings.into_iter().flat_map(|end| [(end, 1), (end, 400)]) {
        let mut world = World::new();
        let mut frames = || {
            for frame in 0..20 {
                for number in 0..count {
                    let bullet = world.create();
                    world.tag(bullet, "bullet");
                    world.run(|mut commands: Commands<World>| commands.tag(bullet, frame * 10 + number % 10));
                    world.duplicate(bullet);
                }
                end(&mut world);
            }
        };
        assert_ne!(allocations(&mut frames), 0);
        assert_eq!(allocations(frames), 0);
    }
}

#[test]
fn copying_tags_allocates_nothing_once_warm() {
    registry! { struct World { capacity: 300, components: { Pos: Dense } } }
    let mut states = [World::new(), World::new(), World::new()];
    for (world, len) in states.iter_mut().zip([200, 0, 90]) {
        for number in 0..len {
            let entity = world.create();
            world.tag(entity, number % 7);
            world.tag(entity, &format!("squad {}", number * len % 31));
        }
    }
    let mut copy = World::new();
    let mut copy_each = || {
        for state in &states {
            copy.clone_from(state);
            assert!(copy == *state);
        }
    };
    assert_ne!(allocations(&mut copy_each), 0);
    assert_eq!(allocations(copy_each), 0);
}

#[test]
fn snapshots_allocate_nothing_once_warm() {
    game!(Heap);
    let (mut world, mut schedule) = (World::new(), Schedule::<World>::new());
    schedule.add(Phase::Simulation, |_: Events<Hit>| {});
    play(&mut world);
    let entity = world.spawn((Pos(1), Vel(2), Health(3), Player));
    world.tag(entity, "hero");
    schedule.run(&mut world, Duration::from_millis(16));
    world.send(Hit(entity));
    let mut snapshot = world.snapshot();
    let count = allocations(|| {
        world.snapshot_into(&mut snapshot);
        world.spawn_batch((0..200).map(|index| (Pos(index), Health(index))));
        world.restore(&snapshot);
    });
    assert_eq!((count, world.len()), (0, 1));
}

#[cfg(feature = "serde")]
#[test]
fn an_inline_registry_is_copied_hashed_saved_and_loaded_with_no_allocation() {
    registry! { struct World { capacity: 8, memory: Inline, components: { Hp = u32: Packed }, resources: { u8: 1 } } }
    let (mut world, mut loaded, mut bytes) = (World::new(), World::new(), [0; 64]);
    world.spawn((5_u32,));
    let count = allocations(|| {
        world.restore(&world.snapshot());
        let save = postcard::to_slice(&world, &mut bytes).unwrap();
        loaded.load(&mut postcard::Deserializer::from_bytes(save), LoadOptions::default()).unwrap();
        assert_eq!(loaded.checksum(), world.checksum());
    });
    assert_eq!(count, 0);
}

#[cfg(feature = "serde")]
#[test]
fn a_checksum_allocates_nothing_and_a_claimed_count_reserves_nothing() {
    registry! { struct World { capacity: 8, components: { Hp = u32: Unordered } } }
    let mut world = World::new();
    let entity = world.spawn((5_u32,));
    world.tag(entity, "hero");
    assert_eq!(allocations(|| _ = black_box(world.checksum())), 0);

    let mut cost = |save: &[u8]| {
        let mut save = postcard::Deserializer::from_bytes(save);
        allocations(|| assert!(world.load(&mut save, LoadOptions::default()).is_err()))
    };
    let of_a_new_registry = cost(&[]);
    // The lists and maps are the third to the tenth part of a save.
    for empty_parts in 0..8 {
        let save = [&[1, 0][..], &[0; 8][..empty_parts], &[0xff, 0xff, 0xff, 0x7f]].concat();
        assert_eq!(cost(&save), of_a_new_registry);
    }
}

/// A frame that uses timers, conditions, commands, events, removals and a transient schedule, and is then copied.
fn assert_steady_frames_allocate_nothing<R>(run: fn(&mut Schedule<R>, &mut R, Duration))
where
    R: Has<Pos> + Has<Health> + HasEvent<Hit> + Clone + Send,
{
    let (mut world, mut copy, dt) = (R::new(), R::new(), Duration::from_millis(10));
    let (mut simulation, mut sound) = (Schedule::<R>::new(), Schedule::<R>::transient());
    let spawn = |mut commands: Commands<R>, mut hits: EventsMut<Hit>| hits.send(Hit(commands.spawn((Health(0),))));
    let destroy = |mut commands: Commands<R>, hits: Events<Hit>| hits.iter().for_each(|hit| commands.destroy(hit.0));
    simulation.add(Phase::Simulation, (spawn, |_: View<R, &mut Pos>| {})).every(2 * dt);
    simulation.add(Phase::PreRender, destroy).every(5 * dt).run_if(|_: Removed<R, Health>| true);
    simulation.add(Phase::FrameEnd, |world: &mut R| assert!(world.len() < 5));
    sound.add_local(Phase::Render, |hits: Events<Hit>| assert!(hits.len() < 2));

    // From the tenth frame on there is a disabled entity, a paused mirror, and steps to drop.
    let (pooled, mut frames) = (world.spawn((Health(0),)), 0);
    let mirror = |_: View<R, Entity, Changed<Health>>, _: Removed<R, Health>| {};
    let is_awake = move |all: View<R, Entity>| all.contains(pooled);
    simulation.add(Phase::Fixed, mirror).every(dt).run_if(is_awake).label::<Pos>();
    simulation.add(Phase::Fixed, mirror).before::<Pos>();
    simulation.add(Phase::Render, |mut commands: Commands<R>| commands.queue(|world: &mut R| world.run(|| {})));
    let mut frame = || {
        frames += 1;
        world.set_enabled(pooled, frames < 10);
        simulation.set_step(if frames < 10 { dt } else { dt / 20 });
        run(&mut simulation, &mut world, dt);
        sound.run(&mut world, dt);
        copy.clone_from(&world);
        world.clone_from(&copy);
    };
    assert_ne!(allocations(&mut frame), 0);
    assert_eq!(allocations(|| (0..100).for_each(|_| frame())), 0);
}

#[test]
fn states_reactions_and_pauses_allocate_nothing_in_a_steady_frame() {
    registry! {
        struct World {
            capacity: 8,
            components: { Health: Tracked<Dense> },
            resources: { Playing = State<bool>, #[tracked] Frames = u32 },
            events: { Hit },
        }
    }
    let (mut world, mut schedule) = (World::new(), Schedule::<World>::new());
    let strike = |all: View<World, Entity>, mut hits: EventsMut<Hit>| all.iter().for_each(|it| hits.send(Hit(it)));
    schedule.on_enter(true, |mut commands: Commands<World>| _ = commands.spawn((Health(0),)));
    schedule.on_exit(true, |world: &mut World| world.clear());
    schedule.on_event::<Hit>(|hits: Events<Hit>| (hits.len() < 8).then_some(()).ok_or("too many"));
    schedule.on_error(|error| panic!("{error}"));
    schedule.add(Phase::FrameStart, |_: Events<Hit>, _: Removed<World, Health>| {}).in_state(true);
    schedule.add(Phase::Fixed, strike).in_state(true);
    schedule.add(Phase::Simulation, |mut frames: ResMut<u32>, mut playing: ResMut<State<bool>>| {
        *frames += 1;
        playing.set(*frames % 4 < 2);
    });
    schedule.add_local(Phase::Render, |world: &World| assert!(world.events::<Hit>().len() < 8));
    schedule.add(Phase::Render, || {}).run_if(|frames: Res<u32>| frames.is_changed());
    let mut frames = |count| (0..count).for_each(|_| schedule.run(&mut world, Duration::from_millis(20)));
    frames(12);
    assert_eq!(allocations(|| frames(200)), 0);
}

#[test]
fn a_schedule_allocates_only_in_its_first_run() {
    registry! {
        struct World {
            capacity: 8,
            commands: 256,
            components: { Pos: Dense, Health: Tracked<Dense> },
            events: { Hit: 4 },
        }
    }
    assert_steady_frames_allocate_nothing(Schedule::<World>::run);
    // With one thread, all of the work is on the thread that counts.
    #[cfg(feature = "rayon")]
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap()
        .install(|| assert_steady_frames_allocate_nothing(Schedule::<World>::par_run));
}

/// From outside its pool, rayon allocates a block for every 63 jobs that it is handed.
#[cfg(feature = "rayon")]
#[test]
fn threads_allocate_nothing_once_the_games_thread_is_in_the_pool() {
    registry! { struct World { capacity: 4096, components: { Pos: Dense, Vel: Dense } } }
    let play = || {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).use_current_thread().build().unwrap();
        let (mut world, mut schedule, mut found) = (World::new(), Schedule::<World>::new(), Vec::new());
        world.spawn_batch((0..4096).map(|x| (Pos(x), Vel(x))));
        schedule.add(Phase::Simulation, |mut all: View<World, &mut Pos>| all.par_each(|pos| pos.0 = black_box(1)));
        schedule.add(Phase::Simulation, |mut all: View<World, &mut Vel>| all.each(|vel| vel.0 = black_box(1)));
        let mut allocations_in = |frames| {
            let counts = || pool.broadcast(|_| ALLOCATIONS.get()).into_iter().sum::<usize>();
            let before = counts();
            for _ in 0..frames {
                schedule.par_run(&mut world, Duration::ZERO);
                world.view::<&Pos>().par_collect(&mut found, |pos| Some(pos.0));
            }
            counts() - before
        };
        allocations_in(20);
        // Asking the threads for their counts allocates.
        assert_eq!(allocations_in(200), allocations_in(0));
    };
    // rayon never frees what it gives a thread that joins a pool. While that thread lives, a leak check can reach it.
    let (done, outcome) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        play();
        done.send(()).unwrap();
        loop {
            std::thread::park();
        }
    });
    outcome.recv().expect("the game's thread panicked");
}
