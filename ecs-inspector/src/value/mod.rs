//! Showing and editing a value of any type, as a tree from `ecs-value`.
//!
//! To edit one field, the value is captured, the field is changed in the tree, and the tree is replayed into a new
//! value. No other field passes through text or through the page, so each comes back bit for bit.

mod edit;
mod items;
mod show;
mod survey;
mod text;

use ecs_value::{Scalar, Value};
pub use edit::{Edit, edit};
pub use items::Seen;
pub use show::{Showing, Variants};
pub use survey::Survey;
pub use text::parse;

/// The items, fields, keys and values that are directly in a value.
fn parts(value: &Value) -> Vec<&Value> {
    match value {
        Value::Unit | Value::Blank | Value::Scalar(_) | Value::Option(None) => vec![],
        Value::Option(Some(only)) | Value::Variant { content: only, .. } | Value::Untyped { value: only, .. } => {
            vec![only]
        }
        Value::List { items, .. } => items.iter().collect(),
        Value::Struct(fields) => fields.iter().map(|(_, value)| value).collect(),
        Value::Map { entries, .. } => entries.iter().flat_map(|(key, value)| [key, value]).collect(),
    }
}

/// The enums in a value, by name.
pub fn enums(value: &Value) -> Vec<&'static str> {
    let own = if let Value::Variant { of, .. } = value { Some(*of) } else { None };
    own.into_iter().chain(parts(value).into_iter().flat_map(enums)).collect()
}

pub fn has_scalar(value: &Value, wanted: &dyn Fn(&Scalar) -> bool) -> bool {
    match value {
        Value::Scalar(scalar) => wanted(scalar),
        _ => parts(value).into_iter().any(|part| has_scalar(part, wanted)),
    }
}
