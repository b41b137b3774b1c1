//! What stands between a packet's stamp and its sections.

use alloc::vec::Vec;
use core::iter;

use super::{Kind, Manifest, Reader, Stamp, write_varint};
use crate::error::{Error, damaged};

/// How far the server had got with a client's inputs when it recorded.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct InputReport {
    pub used: u64,
    pub waiting: u64,
}

/// What a packet builds on.
#[derive(Clone, Copy)]
pub enum Basis<'a> {
    /// Nothing. It names the earlier connections that are still open, so that their clients know it is not for them.
    Whole(Connections<'a>),
    /// The state of this tick.
    Delta(u64),
}

pub struct Header<'a> {
    pub stamp: Stamp,
    pub basis: Basis<'a>,
    pub inputs: InputReport,
}

impl<'a> Header<'a> {
    pub fn write(&self, manifest: &Manifest, out: &mut Vec<u8>) {
        let (kind, age) = match self.basis {
            Basis::Whole(_) => (Kind::Whole, 0),
            Basis::Delta(baseline) => (Kind::Delta, self.stamp.moment.tick - baseline),
        };
        let has_inputs = self.inputs != InputReport::default();
        self.stamp.write(kind, out);
        write_varint(out, age << 1 | u64::from(has_inputs));
        if has_inputs {
            write_varint(out, self.inputs.used);
            write_varint(out, self.inputs.waiting);
        }
        if let Basis::Whole(Connections(open)) = self.basis {
            write_varint(out, open.len() as u64);
            out.extend(open);
            manifest.write(out);
        }
    }

    /// Leaves the reader at the first section.
    pub fn read(kind: Kind, stamp: Stamp, reader: &mut Reader<'a>, manifest: &Manifest) -> Result<Self, Error> {
        let (age, mut inputs) = (reader.varint()?, InputReport::default());
        if age & 1 != 0 {
            inputs = InputReport { used: reader.varint()?, waiting: reader.varint()? };
        }
        let basis = match (kind, stamp.moment.tick.checked_sub(age >> 1)) {
            (Kind::Whole, _) => {
                let open = Connections(reader.counted()?);
                manifest.expect(reader)?;
                Basis::Whole(open)
            }
            (Kind::Delta, Some(baseline)) => Basis::Delta(baseline),
            (Kind::Delta, None) => return damaged("its baseline is before the first tick"),
            (Kind::Piece, _) => return damaged("it is a datagram, which goes to `receive`"),
            (Kind::Inputs, _) => return damaged("it holds a client's inputs"),
        };
        Ok(Self { stamp, basis, inputs })
    }
}

/// A set of connections, as the lengths of the runs that are out of it and in it by turns.
#[derive(Clone, Copy)]
pub struct Connections<'a>(pub &'a [u8]);

impl<'a> Connections<'a> {
    pub fn new(ascending: impl Iterator<Item = u64>, buffer: &'a mut Vec<u8>) -> Self {
        buffer.clear();
        let (mut connections, mut end) = (ascending.peekable(), 0);
        while let Some(first) = connections.next() {
            write_varint(buffer, first - end);
            end = first + 1;
            while connections.next_if_eq(&end).is_some() {
                end += 1;
            }
            write_varint(buffer, end - first);
        }
        Self(buffer)
    }

    pub fn contains(self, connection: u64) -> bool {
        let (mut reader, mut end) = (Reader::new(self.0), 0_u64);
        let run = iter::from_fn(|| reader.varint().ok()).position(|len| {
            end = end.saturating_add(len);
            connection < end
        });
        run.is_some_and(|run| run % 2 == 1)
    }
}
