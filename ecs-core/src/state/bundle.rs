//! Several components at once.

use super::{Command, CommandQueue, Core, Signature};
use crate::base::error::{Error, Rejected};
use crate::base::mask::{Spot, Word};
use crate::base::message::fail;
use crate::declare::{ComponentOf, Declared};

/// What an entity can be spawned from: a tuple of up to 16 distinct components, or a `&Blueprint`.
///
/// # Safety
///
/// It is not for users to implement. `fill` and `put` add only what `fits` found room for, each component once.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a bundle",
    label = "give a tuple of up to 16 components; for one, write `(value,)` with the comma"
)]
pub unsafe trait Bundle<R: Declared>: Sized {
    /// What a command holds for it.
    #[doc(hidden)]
    type Queued: Bundle<R> + 'static;

    /// Queues the command that `make` builds, or hands the bundle back.
    #[doc(hidden)]
    fn defer<Made: Command<R>>(
        self,
        queue: &mut CommandQueue<R>,
        make: impl FnOnce(Self::Queued) -> Made,
    ) -> Result<(), Rejected<Self>>;

    /// The components that it adds.
    #[doc(hidden)]
    fn components(&self) -> Signature<R>;

    /// Whether the entity at `index`, or with `None` a new one, has room for all of it.
    #[doc(hidden)]
    fn fits(&self, core: &Core<R>, index: Option<usize>) -> Result<(), Error>;

    /// # Safety
    ///
    /// The entity at `index` is alive and has no components, and `fits(None)` holds.
    #[doc(hidden)]
    unsafe fn fill(self, core: &mut Core<R>, index: usize);

    /// # Safety
    ///
    /// The entity at `index` is alive, and `fits` accepts it.
    #[doc(hidden)]
    unsafe fn put(self, core: &mut Core<R>, index: usize);

    #[doc(hidden)]
    fn spawn_all(core: &mut Core<R>, mut bundles: impl Iterator<Item = Self>) -> Result<(), Rejected<Self>> {
        bundles.try_for_each(|bundle| core.spawn(bundle).map(drop))
    }
}

/// A tuple of up to 16 component types.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tuple of components",
    label = "name up to 16 components in a tuple; for one, write `({Self},)` with the comma"
)]
pub trait Components<R: Declared>: Sized {
    #[doc(hidden)]
    const IDS: &'static [usize];

    /// Stores the values, which may stay unclaimed until `commit`.
    ///
    /// # Safety
    ///
    /// The index is below the capacity and has none of these components, and each storage has room.
    #[doc(hidden)]
    unsafe fn stage(self, core: &mut Core<R>, spot: Spot);

    /// # Safety
    ///
    /// Each index in `bits` was staged, and not yet committed.
    #[doc(hidden)]
    unsafe fn commit(core: &mut Core<R>, word: usize, bits: Word);

    #[doc(hidden)]
    fn take(core: &mut Core<R>, index: usize) -> Option<Self>;

    #[doc(hidden)]
    fn strip(core: &mut Core<R>, index: usize);
}

/// Fails the build if a bundle repeats a component, which would store two values for one entity.
const fn assert_distinct<R: Declared>(mut ids: &[usize]) {
    while let [id, rest @ ..] = ids {
        let mut other = 0;
        while other < rest.len() {
            if rest[other] == *id {
                fail(&["`", R::DECLARATION.items[*id].name, "` is in this bundle twice; keep one"]);
            }
            other += 1;
        }
        ids = rest;
    }
}

macro_rules! bundle {
    ($(($T:ident $field:tt))*) => {
        #[allow(unused_variables, unused_unsafe, clippy::unused_unit, clippy::let_unit_value, reason = "the empty tuple")]
        // SAFETY: each method covers the same components, which `assert_distinct` keeps from repeating.
        unsafe impl<R: Declared, $($T: ComponentOf<R>),*> Bundle<R> for ($($T,)*) {
            type Queued = Self;

            #[inline(always)]
            fn defer<Made: Command<R>>(
                self,
                queue: &mut CommandQueue<R>,
                make: impl FnOnce(Self) -> Made,
            ) -> Result<(), Rejected<Self>> {
                queue.push_with(self, make)
            }

            #[inline(always)]
            fn components(&self) -> Signature<R> {
                Signature::of::<Self>()
            }

            #[inline(always)]
            fn fits(&self, core: &Core<R>, index: Option<usize>) -> Result<(), Error> {
                const { assert_distinct::<R>(<Self as Components<R>>::IDS) };
                $(core.room_for::<$T>(index)?;)*
                Ok(())
            }

            #[inline(always)]
            unsafe fn fill(self, core: &mut Core<R>, index: usize) {
                // SAFETY: the entity is alive and has no components, each storage has room, and no component repeats.
                unsafe { $(core.give(index, self.$field);)* }
            }

            #[inline(always)]
            unsafe fn put(self, core: &mut Core<R>, index: usize) {
                // SAFETY: the entity is alive, and `fits` accepted each component.
                // The old values are dropped last, so that a panic cannot leave half a bundle.
                let _old = unsafe { ($(core.put(index, self.$field).1,)*) };
            }

            #[inline]
            fn spawn_all(core: &mut Core<R>, mut bundles: impl Iterator<Item = Self>) -> Result<(), Rejected<Self>> {
                // A hook runs as its value arrives, so it cannot wait for the rest of a word.
                if false $(|| Core::<R>::is_hooked::<$T>())* {
                    return bundles.try_for_each(|bundle| core.spawn(bundle).map(drop));
                }
                core.spawn_words(bundles)
            }
        }

        #[allow(unused_variables, unused_unsafe, reason = "the empty tuple")]
        impl<R: Declared, $($T: ComponentOf<R>),*> Components<R> for ($($T,)*) {
            const IDS: &'static [usize] = &[$(<$T as ComponentOf<R>>::ID),*];

            #[inline(always)]
            unsafe fn stage(self, core: &mut Core<R>, spot: Spot) {
                // SAFETY: the index is in bounds and has none of these components, and each storage has room.
                unsafe { $(core.stage(spot, self.$field);)* }
            }

            #[inline(always)]
            unsafe fn commit(core: &mut Core<R>, word: usize, bits: Word) {
                // SAFETY: each index has a staged value of each component.
                unsafe { $(core.commit::<$T>(word, bits);)* }
            }

            #[inline]
            fn take(core: &mut Core<R>, index: usize) -> Option<Self> {
                const { assert_distinct::<R>(<Self as Components<R>>::IDS) };
                $(core.holds::<$T>(index).then_some(())?;)*
                Some(($(core.detach::<$T>(index)?,)*))
            }

            #[inline]
            fn strip(core: &mut Core<R>, index: usize) {
                $(core.discard::<$T>(index);)*
            }
        }
    };
}

each_prefix!(bundle: (A 0) (B 1) (C 2) (D 3) (E 4) (F 5) (G 6) (H 7) (I 8) (J 9) (K 10) (L 11) (M 12) (N 13) (O 14) (P 15));
