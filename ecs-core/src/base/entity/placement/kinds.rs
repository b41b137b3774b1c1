//! The kinds that own pages: a hash table of a fixed size. No handle depends on a kind's hash or id.

use super::first_set;
use crate::base::mask::{BITS, Word, bit};
use crate::base::memory::{Layout, Zeroed, blank_struct};

/// The components that an entity is placed by, a bit for each.
pub struct Kind<L: Layout>(pub L::Signature);

impl<L: Layout> Copy for Kind<L> {}

impl<L: Layout> Clone for Kind<L> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<L: Layout> Kind<L> {
    pub const EMPTY: Self = Self(crate::base::memory::zeroed());

    /// Sixteen bits. For a tuple this folds to a constant.
    #[inline(always)]
    pub fn hash(self) -> usize {
        let mix = |hash: u64, &word: &Word| (hash.rotate_left(23) ^ word as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (self.0.as_ref().iter().fold(0, mix) >> 48) as usize
    }

    /// Its chain, and the row that it prefers. Where the table has a row for every possible kind, none share one.
    #[inline(always)]
    fn bucket(self) -> usize {
        2 + match *self.0.as_ref() {
            [bits] if bits < L::KINDS - 2 => bits,
            _ => (self.hash() * (L::KINDS - 2)) >> 16,
        }
    }
}

/// A row of the table.
pub type KindId = u8;

/// Owns the pages that have no owner, and never has one open.
pub const NOBODY: KindId = 0;
/// Stands for all the kinds that found the table full.
pub const SHARED: KindId = 1;

type Column<T, L> = Zeroed<T, <L as Layout>::PerKind<T>>;

pub struct Kinds<L: Layout> {
    /// The first row of each chain of kinds that hash alike, and the next after each row.
    buckets: Column<KindId, L>,
    next: Column<KindId, L>,
    components: Column<L::Signature, L>,
    /// How many pages each owns. A row with none is free.
    pages: Column<u32, L>,
    /// How many of those are used. A kind with none is *dead*.
    used: Column<u32, L>,
    /// A bit for each of its pages, unless that was found full.
    open: Column<L::PageBits, L>,
    /// The lowest of those, inverted so that zero means none.
    first_open: Zeroed<u32, L::PerKindInPlace<u32>>,
    /// The stock, which is from that page.
    stock: Zeroed<u64, L::PerKindInPlace<u64>>,
    /// The rows in use, leaving out `SHARED`.
    len: usize,
}

blank_struct!([L: Layout] Kinds<L> { buckets, next, components, pages, used, open, first_open, stock, len });

impl<L: Layout> Kinds<L> {
    pub const BYTES: usize = 2 * Column::<KindId, L>::BYTES
        + Column::<L::Signature, L>::BYTES
        + 3 * Column::<u32, L>::BYTES
        + Column::<u64, L>::BYTES
        + Column::<L::PageBits, L>::BYTES;

    pub fn len(&self) -> usize {
        self.len
    }

    /// How many of those rows are not dead.
    pub fn living(&self) -> usize {
        count_nonzero(&self.used[2..])
    }

    #[inline(always)]
    pub fn used_mut(&mut self, id: KindId) -> &mut u32 {
        &mut self.used[usize::from(id)]
    }

    /// The lowest page that any row has open.
    pub fn first_open_of_all(&self) -> usize {
        !self.first_open.iter().copied().max().unwrap_or(0) as usize
    }

    /// A kind's own row; or if it has none, `NOBODY` or a free row.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn find(&self, kind: Kind<L>) -> KindId {
        if self.components[kind.bucket()] == kind.0 {
            return kind.bucket() as KindId;
        }
        core::hint::cold_path();
        let mut id = self.buckets[kind.bucket()];
        while id != NOBODY && self.components[usize::from(id)] != kind.0 {
            id = self.next[usize::from(id)];
        }
        id
    }

    #[inline(always)]
    pub fn stock_mut(&mut self, id: KindId) -> &mut u64 {
        &mut self.stock[usize::from(id)]
    }

    /// The row whose pages a kind uses, or `NOBODY` if it would get a new one.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn owner_for(&self, kind: Kind<L>) -> KindId {
        match self.find(kind) {
            id if self.pages(id) != 0 => id,
            _ if self.len + 2 == L::KINDS && self.living() == self.len => SHARED,
            _ => NOBODY,
        }
    }

    /// Whether a kind can have a row only once a dead kind has lost its own.
    pub fn needs_row_of_the_dead(&self, kind: Kind<L>) -> bool {
        self.len + 2 == L::KINDS && self.owner_for(kind) == NOBODY
    }

    /// The kind's row, which is made if there is room. The caller then gives it a page.
    pub fn admit(&mut self, kind: Kind<L>) -> KindId {
        match self.find(kind) {
            id if self.pages(id) != 0 => return id,
            _ if self.len + 2 == L::KINDS => return SHARED,
            _ => {}
        }
        let row = free_row(&self.pages, kind.bucket());
        let id = row as KindId;
        self.components[row] = kind.0;
        self.next[row] = core::mem::replace(&mut self.buckets[kind.bucket()], id);
        self.len += 1;
        id
    }

    #[cfg(feature = "serde")]
    pub fn kind(&self, id: KindId) -> Option<Kind<L>> {
        (id != SHARED).then(|| Kind(self.components[usize::from(id)]))
    }

    pub fn pages(&self, id: KindId) -> usize {
        self.pages[usize::from(id)] as usize
    }

    /// The lowest page of a row that may have a free slot, or a number past the last page.
    #[inline(always)]
    pub fn first_open(&self, id: KindId) -> usize {
        !self.first_open[usize::from(id)] as usize
    }

    /// The row has no stock.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn open(&mut self, id: KindId, page: usize) {
        let row = usize::from(id);
        self.open[row].as_mut()[page / BITS] |= bit(page);
        self.first_open[row] = self.first_open[row].max(!(page as u32));
    }

    /// No row owns a page from `reach` on.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn close(&mut self, id: KindId, page: usize, reach: usize) {
        let is_first = self.first_open(id) == page;
        let open = &mut self.open[usize::from(id)].as_mut()[..reach.div_ceil(BITS)];
        open[page / BITS] &= !bit(page);
        if is_first {
            self.first_open[usize::from(id)] = first_set(open, page, |open| open).map_or(0, |page| !(page as u32));
        }
    }

    pub fn gain(&mut self, id: KindId, page: usize) {
        self.pages[usize::from(id)] += 1;
        self.open(id, page);
    }

    /// With its last page, a kind gives up its row.
    pub fn lose(&mut self, id: KindId, page: usize, reach: usize) {
        let row = usize::from(id);
        self.close(id, page, reach);
        self.pages[row] -= 1;
        if self.pages[row] != 0 || id == SHARED {
            return;
        }
        self.len -= 1;
        let (after, mut link) = (self.next[row], &mut self.buckets[Kind::<L>(self.components[row]).bucket()]);
        while *link != id {
            let before = usize::from(*link);
            link = &mut self.next[before];
        }
        *link = after;
    }

    /// Neither owns a page from `reach` on.
    pub fn copy_from(&mut self, source: &Self, reach: usize) {
        let words = reach.div_ceil(BITS);
        for row in (0..L::KINDS).filter(|&row| self.pages[row] | source.pages[row] != 0) {
            self.open[row].as_mut()[..words].copy_from_slice(&source.open[row].as_ref()[..words]);
        }
        self.buckets.copy_from_slice(&source.buckets);
        self.next.copy_from_slice(&source.next);
        self.components.copy_from_slice(&source.components);
        self.pages.copy_from_slice(&source.pages);
        self.used.copy_from_slice(&source.used);
        self.first_open.copy_from_slice(&source.first_open);
        self.stock.copy_from_slice(&source.stock);
        self.len = source.len;
    }
}

fn count_nonzero(counts: &[u32]) -> usize {
    counts.iter().map(|&count| u32::from(count != 0)).sum::<u32>() as usize
}

/// The first row with no pages from the preferred one on, or else from the start. There is one.
fn free_row(pages: &[u32], preferred: usize) -> usize {
    (preferred..pages.len()).chain(2..).find(|&row| pages[row] == 0).unwrap_or_default()
}
