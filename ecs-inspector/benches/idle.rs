//! What the inspector costs a frame of the space battle while no page is open: `make bench-inspector`.
//!
//! One battle plays the same frames from the same snapshot, with and without the inspector by turns. A second run
//! without it shows the noise.

use std::time::Instant;

use ecs_inspector::Inspector;
use ecs_registry::prelude::*;
use space_battle::{Battle, Blueprints};

const SHIPS: usize = 400;
const WARM_UP: u32 = 900;
const ROUNDS: usize = 301;
const FRAMES: u32 = 15;
const CALLS: u32 = 100_000_000;

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Microseconds a frame.
fn play(battle: &mut Battle, mut inspector: Option<&mut Inspector>) -> f64 {
    let start = Instant::now();
    for _ in 0..FRAMES {
        if inspector.as_mut().is_none_or(|inspector| inspector.frame(&mut battle.world, &battle.schedule)) {
            battle.step();
        }
    }
    start.elapsed().as_secs_f64() * 1e6 / f64::from(FRAMES)
}

fn main() {
    // `cargo test --all-targets` runs this too, unoptimised and without the flag.
    if !std::env::args().any(|arg| arg == "--bench") {
        return;
    }
    let mut battle = Battle::new(SHIPS, 1, Blueprints::standard()).expect("a valid battle");
    (0..WARM_UP).for_each(|_| battle.step());
    let start = battle.world.snapshot();
    let mut inspector = Inspector::start(0).expect("a free port");

    let rounds: Vec<_> = (0..ROUNDS)
        .map(|round| {
            let mut times = [0.0; 3];
            for way in (0..3).map(|turn| (round + turn) % 3) {
                battle.world.restore(&start);
                times[way] = play(&mut battle, (way == 1).then_some(&mut inspector));
            }
            times
        })
        .collect();
    println!("the battle at {SHIPS} ships; medians of {ROUNDS} rounds of {FRAMES} frames");
    for (way, name) in ["without the inspector", "with it, and no page", "without it, again"].into_iter().enumerate() {
        let time = median(rounds.iter().map(|times| times[way]).collect());
        let ratio = median(rounds.iter().map(|times| times[way] / times[0]).collect());
        println!("{name:22} {time:8.1} µs a frame  {ratio:.4}x");
    }

    let start = Instant::now();
    for _ in 0..CALLS {
        assert!(std::hint::black_box(&mut inspector).frame(&mut battle.world, &battle.schedule));
    }
    println!("`frame` alone          {:8.1} ns", start.elapsed().as_secs_f64() * 1e9 / f64::from(CALLS));
}
