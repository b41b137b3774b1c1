//! The entities that came from prefabs, and which belong together.

use std::collections::BTreeMap;

use ecs_core::tools::prefabs::{Member, Origin, member};
use ecs_registry::{Entity, Registry};

/// It follows the links as they are now, so a turret that the game moved belongs to its new tank.
#[derive(Default)]
pub struct Census {
    pub members: BTreeMap<Entity, Member>,
    /// By their parent and their place in its prefab.
    children: BTreeMap<(Entity, Origin), Entity>,
}

/// The path of a node's parent.
pub fn above(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(above, _)| above)
}

/// Whether a path leads to a node or under it.
pub fn is_within(path: &str, node: &str) -> bool {
    node.is_empty() || path.strip_prefix(node).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

impl Census {
    pub fn of(registry: &impl Registry) -> Self {
        let mut census = Self::default();
        let members = registry.entities().filter_map(|entity| Some((entity, member(registry, entity)?)));
        members.for_each(|(entity, member)| census.add(entity, member));
        census
    }

    pub fn add(&mut self, entity: Entity, member: Member) {
        if let Some(parent) = member.parent {
            self.children.entry((parent, member.origin.clone())).or_insert(entity);
        }
        self.members.insert(entity, member);
    }

    pub fn child(&self, parent: Entity, origin: &Origin) -> Option<Entity> {
        self.children.get(&(parent, origin.clone())).copied()
    }

    /// The entity at a path in the same instance as `from`, if it is still there.
    pub fn find(&self, from: Entity, path: &str) -> Option<Entity> {
        let (mut entity, mut member) = (from, &self.members[&from]);
        let name = member.origin.name();
        while !is_within(path, member.origin.path()) {
            let expected = above(member.origin.path());
            entity = member.parent?;
            member = self.members.get(&entity).filter(|m| (m.origin.name(), m.origin.path()) == (name, expected))?;
        }
        let ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]);
        ends.filter(|&end| end > member.origin.path().len())
            .try_fold(entity, |parent, end| self.child(parent, &Origin::new(name.into(), path[..end].into())))
    }
}
