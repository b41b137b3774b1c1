//! A first state of 10,000 entities through renet, in both ways that the manual gives. The test carries renet's
//! datagrams, and loses a fifth.

use std::time::Duration;

use renet::DefaultChannel::{ReliableUnordered, Unreliable};
use renet::{ConnectionConfig, DefaultChannel, RenetClient, RenetServer};

use crate::game::*;
use crate::link::Link;
use crate::picture::Picture;
use crate::session::Session;

const STEP: Duration = Duration::from_millis(16);
const LARGE: usize = 2400;

struct Network {
    session: Session,
    near: RenetServer,
    far: RenetClient,
    down: Link<Vec<u8>>,
    up: Link<Vec<u8>>,
    /// The latest tick that the server has heard acknowledged.
    heard: u64,
}

impl Network {
    fn new() -> Self {
        let (mut session, mut near) = (Session::new(), RenetServer::new(ConnectionConfig::default()));
        session.world.spawn_batch((0..10_000).map(|x| (Position(x * 1000), Plan::Say("hello".into()))));
        let (far, down, up) = (near.new_local_client(0), Link::new(1, 0.2, 5), Link::new(2, 0.2, 5));
        Self { session, near, far, down, up, heard: 0 }
    }

    fn simulate(&mut self) {
        self.session.world.view_mut::<&mut Position>().iter_mut().take(100).for_each(|position| position.0 += 1);
        self.session.server.record(&self.session.world);
    }

    /// Sends a packet that shows the entities below an index, and returns its size.
    fn send(&mut self, horizon: u32, channel: impl Fn(usize) -> DefaultChannel) -> usize {
        let packet = self.session.server.update(self.session.id, |entity| entity.index() < horizon);
        self.near.send_message(0, channel(packet.len()), packet.to_vec());
        packet.len()
    }

    /// Lets a frame pass.
    fn carry(&mut self) {
        let Self { session, near, far, down, up, heard } = self;
        near.update(STEP);
        near.get_packets_to_send(0).unwrap().into_iter().for_each(|datagram| down.send(datagram));
        down.receive().iter().for_each(|datagram| far.process_packet(datagram));
        while let Some(packet) = far.receive_message(ReliableUnordered).or_else(|| far.receive_message(Unreliable)) {
            session.replica.apply(&mut session.client, &packet).unwrap();
        }
        if let Some(ack) = session.replica.ack() {
            far.send_message(Unreliable, postcard::to_allocvec(&ack).unwrap());
        }
        far.update(STEP);
        far.get_packets_to_send().into_iter().for_each(|datagram| up.send(datagram));
        up.receive().iter().for_each(|datagram| near.process_packet_from(datagram, 0).unwrap());
        while let Some(message) = near.receive_message(0, Unreliable) {
            let ack = postcard::from_bytes(&message).unwrap();
            session.server.acknowledge(session.id, ack);
            *heard = ack.tick().max(*heard);
        }
    }

    /// With the game at a standstill, the client must come to equal the server.
    fn settle(mut self) {
        for _ in 0..15 {
            assert!(self.send(u32::MAX, |_| Unreliable) < LARGE);
            self.carry();
        }
        let Session { world, client, replica, .. } = &self.session;
        assert_eq!(Picture::of_client(client, replica), Picture::of_server(world, |_| true));
    }
}

#[test]
fn a_large_state_that_is_sent_reliably_is_sent_once() {
    let mut network = Network::new();
    let (mut waiting, mut sizes) = (false, Vec::new());
    while sizes.len() < 10 {
        network.simulate();
        if !waiting || network.session.server.is_caught_up(network.session.id) {
            let size = network.send(u32::MAX, |size| if size > LARGE { ReliableUnordered } else { Unreliable });
            waiting = size > LARGE;
            sizes.push(size);
        }
        network.carry();
        assert!(network.session.server.tick() < 300);
    }
    assert!(sizes[0] > 100_000, "in one try, it would almost never get through");
    assert!(sizes[1..].iter().all(|&size| size < LARGE));
    network.settle();
}

#[test]
fn a_large_state_that_comes_into_sight_in_lots_needs_no_reliable_channel() {
    let mut network = Network::new();
    let (mut horizon, mut widened) = (0, 0);
    while horizon <= 10_000 {
        network.simulate();
        if network.heard >= widened {
            (horizon, widened) = (horizon + 500, network.session.server.tick());
        }
        network.send(horizon, |_| Unreliable);
        network.carry();
        assert!(network.session.server.tick() < 600);
    }
    network.settle();
}
