//! Which free slot the next entity gets.
//!
//! Slots come in pages of 64 on every platform. Under `Lowest` an entity takes the lowest free slot. Under `ByKind` it
//! takes the lowest in the pages that its kind owns; failing that, the first of the lowest page that nobody owns, once
//! `pages.rs` has taken back what it should; failing that, the lowest of all.
//!
//! So the choice follows from which slots are taken and who owns each page. The rest only makes it quick, and
//! [`Vacancies::settle`] rebuilds it.
//!
//! A search draws all the free slots of the page that it finds into a *stock*, and counts them as taken. The next spawns
//! then touch nothing but the stock. Whatever needs to know the truth about that page puts the stock back first.

mod kinds;
mod pages;
#[cfg(feature = "serde")]
mod saving;
#[cfg(test)]
mod tests;

use core::hint::cold_path;
use core::num::NonZero;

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
    /// For each page, the slots that are alive, promised to a command, retired, or in a stock.
    taken: Zeroed<u64, L::PerPage<u64>>,
    /// A bit per page that a search passes over: one that was found full, or under `ByKind` one that has an owner.
    closed: Zeroed<Word, L::Summary>,
    /// Every page below this one is closed.
    first_open: usize,
    /// Under `Lowest`, the stock, which is from that page.
    stock: u64,
    /// No page from this one on has a taken slot or an owner.
    reach: usize,
    owners: Zeroed<KindId, L::Owners>,
    owned: usize,
    /// Under `ByKind`, a bit per page that has a taken slot. A stock comes only from such a page.
    used: Zeroed<Word, L::Summary>,
    used_count: usize,
    /// The slots that are promised to commands.
    promised: usize,
    kinds: Kinds<L>,
    /// The pages that searches have tried.
    #[cfg(test)]
    tried: usize,
}

blank_struct!([L: Layout] Vacancies<L> {
    taken, closed, first_open, stock, reach, owners, owned, used, used_count, promised, kinds, tried if test
});

impl<L: Layout> Vacancies<L> {
    pub const BYTES: usize = Zeroed::<u64, L::PerPage<u64>>::BYTES
        + 2 * Zeroed::<Word, L::Summary>::BYTES
        + Zeroed::<KindId, L::Owners>::BYTES
        + Kinds::<L>::BYTES;

    /// How many more entities fit beside these.
    pub fn room(&self, entities: &Allocator<L>) -> usize {
        L::CAPACITY - entities.held() - self.promised
    }

    /// Takes the slot for an entity of this kind.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn take(&mut self, kind: Kind<L>) -> Option<usize> {
        let (mut page, stock) = self.stock_of(kind);
        let mut free = *stock;
        *stock &= free.wrapping_sub(1);
        if free == 0 {
            cold_path();
            (page, free) =
                if L::BY_KIND { self.search_and_take_for(self.kinds.find(kind), kind) } else { self.search_and_take() };
        }
        Self::first_of(page, free)
    }

    /// The slot that `take` would give. Asking changes no later answer.
    #[inline(always)]
    pub fn find(&mut self, kind: Kind<L>) -> Option<usize> {
        let (page, free) = self.find_page(kind);
        Self::first_of(page, free)
    }

    /// The word of that slot, and its free slots, which `take` would give next.
    #[inline(always)]
    pub fn find_word(&mut self, kind: Kind<L>) -> Option<(usize, Word)> {
        let (page, free) = self.find_page(kind);
        let word = Self::first_of(page, free)? / BITS;
        Some((word, (free >> (word * BITS % PAGE)) as Word))
    }

    /// Takes some of the slots that [`find_word`](Self::find_word) just gave.
    #[inline(always)]
    pub fn take_word(&mut self, kind: Kind<L>, word: usize, bits: Word) {
        self.take_found(kind, word * BITS / PAGE, (bits as u64) << (word * BITS % PAGE));
    }

    /// Takes the slot that [`find`](Self::find) gives, for a command.
    #[inline(always)]
    pub fn promise(&mut self, kind: Kind<L>) {
        self.promised += usize::from(self.take(kind).is_some());
    }

    /// Notes that a promised slot is now alive.
    #[inline(always)]
    pub fn fulfil(&mut self) {
        self.promised -= 1;
    }

    /// Gives a taken slot back.
    #[inline(always)]
    pub fn free(&mut self, index: usize) {
        self.free_slots(index / PAGE, 1 << (index % PAGE));
    }

    /// Gives back some taken slots of a word.
    #[inline(always)]
    pub fn free_word(&mut self, word: usize, bits: Word) {
        if bits != 0 {
            self.free_slots(word * BITS / PAGE, (bits as u64) << (word * BITS % PAGE));
        }
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn free_slots(&mut self, page: usize, slots: u64) {
        if !L::BY_KIND {
            if self.stock != 0 {
                self.put_back(self.first_open, self.stock);
                self.stock = 0;
            }
            self.put_back(page, slots);
            return self.open(page);
        }
        let owner = self.owners[page];
        self.put_back_stock_of(owner);
        self.put_back(page, slots);
        self.kinds.open(owner, page);
        if self.taken[page] == 0 {
            cold_path();
            self.mark_idle(page, owner);
        }
    }

    /// Frees the slots of all live entities, which are about to end. Those promised to commands stay taken, and
    /// the other pages lose their owners. Call [`settle`](Self::settle) once they have ended.
    pub fn free_all(&mut self, entities: &Allocator<L>) {
        self.put_back_stocks();
        (0..self.reach).for_each(|page| self.taken[page] &= !entities.alive_in_page(page));
        if L::BY_KIND {
            self.settle_owners();
            self.collect();
        }
    }

    /// Takes the slots that are alive or retired, and works out the rest again. There is no stock.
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
            self.used[..pages.div_ceil(BITS)].copy_from_slice(&source.used[..pages.div_ceil(BITS)]);
            self.kinds.copy_from(&source.kinds, pages);
        }
        (self.first_open, self.stock) = (source.first_open, source.stock);
        (self.reach, self.owned, self.used_count, self.promised) = (source.reach, source.owned, source.used_count, 0);
        if source.promised != 0 {
            self.put_back_stocks();
            self.taken[..self.reach].fill(0);
            self.settle(entities);
        }
    }

    /// A kind's stock, after the page that it is from.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn stock_of(&mut self, kind: Kind<L>) -> (usize, &mut u64) {
        if !L::BY_KIND {
            return (self.first_open, &mut self.stock);
        }
        let id = self.kinds.find(kind);
        (self.kinds.first_open(id), self.kinds.stock_mut(id))
    }

    #[inline(always)]
    fn first_of(page: usize, free: u64) -> Option<usize> {
        // In this form the compiler knows the index's word at once, and that no column needs a bounds check.
        let index = (page as u32 as usize).wrapping_mul(PAGE) | NonZero::new(free)?.trailing_zeros() as usize;
        (index < L::CAPACITY).then_some(index)
    }

    /// The page for an entity of this kind, and its free slots. There are none if the registry is full.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn find_page(&mut self, kind: Kind<L>) -> (usize, u64) {
        match self.stock_of(kind) {
            (_, 0) if L::BY_KIND => self.search_for(kind),
            (_, 0) => self.search(),
            (page, stock) => (page, *stock),
        }
    }

    /// The same under `Lowest` with no stock, taking the first of those slots.
    #[inline(never)]
    fn search_and_take(&mut self) -> (usize, u64) {
        let (page, free) = self.search();
        self.stock &= free.wrapping_sub(1);
        (page, free)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_found(&mut self, kind: Kind<L>, page: usize, slots: u64) {
        match self.stock_of(kind).1 {
            0 if L::BY_KIND => self.take_unstocked(kind, page, slots),
            stock => *stock &= !slots,
        }
    }

    /// Counts the free slots of a page as taken, for a stock.
    #[inline(always)]
    fn draw(&mut self, page: usize, free: u64) -> u64 {
        self.taken[page] |= free;
        free
    }

    #[inline(always)]
    fn put_back(&mut self, page: usize, slots: u64) {
        self.taken[page] &= !slots;
    }

    fn put_back_stocks(&mut self) {
        (0..L::KINDS).for_each(|row| self.put_back_stock_of(row as KindId));
        if self.stock != 0 {
            self.put_back(self.first_open, self.stock);
            self.stock = 0;
        }
    }

    #[inline(always)]
    fn free_in(&mut self, page: usize) -> u64 {
        #[cfg(test)]
        (self.tried += 1);
        !self.taken[page] & if page == L::CAPACITY / PAGE { !(u64::MAX << (L::CAPACITY % PAGE)) } else { u64::MAX }
    }

    /// The lowest page with a free slot, whose free slots become the stock.
    #[inline]
    fn search(&mut self) -> (usize, u64) {
        while self.first_open < L::PAGES {
            let free = self.free_in(self.first_open);
            if free != 0 {
                (self.stock, self.reach) = (self.draw(self.first_open, free), self.reach.max(self.first_open + 1));
                break;
            }
            self.closed[self.first_open / BITS] |= bit(self.first_open);
            self.advance();
        }
        (self.first_open, self.stock)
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
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
fn first_set(words: &[Word], from: usize, read: impl Fn(Word) -> Word) -> Option<usize> {
    let mut at = from / BITS;
    let mut bits = read(*words.get(at)?) & from_bit(from);
    while bits == 0 {
        at += 1;
        bits = read(*words.get(at)?);
    }
    ones(at, bits).next()
}
