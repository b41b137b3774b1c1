use core::ptr;
use core::sync::atomic::Ordering::Relaxed;

use super::clock::Tick;
use super::window::Window;
use crate::base::mask::{BITS, Word, bit, ones};
use crate::base::memory::{AtomicUsize, Layout, Zeroed, blank_struct};

/// A tick per entity, and a bound per word that lets a filter pass over entities that are all old.
pub struct Timeline<L: Layout> {
    ticks: Zeroed<Tick, L::PerEntity<Tick>>,
    /// No tick in the word is later than this. Neighbours may be written from different threads, so it is atomic; it
    /// needs only loads and stores, which even a Cortex-M0 has.
    latest: Zeroed<AtomicUsize, L::PerWord<AtomicUsize>>,
}

/// A tick as a bound. Where it does not fit, the bound says nothing and filters look at each entity.
#[inline(always)]
fn bound(tick: Tick) -> usize {
    usize::try_from(tick).unwrap_or(usize::MAX)
}

// Tick zero is before every window.
blank_struct!([L: Layout] Timeline<L> { ticks, latest });

impl<L: Layout> Timeline<L> {
    pub const BYTES: usize = L::CAPACITY * size_of::<Tick>() + L::WORDS * size_of::<usize>();

    #[inline(always)]
    pub fn record(&mut self, index: usize, tick: Tick) {
        self.ticks[index] = tick;
        *self.latest[index / BITS].get_mut() = bound(tick);
    }

    #[inline(always)]
    pub fn tick(&self, index: usize) -> Tick {
        self.ticks[index]
    }

    /// Like `record`, for a tick that may lie in the past.
    pub fn set(&mut self, index: usize, tick: Tick) {
        self.ticks[index] = tick;
        let latest = self.latest[index / BITS].get_mut();
        *latest = bound(tick).max(*latest);
    }

    /// Those of `bits` that were stamped after `since`.
    pub fn newer(&self, word: usize, bits: Word, since: Tick) -> Word {
        let bits = if self.latest[word].load(Relaxed) < bound(since + 1) { 0 } else { bits };
        ones(word, bits).filter(|&index| self.ticks[index] > since).map(bit).sum()
    }

    pub fn rewind(&mut self, index: usize, now: Tick) {
        if self.ticks[index] > now {
            self.record(index, now);
        }
    }

    pub fn copy_from(&mut self, source: &Self, words: usize) {
        let entities = L::CAPACITY.min(words * BITS);
        self.ticks[..entities].copy_from_slice(&source.ticks[..entities]);
        for (to, from) in self.latest[..words].iter_mut().zip(&source.latest[..words]) {
            *to.get_mut() = from.load(Relaxed);
        }
    }

    /// # Safety
    ///
    /// `this` points at a live timeline.
    #[inline(always)]
    pub unsafe fn raw(this: *const Self) -> RawTimeline {
        // SAFETY: `this` is live, and no reference to it is made.
        unsafe {
            RawTimeline {
                ticks: Zeroed::start(&raw const (*this).ticks),
                latest: Zeroed::start(&raw const (*this).latest),
            }
        }
    }
}

/// A [`Timeline`] as a view uses it. An entity's tick is borrowed together with its value.
#[derive(Clone, Copy)]
pub struct RawTimeline {
    ticks: *mut Tick,
    latest: *const AtomicUsize,
}

impl RawTimeline {
    pub(super) const NONE: Self = Self { ticks: ptr::null_mut(), latest: ptr::null() };

    /// Those of `bits` that were stamped after `since`.
    ///
    /// # Safety
    ///
    /// The timeline is live, and the caller may read the value of each entity in `bits`.
    #[inline(always)]
    unsafe fn newer(self, word: usize, bits: Word, since: Tick) -> Word {
        // SAFETY: the timeline is live, and only the ticks of `bits` are read, which go with their values.
        unsafe {
            if (*self.latest.add(word)).load(Relaxed) < bound(since + 1) {
                return 0;
            }
            let is_newer = |index: usize| if *self.ticks.add(index) > since { bit(index) } else { 0 };
            if bits == Word::MAX {
                (0..BITS).fold(0, |newer, offset| newer | is_newer(word * BITS + offset))
            } else {
                ones(word, bits).fold(0, |newer, index| newer | is_newer(index))
            }
        }
    }

    /// The means to stamp one entity.
    ///
    /// # Safety
    ///
    /// The timeline is live, and the caller has the value at `index` to itself, for `'a`.
    #[inline(always)]
    pub unsafe fn stamp<'a>(self, index: usize, now: Tick) -> Stamp<'a> {
        // SAFETY: the timeline is live, and the tick goes with the value that the caller has to itself.
        unsafe { Stamp { tick: &mut *self.ticks.add(index), latest: &*self.latest.add(index / BITS), now } }
    }
}

/// What one change filter lets through.
#[derive(Clone, Copy)]
pub struct News {
    timeline: RawTimeline,
    since: Tick,
    /// A word whose bound is below this has no news. One test then passes over it, whether or not anything was missed.
    least_bound: usize,
    /// The entities that pass whatever their stamps.
    missed: *const [Word],
}

impl News {
    /// `which` says which of the component's timelines it is.
    ///
    /// # Safety
    ///
    /// What the window points at is live.
    #[inline(always)]
    #[cfg_attr(not(feature = "alloc"), allow(unused_variables, reason = "only a schedule notes what was missed"))]
    pub unsafe fn new(timeline: RawTimeline, window: Window, component: usize, which: usize) -> Self {
        let news = Self { timeline, since: window.since, least_bound: bound(window.since + 1), missed: &[] };
        #[cfg(feature = "alloc")]
        // SAFETY: the list is live, and nothing writes it while a system runs.
        if let Some(missed) = unsafe { &*window.missed }.iter().find(|missed| missed.component == component)
            && !missed.masks[which].is_empty()
        {
            return Self { least_bound: 0, missed: missed.masks[which].as_slice(), ..news };
        }
        news
    }

    /// Those of `bits` that are new.
    ///
    /// # Safety
    ///
    /// The timeline and what the window pointed at are live, and the caller may read the value of each entity in `bits`.
    #[inline(always)]
    pub unsafe fn among(self, word: usize, bits: Word) -> Word {
        // SAFETY: both are live, and the ticks of `bits` may be read.
        unsafe {
            if (*self.timeline.latest.add(word)).load(Relaxed) < self.least_bound {
                return 0;
            }
            self.timeline.newer(word, bits, self.since) | (&*self.missed).get(word).map_or(0, |missed| missed & bits)
        }
    }
}

/// One entity's place in a timeline.
pub struct Stamp<'a> {
    tick: &'a mut Tick,
    latest: &'a AtomicUsize,
    now: Tick,
}

impl Stamp<'_> {
    #[inline(always)]
    pub fn apply(&mut self) {
        *self.tick = self.now;
        self.latest.store(bound(self.now), Relaxed);
    }
}
