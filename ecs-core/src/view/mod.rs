//! Views: the entities that match a query, and the loops over them.

mod anchor;
mod builders;
mod chunks;
#[cfg(feature = "profile")]
mod counting;
pub mod cpu;
mod fold;
mod iter;
mod join;
mod lookup;
#[cfg(feature = "rayon")]
mod parallel;
mod retain;
mod scope;

use core::marker::PhantomData;
use core::ptr;

pub use chunks::Chunks;
pub use iter::Iter;
use join::Join;
pub use retain::retain;
pub use scope::{FromRegistry, InSystem, Scope, Whole};

use crate::base::entity::Allocator;
use crate::declare::Declared;
use crate::query::{Filter, Query, ReadOnly};
use crate::state::{Core, Side};
use crate::storage::tracking::Window;

/// The entities that have what the query `Q` requires and pass the filter `F`, in ascending index.
///
/// It comes from [`view`](crate::api::Registry::view) or [`view_mut`](crate::api::Registry::view_mut), or as a
/// parameter of a system. Disabled entities are skipped. [`each`](Self::each) is the fastest way through it.
#[must_use = "a view does nothing until it is iterated"]
pub struct View<'w, R: Declared, Q: Query<R>, F: Filter<R> = (), S: Scope = InSystem> {
    /// Borrowed for `'w` as far as the access of `Q` and `F` goes. Nothing adds or removes meanwhile.
    core: *const Core<R>,
    window: Window,
    include_disabled: bool,
    /// Where each pass starts. It is resolved once, so that a loop that looks entities up keeps its pointers in registers.
    start: Join<R, Q, F, S>,
    borrow: PhantomData<&'w ()>,
    /// Invariant, so that one type cannot pass for another that it is a subtype of.
    terms: PhantomData<*mut (Q, F)>,
}

// SAFETY: a view gives out only what `Q` names, and `Q` is made of the references that it gives out.
unsafe impl<R: Declared, Q: Query<R> + Send, F: Filter<R>, S: Scope> Send for View<'_, R, Q, F, S> {}
// SAFETY: as above; through `&View` every item is a shared reference.
unsafe impl<R: Declared, Q: Query<R> + Sync, F: Filter<R>, S: Scope> Sync for View<'_, R, Q, F, S> {}

impl<'w, R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> View<'w, R, Q, F, S> {
    /// The one constructor, so that every view passes its check.
    ///
    /// # Safety
    ///
    /// For the view's lifetime the core is live and has no structural change, and nothing else conflicts with the
    /// access of `Q` and `F`. If `Q` writes, `core` may be written.
    #[inline(always)]
    pub(crate) unsafe fn new(core: *const Core<R>, window: Window, include_disabled: bool, scope: S) -> Self {
        const { Q::ACCESS.assert_sound::<R>() };
        // SAFETY: the contract is the same.
        let start = unsafe { Join::new(core, window, include_disabled, scope) };
        Self { core, window, include_disabled, start, borrow: PhantomData, terms: PhantomData }
    }

    #[inline(always)]
    fn join(&self) -> Join<R, Q, F, S> {
        self.start
    }

    /// The entities and the side state, which no system can change.
    #[inline(always)]
    pub(crate) fn structure(&self) -> (&'w Allocator<R::Layout>, &'w Side<R>) {
        // SAFETY: the core is live for `'w`, and only a structural change writes these.
        unsafe { (&(*self.core).entities, &(*self.core).side) }
    }

    #[cfg(feature = "profile")]
    fn usages(&self) -> &[crate::declare::Usage] {
        // SAFETY: the core is live, and while a view lives only the atomic counters are written.
        unsafe { &(*self.core).usages }
    }

    #[inline(always)]
    fn refiltered<G: Filter<R>>(self) -> View<'w, R, Q, G, S>
    where
        S: Whole,
    {
        // SAFETY: this view borrows the whole registry, so nothing can conflict with what the new filter reads.
        unsafe { View::new(self.core, self.window, self.include_disabled, self.start.scope) }
    }

    /// The same view under another scope, which may be made from the side state.
    #[inline(always)]
    pub(crate) fn rescoped<N: Scope>(self, scope: impl FnOnce(S, &'w Side<R>) -> N) -> View<'w, R, Q, F, N> {
        // SAFETY: the new view takes over the borrow of this one.
        unsafe { View::new(self.core, self.window, self.include_disabled, scope(self.start.scope, self.structure().1)) }
    }
}

impl<'w, R: Declared, Q: Query<R>> View<'w, R, Q, (), FromRegistry> {
    #[inline(always)]
    pub(crate) fn shared(core: &'w Core<R>) -> Self
    where
        Q: ReadOnly,
    {
        // SAFETY: the whole core is borrowed, and `Q` only reads.
        unsafe { Self::new(core, core.window(), false, FromRegistry) }
    }

    #[inline(always)]
    pub(crate) fn exclusive(core: &'w mut Core<R>) -> Self {
        let window = core.window();
        // SAFETY: the whole core is borrowed exclusively.
        unsafe { Self::new(ptr::from_mut(core), window, false, FromRegistry) }
    }
}
