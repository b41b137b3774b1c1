//! Asking a type about one place in it.
//!
//! RON can be read only by someone who knows what comes next, and a type's own `Deserialize` gives up at the first
//! missing field, so it cannot read a patch. Instead it is led down a path of steps, and stopped where that ends. There
//! it has said what it expects, or has been shown a value to accept or refuse.

use alloc::string::String;
use alloc::vec::Vec;

use crate::replay::Source;
use crate::{Error, Notes, Replay, Value};

/// A type: a function that deserializes one, and drops it.
pub type Type<'a> = &'a dyn Fn(Replay<'_>) -> Result<(), Error>;

pub type Name = &'static str;
pub type NameList = &'static [Name];

/// What a type asks a deserializer for.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Asked {
    Any,
    Ignored,
    Identifier,
    Bool,
    Char,
    Text,
    Bytes,
    /// The type's name, and its range.
    Whole(Name, i64, u64),
    I128,
    U128,
    F32,
    F64,
    Option,
    Unit,
    UnitStruct(Name),
    UnitVariant,
    /// A struct, or the content of a variant.
    Newtype(Name),
    List,
    Tuple(usize),
    TupleStruct(Name, usize),
    Map,
    Struct(Name, NameList),
    Enum(Name, NameList),
}

/// One step into a value.
pub enum Step {
    Some,
    Newtype,
    Field(Name),
    /// The item after these.
    Item(Vec<Value>),
    /// A key of a map.
    Key,
    /// The value of this key, after an entry that may decide its type.
    Entry(Option<(Value, Value)>, Value),
    Variant(String),
}

/// What came of a question.
#[derive(Default)]
pub struct Answer {
    /// Set if the type got to the end of the path.
    pub asked: Option<Asked>,
    /// Its own words for that, if they were wanted.
    pub expecting: Option<String>,
    /// A number that the last field on the path shares with its aliases alone.
    pub field: Option<u64>,
    /// Whether it was stopped before it found anything wrong.
    pub stopped: bool,
}

/// A place in a type.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub of: Type<'a>,
    pub path: &'a [Step],
}

impl Place<'_> {
    fn run(self, value: Option<&Value>, expecting: Option<String>) -> (Answer, Result<(), Error>) {
        let notes = Notes::asking(Answer { expecting, ..Answer::default() });
        let outcome = (self.of)(Replay::of(Source::Path(self.path, value), &notes));
        (notes.into_answer(), outcome)
    }

    pub fn ask(self) -> Answer {
        self.run(None, None).0
    }

    pub fn expecting(self) -> String {
        self.run(None, Some("a value".into())).0.expecting.unwrap_or_default()
    }

    /// Whether the type takes a value there, or `None` if it cannot be led there.
    pub fn check(self, value: &Value) -> Option<Result<(), Error>> {
        let (answer, outcome) = self.run(Some(value), None);
        answer.asked.map(|_| if answer.stopped { Ok(()) } else { outcome })
    }
}
