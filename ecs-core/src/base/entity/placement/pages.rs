//! Who owns each page, under `ByKind`.
//!
//! A page with a taken slot is *used*, and has an owner. A kind keeps its other pages too, as *idle* ones, so a destroy
//! gives nothing back, and a kind that shrinks and grows again finds its runs whole. All idle pages go back at once when
//! a kind needs more and [`Vacancies::must_collect`] says so.

use super::kinds::{Kind, KindId, NOBODY, SHARED};
use super::{BITS, Vacancies, bit, first_set, ones};
use crate::base::memory::Layout;

/// The most pages that a small kind claims at once, and the most that any does.
const SHORT_CLAIM: usize = 32;
const LONGEST_CLAIM: usize = 256;

/// How many pages a kind claims when it has filled those that it owns. A loop pays for each run of pages that it
/// starts, so a small kind grows fourfold and a large one by half. Where pages are scarce, the other kinds need them too.
fn claim_length(owned: usize, unowned: usize, kinds: usize) -> usize {
    (3 * owned).min(SHORT_CLAIM).max(owned / 2).min(unowned / (2 * kinds).max(16)).clamp(1, LONGEST_CLAIM)
}

impl<L: Layout> Vacancies<L> {
    /// The page for a kind with no stock, and its free slots. If the page is its own and used, they become its stock.
    #[inline]
    pub(super) fn search_for(&mut self, kind: Kind<L>) -> (usize, u64) {
        let id = self.kinds.find(kind);
        let Some((page, free)) = self.search_pages_of(id) else { return self.search_elsewhere(kind) };
        if self.taken[page] != 0 {
            *self.kinds.stock_mut(id) = self.draw(page, free);
        }
        (page, free)
    }

    /// The same, taking the first of those slots. `id` is what the table has for the kind.
    #[inline(never)]
    pub(super) fn search_and_take_for(&mut self, id: KindId, kind: Kind<L>) -> (usize, u64) {
        let Some((page, free)) = self.search_pages_of(id) else { return self.take_elsewhere(kind) };
        if self.taken[page] == 0 {
            self.mark_used(page, id);
        }
        *self.kinds.stock_mut(id) = self.draw(page, free) & (free - 1);
        (page, free)
    }

    #[cold]
    #[inline(never)]
    fn take_elsewhere(&mut self, kind: Kind<L>) -> (usize, u64) {
        let (page, free) = self.search_elsewhere(kind);
        self.take_unstocked(kind, page, free & free.wrapping_neg());
        (page, free)
    }

    /// The page for a kind with no free slot in pages of its own. It gets no stock.
    #[cold]
    fn search_elsewhere(&mut self, kind: Kind<L>) -> (usize, u64) {
        if let Some(shared) = self.search_pages_of(self.kinds.owner_for(kind)) {
            return shared;
        }
        self.advance();
        let page = match self.must_collect(kind) {
            true => first_set(&self.used, 0, |used| !used).unwrap_or(L::PAGES),
            false => self.first_open,
        };
        if page < L::PAGES {
            return (page, self.free_in(page));
        }
        while let Some(&host) = self.owners.get(self.kinds.first_open_of_all()) {
            let page = self.kinds.first_open(host);
            self.put_back_stock_of(host);
            match self.free_in(page) {
                0 => self.kinds.close(host, page, self.reach),
                free => return (page, free),
            }
        }
        (0, 0)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn search_pages_of(&mut self, id: KindId) -> Option<(usize, u64)> {
        loop {
            let page = Some(self.kinds.first_open(id)).filter(|&page| page < L::PAGES)?;
            match self.free_in(page) {
                0 => self.kinds.close(id, page, self.reach),
                free => return Some((page, free)),
            }
        }
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn put_back_stock_of(&mut self, id: KindId) {
        let stock = *self.kinds.stock_mut(id);
        if stock != 0 {
            *self.kinds.stock_mut(id) = 0;
            self.put_back(self.kinds.first_open(id), stock);
        }
    }

    /// Takes some slots of the page that a search just gave.
    #[cold]
    pub(super) fn take_unstocked(&mut self, kind: Kind<L>, page: usize, slots: u64) {
        if slots != 0 && self.taken[page] == 0 {
            if self.owners[page] == NOBODY || self.owners[page] != self.kinds.owner_for(kind) {
                self.claim(kind, page);
            }
            self.mark_used(page, self.owners[page]);
        }
        self.taken[page] |= slots;
    }

    /// Gives a kind the page `first`, with some of the unowned pages that follow.
    fn claim(&mut self, kind: Kind<L>, first: usize) {
        if self.must_collect(kind) {
            self.collect();
        }
        let id = self.kinds.admit(kind);
        let end = L::PAGES.min(first + claim_length(self.kinds.pages(id), L::PAGES - self.owned, self.kinds.len()));
        for page in first..end {
            if self.owners[page] != NOBODY {
                break;
            }
            self.assign(page, id);
        }
    }

    /// Whether the idle pages go back before this kind claims more: if no page is used, if the kind has no other way to
    /// get a page or a row, or if they are more than the kinds can have claimed in order to grow. So kinds that come and
    /// go do not take pages from each other, and the used pages lie within a bounded multiple of their number.
    pub(super) fn must_collect(&self, kind: Kind<L>) -> bool {
        let (idle, used) = (self.owned - self.used_count, self.used_count);
        let allowance = |living| used + SHORT_CLAIM * living + (self.kinds.len() - living);
        let is_needed = || used == 0 || self.owned == L::PAGES || self.kinds.needs_row_of_the_dead(kind);
        idle != 0 && (is_needed() || idle > allowance(self.kinds.living()))
    }

    /// Gives every idle page back to all.
    pub(super) fn collect(&mut self) {
        for word in 0..self.reach.div_ceil(BITS) {
            for page in ones(word, self.closed[word] & !self.used[word]) {
                let id = core::mem::replace(&mut self.owners[page], NOBODY);
                self.owned -= 1;
                self.open(page);
                self.kinds.lose(id, page, self.reach);
            }
        }
    }

    pub(super) fn assign(&mut self, page: usize, id: KindId) {
        self.owners[page] = id;
        self.owned += 1;
        self.reach = self.reach.max(page + 1);
        self.closed[page / BITS] |= bit(page);
        self.kinds.gain(id, page);
    }

    #[inline(always)]
    fn mark_used(&mut self, page: usize, owner: KindId) {
        self.used[page / BITS] |= bit(page);
        self.used_count += 1;
        *self.kinds.used_mut(owner) += 1;
    }

    #[inline(always)]
    pub(super) fn mark_idle(&mut self, page: usize, owner: KindId) {
        self.used[page / BITS] &= !bit(page);
        self.used_count -= 1;
        *self.kinds.used_mut(owner) -= 1;
    }

    /// Makes the owners agree with the taken slots, and reopens every owned page.
    pub(super) fn settle_owners(&mut self) {
        for page in 0..self.reach {
            if self.owners[page] == NOBODY && self.taken[page] != 0 {
                self.assign(page, SHARED);
            }
            let id = self.owners[page];
            if id != NOBODY {
                self.closed[page / BITS] |= bit(page);
                self.kinds.open(id, page);
            }
            match (self.used[page / BITS] & bit(page) != 0, self.taken[page] != 0) {
                (false, true) => self.mark_used(page, id),
                (true, false) => self.mark_idle(page, id),
                _ => {}
            }
        }
    }
}
