//! A view's loop on rayon's threads.
//!
//! Waking another thread takes microseconds, and only the closure knows what an entity costs. So a pass starts on the
//! calling thread, times its first words, and splits only if what is left is worth it. Work is split on word edges,
//! and no result depends on where.

use alloc::vec::Vec;
use core::mem::{self, MaybeUninit};
use core::ops::Range;
use core::ptr;
use std::time::{Duration, Instant};

use super::fold::Lent;
use super::join::Join;
use super::{Scope, View};
use crate::base::mask::BITS;
use crate::declare::Declared;
use crate::query::{Filter, Query};

/// A timing shorter than this is mostly the clock's own cost and cold caches.
const RELIABLE: Duration = Duration::from_micros(2);
/// Less work than this finishes before another thread could help.
const WORTH_SPLITTING: Duration = Duration::from_micros(50);
/// More pieces than threads, so that one that finishes early can take over from the others.
const PIECES_PER_THREAD: usize = 8;

/// A join that threads share, each for words of its own.
struct SharedJoin<R: Declared, Q: Query<R>, F: Filter<R>, S>(Join<R, Q, F, S>);

// SAFETY: each thread copies the join, and the callers require that the items may cross threads.
unsafe impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> Sync for SharedJoin<R, Q, F, S> {}

impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> SharedJoin<R, Q, F, S> {
    /// # Safety
    ///
    /// The view is borrowed exclusively, and these words are visited only once.
    #[inline(never)]
    unsafe fn visit(&self, words: Range<usize>, mut visit: impl FnMut(Q::Item<'_>)) {
        let mut join = self.0;
        join.words = words.end;
        // SAFETY: the view is borrowed exclusively, and these words are visited once.
        unsafe { join.fold::<Lent<'_>, ()>(words.start * BITS, (), move |(), item| visit(item)) }
    }

    /// # Safety
    ///
    /// The view is borrowed, and no thread is visiting these words.
    unsafe fn count(&self, words: &Range<usize>) -> usize {
        // SAFETY: the view is borrowed, and no thread writes these words.
        unsafe { self.0.count(words.start * BITS, words.end) }
    }

    /// The words from the first match on.
    ///
    /// # Safety
    ///
    /// As for `count`.
    unsafe fn words(&self) -> Range<usize> {
        // SAFETY: the view is borrowed, and no thread is visiting it.
        unsafe { { self.0 }.next_word(0) }.map_or(0..0, |(first, _)| first..self.0.words)
    }
}

/// Gives the first of `words` to `serial`, and returns the rest if they are worth splitting.
fn start_serially(words: Range<usize>, mut serial: impl FnMut(Range<usize>)) -> Option<Range<usize>> {
    // WebAssembly may have no clock.
    if words.len() < 2 || cfg!(target_family = "wasm") || rayon::current_num_threads() == 1 {
        serial(words);
        return None;
    }
    let (started, mut next, mut step) = (Instant::now(), words.start, 1);
    loop {
        let end = words.end.min(next + step);
        serial(mem::replace(&mut next, end)..end);
        if next == words.end {
            return None;
        }
        if worth_splitting(started.elapsed(), words.start..next, next..words.end) {
            return Some(next..words.end);
        }
        step *= 8;
    }
}

/// Whether the words `left` will take long, at the pace of those `done`.
fn worth_splitting(elapsed: Duration, done: Range<usize>, left: Range<usize>) -> bool {
    elapsed >= RELIABLE && elapsed.as_nanos() * left.len() as u128 >= WORTH_SPLITTING.as_nanos() * done.len() as u128
}

/// Two halves of the words, unless they are down to one piece.
fn halves(words: &Range<usize>, pieces: usize) -> Option<(Range<usize>, Range<usize>)> {
    let middle = words.start + words.len() / 2;
    (pieces > 1 && words.len() > 1).then_some((words.start..middle, middle..words.end))
}

fn pieces() -> usize {
    rayon::current_num_threads() * PIECES_PER_THREAD
}

fn split(words: Range<usize>, pieces: usize, visit: &(dyn Fn(Range<usize>) + Sync)) {
    match halves(&words, pieces) {
        Some((low, high)) => _ = rayon::join(|| split(low, pieces / 2, visit), || split(high, pieces / 2, visit)),
        None => visit(words),
    }
}

/// Slots for results, of which the first `len` are initialised and owned.
struct Output<'a, U> {
    slots: &'a mut [MaybeUninit<U>],
    len: usize,
}

impl<U> Output<'_, U> {
    fn push(&mut self, value: U) {
        self.slots[self.len].write(value);
        self.len += 1;
    }

    fn values(&mut self) -> &mut [U] {
        // SAFETY: the first `len` slots are initialised.
        unsafe { self.slots[..self.len].assume_init_mut() }
    }

    /// Gives up the values, and returns their number.
    fn release(mut self) -> usize {
        mem::take(&mut self.len)
    }
}

impl<U> Drop for Output<'_, U> {
    fn drop(&mut self) {
        // SAFETY: the values are owned, and not used again.
        unsafe { ptr::drop_in_place(self.values()) }
    }
}

/// Collects into `slots`, which has one for each match in `words`. Each half fills its own part, and the gap is closed.
fn split_collect<'a, U: Send>(
    words: Range<usize>,
    pieces: usize,
    slots: &'a mut [MaybeUninit<U>],
    count: &(dyn Fn(&Range<usize>) -> usize + Sync),
    collect: &(dyn Fn(Range<usize>, &mut Output<'_, U>) + Sync),
) -> Output<'a, U> {
    let Some((low, high)) = halves(&words, pieces) else {
        let mut output = Output { slots, len: 0 };
        collect(words, &mut output);
        return output;
    };
    let middle = count(&low);
    let (low_slots, high_slots) = slots.split_at_mut(middle);
    let (low, high) = rayon::join(
        || split_collect(low, pieces / 2, low_slots, count, collect),
        || split_collect(high, pieces / 2, high_slots, count, collect),
    );
    let (low, high, start) = (low.release(), high.release(), slots.as_mut_ptr());
    // SAFETY: both ranges are within `slots`; the high values move, and only their new slots are counted.
    unsafe { ptr::copy(start.add(middle), start.add(low), high) };
    Output { slots, len: low + high }
}

impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> View<'_, R, Q, F, S> {
    /// Like [`each`](Self::each), on rayon's threads. A view that is too quick to gain from them stays on this one.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Position(3), Velocity(2)));
    /// world.view_mut::<(&mut Position, &Velocity)>().par_each(|(position, velocity)| position.0 += velocity.0);
    /// assert_eq!(world.get(ship), Some(&Position(5)));
    /// ```
    pub fn par_each(&mut self, visit: impl Fn(Q::Item<'_>) + Sync)
    where
        Q: Send,
    {
        profile!(self.count_pass(crate::state::Pass::Lend));
        let pass = SharedJoin(self.join());
        // SAFETY: the view is borrowed exclusively, and the ranges that are visited do not overlap.
        let (words, visit) = unsafe { (pass.words(), |words| pass.visit(words, &visit)) };
        if let Some(rest) = start_serially(words, visit) {
            split(rest, pieces(), &visit);
        }
    }

    /// Empties `results`, and fills it with each `Some` that `visit` returns, in index order at any thread count.
    ///
    /// `results` grows to a slot per match, so reusing it allocates nothing.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn_batch((0..6).map(|x| (Position(x),)));
    /// let mut even = Vec::new();
    /// world.view::<&Position>().par_collect(&mut even, |position| (position.0 % 2 == 0).then_some(position.0));
    /// assert_eq!(even, [0, 2, 4]);
    /// ```
    pub fn par_collect<U: Send>(&mut self, results: &mut Vec<U>, visit: impl Fn(Q::Item<'_>) -> Option<U> + Sync)
    where
        Q: Send,
    {
        profile!(self.count_pass(crate::state::Pass::Lend));
        let pass = SharedJoin(self.join());
        // SAFETY: the view is borrowed exclusively, the ranges that are visited do not overlap, and a range is counted
        // only before it is visited.
        let (words, count, collect) = unsafe {
            let collect = |words, output: &mut Output<'_, U>| {
                pass.visit(words, |item| visit(item).into_iter().for_each(|value| output.push(value)));
            };
            (pass.words(), |words: &Range<usize>| pass.count(words), collect)
        };
        results.clear();
        results.reserve(count(&words));
        let mut output = Output { slots: results.spare_capacity_mut(), len: 0 };
        if let Some(rest) = start_serially(words, |words| collect(words, &mut output)) {
            output.len += split_collect(rest, pieces(), &mut output.slots[output.len..], &count, &collect).release();
        }
        let len = output.release();
        // SAFETY: the first `len` slots are initialised, and the output has given them up.
        unsafe { results.set_len(len) };
    }
}

#[cfg(test)]
mod tests;
