//! Any serde format behind one interface, for the parts of a save that hold no value of the game's. The code that reads
//! them names no format, so it is compiled once, with this crate. `adapter.rs` has the format's side.

use core::time::Duration;

use crate::base::entity::Entity;
use crate::features::save::error::{Fault, Name, Place};
use crate::features::save::format::{DURATION, Record};

/// What to ask the format for.
#[derive(Clone, Copy)]
pub enum Want {
    Bool,
    U8,
    U32,
    U64,
    /// A text, which CBOR lends only if it is short.
    Name,
    Text,
    /// The name of a field, which RON writes without quotes.
    Field,
    /// Where people read it a text or a number, and elsewhere a `u64`.
    TextOrU64,
    /// Where people read it a text or a list, and elsewhere a tuple of this length.
    TextOrTuple(usize),
    Maybe,
    /// A list of bytes, of which it reads at most this many.
    Bytes(usize),
    List,
    Tuple(usize),
    Map,
    Struct(&'static Record),
}

/// What the format had.
pub enum Found<'a> {
    Bool(bool),
    Number(u64),
    Text(&'a str),
    Nothing,
    Something(&'a mut dyn Input),
    Bytes(&'a [u8]),
    List(&'a mut dyn Input),
    /// Each key, and then its value.
    Map(&'a mut dyn Input),
}

/// Why reading stopped. The format makes its own error of it.
pub enum Stop {
    /// The list or the map has no more.
    End,
    /// The format has its error already.
    Format,
    WrongType,
    WrongValue,
    Other(&'static str),
    Missing(&'static str),
    Repeated(&'static str),
    Unknown(Name, &'static [&'static str]),
    Fault(Place, Fault),
}

pub type Read<T = ()> = Result<T, Stop>;

/// Reads one value of an input.
pub type Reading<'a> = &'a mut dyn FnMut(&mut dyn Input) -> Read;

/// One value, or those of a list or a map.
pub trait Input {
    /// Shows `take` the next value. `expected` describes it in an error.
    fn next(&mut self, want: Want, expected: &'static str, take: &mut dyn FnMut(Found<'_>) -> Read) -> Read;
}

/// Reads for as long as a list or a map lasts.
pub fn until_end(mut read: impl FnMut() -> Read) -> Read {
    loop {
        match read() {
            Ok(()) => {}
            Err(Stop::End) => return Ok(()),
            stop => return stop,
        }
    }
}

impl dyn Input + '_ {
    /// What `make` makes of the next value.
    pub fn value<T>(
        &mut self,
        want: Want,
        expected: &'static str,
        mut make: impl FnMut(Found<'_>) -> Read<T>,
    ) -> Read<T> {
        let mut made = None;
        self.next(want, expected, &mut |found| make(found).map(|value| made = Some(value)))?;
        made.ok_or(Stop::WrongType)
    }

    pub fn bool(&mut self) -> Read<bool> {
        self.value(Want::Bool, "a boolean", |found| {
            if let Found::Bool(value) = found { Ok(value) } else { Err(Stop::WrongType) }
        })
    }

    fn number(&mut self, want: Want, expected: &'static str, most: u64) -> Read<u64> {
        self.value(want, expected, |found| match found {
            Found::Number(number) if number <= most => Ok(number),
            Found::Number(_) => Err(Stop::WrongValue),
            _ => Err(Stop::WrongType),
        })
    }

    pub fn u8(&mut self) -> Read<u8> {
        Ok(self.number(Want::U8, "u8", u8::MAX.into())? as u8)
    }

    pub fn u32(&mut self) -> Read<u32> {
        Ok(self.number(Want::U32, "u32", u32::MAX.into())? as u32)
    }

    pub fn u64(&mut self) -> Read<u64> {
        self.number(Want::U64, "u64", u64::MAX)
    }

    /// A tick or a position in a queue, far enough from the largest number for a game to count on from it.
    pub fn count(&mut self) -> Read<u64> {
        self.number(Want::U64, "a tick or a position, of at most 2^62", 1 << 62)
    }

    /// What `resolve` makes of a text, while the format still has it.
    pub fn text<T>(&mut self, want: Want, mut resolve: impl FnMut(&str) -> T) -> Read<T> {
        self.value(
            want,
            "a name",
            |found| if let Found::Text(text) = found { Ok(resolve(text)) } else { Err(Stop::WrongType) },
        )
    }

    pub fn entity(&mut self) -> Read<Entity> {
        self.value(Want::TextOrU64, Entity::EXPECTED, |found| match found {
            Found::Text(text) => text.parse().map_err(|_| Stop::WrongValue),
            Found::Number(bits) => Entity::from_bits(bits).ok_or(Stop::WrongValue),
            _ => Err(Stop::WrongType),
        })
    }

    pub fn time(&mut self) -> Read<Duration> {
        let mut time = Duration::ZERO;
        self.record(&DURATION, &mut |key, field| {
            let part = if key == "secs" {
                Duration::from_secs(field.u64()?)
            } else {
                Duration::from_nanos(field.u32()?.into())
            };
            time.checked_add(part).map(|sum| time = sum).ok_or(Stop::Other("a duration overflows"))
        })?;
        Ok(time)
    }

    pub fn maybe_time(&mut self) -> Read<Option<Duration>> {
        self.value(Want::Maybe, "a duration, or nothing", |found| match found {
            Found::Nothing => Ok(None),
            Found::Something(input) => input.time().map(Some),
            _ => Err(Stop::WrongType),
        })
    }

    /// Has `each` read one element at a time.
    pub fn list(&mut self, expected: &'static str, each: Reading<'_>) -> Read {
        self.next(Want::List, expected, &mut |found| match found {
            Found::List(elements) => until_end(|| each(elements)),
            _ => Err(Stop::WrongType),
        })
    }

    /// Has `each` read one key and its value at a time.
    pub fn map(&mut self, expected: &'static str, each: Reading<'_>) -> Read {
        self.next(Want::Map, expected, &mut |found| match found {
            Found::Map(entries) => until_end(|| each(entries)),
            _ => Err(Stop::WrongType),
        })
    }

    /// Has `all` read every element.
    pub fn tuple(&mut self, len: usize, expected: &'static str, all: Reading<'_>) -> Read {
        self.next(Want::Tuple(len), expected, &mut |found| match found {
            Found::List(elements) => all(elements),
            _ => Err(Stop::WrongType),
        })
    }

    /// Has `each` read one field at a time, given its key.
    pub fn record(&mut self, record: &'static Record, each: &mut dyn FnMut(&str, &mut dyn Input) -> Read) -> Read {
        let Record { keys, optional, .. } = *record;
        self.next(Want::Struct(record), record.expected, &mut |found| match found {
            Found::List(fields) => keys.iter().try_for_each(|key| each(key, fields)),
            Found::Map(fields) => {
                let mut seen = 0_u32;
                until_end(|| {
                    let find = |key: &str| keys.iter().position(|&own| own == key).ok_or_else(|| Name::new(key));
                    let at = fields.text(Want::Field, find)?.map_err(|key| Stop::Unknown(key, keys))?;
                    if seen & 1 << at != 0 {
                        return Err(Stop::Repeated(keys[at]));
                    }
                    seen |= 1 << at;
                    each(keys[at], fields)
                })?;
                let missing = (0..keys.len()).find(|&at| seen & 1 << at == 0 && !optional.contains(&keys[at]));
                missing.map_or(Ok(()), |at| Err(Stop::Missing(keys[at])))
            }
            _ => Err(Stop::WrongType),
        })
    }
}
