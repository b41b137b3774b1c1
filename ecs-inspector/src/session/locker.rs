//! Room for a value that need not be `Send`, held by something that is.
//!
//! Snapshots have the registry's type, which an `Inspector` does not name and which may be tied to its thread. So they
//! stay in that thread. An inspector that moves to another starts a new history there.

use std::any::Any;
use std::cell::RefCell;
use std::sync::{Arc, Weak};

/// A value, beside its key.
type Stored = (Weak<()>, Box<dyn Any>);

thread_local! {
    static STORED: RefCell<Vec<Stored>> = const { RefCell::new(Vec::new()) };
}

/// The key to one value.
pub struct Locker(Arc<()>);

impl Locker {
    pub fn new() -> Self {
        Self(Arc::new(()))
    }

    /// What was last put in, if that was a `T` and on this thread. It also drops what has lost its key.
    pub fn take<T: 'static>(&mut self) -> Option<Box<T>> {
        // A new key, so that no thread can hand out an older value.
        let key = Arc::downgrade(&std::mem::replace(&mut self.0, Arc::new(())));
        let mut unlocked: Vec<_> = STORED
            .try_with(|all| all.borrow_mut().extract_if(.., |(key, _)| key.strong_count() == 0).collect())
            .ok()?;
        let found = unlocked.iter().position(|(other, _)| other.ptr_eq(&key))?;
        unlocked.swap_remove(found).1.downcast().ok()
    }

    pub fn put<T: 'static>(&self, value: Box<T>) {
        _ = STORED.try_with(|all| all.borrow_mut().push((Arc::downgrade(&self.0), value)));
    }
}

impl Drop for Locker {
    fn drop(&mut self) {
        self.take::<()>();
    }
}
