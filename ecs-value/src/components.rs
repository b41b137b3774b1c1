//! A map from component name to value, as blueprints and prefabs have it.

use core::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, Visitor};

/// What a key of such a map names.
#[derive(Clone, Copy)]
pub enum Named {
    /// The component with this id.
    Component(usize),
    /// A map of the components whose names start with this and a dot.
    Layer(&'static str),
}

/// The keys that may stand beside the components, for a message.
pub type Others = &'static [&'static str];

/// What takes the entries of such a map.
pub trait Entries {
    /// Checks a key, of the map itself or of a layer's inside it. It is called while the format is at the key, so that
    /// its errors point there.
    fn key<E: Error>(&mut self, layer: Option<&str>, key: &str) -> Result<Named, E>;

    /// Reads the value of the component whose key came last.
    fn value<'de, D: Deserializer<'de>>(&mut self, id: usize, from: D) -> Result<(), D::Error>;
}

/// Reads the value that follows a key.
pub fn read_named<'de, M: MapAccess<'de>>(into: &mut impl Entries, named: Named, map: &mut M) -> Result<(), M::Error> {
    map.next_value_seed(Value(into, named))
}

/// A blueprint's own map, or that of the layer with this name inside it.
pub struct Map<'a, S>(pub &'a mut S, pub Option<&'static str>);

impl<'de, S: Entries> Visitor<'de> for Map<'_, S> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.1 {
            None => f.write_str("a blueprint: a map from component name to value"),
            Some(layer) => write!(f, "a map of the components of the layer `{layer}`"),
        }
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<(), M::Error> {
        let Self(entries, layer) = self;
        while let Some(named) = map.next_key_seed(Key(entries, layer))? {
            read_named(entries, named, &mut map)?;
        }
        Ok(())
    }
}

struct Key<'a, S>(&'a mut S, Option<&'static str>);

impl<'de, S: Entries> DeserializeSeed<'de> for Key<'_, S> {
    type Value = Named;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Named, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<S: Entries> Visitor<'_> for Key<'_, S> {
    type Value = Named;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a component")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<Named, E> {
        self.0.key(self.1, key)
    }
}

struct Value<'a, S>(&'a mut S, Named);

impl<'de, S: Entries> DeserializeSeed<'de> for Value<'_, S> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match self.1 {
            Named::Component(id) => self.0.value(id, deserializer),
            Named::Layer(layer) => deserializer.deserialize_map(Map(self.0, Some(layer))),
        }
    }
}
