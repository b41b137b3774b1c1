//! A registry's state, and the way from a type to its part of it.

use core::marker::PhantomData;
use core::ptr;

#[cfg(feature = "alloc")]
use super::lineage::Lineage;
#[cfg(feature = "alloc")]
use super::progress::Schedules;
use super::{CommandQueue, Side, Slot};
use crate::base::entity::{Allocator, Vacancies};
use crate::base::memory::{Blank, Owner, blank_struct, zeroed};
use crate::base::queue::Ring;
use crate::base::unwind::empty_despite_panic;
use crate::declare::{ComponentOf, Declared, EventOf, ResourceOf};
use crate::storage::Storage;
use crate::storage::tracking::{Clock, Tracker};

/// All that a registry keeps for one component.
pub struct Column<S, K> {
    pub(crate) storage: S,
    pub(crate) tracker: K,
}

blank_struct!([S: Storage, K: Tracker] Column<S, K> { storage, tracker });

/// The column of a component.
pub type ColumnOf<R, T> = Column<<T as ComponentOf<R>>::Storage, <T as ComponentOf<R>>::Tracker>;
pub type RawOf<R, T> = <<T as ComponentOf<R>>::Storage as Storage>::Raw;
/// The queue of an event.
pub type RingOf<R, T> = Ring<T, <T as EventOf<R>>::Store>;

/// The one field of a registry's struct. Only live entities have components.
pub struct Core<R: Declared> {
    pub(crate) entities: Allocator<R::Layout>,
    pub(crate) vacancies: Vacancies<R::Layout>,
    pub(crate) clock: Clock,
    pub(super) stamps: R::ResourceStamps,
    pub(crate) commands: CommandQueue<R>,
    #[cfg(feature = "alloc")]
    pub(crate) schedules: Schedules,
    #[cfg(feature = "alloc")]
    pub(crate) lineage: Lineage,
    pub(crate) side: Side<R>,
    #[cfg(feature = "profile")]
    pub(crate) usages: crate::declare::Usages<R>,
    columns: R::Columns,
}

#[inline(always)]
pub const fn core_ptr<R: Declared>(registry: *mut R) -> *mut Core<R> {
    registry.wrapping_byte_add(R::CORE_OFFSET).cast()
}

#[inline(always)]
pub fn core_of<R: Declared>(registry: &R) -> &Core<R> {
    // SAFETY: `Declared` promises an aligned core at that offset.
    unsafe { &*core_ptr(ptr::from_ref(registry).cast_mut()) }
}

#[inline(always)]
pub fn core_mut<R: Declared>(registry: &mut R) -> &mut Core<R> {
    // SAFETY: `Declared` promises an aligned core at that offset.
    unsafe { &mut *core_ptr(registry) }
}

/// Defines the pointer, shared and exclusive accessors for one kind of field in `R::Columns`.
macro_rules! accessors {
    ($raw:ident, $shared:ident, $exclusive:ident: $bound:ident => $field:ty) => {
        /// Finds the field without borrowing the others. It may be written if `this` may.
        ///
        /// # Safety
        ///
        /// `this` points at a live core.
        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        pub(crate) unsafe fn $raw<T: $bound<R>>(this: *const Self) -> *mut $field {
            // SAFETY: the `Has` traits promise a field of this type at that offset.
            unsafe { (&raw const (*this).columns).byte_add(<T as $bound<R>>::OFFSET) as *mut $field }
        }

        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        pub(crate) fn $shared<T: $bound<R>>(&self) -> &$field {
            // SAFETY: the field is part of `self`.
            unsafe { &*Self::$raw::<T>(self) }
        }

        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        pub(crate) fn $exclusive<T: $bound<R>>(&mut self) -> &mut $field {
            // SAFETY: the field is part of `self`.
            unsafe { &mut *Self::$raw::<T>(ptr::from_mut(self)) }
        }
    };
}

impl<R: Declared> Core<R> {
    /// A registry with no entities.
    pub fn on_heap(columns: R::Columns) -> Self {
        let owner = &Owner { registry: R::DECLARATION.name, item: None };
        Self {
            entities: Blank::blank_for(owner),
            vacancies: Blank::blank_for(owner),
            clock: Clock::START,
            stamps: Blank::blank_for(owner),
            commands: Blank::blank_for(owner),
            #[cfg(feature = "alloc")]
            schedules: Schedules::NONE,
            #[cfg(feature = "alloc")]
            lineage: Lineage::new(),
            side: Blank::blank_for(owner),
            #[cfg(feature = "profile")]
            usages: Blank::blank_for(owner),
            columns,
        }
    }

    /// A registry with no entities, under `memory: Inline`.
    pub const fn inline(columns: R::Columns) -> Self {
        Self {
            entities: zeroed(),
            vacancies: zeroed(),
            clock: Clock::START,
            stamps: zeroed(),
            commands: zeroed(),
            #[cfg(feature = "alloc")]
            schedules: Schedules::NONE,
            #[cfg(feature = "alloc")]
            lineage: Lineage::new(),
            side: zeroed(),
            #[cfg(feature = "profile")]
            usages: zeroed(),
            columns,
        }
    }

    accessors!(raw_column, column, column_mut: ComponentOf => ColumnOf<R, T>);
    accessors!(raw_slot, slot, slot_mut: ResourceOf => Slot<T>);
    accessors!(raw_ring, ring, ring_mut: EventOf => RingOf<R, T>);

    /// A column to change, beside the entities.
    #[inline(always)]
    pub(crate) fn split<T: ComponentOf<R>>(&mut self) -> (&mut ColumnOf<R, T>, &Allocator<R::Layout>) {
        let this = ptr::from_mut(self);
        // SAFETY: they are different fields of `self`.
        unsafe { (&mut *Self::raw_column::<T>(this), &(*this).entities) }
    }

    /// A storage as a view reads it. Its values may be written if `this` may.
    ///
    /// # Safety
    ///
    /// `this` points at a live core.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) unsafe fn raw_storage<T: ComponentOf<R>>(this: *const Self) -> RawOf<R, T> {
        // SAFETY: the core is live, so its column is.
        unsafe { T::Storage::raw(&raw const (*Self::raw_column::<T>(this)).storage) }
    }

    /// A tracker, found without borrowing it.
    ///
    /// # Safety
    ///
    /// `this` points at a live core.
    #[inline(always)]
    pub(crate) unsafe fn raw_tracker<T: ComponentOf<R>>(this: *const Self) -> *const T::Tracker {
        // SAFETY: the core is live, so its column is.
        unsafe { &raw const (*Self::raw_column::<T>(this)).tracker }
    }
}

impl<R: Declared> Drop for Core<R> {
    fn drop(&mut self) {
        empty_despite_panic(self, |core| {
            core.abandon_commands();
            core.drop_components();
        });
    }
}

/// The storage of the component `T`. It can read and change values, but not add or remove them. Disabled entities are
/// included.
#[repr(C)]
pub struct Values<R: Declared, T> {
    pub(crate) core: Core<R>,
    component: PhantomData<fn(T) -> T>,
    /// Makes it unsized, or `mem::swap` of two storages would swap the whole registries.
    tail: [()],
}

impl<R: Declared, T> Values<R, T> {
    pub(crate) fn of(core: &Core<R>) -> &Self {
        // SAFETY: the struct starts with the core, and its other fields take no room.
        unsafe { &*(ptr::slice_from_raw_parts(ptr::from_ref(core), 0) as *const Self) }
    }

    pub(crate) fn of_mut(core: &mut Core<R>) -> &mut Self {
        // SAFETY: as in `of`.
        unsafe { &mut *(ptr::slice_from_raw_parts_mut(ptr::from_mut(core), 0) as *mut Self) }
    }
}
