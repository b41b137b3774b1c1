//! Finding the item of a list that the user saw, when the game may have moved it since.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use ecs_value::Value;
use serde::Deserialize;

/// How many items of an inner list count for a mark. The page is sent at least these.
const MARKED: usize = 8;

/// A list as the page showed it.
#[derive(Deserialize)]
pub struct Seen {
    len: usize,
    /// Of its first items, which are those that the page was sent.
    marks: Vec<u32>,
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
    /// Where the item is that was at `index`, unless that is in doubt.
    pub fn find(&self, items: &[Value], index: usize) -> Option<usize> {
        let (own, now) = (*self.marks.get(index)?, items.iter().map(mark).collect::<Vec<_>>());
        if now.starts_with(&self.marks[..=index]) {
            return Some(index);
        }
        if now.len() == self.len {
            // It may have changed in place, unless an item stands where another did.
            let known: HashSet<_> = self.marks.iter().collect();
            let has_shifted = now.iter().zip(&self.marks).any(|(now, was)| now != was && known.contains(now));
            return (now.get(index) == Some(&own) || !has_shifted).then_some(index);
        }
        only(&self.marks, own).and(only(&now, own))
    }
}

/// The place of a mark that is there just once.
fn only(marks: &[u32], wanted: u32) -> Option<usize> {
    let mut places = (0..marks.len()).filter(|&place| marks[place] == wanted);
    places.next().filter(|_| places.next().is_none())
}
