//! Changing one part of a tree.

use serde::Deserialize;

use super::Value;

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

const CHANGED: &str = "the game has changed this value, and that part is gone";

impl Value {
    pub fn edit(&mut self, path: &[String], edit: Edit) -> Result<(), String> {
        let part = path.iter().try_fold(self, |value, step| value.part(step)).ok_or(CHANGED)?;
        match (part, edit) {
            (Self::Scalar(scalar), Edit::Set(text)) => *scalar = scalar.parse_like(&text)?,
            (Self::Option(option), Edit::Choose(chosen)) if chosen == SOME => {
                option.get_or_insert_with(|| Box::new(Self::Blank));
            }
            (Self::Option(option), Edit::Choose(_)) => *option = None,
            (Self::Variant { name, .. }, Edit::Choose(chosen)) if *name == chosen => {}
            (Self::Variant { name, content, .. }, Edit::Choose(chosen)) => (*name, **content) = (chosen, Self::Blank),
            (Self::List { items, growable: true, .. }, Edit::Push) => {
                items.push(items.last().cloned().unwrap_or(Self::Blank));
            }
            (Self::List { items, growable: true, .. }, Edit::Delete(index)) => {
                items.remove(index.parse().ok().filter(|&index| index < items.len()).ok_or(CHANGED)?);
            }
            (Self::Map { entries, .. }, Edit::Delete(key)) => {
                _ = entries.remove(position(entries, &key).ok_or(CHANGED)?)
            }
            _ => return Err(CHANGED.into()),
        }
        Ok(())
    }

    fn part(&mut self, step: &str) -> Option<&mut Self> {
        match self {
            Self::Option(value) if step == SOME => value.as_deref_mut(),
            Self::List { items, .. } => items.get_mut(step.parse::<usize>().ok()?),
            Self::Map { entries, .. } => position(entries, step).map(|found| &mut entries[found].1),
            Self::Struct(fields) => fields.iter_mut().find(|(name, _)| *name == step).map(|(_, value)| value),
            Self::Variant { name, content, .. } if name == step => Some(content),
            _ => None,
        }
    }
}

fn position(entries: &[(Value, Value)], key: &str) -> Option<usize> {
    entries.iter().position(|entry| entry.0.to_string() == key)
}
