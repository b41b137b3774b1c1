//! Markers: components that serde sees as a unit. Formats spell that in different ways, and TOML has none.

use core::cell::Cell;
use core::fmt;

use serde::de::{self, DeserializeOwned, Deserializer, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor, value};

use super::error::Name;
use crate::base::dialect::is_from;
use crate::declare::Info;

/// The value of `T` and serde's name for it, if it is a marker. `T` has no size.
pub fn marker<T: DeserializeOwned>() -> Option<(T, &'static str)> {
    let name = Cell::new("");
    T::deserialize(Unit(&name)).ok().map(|value| (value, name.get()))
}

/// A unit, which notes the name of the struct that it is read as.
struct Unit<'a>(&'a Cell<&'static str>);

impl<'de> Deserializer<'de> for Unit<'_> {
    type Error = value::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, value::Error> {
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, value::Error> {
        self.0.set(name);
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit newtype_struct
        seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

/// Reads whether a marker is there. It goes by the names in `info`, and by `own_name`.
pub fn is_present<'de, D: Deserializer<'de>>(deserializer: D, info: &Info, own_name: &str) -> Result<bool, D::Error> {
    read_marker(deserializer, info, own_name, true)
}

/// The same, but `null` may be an error: a serializer writes it for a marker that is there, and a person for one that
/// is not.
pub fn read_marker<'de, D: Deserializer<'de>>(
    deserializer: D,
    info: &Info,
    own_name: &str,
    takes_null: bool,
) -> Result<bool, D::Error> {
    let is_ron = is_from::<D::Error>("ron::");
    let answer = match is_ron {
        #[cfg(feature = "alloc")]
        true => de::Deserialize::deserialize(deserializer).map(|Buffered::Answer(answer)| answer)?,
        _ => deserializer.deserialize_any(Question { takes_null })?,
    };
    let word = match answer {
        Answer::Clear(present) => return Ok(present),
        // CBOR has one value for a unit and for `None`.
        Answer::None if !is_ron => return Ok(true),
        Answer::None => Name::new("None"),
        Answer::Word(word) => word,
    };
    match meaning(word.as_str(), info, own_name) {
        Some(present) => Ok(present),
        None => {
            Err(de::Error::custom(format_args!("`{word}` is neither yes nor no; `{}` takes {EXPECTED}", info.name)))
        }
    }
}

/// Whether a bare word says that the marker is there.
fn meaning(word: &str, info: &Info, own_name: &str) -> Option<bool> {
    let is_among = |words: [&str; 3]| words.iter().any(|one| one.eq_ignore_ascii_case(word));
    let mut names = [own_name, info.name].into_iter().chain(info.aliases.iter().copied());
    if is_among(["false", "no", "off"]) {
        return Some(false);
    }
    (is_among(["true", "yes", "on"]) || names.any(|name| name.rsplit('.').next() == Some(word))).then_some(true)
}

const EXPECTED: &str = "`true` or `false`, since this component has no data";

/// RON takes any bare word for a unit. It spells the word out only to the buffer of an untagged enum.
#[cfg(feature = "alloc")]
#[derive(serde::Deserialize)]
#[serde(untagged, expecting = "expected `true` or `false`, since this component has no data")]
enum Buffered {
    Answer(Answer),
}

enum Answer {
    Clear(bool),
    None,
    Word(Name),
}

impl<'de> de::Deserialize<'de> for Answer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Question { takes_null: true })
    }
}

struct Question {
    takes_null: bool,
}

impl Question {
    fn unless_null<E: de::Error>(&self, found: Unexpected<'_>, answer: Answer) -> Result<Answer, E> {
        if !self.takes_null && ecs_value::is_null::<E>(found) {
            return Err(E::custom("`null` is unclear for a marker; write `true` to have it, or `false` not to"));
        }
        Ok(answer)
    }
}

impl<'de> Visitor<'de> for Question {
    type Value = Answer;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(EXPECTED)
    }

    fn visit_bool<E>(self, present: bool) -> Result<Answer, E> {
        Ok(Answer::Clear(present))
    }

    fn visit_unit<E: de::Error>(self) -> Result<Answer, E> {
        if !cfg!(feature = "alloc") && is_from::<E>("ron::") {
            return Err(E::custom(format_args!("without the feature `alloc`, a marker in RON is {EXPECTED}")));
        }
        self.unless_null(Unexpected::Unit, Answer::Clear(true))
    }

    fn visit_none<E: de::Error>(self) -> Result<Answer, E> {
        self.unless_null(Unexpected::Option, Answer::None)
    }

    /// In the buffer, a bare word looks like a string.
    fn visit_str<E: de::Error>(self, word: &str) -> Result<Answer, E> {
        match cfg!(feature = "alloc") && is_from::<E>("ron::") {
            true => Ok(Answer::Word(Name::new(word))),
            false => Err(E::invalid_type(Unexpected::Str(word), &self)),
        }
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Answer, M::Error> {
        let data = |IgnoredAny| Err(de::Error::invalid_type(Unexpected::Map, &self));
        map.next_key()?.map_or(Ok(Answer::Clear(true)), data)
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut seq: S) -> Result<Answer, S::Error> {
        let data = |IgnoredAny| Err(de::Error::invalid_type(Unexpected::Seq, &self));
        seq.next_element()?.map_or(Ok(Answer::Clear(true)), data)
    }
}
