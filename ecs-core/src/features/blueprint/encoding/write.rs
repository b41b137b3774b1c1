use serde::ser::{Serialize, SerializeMap, Serializer};

use super::unit::is_unit;
use crate::declare::{ComponentOf, Declared, Info};
use crate::features::blueprint::Blueprint;
use crate::features::save::{Saving, SerdeVisitor, SerdeWalk, begin, visit_component, write_entry};

/// A map from name to value, without transient components. A readable format writes a marker as `true`.
impl<R: SerdeWalk<Saving<false>>> Serialize for Blueprint<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let _level = begin::<S>()?;
        let (items, signature) = (R::DECLARATION.items, self.signature());
        let has = &|id| id < R::DECLARATION.strategies.len() && signature.contains_id(id);
        let mut map = serializer.serialize_map(Some(saved(items, has).count()))?;
        let mut last = "";
        while let Some(id) = next_by_name(items, has, last) {
            last = items[id].name;
            write_entry(&mut map, last, &Value(self, id), last)?;
        }
        map.end()
    }
}

fn saved(items: &[Info], has: &dyn Fn(usize) -> bool) -> impl Iterator<Item = usize> {
    (0..items.len()).filter(|&id| has(id) && !items[id].transient)
}

/// Values are in the order of their names, so that a checksum does not depend on the order declared.
fn next_by_name(items: &[Info], has: &dyn Fn(usize) -> bool, last: &str) -> Option<usize> {
    saved(items, has).filter(|&id| items[id].name > last).min_by_key(|&id| items[id].name)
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
