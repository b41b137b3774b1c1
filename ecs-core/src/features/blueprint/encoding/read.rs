use core::marker::PhantomData;

use ecs_value::components::{Entries, Map, Named};
use serde::de::{Deserialize, DeserializeOwned, Deserializer, Error};

use super::names::Keys;
use crate::declare::{ComponentOf, Declared};
use crate::features::blueprint::Blueprint;
use crate::features::save::{Loading, Nesting, SerdeVisitor, SerdeWalk, marker, read_marker, visit_component};

/// A map from name or alias to value. In a readable format a marker is `true`, and with the feature `alloc` an unknown
/// field is an error, unless the blueprint is part of a save.
impl<'de, R: SerdeWalk<Loading<false>>> Deserialize<'de> for Blueprint<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let _level = Nesting::enter().map_err(Error::custom)?;
        let mut draft = Draft {
            blueprint: Self::new(),
            keys: Keys::NONE,
            #[cfg(feature = "alloc")]
            is_strict: _level.is_outermost(),
        };
        deserializer.deserialize_map(Map(&mut draft, None))?;
        Ok(draft.blueprint)
    }
}

/// A blueprint as it is read.
struct Draft<R: Declared> {
    blueprint: Blueprint<R>,
    keys: Keys<R>,
    /// One that is inside a save is not, since a type may have dropped a field. One that is inside a blueprint or a
    /// prefab has been checked with that.
    #[cfg(feature = "alloc")]
    is_strict: bool,
}

impl<R: SerdeWalk<Loading<false>>> Entries for Draft<R> {
    fn key<E: Error>(&mut self, layer: Option<&str>, key: &str) -> Result<Named, E> {
        self.keys.add(&[], layer, key)
    }

    fn value<'de, D: Deserializer<'de>>(&mut self, id: usize, from: D) -> Result<(), D::Error> {
        #[cfg(feature = "alloc")]
        if self.is_strict && from.is_human_readable() {
            return super::trees::read_whole(&mut self.blueprint, id, from);
        }
        visit_component(id, Reading(&mut self.blueprint, from, PhantomData))
    }
}

/// Gives a blueprint the component with this id, from a tree.
#[cfg(feature = "alloc")]
pub fn replay_component<R: SerdeWalk<Loading<false>>>(
    into: &mut Blueprint<R>,
    id: usize,
    from: ecs_value::Replay<'_>,
) -> Result<(), ecs_value::Error> {
    visit_component(id, Reading(into, from, PhantomData))
}

struct Reading<'a, 'de, R: Declared, D>(&'a mut Blueprint<R>, D, PhantomData<&'de ()>);

impl<'de, R: Declared, D: Deserializer<'de>> SerdeVisitor<R> for Reading<'_, 'de, R, D> {
    type Output = Result<(), D::Error>;

    fn loaded_component<T: ComponentOf<R> + DeserializeOwned>(self) -> Self::Output {
        let (Self(blueprint, deserializer, _), info) = (self, &R::DECLARATION.items[T::ID]);
        if const { T::ABILITIES.clone.is_none() } {
            return Err(not_clone(info.name));
        }
        if const { size_of::<T>() == 0 }
            && deserializer.is_human_readable()
            && let Some((value, name)) = marker::<T>()
        {
            if read_marker(deserializer, info, name, false)? {
                blueprint.replace(value);
            }
            return Ok(());
        }
        blueprint.replace(T::deserialize(deserializer)?);
        Ok(())
    }
}

pub fn not_clone<E: Error>(name: &str) -> E {
    E::custom(format_args!("`{name}` is not `Clone`, so a blueprint cannot hold it; remove it"))
}
