//! Several components at once.

use super::signature::{Words, words_of};
use super::{CommandQueue, Core, Signature};
use crate::base::error::{Error, Rejected};
use crate::base::mask::{BITS, Spot, Word};
use crate::base::message::fail;
use crate::base::unwind::finally;
use crate::declare::{ComponentOf, Declared};

/// What an entity can be spawned from: a tuple of up to 16 distinct components, a `&Blueprint`, or an [`And`] of two.
///
/// ```
/// # use sample::*; let mut world = World::new();
/// fn spawn_frozen(world: &mut World, bundle: impl Bundle<World>) -> Entity {
///     world.spawn(And(bundle, (Frozen,)))
/// }
/// let ship = spawn_frozen(&mut world, (Position(0), Ammo(5)));
/// assert!(world.has::<Frozen>(ship));
/// ```
///
/// # Safety
///
/// It is not for users to implement. `fill` and `store_ready` add only what `fits` found room for, each component once, and
/// a `Queued` takes from the queue just what `push_trailer` put there.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a bundle",
    label = "give a tuple of up to 16 components; for one, write `(value,)` with the comma"
)]
pub unsafe trait Bundle<R: Declared>: Sized {
    /// The components of its tuples, which take the place of any blueprint's.
    #[doc(hidden)]
    const TUPLE_WORDS: Words;
    /// Evaluating it fails the build unless `Queued` is `Send`.
    #[doc(hidden)]
    const ASSERT_SEND: ();

    /// Its values, once all are cloned.
    #[doc(hidden)]
    type ReadyValues;
    /// What a command holds for it.
    #[doc(hidden)]
    type Queued: Bundle<R> + 'static;
    /// The values that follow that command in the queue.
    #[doc(hidden)]
    type QueuedTrailer;

    /// The components that it adds.
    #[doc(hidden)]
    fn bundled_components(&self) -> Signature<R>;

    /// Whether the entity at `index`, or with `None` a new one, has room for all of it.
    #[doc(hidden)]
    fn fits(&self, core: &Core<R>, index: Option<usize>) -> Result<(), Error>;

    /// Runs all the user's code that storing needs. Blueprints leave out the components in `except`.
    ///
    /// # Safety
    ///
    /// If it is a `Queued`, its trailer is next in the queue.
    #[doc(hidden)]
    unsafe fn make_ready(self, queue: &mut CommandQueue<R>, except: Signature<R>) -> Self::ReadyValues;

    /// Returns the values that it replaces. They are dropped last, so that a panic cannot leave half a bundle.
    ///
    /// # Safety
    ///
    /// The entity at `index` is alive, and `fits` accepted the bundle for it.
    #[doc(hidden)]
    unsafe fn store_ready(ready: Self::ReadyValues, core: &mut Core<R>, index: usize) -> impl Sized + use<Self, R>;

    #[doc(hidden)]
    fn trailer_bytes(&self) -> usize;

    /// Runs all the user's code that queueing needs. Safe code cannot call it:
    ///
    /// ```compile_fail,E0133
    /// # use sample::*;
    /// let halves = Bundle::<World>::split_for_queue(&Blueprint::<World>::new());
    /// ```
    ///
    /// ```
    /// # use sample::*;
    /// let halves = unsafe { Bundle::<World>::split_for_queue(&Blueprint::<World>::new()) };
    /// ```
    ///
    /// # Safety
    ///
    /// The `Queued` is spawned or inserted only when its trailer is next in that registry's queue.
    #[doc(hidden)]
    unsafe fn split_for_queue(self) -> (Self::Queued, Self::QueuedTrailer);

    #[doc(hidden)]
    fn push_trailer(trailer: Self::QueuedTrailer, queue: &mut CommandQueue<R>);

    /// Gives its values to a new entity. If a clone panics, the entity is no more.
    ///
    /// # Safety
    ///
    /// As for `make_ready` and `store_ready`, and the entity has no components.
    #[doc(hidden)]
    #[inline]
    unsafe fn fill(self, core: &mut Core<R>, index: usize) {
        let mut unborn = finally((core, true), |(core, panicked)| {
            if *panicked {
                core.release(index);
            }
        });
        // SAFETY: any trailer is next in the queue.
        let ready = unsafe { self.make_ready(&mut unborn.0.commands, Signature::EMPTY) };
        unborn.1 = false;
        // SAFETY: the entity is alive, and the bundle fits; `make_ready` cannot reach the columns.
        unsafe { Self::store_ready(ready, unborn.0, index) };
    }

    #[doc(hidden)]
    fn spawn_all(core: &mut Core<R>, mut bundles: impl Iterator<Item = Self>) -> Result<(), Rejected<Self>> {
        bundles.try_for_each(|bundle| core.spawn(bundle).map(drop))
    }
}

/// A bundle of two bundles. It nests.
///
/// A tuple's value, on either side, takes the place of a blueprint's. Of two blueprints the later wins. A component in
/// two tuples is a compile error.
///
/// ```
/// # use sample::*; let mut world = World::new();
/// use ecs_registry::And;
///
/// let drone = Blueprint::new().with(Position(0)).with(Ammo(5));
/// let scout = world.spawn(And(&drone, (Position(7), Player)));
/// assert_eq!(world.fetch::<(&Position, &Ammo)>(scout), Some((&Position(7), &Ammo(5))));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct And<A, B>(pub A, pub B);

// SAFETY: `TUPLE_WORDS` fails the build if two tuples share a component, and `make_ready` has each blueprint leave out
// what a tuple or a later blueprint has. So no component is stored twice. Both halves are queued and taken in order.
unsafe impl<R: Declared, A: Bundle<R>, B: Bundle<R>> Bundle<R> for And<A, B> {
    const TUPLE_WORDS: Words = {
        let (mut words, mut at) = (A::TUPLE_WORDS, 0);
        while at < words.len() {
            let both = words[at] & B::TUPLE_WORDS[at];
            if both != 0 {
                repeated::<R>(at * BITS + both.trailing_zeros() as usize);
            }
            words[at] |= B::TUPLE_WORDS[at];
            at += 1;
        }
        words
    };
    const ASSERT_SEND: () = _ = (A::ASSERT_SEND, B::ASSERT_SEND);

    type ReadyValues = (A::ReadyValues, B::ReadyValues);
    type Queued = And<A::Queued, B::Queued>;
    type QueuedTrailer = (A::QueuedTrailer, B::QueuedTrailer);

    #[inline]
    fn bundled_components(&self) -> Signature<R> {
        self.0.bundled_components().union(self.1.bundled_components())
    }

    #[inline]
    fn fits(&self, core: &Core<R>, index: Option<usize>) -> Result<(), Error> {
        self.0.fits(core, index).and_then(|()| self.1.fits(core, index))
    }

    #[inline]
    unsafe fn make_ready(self, queue: &mut CommandQueue<R>, except: Signature<R>) -> Self::ReadyValues {
        let (except, later) =
            (except.union(Signature::from_words(&<Self as Bundle<R>>::TUPLE_WORDS)), self.1.bundled_components());
        // SAFETY: the first half's trailer is next in the queue, and the second's follows it.
        unsafe { (self.0.make_ready(queue, except.union(later)), self.1.make_ready(queue, except)) }
    }

    #[inline]
    unsafe fn store_ready(ready: Self::ReadyValues, core: &mut Core<R>, index: usize) -> impl Sized + use<R, A, B> {
        // SAFETY: the entity is alive, each half fits it, and the first takes no room in a storage of the second.
        unsafe { (A::store_ready(ready.0, core, index), B::store_ready(ready.1, core, index)) }
    }

    #[inline]
    fn trailer_bytes(&self) -> usize {
        self.0.trailer_bytes() + self.1.trailer_bytes()
    }

    #[inline]
    unsafe fn split_for_queue(self) -> (Self::Queued, Self::QueuedTrailer) {
        // SAFETY: `push_trailer` pushes the trailers in the order in which `make_ready` takes them.
        let (first, second) = unsafe { (self.0.split_for_queue(), self.1.split_for_queue()) };
        (And(first.0, second.0), (first.1, second.1))
    }

    #[inline]
    fn push_trailer(trailer: Self::QueuedTrailer, queue: &mut CommandQueue<R>) {
        A::push_trailer(trailer.0, queue);
        B::push_trailer(trailer.1, queue);
    }
}

/// A tuple of up to 16 component types.
///
/// # Safety
///
/// It is not for users to implement. Its methods touch only the columns of `IDS`, as commands may be half applied.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tuple of components",
    label = "name up to 16 components in a tuple; for one, write `({Self},)` with the comma"
)]
pub unsafe trait Components<R: Declared>: Sized {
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
                repeated::<R>(*id);
            }
            other += 1;
        }
        ids = rest;
    }
}

/// Fails the build if a command cannot hold a `T`: it may be queued on one thread and applied on another.
const fn assert_send<R: Declared, T: ComponentOf<R>>() {
    if !T::ABILITIES.send {
        let name = R::DECLARATION.items[T::ID].name;
        fail(&["`", name, "` is not `Send`, so `Commands` cannot hold it; make it `Send`, or add it on the registry"]);
    }
}

/// Fails the build if a bundle repeats a component. Each public call evaluates it too, as the compiler shows the user's line
/// only for a check in the function that the user calls.
pub const fn assert_bundle<R: Declared, B: Bundle<R>>() {
    _ = B::TUPLE_WORDS[0];
}

const fn repeated<R: Declared>(id: usize) -> ! {
    fail(&["`", R::DECLARATION.items[id].name, "` is in this bundle twice; keep one"])
}

macro_rules! bundle {
    ($(($T:ident $field:tt))*) => {
        #[allow(unused_variables, unused_unsafe, clippy::unused_unit, clippy::let_unit_value, reason = "the empty tuple")]
        // SAFETY: each method covers the same components, which `assert_distinct` keeps from repeating.
        unsafe impl<R: Declared, $($T: ComponentOf<R>),*> Bundle<R> for ($($T,)*) {
            const TUPLE_WORDS: Words = {
                assert_distinct::<R>(<Self as Components<R>>::IDS);
                words_of(<Self as Components<R>>::IDS)
            };
            const ASSERT_SEND: () = { $(assert_send::<R, $T>();)* };

            type ReadyValues = Self;
            type Queued = Self;
            type QueuedTrailer = ();

            #[inline(always)]
            fn bundled_components(&self) -> Signature<R> {
                Signature::of::<Self>()
            }

            #[inline(always)]
            fn fits(&self, core: &Core<R>, index: Option<usize>) -> Result<(), Error> {
                const { assert_bundle::<R, Self>() };
                $(core.room_for::<$T>(index)?;)*
                Ok(())
            }

            #[inline(always)]
            unsafe fn fill(self, core: &mut Core<R>, index: usize) {
                // SAFETY: the entity is alive and has no components, each storage has room, and no component repeats.
                unsafe { $(core.give(index, self.$field);)* }
            }

            #[inline(always)]
            unsafe fn make_ready(self, _: &mut CommandQueue<R>, _: Signature<R>) -> Self {
                self
            }

            #[inline(always)]
            unsafe fn store_ready(ready: Self, core: &mut Core<R>, index: usize) -> impl Sized + use<R, $($T),*> {
                // SAFETY: the entity is alive, and `fits` accepted each component.
                unsafe { ($(core.put(index, ready.$field).1,)*) }
            }

            #[inline(always)]
            fn trailer_bytes(&self) -> usize {
                0
            }

            #[inline(always)]
            unsafe fn split_for_queue(self) -> (Self, ()) {
                (self, ())
            }

            #[inline(always)]
            fn push_trailer((): (), _: &mut CommandQueue<R>) {}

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
        // SAFETY: each method reaches only the tuple's own columns.
        unsafe impl<R: Declared, $($T: ComponentOf<R>),*> Components<R> for ($($T,)*) {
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
