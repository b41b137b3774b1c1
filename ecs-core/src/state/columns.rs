//! The seam: the only code that reaches into a storage, outside a view.
//!
//! Every value that is added, replaced or removed passes through here, and is reported to its tracker, to the
//! advisor's counters and to its hooks. Hooks come last, when the change is complete, so one that panics breaks nothing.
//! The seam keeps the presence invariant of `storage`, and that only live entities have values, but see `Destroyer`.

use core::mem::{ManuallyDrop, needs_drop};
use core::ptr;

use super::{Core, RawOf};
use crate::base::entity::{Allocator, Entity};
use crate::base::error::{Error, Rejected};
use crate::base::mask::{Spot, Word, ones};
use crate::base::memory::Layout;
use crate::declare::{Cause, ComponentOf, Declared, HookCall, RunHooks};
use crate::storage::tracking::Tracker;
use crate::storage::{Held, RawStorage, Storage};

/// A value above this size is moved only in functions of their own, so that a call takes no stack for it unless the
/// entity has one.
const LARGE: usize = 1024;

/// Reading.
impl<R: Declared> Core<R> {
    /// A value, under any strategy.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn peek<T: ComponentOf<R>>(&self, index: usize) -> Option<Held<'_, RawOf<R, T>>> {
        assert!(index < R::Layout::CAPACITY);
        // SAFETY: the index was just checked, and the value is borrowed with `self`.
        unsafe { Held::find(&mut Self::raw_storage::<T>(self), index) }
    }

    /// Only for the calls that `assert_whole`: it panics under `Split`.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn value<T: ComponentOf<R>>(&self, index: usize) -> Option<&T> {
        assert!(index < R::Layout::CAPACITY);
        // SAFETY: the index was just checked, and the value is borrowed with `self`.
        unsafe { Self::raw_storage::<T>(self).find(index).map(|value| &*value) }
    }

    /// Shows a value to a closure.
    #[inline(always)]
    pub(crate) fn lend<T: ComponentOf<R>, U>(&self, index: usize, look: impl FnOnce(&T) -> U) -> Option<U> {
        self.peek::<T>(index).as_deref().map(look)
    }

    /// Like `value`, and marks it as changed.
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

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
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
    #[inline]
    pub(crate) fn values_in<T: ComponentOf<R>>(&self, word: usize) -> impl Iterator<Item = Held<'_, RawOf<R, T>>> {
        assert!(word < R::Layout::WORDS);
        // SAFETY: the word was just checked, and the storage is borrowed with `self`.
        unsafe { Held::all_in(Self::raw_storage::<T>(self), word) }
    }
}

/// Adding and replacing.
impl<R: Declared> Core<R> {
    /// Gives a `T` to an entity, in place of any that it has.
    #[cfg(feature = "serde")]
    #[inline]
    pub(crate) fn set<T: ComponentOf<R>>(&mut self, entity: Entity, value: T) -> Result<(), Error> {
        let index = self.accepting::<T>(entity)?;
        // SAFETY: `accepting` found the entity alive, and room.
        unsafe { self.put(index, value) };
        Ok(())
    }

    /// Gives a `T` to an entity and returns it, for the calls that `assert_whole`.
    #[inline(always)]
    pub(crate) fn add<T: ComponentOf<R>>(&mut self, entity: Entity, value: T) -> Result<&mut T, Rejected<T>> {
        assert!(!<RawOf<R, T>>::SPLIT);
        match self.accepting::<T>(entity) {
            // SAFETY: `accepting` found the entity alive, and room. The value has an address, borrowed with `self`.
            Ok(index) => Ok(unsafe { &mut *self.put(index, value).0 }),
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
        assert!(!<RawOf<R, T>>::SPLIT);
        let index = self.accepting::<T>(entity)?;
        if self.holds::<T>(index) {
            return self.value_mut(index).ok_or(Error::Dead { entity });
        }
        // SAFETY: the entity is alive, has no `T` and has room for one, and `make` cannot reach the registry.
        Ok(unsafe { &mut *self.give(index, make()) })
    }

    /// Gives a `T` to an entity, and returns its address, unless it is split, with the value that it replaces.
    ///
    /// # Safety
    ///
    /// The entity at `index` is alive, and `room_for` accepts it.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) unsafe fn put<T: ComponentOf<R>>(&mut self, index: usize, value: T) -> (*mut T, Option<T>) {
        profile!(self.count_replace::<T>(index));
        let now = self.clock.now();
        let column = self.column_mut::<T>();
        // SAFETY: a live entity's index is below the capacity. If it has no `T`, `room_for` found room for a new one.
        let (held, old) = unsafe {
            let mut raw = T::Storage::raw(ptr::from_mut(&mut column.storage));
            if const { <RawOf<R, T>>::SPLIT } {
                if !raw.holds(index) {
                    return (self.give(index, value), None);
                }
                let old = ManuallyDrop::into_inner(raw.copy(Spot::of(index)));
                raw.store(Spot::of(index), &*ManuallyDrop::new(value));
                (ptr::null_mut(), old)
            } else {
                let Some(held) = raw.find(index) else { return (self.give(index, value), None) };
                (held, held.replace(value))
            }
        };
        column.tracker.record_changed(index, now);
        if const { !Self::is_hooked::<T>() } {
            return (held, Some(old));
        }
        self.run_remove_hooks(index, &old);
        (self.run_add_hooks(index, Cause::Change), Some(old))
    }

    /// Gives a `T` to an entity that has none.
    ///
    /// # Safety
    ///
    /// As for `attach`.
    #[inline(always)]
    pub(crate) unsafe fn give<T: ComponentOf<R>>(&mut self, index: usize, value: T) -> *mut T {
        // SAFETY: the entity is alive and has no `T`, and the storage has room.
        unsafe {
            if const { !Self::is_hooked::<T>() } {
                return self.attach(index, value);
            }
            self.attach(index, value);
        }
        self.run_add_hooks(index, Cause::Change)
    }

    /// Like `give`, but runs no hook.
    ///
    /// # Safety
    ///
    /// The entity at `index` is alive and has no `T`, and the storage has room.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) unsafe fn attach<T: ComponentOf<R>>(&mut self, index: usize, value: T) -> *mut T {
        self.added::<T>(index);
        // SAFETY: there is room, and a live entity's index is below the capacity. It is not held.
        unsafe { self.column_mut::<T>().storage.insert(index, value) }
    }

    /// Stores a value of a batch, which may stay unclaimed until `commit`. Neither runs a hook.
    ///
    /// # Safety
    ///
    /// The index is below the capacity and has no `T`, and the storage has room.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) unsafe fn stage<T: ComponentOf<R>>(&mut self, spot: Spot, value: T) {
        // SAFETY: there is room, and the index is in bounds and not held.
        unsafe { self.column_mut::<T>().storage.stage(spot, value) };
    }

    /// Claims the values of one word of a batch.
    ///
    /// # Safety
    ///
    /// Each index in `bits` is alive, and has a `T` that was staged and not yet committed.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) unsafe fn commit<T: ComponentOf<R>>(&mut self, word: usize, bits: Word) {
        // SAFETY: each index was staged, and is committed once.
        unsafe { self.column_mut::<T>().storage.commit(word, bits) };
        if R::Layout::WIDE || T::Tracker::TRACKS || cfg!(feature = "profile") {
            for index in ones(word, bits) {
                self.added::<T>(index);
            }
        }
    }

    /// Notes a new value everywhere but in its storage.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn added<T: ComponentOf<R>>(&mut self, index: usize) {
        profile!(self.count_add::<T>(index));
        let now = self.clock.now();
        self.entities.join_bands(index, Self::band_of::<T>());
        self.column_mut::<T>().tracker.record_added(index, now);
    }
}

/// Removing.
impl<R: Declared> Core<R> {
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn detach<T: ComponentOf<R>>(&mut self, index: usize) -> Option<T> {
        profile!(self.count_remove::<T>(index));
        let value = self.column_mut::<T>().storage.remove(index)?;
        if const { T::Tracker::TRACKS || Self::is_hooked::<T>() } {
            self.removed(index, &value);
        }
        Some(value)
    }

    /// Tells the tracker and the hooks of a value that has left its storage.
    #[inline(always)]
    fn removed<T: ComponentOf<R>>(&mut self, index: usize, value: &T) {
        if T::Tracker::TRACKS {
            let (column, entities) = self.split::<T>();
            column.tracker.record_removed(entities.entity_at(index));
        }
        if const { Self::is_hooked::<T>() } {
            self.run_remove_hooks(index, value);
        }
    }

    /// Drops the `T` of a live entity that is being destroyed, if it has one.
    ///
    /// # Safety
    ///
    /// Until `sweep`, nothing uses the value and only `lift` changes the column. The entity dies before user code can lift
    /// another, and before `sweep` unless it was the last.
    #[inline(always)]
    pub(super) unsafe fn lift<T: ComponentOf<R>>(&mut self, index: usize) {
        profile!(self.count_remove::<T>(index));
        if size_of::<T>() <= LARGE || self.holds::<T>(index) {
            // SAFETY: the caller's promise is the same.
            unsafe { self.lift_out_of_line::<T>(index) };
        }
    }

    #[inline(never)]
    unsafe fn lift_out_of_line<T: ComponentOf<R>>(&mut self, index: usize) {
        // SAFETY: the promise is that of `lift`. Hooks reach no column.
        if let Some(value) = unsafe { self.column_mut::<T>().storage.lift(index) } {
            self.removed(index, &value);
        }
    }

    /// Gives up the indices that `lift` has left.
    pub(super) fn sweep<T: ComponentOf<R>>(&mut self) {
        let (column, entities) = self.split::<T>();
        column.storage.sweep(|index| !entities.is_alive(index));
    }

    /// Drops an entity's `T`, if it has one.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn discard<T: ComponentOf<R>>(&mut self, index: usize) {
        if const { size_of::<T>() > LARGE } {
            if self.holds::<T>(index) {
                self.discard_large::<T>(index);
            }
            return;
        }
        if const { T::Tracker::TRACKS || Self::is_hooked::<T>() } {
            return drop(self.detach::<T>(index));
        }
        profile!(self.count_remove::<T>(index));
        self.column_mut::<T>().storage.discard(index);
    }

    #[inline(never)]
    fn discard_large<T: ComponentOf<R>>(&mut self, index: usize) {
        drop(self.detach::<T>(index));
    }

    /// Undoes an `attach` that nothing has heard of.
    pub(crate) fn revoke<T: ComponentOf<R>>(&mut self, index: usize) {
        profile!(self.count_remove::<T>(index));
        self.column_mut::<T>().storage.discard(index);
    }

    /// Takes out each `T` that `pick` chooses, in ascending index, and records the removals. Under `Sparse` one pass
    /// does what would be a shift for each.
    #[inline(never)]
    pub(crate) fn remove_where<T: ComponentOf<R>>(
        &mut self,
        runs_hooks: bool,
        pick: impl Fn(&Allocator<R::Layout>, usize) -> bool,
        mut take: impl FnMut(usize, T),
    ) {
        let this = ptr::from_mut(self);
        // SAFETY: they are different fields of the core, and hooks reach neither, but to read the entities.
        let (column, entities) = unsafe { (&mut *Self::raw_column::<T>(this), &(*this).entities) };
        let take = |index, value| {
            // SAFETY: the counters are another field.
            profile!(unsafe { &mut (*this).usages }[T::ID].remove());
            column.tracker.record_removed(entities.entity_at(index));
            if const { Self::is_hooked::<T>() } && runs_hooks {
                // SAFETY: no resource or event is borrowed, and the value is no longer in the core.
                unsafe { Self::run_hooks(this, T::HOOKS.on_remove, index, &value, Cause::Change) };
            }
            take(index, value);
        };
        // SAFETY: the allocator's words are within the layout's.
        unsafe { column.storage.drain(entities.words(), |index| pick(entities, index), take) };
    }

    /// Whether removing a `T` runs the user's code.
    #[inline(always)]
    pub(crate) const fn is_observed<T: ComponentOf<R>>() -> bool {
        const { needs_drop::<T>() || Self::is_hooked::<T>() }
    }

    /// Removes the `T` of some entities of a word, unless it `is_observed`.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn discard_word<T: ComponentOf<R>>(&mut self, word: usize, bits: Word) {
        if const { Self::is_observed::<T>() } {
            return assert!(self.holders::<T>(word) & bits == 0);
        }
        if const { size_of::<T>() > LARGE } {
            return ones(word, bits & self.holders::<T>(word)).for_each(|index| self.discard_large::<T>(index));
        }
        if const { T::Tracker::TRACKS || cfg!(feature = "profile") } {
            for index in ones(word, bits & self.holders::<T>(word)) {
                profile!(self.count_remove::<T>(index));
                let (column, entities) = self.split::<T>();
                column.tracker.record_removed(entities.entity_at(index));
            }
        }
        self.column_mut::<T>().storage.forget_word(word, bits);
    }

    /// Drops every `T` in ascending index, and if `RECORD`, records the removals and runs their hooks.
    pub(crate) fn remove_all<T: ComponentOf<R>, const RECORD: bool>(&mut self) {
        if const { size_of::<T>() > LARGE } && self.count::<T>() == 0 {
            return;
        }
        if const { RECORD && Self::is_hooked::<T>() } {
            return self.remove_where::<T>(true, |_, _| true, |_, _| {});
        }
        profile!(self.count_emptying::<T>(RECORD));
        let (column, entities) = self.split::<T>();
        if const { !(needs_drop::<T>() || RECORD && T::Tracker::TRACKS) } {
            // SAFETY: only live entities have components, and the allocator's words cover them.
            return unsafe { column.storage.reset(entities.words()) };
        }
        let take = |index, _value| {
            if RECORD {
                column.tracker.record_removed(entities.entity_at(index));
            }
        };
        // SAFETY: the allocator's words are within the layout's.
        unsafe { column.storage.drain(entities.words(), |_| true, take) };
    }
}

/// Hooks.
impl<R: Declared> Core<R> {
    #[inline(always)]
    pub(crate) const fn is_hooked<T: ComponentOf<R>>() -> bool {
        const { T::HOOKS.any }
    }

    /// Runs the `on_add` hooks of the value at `index`, and returns its address unless it is split.
    #[inline]
    pub(crate) fn run_add_hooks<T: ComponentOf<R>>(&mut self, index: usize, cause: Cause) -> *mut T {
        self.run_hooks_in_place(T::HOOKS.on_add, index, cause)
    }

    /// Runs hooks on a value that is still in its storage, and returns its address unless it is split.
    #[inline]
    pub(crate) fn run_hooks_in_place<T: ComponentOf<R>>(
        &mut self,
        hooks: RunHooks<R, T>,
        index: usize,
        cause: Cause,
    ) -> *mut T {
        assert!(self.holds::<T>(index));
        let this = ptr::from_mut(self);
        // SAFETY: the value was just found. It is reached from the same pointer as all that the hooks reach.
        unsafe {
            let mut raw = Self::raw_storage::<T>(this);
            raw.lend(Spot::of(index), |value| Self::run_hooks(this, hooks, index, value, cause));
            if const { <RawOf<R, T>>::SPLIT } { ptr::null_mut() } else { raw.value(index) }
        }
    }

    /// Runs the `on_remove` hooks of a value that has just left the entity at `index`.
    #[inline]
    fn run_remove_hooks<T: ComponentOf<R>>(&mut self, index: usize, value: &T) {
        // SAFETY: the core is borrowed exclusively, and the value is no longer in it.
        unsafe { Self::run_hooks(self, T::HOOKS.on_remove, index, value, Cause::Change) };
    }

    /// # Safety
    ///
    /// `this` may be written, and nothing borrows a resource or an event, or writes the entities or the clock.
    #[inline(always)]
    unsafe fn run_hooks<T>(this: *mut Self, hooks: RunHooks<R, T>, index: usize, value: &T, cause: Cause) {
        // SAFETY: the core is live, and nothing writes its allocator.
        let entity = unsafe { (*this).entities.entity_at(index) };
        let registry = this.wrapping_byte_sub(R::CORE_OFFSET).cast();
        hooks(&mut HookCall { registry, entity, value, cause });
    }
}

/// Copying.
impl<R: Declared> Core<R> {
    /// Takes clones of the values of a registry whose entities this one has just been given.
    pub(crate) fn clone_column<T: ComponentOf<R> + Clone>(&mut self, source: &Self) {
        assert!(self.entities.len() == source.entities.len() && self.count::<T>() == 0, "a copy starts out empty");
        profile!(self.count_copy::<T>(source));
        let words = source.entities.words();
        let (target, source) = (self.column_mut::<T>(), source.column::<T>());
        target.tracker.copy_from(&source.tracker, words);
        if const { size_of::<T>() > LARGE } && source.storage.count(words) == 0 {
            return;
        }
        // SAFETY: the column is empty, the words cover the source's entities, and `ABILITIES` are true.
        unsafe {
            if const { T::ABILITIES.copy } {
                target.storage.fill_bitwise(&source.storage, words);
            } else {
                target.storage.fill_from(&source.storage, words);
            }
        }
    }
}
