//! Spawning a prefab: all of it, or nothing.

use super::Prefab;
use crate::base::entity::Entity;
use crate::base::error::Error;
use crate::base::memory::Layout;
use crate::base::unwind::finally;
use crate::declare::{ComponentOf, Declared, ItemVisitor, RelationOf};
use crate::state::Core;

const CHECKED: &str = "there was room for the whole prefab";

pub fn spawn_prefab<R: Declared, L: RelationOf<R>>(core: &mut Core<R>, prefab: &Prefab<R>) -> Result<Entity, Error> {
    if prefab.entity_count() > core.room() {
        return Err(Core::<R>::FULL);
    }
    let mut room = Ok(());
    prefab.each_need(&mut |need| room = room.and_then(|()| need.check(core)));
    room?;

    let root = core.spawn(prefab.blueprint()).map_err(Error::from).expect(CHECKED);
    let (whole, mut last) = (core.entities.len() + prefab.entity_count() - 1, root);
    // A clone that panics leaves no entity of its own, and then the others go too. The change of a hook's value stands.
    let mut work = finally((core.entities.len(), core), |(len, core)| {
        if *len < whole && *len == core.entities.len() {
            destroy_tree::<R, L>(core, root);
        }
    });
    let (len, core) = &mut *work;
    for node in prefab.nodes.iter().skip(1) {
        let child = core.spawn(&node.blueprint).map_err(Error::from).expect(CHECKED);
        adopt::<R, L>(core, child, last, node.climb);
        (last, *len) = (child, *len + 1);
    }
    Ok(root)
}

/// Links a new entity to the one that lies `climb` links above the one spawned before it.
pub fn adopt<R: Declared, L: RelationOf<R>>(core: &mut Core<R>, child: Entity, previous: Entity, climb: usize) {
    let parent = (0..climb).try_fold(previous, |entity, _| core.links::<L>().target(entity));
    parent.and_then(|parent| core.link::<L>(child, parent).ok()).expect("a prefab's entities form a tree");
}

fn destroy_tree<R: Declared, L: RelationOf<R>>(core: &mut Core<R>, root: Entity) {
    let mut next = Some(root);
    while let Some(entity) = next {
        next = core.links::<L>().sources(entity).next();
        if next.is_none() {
            next = core.links::<L>().target(entity);
            core.destroy(entity);
        }
    }
}

/// The room that a prefab takes in one storage that can be full.
pub struct Need<R: Declared> {
    values: usize,
    check: fn(&Core<R>, usize) -> Result<(), Error>,
}

impl<R: Declared> Need<R> {
    pub fn check(&self, core: &Core<R>) -> Result<(), Error> {
        (self.check)(core, self.values)
    }
}

impl<R: Declared> Prefab<R> {
    pub(super) fn each_need(&self, report: &mut dyn FnMut(Need<R>)) {
        R::visit_components(&mut Counting { prefab: self, report });
    }
}

struct Counting<'a, R: Declared> {
    prefab: &'a Prefab<R>,
    report: &'a mut dyn FnMut(Need<R>),
}

impl<R: Declared> ItemVisitor<R> for Counting<'_, R> {
    fn component<T: ComponentOf<R>>(&mut self) {
        if const { Core::<R>::limit_of::<T>() < R::Layout::CAPACITY } {
            let values = self.prefab.nodes.iter().filter(|node| node.blueprint.get::<T>().is_some()).count();
            if values != 0 {
                (self.report)(Need { values, check: has_room::<R, T> });
            }
        }
    }
}

fn has_room<R: Declared, T: ComponentOf<R>>(core: &Core<R>, values: usize) -> Result<(), Error> {
    if core.count::<T>() + values <= Core::<R>::limit_of::<T>() { Ok(()) } else { Err(Core::<R>::storage_full::<T>()) }
}
