//! The maps of a file, as they stand.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display};

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor, value};

use super::{Entry, File, MOST_LEVELS};
use crate::declare::Declared;
use crate::features::blueprint::{Draft, Named};
use crate::features::save::{Loading, SerdeWalk};

impl<'de, R: SerdeWalk<Loading<false>>> Visitor<'de> for &mut File<R> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from name to prefab")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some(name) = map.next_key::<String>()? {
            if self.outline.names.contains_key(&name) {
                return Err(Error::custom(format_args!("the prefab `{name}` is in the file twice; rename one")));
            }
            let mut reading = Reading { file: self, name: &name, level: 0 };
            let entry = map.next_value_seed(One(&mut reading)).map_err(|error| match reading.level {
                // The format's own limit on nesting may come first. Other errors keep their exact places.
                level if (MOST_LEVELS / 4..MOST_LEVELS).contains(&level) => reading.error(&error),
                _ => error,
            })?;
            self.outline.names.insert(name, entry);
        }
        Ok(())
    }
}

/// One prefab being read.
struct Reading<'a, R: Declared> {
    file: &'a mut File<R>,
    name: &'a str,
    /// How many of its maps are open.
    level: usize,
}

impl<R: SerdeWalk<Loading<false>>> Reading<'_, R> {
    fn error<E: Error>(&self, cause: &dyn Display) -> E {
        E::custom(format_args!("in the prefab `{}`: {cause}", self.name))
    }

    /// Out of line, so that each level of the stack does not hold a blueprint.
    #[inline(never)]
    fn new_entry(&mut self) -> usize {
        self.file.outline.entries.push(Entry::default());
        self.file.drafts.push(Draft::new());
        self.file.drafts.len() - 1
    }
}

/// The map of a prefab or of a child. It gives the entry.
struct One<'r, 'a, R: Declared>(&'r mut Reading<'a, R>);

impl<'de, R: SerdeWalk<Loading<false>>> DeserializeSeed<'de> for One<'_, '_, R> {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        if self.0.level == MOST_LEVELS {
            return Err(self.0.error(&format_args!("children are nested past {MOST_LEVELS} levels")));
        }
        deserializer.deserialize_map(self)
    }
}

impl<'de, R: SerdeWalk<Loading<false>>> Visitor<'de> for One<'_, '_, R> {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a map of components, `extends` and `children`, for the prefab `{}`", self.0.name)
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<usize, M::Error> {
        let (entry, Self(reading)) = (self.0.new_entry(), self);
        reading.level += 1;
        while let Some(key) = map.next_key_seed(KeyOf(reading, entry))? {
            match key {
                Key::Extends => reading.file.outline.entries[entry].extends = Some(map.next_value()?),
                Key::Children => {
                    reading.file.outline.entries[entry].children = Some(map.next_value_seed(Children(reading))?);
                }
                Key::Other(named) => reading.file.drafts[entry].value(named, &mut map)?,
            }
        }
        reading.level -= 1;
        Ok(entry)
    }
}

enum Key {
    Extends,
    Children,
    Other(Named),
}

/// A key of an entry. It raises its errors while the format is at the key, so that they point there.
struct KeyOf<'r, 'a, R: Declared>(&'r mut Reading<'a, R>, usize);

impl<'de, R: SerdeWalk<Loading<false>>> DeserializeSeed<'de> for KeyOf<'_, '_, R> {
    type Value = Key;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Key, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<R: SerdeWalk<Loading<false>>> Visitor<'_> for KeyOf<'_, '_, R> {
    type Value = Key;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a component, `extends` or `children`")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<Key, E> {
        let Self(reading, at) = self;
        let entry = &reading.file.outline.entries[at];
        match key {
            "extends" if entry.extends.is_none() => Ok(Key::Extends),
            "children" if entry.children.is_none() => Ok(Key::Children),
            "extends" | "children" => Err(reading.error(&format_args!("`{key}` is there twice; keep one"))),
            _ => reading.file.drafts[at].name(None, key).map(Key::Other).map_err(|error: value::Error| {
                reading.error(&format_args!("{error} (a prefab also takes `extends` and `children`)"))
            }),
        }
    }
}

struct Children<'r, 'a, R: Declared>(&'r mut Reading<'a, R>);

impl<'de, R: SerdeWalk<Loading<false>>> DeserializeSeed<'de> for Children<'_, '_, R> {
    type Value = Vec<usize>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Vec<usize>, D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, R: SerdeWalk<Loading<false>>> Visitor<'de> for Children<'_, '_, R> {
    type Value = Vec<usize>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of children, for the prefab `{}`", self.0.name)
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut seq: S) -> Result<Vec<usize>, S::Error> {
        let mut children = Vec::new();
        while let Some(child) = seq.next_element_seed(One(self.0))? {
            children.push(child);
        }
        Ok(children)
    }
}
