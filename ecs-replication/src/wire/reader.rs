use alloc::vec::Vec;

use serde::de::DeserializeOwned;

use super::Section;
use super::guard::Budget;
use super::value::decode;
use crate::error::{Error, damaged};

/// Seven bits to a byte, lowest first, as postcard writes its integers.
#[inline]
pub fn write_varint(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

/// What is left of a packet.
pub struct Reader<'a> {
    bytes: &'a [u8],
    budget: Budget,
}

const ENDS_EARLY: Error = Error::Damaged { reason: "it ends too early" };

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, budget: Budget::for_packet(bytes.len()) }
    }

    #[inline]
    pub fn take(&mut self, len: usize) -> Result<&'a [u8], Error> {
        self.bytes.split_off(..len).ok_or(ENDS_EARLY)
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        self.take(N)?.try_into().map_err(|_| ENDS_EARLY)
    }

    #[inline]
    pub fn varint(&mut self) -> Result<u64, Error> {
        let Ok((number, rest)) = postcard::take_from_bytes(self.bytes) else {
            return damaged("a number is cut short or too large");
        };
        self.bytes = rest;
        Ok(number)
    }

    /// Whether `section` comes next.
    pub fn is_at(&self, section: Section) -> bool {
        postcard::from_bytes(self.bytes) == Ok(section.tag())
    }

    /// Steps over the tag of `section`, if that comes next.
    pub fn enter(&mut self, section: Section) -> bool {
        self.is_at(section) && self.varint().is_ok()
    }

    /// A value of the item of this name.
    #[inline]
    pub fn value<T: DeserializeOwned>(&mut self, item: &'static str) -> Result<T, Error> {
        let value;
        (value, self.bytes) = decode(self.bytes, &self.budget).ok_or_else(|| Error::Value {
            item,
            reason: self.budget.breach().unwrap_or("its bytes are not of that type"),
        })?;
        Ok(value)
    }

    /// Bytes with their length before them.
    pub fn counted(&mut self) -> Result<&'a [u8], Error> {
        let len = self.varint()?;
        self.take(usize::try_from(len).unwrap_or(usize::MAX))
    }

    pub fn rest(&self) -> &'a [u8] {
        self.bytes
    }

    pub fn finish(self) -> Result<(), Error> {
        if self.bytes.is_empty() { Ok(()) } else { damaged("a section is unknown or out of order") }
    }
}
