//! Every store of a registry behind one interface, for code that is seldom run.
//!
//! A loop over these is compiled once, and calls only the stores that it concerns. Using any of it compiles every method
//! for every component, so what most games do, such as `destroy`, `restore` and `stats`, uses `each_component!` instead.

use core::marker::PhantomData;

use super::{Core, Signature};
use crate::base::entity::Entity;
use crate::base::error::Error;
use crate::base::mask::Word;
use crate::base::memory::Layout;
use crate::declare::{Cause, ComponentOf, Declared};

/// The old and the new handle of each entity that is appended, by its old index. Where there was none, both dangle.
#[cfg(feature = "alloc")]
pub type Moves = [(Entity, Entity)];

/// What a registry keeps for entities: a component's column with its tracker, the tags, or the links.
///
/// The provided methods are for those two, which have no limit and no hooks, and which no signature names.
pub trait EntityStore<R: Declared> {
    /// Gives a new entity a clone of what another has, with its handles mapped. No hook runs.
    fn duplicate(&self, core: &mut Core<R>, original: usize, copy: Entity, map: &dyn Fn(&Core<R>, Entity) -> Entity);

    /// Takes over what the entities of another registry have. Hooks run in both.
    #[cfg(feature = "alloc")]
    fn append(&self, target: &mut Core<R>, source: &mut Core<R>, moves: &Moves);

    /// Which entities of a word have a value.
    fn holders(&self, _core: &Core<R>, _word: usize) -> Word {
        0
    }

    #[cfg(feature = "alloc")]
    fn count(&self, _core: &Core<R>) -> usize {
        0
    }

    /// Whether this many more values fit, given that their entities do.
    fn fits(&self, _core: &Core<R>, _values: usize) -> Result<(), Error> {
        Ok(())
    }

    /// Runs the `on_add` hooks of a value from `duplicate`.
    fn run_add_hooks(&self, _core: &mut Core<R>, _index: usize) {}

    /// Drops an entity's value: as `remove` does if it `is_known`, and else with no hook and no record.
    fn discard(&self, _core: &mut Core<R>, _index: usize, _is_known: bool) {}
}

/// Calls `visit` with the id and the column of some components, in the order declared.
pub fn each_column<R: Declared>(components: Signature<R>, visit: &mut dyn FnMut(usize, &'static dyn EntityStore<R>)) {
    each_component!(
        #[inline(always)]
        |components: Signature<R>, visit: &mut dyn FnMut(usize, &'static dyn EntityStore<R>)| {
            if components.contains_id(T::ID) {
                visit(T::ID, &ColumnStore::<T>(PhantomData));
            }
        }
    );
}

/// Calls `visit` with the tags and the links, and then with the columns of some components.
pub fn each_store<R: Declared>(components: Signature<R>, visit: &mut dyn FnMut(&dyn EntityStore<R>)) {
    #[cfg(feature = "alloc")]
    visit(&TagStore);
    visit(&LinkStore);
    each_column(components, &mut |_, column| visit(column));
}

/// The column of the component with this id.
#[cfg(feature = "serde")]
pub fn column<R: Declared>(id: usize) -> &'static dyn EntityStore<R> {
    let (mut only, mut found) = (Signature::EMPTY, None);
    only.set_id(id, true);
    each_column(only, &mut |_, column| found = Some(column));
    found.expect("the id is that of a component")
}

struct ColumnStore<T>(PhantomData<fn() -> T>);

impl<R: Declared, T: ComponentOf<R>> EntityStore<R> for ColumnStore<T> {
    fn duplicate(&self, core: &mut Core<R>, original: usize, copy: Entity, map: &dyn Fn(&Core<R>, Entity) -> Entity) {
        let Some(clone) = T::ABILITIES.clone else { return };
        let Some(mut value) = core.lend(original, clone) else { return };
        if const { T::ABILITIES.map.is_some() } {
            T::ABILITIES.map.inspect(|map_entities| map_entities(&mut value, &mut |handle| map(core, handle)));
        }
        attach(core, copy, value);
    }

    #[cfg(feature = "alloc")]
    fn append(&self, target: &mut Core<R>, source: &mut Core<R>, moves: &Moves) {
        if source.count::<T>() == 0 {
            return;
        }
        source.remove_where(true, every, |index, mut value: T| {
            if const { T::ABILITIES.map.is_some() } {
                T::ABILITIES.map.inspect(|map_entities| map_entities(&mut value, &mut |handle| moved(moves, handle)));
            }
            attach(target, moves[index].1, value);
            self.run_add_hooks(target, moves[index].1.index() as usize);
        });
    }

    fn holders(&self, core: &Core<R>, word: usize) -> Word {
        core.holders::<T>(word)
    }

    #[cfg(feature = "alloc")]
    fn count(&self, core: &Core<R>) -> usize {
        core.count::<T>()
    }

    fn fits(&self, core: &Core<R>, values: usize) -> Result<(), Error> {
        // Whatever fits the registry fits a storage with no limit of its own, and counting that would scan it.
        if const { Core::<R>::limit_of::<T>() < R::Layout::CAPACITY }
            && core.count::<T>() + values > Core::<R>::limit_of::<T>()
        {
            return Err(const { Core::<R>::storage_full::<T>() });
        }
        Ok(())
    }

    fn run_add_hooks(&self, core: &mut Core<R>, index: usize) {
        if const { Core::<R>::is_hooked::<T>() } {
            core.run_add_hooks::<T>(index, Cause::Change);
        }
    }

    fn discard(&self, core: &mut Core<R>, index: usize, is_known: bool) {
        if is_known { core.discard::<T>(index) } else { core.revoke::<T>(index) }
    }
}

/// Gives a value to an entity that was made for it. No hook runs.
fn attach<R: Declared, T: ComponentOf<R>>(core: &mut Core<R>, entity: Entity, value: T) {
    let index = entity.index() as usize;
    assert!(core.live(entity).is_ok() && !core.holds::<T>(index) && core.room_for::<T>(None).is_ok());
    // SAFETY: the entity is alive and has no `T`, and there is room.
    unsafe { core.attach(index, value) };
}

#[cfg(feature = "alloc")]
fn every<A>(_: &A, _: usize) -> bool {
    true
}

/// The new handle for an old one. One that named nothing dangles.
#[cfg(feature = "alloc")]
fn moved(moves: &Moves, handle: Entity) -> Entity {
    moves.get(handle.index() as usize).filter(|(old, _)| *old == handle).map_or(Entity::DANGLING, |&(_, new)| new)
}

/// The old and the new index of each entity that moves.
#[cfg(feature = "alloc")]
fn indices(moves: &Moves) -> impl Iterator<Item = (usize, usize)> {
    moves
        .iter()
        .filter(|(old, _)| *old != Entity::DANGLING)
        .map(|(old, new)| (old.index() as usize, new.index() as usize))
}

#[cfg(feature = "alloc")]
struct TagStore;

#[cfg(feature = "alloc")]
impl<R: Declared> EntityStore<R> for TagStore {
    fn duplicate(&self, core: &mut Core<R>, original: usize, copy: Entity, _: &dyn Fn(&Core<R>, Entity) -> Entity) {
        core.side.tags.duplicate(original, copy.index() as usize);
    }

    fn append(&self, target: &mut Core<R>, source: &mut Core<R>, moves: &Moves) {
        for (old, new) in indices(moves) {
            source.side.tags.of(old).for_each(|tag| _ = target.side.tags.insert(new, tag));
        }
    }
}

struct LinkStore;

impl<R: Declared> EntityStore<R> for LinkStore {
    /// A copy's links depend on what else is copied, so its `Family` makes them.
    fn duplicate(&self, _: &mut Core<R>, _: usize, _: Entity, _: &dyn Fn(&Core<R>, Entity) -> Entity) {}

    #[cfg(feature = "alloc")]
    fn append(&self, target: &mut Core<R>, source: &mut Core<R>, moves: &Moves) {
        for (table, source) in target.side.links.all_mut().iter_mut().zip(source.side.links.all()) {
            for (old, new) in indices(moves) {
                source.forest().sources(Some(old)).for_each(|linked| table.push(moves[linked].1.index() as usize, new));
            }
        }
    }
}
