//! The model of a registry with links: lists and recursion, written to be plainly right.

use std::collections::{BTreeMap, BTreeSet};

use ecs_registry::Entity;

pub const RELATIONS: usize = 4;
const CASCADES: [usize; 2] = [0, 2];
const LOOSE: usize = 3;

#[derive(Clone, Copy, Default, Debug, PartialEq)]
pub struct Values {
    pub name: Option<u32>,
    pub friend: Option<Entity>,
}

#[derive(Clone, Default)]
pub struct Model {
    pub entities: BTreeMap<Entity, Values>,
    /// Each source with its target. The sources of one target are in their order.
    pub links: [Vec<(Entity, Entity)>; RELATIONS],
}

impl Model {
    pub fn target(&self, relation: usize, source: Entity) -> Option<Entity> {
        self.links[relation].iter().find(|link| link.0 == source).map(|link| link.1)
    }

    pub fn sources(&self, relation: usize, target: Entity) -> Vec<Entity> {
        self.links[relation].iter().filter(|link| link.1 == target).map(|link| link.0).collect()
    }

    pub fn ancestors(&self, relation: usize, entity: Entity) -> Vec<Entity> {
        std::iter::successors(self.target(relation, entity), |&at| self.target(relation, at)).collect()
    }

    pub fn descendants(&self, relation: usize, entity: Entity) -> Vec<Entity> {
        let with_descendants = |source| [vec![source], self.descendants(relation, source)].concat();
        self.sources(relation, entity).into_iter().flat_map(with_descendants).collect()
    }

    pub fn unlink(&mut self, relation: usize, source: Entity) -> Option<Entity> {
        let target = self.target(relation, source);
        self.links[relation].retain(|link| link.0 != source);
        target
    }

    /// Returns whether the link is allowed.
    pub fn link(&mut self, relation: usize, source: Entity, target: Entity, before: Option<Entity>) -> bool {
        let alive = self.entities.contains_key(&source) && self.entities.contains_key(&target);
        if !alive || relation != LOOSE && (source == target || self.ancestors(relation, target).contains(&source)) {
            return false;
        }
        if before != Some(source) {
            self.unlink(relation, source);
            let links = &mut self.links[relation];
            links.insert(links.iter().position(|link| Some(link.0) == before).unwrap_or(links.len()), (source, target));
        }
        true
    }

    /// Returns whether the link would make a cycle.
    pub fn link_by_command(&mut self, relation: usize, source: Entity, target: Entity) -> bool {
        if CASCADES.contains(&relation) && !self.entities.contains_key(&target) {
            self.destroy(source);
        }
        !self.link(relation, source, target, None) && [source, target].iter().all(|end| self.entities.contains_key(end))
    }

    /// A live entity and all that cascades from it, each before its own sources.
    pub fn family(&self, root: Entity) -> Vec<Entity> {
        let mut members = Vec::new();
        if self.entities.contains_key(&root) {
            self.gather(root, &mut members);
        }
        members
    }

    fn gather(&self, entity: Entity, members: &mut Vec<Entity>) {
        if !members.contains(&entity) {
            members.push(entity);
            CASCADES
                .iter()
                .flat_map(|&relation| self.sources(relation, entity))
                .for_each(|at| self.gather(at, members));
        }
    }

    pub fn destroy(&mut self, root: Entity) {
        let dead = BTreeSet::from_iter(self.family(root));
        self.entities.retain(|entity, _| !dead.contains(entity));
        self.links.iter_mut().for_each(|links| links.retain(|link| !dead.contains(&link.0) && !dead.contains(&link.1)));
    }

    /// Adds copies of some entities of `source`, each with its new handle. `outside` maps any other handle.
    pub fn adopt(&mut self, source: &Self, copies: &[(Entity, Entity)], outside: fn(Entity) -> Entity) {
        let copy_of = |entity| copies.iter().find(|copy| copy.0 == entity).map(|copy| copy.1);
        for &(original, copy) in copies {
            let values = source.entities[&original];
            let friend = values.friend.map(|friend| copy_of(friend).unwrap_or(outside(friend)));
            assert_eq!(self.entities.insert(copy, Values { friend, ..values }), None);
            for relation in 0..RELATIONS {
                let inside = source.sources(relation, original).into_iter().filter_map(copy_of);
                self.links[relation].extend(inside.map(|linked| (linked, copy)));
                let target = source.target(relation, original).filter(|&target| copy_of(target).is_none());
                self.links[relation].extend(target.map(|target| (copy, target)));
            }
        }
    }
}
