//! Gives a client any packets and pieces, among honest ones, restores, loads, reconnections and resets, and gives a
//! server any inputs. An error must change nothing, and an honest server must be able to put everything right.

#![no_main]

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../ecs-replication/tests/replication/game.rs"]
mod game;
#[path = "../../ecs-replication/tests/replication/picture.rs"]
mod picture;

use std::sync::LazyLock;

use ecs_registry::Loadable;
use ecs_registry::prelude::*;
use ecs_replication::{InputQueue, Predictor, Publisher, Subscriber};
use game::*;
use picture::Picture;
use xxhash_rust::xxh64::xxh64;

/// The place of a stamp's tick, while the connection and the tick are small.
const TICK: usize = 6;

/// What an honest server sends.
struct Honest {
    first: Vec<u8>,
    /// The deltas after it: one with every sort of section, and one with none.
    busy: Vec<u8>,
    idle: Vec<u8>,
    /// The pieces of a whole state for the same client's next connection, after the server has loaded a save.
    pieces: Vec<Vec<u8>>,
    /// What a restarted server sends.
    restarted: Vec<u8>,
    shown: Picture,
    /// What the client answers to the first.
    inputs: Vec<u8>,
}

static HONEST: LazyLock<Honest> = LazyLock::new(|| {
    let (mut world, mut server) = (World::new(), Publisher::with_id(protocol(), 1));
    let id = server.connect();
    let [a, b, c] = [0, 1, 2].map(|x| world.spawn((Position(x),)));
    world.insert(a, (Burning, Patrol(vec![b, c])));
    world.link::<ChildOf>(b, a);
    world.link::<ChildOf>(c, a);
    let save = postcard::to_allocvec(&world).unwrap();
    server.record(&world);
    let (first, mut replica) = (server.update(id, |_| true).to_vec(), Subscriber::new(protocol()));
    server.acknowledge(id, replica.apply(&mut Cramped::new(), &first).unwrap());
    server.record(&world);
    let idle = server.update(id, |_| true).to_vec();

    let plan = Plan::Steps(vec![Plan::Say("go".into()), Plan::Choice([(1, Plan::Wait)].into())]);
    let d = world.spawn((plan.clone(),));
    world.destroy(c);
    world.remove::<Burning>(a);
    world.set_enabled(b, false);
    world.link_before::<ChildOf>(d, b);
    world.link::<AimsAt>(a, d);
    *world.resource_mut() = Leader(Some(d));
    server.record(&world);
    let busy = server.update(id, |_| true).to_vec();

    load(&mut world, &save);
    server.disconnect(id);
    let id = server.connect();
    server.set_budget(id, 128);
    server.record(&world);
    let pieces = (0..4).flat_map(|_| Vec::from_iter(server.datagrams(id, |_| true).map(<[u8]>::to_vec))).collect();

    let mut server = Publisher::with_id(protocol(), 0x5eed);
    let id = server.connect();
    server.record(&world);
    let (restarted, shown) = (server.update(id, |_| true).to_vec(), Picture::of_server(&world, |_| true));

    let mut predictor = Predictor::new();
    predictor.push(&replica, Some(plan)).unwrap();
    Honest { first, busy, idle, pieces, restarted, shown, inputs: predictor.datagram(&replica).unwrap().to_vec() }
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    match input.split_first() {
        Some((0..100, input)) => play::<Cramped>(input),
        Some((100..220, input)) => play::<Pocket>(input),
        Some((_, input)) => serve(input),
        None => {}
    }
});

/// The input as a run of messages, each with a mode and a length. The last takes all that is left.
fn messages(mut input: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    let next = move || {
        let [mode, len, rest @ ..] = input else { return None };
        let bytes;
        (bytes, input) = rest.split_at(if *len == 255 { rest.len() } else { rest.len().min(usize::from(*len)) });
        Some((*mode, bytes))
    };
    std::iter::from_fn(next).take(12)
}

fn play<R: Game + serde::Serialize + Loadable>(input: &[u8]) {
    let (mut world, mut replica) = (R::new(), Subscriber::new(protocol()));
    let own = world.spawn((Burning,));
    replica.apply(&mut world, &HONEST.first).unwrap();
    let mut saved = world.clone();

    for (tick, (mode, bytes)) in (2..).zip(messages(input)) {
        let datagram = match mode % 10 {
            0 => sealed(bytes.to_vec()),
            1 => sealed(at_tick(laid_over(&HONEST.first, bytes), tick)),
            2 => sealed(laid_over(&HONEST.busy, bytes)),
            3 => sealed([&at_tick(laid_over(&HONEST.idle, &[]), tick), bytes].concat()),
            4..7 => sealed(laid_over(&HONEST.pieces[usize::from(mode / 10) % HONEST.pieces.len()], bytes)),
            other => {
                match (other, mode < 128) {
                    (7, true) => replica.reset(),
                    (7, false) => saved.clone_from(&world),
                    (8, _) => world.clone_from(&saved),
                    _ => {
                        let save = postcard::to_allocvec(&world).unwrap();
                        // A forged value may nest deeper than a save does.
                        _ = world.load(&mut postcard::Deserializer::from_bytes(&save), LoadOptions::default());
                    }
                }
                continue;
            }
        };
        // The client would leave that server, and rightly ignore it at the end.
        if datagram.get(1..5) == HONEST.restarted.get(1..5) {
            continue;
        }
        let before = (world.clone(), replica.ack());
        let mut is_new = false;
        let memory = allocation_counter::measure(|| is_new = replica.receive(&mut world, &datagram) == Ok(true));
        assert!(memory.bytes_max < 1 << 20, "a count in the datagram sized an allocation");
        if is_new {
            assert_eq!(Picture::of_client(&world, &replica).entities.len() + 1, world.len());
        } else {
            assert!(world == before.0 && replica.ack() == before.1);
        }
    }

    replica.reset();
    assert_eq!(replica.receive(&mut world, &HONEST.restarted), Ok(true));
    assert_eq!(Picture::of_client(&world, &replica), HONEST.shown);
    assert!(world.len() == 4 && world.has::<Burning>(own));
}

fn serve(input: &[u8]) {
    let mut server = Publisher::<Cramped>::with_id(protocol(), 1);
    let id = server.connect();
    let (mut queue, mut taken) = (InputQueue::<Option<Plan>>::new(id), 0);
    for (mode, bytes) in messages(input) {
        let body =
            if mode % 2 == 0 { laid_over(&HONEST.inputs, bytes) } else { [&HONEST.inputs[..11], bytes].concat() };
        taken += u64::from(queue.receive(&mut server, &sealed(body)).is_ok());
        (0..mode / 2).for_each(|_| _ = queue.pop(&mut server));
        assert!(queue.used() <= 256 * taken);
        server.record(&Cramped::new());
        assert!(server.datagrams(id, |_| true).len() > 0);
    }
}

fn load(world: &mut World, save: &[u8]) {
    world.load(&mut postcard::Deserializer::from_bytes(save), LoadOptions::default()).unwrap();
}

/// A packet without its checksum, and with noise from its end backwards.
fn laid_over(packet: &[u8], noise: &[u8]) -> Vec<u8> {
    let mut body = packet[..packet.len() - 4].to_vec();
    body.resize(body.len().max(noise.len()), 0);
    body.iter_mut().rev().zip(noise).for_each(|(byte, noise)| *byte ^= noise);
    body
}

/// Or it would be stale. A delta then builds on the first tick.
fn at_tick(mut body: Vec<u8>, tick: u8) -> Vec<u8> {
    (body[TICK], body[TICK + 1]) = (tick << 1, (tick - 1) << 1);
    body
}

/// With a right checksum, so that the fuzzer gets past it.
fn sealed(mut body: Vec<u8>) -> Vec<u8> {
    body.extend((xxh64(&body, 0) as u32).to_le_bytes());
    body
}
