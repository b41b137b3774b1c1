//! Ticks over a simulated link that loses datagrams. It counts ticks and bytes, so every run gives the same figures.

use std::collections::VecDeque;

use bench_replicate::ours::{World, protocol};
use bench_replicate::work::{Health, Position, Velocity, advance, checksum, units};
use ecs_registry::prelude::*;
use ecs_replication::{Publisher, Subscriber};
use fastrand::Rng;

const TICKS_PER_SECOND: usize = 60;
/// Each way, which makes 100 ms there and back.
const DELAY: usize = 3;
const BUDGET: usize = 65_536;

fn main() {
    println!("{TICKS_PER_SECOND} ticks a second, 100 ms there and back, every entity moving.\n");
    println!("| entities | lost | budget | ticks applied | longest freeze, ms | bytes, over `update`'s |");
    println!("|---|---|---|---|---|---|");
    for (count, percent, budget) in [(250, 5, BUDGET), (2000, 5, BUDGET), (2000, 20, BUDGET), (2000, 5, 16_000)] {
        let run = play(count, percent, budget, |run| run.ticks == 60 * TICKS_PER_SECOND);
        let freeze = run.arrivals.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap_or(run.ticks);
        println!(
            "| {count} | {percent}% | {budget} | {:.1}% | {} | {:.2}x |",
            100.0 * run.arrivals.len() as f64 / run.ticks as f64,
            freeze * 1000 / TICKS_PER_SECOND,
            run.bytes as f64 / run.update_bytes as f64,
        );
    }
    let run = play(200_000, 20, BUDGET, |run| !run.arrivals.is_empty());
    println!(
        "\nWith 20% lost, a first state of 200,000 entities ({} bytes) arrives in {} ticks, for {:.2}x its bytes.",
        run.first_bytes,
        run.ticks,
        run.bytes as f64 / run.first_bytes as f64,
    );
}

#[derive(Default)]
struct Run {
    ticks: usize,
    /// When the client applied each tick.
    arrivals: Vec<usize>,
    bytes: usize,
    /// What `update` gives for a client with the same delay and no loss: in all, and in the first tick.
    update_bytes: usize,
    first_bytes: usize,
}

fn hash(world: &World) -> u64 {
    checksum(world.view::<(&Position, &Velocity, &Health)>().iter())
}

fn play(count: usize, percent_lost: u8, budget: usize, is_over: impl Fn(&Run) -> bool) -> Run {
    let (mut world, mut server, mut rng) = (World::new(), Publisher::new(protocol()), Rng::with_seed(3));
    world.spawn_batch(units(count));
    let [(id, mut shown, mut replica), (twin_id, mut twin_shown, mut twin)] =
        [(); 2].map(|()| (server.connect(), World::new(), Subscriber::new(protocol())));
    server.set_budget(id, budget);
    let mut down = VecDeque::from(vec![Vec::<Vec<u8>>::new(); DELAY]);
    let (mut up, mut twin_up) = (VecDeque::from(vec![None; DELAY]), VecDeque::from(vec![None; 2 * DELAY]));
    let (mut run, mut hashes) = (Run::default(), Vec::new());

    while !is_over(&run) {
        run.ticks += 1;
        for (id, acks) in [(id, &mut up), (twin_id, &mut twin_up)] {
            acks.pop_front().flatten().into_iter().for_each(|ack| server.acknowledge(id, ack));
        }
        world.view_mut::<(&mut Position, &Velocity)>().each(|(position, velocity)| advance(position, *velocity));
        server.record(&world);
        hashes.push(hash(&world));

        let packet = server.update(twin_id, |_| true);
        run.update_bytes += packet.len();
        if run.ticks == 1 {
            run.first_bytes = packet.len();
        }
        twin_up.push_back(Some(twin.apply(&mut twin_shown, packet).unwrap()));

        let datagrams = server.datagrams(id, |_| true);
        let bytes: usize = datagrams.clone().map(<[u8]>::len).sum();
        assert!(bytes <= budget && datagrams.clone().all(|datagram| datagram.len() <= 1200));
        run.bytes += bytes;
        down.push_back(datagrams.filter(|_| rng.u8(..100) >= percent_lost).map(<[u8]>::to_vec).collect());
        for datagram in down.pop_front().unwrap() {
            if replica.receive(&mut shown, &datagram).unwrap() {
                assert_eq!(hash(&shown), hashes[replica.ack().unwrap().tick() as usize - 1], "a tick is not whole");
                run.arrivals.push(run.ticks);
            }
        }
        up.push_back(replica.ack().filter(|_| rng.u8(..100) >= percent_lost));
    }
    run
}
