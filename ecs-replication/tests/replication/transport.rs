//! A large state through renet, sent as the manual says. The test carries renet's datagrams, and loses a fifth.

use std::time::Duration;

use renet::{ConnectionConfig, DefaultChannel, RenetServer};

use crate::game::*;
use crate::link::Link;
use crate::picture::Picture;
use crate::session::Session;

const STEP: Duration = Duration::from_millis(16);
const LARGE: usize = 2400;

#[test]
fn a_first_state_of_ten_thousand_arrives_though_a_fifth_of_the_datagrams_are_lost() {
    let mut session = Session::new();
    session.world.spawn_batch((0..10_000).map(|x| (Position(x * 1000), Plan::Say("hello".into()))));
    let Session { world, server, id, client, replica, .. } = &mut session;
    let mut near = RenetServer::new(ConnectionConfig::default());
    let mut far = near.new_local_client(0);
    let (mut down, mut up) = (Link::new(1, 0.2, 5), Link::new(2, 0.2, 5));
    let (mut waiting, mut sizes) = (false, Vec::new());

    // The game goes on for three seconds, and then stands still.
    for tick in 0..240 {
        if tick < 180 {
            world.view_mut::<&mut Position>().iter_mut().take(100).for_each(|position| position.0 += 1);
            server.record(world);
        }
        while let Some(ack) = near.receive_message(0, DefaultChannel::Unreliable) {
            server.acknowledge(*id, postcard::from_bytes(&ack).unwrap());
        }
        if !waiting || server.is_caught_up(*id) {
            let packet = server.update(*id, |_| true).to_vec();
            waiting = packet.len() > LARGE;
            sizes.push(packet.len());
            let channel = if waiting { DefaultChannel::ReliableUnordered } else { DefaultChannel::Unreliable };
            near.send_message(0, channel, packet);
        }
        for channel in [DefaultChannel::ReliableUnordered, DefaultChannel::Unreliable].map(u8::from) {
            while let Some(packet) = far.receive_message(channel) {
                replica.apply(client, &packet).unwrap();
            }
        }
        if let Some(ack) = replica.ack() {
            far.send_message(DefaultChannel::Unreliable, postcard::to_allocvec(&ack).unwrap());
        }

        near.update(STEP);
        far.update(STEP);
        near.get_packets_to_send(0).unwrap().into_iter().for_each(|datagram| down.send(datagram));
        far.get_packets_to_send().into_iter().for_each(|datagram| up.send(datagram));
        down.receive().iter().for_each(|datagram| far.process_packet(datagram));
        up.receive().iter().for_each(|datagram| near.process_packet_from(datagram, 0).unwrap());
    }
    assert_eq!(Picture::of_client(client, replica), Picture::of_server(world, |_| true));
    assert!(sizes[0] > 100_000, "in one try, it would almost never get through");
    assert!(sizes[1..].iter().all(|&size| size < LARGE), "the late ack counts, so the state is sent once");
}
