//! From a tree to any `Deserialize`. There is one deserializer, so that each type is compiled once.

mod parts;
mod reply;

use alloc::collections::BTreeMap;
use alloc::string::String;
use core::alloc::Layout;
use core::cell::{Cell, RefCell};

use serde::Deserializer;
use serde::de::Visitor;

use self::parts::Chosen;
use self::reply::Reply;
use crate::question::{Answer, Asked, Name, NameList, Step};
use crate::{Error, Value};

/// The deserializer.
#[derive(Clone, Copy)]
pub struct Replay<'a> {
    source: Source<'a>,
    notes: &'a Notes,
    handles: Option<Handles<'a>>,
}

type Handles<'a> = &'a dyn Fn(&str) -> Option<String>;

#[derive(Clone, Copy)]
pub enum Source<'a> {
    Value(&'a Value),
    /// Of a field or a variant.
    Name(&'a str),
    /// How much deeper it may go. An enum's first variant may hold the enum.
    Blank(u8),
    /// The rest of a question's path, and any value to show at its end.
    Path(&'a [Step], Option<&'a Value>),
}

/// What a replay learns about a type.
#[derive(Default)]
pub struct Notes {
    variants: RefCell<BTreeMap<Name, NameList>>,
    bytes: Cell<usize>,
    unfilled: Cell<bool>,
    answer: Option<RefCell<Answer>>,
}

impl Notes {
    /// The variants of an enum that was replayed. Serde tells them only to a deserializer.
    pub fn variants(&self, of: &str) -> Option<NameList> {
        self.variants.borrow().get(of).copied()
    }

    /// Roughly how much the values that were made have allocated.
    pub fn bytes(&self) -> usize {
        self.bytes.get()
    }

    /// Whether a struct was larger than the fields that it read, and their padding: serde skips some field of it.
    pub fn has_unread_fields(&self) -> bool {
        self.unfilled.get()
    }

    fn count(&self, bytes: usize) {
        self.bytes.set(self.bytes.get().saturating_add(bytes));
    }

    pub(crate) fn asking(answer: Answer) -> Self {
        Self { answer: Some(answer.into()), ..Self::default() }
    }

    pub(crate) fn into_answer(self) -> Answer {
        self.answer.unwrap_or_default().into_inner()
    }

    fn answer(&self, note: impl FnOnce(&mut Answer)) {
        if let Some(answer) = &self.answer {
            note(&mut answer.borrow_mut());
        }
    }

    /// Ends a question.
    fn stop(&self) -> Error {
        self.answer(|answer| answer.stopped = true);
        Error(String::new())
    }
}

impl<'a> Replay<'a> {
    /// A replay of this value.
    pub fn new(value: &'a Value, notes: &'a Notes) -> Self {
        Self::of(Source::Value(value), notes)
    }

    pub(crate) fn of(source: Source<'a>, notes: &'a Notes) -> Self {
        Self { source, notes, handles: None }
    }

    /// Lets a function replace each text that is read as a handle, or that serde buffers and so may be.
    #[must_use]
    pub fn with_handles(self, handles: Handles<'a>) -> Self {
        Self { handles: Some(handles), ..self }
    }

    fn with(self, source: Source<'a>) -> Self {
        Self { source, ..self }
    }

    fn visit<'de, V: Visitor<'de>>(self, asked: Asked, visitor: V) -> Result<V::Value, Error> {
        match self.reply(asked, &visitor)? {
            Reply::Unit => visitor.visit_unit(),
            Reply::None => visitor.visit_none(),
            Reply::Scalar(scalar) => scalar.visit(visitor),
            Reply::Text(text) => visitor.visit_str(&text),
            Reply::Some(content) => visitor.visit_some(content),
            Reply::Newtype(content) => visitor.visit_newtype_struct(content),
            Reply::Variant(name, content) => visitor.visit_enum(Chosen(name, content)),
            Reply::Map(mut parts) => {
                visitor.visit_map(&mut parts).inspect(|_| parts.note_size(Layout::new::<V::Value>()))
            }
            Reply::List(mut parts) => {
                let value = visitor.visit_seq(&mut parts)?;
                parts.note_size(Layout::new::<V::Value>());
                parts.refuse_more().map(|()| value)
            }
        }
    }
}

macro_rules! asks {
    ($($method:ident($($argument:ident: $Type:ty),*) => $asked:expr;)*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $Type,)* visitor: V) -> Result<V::Value, Error> {
            self.visit($asked, visitor)
        }
    )*};
}

macro_rules! whole {
    ($int:ident) => {
        Asked::Whole(stringify!($int), $int::MIN as i64, $int::MAX as u64)
    };
}

impl<'de> Deserializer<'de> for Replay<'_> {
    type Error = Error;

    asks! {
        deserialize_any() => Asked::Any;
        deserialize_ignored_any() => Asked::Ignored;
        deserialize_identifier() => Asked::Identifier;
        deserialize_bool() => Asked::Bool;
        deserialize_char() => Asked::Char;
        deserialize_str() => Asked::Text;
        deserialize_string() => Asked::Text;
        deserialize_bytes() => Asked::Bytes;
        deserialize_byte_buf() => Asked::Bytes;
        deserialize_i8() => whole!(i8);
        deserialize_i16() => whole!(i16);
        deserialize_i32() => whole!(i32);
        deserialize_i64() => whole!(i64);
        deserialize_i128() => Asked::I128;
        deserialize_u8() => whole!(u8);
        deserialize_u16() => whole!(u16);
        deserialize_u32() => whole!(u32);
        deserialize_u64() => whole!(u64);
        deserialize_u128() => Asked::U128;
        deserialize_f32() => Asked::F32;
        deserialize_f64() => Asked::F64;
        deserialize_option() => Asked::Option;
        deserialize_unit() => Asked::Unit;
        deserialize_unit_struct(name: Name) => Asked::UnitStruct(name);
        deserialize_newtype_struct(name: Name) => Asked::Newtype(name);
        deserialize_seq() => Asked::List;
        deserialize_tuple(len: usize) => Asked::Tuple(len);
        deserialize_tuple_struct(name: Name, len: usize) => Asked::TupleStruct(name, len);
        deserialize_map() => Asked::Map;
        deserialize_struct(name: Name, fields: NameList) => Asked::Struct(name, fields);
        deserialize_enum(name: Name, variants: NameList) => Asked::Enum(name, variants);
    }
}
