//! From a blueprint to an entity, and back. Every value is cloned before the registry changes.

use super::Blueprint;
use super::deferred::{self, Outline};
use crate::base::error::{Error, Rejected};
use crate::base::message::fail;
use crate::base::unwind::finally;
use crate::declare::{ComponentOf, ComponentVisitor, Declared};
use crate::state::{Bundle, Command, CommandQueue, Core, Signature};

// SAFETY: a blueprint holds each component once, and its clone holds no others.
unsafe impl<R: Declared> Bundle<R> for &Blueprint<R> {
    type Queued = Outline<R>;

    #[inline]
    fn defer<C: Command<R>>(
        self,
        queue: &mut CommandQueue<R>,
        make: impl FnOnce(Outline<R>) -> C,
    ) -> Result<(), Rejected<Self>> {
        deferred::queue(self, queue, make).map_err(|error| Rejected { value: self, error })
    }

    #[inline]
    fn components(&self) -> Signature<R> {
        self.signature()
    }

    #[inline]
    fn fits(&self, core: &Core<R>, index: Option<usize>) -> Result<(), Error> {
        core.room_for_all(self.signature(), index)
    }

    #[inline]
    unsafe fn fill(self, core: &mut Core<R>, index: usize) {
        let mut unborn = finally(Some(core), |core| {
            if let Some(core) = core {
                core.release(index);
            }
        });
        let mut values = self.clone();
        if let Some(core) = unborn.take() {
            // SAFETY: the caller's.
            unsafe { values.swap_into(core, index) };
        }
    }

    #[inline]
    unsafe fn put(self, core: &mut Core<R>, index: usize) {
        // SAFETY: the caller's.
        unsafe { self.clone().swap_into(core, index) };
    }
}

impl<R: Declared> Blueprint<R> {
    /// Moves its values to an entity and keeps those that they replace, so that no destructor runs halfway.
    ///
    /// # Safety
    ///
    /// The entity at `index` is alive, and has room for them.
    #[inline]
    pub(super) unsafe fn swap_into(&mut self, core: &mut Core<R>, index: usize) {
        R::visit_components(&mut Swapping { values: self, core, index });
    }
}

impl<R: Declared> Core<R> {
    #[inline]
    pub(super) fn room_for_all(&self, wanted: Signature<R>, index: Option<usize>) -> Result<(), Error> {
        let mut fitting = Fitting { core: self, wanted, index, outcome: Ok(()) };
        R::visit_components(&mut fitting);
        fitting.outcome
    }

    pub(crate) fn blueprint(&self, index: usize) -> Blueprint<R> {
        let mut blueprint = Blueprint::new();
        R::visit_components(&mut Capturing { blueprint: &mut blueprint, core: self, index });
        blueprint
    }
}

struct Fitting<'a, R: Declared> {
    core: &'a Core<R>,
    wanted: Signature<R>,
    index: Option<usize>,
    outcome: Result<(), Error>,
}

impl<R: Declared> ComponentVisitor<R> for Fitting<'_, R> {
    #[inline]
    fn component<T: ComponentOf<R>>(&mut self) {
        if self.outcome.is_ok() && self.wanted.contains::<T>() {
            self.outcome = self.core.room_for::<T>(self.index);
        }
    }
}

/// Only `swap_into` makes one.
struct Swapping<'a, R: Declared> {
    values: &'a mut Blueprint<R>,
    core: &'a mut Core<R>,
    index: usize,
}

impl<R: Declared> ComponentVisitor<R> for Swapping<'_, R> {
    #[inline]
    fn component<T: ComponentOf<R>>(&mut self) {
        // SAFETY: the contract of `swap_into`.
        if let Some(old) = self.values.take::<T>().and_then(|value| unsafe { self.core.put(self.index, value) }.1) {
            self.values.replace(old);
        }
    }
}

struct Capturing<'a, R: Declared> {
    blueprint: &'a mut Blueprint<R>,
    core: &'a Core<R>,
    index: usize,
}

impl<R: Declared> ComponentVisitor<R> for Capturing<'_, R> {
    fn component<T: ComponentOf<R>>(&mut self) {
        const {
            let info = &R::DECLARATION.items[T::ID];
            if T::ABILITIES.clone.is_none() && !info.transient {
                fail(&[
                    "`",
                    info.name,
                    "` is not `Clone`, so an entity that may have it cannot be copied; derive `Clone`",
                ]);
            }
        }
        self.blueprint.adopt(self.core.value::<T>(self.index));
    }
}
