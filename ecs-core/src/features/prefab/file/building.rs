//! From a shape to a prefab.

use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::entries::Mark;
use super::merging::{Budget, Shape};
use super::references::{Layout, Slot, replay_part};
use super::{PrefabError, ReplayFn};
use crate::declare::Declared;
use crate::features::blueprint::Blueprint;
use crate::features::prefab::origin::Origin;
use crate::features::prefab::set::NamedPrefab;
use crate::features::prefab::tree::Node;
use crate::features::prefab::{FromPrefab, Prefab};
use crate::state::Signature;

pub struct Builder<'a, R: Declared> {
    pub name: &'a str,
    pub mark: Mark,
    pub replay: ReplayFn<R>,
    pub budget: &'a Budget,
}

impl<R: Declared> Builder<'_, R> {
    pub fn build(&self, shape: &Shape<'_>) -> Result<NamedPrefab<R>, PrefabError> {
        let layout = Layout::of(shape);
        self.budget.spend(0, layout.slots.len().saturating_mul(size_of::<Node<R>>()), self.mark)?;
        let (mut nodes, mut below) = (VecDeque::with_capacity(layout.slots.len()), 0);
        for (position, slot) in layout.slots.iter().enumerate() {
            let mut node = Node { blueprint: Blueprint::new(), climb: below - slot.depth, has_handles: false };
            below = slot.depth + 1;
            for part in &slot.shape.parts {
                let built = part.checked.clone().and_then(|()| {
                    replay_part(self.replay, &mut node, part, &|reference| layout.find(position, reference))
                });
                let name = R::DECLARATION.items[part.component].name;
                let bytes = built.map_err(|error| part.mark.error(format_args!("`{name}`: {error}")))?;
                self.budget.spend(0, bytes, self.mark)?;
            }
            nodes.push_back(node);
        }
        let is_declared = FromPrefab::signature::<R>() != Signature::EMPTY;
        let origins = if is_declared { self.origins(&layout.slots)? } else { Vec::new() };
        Ok(NamedPrefab { name: self.name.into(), prefab: Prefab { nodes, last_depth: below - 1 }, origins })
    }

    fn origins(&self, slots: &[Slot<'_>]) -> Result<Vec<Origin>, PrefabError> {
        let (mut origins, mut unnamed) = (Vec::<Origin>::with_capacity(slots.len()), vec![0; slots.len()]);
        for slot in slots {
            let path = slot.parent.map_or(String::new(), |parent| {
                let above = origins[parent].path();
                let slash = if above.is_empty() { "" } else { "/" };
                let Some(id) = slot.id else {
                    unnamed[parent] += 1;
                    return format!("{above}{slash}#{}", unnamed[parent] - 1);
                };
                format!("{above}{slash}{id}")
            });
            self.budget.spend(0, 3 * size_of::<String>() + self.name.len() + path.capacity(), self.mark)?;
            origins.push(Origin::new(self.name.into(), path));
        }
        Ok(origins)
    }
}
