//! Changing one part of a tree.

use std::slice;

use ecs_value::Value;
use serde::Deserialize;

use super::Seen;

/// The step of a path that leads into an `Option`. Other steps are a field, an index, a key or a variant.
pub const SOME: &str = "Some";

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    /// Replaces a scalar with what this text says.
    Set(String),
    /// Switches an enum or an `Option` to this variant, with blank content.
    Choose(String),
    /// Adds an item to a list: a copy of the last, or a blank.
    Push,
    /// Takes this index from a list, or this key from a map.
    Delete(String),
}

const CHANGED: &str = "this value has changed meanwhile, and that part has moved or is gone";

type Sightings<'a> = slice::Iter<'a, Seen>;

pub fn edit(value: &mut Value, path: &[String], edit: Edit, seen: &[Seen]) -> Result<(), String> {
    let seen = &mut seen.iter();
    let part = path.iter().try_fold(value, |value, step| part(value, step, seen)).ok_or(CHANGED)?;
    match (part, edit) {
        (Value::Scalar(scalar), Edit::Set(text)) => *scalar = scalar.parse_like(&text)?,
        (Value::Option(option), Edit::Choose(chosen)) if chosen == SOME => {
            option.get_or_insert_with(|| Box::new(Value::Blank));
        }
        (Value::Option(option), Edit::Choose(_)) => *option = None,
        (Value::Variant { name, .. }, Edit::Choose(chosen)) if *name == chosen => {}
        (Value::Variant { name, content, .. }, Edit::Choose(chosen)) => (*name, **content) = (chosen, Value::Blank),
        (Value::List { items, growable: true, .. }, Edit::Push) => {
            items.push(items.last().cloned().unwrap_or(Value::Blank));
        }
        (Value::List { items, growable: true, .. }, Edit::Delete(step)) => {
            items.remove(index(items, &step, seen.next()).ok_or(CHANGED)?);
        }
        (Value::Map { entries, .. }, Edit::Delete(key)) => _ = entries.remove(position(entries, &key).ok_or(CHANGED)?),
        _ => return Err(CHANGED.into()),
    }
    Ok(())
}

fn part<'a>(value: &'a mut Value, step: &str, seen: &mut Sightings<'_>) -> Option<&'a mut Value> {
    match value {
        Value::Option(value) if step == SOME => value.as_deref_mut(),
        Value::List { items, growable, .. } => {
            index(items, step, if *growable { seen.next() } else { None }).map(|found| &mut items[found])
        }
        Value::Map { entries, .. } => position(entries, step).map(|found| &mut entries[found].1),
        Value::Struct(fields) => fields.iter_mut().find(|(name, _)| *name == step).map(|(_, value)| value),
        Value::Variant { name, content, .. } if name == step => Some(content),
        _ => None,
    }
}

fn index(items: &[Value], step: &str, seen: Option<&Seen>) -> Option<usize> {
    let index = step.parse().ok()?;
    seen.map_or(Some(index), |seen| seen.find(items, index)).filter(|&index| index < items.len())
}

fn position(entries: &[(Value, Value)], key: &str) -> Option<usize> {
    entries.iter().position(|entry| entry.0.to_string() == key)
}
