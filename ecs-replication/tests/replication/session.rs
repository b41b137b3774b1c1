//! A server with one client, whose packets and acks the test carries.

use std::collections::BTreeSet;

use ecs_registry::prelude::*;
use ecs_replication::{Ack, ClientId, Error, Publisher, Subscriber};

use crate::game::*;
use crate::picture::Picture;

pub struct Session<C: Game = World> {
    pub world: World,
    pub server: Publisher<World>,
    pub id: ClientId,
    pub hidden: BTreeSet<Entity>,
    pub client: C,
    pub replica: Subscriber<C>,
}

impl Session {
    pub fn new() -> Self {
        Self::with_client()
    }
}

impl<C: Game> Session<C> {
    pub fn with_client() -> Self {
        // With one id, two sessions can stand for a client that lies.
        let mut server = Publisher::with_id(protocol(), 1);
        let (id, replica) = (server.connect(), Subscriber::new(protocol()));
        Self { world: World::new(), server, id, hidden: BTreeSet::new(), client: C::new(), replica }
    }

    pub fn spawn<const N: usize>(&mut self) -> [Entity; N] {
        std::array::from_fn(|x| self.world.spawn((Position(x as i32),)))
    }

    /// Records a tick, and makes its packet.
    pub fn send(&mut self) -> Vec<u8> {
        self.server.record(&self.world);
        self.server.update(self.id, |entity| !self.hidden.contains(&entity)).to_vec()
    }

    /// Records a tick, and makes its datagrams.
    pub fn datagrams(&mut self) -> Vec<Vec<u8>> {
        self.server.record(&self.world);
        self.server.datagrams(self.id, |entity| !self.hidden.contains(&entity)).map(<[u8]>::to_vec).collect()
    }

    pub fn receive(&mut self, datagram: &[u8]) -> Result<bool, Error> {
        self.replica.receive(&mut self.client, datagram)
    }

    #[track_caller]
    pub fn assert_in_step(&self) {
        let shown = Picture::of_server(&self.world, |entity| !self.hidden.contains(&entity));
        assert_eq!(Picture::of_client(&self.client, &self.replica), shown);
    }

    /// Delivers a new tick, and checks that the client then holds it.
    #[track_caller]
    pub fn deliver(&mut self) -> (Ack, usize) {
        let packet = self.send();
        let ack = self.replica.apply(&mut self.client, &packet).unwrap();
        self.assert_in_step();
        (ack, packet.len())
    }

    /// Also carries the ack back. Returns the packet's size.
    #[track_caller]
    pub fn exchange(&mut self) -> usize {
        let (ack, bytes) = self.deliver();
        self.server.acknowledge(self.id, ack);
        bytes
    }

    /// Checks that a packet is an error and changes nothing.
    #[track_caller]
    pub fn refuse(&mut self, packet: &[u8]) -> Error {
        let state = |this: &Self| {
            (
                this.client.clone(),
                this.replica.ack(),
                this.client.entities().map(|e| this.replica.remote(e)).collect::<Vec<_>>(),
            )
        };
        let before = state(self);
        let error = self.replica.apply(&mut self.client, packet).unwrap_err();
        assert_eq!(state(self), before);
        error
    }

    #[track_caller]
    pub fn local(&self, remote: Entity) -> Entity {
        self.replica.local(remote).unwrap()
    }
}

/// Appends the checksum, as a server that means harm would.
pub fn sealed(body: &[u8]) -> Vec<u8> {
    [body, &(xxhash_rust::xxh64::xxh64(body, 0) as u32).to_le_bytes()].concat()
}

pub fn unsealed(packet: &[u8]) -> &[u8] {
    &packet[..packet.len() - 4]
}

pub fn panic_text(action: impl FnOnce()) -> String {
    *std::panic::catch_unwind(std::panic::AssertUnwindSafe(action)).unwrap_err().downcast().unwrap()
}
