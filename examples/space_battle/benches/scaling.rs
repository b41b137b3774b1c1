//! What a frame costs for each entity as the battle grows at the same density.
//!
//! One thread shows what the caches do. All threads show the frame time that a game gets.

use std::time::{Duration, Instant};

use ecs_registry::prelude::*;
use space_battle::{Battle, Blueprints, Bullet};

/// Ships, and the most that an entity may cost as a multiple of its cost in the first battle.
const SIZES: [(usize, f64); 3] = [(400, 1.0), (4_000, 1.5), (40_000, 2.0)];
/// Long enough for the fleets to meet and for the first ships to be replaced.
const WARM_UP: u32 = 900;
const ROUNDS: usize = 7;
/// One second, so that every round has the same share of the systems that run at a lower rate.
const FRAMES: u32 = 60;

struct Round {
    frame: Duration,
    entities: usize,
    bullets: usize,
}

impl Round {
    fn play(battle: &mut Battle) -> Self {
        let (mut entities, mut bullets) = (0, 0);
        let start = Instant::now();
        for _ in 0..FRAMES {
            battle.step();
            entities += battle.world.len();
            bullets += battle.world.count::<Bullet>();
        }
        let frames = FRAMES as usize;
        Self { frame: start.elapsed() / FRAMES, entities: entities / frames, bullets: bullets / frames }
    }

    fn ns_per_entity(&self) -> f64 {
        self.frame.as_nanos() as f64 / self.entities as f64
    }
}

/// The median round of each size. The sizes take turns, so that noise falls on all of them.
fn measure() -> [Round; SIZES.len()] {
    let mut battles = SIZES.map(|(ships, _)| {
        let mut battle = Battle::new(ships, 1, Blueprints::standard()).expect("a valid battle");
        (0..WARM_UP).for_each(|_| battle.step());
        (battle, Vec::new())
    });
    for _ in 0..ROUNDS {
        for (battle, rounds) in &mut battles {
            rounds.push(Round::play(battle));
        }
    }
    battles.map(|(_, mut rounds)| {
        rounds.sort_by(|a, b| a.ns_per_entity().total_cmp(&b.ns_per_entity()));
        rounds.swap_remove(ROUNDS / 2)
    })
}

fn main() {
    // `cargo test --all-targets` runs this too, unoptimised and without the flag.
    if !std::env::args().any(|arg| arg == "--bench") {
        return;
    }
    let mut thread_counts = vec![1, rayon::current_num_threads()];
    thread_counts.dedup();

    println!("threads   ships  bullets  entities  ms/frame  ns/entity  ratio  limit");
    for threads in thread_counts {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("a thread pool");
        let rounds = pool.install(measure);
        for (round @ Round { frame, entities, bullets }, (ships, limit)) in rounds.iter().zip(SIZES) {
            let (ms, ns) = (frame.as_secs_f64() * 1e3, round.ns_per_entity());
            let ratio = ns / rounds[0].ns_per_entity();
            let verdict = if ratio <= limit { "" } else { "  over" };
            println!(
                "{threads:7} {ships:7} {bullets:8} {entities:9} {ms:9.3} {ns:10.1} {ratio:6.2} {limit:6.1}{verdict}"
            );
        }
    }
}
