//! Gives a client any packets. An error must change nothing, and an honest server must be able to put it right.

#![no_main]

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../ecs-replication/tests/replication/game.rs"]
mod game;
#[path = "../../ecs-replication/tests/replication/picture.rs"]
mod picture;

use std::sync::LazyLock;

use ecs_registry::Relations;
use ecs_registry::prelude::*;
use ecs_replication::{Publisher, Subscriber};
use game::*;
use picture::Picture;
use xxhash_rust::xxh64::xxh64;

/// What an honest server sends.
struct Honest {
    first: Vec<u8>,
    shown: Picture,
    /// The deltas after it: one with every sort of section, and one with none.
    busy: Vec<u8>,
    idle: Vec<u8>,
}

static HONEST: LazyLock<Honest> = LazyLock::new(|| {
    let (mut world, mut server) = (World::new(), Publisher::new(protocol()));
    let id = server.connect();
    let [a, b, c] = [0, 1, 2].map(|x| world.spawn((Position(x),)));
    world.insert(a, (Burning, Patrol(vec![b, c])));
    world.link::<ChildOf>(b, a);
    world.link::<ChildOf>(c, a);
    server.record(&world);
    let (first, shown) = (server.update(id, |_| true).to_vec(), Picture::of_server(&world, |_| true));
    server.acknowledge(id, Subscriber::new(protocol()).apply(&mut Cramped::new(), &first).unwrap());
    server.record(&world);
    let idle = server.update(id, |_| true).to_vec();

    let d = world.spawn((Plan::Steps(vec![Plan::Say("go".into()), Plan::Choice([(1, Plan::Wait)].into())]),));
    world.destroy(c);
    world.remove::<Burning>(a);
    world.set_enabled(b, false);
    world.link_before::<ChildOf>(d, b);
    world.link::<AimsAt>(a, d);
    *world.resource_mut() = Leader(Some(d));
    server.record(&world);
    Honest { first, shown, busy: server.update(id, |_| true).to_vec(), idle }
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    match input.split_first() {
        Some((size, input)) if size.is_multiple_of(2) => play::<Cramped>(input),
        Some((_, input)) => play::<Pocket>(input),
        None => {}
    }
});

fn play<R: Game>(mut input: &[u8]) {
    let (mut world, mut replica) = (R::new(), Subscriber::new(protocol()));
    let own = world.spawn((Burning,));
    replica.apply(&mut world, &HONEST.first).unwrap();

    // The input is a run of packets, each with a mode and a length. The last takes all that is left.
    for tick in 2..6 {
        let [mode, len, rest @ ..] = input else { break };
        let bytes;
        (bytes, input) = rest.split_at(if *len == 255 { rest.len() } else { rest.len().min(usize::from(*len)) });
        let before = (world.clone(), replica.ack());
        if replica.apply(&mut world, &forge(*mode, tick, bytes)).is_err() {
            assert!(world == before.0 && replica.ack() == before.1);
        }
        assert_eq!(Picture::of_client(&world, &replica).entities.len() + 1, world.len());
    }

    replica.reset();
    replica.apply(&mut world, &HONEST.first).unwrap();
    assert_eq!(Picture::of_client(&world, &replica), HONEST.shown);
    assert!(world.len() == 4 && world.has::<Burning>(own));
}

/// A packet with a right checksum, so that the fuzzer gets past it.
fn forge(mode: u8, tick: u8, bytes: &[u8]) -> Vec<u8> {
    let body = |packet: &[u8]| packet[..packet.len() - 4].to_vec();
    let laid_over = |packet| {
        let mut body = body(packet);
        body.resize(body.len().max(bytes.len()), 0);
        body.iter_mut().rev().zip(bytes).for_each(|(byte, noise)| *byte ^= noise);
        body
    };
    let mut packet = match mode % 4 {
        0 => bytes.to_vec(),
        1 => laid_over(&HONEST.first),
        2 => laid_over(&HONEST.busy),
        _ => {
            let mut header = body(&HONEST.idle);
            (header[3], header[4]) = (tick, tick - 1);
            [&header, bytes].concat()
        }
    };
    if mode % 4 == 1 {
        // Or it would be stale.
        packet[3] ^= tick * 2;
    }
    packet.extend((xxh64(&packet, 0) as u32).to_le_bytes());
    packet
}
