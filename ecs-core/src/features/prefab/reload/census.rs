//! The entities that came from prefabs, and which belong together.

use alloc::collections::BTreeMap;

use crate::base::entity::Entity;
use crate::declare::Declared;
use crate::features::prefab::FromPrefab;
use crate::features::prefab::origin::Origin;
use crate::state::{Core, Signature};

/// It follows the links as they are now, so a turret that the game moved belongs to its new tank.
#[derive(Default)]
pub struct Census {
    pub members: BTreeMap<Entity, Member>,
    /// By their parent and their place in its prefab.
    children: BTreeMap<(Entity, Origin), Entity>,
}

pub struct Member {
    pub from: FromPrefab,
    /// The number of its relation, unless a save named one that the game no longer has.
    pub relation: Option<usize>,
    parent: Option<Entity>,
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
    pub fn of<R: Declared>(core: &Core<R>) -> Self {
        let mut census = Self::default();
        if FromPrefab::signature::<R>() == Signature::EMPTY {
            return census;
        }
        let relations = R::DECLARATION.first_relation()..R::DECLARATION.items.len();
        for entity in core.entities.iter() {
            let Some(from) = FromPrefab::of(core, entity.index() as usize) else { continue };
            let relation = R::DECLARATION.find(&from.relation, relations.clone()).map(|id| id - relations.start);
            let parent = relation.and_then(|at| core.side.links.all()[at].forest().target(entity.index() as usize));
            census.add(entity, from, relation, parent.map(|index| core.entities.entity_at(index)));
        }
        census
    }

    pub fn add(&mut self, entity: Entity, from: FromPrefab, relation: Option<usize>, parent: Option<Entity>) {
        if let Some(parent) = parent {
            self.children.entry((parent, from.origin.clone())).or_insert(entity);
        }
        self.members.insert(entity, Member { from, relation, parent });
    }

    pub fn child(&self, parent: Entity, origin: &Origin) -> Option<Entity> {
        self.children.get(&(parent, origin.clone())).copied()
    }

    /// The entity at a path in the same instance as `from`, if it is still there.
    pub fn find(&self, from: Entity, path: &str) -> Option<Entity> {
        let (mut entity, mut member) = (from, &self.members[&from]);
        let name = member.from.name();
        while !is_within(path, member.from.origin.path()) {
            let expected = above(member.from.origin.path());
            entity = member.parent?;
            member = self.members.get(&entity).filter(|m| (m.from.name(), m.from.origin.path()) == (name, expected))?;
        }
        let ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]);
        ends.filter(|&end| end > member.from.origin.path().len())
            .try_fold(entity, |parent, end| self.child(parent, &Origin::new(name.into(), path[..end].into())))
    }
}
