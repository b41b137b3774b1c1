use core::iter;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::SaveableComponents;
use super::marker::is_marker;
use crate::declare::{ComponentOf, Declared};
use crate::features::blueprint::Blueprint;
use crate::features::save::SaveVisitor;

/// A map from name to value, without transient components. A readable format writes a marker as `true`.
impl<R: SaveableComponents> Serialize for Blueprint<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let items = R::DECLARATION.items;
        let ids = || self.signature().ids().filter(|&id| !items[id].transient);
        // In the order of their names, so that a checksum does not depend on the order declared.
        let after = |last: &str| ids().filter(|&id| items[id].name > last).min_by_key(|&id| items[id].name);

        let readable = serializer.is_human_readable();
        let mut map = serializer.serialize_map(Some(ids().count()))?;
        for id in iter::successors(after(""), |&last| after(items[last].name)) {
            let mut writing = Writing { blueprint: self, id, readable, map: &mut map, outcome: Ok(()) };
            R::visit_saved_components(&mut writing);
            writing.outcome?;
        }
        map.end()
    }
}

/// Writes the entry of the component `id`.
struct Writing<'a, R: Declared, M: SerializeMap> {
    blueprint: &'a Blueprint<R>,
    id: usize,
    readable: bool,
    map: &'a mut M,
    outcome: Result<(), M::Error>,
}

impl<R: Declared, M: SerializeMap> SaveVisitor<R> for Writing<'_, R, M> {
    fn component<T: ComponentOf<R> + Serialize>(&mut self) {
        let Some(value) = self.blueprint.get::<T>().filter(|_| T::ID == self.id) else { return };
        let name = R::DECLARATION.items[T::ID].name;
        self.outcome = if self.readable && is_marker(value) {
            self.map.serialize_entry(name, &true)
        } else {
            self.map.serialize_entry(name, value)
        };
    }
}
