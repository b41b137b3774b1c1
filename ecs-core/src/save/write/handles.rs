use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use crate::entity::Entity;

/// Entities in ascending index. In a binary format each is the gap since the last, and its generation: two bytes, as a
/// rule, where integers are of variable length.
pub struct Handles<I>(pub I);

impl<I: Iterator<Item = Entity> + Clone> Serialize for Handles<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let len = match self.0.size_hint() {
            (least, Some(most)) if least == most => least,
            _ => self.0.clone().count(),
        };
        let readable = serializer.is_human_readable();
        let mut list = serializer.serialize_seq(Some(len))?;
        let mut next = 0;
        for entity in self.0.clone() {
            if readable {
                list.serialize_element(&entity)?;
            } else {
                list.serialize_element(&(entity.index() - next, entity.generation()))?;
                next = entity.index() + 1;
            }
        }
        list.end()
    }
}
