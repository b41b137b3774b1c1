use alloc::collections::VecDeque;
use core::fmt;

use ecs_registry::Registry;

use super::{CUSHION, INPUT, MAX_INPUTS};
use crate::error::{Error, damaged};
use crate::publisher::{ClientId, Publisher};
use crate::wire::{Ack, InputReport, Kind, MAX_DATAGRAM, Reader, Replicable, Stamp, shape_of};

/// The server's end of one client's inputs, which a [`Predictor`](crate::Predictor) sends. It gives each once and in
/// order, whatever the link does. Make one for each connection.
pub struct InputQueue<I> {
    client: ClientId,
    shape: u32,
    used: u64,
    waiting: VecDeque<I>,
    /// The ticks for which it may still let inputs gather.
    delay: usize,
}

impl<I: Replicable + Default> InputQueue<I> {
    /// An empty queue for a client that has just connected.
    pub fn new(client: ClientId) -> Self {
        Self { client, shape: shape_of::<I>(), used: 0, waiting: VecDeque::with_capacity(MAX_INPUTS), delay: CUSHION }
    }

    /// Takes one of the client's datagrams, and passes the ack in it on to `server`. One that is for another
    /// connection is ignored. An error changes nothing.
    pub fn receive<R: Registry>(&mut self, server: &mut Publisher<R>, datagram: &[u8]) -> Result<(), Error> {
        let (kind, stamp, reader) = Stamp::open(datagram)?;
        if kind != Kind::Inputs || datagram.len() > MAX_DATAGRAM {
            return damaged("it is not a datagram of inputs");
        }
        let Some(client) = server.client_mut(self.client).filter(|client| client.stamp(stamp.moment) == stamp) else {
            return Ok(());
        };
        let before = self.waiting.len();
        self.read(reader).inspect_err(|_| self.waiting.truncate(before))?;
        client.acknowledge(Ack::of(stamp));
        Ok(())
    }

    fn read(&mut self, mut reader: Reader<'_>) -> Result<(), Error> {
        if reader.array()? != self.shape.to_le_bytes() {
            return Err(Error::Value {
                item: INPUT,
                reason: "the client's type has other fields, variants or numbers",
            });
        }
        let (first, count, next) = (reader.varint()?, reader.varint()?, self.used + self.waiting.len() as u64);
        if first > next || count > MAX_INPUTS as u64 {
            return damaged("its inputs skip some, or are too many");
        }
        for number in first..first + count {
            let input = reader.value(INPUT)?;
            if number >= next && self.waiting.len() < MAX_INPUTS {
                self.waiting.push_back(input);
            }
        }
        reader.finish()
    }

    /// The input for this tick, or `I::default()` if none has come. Call it once before each step.
    ///
    /// The next [`record`](Publisher::record) tells the client that its state has this input in it.
    pub fn pop<R: Registry>(&mut self, server: &mut Publisher<R>) -> I {
        let input = if self.delay > 0 && (1..=CUSHION).contains(&self.waiting.len()) {
            self.delay -= 1;
            None
        } else {
            self.delay = if self.waiting.is_empty() { CUSHION } else { 0 };
            self.waiting.pop_front()
        };
        self.used += u64::from(input.is_some());
        if let Some(client) = server.client_mut(self.client) {
            client.inputs = InputReport { used: self.used, waiting: self.waiting.len() as u64 };
        }
        input.unwrap_or_default()
    }

    /// How many of the client's inputs [`pop`](Self::pop) has given.
    pub fn used(&self) -> u64 {
        self.used
    }
}

impl<I> fmt::Debug for InputQueue<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("InputQueue").field("used", &self.used).field("waiting", &self.waiting.len()).finish()
    }
}
