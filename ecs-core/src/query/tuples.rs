//! Tuples of terms and of filters: an entity matches if it matches every element.

#![allow(unused_variables, unused_unsafe, unused_mut, clippy::unused_unit, reason = "the empty tuple")]

use super::filters::Alternatives;
use super::{Chunked, Filter, Query, ReadOnly, Term};
use crate::base::mask::{Spot, Word};
use crate::declare::Declared;
use crate::declare::access::Access;
use crate::declare::sets::{Both, Touch};
use crate::state::Core;
use crate::storage::NO_LEAD;
use crate::storage::tracking::Window;

const fn shortest(leads: &[usize]) -> usize {
    match leads {
        [] => NO_LEAD,
        [first, rest @ ..] => {
            let rest = shortest(rest);
            if *first < rest { *first } else { rest }
        }
    }
}

const fn first_some(ids: &[Option<usize>]) -> Option<usize> {
    match ids {
        [] => None,
        [None, rest @ ..] => first_some(rest),
        [first, ..] => *first,
    }
}

macro_rules! joined {
    () => { Touch };
    ($Last:ident) => { $Last::Touches };
    ($Head:ident $($Tail:ident)+) => { Both<$Head::Touches, joined!($($Tail)+)> };
}

/// A tuple of filters with one more: flat, unless the tuple is empty or as long as tuples get.
macro_rules! extended {
    ($Next:ident;) => { $Next };
    ($Next:ident; $A:tt $B:tt $C:tt $D:tt $E:tt $F:tt $G:tt $H:tt $I:tt $J:tt $K:tt $L:tt) => { (Self, $Next) };
    ($Next:ident; $($T:ident)+) => { ($($T,)+ $Next) };
}

macro_rules! tuple {
    ($(($T:ident $field:tt))*) => {
        // SAFETY: it borrows what its elements do, and what holds for any of them holds for its matches.
        unsafe impl<R: Declared, $($T: Term<R>),*> Term<R> for ($($T,)*) {
            type State = ($($T::State,)*);
            type Touches = joined!($($T)*);

            const ACCESS: Access = Access::NONE $(.and(&$T::ACCESS))*;
            const LEAD: usize = shortest(&[$($T::LEAD),*]);
            const REQUIRES: bool = false $(| $T::REQUIRES)*;
            const REFINES: bool = false $(| $T::REFINES)*;

            #[inline(always)]
            unsafe fn state(core: *const Core<R>, window: Window) -> Self::State {
                // SAFETY: the core is live.
                unsafe { ($($T::state(core, window),)*) }
            }

            #[inline(always)]
            unsafe fn word(state: &mut Self::State, word: usize) -> Word {
                // SAFETY: the state is current, and the word is in bounds and ascends.
                unsafe { Word::MAX $(& $T::word(&mut state.$field, word))* }
            }

            #[inline(always)]
            unsafe fn summary(state: &Self::State, block: usize) -> Word {
                // SAFETY: the storages are unchanged, and the block is in bounds.
                unsafe { Word::MAX $(& $T::summary(&state.$field, block))* }
            }

            #[inline(always)]
            unsafe fn holds(state: &mut Self::State, index: usize) -> bool {
                // SAFETY: the state is current, and the index is in bounds and ascends.
                unsafe { true $(&& $T::holds(&mut state.$field, index))* }
            }

            #[inline(always)]
            unsafe fn refine(state: &mut Self::State, word: usize, mut bits: Word) -> Word {
                // SAFETY: the state is current, and `bits` are the view's own entities.
                unsafe { $(bits = $T::refine(&mut state.$field, word, bits);)* }
                bits
            }

            #[inline(always)]
            fn leader(state: &Self::State) -> *const [u32] {
                $(if const { $T::LEAD == <Self as Term<R>>::LEAD } {
                    return $T::leader(&state.$field);
                })*
                &[]
            }

            #[inline(always)]
            unsafe fn follow(state: &mut Self::State, row: usize) {
                $(if const { $T::LEAD == <Self as Term<R>>::LEAD } {
                    // SAFETY: the state is current, and the row exists, for the same element that `leader` picks.
                    return unsafe { $T::follow(&mut state.$field, row) };
                })*
            }
        }

        // SAFETY: its item is those of its elements.
        unsafe impl<R: Declared, $($T: Query<R>),*> Query<R> for ($($T,)*) {
            type Item<'a> = ($($T::Item<'a>,)*);
            type Shared<'w, 'a> = ($($T::Shared<'w, 'a>,)*);
            type Addresses = ($($T::Addresses,)*);
            type Room = ($($T::Room,)*);

            const SPLIT: Option<usize> = first_some(&[$($T::SPLIT),*]);
            const WRITES_BACK: bool = false $(| $T::WRITES_BACK)*;
            const INTERLEAVED: usize = 0 $(+ $T::INTERLEAVED)*;
            const BLENDS: bool = true $(& $T::BLENDS)*;

            #[inline(always)]
            unsafe fn item<'a>(state: &mut Self::State, spot: Spot) -> Self::Item<'a> {
                // SAFETY: the entity matches and has no other item, and `assert_sound` keeps the elements apart.
                unsafe { ($($T::item(&mut state.$field, spot),)*) }
            }

            #[inline(always)]
            #[allow(non_snake_case, clippy::too_many_arguments, reason = "a parameter per element")]
            unsafe fn hand_over<'a, const LENT: bool, T>(
                state: &mut Self::State,
                spot: Spot,
                room: *mut Self::Room,
                visit: impl FnOnce(Self::Item<'a>) -> T,
            ) -> T {
                // Only a function's own parameters are known not to alias, and only the code generator keeps that
                // knowledge as it inlines. The call through a pointer leaves the inlining to it.
                #[inline(always)]
                fn spread<T, Visit: FnOnce(($($T,)*)) -> T, $($T),*>(visit: Visit, $($T: $T),*) -> T {
                    visit(($($T,)*))
                }

                // An element at a time: a pair that `lent` returned would keep the room in memory for too many passes.
                // SAFETY: as in `item` and `lent`.
                $(let $T = unsafe {
                    if LENT { $T::lent(&mut state.$field, spot, &raw mut (*room).$field) } else { $T::item(&mut state.$field, spot) }
                };)*
                if cfg!(debug_assertions) {
                    return visit(($($T,)*));
                }
                let spread: fn(_, $($T::Item<'a>),*) -> T = spread;
                spread(visit, $($T),*)
            }

            #[inline(always)]
            unsafe fn shared<'w, 'a>(state: &mut Self::State, spot: Spot) -> Self::Shared<'w, 'a> {
                // SAFETY: the entity matches, and has only shared items.
                unsafe { ($($T::shared(&mut state.$field, spot),)*) }
            }

            #[inline(always)]
            unsafe fn copy_out(state: &mut Self::State, spot: Spot, room: *mut Self::Room) {
                // SAFETY: the contract holds for each element, which has its own part of the room.
                unsafe { $($T::copy_out(&mut state.$field, spot, &raw mut (*room).$field);)* }
            }

            #[inline(always)]
            unsafe fn lent<'a>(state: &mut Self::State, spot: Spot, room: *mut Self::Room) -> Self::Item<'a> {
                // SAFETY: as in `item` and `copy_out`.
                unsafe { ($($T::lent(&mut state.$field, spot, &raw mut (*room).$field),)*) }
            }

            #[inline(always)]
            unsafe fn write_back(state: &mut Self::State, spot: Spot, room: *mut Self::Room) {
                // SAFETY: as in `copy_out`.
                unsafe { $($T::write_back(&mut state.$field, spot, &raw mut (*room).$field);)* }
            }

            #[inline(always)]
            unsafe fn lent_shared<'a>(state: &mut Self::State, spot: Spot, room: *mut Self::Room) -> Self::Shared<'a, 'a> {
                // SAFETY: as in `shared` and `copy_out`.
                unsafe { ($($T::lent_shared(&mut state.$field, spot, &raw mut (*room).$field),)*) }
            }

            #[inline(always)]
            unsafe fn is_alone(state: &mut Self::State, word: usize, bits: Word) -> bool {
                // SAFETY: the state is current, and the word is in bounds and ascends.
                unsafe { true $(&& $T::is_alone(&mut state.$field, word, bits))* }
            }

            #[inline(always)]
            unsafe fn swap_written(state: &mut Self::State, starts: &mut core::slice::IterMut<'_, *mut u8>) {
                // SAFETY: the contract holds for each element.
                unsafe { $($T::swap_written(&mut state.$field, starts);)* }
            }
        }

        // SAFETY: it yields nothing to write through.
        unsafe impl<$($T: ReadOnly),*> ReadOnly for ($($T,)*) {}

        impl<R: Declared, $($T: Chunked<R>),*> Chunked<R> for ($($T,)*) {
            type Slices<'a> = ($($T::Slices<'a>,)*);

            #[inline(always)]
            unsafe fn adjacent(state: &Self::State, index: usize, mut len: usize) -> usize {
                // SAFETY: the entities match.
                unsafe { $(len = $T::adjacent(&state.$field, index, len);)* }
                len
            }

            #[inline(always)]
            unsafe fn slices<'a>(state: &mut Self::State, index: usize, len: usize) -> Self::Slices<'a> {
                // SAFETY: the entities match and have no other items, and `assert_sound` keeps the elements apart.
                unsafe { ($($T::slices(&mut state.$field, index, len),)*) }
            }
        }

        // SAFETY: it only chooses entities.
        unsafe impl<R: Declared, $($T: Filter<R>),*> Filter<R> for ($($T,)*) {
            type And<Next: Filter<R>> = extended!(Next; $($T)*);

            const IS_EMPTY: bool = true $(& $T::IS_EMPTY)*;
        }

        impl<R: Declared, $($T: Filter<R>),*> Alternatives<R> for ($($T,)*) {
            #[inline(always)]
            unsafe fn any_word(state: &mut Self::State, word: usize) -> Word {
                // SAFETY: the state is current, and the word is in bounds and ascends.
                unsafe { 0 $(| $T::word(&mut state.$field, word))* }
            }

            #[inline(always)]
            unsafe fn any_holds(state: &mut Self::State, index: usize) -> bool {
                // SAFETY: the state is current, and the index is in bounds and ascends.
                unsafe { false $(|| $T::holds(&mut state.$field, index))* }
            }

            #[inline(always)]
            unsafe fn any_refine(state: &mut Self::State, word: usize, bits: Word) -> Word {
                // SAFETY: the state is current, and each alternative gets only the entities that it matches.
                unsafe {
                    0 $(| {
                        let own = bits & $T::word(&mut state.$field, word);
                        $T::refine(&mut state.$field, word, own)
                    })*
                }
            }
        }
    };
}

each_tuple!(tuple);
