//! Which free slot the next entity gets.
//!
//! Slots come in pages of 64 on every platform. Under `Lowest` an entity takes the lowest free slot. Under `ByKind` it
//! takes the lowest in the pages that its kind owns; failing that, the first of the lowest page that nobody owns;
//! failing that, the lowest of all.
//!
//! So the choice follows from which slots are taken and who owns each page. The rest only makes it quick, and
//! [`Vacancies::settle`] rebuilds it.

mod kinds;
mod pages;
#[cfg(feature = "serde")]
mod saving;
#[cfg(test)]
mod tests;

use core::hint::cold_path;

pub use kinds::Kind;
use kinds::{KindId, Kinds};
#[cfg(feature = "serde")]
pub use saving::{Run, RunError};

use super::Allocator;
use crate::base::mask::{BITS, Word, bit, from_bit, ones};
use crate::base::memory::{Layout, PAGE, Zeroed, blank_struct};

/// The slots that can be given out. It is apart from the [`Allocator`], which views read, so that commands can reserve
/// slots while views live.
pub struct Vacancies<L: Layout> {
    /// For each page, the slots that are alive, promised to a command, or retired.
    taken: Zeroed<u64, L::PerPage<u64>>,
    /// A bit per page that a search passes over: one that was found full, or under `ByKind` one that has an owner.
    closed: Zeroed<Word, L::Summary>,
    /// Every page below this one is closed.
    first_open: usize,
    /// No page from this one on has a taken slot or an owner.
    reach: usize,
    owners: Zeroed<KindId, L::Owners>,
    owned: usize,
    kinds: Kinds<L>,
    /// The pages that searches have tried.
    #[cfg(test)]
    tried: usize,
}

blank_struct!([L: Layout] Vacancies<L> { taken, closed, first_open, reach, owners, owned, kinds, tried if test });

impl<L: Layout> Vacancies<L> {
    pub const BYTES: usize = Zeroed::<u64, L::PerPage<u64>>::BYTES
        + Zeroed::<Word, L::Summary>::BYTES
        + Zeroed::<KindId, L::Owners>::BYTES
        + Kinds::<L>::BYTES;

    /// How many more entities fit.
    pub fn room(&self) -> usize {
        L::CAPACITY - self.taken[..self.reach].iter().map(|page| page.count_ones() as usize).sum::<usize>()
    }

    /// The slot that an entity of this kind would get. Asking changes no later answer.
    #[inline(always)]
    pub fn find(&mut self, kind: Kind<L>) -> Option<usize> {
        let page = if L::BY_KIND { self.kinds.first_open(self.kinds.find(kind)) } else { self.first_open };
        if let Some(index) = self.first_in(page) {
            return Some(index);
        }
        cold_path();
        let page = if L::BY_KIND { self.search_for(kind) } else { self.search() };
        self.first_in(page)
    }

    /// The word of the slot that [`find`](Self::find) gives, and its free slots, which it would give next.
    #[inline(always)]
    pub fn find_word(&mut self, kind: Kind<L>) -> Option<(usize, Word)> {
        let word = self.find(kind)? / BITS;
        let free = !(self.taken[word * BITS / PAGE] >> (word * BITS % PAGE)) as Word;
        Some((word, if word == L::CAPACITY / BITS { free & !from_bit(L::CAPACITY) } else { free }))
    }

    /// Takes the slot that [`find`](Self::find) just gave.
    #[inline(always)]
    pub fn take(&mut self, kind: Kind<L>, index: usize) {
        self.mark(kind, index / PAGE, |taken| taken | taken.wrapping_add(1));
    }

    /// Takes some of the slots that [`find_word`](Self::find_word) just gave.
    #[inline(always)]
    pub fn take_word(&mut self, kind: Kind<L>, word: usize, bits: Word) {
        if bits != 0 {
            self.mark(kind, word * BITS / PAGE, |taken| taken | (bits as u64) << (word * BITS % PAGE));
        }
    }

    /// Gives a taken slot back.
    #[inline(always)]
    pub fn free(&mut self, index: usize) {
        let page = index / PAGE;
        let left = self.taken[page] & !(1 << (index % PAGE));
        self.taken[page] = left;
        if !L::BY_KIND {
            return self.open(page);
        }
        self.kinds.open(self.owners[page], page);
        if left == 0 {
            cold_path();
            self.disown_from(page);
        }
    }

    /// Frees the slots of all live entities, which are about to end. Those promised to commands stay taken. Call
    /// [`settle`](Self::settle) once they have ended.
    pub fn free_all(&mut self, entities: &Allocator<L>) {
        (0..self.reach).for_each(|page| self.taken[page] &= !entities.alive_in_page(page));
    }

    /// Takes the slots that are alive or retired, and works out the rest again.
    pub fn settle(&mut self, entities: &Allocator<L>) {
        self.reach = self.reach.max(entities.pages());
        (0..self.reach).for_each(|page| self.taken[page] |= entities.held_in_page(page));
        self.closed[..self.reach.div_ceil(BITS)].fill(0);
        self.first_open = 0;
        if L::BY_KIND {
            self.settle_owners();
        }
    }

    /// Becomes a copy of `source` with no slot promised to a command, for a copy of its entities.
    pub fn copy_from(&mut self, source: &Self, entities: &Allocator<L>) {
        let pages = self.reach.max(source.reach);
        self.taken[..pages].copy_from_slice(&source.taken[..pages]);
        self.closed[..pages.div_ceil(BITS)].copy_from_slice(&source.closed[..pages.div_ceil(BITS)]);
        if L::BY_KIND {
            self.owners[..pages].copy_from_slice(&source.owners[..pages]);
            self.kinds.copy_from(&source.kinds, pages);
        }
        (self.first_open, self.reach, self.owned) = (source.first_open, source.reach, source.owned);
        if (0..self.reach).fold(0, |more, page| more | self.taken[page] ^ entities.alive_in_page(page)) != 0 {
            self.taken[..self.reach].fill(0);
            self.settle(entities);
        }
    }

    /// The lowest free slot of a page, which may be any number.
    #[inline(always)]
    fn first_in(&self, page: usize) -> Option<usize> {
        let free = core::num::NonZero::new(!*self.taken.get(page)?)?;
        let index = page * PAGE + free.trailing_zeros() as usize;
        if index < L::CAPACITY { Some(index) } else { None }
    }

    #[inline(always)]
    fn mark(&mut self, kind: Kind<L>, page: usize, more: impl FnOnce(u64) -> u64) {
        let taken = self.taken[page];
        self.taken[page] = more(taken);
        if taken == 0 {
            cold_path();
            self.reach = self.reach.max(page + 1);
            if L::BY_KIND {
                self.claim_from(kind, page);
            }
        }
    }

    /// The lowest page with a free slot, or a number past the last page.
    #[inline(never)]
    fn search(&mut self) -> usize {
        while self.first_open < L::PAGES && !self.has_room(self.first_open) {
            self.closed[self.first_open / BITS] |= bit(self.first_open);
            self.advance();
        }
        self.first_open
    }

    #[inline(always)]
    fn has_room(&mut self, page: usize) -> bool {
        #[cfg(test)]
        (self.tried += 1);
        self.first_in(page).is_some()
    }

    #[inline(always)]
    fn open(&mut self, page: usize) {
        self.closed[page / BITS] &= !bit(page);
        self.first_open = self.first_open.min(page);
    }

    /// Moves `first_open` past the closed pages.
    #[inline(always)]
    fn advance(&mut self) {
        self.first_open = first_set(&self.closed, self.first_open, |closed| !closed).unwrap_or(L::PAGES);
    }
}

/// The first bit at or above `from` that is set in `words`, each as `read` gives it.
#[inline(always)]
fn first_set(words: &[Word], from: usize, read: impl Fn(Word) -> Word) -> Option<usize> {
    let mut at = from / BITS;
    let mut bits = read(*words.get(at)?) & from_bit(from);
    while bits == 0 {
        at += 1;
        bits = read(*words.get(at)?);
    }
    ones(at, bits).next()
}
