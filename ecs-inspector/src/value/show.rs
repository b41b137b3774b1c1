//! A tree as the page reads it: `Value` in `page/protocol.d.ts`.

use std::collections::BTreeMap;

use ecs_registry::Entity;
use ecs_value::{Scalar, Value};
use serde_json::{Value as Json, json};

use super::edit::SOME;
use super::items::mark;

/// The variants of each enum, by its name.
pub type Variants = BTreeMap<&'static str, &'static [&'static str]>;

/// What a value does not say about itself.
pub struct Showing<'a> {
    pub variants: &'a Variants,
    /// For each of its handles.
    pub alive: BTreeMap<Entity, bool>,
}

impl Showing<'_> {
    pub fn show(&self, value: &Value) -> Json {
        match value {
            Value::Unit | Value::Blank => json!({ "kind": "unit" }),
            Value::Untyped { value, .. } => self.show(value),
            Value::Scalar(scalar) => self.scalar(scalar),
            Value::Option(None) => self.choice("None", &["None", SOME], &Value::Unit),
            Value::Option(Some(content)) => self.choice(SOME, &["None", SOME], content),
            Value::Variant { of, name, content } => {
                self.choice(name, self.variants.get(of).copied().unwrap_or_default(), content)
            }
            Value::List { items, len, growable } => {
                let parts = items.iter().enumerate().map(|(index, item)| (index.to_string(), item));
                let mut group = self.group(if *growable { "list" } else { "tuple" }, *len, parts.collect());
                if *growable {
                    group["marks"] = items.iter().map(mark).collect();
                }
                group
            }
            Value::Struct(fields) => {
                let parts = fields.iter().map(|(name, value)| (name.to_string(), value));
                self.group("struct", fields.len(), parts.collect())
            }
            Value::Map { entries, len } => {
                // A `HashMap` has another order after each edit.
                let mut parts: Vec<_> = entries.iter().map(|(key, value)| (key.to_string(), value)).collect();
                parts.sort_by_cached_key(|(key, _)| (key.parse::<i128>().ok(), key.clone()));
                self.group("map", *len, parts)
            }
        }
    }

    fn scalar(&self, scalar: &Scalar) -> Json {
        let text = scalar.to_string();
        let mut shown = json!({ "kind": "scalar", "type": scalar.type_name(), "text": text });
        if let Some((&handle, &alive)) = text.parse().ok().and_then(|handle| self.alive.get_key_value(&handle)) {
            shown["alive"] = alive.into();
            shown["unset"] = (handle == Entity::DANGLING).into();
        }
        shown
    }

    fn choice(&self, name: &str, choices: &[&str], content: &Value) -> Json {
        json!({ "kind": "choice", "name": name, "choices": choices, "content": self.show(content) })
    }

    fn group(&self, kind: &str, len: usize, parts: Vec<(String, &Value)>) -> Json {
        let parts: Json = parts.into_iter().map(|(step, part)| json!([step, self.show(part)])).collect();
        json!({ "kind": kind, "len": len, "parts": parts })
    }
}
