//! From a text to entries. Each error is raised while the format is at its cause, so that it points there.

use alloc::borrow::ToOwned;
use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display};
use core::marker::PhantomData;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor, value};

use super::entries::{Entry, Mark, Outline, Removal, Setting};
use super::{Components, MOST_LEVELS, PrefabError};
use crate::Value;
use crate::components::{Entries, Named, read_named};

const KEYWORDS: &[&str] = &["extends", "children", "without", "id"];

/// One text being read.
pub struct Text<'a, C> {
    outline: &'a mut Outline,
    /// That of the key that came last.
    mark: Mark,
    /// An error to raise at its mark.
    sought: Option<&'a PrefabError>,
    /// The prefab in hand, and how many of its maps are open.
    name: String,
    level: usize,
    components: PhantomData<C>,
}

impl<'a, C> Text<'a, C> {
    pub fn new(outline: &'a mut Outline, mark: Mark, sought: Option<&'a PrefabError>) -> Self {
        Self { outline, mark, sought, name: String::new(), level: 0, components: PhantomData }
    }

    fn next_mark<E: Error>(&mut self) -> Result<Mark, E> {
        self.mark.key += 1;
        self.sought.filter(|error| error.mark == self.mark).map_or(Ok(self.mark), |error| Err(E::custom(error)))
    }

    fn error<E: Error>(&self, cause: impl Display) -> E {
        E::custom(self.mark.error(cause).in_prefab(&self.name))
    }
}

impl<'de, C: Components> Visitor<'de> for Text<'_, C> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from name to prefab")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<(), M::Error> {
        while let Some(mark) = map.next_key_seed(Word("the name of a prefab", &mut |name| self.begin(name)))? {
            let entry = map.next_value_seed(Draft::new(&mut self, None)).map_err(|error| match self.level {
                // The format's own limit on nesting may come first. Other errors keep their exact places.
                level if (MOST_LEVELS / 4..MOST_LEVELS).contains(&level) => self.error(error),
                _ => error,
            })?;
            self.outline.names.entry(self.name.clone()).or_default().push(Entry { mark, ..entry });
        }
        Ok(())
    }
}

impl<C> Text<'_, C> {
    fn begin(&mut self, name: &str) -> Result<Mark, value::Error> {
        let last = self.outline.names.get(name).and_then(|entries| entries.last());
        if last.is_some_and(|entry| entry.mark.text == self.mark.text) {
            return Err(Error::custom(format_args!("the prefab `{name}` is in the file twice; rename one")));
        }
        name.clone_into(&mut self.name);
        self.next_mark()
    }
}

/// A text, which is shown to a function. The first field says what is expected.
struct Word<'a, T>(&'static str, &'a mut dyn FnMut(&str) -> Result<T, value::Error>);

impl<'de, T> DeserializeSeed<'de> for Word<'_, T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<T> Visitor<'_> for Word<'_, T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: Error>(self, word: &str) -> Result<T, E> {
        self.1(word).map_err(E::custom)
    }
}

/// The map of a prefab or of a child.
struct Draft<'t, 'a, C: Components> {
    text: &'t mut Text<'a, C>,
    entry: Entry,
    keys: C::Keys,
    /// For a child, the ids of those before it.
    siblings: Option<&'t mut BTreeSet<String>>,
}

enum Key {
    Extends,
    Children,
    Without,
    Id,
    Other(Named),
}

impl<'t, 'a, C: Components> Draft<'t, 'a, C> {
    fn new(text: &'t mut Text<'a, C>, siblings: Option<&'t mut BTreeSet<String>>) -> Self {
        Self { entry: Entry::new(text.mark), text, keys: C::NO_KEYS, siblings }
    }

    fn own_key(&mut self, word: &str) -> Result<Key, value::Error> {
        let (key, is_repeated) = match word {
            "extends" => (Key::Extends, self.entry.extends.is_some()),
            "children" => (Key::Children, self.entry.children.is_some()),
            "without" => (Key::Without, self.entry.without.is_some()),
            "id" if self.siblings.is_none() => return Err(self.text.error("only a child has an `id`; remove it")),
            "id" => (Key::Id, self.entry.id.is_some()),
            _ => return self.key(None, word).map(Key::Other),
        };
        if is_repeated {
            return Err(self.text.error(format_args!("`{word}` is there twice; keep one")));
        }
        self.text.next_mark().map(|_| key)
    }

    fn id(&mut self, id: &str) -> Result<String, value::Error> {
        if id.is_empty() || id == ".." || id.starts_with(['@', '#']) || id.contains('/') {
            Err(self
                .text
                .error(format_args!("`{id}` is no id; write a word such as `turret`, with no `@`, `#` or `/`")))
        } else if self.siblings.as_mut().is_some_and(|ids| !ids.insert(id.into())) {
            Err(self.text.error(format_args!("two children have the id `{id}`; rename one")))
        } else {
            Ok(id.into())
        }
    }
}

impl<C: Components> Entries for Draft<'_, '_, C> {
    fn key<E: Error>(&mut self, layer: Option<&str>, key: &str) -> Result<Named, E> {
        self.text.next_mark()?;
        C::find(&mut self.keys, KEYWORDS, layer, key).map_err(|error: value::Error| self.text.error(error))
    }

    fn value<'de, D: Deserializer<'de>>(&mut self, component: usize, from: D) -> Result<(), D::Error> {
        let value = C::read(component, from)?;
        self.text.outline.bytes += value.as_ref().map_or(0, Value::bytes);
        let value = value.ok_or(Removal::Component(component));
        self.entry.settings.push(Setting { component, value, mark: self.text.mark });
        Ok(())
    }
}

impl<'de, C: Components> DeserializeSeed<'de> for Draft<'_, '_, C> {
    type Value = Entry;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Entry, D::Error> {
        if self.text.level == MOST_LEVELS {
            return Err(self.text.error(format_args!("children are nested past {MOST_LEVELS} levels")));
        }
        deserializer.deserialize_map(self)
    }
}

impl<'de, C: Components> Visitor<'de> for Draft<'_, '_, C> {
    type Value = Entry;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a map of components, `extends` and `children`, for the prefab `{}`", self.text.name)
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Entry, M::Error> {
        const KEY: &str = "the name of a component, `extends`, `children` or `without`";
        self.entry.mark = self.text.next_mark()?;
        self.text.level += 1;
        self.text.outline.bytes += C::ENTITY_BYTES;
        while let Some(key) = map.next_key_seed(Word(KEY, &mut |word| self.own_key(word)))? {
            let mark = self.text.mark;
            match key {
                Key::Extends => {
                    let base = map.next_value_seed(Word("the name of one prefab", &mut |name| Ok(name.into())))?;
                    self.entry.extends = Some((base, mark));
                }
                Key::Id => self.entry.id = Some(map.next_value_seed(Word("an id in quotes", &mut |id| self.id(id)))?),
                Key::Children => self.entry.children = Some((map.next_value_seed(Children(self.text))?, mark)),
                Key::Without => self.entry.without = Some(map.next_value_seed(Without(self.text))?),
                Key::Other(named) => read_named(&mut self, named, &mut map)?,
            }
        }
        self.text.level -= 1;
        Ok(self.entry)
    }
}

struct Children<'t, 'a, C>(&'t mut Text<'a, C>);

impl<'de, C: Components> DeserializeSeed<'de> for Children<'_, '_, C> {
    type Value = Vec<Entry>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, C: Components> Visitor<'de> for Children<'_, '_, C> {
    type Value = Vec<Entry>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of children, as in [{{ id = \"turret\" }}], for the prefab `{}`", self.0.name)
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut seq: S) -> Result<Self::Value, S::Error> {
        let (mut children, mut ids) = (Vec::new(), BTreeSet::new());
        while let Some(child) = seq.next_element_seed(Draft::new(self.0, Some(&mut ids)))? {
            children.push(child);
        }
        Ok(children)
    }
}

struct Without<'t, 'a, C>(&'t mut Text<'a, C>);

impl<C: Components> Without<'_, '_, C> {
    fn removal(&mut self, word: &str) -> Result<(Removal, Mark), value::Error> {
        let mark = self.0.next_mark()?;
        let removal = match word.strip_prefix('@') {
            Some(id) => Removal::Child(id.into()),
            None if word == "children" => Removal::Children,
            None => match C::find::<value::Error>(&mut { C::NO_KEYS }, &["children"], None, word) {
                Ok(Named::Component(id)) => Removal::Component(id),
                Ok(Named::Layer(_)) => return Err(self.0.error(format_args!("`{word}` is a layer; list components"))),
                Err(error) => return Err(self.0.error(format_args!("{error} (for a child, write `@{word}`)"))),
            },
        };
        Ok((removal, mark))
    }
}

impl<'de, C: Components> DeserializeSeed<'de> for Without<'_, '_, C> {
    type Value = Vec<(Removal, Mark)>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, C: Components> Visitor<'de> for Without<'_, '_, C> {
    type Value = Vec<(Removal, Mark)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of components and children, as in [\"Aim\", \"@turret\"]")
    }

    fn visit_seq<S: SeqAccess<'de>>(mut self, mut seq: S) -> Result<Self::Value, S::Error> {
        const ITEM: &str = "the name of a component, or `@` and the id of a child";
        let mut removals = Vec::new();
        while let Some(removal) = seq.next_element_seed(Word(ITEM, &mut |word| self.removal(word)))? {
            removals.push(removal);
        }
        Ok(removals)
    }
}
