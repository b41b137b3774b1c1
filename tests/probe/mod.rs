//! Awkward components that record their own lives, and ways to watch a panic.
//!
//! The record is kept per thread, so tests that run side by side do not see each other.

#![allow(dead_code, reason = "each test binary uses a different part")]

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

/// The call into which a panic is injected.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Drop,
    Clone,
}

#[derive(Default)]
struct Ledger {
    /// Whether each probe ever made is still alive, by serial number.
    alive: Vec<bool>,
    live: usize,
    dropped: Vec<u32>,
}

thread_local! {
    static LEDGER: RefCell<Ledger> = RefCell::default();
    static FUSE: Cell<Option<(Fault, usize)>> = const { Cell::new(None) };
    static EXPECTING_PANIC: Cell<bool> = const { Cell::new(false) };
    static PANIC_FILE: RefCell<String> = RefCell::default();
}

/// A value that objects to being read after its drop, or dropped twice. It owns memory, for a sanitizer to watch.
pub struct Probe {
    serial: usize,
    id: Box<u32>,
}

impl Probe {
    pub fn new(id: u32) -> Self {
        LEDGER.with_borrow_mut(|ledger| {
            ledger.alive.push(true);
            ledger.live += 1;
            Self { serial: ledger.alive.len() - 1, id: Box::new(id) }
        })
    }

    pub fn id(&self) -> u32 {
        assert!(LEDGER.with_borrow(|ledger| ledger.alive[self.serial]), "a probe was used after its drop");
        *self.id
    }

    pub fn set(&mut self, id: u32) {
        *self.id = id;
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        let id = self.id();
        LEDGER.with_borrow_mut(|ledger| {
            ledger.alive[self.serial] = false;
            ledger.live -= 1;
            ledger.dropped.push(id);
        });
        burn(Fault::Drop);
    }
}

impl Clone for Probe {
    fn clone(&self) -> Self {
        burn(Fault::Clone);
        Self::new(self.id())
    }
}

impl PartialEq for Probe {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl std::fmt::Debug for Probe {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Probe({})", self.id())
    }
}

/// A zero-sized, over-aligned value with a destructor. `KIND` only tells component types apart.
#[derive(Debug, PartialEq)]
#[repr(align(64))]
pub struct Token<const KIND: usize>(());

impl<const KIND: usize> Token<KIND> {
    pub fn new() -> Self {
        LEDGER.with_borrow_mut(|ledger| ledger.live += 1);
        Self(())
    }
}

impl<const KIND: usize> Drop for Token<KIND> {
    fn drop(&mut self) {
        LEDGER.with_borrow_mut(|ledger| ledger.live = ledger.live.checked_sub(1).expect("a token was dropped twice"));
        burn(Fault::Drop);
    }
}

impl<const KIND: usize> Clone for Token<KIND> {
    fn clone(&self) -> Self {
        burn(Fault::Clone);
        Self::new()
    }
}

/// How many probes and tokens exist.
pub fn live() -> usize {
    LEDGER.with_borrow(|ledger| ledger.live)
}

/// The ids of the probes dropped since the last call, in order.
pub fn dropped() -> Vec<u32> {
    LEDGER.with_borrow_mut(|ledger| std::mem::take(&mut ledger.dropped))
}

/// Starts a new record. No probe may be reachable.
pub fn reset() {
    LEDGER.take();
}

fn burn(call: Fault) {
    match FUSE.get() {
        Some((fault, 0)) if fault == call && !std::thread::panicking() => {
            FUSE.set(None);
            panic::resume_unwind(Box::new(fault));
        }
        Some((fault, left)) if fault == call => FUSE.set(Some((fault, left.saturating_sub(1)))),
        _ => {}
    }
}

/// Runs `action`, in which one `fault` call panics after `spared` have succeeded. Gives `None` if that happened.
pub fn inject<T>(fault: Fault, spared: usize, action: impl FnOnce() -> T) -> Option<T> {
    FUSE.set(Some((fault, spared)));
    let outcome = panic::catch_unwind(AssertUnwindSafe(action));
    FUSE.set(None);
    match outcome {
        Ok(value) => Some(value),
        Err(payload) if payload.is::<Fault>() => None,
        Err(payload) => panic::resume_unwind(payload),
    }
}

/// The message with which `action` panics. The panic must be blamed on the caller's file, not on the library.
#[track_caller]
pub fn panic_text(mut action: impl FnMut()) -> String {
    let (text, file) = catch(&mut action);
    assert_eq!(file, panic::Location::caller().file(), "the place blamed for {text:?}");
    text
}

/// The message with which `action` panics, and the file that the panic names.
#[track_caller]
pub fn catch(action: &mut dyn FnMut()) -> (String, String) {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| match info.location() {
            Some(place) if EXPECTING_PANIC.get() => PANIC_FILE.set(place.file().to_owned()),
            _ => report(info),
        }));
    });
    EXPECTING_PANIC.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(action));
    EXPECTING_PANIC.set(false);
    let payload = outcome.expect_err("the call should panic");
    let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
    (text.expect("a panic with a message").to_owned(), PANIC_FILE.take())
}
