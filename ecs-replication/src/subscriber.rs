use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use ecs_registry::{Blueprint, Entity, Registry};

use crate::error::Error;
use crate::protocol::Protocol;
use crate::receive::{Roster, Sink, Spawner};
use crate::wire::{Ack, Header, Manifest, Reader};

/// The client's side. It applies packets to one registry, and knows which entity there stands for which of the
/// server's.
pub struct Subscriber<R: Registry> {
    manifest: Manifest,
    sinks: Vec<Box<dyn Sink<R>>>,
    roster: Roster,
    spawner: Spawner,
    latest: Option<Ack>,
}

impl<R: Registry> Subscriber<R> {
    /// A subscriber that holds nothing yet.
    pub fn new(protocol: Protocol<R>) -> Self {
        Self {
            manifest: protocol.manifest(),
            sinks: protocol.sinks(),
            roster: Roster::default(),
            spawner: Spawner::default(),
            latest: None,
        }
    }

    /// Makes the registry hold what the client may see of the packet's tick, writing only the values that differ.
    /// Returns the ack to send back.
    ///
    /// A packet that is no newer than the last one changes nothing, and returns the same ack again. An error changes
    /// nothing either. If a hook panics, the next newer packet completes the work.
    pub fn apply(&mut self, world: &mut R, packet: &[u8]) -> Result<Ack, Error> {
        let (header, reader) = Header::open(packet, &self.manifest)?;
        if let Some(latest) = self.latest.filter(|&latest| !is_newer(&header, latest)) {
            return Ok(latest);
        }
        if let Some(tick) = header.baseline
            && !self.latest.is_some_and(|latest| latest.connection == header.connection && latest.tick() >= tick)
        {
            return Err(Error::UnknownBaseline { tick });
        }
        self.plan(world, reader, header.baseline.is_some())?;

        let ack = Ack::new(header.connection, header.moment);
        self.sinks.iter_mut().for_each(|sink| sink.commit(&self.roster));
        self.roster.commit();
        self.latest = Some(ack);
        self.mirror(world);
        Ok(ack)
    }

    fn plan(&mut self, world: &R, mut reader: Reader<'_>, is_delta: bool) -> Result<(), Error> {
        self.roster.read(&mut reader, is_delta, R::CAPACITY)?;
        for (item, sink) in self.sinks.iter_mut().enumerate() {
            sink.read(item, &mut reader, &self.roster)?;
        }
        reader.finish()?;
        self.roster.check(world)?;
        self.sinks.iter_mut().try_for_each(|sink| sink.check(world, &self.roster))
    }

    /// Whatever leaves goes first, so that the registry needs no more room than the tick itself does.
    fn mirror(&mut self, world: &mut R) {
        self.sinks.iter_mut().for_each(|sink| sink.retract(world, &self.roster));
        self.roster.destroy_departed(world);
        self.spawner.spawn_missing(world, &mut self.roster, |position| {
            let mut blueprint = Blueprint::new();
            self.sinks.iter_mut().for_each(|sink| sink.outfit(position, &mut blueprint));
            blueprint
        });
        self.sinks.iter_mut().for_each(|sink| sink.write(world, &self.roster));
    }

    /// The ack of the last packet applied. Send it in every frame, so that losing one stalls nothing.
    pub fn ack(&self) -> Option<Ack> {
        self.latest
    }

    /// The client's entity for one of the server's, or `None` if that is not in sight.
    pub fn local(&self, remote: Entity) -> Option<Entity> {
        self.roster.local(remote)
    }

    /// The server's entity for one of the client's, or `None` if that is the client's own.
    pub fn remote(&self, local: Entity) -> Option<Entity> {
        self.roster.position_of_local(local).map(|position| self.roster.members[position as usize].remote)
    }

    /// Prepares for another server, or one that has restarted, whose ticks would look stale. The entities stay until
    /// its first packet replaces them. Connecting again to the same [`Publisher`](crate::Publisher) needs no call.
    pub fn reset(&mut self) {
        self.latest = None;
    }
}

fn is_newer(header: &Header, latest: Ack) -> bool {
    // Connections are numbered in order, and the number wraps.
    let later_connection = header.connection.wrapping_sub(latest.connection).cast_signed();
    (header.moment.tick, later_connection, header.moment.round) > (latest.tick(), 0, latest.moment.round)
}

impl<R: Registry> fmt::Debug for Subscriber<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tick = self.latest.map(Ack::tick);
        f.debug_struct("Subscriber").field("tick", &tick).field("entities", &self.roster.members.len()).finish()
    }
}
