//! A tree as the page reads it: `Value` in `page/protocol.d.ts`.

use serde_json::{Value as Json, json};

use super::edit::SOME;
use super::{Value, Variants};

impl Value {
    pub fn show(&self, variants: &Variants) -> Json {
        let group = |kind: &str, len: usize, parts: Vec<(String, &Self)>| {
            let parts: Vec<_> = parts.into_iter().map(|(step, part)| json!([step, part.show(variants)])).collect();
            json!({ "kind": kind, "len": len, "parts": parts })
        };
        let choice = |name: &str, choices: &[&str], content: &Self| json!({ "kind": "choice", "name": name, "choices": choices, "content": content.show(variants) });
        match self {
            Self::Unit | Self::Blank => json!({ "kind": "unit" }),
            Self::Scalar(scalar) => json!({ "kind": "scalar", "type": scalar.type_name(), "text": scalar.to_string() }),
            Self::Option(None) => choice("None", &["None", SOME], &Self::Unit),
            Self::Option(Some(content)) => choice(SOME, &["None", SOME], content),
            Self::Variant { of, name, content } => {
                let choices = variants.borrow().get(of).copied().unwrap_or_default();
                choice(name, choices, content)
            }
            Self::List { items, len, growable } => {
                let parts = items.iter().enumerate().map(|(index, item)| (index.to_string(), item));
                group(if *growable { "list" } else { "tuple" }, *len, parts.collect())
            }
            Self::Struct(fields) => {
                group("struct", fields.len(), fields.iter().map(|(name, value)| (name.to_string(), value)).collect())
            }
            Self::Map { entries, len } => {
                // A `HashMap` has another order after each edit.
                let mut parts: Vec<_> = entries.iter().map(|(key, value)| (key.to_string(), value)).collect();
                parts.sort_by_cached_key(|(key, _)| (key.parse::<i128>().ok(), key.clone()));
                group("map", *len, parts)
            }
        }
    }

    /// The enums that it holds, by name.
    pub fn enums(&self) -> Vec<&'static str> {
        match self {
            Self::Unit | Self::Blank | Self::Scalar(_) | Self::Option(None) => vec![],
            Self::Option(Some(content)) => content.enums(),
            Self::Variant { of, content, .. } => [vec![*of], content.enums()].concat(),
            Self::List { items, .. } => items.iter().flat_map(Self::enums).collect(),
            Self::Struct(fields) => fields.iter().flat_map(|(_, value)| value.enums()).collect(),
            Self::Map { entries, .. } => entries.iter().flat_map(|(_, value)| value.enums()).collect(),
        }
    }
}
