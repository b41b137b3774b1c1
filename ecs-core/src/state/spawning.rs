//! Creating entities, and giving them bundles.

use super::{Bundle, Components, Core, Signature};
use crate::base::entity::{Entity, Kind};
use crate::base::error::{Error, Rejected};
use crate::base::mask::{BITS, Spot, Word, bit, from_bit};
use crate::base::memory::Layout;
use crate::base::unwind::finally;
use crate::declare::Declared;

impl<R: Declared> Core<R> {
    pub(crate) const FULL: Error = Error::RegistryFull { registry: R::DECLARATION.name, capacity: R::Layout::CAPACITY };

    /// How many more entities fit.
    pub(crate) fn room(&self) -> usize {
        self.vacancies.room(&self.entities)
    }

    /// What a copy of the entity at `index` is placed by.
    #[inline]
    pub(crate) fn kind_at(&self, index: usize) -> Kind<R::Layout> {
        Signature::kind(|| Signature::at(self, index))
    }

    /// Makes an entity with no components, and returns its index.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn occupy(&mut self, kind: Kind<R::Layout>) -> Option<usize> {
        let index = self.vacancies.take(kind)?;
        self.entities.occupy(index);
        profile!(self.count_spawn(index, kind));
        Some(index)
    }

    /// Makes an entity with no components, placed as one that has these.
    #[inline]
    pub(crate) fn create_for(&mut self, components: Signature<R>) -> Result<Entity, Error> {
        let index = self.occupy(Signature::kind(|| components)).ok_or(Self::FULL)?;
        Ok(self.entities.entity_at(index))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn spawn<B: Bundle<R>>(&mut self, bundle: B) -> Result<Entity, Rejected<B>> {
        if let Err(error) = bundle.fits(self, None) {
            return Err(Rejected { value: bundle, error: if self.room() == 0 { Self::FULL } else { error } });
        }
        let Some(index) = self.vacancies.take(Signature::kind(|| bundle.bundled_components())) else {
            return Err(Rejected { value: bundle, error: Self::FULL });
        };
        let entity = self.entities.occupy(index);
        profile!(self.count_spawn(index, Signature::kind(|| bundle.bundled_components())));
        // SAFETY: the entity is new, and the bundle fits.
        unsafe { bundle.fill(self, index) };
        Ok(entity)
    }

    /// Spawns under a handle that was promised to a command. If the bundle does not fit, the handle stays dead.
    #[inline]
    pub(crate) fn spawn_reserved<B: Bundle<R>>(&mut self, entity: Entity, bundle: B) -> Result<(), Error> {
        self.vacancies.fulfil();
        let index = self.entities.occupy_reserved(entity);
        profile!(self.count_spawn(index, Signature::kind(|| bundle.bundled_components())));
        bundle.fits(self, None).inspect_err(|_| self.release(index))?;
        // SAFETY: the entity is new, and the bundle fits.
        unsafe { bundle.fill(self, index) };
        Ok(())
    }

    /// Makes sure that a handle that was promised to a command never comes to life.
    pub(crate) fn cancel_reserved(&mut self, entity: Entity) {
        self.vacancies.fulfil();
        let index = self.entities.occupy_reserved(entity);
        self.release(index);
    }

    /// Spawns a word of entities at a time: their values first, then one write to each mask.
    pub(crate) fn spawn_words<B: Bundle<R> + Components<R>>(
        &mut self,
        mut bundles: impl Iterator<Item = B>,
    ) -> Result<(), Rejected<B>> {
        while let Some((word, free)) = self.vacancies.find_word(Signature::kind(Signature::<R>::of::<B>)) {
            // The guard commits the vacancies below `offset`, also if the iterator panics.
            // SAFETY: `offset` passes a vacancy only when its bundle is staged.
            let commit = |(core, offset): &mut (&mut Self, _)| unsafe { core.commit_word::<B>(word, free, *offset) };
            let mut batch = finally((&mut *self, 0), commit);
            let ((core, offset), mut left) = (&mut *batch, free);
            while left != 0 {
                *offset = left.trailing_zeros() as usize;
                let run_end = *offset + (left >> *offset).trailing_ones() as usize;
                left &= left.wrapping_add(bit(*offset));
                while *offset < run_end {
                    let Some(bundle) = bundles.next() else { return Ok(()) };
                    if let Err(error) = bundle.fits(core, None) {
                        return Err(Rejected { value: bundle, error });
                    }
                    // SAFETY: the index is a vacancy, so it has no components, and the bundle fits.
                    unsafe { bundle.stage(core, Spot { base: word * BITS, offset: *offset }) };
                    *offset += 1;
                }
            }
        }
        bundles.next().map_or(Ok(()), |value| Err(Rejected { value, error: Self::FULL }))
    }

    /// Brings to life the vacancies of a word below the offset `end`. Out of line, it leaves the guard in registers.
    ///
    /// # Safety
    ///
    /// A `B` is staged at each of them.
    #[inline(never)]
    unsafe fn commit_word<B: Components<R>>(&mut self, word: usize, free: Word, end: usize) {
        let staged = if end == BITS { free } else { free & !from_bit(end) };
        let kind = Signature::kind(Signature::<R>::of::<B>);
        profile!(crate::base::mask::ones(word, staged).for_each(|index| self.count_spawn(index, kind)));
        self.vacancies.take_word(kind, word, staged);
        self.entities.occupy_all(word, staged);
        // SAFETY: a `B` is staged at each of these indices, which are now alive.
        unsafe { B::commit(self, word, staged) };
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn insert<B: Bundle<R>>(&mut self, entity: Entity, bundle: B) -> Result<(), Rejected<B>> {
        match self.live(entity).and_then(|index| bundle.fits(self, Some(index)).map(|()| index)) {
            // SAFETY: any trailer is next in the queue, the entity is alive, and the bundle fits it.
            Ok(index) => unsafe {
                B::store_ready(bundle.make_ready(&mut self.commands, Signature::EMPTY), self, index);
            },
            Err(error) => return Err(Rejected { value: bundle, error }),
        }
        Ok(())
    }
}
