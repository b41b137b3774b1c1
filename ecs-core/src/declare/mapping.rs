#[cfg(feature = "alloc")]
use alloc::{
    boxed::Box,
    collections::{BTreeMap, BTreeSet, VecDeque},
    string::String,
    vec::Vec,
};
#[cfg(feature = "std")]
use std::{
    collections::{HashMap, HashSet},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
};

use core::time::Duration;

use crate::base::entity::Entity;

/// A value that holds handles. If a component implements this, `append`, `duplicate`, prefabs and replication call
/// it to point the handles at the new entities.
///
/// [`Entity`] implements it, and so do the standard containers of what does. In a map both keys and values must, so the
/// numbers and strings do too, and change nothing. Keys that become equal become one entry.
///
/// ```
/// use ecs_registry::prelude::*;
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

/// What `#[entities]` checks.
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
    #[cfg(feature = "alloc")] [] VecDeque<T>;
}

#[cfg(feature = "alloc")]
impl<T: MapEntities + ?Sized> MapEntities for Box<T> {
    fn map_entities(&mut self, map: &mut dyn FnMut(Entity) -> Entity) {
        T::map_entities(self, map);
    }
}

/// For the collections whose keys cannot change in place.
macro_rules! keyed {
    ($(#[$cfg:meta] [$($generics:tt)*] $collection:ty;)*) => {$(
        #[$cfg]
        impl<$($generics)*> MapEntities for $collection {
            fn map_entities(&mut self, map: &mut dyn FnMut(Entity) -> Entity) {
                let mut entries: Vec<_> = core::mem::take(self).into_iter().collect();
                entries.map_entities(map);
                self.extend(entries);
            }
        }
    )*};
}

keyed! {
    #[cfg(feature = "alloc")] [K: MapEntities + Ord] BTreeSet<K>;
    #[cfg(feature = "alloc")] [K: MapEntities + Ord, V: MapEntities] BTreeMap<K, V>;
    #[cfg(feature = "std")] [K: MapEntities + Eq + Hash, S: BuildHasher + Default] HashSet<K, S>;
}

#[cfg(feature = "std")]
impl<K: MapEntities + Eq + Hash, V: MapEntities, S: BuildHasher> MapEntities for HashMap<K, V, S> {
    fn map_entities(&mut self, map: &mut dyn FnMut(Entity) -> Entity) {
        let mut entries: Vec<_> = self.drain().collect();
        // Of keys that become equal the last wins, and which that is must not depend on the table's random order.
        entries.sort_by_cached_key(|(key, _)| BuildHasherDefault::<DefaultHasher>::new().hash_one(key));
        entries.map_entities(map);
        self.extend(entries);
    }
}

macro_rules! tuples {
    () => {};
    ($(($Item:ident $field:tt))*) => {
        impl<$($Item: MapEntities),*> MapEntities for ($($Item,)*) {
            fn map_entities(&mut self, map: &mut dyn FnMut(Entity) -> Entity) {
                $(self.$field.map_entities(map);)*
            }
        }
    };
}
each_prefix!(tuples: (A 0) (B 1) (C 2) (D 3));

macro_rules! without_handles {
    ($($Type:ty),*) => {$(
        impl MapEntities for $Type {
            fn map_entities(&mut self, _: &mut dyn FnMut(Entity) -> Entity) {}
        }
    )*};
}

without_handles!(bool, char, f32, f64, i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize, &str, Duration);
#[cfg(feature = "alloc")]
without_handles!(String);
