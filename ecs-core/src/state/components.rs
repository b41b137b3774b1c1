//! Getting, adding and removing one component of one entity.

use core::{mem, ptr};

use super::Core;
use crate::base::entity::Entity;
use crate::base::error::{Error, Rejected};
use crate::base::mask::Word;
use crate::base::memory::Layout;
use crate::base::strategy::slots;
use crate::declare::{ComponentOf, Declared};
use crate::storage::tracking::Tracker;
use crate::storage::{RawStorage, Storage};

impl<R: Declared> Core<R> {
    /// The bit that stands for `T`, and for its neighbours in the declaration, in an entity's groups.
    #[inline(always)]
    pub(crate) const fn group_of<T: ComponentOf<R>>() -> u32 {
        const { 1 << (T::ID / R::DECLARATION.strategies.len().div_ceil(u32::BITS as usize)) }
    }

    #[inline(always)]
    pub(crate) fn live(&self, entity: Entity) -> Result<usize, Error> {
        self.entities.index_of(entity).ok_or(Error::Dead { entity })
    }

    #[inline(always)]
    pub(crate) fn value<T: ComponentOf<R>>(&self, index: usize) -> Option<&T> {
        assert!(index < R::Layout::CAPACITY);
        // SAFETY: the index was just checked, and the value is borrowed with `self`.
        unsafe { Self::raw_storage::<T>(self).find(index).map(|value| &*value) }
    }

    /// Marks the value as changed.
    #[inline(always)]
    pub(crate) fn value_mut<T: ComponentOf<R>>(&mut self, index: usize) -> Option<&mut T> {
        assert!(index < R::Layout::CAPACITY);
        let now = self.clock.now();
        let column = self.column_mut::<T>();
        // SAFETY: the index was just checked.
        let value = unsafe { T::Storage::raw(ptr::from_mut(&mut column.storage)).find(index) }?;
        column.tracker.record_changed(index, now);
        // SAFETY: the value is borrowed with `self`.
        Some(unsafe { &mut *value })
    }

    #[inline(always)]
    pub(crate) fn holds<T: ComponentOf<R>>(&self, index: usize) -> bool {
        assert!(index < R::Layout::CAPACITY);
        // SAFETY: the index was just checked.
        unsafe { Self::raw_storage::<T>(self).holds(index) }
    }

    /// Which entities of one word have a `T`.
    #[inline]
    pub(crate) fn holders<T: ComponentOf<R>>(&self, word: usize) -> Word {
        assert!(word < R::Layout::WORDS);
        // SAFETY: the word was just checked.
        unsafe { Self::raw_storage::<T>(self).word(word) }
    }

    /// The values of one word of entities, in ascending index.
    #[cfg(feature = "serde")]
    #[inline]
    pub(crate) fn values_in<T: ComponentOf<R>>(&self, word: usize) -> impl Iterator<Item = &T> {
        // SAFETY: the storage is borrowed with `self`.
        let mut raw = unsafe { Self::raw_storage::<T>(self) };
        // SAFETY: the indices are held, and ascend.
        crate::base::mask::ones(word, self.holders::<T>(word)).map(move |index| unsafe { &*raw.value(index) })
    }

    pub(crate) fn count<T: ComponentOf<R>>(&self) -> usize {
        self.column::<T>().storage.count(self.entities.words())
    }

    /// Whether the entity at `index`, or with `None` a new one, can be given a `T`.
    #[inline(always)]
    pub(crate) fn room_for<T: ComponentOf<R>>(&self, index: Option<usize>) -> Result<(), Error> {
        if self.column::<T>().storage.has_room() || index.is_some_and(|index| self.holds::<T>(index)) {
            return Ok(());
        }
        Err(const { Self::storage_full::<T>() })
    }

    /// The most values that the storage of `T` holds.
    pub(crate) const fn limit_of<T: ComponentOf<R>>() -> usize {
        slots(R::DECLARATION.strategies[T::ID], R::Layout::CAPACITY)
    }

    pub(crate) const fn storage_full<T: ComponentOf<R>>() -> Error {
        let (component, strategy) = (R::DECLARATION.items[T::ID].name, R::DECLARATION.strategies[T::ID]);
        Error::StorageFull { component, strategy, limit: Self::limit_of::<T>() }
    }

    /// Gives a `T` to an entity that has none.
    ///
    /// # Safety
    ///
    /// The entity at `index` is alive and has no `T`, and the storage has room.
    #[inline(always)]
    pub(crate) unsafe fn attach<T: ComponentOf<R>>(&mut self, index: usize, value: T) -> &mut T {
        profile!(self.count_add::<T>(index));
        self.record_added::<T>(index);
        // SAFETY: the caller's.
        unsafe { self.column_mut::<T>().storage.insert(index, value) }
    }

    /// Notes a new value everywhere but in its storage.
    #[inline(always)]
    pub(crate) fn record_added<T: ComponentOf<R>>(&mut self, index: usize) {
        let now = self.clock.now();
        self.entities.join_groups(index, Self::group_of::<T>());
        self.column_mut::<T>().tracker.record_added(index, now);
    }

    /// Gives a `T` to an entity, and returns it with the value that it replaces.
    ///
    /// # Safety
    ///
    /// The entity at `index` is alive, and `room_for` accepts it.
    #[inline(always)]
    pub(crate) unsafe fn put<T: ComponentOf<R>>(&mut self, index: usize, value: T) -> (&mut T, Option<T>) {
        profile!(self.count_replace::<T>(index));
        match self.value_mut::<T>(index).map(ptr::from_mut) {
            // SAFETY: the pointer is a borrow of `self`, passed round the borrow checker's view of the other arm.
            Some(held) => unsafe {
                let old = mem::replace(&mut *held, value);
                (&mut *held, Some(old))
            },
            // SAFETY: the caller's, and the entity has no `T`.
            None => (unsafe { self.attach(index, value) }, None),
        }
    }

    /// The index of a live entity that can be given a `T`.
    #[inline(always)]
    fn accepting<T: ComponentOf<R>>(&self, entity: Entity) -> Result<usize, Error> {
        let index = self.live(entity)?;
        self.room_for::<T>(Some(index)).map(|()| index)
    }

    #[inline(always)]
    pub(crate) fn add<T: ComponentOf<R>>(&mut self, entity: Entity, value: T) -> Result<&mut T, Rejected<T>> {
        match self.accepting::<T>(entity) {
            // SAFETY: just checked.
            Ok(index) => Ok(unsafe { self.put(index, value) }.0),
            Err(error) => Err(Rejected { value, error }),
        }
    }

    #[inline]
    pub(crate) fn get_or_insert_with<T: ComponentOf<R>>(
        &mut self,
        entity: Entity,
        make: impl FnOnce() -> T,
    ) -> Result<&mut T, Error> {
        profile!(self.count_lookup::<T>(entity, true));
        let index = self.accepting::<T>(entity)?;
        if self.holds::<T>(index) {
            return self.value_mut(index).ok_or(Error::Dead { entity });
        }
        // SAFETY: just checked, and `make` cannot reach the registry.
        Ok(unsafe { self.attach(index, make()) })
    }

    #[inline(always)]
    pub(crate) fn detach<T: ComponentOf<R>>(&mut self, index: usize) -> Option<T> {
        profile!(self.count_remove::<T>(index));
        let (column, entities) = self.split::<T>();
        let value = column.storage.remove(index)?;
        if T::Tracker::TRACKS {
            column.tracker.record_removed(entities.entity_at(index));
        }
        Some(value)
    }

    /// Drops an entity's `T`, if it has one.
    #[inline(always)]
    pub(crate) fn discard<T: ComponentOf<R>>(&mut self, index: usize) {
        if T::Tracker::TRACKS {
            return drop(self.detach::<T>(index));
        }
        profile!(self.count_remove::<T>(index));
        self.column_mut::<T>().storage.discard(index);
    }
}
