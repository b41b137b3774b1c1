use core::iter;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::unit::is_unit;
use crate::declare::{ComponentOf, Declared};
use crate::features::blueprint::Blueprint;
use crate::features::save::{Saving, SerdeVisitor, SerdeWalk, begin, visit_component, write_entry};

/// A map from name to value, without transient components. A readable format writes a marker as `true`.
impl<R: SerdeWalk<Saving<false>>> Serialize for Blueprint<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let _level = begin::<S>()?;
        let mut map = serializer.serialize_map(Some(self.saved_ids().count()))?;
        self.write_entries(&mut map)?;
        map.end()
    }
}

impl<R: Declared> Blueprint<R> {
    pub(crate) fn saved_ids(&self) -> impl Iterator<Item = usize> {
        self.signature().ids().filter(|&id| !R::DECLARATION.items[id].transient)
    }

    /// In the order of their names, so that a checksum does not depend on the order declared.
    pub(crate) fn write_entries<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error>
    where
        R: SerdeWalk<Saving<false>>,
    {
        let name = |id: usize| R::DECLARATION.items[id].name;
        let after = |last: &str| self.saved_ids().filter(|&id| name(id) > last).min_by_key(|&id| name(id));
        let mut ids = iter::successors(after(""), |&last| after(name(last)));
        ids.try_for_each(|id| write_entry(map, name(id), &Value(self, id), name(id)))
    }
}

/// The value of the component with this id.
struct Value<'a, R: Declared>(&'a Blueprint<R>, usize);

impl<R: SerdeWalk<Saving<false>>> Serialize for Value<'_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        visit_component(self.1, Writing(self.0, serializer))
    }
}

struct Writing<'a, R: Declared, S>(&'a Blueprint<R>, S);

impl<R: Declared, S: Serializer> SerdeVisitor<R> for Writing<'_, R, S> {
    type Output = Result<S::Ok, S::Error>;

    fn saved_component<T: ComponentOf<R> + Serialize>(self) -> Self::Output {
        let Self(blueprint, serializer) = self;
        let Some(value) = blueprint.get::<T>() else { unreachable!() };
        if const { size_of::<T>() == 0 } && serializer.is_human_readable() && is_unit(value) {
            return serializer.serialize_bool(true);
        }
        value.serialize(serializer)
    }
}
