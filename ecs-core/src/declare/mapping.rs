#[cfg(feature = "alloc")]
use alloc::{boxed::Box, vec::Vec};

use crate::base::entity::Entity;

/// A value that holds handles. For a component that is declared `#[entities]`, `append` and `duplicate` call this to
/// point its handles at the new entities.
///
/// ```
/// use ecs_registry::{MapEntities, prelude::*};
///
/// struct Patrol { posts: Vec<Entity>, leader: Option<Entity> }
///
/// impl MapEntities for Patrol {
///     fn map_entities(&mut self, map: &mut dyn FnMut(Entity) -> Entity) {
///         self.posts.map_entities(map);
///         self.leader.map_entities(map);
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not say where its handles are; implement `MapEntities` for it, or remove `#[entities]`"
)]
pub trait MapEntities {
    /// Replaces each handle in it with what `map` gives for it.
    fn map_entities(&mut self, map: &mut dyn FnMut(Entity) -> Entity);
}

/// `MapEntities::map_entities` for a `T`.
pub type MapFn<T> = fn(&mut T, &mut dyn FnMut(Entity) -> Entity);

/// The function for a component that is declared `#[entities]`.
pub const fn map_of<T: MapEntities>() -> MapFn<T> {
    T::map_entities
}

impl MapEntities for Entity {
    fn map_entities(&mut self, map: &mut dyn FnMut(Entity) -> Entity) {
        *self = map(*self);
    }
}

macro_rules! collections {
    ($($(#[$cfg:meta])? [$($generics:tt)*] $collection:ty;)*) => {$(
        $(#[$cfg])?
        impl<T: MapEntities, $($generics)*> MapEntities for $collection {
            fn map_entities(&mut self, map: &mut dyn FnMut(Entity) -> Entity) {
                self.iter_mut().for_each(|item| item.map_entities(map));
            }
        }
    )*};
}

collections! {
    [] Option<T>;
    [] [T];
    [const N: usize] [T; N];
    #[cfg(feature = "alloc")] [] Vec<T>;
}

#[cfg(feature = "alloc")]
impl<T: MapEntities + ?Sized> MapEntities for Box<T> {
    fn map_entities(&mut self, map: &mut dyn FnMut(Entity) -> Entity) {
        T::map_entities(self, map);
    }
}
