//! Who owns each page, under `ByKind`.
//!
//! A page with a taken slot has an owner. An empty page has one only as spare room: directly after another page of the
//! same owner. So a kind whose last entity ends owns nothing.

use super::kinds::{Kind, KindId, NOBODY, SHARED};
use super::{BITS, Vacancies, bit};
use crate::base::memory::Layout;

/// The most pages that a kind claims at once.
pub const LONGEST_CLAIM: usize = 256;

/// How many pages a kind claims when it has filled those that it owns. A loop pays for each run of pages that it
/// starts, so a small kind grows fourfold and a large one by half. Where pages are scarce, the other kinds need them too.
fn claim_length(owned: usize, unowned: usize, kinds: usize) -> usize {
    (3 * owned).min(32).max(owned / 2).min(unowned / (2 * kinds).max(16)).clamp(1, LONGEST_CLAIM)
}

impl<L: Layout> Vacancies<L> {
    /// The page for a kind with no stock, and its free slots. If the page is its own, they become its stock.
    #[inline]
    pub(super) fn search_for(&mut self, kind: Kind<L>) -> (usize, u64) {
        let id = self.kinds.find(kind);
        let Some((page, free)) = self.search_pages_of(id) else { return self.search_elsewhere(kind) };
        *self.kinds.stock_mut(id) = self.draw(page, free);
        (page, free)
    }

    /// The same for a kind with no free slot in pages of its own. It gets no stock.
    #[cold]
    fn search_elsewhere(&mut self, kind: Kind<L>) -> (usize, u64) {
        if let Some(shared) = self.search_pages_of(self.kinds.owner_for(kind)) {
            return shared;
        }
        self.advance();
        if self.first_open < L::PAGES {
            return (self.first_open, self.free_in(self.first_open));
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

    #[inline(always)]
    fn search_pages_of(&mut self, id: KindId) -> Option<(usize, u64)> {
        loop {
            let page = Some(self.kinds.first_open(id)).filter(|&page| page < L::PAGES)?;
            match self.free_in(page) {
                0 => self.kinds.close(id, page, self.reach),
                free => return Some((page, free)),
            }
        }
    }

    #[inline(always)]
    pub(super) fn put_back_stock_of(&mut self, id: KindId) {
        let stock = *self.kinds.stock_mut(id);
        if stock != 0 {
            *self.kinds.stock_mut(id) = 0;
            self.put_back(self.kinds.first_open(id), stock);
        }
    }

    /// Takes some slots of a page. If it has no owner, the kind claims it, with some of the unowned pages that follow.
    #[cold]
    pub(super) fn take_unstocked(&mut self, kind: Kind<L>, first: usize, slots: u64) {
        self.taken[first] |= slots;
        if slots == 0 || self.owners[first] != NOBODY {
            return;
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

    pub(super) fn assign(&mut self, page: usize, id: KindId) {
        self.owners[page] = id;
        self.owned += 1;
        self.reach = self.reach.max(page + 1);
        self.closed[page / BITS] |= bit(page);
        self.kinds.gain(id, page);
    }

    /// Gives an empty page back to all, with the spare room after it.
    #[inline(never)]
    pub(super) fn disown_from(&mut self, mut page: usize) {
        let id = self.owners[page];
        while self.owners.get(page) == Some(&id) && self.taken[page] == 0 {
            self.owners[page] = NOBODY;
            self.owned -= 1;
            self.open(page);
            self.kinds.lose(id, page, self.reach);
            page += 1;
        }
    }

    /// Makes the owners agree with the taken slots, and reopens every owned page.
    pub(super) fn settle_owners(&mut self) {
        for page in 0..self.reach {
            match (self.owners[page], self.taken[page] == 0) {
                (NOBODY, true) => {}
                (NOBODY, false) => self.assign(page, SHARED),
                (id, true) if page == 0 || self.owners[page - 1] != id => self.disown_from(page),
                (id, _) => {
                    self.closed[page / BITS] |= bit(page);
                    self.kinds.open(id, page);
                }
            }
        }
    }
}
