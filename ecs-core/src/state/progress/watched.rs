//! What a queue keeps for transient schedules.

use alloc::vec::Vec;

use super::PATIENCE;
use crate::base::queue::Position;

/// A queue that transient schedules read. Its items stay until they have all run, or for [`PATIENCE`] frames.
pub struct Watched {
    pub queue: usize,
    /// Where each of the latest frames began, the oldest first.
    frames: [Position; PATIENCE as usize],
    /// The serial of each schedule, and the first item that it wants.
    readers: Vec<(usize, Position)>,
    /// Whether one fell so far behind that it may be gone. It cannot say so, and it may yet come back.
    has_stragglers: bool,
}

impl Watched {
    pub fn new(queue: usize) -> Self {
        Self { queue, frames: [0; _], readers: Vec::new(), has_stragglers: false }
    }

    pub fn note_reader(&mut self, serial: usize, position: Position) {
        match self.readers.iter_mut().find(|reader| reader.0 == serial) {
            Some(reader) => reader.1 = position,
            None => self.readers.push((serial, position)),
        }
    }

    pub fn end_frame(&mut self, start: Position) {
        self.frames[0] = start;
        self.frames.rotate_left(1);
        let count = self.readers.len();
        self.readers.retain(|reader| reader.1 >= self.frames[0]);
        self.has_stragglers |= self.readers.len() < count;
    }

    /// The first item to keep.
    pub fn oldest(&self) -> Position {
        let wanted = self.readers.iter().map(|reader| reader.1).min().filter(|_| !self.has_stragglers);
        wanted.unwrap_or(0).max(self.frames[0])
    }

    /// After a restore or a load, the positions mean nothing.
    pub fn rewind(&mut self) {
        self.frames = [0; _];
        self.readers.iter_mut().for_each(|reader| reader.1 = 0);
    }
}
