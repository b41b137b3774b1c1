use alloc::vec::Vec;
use core::cmp::Reverse;

use super::Coder;
use super::partial::Partial;
use crate::error::{Error, damaged};
use crate::wire::{Piece, Stamp};

const DEFAULT_LIMIT: usize = 64 << 20;
/// Sizes and indices below this cannot overflow.
const HIGHEST_LIMIT: usize = 1 << 30;
/// How many packets are put together at once.
const PARTIALS: usize = 8;

/// Puts packets together from their pieces.
pub struct Inbox {
    limit: usize,
    partials: [Partial; PARTIALS],
    coder: Coder,
}

impl Inbox {
    pub fn new() -> Self {
        Self { limit: DEFAULT_LIMIT, partials: Default::default(), coder: Coder::default() }
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn set_limit(&mut self, limit: usize) {
        self.limit = limit.min(HIGHEST_LIMIT);
    }

    /// Drops the pieces of the packets that are no longer wanted.
    pub fn retain(&mut self, mut is_wanted: impl FnMut(Stamp) -> bool) {
        let unwanted = self.partials.iter_mut().filter(|partial| !partial.is_empty() && !is_wanted(partial.stamp));
        unwanted.for_each(Partial::clear);
    }

    /// Takes a piece, and returns whether that put its packet into `packet`. The client holds the packet `held`.
    #[cfg(target_has_atomic = "ptr")]
    pub fn add(&mut self, piece: &Piece<'_>, held: Option<Stamp>, packet: &mut Vec<u8>) -> Result<bool, Error> {
        let place = self.place_for(piece, held);
        if !self.partials[place].add(piece) {
            while self.partials.iter().map(Partial::bytes).sum::<usize>() > self.limit
                && let Some(other) = self.least_useful(piece.stamp, held, |other| other != place)
            {
                self.partials[other].clear();
            }
            return Ok(false);
        }
        let outcome = self.coder.rebuild(&self.partials[place], packet);
        self.partials[place].clear();
        self.partials.iter_mut().for_each(|partial| partial.expect(piece.cut));
        outcome.map(|()| true).or(damaged("its pieces do not fit together"))
    }

    /// The partial that takes a piece. There always is one, so pieces that claim far later ticks cannot keep others out.
    fn place_for(&mut self, piece: &Piece<'_>, held: Option<Stamp>) -> usize {
        let is_own =
            |partial: &Partial| !partial.is_empty() && (partial.stamp, partial.cut) == (piece.stamp, piece.cut);
        let free = self.partials.iter().position(is_own).or(self.partials.iter().position(Partial::is_empty));
        free.unwrap_or_else(|| {
            let place = self.least_useful(piece.stamp, held, |_| true).expect("all are in use");
            self.partials[place].clear();
            place
        })
    }

    /// The oldest packet of the connection that has the most, so that a stranger's pieces cannot crowd out the
    /// client's own, nor an old connection's those of the new.
    fn least_useful(&self, incoming: Stamp, held: Option<Stamp>, may_go: impl Fn(usize) -> bool) -> Option<usize> {
        let in_use = || self.partials.iter().enumerate().filter(|(_, partial)| !partial.is_empty());
        let worst = in_use().filter(|&(place, _)| may_go(place)).max_by_key(|&(_, &Partial { stamp, .. })| {
            let stamps = in_use().map(|(_, other)| other.stamp).chain([incoming]);
            let kin = stamps.filter(|other| other.shares_connection(stamp)).count();
            (kin, !held.is_some_and(|held| held.shares_connection(stamp)), Reverse(stamp.moment))
        });
        worst.map(|(place, _)| place)
    }
}
