use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::{fmt, iter};

use ecs_registry::Registry;

use super::{CUSHION, INPUT, MAX_INPUTS};
use crate::error::Error;
use crate::subscriber::Subscriber;
use crate::wire::{Encoder, Kind, MAX_DATAGRAM, Replicable, Stamp, seal, shape_of, write_varint};

/// The bytes that a datagram has for inputs, after its header and checksum.
const ROOM: usize = MAX_DATAGRAM - 50;
/// With more inputs than this waiting on the server, the client is too far ahead.
const BACKLOG: u64 = CUSHION as u64 + 4;

/// The client's end of its inputs. It sends each until the server has used it, and predicts what the rest will do.
///
/// A new connection starts it afresh. It clones the client's registry, so all that holds must be `Clone`.
pub struct Predictor<R, I> {
    shape: u32,
    /// The subscriber's last packet, and how many inputs the server had used by then.
    held: Option<Stamp>,
    used: u64,
    /// The inputs after those, with how many of `encoded` each has.
    pending: VecDeque<(I, usize)>,
    encoded: Vec<u8>,
    datagram: Vec<u8>,
    predicted: R,
    /// How many of the pending inputs `predicted` has on top of that packet, or `None` if it is of another.
    replayed: Option<usize>,
}

impl<R: Registry + Clone, I: Replicable> Predictor<R, I> {
    /// A predictor with no inputs.
    pub fn new() -> Self {
        Self {
            shape: shape_of::<I>(),
            held: None,
            used: 0,
            pending: VecDeque::with_capacity(MAX_INPUTS),
            encoded: Vec::with_capacity(ROOM),
            datagram: Vec::with_capacity(MAX_DATAGRAM),
            predicted: R::new(),
            replayed: None,
        }
    }

    /// Adds the input of one step. It is dropped, and the result is false, before the connection's first tick has
    /// arrived and while 256 inputs are pending.
    ///
    /// It is an error if the input takes more than 1,150 bytes, or the server could not read it.
    pub fn push(&mut self, replica: &Subscriber<R>, input: I) -> Result<bool, Error> {
        self.follow(replica);
        if self.held.is_none() || self.pending.len() == MAX_INPUTS {
            return Ok(false);
        }
        // The prediction uses what the server will, which a `Serialize` that rounds makes different.
        let start = self.encoded.len();
        let input = Encoder::new().write(&mut self.encoded, INPUT, &input)?;
        let len = self.encoded.len() - start;
        if len > ROOM {
            self.encoded.truncate(start);
            return Err(Error::Unserializable { item: INPUT, reason: "it is too large for a datagram" });
        }
        self.pending.push_back((input, len));
        Ok(true)
    }

    /// What to send in every frame, for [`InputQueue::receive`](crate::InputQueue::receive): the ack, and the pending
    /// inputs. It has at most 1,200 bytes. There is none before the connection's first tick has arrived.
    pub fn datagram(&mut self, replica: &Subscriber<R>) -> Option<&[u8]> {
        self.follow(replica);
        let ends = self.pending.iter().scan(0, |end, (_, len)| {
            *end += len;
            Some(*end)
        });
        let (count, end) = iter::zip(1.., ends).take_while(|&(_, end)| end <= ROOM).last().unwrap_or((0, 0));
        self.datagram.clear();
        self.held?.write(Kind::Inputs, &mut self.datagram);
        self.datagram.extend(self.shape.to_le_bytes());
        write_varint(&mut self.datagram, self.used);
        write_varint(&mut self.datagram, count);
        self.datagram.extend_from_slice(&self.encoded[..end]);
        seal(&mut self.datagram, 0);
        Some(&self.datagram)
    }

    /// A copy of `world`, the subscriber's registry, after `step` has run once for each pending input. Its handles
    /// are those of `world`.
    ///
    /// The copy is made again, and every pending input replayed, only when a new tick has arrived.
    pub fn predict(&mut self, replica: &Subscriber<R>, world: &R, mut step: impl FnMut(&mut R, &I)) -> &R {
        self.follow(replica);
        let replayed = self.replayed.take().unwrap_or_else(|| {
            self.predicted.clone_from(world);
            0
        });
        self.pending.range(replayed..).for_each(|(input, _)| step(&mut self.predicted, input));
        self.replayed = self.held.map(|_| self.pending.len());
        &self.predicted
    }

    /// How many inputs the subscriber's tick has in it, and how many have been pushed since.
    pub fn progress(&mut self, replica: &Subscriber<R>) -> (u64, usize) {
        self.follow(replica);
        (self.used, self.pending.len())
    }

    /// Whether inputs are piling up on the server, as they do after an outage or if the client's clock is the faster.
    /// Each that waits there adds a tick of lag, so make the client's steps a little longer while this holds.
    pub fn is_ahead(&self, replica: &Subscriber<R>) -> bool {
        replica.connection.held.is_some() && replica.connection.inputs.waiting > BACKLOG
    }

    /// Forgets the inputs that the subscriber's tick has in it, and all those of another connection.
    fn follow(&mut self, replica: &Subscriber<R>) {
        let (held, used) = (replica.connection.held, replica.connection.inputs.used);
        if held == self.held {
            return;
        }
        let is_same = held.zip(self.held).is_some_and(|(new, old)| new.shares_connection(old));
        let done = if is_same { used.saturating_sub(self.used) } else { u64::MAX };
        let bytes: usize = self.pending.drain(..done.min(self.pending.len() as u64) as usize).map(|(_, len)| len).sum();
        self.encoded.drain(..bytes);
        (self.held, self.used, self.replayed) = (held, used, None);
    }
}

impl<R: Registry + Clone, I: Replicable> Default for Predictor<R, I> {
    fn default() -> Self {
        Self::new()
    }
}

impl<R, I> fmt::Debug for Predictor<R, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Predictor").field("used", &self.used).field("pending", &self.pending.len()).finish()
    }
}
