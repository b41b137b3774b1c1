//! A value of any type, as a tree of serde's data model.
//!
//! To edit one field, the value is captured, the field is changed in the tree, and the tree is replayed into a new
//! value. No other field passes through text or through the page, so each comes back bit for bit.

mod blank;
mod capture;
mod edit;
mod replay;
mod scalar;
mod show;
mod survey;

use std::fmt::{self, Display};

pub use capture::Capture;
pub use edit::Edit;
pub use replay::{Replay, Variants};
pub use scalar::Scalar;
pub use survey::Survey;

/// Newtypes leave no trace in it.
#[derive(Clone, Debug)]
pub enum Value {
    Unit,
    Scalar(Scalar),
    Option(Option<Box<Value>>),
    /// `len` counts the items that a limited capture left out too.
    List {
        items: Vec<Value>,
        len: usize,
        growable: bool,
    },
    Map {
        entries: Vec<(Value, Value)>,
        len: usize,
    },
    Struct(Vec<(&'static str, Value)>),
    Variant {
        of: &'static str,
        name: String,
        content: Box<Value>,
    },
    /// Replays as the plainest value of whichever type reads it.
    Blank,
}

/// One line, for a map's key or a row's label.
impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut joined = |parts: Vec<String>| write!(f, "({})", parts.join(", "));
        match self {
            Self::Unit | Self::Blank => joined(vec![]),
            Self::List { items, .. } => joined(items.iter().map(Self::to_string).collect()),
            Self::Map { entries, .. } => joined(entries.iter().map(|(key, value)| format!("{key}: {value}")).collect()),
            Self::Struct(fields) => joined(fields.iter().map(|(name, value)| format!("{name}: {value}")).collect()),
            Self::Scalar(scalar) => scalar.fmt(f),
            Self::Option(None) => f.write_str("None"),
            Self::Option(Some(value)) => write!(f, "Some({value})"),
            Self::Variant { name, content, .. } if matches!(**content, Self::Unit) => f.write_str(name),
            Self::Variant { name, content, .. } => write!(f, "{name}({content})"),
        }
    }
}

/// What a type's own `Serialize` or `Deserialize` objected.
pub type Error = serde::de::value::Error;
