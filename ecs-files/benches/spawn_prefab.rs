//! Spawning a prefab of four entities. It builds against 0.1.0 too, for comparison.

use std::hint::black_box;
use std::time::Instant;

#[allow(unused_imports, reason = "0.1.0 does not have them in the prelude")]
use ecs_registry::{Prefab, Relations, prelude::*};

const TANKS: usize = 2_000;

macro_rules! components {
    ($($Name:ident($Value:ty)),*) => {$(
        #[derive(Clone)]
        #[allow(dead_code)]
        struct $Name($Value);
    )*};
}
components!(Position([f32; 2]), Velocity([f32; 2]), Health([u32; 2]), Gun([u32; 3]), Lifetime(u32), Team(u8));
struct ChildOf;

registry! {
    struct World {
        capacity: 16_384,
        placement: ByKind,
        components: { Position: Dense, Velocity: Dense, Health: Dense, Gun: Packed, Lifetime: Dense, Team: Dense },
        relations: { ChildOf: Cascade },
    }
}

fn measure(route: &str, spawn_all: impl Fn(&mut World)) {
    let mut world = World::new();
    let once = |_| {
        world.clear();
        let start = Instant::now();
        spawn_all(&mut world);
        let time = start.elapsed();
        assert_eq!(world.len(), 4 * TANKS);
        time
    };
    let least = (0..1_000).map(once).min().expect("there is a run");
    println!("{route}: {:.0} ns a prefab", least.as_secs_f64() * 1e9 / TANKS as f64);
}

fn main() {
    let part = || Blueprint::new().with(Position([0.0; 2]));
    let gun = || Prefab::new(part().with(Gun([1; 3])));
    let hull = part().with(Velocity([0.0; 2])).with(Health([9; 2])).with(Team(1));
    let tank = black_box(Prefab::new(hull).with_child(Prefab::new(part()).with_child(gun())).with_child(gun()));

    measure("on the registry", |world| (0..TANKS).for_each(|_| _ = world.spawn_prefab::<ChildOf>(&tank)));
    measure("through commands", |world| {
        world.run(|mut commands: Commands<World>| (0..TANKS).for_each(|_| _ = commands.spawn_prefab::<ChildOf>(&tank)));
    });
}
