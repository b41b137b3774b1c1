//! The pieces of a save that hold no value of the game's, as one type. The code that makes them names no format, so it is
//! compiled once, with this crate.

use core::time::Duration;

use serde::ser::{SerializeMap, SerializeSeq, SerializeStruct, SerializeTuple};
use serde::{Serialize, Serializer};

use crate::base::entity::Entity;
use crate::base::queue::Position;
use crate::features::save::format::{DURATION, Record};

pub type Emit<'a> = &'a mut dyn FnMut(Part<'_>);

/// Makes parts, the same ones each time. Some formats must know their number first, so it is called twice.
pub type Parts<'a> = &'a dyn Fn(Emit<'_>);

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "only schedules have some of these"))]
pub enum Part<'a> {
    Bool(bool),
    U8(u8),
    U32(u32),
    U64(u64),
    Text(&'a str),
    Entity(Entity),
    Time(Duration),
    Maybe(Option<&'a Part<'a>>),
    Bytes(&'a [u8]),
    List(Parts<'a>),
    /// Each key, and then its value.
    Map(Parts<'a>),
    Tuple(&'a [Part<'a>]),
    Struct(&'static Record, &'a [Part<'a>]),
    /// One part, which is made only when it is written.
    Later(Parts<'a>),
    /// The event with this id, at this position of its queue.
    Event(usize, Position),
}

/// A part, and the way to the events in it.
pub struct Writing<'a, E>(pub Part<'a>, pub &'a dyn Fn(usize, Position) -> E);

fn count(parts: Parts<'_>) -> usize {
    let mut len = 0;
    parts(&mut |_| len += 1);
    len
}

/// Writes each part until one fails.
fn each<E>(parts: Parts<'_>, write: &mut dyn FnMut(Part<'_>) -> Result<(), E>) -> Result<(), E> {
    let mut outcome = Ok(());
    parts(&mut |part| {
        if outcome.is_ok() {
            outcome = write(part);
        }
    });
    outcome
}

impl<E: Serialize> Serialize for Writing<'_, E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(part, events) = *self;
        match part {
            Part::Bool(value) => serializer.serialize_bool(value),
            Part::U8(value) => serializer.serialize_u8(value),
            Part::U32(value) => serializer.serialize_u32(value),
            Part::U64(value) => serializer.serialize_u64(value),
            Part::Text(text) => serializer.serialize_str(text),
            Part::Entity(entity) => entity.serialize(serializer),
            Part::Time(time) => {
                let fields = [Part::U64(time.as_secs()), Part::U32(time.subsec_nanos())];
                Writing(Part::Struct(&DURATION, &fields), events).serialize(serializer)
            }
            Part::Maybe(None) => serializer.serialize_none(),
            Part::Maybe(Some(&part)) => serializer.serialize_some(&Writing(part, events)),
            Part::Bytes(bytes) => {
                let mut list = serializer.serialize_seq(Some(bytes.len()))?;
                for byte in bytes {
                    list.serialize_element(byte)?;
                }
                list.end()
            }
            Part::List(parts) => {
                let mut list = serializer.serialize_seq(Some(count(parts)))?;
                each(parts, &mut |part| list.serialize_element(&Writing(part, events)))?;
                list.end()
            }
            Part::Map(parts) => {
                let (mut map, mut is_key) = (serializer.serialize_map(Some(count(parts) / 2))?, false);
                each(parts, &mut |part| {
                    is_key = !is_key;
                    if is_key { map.serialize_key(&Key(part)) } else { map.serialize_value(&Writing(part, events)) }
                })?;
                map.end()
            }
            Part::Tuple(parts) => {
                let mut tuple = serializer.serialize_tuple(parts.len())?;
                for &part in parts {
                    tuple.serialize_element(&Writing(part, events))?;
                }
                tuple.end()
            }
            Part::Struct(record, parts) => {
                let mut fields = serializer.serialize_struct(record.name, record.keys.len())?;
                for (key, &part) in record.keys.iter().zip(parts) {
                    fields.serialize_field(key, &Writing(part, events))?;
                }
                fields.end()
            }
            Part::Later(parts) => {
                let (mut serializer, mut outcome) = (Some(serializer), None);
                parts(&mut |part| outcome = serializer.take().map(|to| Writing(part, events).serialize(to)));
                outcome.expect("one part is made")
            }
            Part::Event(id, position) => events(id, position).serialize(serializer),
        }
    }
}

/// Keys have serializers of their own, for which the other parts need not be compiled.
struct Key<'a>(Part<'a>);

impl Serialize for Key<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Part::U64(value) => serializer.serialize_u64(value),
            Part::Text(text) => serializer.serialize_str(text),
            Part::Entity(entity) => entity.serialize(serializer),
            _ => unreachable!("a key is a number, a name or an entity"),
        }
    }
}
