//! A server's tick in ecs-replication and in bevy_replicon.

use bench_replicate::ours::Ours;
use bench_replicate::replicon::Replicon;
use bench_replicate::work::{Movers, Network, Tick, median, micros};

const UNITS: usize = 10_000;
const WARM_UP: usize = 5;
const TICKS: usize = 51;

fn main() {
    println!("Medians of {TICKS} ticks with {UNITS} entities, as ours / bevy_replicon's.\n");
    println!("| changed | clients | server, µs | our speed | bytes to a client | a client, µs |");
    println!("|---|---|---|---|---|---|");
    for (percent, clients) in [(1, 1), (1, 32), (50, 1), (50, 32)] {
        let ticks = race(percent, clients);
        let [server, their_server] = ticks.each_ref().map(|ticks| micros(median(ticks.iter().map(|tick| tick.server))));
        let [bytes, their_bytes] = ticks.each_ref().map(|ticks| median(ticks.iter().map(|tick| tick.bytes)) / clients);
        let [client, their_client] =
            ticks.each_ref().map(|ticks| micros(median(ticks.iter().map(|tick| tick.clients))) / clients as f64);
        println!(
            "| {percent}% | {clients} | {server:.0} / {their_server:.0} | {:.1}x | {bytes} / {their_bytes} \
             | {client:.0} / {their_client:.0} |",
            their_server / server
        );
    }
}

/// The two take turns, and every client of both must end in the same state.
fn race(percent: usize, clients: usize) -> [Vec<Tick>; 2] {
    let networks: [&mut dyn Network; 2] = [&mut Ours::new(UNITS, clients, None), &mut Replicon::new(UNITS, clients)];
    let (mut movers, mut ticks) = (Movers::new(UNITS, percent), [Vec::new(), Vec::new()]);
    for round in 0..WARM_UP + TICKS {
        let moving = movers.pick();
        for turn in [round % 2, 1 - round % 2] {
            ticks[turn].push(networks[turn].tick(moving));
        }
    }
    let [ours, theirs] = networks.map(Network::checksums);
    assert!(ours == theirs && ours.iter().all(|&sum| sum == ours[0] && sum != 0), "the clients disagree");
    ticks.map(|mut ticks| ticks.split_off(WARM_UP))
}
