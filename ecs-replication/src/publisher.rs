use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use ecs_registry::{Entity, Registry};

use crate::error::Error;
use crate::protocol::Protocol;
use crate::send::{Audience, Client, Roster, Source};
use crate::wire::{Ack, Manifest, seal};

/// One connection to a [`Publisher`]. After it disconnects, the id never names another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClientId {
    /// How many connected before it.
    serial: u64,
}

/// The server's side. It records the registry once a tick, and makes each client's packet from that record.
pub struct Publisher<R> {
    manifest: Manifest,
    sources: Vec<Box<dyn Source<R>>>,
    roster: Roster,
    tick: u64,
    /// In ascending id.
    clients: Vec<(ClientId, Client)>,
    connections: u64,
    audience: Audience,
    packet: Vec<u8>,
}

impl<R: Registry> Publisher<R> {
    /// A publisher with no clients and an empty record.
    pub fn new(protocol: Protocol<R>) -> Self {
        Self {
            manifest: protocol.manifest(),
            sources: protocol.sources(),
            roster: Roster::default(),
            tick: 0,
            clients: Vec::new(),
            connections: 0,
            audience: Audience::default(),
            packet: Vec::new(),
        }
    }

    /// Adds a client. Its packets hold a whole state until it acknowledges one.
    pub fn connect(&mut self) -> ClientId {
        let id = ClientId { serial: self.connections };
        self.connections += 1;
        self.clients.push((id, Client::new(id.serial as u16)));
        id
    }

    /// Forgets a client. Returns false if it had already disconnected.
    pub fn disconnect(&mut self, client: ClientId) -> bool {
        self.find(client).map(|index| self.clients.remove(index)).is_some()
    }

    /// Starts a tick, by comparing the listed items with the record and copying those that differ.
    ///
    /// If a value's `Clone` or `PartialEq` panics, record again before the next [`update`](Self::update).
    pub fn record(&mut self, world: &R) {
        self.tick += 1;
        self.sources.iter_mut().for_each(|source| source.record(world, self.tick));
        self.sources.iter().for_each(|source| source.enlist(&mut self.roster));
        self.roster.record(world, self.tick);
    }

    /// How many times it has recorded.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The packet that takes a client from what it has acknowledged to what it may see of the recorded tick. `visible`
    /// is asked once about each entity that has a listed component. A client need not get a packet in every tick.
    ///
    /// Panics if the client has disconnected, or a value cannot be serialised.
    #[track_caller]
    pub fn update(&mut self, client: ClientId, visible: impl FnMut(Entity) -> bool) -> &[u8] {
        match self.try_update(client, visible) {
            Ok(packet) => packet,
            Err(error) => panic!("{error}"),
        }
    }

    /// Like [`update`](Self::update), but returns the error.
    pub fn try_update(&mut self, client: ClientId, visible: impl FnMut(Entity) -> bool) -> Result<&[u8], Error> {
        let index = self.find(client).ok_or(Error::Disconnected)?;
        self.roster.survey(&mut self.audience, visible);
        self.write(index)
    }

    /// If it fails, the client is left as if the packet had been lost.
    fn write(&mut self, index: usize) -> Result<&[u8], Error> {
        let header = self.clients[index].1.show(self.tick, &mut self.audience);
        self.packet.clear();
        header.write(&self.manifest, &mut self.packet);
        self.roster.write(&mut self.audience, header.baseline.is_some(), &mut self.packet);
        for (item, source) in self.sources.iter_mut().enumerate() {
            source.write(item, &self.audience, &mut self.packet)?;
        }
        seal(&mut self.packet);
        Ok(&self.packet)
    }

    /// Takes a client's ack, however late, so that its packets leave out what it holds.
    ///
    /// It ignores one that is older than another, damaged, from the future, from another connection, or from a client
    /// that has disconnected.
    pub fn acknowledge(&mut self, client: ClientId, ack: Ack) {
        if let Some(index) = self.find(client) {
            self.clients[index].1.acknowledge(ack);
        }
    }

    /// Whether a client is connected, and has acknowledged the last packet made for it, if any. After sending a large
    /// packet reliably, wait for this before making the next, which would repeat it all.
    pub fn is_caught_up(&self, client: ClientId) -> bool {
        self.find(client).is_some_and(|index| self.clients[index].1.is_caught_up())
    }

    fn find(&self, client: ClientId) -> Option<usize> {
        self.clients.binary_search_by_key(&client, |(id, _)| *id).ok()
    }
}

impl<R> fmt::Debug for Publisher<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Publisher").field("tick", &self.tick).field("clients", &self.clients.len()).finish()
    }
}
