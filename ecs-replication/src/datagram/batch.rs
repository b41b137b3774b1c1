use alloc::vec::Vec;
use core::iter::FusedIterator;
use core::slice;

/// The datagrams for one client in one tick.
#[derive(Default)]
pub struct Batch {
    bytes: Vec<u8>,
    lens: Vec<u16>,
}

impl Batch {
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.lens.clear();
    }

    /// Adds the datagram that `write` appends, if `credit` pays for it.
    pub(super) fn add(&mut self, credit: &mut usize, write: impl FnOnce(&mut Vec<u8>)) -> bool {
        let start = self.bytes.len();
        write(&mut self.bytes);
        let len = self.bytes.len() - start;
        if len > *credit {
            self.bytes.truncate(start);
            return false;
        }
        *credit -= len;
        self.lens.push(len as u16);
        true
    }

    pub fn datagrams(&self) -> Datagrams<'_> {
        Datagrams { bytes: &self.bytes, lens: self.lens.iter() }
    }
}

/// What to send to one client in one tick, from [`Publisher::datagrams`](crate::Publisher::datagrams).
#[derive(Clone, Debug)]
#[must_use = "the datagrams count as sent"]
pub struct Datagrams<'a> {
    bytes: &'a [u8],
    lens: slice::Iter<'a, u16>,
}

impl<'a> Iterator for Datagrams<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        self.bytes.split_off(..usize::from(*self.lens.next()?))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.lens.size_hint()
    }
}

impl ExactSizeIterator for Datagrams<'_> {}

impl FusedIterator for Datagrams<'_> {}
