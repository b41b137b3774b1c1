use alloc::collections::VecDeque;
use core::fmt::{self, Debug};

use crate::declare::Declared;
use crate::features::blueprint::Blueprint;

/// A [`Blueprint`] with child prefabs. `spawn_prefab`, on [`Relations`](crate::api::Relations) or on
/// [`Commands`](crate::api::Commands), makes an entity of each and links it to its parent.
///
/// ```
/// # use sample::*;
/// use ecs_registry::{Prefab, Relations};
///
/// struct ChildOf;
/// registry! { struct World { capacity: 8, components: { Health: Dense, Ammo: Dense }, relations: { ChildOf: Cascade } } }
///
/// let turret = Prefab::new(Blueprint::new().with(Ammo(5)));
/// let tank = Prefab::new(Blueprint::new().with(Health(60))).with_child(turret.clone()).with_child(turret);
///
/// let mut world = World::new();
/// let root = world.spawn_prefab::<ChildOf>(&tank);
/// assert_eq!(world.sources::<ChildOf>(root).count(), 2);
/// ```
pub struct Prefab<R: Declared> {
    /// Depth first, each before its children, and never empty. It is flat so that nothing recurses.
    pub(super) nodes: VecDeque<Node<R>>,
    /// How many links lie between the last node and the root.
    pub(super) last_depth: u32,
}

pub struct Node<R: Declared> {
    pub blueprint: Blueprint<R>,
    /// How many links lie between the node before it and its own parent.
    pub climb: u32,
    /// Whether its values name other nodes; see `handles`.
    pub has_handles: bool,
}

impl<R: Declared> Prefab<R> {
    /// A prefab of one entity.
    #[must_use]
    pub fn new(blueprint: Blueprint<R>) -> Self {
        Self { nodes: [Node { blueprint, climb: 0, has_handles: false }].into(), last_depth: 0 }
    }

    /// Adds a child, after those that it has.
    #[must_use]
    pub fn with_child(mut self, mut child: Self) -> Self {
        child.nodes[0].climb = self.last_depth;
        self.last_depth = child.last_depth + 1;
        // The shorter one moves, so that a long chain is quick to build from its far end.
        if self.nodes.len() < child.nodes.len() {
            self.nodes.into_iter().rev().for_each(|node| child.nodes.push_front(node));
            self.nodes = child.nodes;
        } else {
            self.nodes.append(&mut child.nodes);
        }
        self
    }

    /// The components of its root.
    pub fn blueprint(&self) -> &Blueprint<R> {
        &self.nodes[0].blueprint
    }

    /// Like [`blueprint`](Self::blueprint), but mutable.
    pub fn blueprint_mut(&mut self) -> &mut Blueprint<R> {
        &mut self.nodes[0].blueprint
    }

    /// How many entities it spawns.
    pub fn entity_count(&self) -> usize {
        self.nodes.len()
    }
}

impl<R: Declared> From<Blueprint<R>> for Prefab<R> {
    fn from(blueprint: Blueprint<R>) -> Self {
        Self::new(blueprint)
    }
}

/// One entity with no components.
impl<R: Declared> Default for Prefab<R> {
    fn default() -> Self {
        Self::new(Blueprint::new())
    }
}

impl<R: Declared> Clone for Prefab<R> {
    fn clone(&self) -> Self {
        let nodes = self.nodes.iter().map(|node| Node { blueprint: node.blueprint.clone(), ..*node });
        Self { nodes: nodes.collect(), last_depth: self.last_depth }
    }
}

impl<R: Declared> PartialEq for Prefab<R>
where
    Blueprint<R>: PartialEq,
{
    fn eq(&self, other: &Self) -> bool {
        let same = |(a, b): (&Node<R>, &Node<R>)| a.climb == b.climb && a.blueprint == b.blueprint;
        self.nodes.len() == other.nodes.len() && self.nodes.iter().zip(&other.nodes).all(same)
    }
}

/// Each blueprint after its depth, depth first.
impl<R: Declared> Debug for Prefab<R>
where
    Blueprint<R>: Debug,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut list, mut below) = (f.debug_list(), 0);
        for node in &self.nodes {
            list.entry(&(below - node.climb, &node.blueprint));
            below = below - node.climb + 1;
        }
        list.finish()
    }
}
