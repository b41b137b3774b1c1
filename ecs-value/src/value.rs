use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display};

use crate::Scalar;

/// A value in serde's data model. Newtypes leave no trace in it.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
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
    /// Replays as the plainest value of whichever type reads it: zeros, empty lists and first variants.
    Blank,
    /// A part of a text that serde buffers, for a tagged, untagged or flattened type. It is `checked` once the type is
    /// known to use all of it.
    Untyped {
        value: Box<Value>,
        checked: bool,
    },
}

impl Value {
    pub(crate) fn list(items: Vec<Self>, growable: bool) -> Self {
        Self::List { len: items.len(), items, growable }
    }

    pub(crate) fn map(entries: Vec<(Self, Self)>) -> Self {
        Self::Map { len: entries.len(), entries }
    }

    pub(crate) fn text(text: &str) -> Self {
        Self::Scalar(Scalar::Text(text.into()))
    }

    pub(crate) fn unchecked(self) -> Self {
        Self::Untyped { value: Box::new(self), checked: false }
    }

    /// The item, field or content at this position.
    pub(crate) fn part_mut(&mut self, at: usize) -> Option<&mut Self> {
        match self {
            Self::Option(Some(only)) | Self::Variant { content: only, .. } | Self::Untyped { value: only, .. } => {
                (at == 0).then_some(&mut **only)
            }
            Self::List { items, .. } => items.get_mut(at),
            Self::Map { entries, .. } => entries.get_mut(at).map(|entry| &mut entry.1),
            Self::Struct(fields) => fields.get_mut(at).map(|field| &mut field.1),
            Self::Unit | Self::Scalar(_) | Self::Option(None) | Self::Blank => None,
        }
    }

    /// Roughly the bytes that it takes.
    pub fn bytes(&self) -> usize {
        let owned = match self {
            Self::Scalar(Scalar::Text(text)) => text.len(),
            Self::Scalar(Scalar::Bytes(bytes)) => bytes.len(),
            Self::Option(Some(only)) | Self::Variant { content: only, .. } | Self::Untyped { value: only, .. } => {
                only.bytes()
            }
            Self::List { items, .. } => items.iter().map(Self::bytes).sum(),
            Self::Map { entries, .. } => entries.iter().map(|(key, value)| key.bytes() + value.bytes()).sum(),
            Self::Struct(fields) => fields.iter().map(|(_, value)| size_of::<&str>() + value.bytes()).sum(),
            Self::Unit | Self::Scalar(_) | Self::Option(None) | Self::Blank => 0,
        };
        size_of::<Self>() + owned
    }

    /// A text that only equal keys share.
    pub(crate) fn key(&self) -> String {
        match self {
            Self::Scalar(scalar) => scalar.to_string(),
            Self::Untyped { value, .. } => value.key(),
            _ => format!("{self:?}"),
        }
    }
}

/// The values of a map, by their keys.
pub fn by_key(entries: &[(Value, Value)]) -> BTreeMap<String, &Value> {
    entries.iter().map(|(key, value)| (key.key(), value)).collect()
}

/// Floats are compared by their bits, and maps in any order.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Unit, Self::Unit) | (Self::Blank, Self::Blank) => true,
            (Self::Scalar(a), Self::Scalar(b)) => a == b,
            (Self::Option(a), Self::Option(b)) => a == b,
            (Self::List { items: a, .. }, Self::List { items: b, .. }) => a == b,
            (Self::Map { entries: a, .. }, Self::Map { entries: b, .. }) => by_key(a) == by_key(b),
            (Self::Struct(a), Self::Struct(b)) => a == b,
            (Self::Variant { name, content: a, .. }, Self::Variant { name: other, content: b, .. }) => {
                name == other && a == b
            }
            (Self::Untyped { value: a, .. }, Self::Untyped { value: b, .. }) => a == b,
            _ => false,
        }
    }
}

/// One line, for a map's key or a row's label.
impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut joined = |parts: Vec<String>| write!(f, "({})", parts.join(", "));
        match self {
            Self::Unit | Self::Blank => joined(Vec::new()),
            Self::List { items, .. } => joined(items.iter().map(Self::to_string).collect()),
            Self::Map { entries, .. } => joined(entries.iter().map(|(key, value)| format!("{key}: {value}")).collect()),
            Self::Struct(fields) => joined(fields.iter().map(|(name, value)| format!("{name}: {value}")).collect()),
            Self::Scalar(scalar) => scalar.fmt(f),
            Self::Option(None) => f.write_str("None"),
            Self::Option(Some(value)) => write!(f, "Some({value})"),
            Self::Variant { name, content, .. } => match **content {
                Self::Unit => f.write_str(name),
                Self::Struct(_) | Self::List { growable: false, .. } => write!(f, "{name}{content}"),
                _ => write!(f, "{name}({content})"),
            },
            Self::Untyped { value, .. } => value.fmt(f),
        }
    }
}
