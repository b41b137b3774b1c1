//! A view as slices.

use core::iter::FusedIterator;
use core::marker::PhantomData;

use super::join::Join;
use super::{Scope, View};
use crate::base::mask::{BITS, Word};
use crate::declare::Declared;
use crate::declare::validate::assert_addressed;
use crate::query::{Chunked, Filter, Query};

/// The items of a view as slices, one set for each run of entities that are side by side in every storage.
#[must_use = "iterators do nothing until they are consumed"]
pub struct Chunks<'a, R: Declared, Q: Query<R>, F: Filter<R>, S> {
    join: Join<R, Q, F, S>,
    /// What is left of a run of neighbouring matches.
    next: usize,
    run_end: usize,
    /// The matches after the run, in the last word that was read.
    bits: Word,
    /// The first index after that word.
    unread: usize,
    borrow: PhantomData<&'a ()>,
}

// SAFETY: it is as the slices that it has yet to yield, which `Q` stands for.
unsafe impl<R: Declared, Q: Query<R> + Send, F: Filter<R>, S: Scope> Send for Chunks<'_, R, Q, F, S> {}
// SAFETY: a shared borrow of it yields nothing.
unsafe impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> Sync for Chunks<'_, R, Q, F, S> {}

// `A` is named so that `cargo check` looks at it: see `storage::address`.
impl<R: Declared, Q: Query<R, Addresses = A>, F: Filter<R>, S: Scope, A> View<'_, R, Q, F, S> {
    /// Runs of neighbouring entities as slices of equal length, for SIMD and uploads. Where runs split depends on the
    /// strategies: `Unordered` gives one entity at a time.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn_batch((0..3).map(|x| (Position(x),)));
    /// let mut upload = Vec::new();
    /// for positions in world.view::<&Position>().chunks() {
    ///     upload.extend_from_slice(positions);
    /// }
    /// assert_eq!(upload, [Position(0), Position(1), Position(2)]);
    /// ```
    #[inline]
    pub fn chunks(&mut self) -> Chunks<'_, R, Q, F, S>
    where
        Q: Chunked<R>,
    {
        const { assert_addressed::<R>(Q::SPLIT) };
        profile!(self.count_pass(crate::state::Pass::Lend));
        Chunks { join: self.join(), next: 0, run_end: 0, bits: 0, unread: 0, borrow: PhantomData }
    }
}

impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> Chunks<'_, R, Q, F, S> {
    #[inline]
    fn next_run(&mut self) -> Option<()> {
        if self.bits == 0 {
            // SAFETY: the view is borrowed, and the pass moves up.
            let (word, bits) = unsafe { self.join.next_word(self.unread) }?;
            (self.bits, self.unread) = (bits, (word + 1) * BITS);
        }
        let mut word = self.unread / BITS - 1;
        // SAFETY: as above.
        let run = unsafe { self.join.take_run(&mut word, &mut self.bits) };
        (self.next, self.run_end, self.unread) = (run.start, run.end, (word + 1) * BITS);
        Some(())
    }
}

/// `Chunked::adjacent`, asked of a stretch that doubles. Asked of the whole run, one storage might scan all of it for
/// each short chunk that another cuts.
///
/// # Safety
///
/// As for `Chunked::adjacent`.
#[inline(always)]
unsafe fn adjacent<R: Declared, Q: Chunked<R>>(state: &Q::State, start: usize, run: usize) -> usize {
    const FIRST_STRETCH: usize = 16;
    let mut len = 1;
    while len < run {
        let asked = len.max(FIRST_STRETCH).min(run - len);
        // SAFETY: the stretch is within the run. It starts at the last entity found, so that the two join up.
        let found = unsafe { Q::adjacent(state, start + len - 1, asked + 1) } - 1;
        len += found;
        if found < asked {
            break;
        }
    }
    len
}

impl<'a, R: Declared, Q: Chunked<R>, F: Filter<R>, S: Scope> Iterator for Chunks<'a, R, Q, F, S> {
    type Item = Q::Slices<'a>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.next == self.run_end {
            self.next_run()?;
        }
        let (state, start) = (self.join.query(), self.next);
        // SAFETY: every entity of the run matches and is lent once, and the view is borrowed exclusively.
        unsafe {
            let len = adjacent::<R, Q>(state, start, self.run_end - start);
            self.next += len;
            Some(Q::slices(state, start, len))
        }
    }
}

impl<R: Declared, Q: Chunked<R>, F: Filter<R>, S: Scope> FusedIterator for Chunks<'_, R, Q, F, S> {}
