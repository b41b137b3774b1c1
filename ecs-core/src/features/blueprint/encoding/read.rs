use core::fmt;
use core::marker::PhantomData;

use serde::de::{Deserialize, DeserializeOwned, DeserializeSeed, Deserializer, Error, MapAccess, Visitor};

use super::LoadableComponents;
use super::marker::{Presence, marker};
use crate::declare::{ComponentOf, Declared};
use crate::features::blueprint::Blueprint;
use crate::features::save::{LoadVisitor, list};
use crate::state::Signature;

/// A map from name or alias to value. In a readable format a marker is `true`, or anything empty: `null`, `()`, `{}`.
impl<'de, R: LoadableComponents<'de>> Deserialize<'de> for Blueprint<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let readable = deserializer.is_human_readable();
        deserializer.deserialize_map(Entries { readable, registry: PhantomData })
    }
}

struct Entries<R> {
    readable: bool,
    registry: PhantomData<R>,
}

impl<'de, R: LoadableComponents<'de>> Visitor<'de> for Entries<R> {
    type Value = Blueprint<R>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a blueprint: a map from component name to value")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Blueprint<R>, M::Error> {
        let (mut blueprint, mut seen) = (Blueprint::new(), Signature::<R>::EMPTY);
        while let Some(id) = map.next_key_seed(Key(seen))? {
            let (blueprint, seen, map) = (&mut blueprint, &mut seen, &mut map);
            let mut reading = Reading { blueprint, seen, id, readable: self.readable, map, outcome: Ok(()) };
            R::visit_loaded_components(&mut reading);
            reading.outcome?;
        }
        Ok(blueprint)
    }
}

/// Reads the name of a component that is not among those seen, and gives its id. It raises its errors while the format
/// is at the name, so that they point there.
struct Key<R: Declared>(Signature<R>);

impl<'de, R: Declared> DeserializeSeed<'de> for Key<R> {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<R: Declared> Visitor<'_> for Key<R> {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a component")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<usize, E> {
        let (components, items) = (R::DECLARATION.components(), R::DECLARATION.items);
        let Some(id) = R::DECLARATION.find(key, components.clone()) else {
            let saved = || items[components.clone()].iter().filter(|item| !item.transient);
            let names = fmt::from_fn(|f| list(f, saved().map(|item| item.name)));
            return Err(E::custom(format_args!(
                "unknown component `{}`; the components are {names}",
                key.escape_debug()
            )));
        };
        let name = items[id].name;
        if items[id].transient {
            return Err(E::custom(format_args!(
                "`{name}` is `#[transient]`, so it is not read from a file; remove it"
            )));
        }
        if self.0.ids().any(|seen| seen == id) {
            return Err(E::custom(format_args!(
                "`{name}` is in this blueprint twice, perhaps under an alias; keep one"
            )));
        }
        Ok(id)
    }
}

/// Reads the value of the component `id`.
struct Reading<'a, R: Declared, M, E> {
    blueprint: &'a mut Blueprint<R>,
    seen: &'a mut Signature<R>,
    id: usize,
    readable: bool,
    map: &'a mut M,
    outcome: Result<(), E>,
}

impl<'de, R: Declared, M: MapAccess<'de>> LoadVisitor<R> for Reading<'_, R, M, M::Error> {
    fn component<T: ComponentOf<R> + DeserializeOwned>(&mut self) {
        if T::ID != self.id {
            return;
        }
        self.seen.set::<T>(true);
        let value = if T::ABILITIES.clone.is_none() {
            let name = R::DECLARATION.items[T::ID].name;
            Err(Error::custom(format_args!("`{name}` is not `Clone`, so a blueprint cannot hold it; remove it")))
        } else if let Some(marker) = self.readable.then(marker::<T>).flatten() {
            self.map.next_value_seed(Presence).map(|present| present.then_some(marker))
        } else {
            self.map.next_value().map(Some)
        };
        self.outcome = value.map(|value| value.into_iter().for_each(|value| _ = self.blueprint.replace(value)));
    }
}
