//! Bytes, allocations, memory, and work that clients share.

use std::cell::Cell;

use allocation_counter::measure;
use ecs_registry::Relations;
use ecs_registry::prelude::*;
use ecs_replication::{InputQueue, Interpolator, Predictor, Protocol, Publisher, Subscriber};
use serde::{Deserialize, Serialize, Serializer};

use crate::game::*;
use crate::session::Session;

#[test]
fn a_tick_in_which_nothing_changed_is_at_most_16_bytes() {
    let mut session = Session::new();
    (0..20_000).for_each(|_| session.server.record(&session.world));
    let ships = session.spawn::<1000>();
    ships[1..].iter().for_each(|&ship| session.world.link::<ChildOf>(ship, ships[0]));
    session.world.set_enabled(ships[5], false);
    session.hidden.insert(ships[6]);
    session.exchange();

    // A write of an equal value is no change, and nor is one out of sight.
    session.world.view_mut::<&mut Position>().each(|position| *position = Position(position.0));
    session.world.add(ships[6], Burning);
    assert!((0..200).all(|_| session.send().len() <= 16));
}

#[test]
fn a_steady_tick_allocates_nothing_on_either_side() {
    let mut session = Session::new();
    let mut ships = session.spawn::<1000>();
    let Session { world, server, id, client, replica, .. } = &mut session;
    // Values, components, links, entities and visibility all change, and every other ack is lost.
    let mut play = |ticks: std::ops::Range<usize>| {
        for tick in ticks {
            world.view_mut::<&mut Position>().each(|position| position.0 ^= 1);
            let (victim, other) = (tick * 7 % 1000, (tick * 7 + 500) % 1000);
            world.destroy(ships[victim]);
            ships[victim] = world.spawn((Position(0),));
            world.remove_all::<Burning>();
            ships[tick % 10..].iter().step_by(10).for_each(|&ship| _ = world.add(ship, Burning));
            ships.iter().for_each(|&ship| world.link::<AimsAt>(ship, ships[other]));
            *world.resource_mut() = Leader(Some(ships[other]));

            server.record(world);
            let ack = replica.apply(client, server.update(*id, |ship| (ship.index() as usize + tick) % 20 < 17));
            if tick % 2 == 0 {
                server.acknowledge(*id, ack.unwrap());
            }
            world.end_frame(Default::default());
            client.end_frame(Default::default());
        }
    };
    assert!(measure(|| play(0..40)).count_total > 0);
    assert_eq!(measure(|| play(40..140)).count_total, 0);
    session.exchange();
}

/// The bytes that a server holds after some ticks of churn, with clients that never answer.
fn server_memory(entities: usize, clients: usize, ticks: usize) -> i64 {
    registry! { struct Large { capacity: 100_000, components: { Position: Dense } } }
    let (mut world, mut server) = (Large::new(), Publisher::new(Protocol::new().component::<Position>()));
    let mut ships = Vec::from_iter((0..entities).map(|_| world.spawn((Position(0),))));
    let ids = Vec::from_iter((0..clients).map(|_| server.connect()));
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..ticks {
        let victim = rng.usize(..entities);
        world.destroy(ships[victim]);
        ships[victim] = world.spawn((Position(0),));
        server.record(&world);
        ids.iter().for_each(|&id| _ = server.update(id, |_| rng.u8(..) < 8));
    }
    -measure(|| drop(server)).bytes_current
}

#[test]
fn a_client_that_never_acks_costs_bounded_memory() {
    let (soon, later) = (server_memory(300, 1, 300), server_memory(300, 1, 6000));
    assert!(later < soon * 5 / 4, "{soon} bytes became {later}");
}

#[test]
fn memory_grows_no_faster_than_the_entities_and_the_clients() {
    // A list that doubles may be half empty.
    assert!(server_memory(100_000, 1, 2) < 12 * server_memory(10_000, 1, 2));
    assert!(server_memory(1000, 320, 2) < 10 * server_memory(1000, 32, 2));
}

#[test]
fn a_value_is_encoded_once_a_tick_whoever_sees_it() {
    thread_local!(static ENCODED: Cell<usize> = const { Cell::new(0) });

    #[derive(Clone, Default, PartialEq, Deserialize)]
    struct Counted(u32);

    impl Serialize for Counted {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            ENCODED.set(ENCODED.get() + 1);
            self.0.serialize(serializer)
        }
    }

    registry! { struct Crowd { capacity: 100, components: { Counted: Dense } } }
    let listed = Protocol::new().component::<Counted>();
    let (mut world, mut server) = (Crowd::new(), Publisher::new(listed.clone()));
    world.spawn_batch((0..100).map(|x| (Counted(x * x),)));
    server.record(&world);
    let mut send = |step: u32| {
        let (id, mut client) = (server.connect(), Crowd::new());
        ENCODED.set(0);
        let packet = server.update(id, |entity| entity.index().is_multiple_of(step));
        let calls = ENCODED.get();
        Subscriber::new(listed.clone()).apply(&mut client, packet).unwrap();
        assert!(client.view::<&Counted>().iter().map(|x| x.0).eq((0..100).step_by(step as usize).map(|x| x * x)));
        calls
    };
    // Checking that a value can be read back calls its `Serialize` too.
    let per_value = send(100);
    assert_eq!(per_value + (1..10).rev().map(send).sum::<usize>(), 100 * per_value);
}

#[test]
fn a_steady_tick_of_datagrams_inputs_and_drawing_allocates_nothing() {
    let mut session = Session::new();
    let ships = session.spawn::<1500>();
    let Session { world, server, id, client, replica, .. } = &mut session;
    let (mut queue, mut predictor) = (InputQueue::<i32>::new(*id), Predictor::<World, i32>::new());
    let (mut trail, mut rng) = (Interpolator::<Position>::new(3), fastrand::Rng::with_seed(1));
    let mut play = |ticks: usize, loss: f32| {
        let mut applied = 0;
        for _ in 0..ticks {
            let input = queue.pop(server);
            world.view_mut::<&mut Position>().each(|position| position.0 ^= 1 | input);
            server.record(world);
            for datagram in server.datagrams(*id, |_| true).filter(|_| rng.f32() >= loss) {
                applied += usize::from(replica.receive(client, datagram).unwrap());
            }
            predictor.push(replica, 2).unwrap();
            predictor.predict(replica, client, |copy, &input| copy.get_mut::<Position>(ships[0]).unwrap().0 ^= input);
            trail.update(replica, client, 1.0);
            queue.receive(server, predictor.datagram(replica).unwrap()).unwrap();
            world.end_frame(Default::default());
            client.end_frame(Default::default());
        }
        applied
    };
    assert_eq!(play(15, 0.0), 15);
    assert_eq!(measure(|| assert!((10..30).contains(&play(30, 0.2)))).count_total, 0);
}

#[test]
fn a_large_component_that_no_entity_has_takes_no_stack() {
    struct Terrain(#[expect(dead_code)] [u64; 1 << 17]);
    registry! { struct Vast { capacity: 8, components: { Position: Dense, Terrain: Unordered } } }
    let spawn = || {
        let (mut world, mut server) = (Vast::new(), Publisher::new(Protocol::new().component::<Position>()));
        let (mut client, mut replica) = (Vast::new(), Subscriber::new(Protocol::new().component::<Position>()));
        let (_, id) = (world.spawn((Position(1),)), server.connect());
        server.record(&world);
        replica.apply(&mut client, server.update(id, |_| true)).unwrap();
        client.count::<Position>()
    };
    assert_eq!(std::thread::Builder::new().stack_size(256 << 10).spawn(spawn).unwrap().join().unwrap(), 1);
}
