use alloc::boxed::Box;
use alloc::vec::Vec;
use core::{fmt, mem};

use ecs_registry::{Entity, Registry, Signature};

use crate::datagram::Inbox;
use crate::error::Error;
use crate::protocol::Protocol;
use crate::receive::{Connection, Members, Sink, Verdict};
use crate::wire::{Ack, Header, Kind, Manifest, Piece, Reader, Stamp};

/// The client's side. It applies packets to one registry, and knows which entity there stands for which of the
/// server's.
pub struct Subscriber<R: Registry> {
    manifest: Manifest,
    sinks: Vec<Box<dyn Sink<R>>>,
    members: Members,
    pub(crate) connection: Connection,
    inbox: Inbox,
    /// The last packet that was put together.
    packet: Vec<u8>,
}

impl<R: Registry> Subscriber<R> {
    /// A subscriber that holds nothing yet.
    pub fn new(protocol: Protocol<R>) -> Self {
        Self {
            manifest: protocol.manifest(),
            sinks: protocol.sinks(),
            members: Members::new(),
            connection: Connection::default(),
            inbox: Inbox::new(),
            packet: Vec::new(),
        }
    }

    /// Takes one of [`Publisher::datagrams`](crate::Publisher::datagrams). If that completes a newer tick, it does what
    /// [`apply`](Self::apply) does and returns true. An error changes nothing, so go on with the next datagram.
    #[cfg(target_has_atomic = "ptr")]
    pub fn receive(&mut self, world: &mut R, datagram: &[u8]) -> Result<bool, Error> {
        let (kind, stamp, reader) = Stamp::open(datagram)?;
        if let Verdict::Stale(_) = self.connection.judge(stamp)? {
            return Ok(false);
        }
        if kind != Kind::Piece {
            return self.take(world, kind, stamp, reader).map(|()| true);
        }
        let piece = Piece::read(stamp, reader, self.inbox.limit())?;
        if !self.inbox.add(&piece, self.connection.held, &mut self.packet)? {
            return Ok(false);
        }
        let (packet, before) = (mem::take(&mut self.packet), self.connection.held);
        let outcome = self.apply(world, &packet);
        self.packet = packet;
        outcome.map(|_| self.connection.held != before)
    }

    /// Makes the registry hold what the client may see of the packet's tick, writing only the values that differ.
    /// Returns the ack to send back.
    ///
    /// A packet that is no newer than the last one, or is from a connection that the client has left, changes nothing
    /// and returns the last ack again. An error changes nothing either. If a hook panics, the next newer packet
    /// completes the work.
    pub fn apply(&mut self, world: &mut R, packet: &[u8]) -> Result<Ack, Error> {
        let (kind, stamp, reader) = Stamp::open(packet)?;
        match self.connection.judge(stamp)? {
            Verdict::Stale(last) => Ok(Ack::of(last)),
            Verdict::Wanted => self.take(world, kind, stamp, reader).map(|()| Ack::of(stamp)),
        }
    }

    fn take(&mut self, world: &mut R, kind: Kind, stamp: Stamp, mut reader: Reader<'_>) -> Result<(), Error> {
        let header = Header::read(kind, stamp, &mut reader, &self.manifest)?;
        self.connection.check(&header)?;
        self.members.review(world);
        self.members.read(&mut reader, stamp.publisher, kind == Kind::Delta, R::CAPACITY)?;
        for (item, sink) in self.sinks.iter_mut().enumerate() {
            sink.read(item, &mut reader, &self.members)?;
        }
        reader.finish()?;
        self.members.check(world)?;
        self.sinks.iter_mut().try_for_each(|sink| sink.check(world, &self.members))?;

        self.sinks.iter_mut().for_each(|sink| sink.commit(&self.members));
        self.members.commit(stamp.publisher);
        self.connection.commit(&header);
        self.inbox.retain(|stamp| matches!(self.connection.judge(stamp), Ok(Verdict::Wanted)));
        self.mirror(world);
        Ok(())
    }

    /// Whatever leaves goes first, so that the registry needs no more room than the tick itself does.
    fn mirror(&mut self, world: &mut R) {
        let Self { sinks, members, .. } = self;
        sinks.iter_mut().for_each(|sink| sink.write_for_hooks(world, members));
        sinks.iter_mut().for_each(|sink| sink.unlink(world, members));
        members.destroy_departed(world);
        let any_new = members.create_missing(world, |position| {
            let mut kind = Signature::of::<()>();
            sinks.iter_mut().for_each(|sink| sink.add_to_kind(position, &mut kind));
            kind
        });
        if any_new {
            sinks.iter_mut().for_each(|sink| sink.write_for_hooks(world, members));
        }
        sinks.iter_mut().for_each(|sink| sink.write(world, members));
        sinks.iter_mut().for_each(|sink| sink.write_for_hooks(world, members));
    }

    /// The ack of the last tick applied. Send it in every frame, so that losing one stalls nothing.
    pub fn ack(&self) -> Option<Ack> {
        self.connection.held.map(Ack::of)
    }

    /// The client's entity for one of the server's, or `None` if that is not in sight.
    pub fn local(&self, remote: Entity) -> Option<Entity> {
        self.members.local(remote)
    }

    /// The server's entity for one of the client's, or `None` if that is the client's own.
    pub fn remote(&self, local: Entity) -> Option<Entity> {
        self.members.remote(local)
    }

    /// Leaves the connection, whose packets are ignored from now on, and follows the next that sends a whole state.
    /// The entities stay until that replaces them.
    ///
    /// Call it whenever the transport makes a new connection. If that is to the same [`Publisher`](crate::Publisher),
    /// the client keeps its entities.
    pub fn reset(&mut self) {
        self.connection.leave();
        self.inbox.retain(|_| false);
    }

    /// Sets the largest packet that [`receive`](Self::receive) puts together, which bounds the memory that datagrams
    /// can take. It starts at 64 MiB, and is at most 1 GiB.
    pub fn set_limit(&mut self, bytes: usize) {
        self.inbox.set_limit(bytes);
    }
}

impl<R: Registry> fmt::Debug for Subscriber<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tick = self.ack().map(Ack::tick);
        f.debug_struct("Subscriber").field("tick", &tick).field("entities", &self.members.locals().len()).finish()
    }
}
