use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{Debug, Write};

use super::{Reader, write_varint};
use crate::error::Error;

/// A protocol as it is sent.
#[derive(Default)]
pub struct Manifest {
    /// An item to a line.
    text: String,
    /// The name of each item, and the shape of its type.
    shapes: Vec<(&'static str, u32)>,
}

impl Manifest {
    pub fn add(&mut self, line: impl Debug, name: &'static str, shape: u32) {
        _ = writeln!(self.text, "{line:?}");
        self.shapes.push((name, shape));
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        write_varint(out, self.text.len() as u64);
        out.extend(self.text.as_bytes());
        out.extend(self.shapes.iter().flat_map(|(_, shape)| shape.to_le_bytes()));
    }

    /// Reads the server's, which must be the same.
    pub fn expect(&self, reader: &mut Reader<'_>) -> Result<(), Error> {
        let text = reader.counted()?;
        if text != self.text.as_bytes() {
            return Err(Error::Protocol {
                server: str::from_utf8(text).ok().map(Into::into),
                client: self.text.clone(),
            });
        }
        for &(item, shape) in &self.shapes {
            if reader.array()? != shape.to_le_bytes() {
                return Err(Error::Value { item, reason: "the server's type has other fields, variants or numbers" });
            }
        }
        Ok(())
    }
}
