//! An `Inline` registry is built at compile time.

use std::sync::Mutex;

use ecs_registry::prelude::*;

struct Position(i32);
struct Asleep;
struct Score(u32);

registry! {
    struct World {
        capacity: 70,
        memory: Inline,
        commands: 128,
        components: { Position: Tracked<Dense>, Asleep: Empty, u8: Sparse<2>, u16: Packed<4> },
        resources: { Score: Score(5) },
        events: { char: 2 },
    }
}

#[test]
fn a_registry_lives_in_a_static() {
    static WORLD: Mutex<World> = Mutex::new(World::new());
    static EMPTY: World = World::new();

    let spawned = std::thread::spawn(|| {
        WORLD.lock().unwrap().run(|mut commands: Commands<World>, mut score: ResMut<Score>| {
            score.0 += 1;
            commands.spawn((Position(3), Asleep, 1_u8, 2_u16))
        })
    });
    let entity = spawned.join().unwrap();
    let world = WORLD.lock().unwrap();
    assert_eq!((world.get_position(entity).unwrap().0, world.resource::<Score>().0), (3, 6));
    assert_eq!((EMPTY.view::<&Position>().count(), EMPTY.resource::<Score>().0), (0, 5));
}

#[test]
fn each_strategy_costs_the_memory_that_it_states() {
    macro_rules! size {
        ($($component:tt)*) => {{
            registry! { struct Sized { capacity: 6400, memory: Inline, components: { $($component)* } } }
            size_of::<Sized>()
        }};
    }
    let (bare, bits) = (size!(), 6400 / 8);
    let cases = [
        (size!(u64: Dense), 6400 * 8 + bits),
        (size!(u64: Sparse<100>), 100 * (8 + 4)),
        (size!(Asleep: Empty), bits),
        (size!(u64: Packed<100>), 100 * (8 + 4) + 6400 * 4 + bits),
    ];
    let counters = if cfg!(feature = "profile") { 216 } else { 0 };
    for (size, stated) in cases {
        assert!((stated..stated + 128 + counters).contains(&(size - bare)), "{} bytes against {stated}", size - bare);
    }
}
