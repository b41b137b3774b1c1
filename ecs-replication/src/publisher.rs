use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use ecs_registry::{Entity, Registry};

use crate::datagram::{Batch, Coder, Datagrams};
use crate::error::Error;
use crate::protocol::Protocol;
use crate::send::{Audience, Client, Listed, Output, Source};
use crate::wire::{Ack, Basis, Connections, Encoder, Header, Manifest, Stamp, seal};

/// One connection to a [`Publisher`]. After it disconnects, the id never names another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClientId {
    publisher: u32,
    /// How many connected before it.
    serial: u64,
}

/// The server's side. It records the registry once a tick, and makes each client's packet from that record.
pub struct Publisher<R> {
    id: u32,
    manifest: Manifest,
    sources: Vec<Box<dyn Source<R>>>,
    listed: Listed,
    tick: u64,
    /// In ascending id.
    clients: Vec<(ClientId, Client)>,
    connections: u64,

    // These serve one client at a time.
    audience: Audience,
    earlier_connections: Vec<u8>,
    packet: Output,
    coder: Coder,
    batch: Batch,
}

impl<R: Registry> Publisher<R> {
    /// A publisher with no clients, an empty record and a random id.
    #[cfg(feature = "std")]
    #[cfg_attr(
        all(target_family = "wasm", target_os = "unknown"),
        deprecated = "this target has no randomness, so the id would be the same after a restart; call `with_id`"
    )]
    pub fn new(protocol: Protocol<R>) -> Self {
        use std::hash::{BuildHasher, RandomState};
        Self::with_id(protocol, RandomState::new().hash_one(()) as u32)
    }

    /// Like `new`, for a platform whose standard library has no randomness, or that has none. Clients tell servers
    /// apart by `id`, so it must differ after each restart: use a random number, or a count of boots.
    pub fn with_id(protocol: Protocol<R>, id: u32) -> Self {
        Self {
            id,
            manifest: protocol.manifest(),
            sources: protocol.sources(),
            listed: Listed::default(),
            tick: 0,
            clients: Vec::new(),
            connections: 0,
            audience: Audience::default(),
            earlier_connections: Vec::new(),
            packet: Output { bytes: Vec::new(), encoder: Encoder::new() },
            coder: Coder::default(),
            batch: Batch::default(),
        }
    }

    /// Adds a client. Its packets hold a whole state until it acknowledges one.
    pub fn connect(&mut self) -> ClientId {
        let id = ClientId { publisher: self.id, serial: self.connections };
        self.connections += 1;
        self.clients.push((id, Client::new(self.id, id.serial)));
        id
    }

    /// Forgets a client. Returns false if it had already disconnected.
    pub fn disconnect(&mut self, client: ClientId) -> bool {
        self.find(client).map(|index| self.clients.remove(index)).is_ok()
    }

    /// Starts a tick, by comparing the listed items with the record and copying those that differ.
    ///
    /// If a value's `Clone` or `Serialize` panics, record again before making a packet.
    pub fn record(&mut self, world: &R) {
        self.tick += 1;
        self.packet.encoder = Encoder::new();
        self.sources.iter_mut().for_each(|source| source.record(world, self.tick));
        self.sources.iter().for_each(|source| source.enlist(&mut self.listed));
        self.listed.record(world, self.tick);
        self.clients.iter_mut().for_each(|(_, client)| client.recorded_inputs = client.inputs);
    }

    /// How many times it has recorded.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// What to send to a client in this tick, over a link that may lose, repeat and reorder. Each datagram has at most
    /// 1,200 bytes, and goes to [`Subscriber::receive`](crate::Subscriber::receive).
    ///
    /// Call it once a tick: each call spends the client's [budget](Self::set_budget). `visible` is as for
    /// [`update`](Self::update), but is not asked while an earlier tick is still being sent.
    ///
    /// Panics if the client has disconnected, or could not read a value.
    #[cfg(target_has_atomic = "ptr")]
    #[track_caller]
    pub fn datagrams(&mut self, client: ClientId, visible: impl FnMut(Entity) -> bool) -> Datagrams<'_> {
        or_panic(self.try_datagrams(client, visible))
    }

    /// Like [`datagrams`](Self::datagrams), but returns the error.
    #[cfg(target_has_atomic = "ptr")]
    pub fn try_datagrams(
        &mut self,
        client: ClientId,
        visible: impl FnMut(Entity) -> bool,
    ) -> Result<Datagrams<'_>, Error> {
        let index = self.find(client)?;
        self.batch.clear();
        if self.clients[index].1.outbox.resume(&mut self.batch) {
            self.listed.survey(&mut self.audience, visible);
            let (stamp, client) = (self.write(index)?, &mut self.clients[index].1);
            let is_delta = client.baseline().is_some();
            client.outbox.start(stamp, is_delta, &self.packet.bytes, &mut self.coder, &mut self.batch);
        }
        Ok(self.batch.datagrams())
    }

    /// Sets the most bytes that [`datagrams`](Self::datagrams) gives for a client in one tick. It starts at 65,536.
    /// A tick that does not fit takes several, and the client misses those between.
    ///
    /// A budget below 128 is saved up for a datagram of that size. A client that has disconnected is ignored.
    pub fn set_budget(&mut self, client: ClientId, bytes: usize) {
        if let Some(client) = self.client_mut(client) {
            client.outbox.set_budget(bytes);
        }
    }

    /// One packet, of any size, that takes a client from what it has acknowledged to what it may see of the recorded
    /// tick. It goes to [`Subscriber::apply`](crate::Subscriber::apply). `visible` is asked once about each entity
    /// that has a listed component or link. A client need not get a packet in every tick.
    ///
    /// Panics if the client has disconnected, or could not read a value.
    #[track_caller]
    pub fn update(&mut self, client: ClientId, visible: impl FnMut(Entity) -> bool) -> &[u8] {
        or_panic(self.try_update(client, visible))
    }

    /// Like [`update`](Self::update), but returns the error.
    pub fn try_update(&mut self, client: ClientId, visible: impl FnMut(Entity) -> bool) -> Result<&[u8], Error> {
        let index = self.find(client)?;
        self.listed.survey(&mut self.audience, visible);
        self.write(index)?;
        Ok(&self.packet.bytes)
    }

    /// If it fails, the client is left as if the packet had been lost.
    fn write(&mut self, index: usize) -> Result<Stamp, Error> {
        let (earlier, rest) = self.clients.split_at_mut(index);
        let client = &mut rest[0].1;
        let stamp = client.show(self.tick, &mut self.audience);
        let basis = match client.baseline() {
            Some(tick) => Basis::Delta(tick),
            None => {
                Basis::Whole(Connections::new(earlier.iter().map(|(id, _)| id.serial), &mut self.earlier_connections))
            }
        };
        self.packet.bytes.clear();
        Header { stamp, basis, inputs: client.recorded_inputs }.write(&self.manifest, &mut self.packet.bytes);
        self.listed.write(&mut self.audience, client.baseline().is_some(), &mut self.packet.bytes);
        for (item, source) in self.sources.iter_mut().enumerate() {
            source.write(item, &self.audience, &mut self.packet)?;
        }
        seal(&mut self.packet.bytes, 0);
        Ok(stamp)
    }

    /// Takes a client's ack, however late, so that its packets leave out what it holds.
    ///
    /// It ignores one that is older than another, damaged, from the future, from another connection or publisher, or
    /// from a client that has disconnected.
    pub fn acknowledge(&mut self, client: ClientId, ack: Ack) {
        if let Some(client) = self.client_mut(client) {
            client.acknowledge(ack);
        }
    }

    /// Whether a client is connected, and has acknowledged the last packet made for it, if any.
    pub fn is_caught_up(&self, client: ClientId) -> bool {
        self.find(client).is_ok_and(|index| self.clients[index].1.is_caught_up())
    }

    pub(crate) fn client_mut(&mut self, client: ClientId) -> Option<&mut Client> {
        self.find(client).ok().map(|index| &mut self.clients[index].1)
    }

    fn find(&self, client: ClientId) -> Result<usize, Error> {
        self.clients.binary_search_by_key(&client, |(id, _)| *id).or(Err(Error::Disconnected))
    }
}

#[track_caller]
fn or_panic<T>(outcome: Result<T, Error>) -> T {
    match outcome {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}

impl<R> fmt::Debug for Publisher<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Publisher").field("tick", &self.tick).field("clients", &self.clients.len()).finish()
    }
}
