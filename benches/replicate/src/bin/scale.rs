//! How time and memory grow with ten times the entities, and with ten times the clients.

use bench_replicate::ours::Ours;
use bench_replicate::work::{Movers, Network, median, micros};

const WARM_UP: usize = 3;
const TICKS: usize = 21;

fn main() {
    println!("Medians of {TICKS} ticks in which 1% of the entities change.\n");
    println!("| entities | clients | each sees | first tick, µs | server, µs | server, kB | a client, µs |");
    println!("|---|---|---|---|---|---|---|");
    for (units, clients, sight) in [
        (10_000, 1, None),
        (100_000, 1, None),
        (1_000_000, 1, None),
        (10_000, 32, None),
        (100_000, 32, None),
        (10_000, 320, None),
        (100_000, 32, Some(1_000)),
        (100_000, 320, Some(1_000)),
    ] {
        let (mut network, mut movers) = (Ours::new(units, clients, sight), Movers::new(units, 1));
        let ticks = Vec::from_iter((0..WARM_UP + TICKS).map(|_| network.tick(movers.pick())));
        let (first, steady) = (micros(ticks[0].server), &ticks[WARM_UP..]);
        let server = micros(median(steady.iter().map(|tick| tick.server)));
        let client = micros(median(steady.iter().map(|tick| tick.clients))) / clients as f64;
        let held = -allocation_counter::measure(|| drop(network.publisher)).bytes_current / 1000;
        let sight = sight.unwrap_or(units);
        println!("| {units} | {clients} | {sight} | {first:.0} | {server:.0} | {held} | {client:.0} |");
    }
}
