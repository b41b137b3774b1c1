//! The values of one component for some entities of one word: checked together, stored one by one, claimed together.

use serde::de::DeserializeOwned;

use crate::base::entity::Entity;
use crate::base::error::Error;
use crate::base::mask::{BITS, Spot, Word, bit, ones};
use crate::declare::{ComponentOf, Declared};
use crate::features::save::error::Fault;
use crate::features::save::{LoadsContents, SerdeVisitor};
use crate::state::Core;
use crate::storage::tracking::Tracker;

/// What a batch needs of a component's type.
pub struct Target<R: Declared> {
    pub id: usize,
    holders: fn(&Core<R>, usize) -> Word,
    commit: unsafe fn(&mut Core<R>, usize, Word),
}

/// Shows the id of each component that the entity at `index` has been given.
pub fn components_at<R: LoadsContents>(core: &Core<R>, index: usize, visit: &mut dyn FnMut(usize)) {
    for id in R::DECLARATION.components() {
        if let Some(pick) = R::pick_component(id)
            && (pick(Targeting).holders)(core, index / BITS) & bit(index) != 0
        {
            visit(id);
        }
    }
}

pub struct Targeting;

impl<R: Declared> SerdeVisitor<R> for Targeting {
    type Output = Target<R>;

    fn loaded_component<T: ComponentOf<R> + DeserializeOwned>(self) -> Target<R> {
        Target {
            id: T::ID,
            holders: Core::holders::<T>,
            commit: if const { T::Tracker::TRACKS } { commit_tracked::<R, T> } else { Core::commit::<T> },
        }
    }
}

/// Keeps the stamps, which the save may have given already. The loader fills in the others at the end.
///
/// # Safety
///
/// As for `Core::commit`.
unsafe fn commit_tracked<R: Declared, T: ComponentOf<R>>(core: &mut Core<R>, word: usize, bits: Word) {
    let mut stamps = [[0; 2]; BITS];
    ones(word, bits).for_each(|index| stamps[index % BITS] = core.column::<T>().tracker.stamps(index));
    // SAFETY: the caller's promise is the same.
    unsafe { core.commit::<T>(word, bits) };
    ones(word, bits).for_each(|index| core.column_mut::<T>().tracker.set_stamps(index, stamps[index % BITS]));
}

pub struct Batch<'a, R: Declared> {
    core: &'a mut Core<R>,
    target: &'a Target<R>,
    word: usize,
    /// Live entities that had no value. Those that are not in `left` now have one staged.
    bits: Word,
    left: Word,
    refused: Option<Error>,
}

impl<'a, R: Declared> Batch<'a, R> {
    /// Checks that these entities are alive and have no value yet.
    #[inline]
    pub fn new(core: &'a mut Core<R>, target: &'a Target<R>, word: usize, bits: Word) -> Result<Self, Fault> {
        let first = |bits: Word| word as u64 * BITS as u64 + u64::from(bits.trailing_zeros());
        if word >= core.entities.words() {
            return Err(Fault::Vacant(first(bits)));
        }
        match (bits & !core.entities.alive_in(word), bits & (target.holders)(core, word)) {
            (0, 0) => Ok(Self { core, target, word, bits, left: bits, refused: None }),
            (0, repeated) => {
                let entity = core.entities.entity_at(first(repeated) as usize);
                Err(Fault::RepeatedEntity(entity, entity))
            }
            (dead, _) => Err(Fault::Vacant(first(dead))),
        }
    }

    #[inline]
    pub fn wants_more(&self) -> bool {
        self.left != 0
    }

    /// The entity that is next to get a value.
    pub fn next_entity(&self) -> Option<Entity> {
        ones(self.word, self.left).next().map(|index| self.core.entities.entity_at(index))
    }

    /// Gives a value to the next entity. If the storage is full, the batch wants no more.
    #[inline]
    pub fn push<T: ComponentOf<R>>(&mut self, value: T) {
        if T::ID != self.target.id || self.left == 0 {
            unreachable!();
        }
        if let Err(error) = self.core.room_for::<T>(None) {
            return self.refuse(error);
        }
        let spot = Spot { base: self.word * BITS, offset: self.left.trailing_zeros() as usize };
        // SAFETY: there is room, and an entity in `left` is alive and has no value of the target's type, which is `T`.
        unsafe { self.core.stage(spot, value) };
        self.left &= self.left - 1;
    }

    #[cold]
    fn refuse(&mut self, error: Error) {
        (self.bits, self.left, self.refused) = (self.bits & !self.left, 0, Some(error));
    }

    /// Claims the values, and tells whether all had room.
    #[inline]
    pub fn finish(self) -> Result<(), Fault> {
        self.refused.map_or(Ok(()), |error| Err(Fault::Refused(error)))
    }
}

/// Claims the values after an error or a panic too, so that they drop with the registry.
impl<R: Declared> Drop for Batch<'_, R> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: `push` staged a value of the target's type for each of these live entities, and this runs once.
        unsafe { (self.target.commit)(self.core, self.word, self.bits & !self.left) };
    }
}
