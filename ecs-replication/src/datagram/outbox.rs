use alloc::vec::Vec;

use super::{Batch, Coder, recycle};
use crate::wire::{Cut, MAX_DATAGRAM, Moment, Piece, Stamp};

const DEFAULT_BUDGET: usize = 65_536;
/// In a smaller datagram, the header would outweigh the piece. A budget below this is saved up.
const MIN_DATAGRAM: usize = 128;
/// The ticks with no new ack after which the usual spare pieces are taken to be too few.
const PATIENCE: u32 = 12;

/// The packet that is on its way to one client, and the budget that paces it.
pub struct Outbox {
    budget: usize,
    /// The bytes that may still be sent in this tick.
    credit: usize,
    /// The ticks since the last new ack.
    silence: u32,
    flight: Option<Flight>,
    /// The packet, and then its spare pieces.
    pieces: Vec<u8>,
}

struct Flight {
    stamp: Stamp,
    is_delta: bool,
    /// `None` if the packet is one datagram.
    cut: Option<Cut>,
    sent: usize,
}

impl Outbox {
    pub fn new() -> Self {
        Self { budget: DEFAULT_BUDGET, credit: 0, silence: 0, flight: None, pieces: Vec::new() }
    }

    pub fn set_budget(&mut self, budget: usize) {
        self.budget = budget;
        let largest = |flight: &Flight| flight.cut.map_or(self.pieces.len(), |cut| cut.size + Piece::OVERHEAD);
        if self.flight.as_ref().is_some_and(|flight| largest(flight) > budget.max(MIN_DATAGRAM)) {
            self.flight = None;
        }
    }

    /// Whole datagrams of this size use up the budget.
    fn datagram_size(&self) -> usize {
        (self.budget / self.budget.div_ceil(MAX_DATAGRAM).max(1)).max(MIN_DATAGRAM)
    }

    /// Once the client holds any tick, a delta does better than the rest of a whole state.
    pub fn acknowledge(&mut self, moment: Moment) {
        self.silence = 0;
        self.flight.take_if(|flight| flight.stamp.moment <= moment || !flight.is_delta);
    }

    /// Starts a tick by going on with the last packet. Returns whether the next is due.
    pub fn resume(&mut self, batch: &mut Batch) -> bool {
        if self.budget == 0 {
            return false;
        }
        self.silence = self.silence.saturating_add(1);
        self.credit = self.credit.saturating_add(self.budget).min(self.budget.max(MIN_DATAGRAM));
        let credit = self.credit;
        self.send(batch);
        self.flight.is_none() && (self.credit == credit || self.credit >= self.datagram_size())
    }

    /// Starts on a new packet.
    #[cfg(target_has_atomic = "ptr")]
    pub fn start(&mut self, stamp: Stamp, is_delta: bool, packet: &[u8], coder: &mut Coder, batch: &mut Batch) {
        let size = self.datagram_size();
        let cut = (packet.len() > size).then(|| Cut::to_fit(packet.len(), size - Piece::OVERHEAD));
        recycle(&mut self.pieces, 2 * packet.len());
        self.pieces.extend_from_slice(packet);
        if let Some(cut) = cut {
            coder.add_spares(cut, &mut self.pieces).expect("the code supports every cut");
        }
        self.flight = Some(Flight { stamp, is_delta, cut, sent: 0 });
        self.send(batch);
    }

    fn send(&mut self, batch: &mut Batch) {
        let Some(Flight { stamp, cut, sent, .. }) = &mut self.flight else { return };
        // A client that answers gets a quarter more than it needs. One that does not, as in a long first state, gets
        // every piece twice. Then it gets a newer packet, in case it has refused this one.
        let quota = cut.map_or(1, |cut| match cut.originals() {
            originals if self.silence <= PATIENCE => originals + (originals + 1) / 4,
            originals => 4 * originals,
        });
        while *sent < quota {
            let write = |out: &mut Vec<u8>| match *cut {
                None => out.extend_from_slice(&self.pieces),
                Some(cut) => {
                    let index = *sent % (2 * cut.originals());
                    Piece { stamp: *stamp, cut, index, bytes: &self.pieces[index * cut.size..][..cut.size] }.write(out);
                }
            };
            if !batch.add(&mut self.credit, write) {
                return;
            }
            *sent += 1;
        }
        self.flight = None;
    }
}
