//! Handles that name another entity of the same prefab, until it is spawned.
//!
//! Such a placeholder has a generation that no entity gets, and for its index how many nodes further on its target is.
//! So it stays true when the prefab becomes another's child.

use core::num::NonZeroU32;

use crate::base::entity::Entity;
use crate::declare::Declared;
use crate::features::blueprint::Blueprint;

const GENERATION: NonZeroU32 = NonZeroU32::new(u32::MAX - 1).unwrap();

/// What the node at one position holds to name that at another.
#[cfg(feature = "serde")]
pub fn placeholder(from: usize, to: usize) -> Entity {
    Entity::new((to as u32).wrapping_sub(from as u32) as usize, GENERATION)
}

/// The position of the node that a handle names, if it is a placeholder.
pub fn target_of(handle: Entity, from: usize) -> Option<usize> {
    (handle.generation() == GENERATION.get()).then(|| handle.index().wrapping_add(from as u32) as usize)
}

/// Replaces each handle in a blueprint's values.
pub fn map_handles<R: Declared>(values: &mut Blueprint<R>, map: &mut dyn FnMut(Entity) -> Entity) {
    each_component!(|values: &mut Blueprint<R>, map: &mut dyn FnMut(Entity) -> Entity| {
        if let (Some(map_entities), Some(value)) = (T::ABILITIES.map, values.get_mut::<T>()) {
            map_entities(value, map);
        }
    });
}
