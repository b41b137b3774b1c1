//! Finding the item of a list that the user saw, when the game may have moved it since.

use std::hash::{DefaultHasher, Hash, Hasher};

use ecs_value::Value;
use serde::Deserialize;

/// How many items of an inner list count for a mark. The page is sent at least these.
const MARKED: usize = 8;

/// An item as the page showed it.
#[derive(Clone, Copy, Deserialize)]
pub struct Seen {
    /// Of its list.
    len: usize,
    mark: u32,
}

/// A hash that is the same for a value and for a limited capture of it.
pub fn mark(value: &Value) -> u32 {
    fn feed(value: &Value, hasher: &mut DefaultHasher) {
        match value {
            Value::Scalar(scalar) => scalar.to_string().hash(hasher),
            // Its order may change when nothing else does.
            Value::Map { len, .. } => len.hash(hasher),
            Value::List { items, len, .. } => {
                len.hash(hasher);
                items.iter().take(MARKED).for_each(|item| feed(item, hasher));
            }
            Value::Variant { name, content, .. } => {
                name.hash(hasher);
                feed(content, hasher);
            }
            _ => super::parts(value).into_iter().for_each(|part| feed(part, hasher)),
        }
    }

    let mut hasher = DefaultHasher::new();
    feed(value, &mut hasher);
    hasher.finish() as u32
}

impl Seen {
    /// Where the item is that was at `index`, unless that is in doubt. In a list of the same length, one that is
    /// nowhere has changed in place.
    pub fn find(self, items: &[Value], index: usize) -> Option<usize> {
        let alike: Vec<_> = (0..items.len()).filter(|&place| mark(&items[place]) == self.mark).collect();
        if items.len() == self.len {
            return (alike.is_empty() || alike.contains(&index)).then_some(index);
        }
        if let [only] = alike[..] { Some(only) } else { None }
    }
}
