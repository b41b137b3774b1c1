//! The owners of pages as a save lists them.

use core::fmt;

use super::kinds::{Kind, NOBODY, SHARED};
use super::{Allocator, Vacancies};
use crate::base::mask::{BITS, bit};
use crate::base::memory::Layout;

/// Neighbouring pages of one owner: a kind, or with `None` all the kinds that have no pages of their own.
#[derive(Clone, Copy)]
pub struct Run<K> {
    pub first: u32,
    pub pages: u32,
    pub kind: Option<K>,
}

/// What is wrong with the runs of a save. Each names a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunError {
    NoPages(u32),
    OutOfOrder(u32),
    Unowned(u32),
}

impl fmt::Display for RunError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoPages(page) => write!(f, "the run at page {page} has no pages"),
            Self::OutOfOrder(page) => write!(f, "the run at page {page} starts before the one before it ends"),
            Self::Unowned(page) => write!(f, "page {page} holds entities, and is in no run"),
        }
    }
}

impl<L: Layout> Kind<L> {
    pub fn insert(&mut self, id: usize) {
        self.0.as_mut()[id / BITS] |= bit(id);
    }
}

impl<L: Layout> Vacancies<L> {
    /// The runs in ascending order. Under `Lowest` there are none.
    pub fn runs(&self) -> impl Iterator<Item = Run<Kind<L>>> + Clone {
        let mut end = 0;
        self.owners[..if L::BY_KIND { self.reach } else { 0 }].chunk_by(|a, b| a == b).filter_map(move |run| {
            let (first, pages) = (end, run.len() as u32);
            end += pages;
            (run[0] != NOBODY).then(|| Run { first, pages, kind: self.kinds.kind(run[0]) })
        })
    }

    /// Adds the next run of a save to a registry that has issued no handle. `Lowest` has no use for it.
    pub fn load_run(&mut self, Run { first, pages, kind }: Run<Kind<L>>) -> Result<(), RunError> {
        if !L::BY_KIND {
            return Ok(());
        }
        let (start, end) = (first as usize, (first as usize).saturating_add(pages as usize));
        if pages == 0 {
            return Err(RunError::NoPages(first));
        } else if start < self.reach {
            return Err(RunError::OutOfOrder(first));
        } else if start >= L::PAGES {
            // A lower capacity does without idle pages. An entity there is refused where it is listed.
            return Ok(());
        }
        let id = kind.map_or(SHARED, |kind| self.kinds.admit(kind));
        (start..end.min(L::PAGES)).for_each(|page| self.assign(page, id));
        Ok(())
    }

    pub fn has_owners(&self) -> bool {
        self.owned != 0
    }

    /// Gives an unowned page to a kind.
    pub fn adopt(&mut self, page: usize, kind: Kind<L>) {
        let id = self.kinds.admit(kind);
        self.assign(page, id);
    }

    /// Checks the owners against the loaded entities, and takes their slots.
    pub fn finish_load(&mut self, entities: &Allocator<L>) -> Result<(), RunError> {
        let mut pages = 0..if L::BY_KIND { entities.pages() } else { 0 };
        if let Some(page) = pages.find(|&page| self.owners[page] == NOBODY && entities.alive_in_page(page) != 0) {
            return Err(RunError::Unowned(page as u32));
        }
        self.settle(entities);
        Ok(())
    }
}
