use alloc::vec::Vec;

use super::Audience;
use crate::datagram::Outbox;
use crate::wire::{Ack, InputReport, Moment, Stamp};

/// What the server knows of one connection.
pub struct Client {
    pub outbox: Outbox,
    /// How far the game has got with its inputs, and how far it had at the last record.
    pub inputs: InputReport,
    pub recorded_inputs: InputReport,
    publisher: u32,
    connection: u64,
    sent: Option<Moment>,
    acknowledged: Option<Moment>,
    /// What the last packet showed.
    visible: Vec<u64>,
    /// The changes of visibility that it has not acknowledged, oldest first. A slot is only in its latest, so a client
    /// that never answers costs at most one for each slot.
    turns: Vec<Turn>,
}

/// Slots of one word that came into sight or left it.
struct Turn {
    moment: Moment,
    word: usize,
    slots: u64,
}

impl Client {
    pub fn new(publisher: u32, connection: u64) -> Self {
        Self {
            outbox: Outbox::new(),
            inputs: InputReport::default(),
            recorded_inputs: InputReport::default(),
            publisher,
            connection,
            sent: None,
            acknowledged: None,
            visible: Vec::new(),
            turns: Vec::new(),
        }
    }

    pub fn stamp(&self, moment: Moment) -> Stamp {
        Stamp { publisher: self.publisher, connection: self.connection, moment }
    }

    pub fn baseline(&self) -> Option<u64> {
        self.acknowledged.map(|moment| moment.tick)
    }

    pub fn is_caught_up(&self) -> bool {
        self.acknowledged == self.sent
    }

    /// Starts a packet that shows what `audience` has as visible, and marks there what is unsettled.
    pub fn show(&mut self, tick: u64, audience: &mut Audience) -> Stamp {
        let round = self.sent.filter(|sent| sent.tick == tick).map_or(0, |sent| sent.round + 1);
        let moment = Moment { tick, round };
        self.sent = Some(moment);

        self.visible.resize(audience.words.len(), 0);
        for (word, (before, sight)) in self.visible.iter_mut().zip(&audience.words).enumerate() {
            if *before != sight.visible {
                self.turns.push(Turn { moment, word, slots: *before ^ sight.visible });
                *before = sight.visible;
            }
        }
        for turn in self.turns.iter_mut().rev() {
            let unsettled = &mut audience.words[turn.word].unsettled;
            turn.slots &= !*unsettled;
            *unsettled |= turn.slots;
        }
        self.turns.retain(|turn| turn.slots != 0);

        audience.baseline = self.baseline().unwrap_or(0);
        self.stamp(moment)
    }

    /// Ignores an ack that is old, damaged, from another connection or from the future.
    pub fn acknowledge(&mut self, ack: Ack) {
        let moment = Some(ack.moment);
        if self.acknowledged < moment && moment <= self.sent && ack == Ack::of(self.stamp(ack.moment)) {
            self.acknowledged = moment;
            self.outbox.acknowledge(ack.moment);
            self.turns.retain(|turn| turn.moment > ack.moment);
        }
    }
}
