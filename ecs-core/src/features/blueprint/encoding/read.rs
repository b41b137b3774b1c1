use core::fmt;
use core::marker::PhantomData;

use serde::de::{Deserialize, DeserializeOwned, DeserializeSeed, Deserializer, Error, MapAccess, Visitor};

use super::names::{Named, find};
use crate::declare::{ComponentOf, Declared};
use crate::features::blueprint::Blueprint;
use crate::features::save::{Loading, Nesting, SerdeVisitor, SerdeWalk, is_present, marker, visit_component};
use crate::state::Signature;

/// A map from name or alias to value. In a readable format a marker is `true`, or anything empty: `null`, `()`, `{}`.
impl<'de, R: SerdeWalk<Loading<false>>> Deserialize<'de> for Blueprint<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let _level = Nesting::enter().map_err(Error::custom)?;
        let mut draft = Draft::new();
        deserializer.deserialize_map(Entries(&mut draft, None))?;
        Ok(draft.blueprint)
    }
}

/// A blueprint as it is read.
pub struct Draft<R: Declared> {
    pub blueprint: Blueprint<R>,
    /// The components that were named. Those that the blueprint lacks are markers that were switched off.
    pub named: Signature<R>,
}

impl<R: SerdeWalk<Loading<false>>> Draft<R> {
    pub const fn new() -> Self {
        Self { blueprint: Blueprint::new(), named: Signature::EMPTY }
    }

    /// Checks a key, of the blueprint's own map or of a layer's.
    pub fn name<E: Error>(&mut self, layer: Option<&str>, key: &str) -> Result<Named, E> {
        let items = &R::DECLARATION.items[R::DECLARATION.components()];
        let named = find(items, layer, key)?;
        let Named::Component(id) = named else { return Ok(named) };
        let mistake = if items[id].transient {
            "is `#[transient]`, so it is not read from a file; remove it"
        } else if !self.named.insert(id) {
            "is in this blueprint twice, perhaps under an alias; keep one"
        } else {
            return Ok(named);
        };
        Err(E::custom(format_args!("`{}` {mistake}", items[id].name)))
    }

    /// Reads the value that follows a key.
    pub fn value<'de, M: MapAccess<'de>>(&mut self, named: Named, map: &mut M) -> Result<(), M::Error> {
        map.next_value_seed(Value(self, named))
    }
}

/// A blueprint's own map, or a layer's inside it.
struct Entries<'a, R: Declared>(&'a mut Draft<R>, Option<&'static str>);

impl<'de, R: SerdeWalk<Loading<false>>> Visitor<'de> for Entries<'_, R> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.1 {
            None => f.write_str("a blueprint: a map from component name to value"),
            Some(layer) => write!(f, "a map of the components of the layer `{layer}`"),
        }
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<(), M::Error> {
        let Self(draft, layer) = self;
        while let Some(named) = map.next_key_seed(Key(draft, layer))? {
            draft.value(named, &mut map)?;
        }
        Ok(())
    }
}

/// Raises its errors while the format is at the name, so that they point there.
struct Key<'a, R: Declared>(&'a mut Draft<R>, Option<&'static str>);

impl<'de, R: SerdeWalk<Loading<false>>> DeserializeSeed<'de> for Key<'_, R> {
    type Value = Named;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Named, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<R: SerdeWalk<Loading<false>>> Visitor<'_> for Key<'_, R> {
    type Value = Named;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a component")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<Named, E> {
        self.0.name(self.1, key)
    }
}

struct Value<'a, R: Declared>(&'a mut Draft<R>, Named);

impl<'de, R: SerdeWalk<Loading<false>>> DeserializeSeed<'de> for Value<'_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match self.1 {
            Named::Component(id) => visit_component(id, Reading(&mut self.0.blueprint, deserializer, PhantomData)),
            Named::Layer(layer) => deserializer.deserialize_map(Entries(self.0, Some(layer))),
        }
    }
}

struct Reading<'a, 'de, R: Declared, D>(&'a mut Blueprint<R>, D, PhantomData<&'de ()>);

impl<'de, R: Declared, D: Deserializer<'de>> SerdeVisitor<R> for Reading<'_, 'de, R, D> {
    type Output = Result<(), D::Error>;

    fn loaded_component<T: ComponentOf<R> + DeserializeOwned>(self) -> Self::Output {
        let (Self(blueprint, deserializer, _), info) = (self, &R::DECLARATION.items[T::ID]);
        if const { T::ABILITIES.clone.is_none() } {
            let name = info.name;
            return Err(Error::custom(format_args!(
                "`{name}` is not `Clone`, so a blueprint cannot hold it; remove it"
            )));
        }
        if const { size_of::<T>() == 0 }
            && deserializer.is_human_readable()
            && let Some((value, name)) = marker::<T>()
        {
            if is_present(deserializer, info, name)? {
                blueprint.replace(value);
            }
            return Ok(());
        }
        blueprint.replace(T::deserialize(deserializer)?);
        Ok(())
    }
}
