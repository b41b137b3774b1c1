//! How the cost of a schedule grows with its length: `make bench-schedules`.
//!
//! Half of the systems have a label that the other half run after. One in ten is exclusive, and one in ten reads events
//! behind a condition. The game with states has 30% of its systems sending events, 30% waiting for another state,
//! 10% reacting and 10% in `on_enter`. Each time is the least of many tries, on a pool of one thread.

use std::hint::black_box;
use std::time::{Duration, Instant};

use ecs_registry::prelude::*;

struct Physics;
struct Hit;

registry! { struct World { capacity: 64, components: {}, resources: { Count = u64, Paused = State<bool> }, events: { Hit } } }

type Run = fn(&mut Schedule<World>, &mut World, Duration);
type Build = fn(usize) -> Schedule<World>;

const FRAME: Duration = Duration::from_millis(16);

fn count(mut count: ResMut<u64>) {
    *count += 1;
}

fn plain(systems: usize) -> Schedule<World> {
    let mut schedule = Schedule::new();
    (0..systems).for_each(|_| _ = schedule.add(Phase::Simulation, count));
    schedule
}

fn mixed(systems: usize) -> Schedule<World> {
    let mut schedule = Schedule::new();
    schedule.add(Phase::FrameStart, |mut hits: EventsMut<Hit>| hits.send(Hit));
    for nth in 1..systems {
        let group = match nth % 10 {
            0 => schedule.add(Phase::Simulation, |world: &mut World| *world.resource_mut::<u64>() += 1),
            1 => schedule.add(Phase::Simulation, |hits: Events<Hit>| _ = black_box(hits.len())).run_if(|| true),
            _ => schedule.add(Phase::Simulation, count),
        };
        if nth < systems / 2 {
            group.label::<Physics>()
        } else {
            group.after::<Physics>()
        };
    }
    schedule
}

fn with_states(systems: usize) -> Schedule<World> {
    let mut schedule = Schedule::new();
    let read = |hits: Events<Hit>| _ = black_box(hits.len());
    for nth in 0..systems {
        match nth % 10 {
            0..3 => schedule.add(Phase::Simulation, |mut hits: EventsMut<Hit>| hits.send(Hit)).in_state(false),
            3..6 => schedule.add(Phase::Simulation, read).in_state(true),
            6 => schedule.on_event::<Hit>(read),
            7 => schedule.on_enter(true, count),
            _ => schedule.add(Phase::Simulation, count),
        };
    }
    schedule
}

fn least(mut work: impl FnMut()) -> f64 {
    let (started, mut least) = (Instant::now(), Duration::MAX);
    while started.elapsed() < Duration::from_millis(150) {
        let start = Instant::now();
        work();
        least = least.min(start.elapsed());
    }
    least.as_secs_f64() * 1e6
}

fn first_frame(build: Build, systems: usize, run: Run) -> f64 {
    least(|| run(&mut build(systems), &mut World::new(), FRAME))
}

fn steady_frame(build: Build, systems: usize, run: Run) -> f64 {
    let (mut schedule, mut world) = (build(systems), World::new());
    least(|| (0..62).for_each(|_| run(&mut schedule, &mut world, FRAME))) / 62.0
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    let row = |name: &str, measure: &dyn Fn(usize) -> f64| {
        let (small, large) = (measure(100), measure(1000));
        println!("{name:34} {small:>10.2} {large:>10.2} {:>7.1}x", large / small);
    };
    println!("{:34} {:>10} {:>10} {:>8}", "microseconds, for systems:", 100, 1000, "growth");
    row("a frame of plain systems", &|systems| steady_frame(plain, systems, Schedule::run));
    row("a frame with states and reactions", &|systems| steady_frame(with_states, systems, Schedule::run));
    for (name, run) in [("run", Schedule::run as Run), ("par_run", Schedule::par_run)] {
        row(&format!("building, and the first `{name}`"), &|systems| first_frame(mixed, systems, run));
        row(&format!("a later `{name}`"), &|systems| steady_frame(mixed, systems, run));
    }
}
