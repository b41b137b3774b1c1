//! A first state of 10,000 entities through renet's unreliable channel. The test carries renet's own datagrams, and
//! loses a fifth.

use std::time::Duration;

use ecs_registry::prelude::*;
use renet::DefaultChannel::Unreliable;
use renet::{ConnectionConfig, RenetServer};

use crate::game::*;
use crate::link::Link;
use crate::session::Session;

const STEP: Duration = Duration::from_millis(16);

#[test]
fn a_large_state_and_the_ticks_after_it_need_no_reliable_channel() {
    let config = ConnectionConfig::default();
    let mut session = Session::new();
    // renet drops whatever passes its own limit.
    session.server.set_budget(session.id, config.available_bytes_per_tick as usize);
    session.world.spawn_batch((0..10_000).map(|x| (Position(x * 1000), Plan::Say("hello".into()))));
    let mut near = RenetServer::new(config);
    let (mut far, mut down, mut up) = (near.new_local_client(0), Link::new(1, 0.2, 5), Link::new(2, 0.2, 5));

    let mut applied = 0;
    for tick in 0..60 {
        if tick < 45 {
            session.world.view_mut::<&mut Position>().iter_mut().take(300).for_each(|position| position.0 += 1);
        }
        session.datagrams().into_iter().for_each(|datagram| near.send_message(0, Unreliable, datagram));
        near.update(STEP);
        near.get_packets_to_send(0).unwrap().into_iter().for_each(|datagram| down.send(datagram));
        down.receive().iter().for_each(|datagram| far.process_packet(datagram));
        while let Some(datagram) = far.receive_message(Unreliable) {
            applied += usize::from(session.receive(&datagram).unwrap());
        }
        if let Some(ack) = session.replica.ack() {
            far.send_message(Unreliable, postcard::to_allocvec(&ack).unwrap());
        }
        far.update(STEP);
        far.get_packets_to_send().into_iter().for_each(|datagram| up.send(datagram));
        up.receive().iter().for_each(|datagram| near.process_packet_from(datagram, 0).unwrap());
        while let Some(message) = near.receive_message(0, Unreliable) {
            session.server.acknowledge(session.id, postcard::from_bytes(&message).unwrap());
        }
    }
    assert!(applied > 12, "only {applied} ticks arrived");
    session.assert_in_step();
}
