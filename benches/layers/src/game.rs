//! What the two programs share: 8 parts, each of 10 components and a system.

use std::hint::black_box;
use std::time::{Duration, Instant};

use ecs_registry::prelude::*;

/// Calls a macro with each part's name and components.
macro_rules! with_parts {
    ($then:ident) => { with_parts! { @ $then [a b c d e f g h] } };
    (@ $then:ident [$($part:ident)*]) => {
        paste::paste! {
            $then! {$(
                $part [
                    [<$part:upper 0>] [<$part:upper 1>] [<$part:upper 2>] [<$part:upper 3>] [<$part:upper 4>]
                    [<$part:upper 5>] [<$part:upper 6>] [<$part:upper 7>] [<$part:upper 8>] [<$part:upper 9>]
                ]
            )*}
        }
    };
}

/// A part's components, and a function that spawns its entities and adds its system, with these bounds on the registry.
macro_rules! part {
    ($part:ident [$sum:ident $($term:ident)*] $($bounds:tt)*) => {
        pub struct $sum(u32);
        $(pub struct $term(u32);)*

        fn $part<R: $($bounds)*>(world: &mut R, schedule: &mut Schedule<R>) {
            world.spawn_batch((0..1000).map(|n| ($sum(0), $($term(n),)*)));
            schedule.add(Phase::Simulation, |mut view: View<R, (&mut $sum, $(&$term,)*)>, mut total: ResMut<u32>| {
                view.each(|paste::paste!((sum, $([<$term:lower>],)*))| {
                    sum.0 = paste::paste!(sum.0 $(.wrapping_add([<$term:lower>].0))*);
                    *total = total.wrapping_add(sum.0);
                });
            });
        }
    };
}

pub type Install<R> = fn(&mut R, &mut Schedule<R>);

/// Prints the microseconds of a frame in the fastest of many batches, and the game's result.
pub fn measure<R: HasResource<u32>>(parts: [Install<R>; 8]) {
    const FRAMES: u32 = 20;
    let (mut world, mut schedule) = (R::new(), Schedule::new());
    parts.iter().for_each(|install| install(&mut world, &mut schedule));
    let batch = |_| {
        let start = Instant::now();
        (0..FRAMES).for_each(|_| schedule.run(black_box(&mut world), Duration::ZERO));
        start.elapsed() / FRAMES
    };
    let fastest = (0..500).map(batch).min().unwrap();
    println!("{:.2} {}", fastest.as_secs_f64() * 1e6, world.resource::<u32>());
}
