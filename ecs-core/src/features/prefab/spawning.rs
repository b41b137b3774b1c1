//! Spawning a prefab: all of it, or nothing.
//!
//! Every entity is made and linked before any of the game's code runs, and then each gets its values. A hook's panic
//! waits until all have them. Any other panic destroys the tree.

use core::iter::successors;

use super::Prefab;
use super::handles::{map_handles, target_of};
use super::tree::Node;
use crate::base::entity::Entity;
use crate::base::error::Error;
use crate::base::memory::Layout;
use crate::base::unwind::{HeldPanic, finally};
use crate::declare::{ComponentOf, Declared};
use crate::features::blueprint::Blueprint;
use crate::state::links::Forest;
use crate::state::{Core, Destroyer, Signature};

pub const CHECKED: &str = "there was room for the whole prefab";

pub fn spawn_prefab<R: Declared>(core: &mut Core<R>, prefab: &Prefab<R>, relation: usize) -> Result<Entity, Error> {
    prefab.check_room(core, prefab.entity_count(), Signature::EMPTY)?;
    let tree = Tree { root: core.create_for(prefab.blueprint().signature()).expect(CHECKED), relation };
    let mut last = tree.root;
    for node in prefab.nodes.iter().skip(1) {
        last = tree.grow(core, last, node.climb, node.blueprint.signature());
    }
    tree.fill(core, |_, position| prefab.nodes.get(position).map(Node::values));
    Ok(tree.root)
}

/// The values of one entity, and whether they name others of its prefab.
pub type Values<R> = (Blueprint<R>, bool);

impl<R: Declared> Node<R> {
    #[inline]
    pub fn values(&self) -> Values<R> {
        (self.blueprint.clone(), self.has_handles)
    }
}

/// The entities of a prefab that is being spawned.
#[derive(Clone, Copy)]
pub struct Tree {
    pub root: Entity,
    /// The number of the relation that links them.
    pub relation: usize,
}

impl Tree {
    #[inline]
    fn forest<R: Declared>(self, core: &Core<R>) -> Forest<'_> {
        core.side.links.all()[self.relation].forest()
    }

    /// Makes the next entity, with no values yet.
    #[inline]
    pub fn grow<R: Declared>(self, core: &mut Core<R>, previous: Entity, climb: u32, kind: Signature<R>) -> Entity {
        let child = core.create_for(kind).expect(CHECKED);
        adopt(core, self.relation, child, previous, climb);
        child
    }

    /// Gives each entity, depth first, the values that `next` has for its position. If they run out, none is left.
    #[inline]
    pub fn fill<R: Declared>(self, core: &mut Core<R>, mut next: impl FnMut(&mut Core<R>, usize) -> Option<Values<R>>) {
        let (root, mut panic, mut position) = (self.root.index() as usize, HeldPanic::default(), 0);
        let mut work = finally((core, Some(root)), |(core, unfilled)| {
            if unfilled.is_some() {
                self.destroy(core);
            }
        });
        let (core, unfilled) = &mut *work;
        while let Some(index) = *unfilled {
            let Some((values, has_handles)) = &mut next(core, position) else { break };
            if *has_handles {
                self.resolve(core, values, position, index);
            }
            let entity = core.entities.entity_at(index);
            give(core, entity, values, &mut panic);
            (*unfilled, position) = (self.forest(core).after(root, index), position + 1);
        }
        drop(work);
        panic.resume();
    }

    /// Each walk starts at the holder or at the root, whichever is nearer, so a level of many tanks takes linear time.
    #[inline(never)]
    fn resolve<R: Declared>(self, core: &Core<R>, values: &mut Blueprint<R>, position: usize, index: usize) {
        let (root, forest) = (self.root.index() as usize, self.forest(core));
        let onward = |from| successors(Some(from), move |&at| forest.after(root, at));
        map_handles(values, &mut |handle| {
            let found = match target_of(handle, position) {
                None => return handle,
                Some(target) if target >= position => onward(index).nth(target - position),
                Some(target) if target <= position / 2 => onward(root).nth(target),
                Some(target) => successors(Some(index), |&at| before(forest, at)).nth(position - target),
            };
            found.map_or(Entity::DANGLING, |index| core.entities.entity_at(index))
        });
    }

    /// From the leaves up, since the relation may not cascade. It is called while a panic unwinds, so drops any other.
    #[cold]
    fn destroy<R: Declared>(self, core: &mut Core<R>) {
        let mut next = Some(self.root.index() as usize);
        while let Some(index) = next {
            next = self.forest(core).first(index);
            if next.is_none() {
                next = self.forest(core).target(index);
                HeldPanic::default().finish(|| Destroyer::new(core).destroy_at(index));
            }
        }
    }
}

/// What comes before `at` in a depth-first walk.
fn before(forest: Forest<'_>, at: usize) -> Option<usize> {
    let parent = forest.target(at)?;
    if forest.first(parent) == Some(at) {
        return Some(parent);
    }
    successors(forest.0[at].previous.get(), |&above| forest.sources(Some(above)).next_back()).last()
}

/// Moves all its values to a new entity, whatever their hooks do.
#[inline]
pub fn give<R: Declared>(core: &mut Core<R>, entity: Entity, values: &mut Blueprint<R>, panic: &mut HeldPanic) {
    let given = match R::ANY_HOOK_FNS {
        true => panic.finish(|| values.move_into(core, entity)),
        false => values.move_into(core, entity),
    };
    given.expect(CHECKED);
}

/// Links a new entity to the one that lies `climb` links above the one spawned before it.
#[inline]
pub fn adopt<R: Declared>(core: &mut Core<R>, relation: usize, child: Entity, previous: Entity, climb: u32) {
    let table = &mut core.side.links.all_mut()[relation];
    let parent = (0..climb).try_fold(previous.index() as usize, |index, _| table.forest().target(index));
    table.push(child.index() as usize, parent.expect("a prefab's entities form a tree"));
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
    /// Whether this many entities fit, and its values with `extra` ones on each.
    #[inline]
    pub(super) fn check_room(&self, core: &Core<R>, entities: usize, extra: Signature<R>) -> Result<(), Error> {
        let mut room = if entities > core.room() { Err(Core::<R>::FULL) } else { Ok(()) };
        self.each_need(extra, &mut |need| room = room.and_then(|()| need.check(core)));
        room
    }

    #[inline]
    pub(super) fn each_need(&self, extra: Signature<R>, report: &mut dyn FnMut(Need<R>)) {
        let prefab = self;
        each_component!(
            #[inline]
            |prefab: &Prefab<R>, extra: Signature<R>, report: &mut dyn FnMut(Need<R>)| {
                if const { Core::<R>::limit_of::<T>() < R::Layout::CAPACITY } {
                    let has = |node: &&Node<R>| node.blueprint.signature().union(extra).contains::<T>();
                    let values = prefab.nodes.iter().filter(has).count();
                    if values != 0 {
                        report(Need { values, check: has_room::<R, T> });
                    }
                }
            }
        );
    }
}

fn has_room<R: Declared, T: ComponentOf<R>>(core: &Core<R>, values: usize) -> Result<(), Error> {
    if core.count::<T>() + values <= Core::<R>::limit_of::<T>() { Ok(()) } else { Err(Core::<R>::storage_full::<T>()) }
}
