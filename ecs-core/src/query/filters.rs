//! The filters of a view.

use core::marker::PhantomData;

use super::terms::requires;
use super::{Filter, Term};
use crate::base::mask::Word;
use crate::declare::access::{Access, assert_tracked};
use crate::declare::sets::{Nil, Optional, Touch};
use crate::declare::{ComponentOf, Declared};
use crate::state::{Core, RawOf};
use crate::storage::tracking::{ADDED, CHANGED, News, Tracker, Window};
use crate::storage::{RawStorage, Storage};

/// Keeps the entities that have a `T`, without borrowing it.
///
/// ```
/// # use sample::*; let mut world = World::new();
/// world.spawn((Ammo(5), Player));
/// world.spawn((Ammo(1),));
/// assert_eq!(world.run(|guns: View<World, &Ammo, With<Player>>| guns.count()), 1);
/// ```
pub struct With<T>(PhantomData<fn() -> T>);

/// Keeps the entities that have no `T`.
///
/// ```
/// # use sample::*; let mut world = World::new();
/// world.spawn((Ammo(5), Player));
/// assert!(world.run(|guns: View<World, &Ammo, Without<Player>>| guns.is_empty()));
/// ```
pub struct Without<T>(PhantomData<fn() -> T>);

/// Keeps the entities that gained their `T` since the system last ran, or outside a schedule since the last
/// `end_frame`. Replacing a value is a change, not an addition. `T` must be `Tracked`.
///
/// ```
/// # use sample::*; let mut world = World::new();
/// world.spawn((Health(9),));
/// world.end_frame(Default::default());
/// let newcomer = world.spawn((Health(9),));
/// assert_eq!(world.view::<Entity>().matching::<Added<Health>>().single(), Some(newcomer));
/// ```
pub struct Added<T>(PhantomData<fn() -> T>);

/// Keeps the entities whose `T` was added or borrowed mutably since the system last ran, or outside a schedule since
/// the last `end_frame`. `T` must be `Tracked`.
///
/// ```
/// # use sample::*; let mut world = World::new();
/// let (hurt, _) = (world.spawn((Health(9),)), world.spawn((Health(9),)));
/// world.end_frame(Default::default());
/// world.get_mut::<Health>(hurt).unwrap().0 -= 1;
/// assert_eq!(world.view::<Entity>().matching::<Changed<Health>>().single(), Some(hurt));
/// ```
pub struct Changed<T>(PhantomData<fn() -> T>);

/// Keeps the entities that pass any filter of a tuple.
///
/// ```
/// # use sample::*; let mut world = World::new();
/// world.spawn((Player,));
/// world.spawn((Frozen,));
/// assert_eq!(world.run(|either: View<World, Entity, Or<(With<Player>, With<Frozen>)>>| either.count()), 2);
/// ```
pub struct Or<F>(PhantomData<fn() -> F>);

// SAFETY: it reads only presence, and matches the entities that have a `T`.
unsafe impl<R: Declared, T: ComponentOf<R>> Term<R> for With<T> {
    type State = RawOf<R, T>;
    type Touches = Touch<Nil, Nil, T::Only>;

    const ACCESS: Access = Access::NONE.with(T::ID);

    requires!(T);

    #[inline(always)]
    unsafe fn state(core: *const Core<R>, _window: Window) -> Self::State {
        // SAFETY: the core is live.
        unsafe { Core::raw_storage::<T>(core) }
    }
}

// SAFETY: it reads only presence, and matches the entities that have no `T`.
unsafe impl<R: Declared, T: ComponentOf<R>> Term<R> for Without<T> {
    type State = RawOf<R, T>;
    type Touches = Touch<Nil, Nil, Nil, T::Only>;

    const ACCESS: Access = Access::NONE.without(T::ID);

    #[inline(always)]
    unsafe fn state(core: *const Core<R>, _window: Window) -> Self::State {
        // SAFETY: the core is live.
        unsafe { Core::raw_storage::<T>(core) }
    }

    #[inline(always)]
    unsafe fn word(state: &mut Self::State, word: usize) -> Word {
        // SAFETY: the state is current, and the word is in bounds and ascends.
        !unsafe { state.word(word) }
    }

    #[inline(always)]
    unsafe fn holds(state: &mut Self::State, index: usize) -> bool {
        // SAFETY: the state is current, and the index is in bounds and ascends.
        !unsafe { state.holds(index) }
    }
}

/// The state of a change filter.
#[derive(Clone, Copy)]
pub struct Watching<S> {
    storage: S,
    news: News,
}

macro_rules! change_filter {
    ($filter:ident reads $which:ident) => {
        // SAFETY: it reads ticks, which are borrowed with their values, of entities that have a `T`.
        unsafe impl<R: Declared, T: ComponentOf<R>> Term<R> for $filter<T> {
            type State = Watching<RawOf<R, T>>;
            type Touches = Touch<T::Only, Nil, T::Only>;

            const ACCESS: Access = Access::watch(T::ID);
            const REFINES: bool = true;

            requires!(T, storage);

            #[inline(always)]
            unsafe fn state(core: *const Core<R>, window: Window) -> Self::State {
                const { assert_tracked::<R>(T::ID) };
                // SAFETY: the core is live.
                unsafe {
                    let timeline = T::Tracker::timeline(Core::raw_tracker::<T>(core), $which);
                    Watching { storage: Core::raw_storage::<T>(core), news: News::new(timeline, window, T::ID, $which) }
                }
            }

            #[inline(always)]
            unsafe fn refine(state: &mut Self::State, word: usize, bits: Word) -> Word {
                // SAFETY: `state` checked that there is a timeline, and `bits` are the view's own entities.
                unsafe { state.news.among(word, bits) }
            }
        }
    };
}

change_filter!(Added reads ADDED);
change_filter!(Changed reads CHANGED);

/// A tuple of filters, read as alternatives. Its methods have the contract of `Term`.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a tuple of filters", label = "write `Or<(A, B)>`")]
pub trait Alternatives<R: Declared>: Filter<R> {
    unsafe fn any_word(state: &mut Self::State, word: usize) -> Word;
    unsafe fn any_holds(state: &mut Self::State, index: usize) -> bool;
    unsafe fn any_refine(state: &mut Self::State, word: usize, bits: Word) -> Word;
}

// SAFETY: it reads what its alternatives do, and claims nothing of the entities.
unsafe impl<R: Declared, F: Alternatives<R>> Term<R> for Or<F> {
    type State = F::State;
    type Touches = Optional<F::Touches>;

    const ACCESS: Access = F::ACCESS.optional();
    const REFINES: bool = F::REFINES;

    #[inline(always)]
    unsafe fn state(core: *const Core<R>, window: Window) -> F::State {
        // SAFETY: the core is live.
        unsafe { F::state(core, window) }
    }

    #[inline(always)]
    unsafe fn word(state: &mut F::State, word: usize) -> Word {
        // SAFETY: the state is current, and the word is in bounds and ascends.
        unsafe { F::any_word(state, word) }
    }

    #[inline(always)]
    unsafe fn holds(state: &mut F::State, index: usize) -> bool {
        // SAFETY: the state is current, and the index is in bounds and ascends.
        unsafe { F::any_holds(state, index) }
    }

    #[inline(always)]
    unsafe fn refine(state: &mut F::State, word: usize, bits: Word) -> Word {
        // SAFETY: the state is current, and `bits` are the view's own entities.
        if F::REFINES { unsafe { F::any_refine(state, word, bits) } } else { bits }
    }
}

macro_rules! single_filters {
    ($($filter:ident: $bound:ident),*) => {$(
        // SAFETY: it only chooses entities.
        unsafe impl<R: Declared, T: $bound<R>> Filter<R> for $filter<T> {
            type And<Next: Filter<R>> = (Self, Next);
        }
    )*};
}
single_filters!(With: ComponentOf, Without: ComponentOf, Added: ComponentOf, Changed: ComponentOf, Or: Alternatives);
