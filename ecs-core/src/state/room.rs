//! Whether there is room for a component.

use super::Core;
use crate::base::entity::Entity;
use crate::base::error::Error;
use crate::base::memory::Layout;
use crate::base::strategy::slots;
use crate::declare::{ComponentOf, Declared};
use crate::storage::Storage;

impl<R: Declared> Core<R> {
    /// The bit that stands for `T`, and for its neighbours in the declaration, in an entity's bands.
    #[inline(always)]
    pub(crate) const fn band_of<T: ComponentOf<R>>() -> u32 {
        const { 1 << (T::ID / R::DECLARATION.strategies.len().div_ceil(u32::BITS as usize)) }
    }

    #[inline(always)]
    pub(crate) fn live(&self, entity: Entity) -> Result<usize, Error> {
        self.entities.index_of(entity).ok_or(Error::Dead { entity })
    }

    pub(crate) fn count<T: ComponentOf<R>>(&self) -> usize {
        self.column::<T>().storage.count(self.entities.words())
    }

    /// Whether the entity at `index`, or with `None` a new one, can be given a `T`.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn room_for<T: ComponentOf<R>>(&self, index: Option<usize>) -> Result<(), Error> {
        if self.column::<T>().storage.has_room() || matches!(index, Some(index) if self.holds::<T>(index)) {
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

    /// The index of a live entity that can be given a `T`.
    #[inline(always)]
    pub(super) fn accepting<T: ComponentOf<R>>(&self, entity: Entity) -> Result<usize, Error> {
        let index = self.live(entity)?;
        self.room_for::<T>(Some(index)).map(|()| index)
    }
}
