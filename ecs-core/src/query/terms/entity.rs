//! `Entity`.

use core::slice;

use crate::base::entity::{Allocator, Entity, Generations};
use crate::base::mask::{Mask, RawMask, Spot};
use crate::base::memory::Layout;
use crate::declare::Declared;
use crate::declare::access::Access;
use crate::declare::sets::Touch;
use crate::query::{Query, ReadOnly, Term};
use crate::state::Core;
use crate::storage::tracking::Window;

/// An [`Allocator`] as a view reads it: with no borrow and no bounds check.
#[derive(Clone, Copy)]
pub struct RawEntities {
    slots: *const i32,
    pub alive: RawMask,
    pub disabled: RawMask,
}

impl RawEntities {
    #[inline(always)]
    pub fn of<L: Layout>(entities: &Allocator<L>) -> Self {
        let (slots, alive, disabled) = entities.parts();
        // SAFETY: the masks are borrowed.
        unsafe { Self { slots: slots.as_ptr(), alive: Mask::raw(alive), disabled: Mask::raw(disabled) } }
    }

    /// # Safety
    ///
    /// The allocator is of this layout, and is live and unchanged.
    #[inline(always)]
    pub unsafe fn generations<L: Layout>(&self) -> Generations<'_> {
        // SAFETY: it has a slot for each index below the capacity.
        Generations(unsafe { slice::from_raw_parts(self.slots, L::CAPACITY) })
    }

    /// # Safety
    ///
    /// The allocator is live and unchanged, and an entity lives at `index`.
    #[inline(always)]
    pub unsafe fn entity_at(&self, index: usize) -> Entity {
        // SAFETY: a live slot holds a positive generation. With no test of it, a loop loads only those that it uses.
        Entity::new(index, unsafe { *self.slots.add(index).cast() })
    }
}

// SAFETY: it reads only the allocator, which nothing writes while a view lives.
unsafe impl<R: Declared> Term<R> for Entity {
    type State = RawEntities;
    type Touches = Touch;

    const ACCESS: Access = Access::NONE;

    #[inline(always)]
    unsafe fn state(core: *const Core<R>, _window: Window) -> RawEntities {
        // SAFETY: the core is live.
        RawEntities::of(unsafe { &(*core).entities })
    }
}

// SAFETY: its item borrows nothing.
unsafe impl<R: Declared> Query<R> for Entity {
    type Item<'a> = Entity;
    type Shared<'w, 'a> = Entity;
    type Addresses = ();
    type Room = ();

    #[inline(always)]
    unsafe fn item<'a>(state: &mut RawEntities, spot: Spot) -> Self::Item<'a> {
        // SAFETY: the entity matches, and has no other item.
        unsafe { state.entity_at(spot.index()) }
    }

    #[inline(always)]
    unsafe fn shared<'w, 'a>(state: &mut RawEntities, spot: Spot) -> Self::Shared<'w, 'a> {
        // SAFETY: the entity matches, and has only shared items.
        unsafe { state.entity_at(spot.index()) }
    }
}

// SAFETY: it yields nothing to write through.
unsafe impl ReadOnly for Entity {}
