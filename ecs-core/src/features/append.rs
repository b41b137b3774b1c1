//! Moving one registry's entities into another.

use alloc::vec::Vec;
use core::fmt;

use crate::base::entity::Entity;
use crate::base::error::Error;
use crate::base::memory::Layout;
use crate::declare::{ComponentOf, Declared, ItemVisitor, SideState};
use crate::state::Core;

/// The new handle of each entity that [`Registry::append`](crate::api::Registry::append) moved.
#[derive(Clone, PartialEq, Eq)]
pub struct EntityMap {
    /// Old and new handles, by ascending old one.
    moves: Vec<(Entity, Entity)>,
}

impl EntityMap {
    /// The new index of an entity that moved.
    fn moved(&self, index: usize) -> usize {
        self.moves[self.moves.partition_point(|(old, _)| (old.index() as usize) < index)].1.index() as usize
    }

    /// The new handle for an old one, or `None` if it was dead when the entities moved.
    ///
    /// ```
    /// # use sample::*;
    /// # let (mut world, mut level) = (World::new(), World::new());
    /// let door = level.create();
    /// let map = world.append(&mut level)?;
    /// assert!(world.contains(map.get(door).unwrap()));
    /// assert_eq!(map.get(Entity::DANGLING), None);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn get(&self, old: Entity) -> Option<Entity> {
        self.moves.binary_search_by_key(&old, |&(old, _)| old).ok().map(|at| self.moves[at].1)
    }

    /// Each old handle with its new one, in ascending index.
    ///
    /// ```
    /// # use sample::*;
    /// # let (mut world, mut level) = (World::new(), World::new());
    /// world.create();
    /// level.create();
    /// let map = world.append(&mut level)?;
    /// assert!(map.iter().map(|(old, new)| (old.index(), new.index())).eq([(0, 1)]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Entity, Entity)> + Clone {
        self.moves.iter().copied()
    }

    /// How many entities moved.
    ///
    /// ```
    /// # use sample::*;
    /// # let (mut world, mut level) = (World::new(), World::new());
    /// level.create();
    /// assert_eq!(world.append(&mut level)?.len(), 1);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// Whether none did.
    ///
    /// ```
    /// # use sample::*;
    /// assert!(World::new().append(&mut World::new())?.is_empty());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }
}

impl fmt::Debug for EntityMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// Checks that everything fits before it moves anything. Hooks run in both registries.
pub fn append<R: Declared>(target: &mut Core<R>, source: &mut Core<R>) -> Result<EntityMap, Error> {
    if source.entities.len() > target.room() {
        return Err(Core::<R>::FULL);
    }
    let mut fitting = Fitting { target, source, result: Ok(()) };
    R::visit_components(&mut fitting);
    fitting.result?;

    let place = |old: Entity| {
        let index = target.occupy(source.kind_at(old.index() as usize)).expect("there is room");
        (old, target.entities.entity_at(index))
    };
    let map = EntityMap { moves: source.entities.iter().map(place).collect() };
    for (old, new) in map.iter() {
        let index = new.index() as usize;
        target.entities.set_enabled(index, source.entities.is_enabled(old.index() as usize));
        target.side.append(&source.side, old.index() as usize, &|original| map.moved(original));
    }
    R::visit_components(&mut Moving { target, source, map: &map });
    source.clear();
    Ok(map)
}

struct Fitting<'a, R: Declared> {
    target: &'a Core<R>,
    source: &'a Core<R>,
    result: Result<(), Error>,
}

impl<R: Declared> ItemVisitor<R> for Fitting<'_, R> {
    fn component<T: ComponentOf<R>>(&mut self) {
        // Whatever fits the registry fits a storage with no limit of its own, and counting that would scan it.
        let limit = Some(Core::<R>::limit_of::<T>()).filter(|&limit| limit < R::Layout::CAPACITY);
        if self.result.is_ok() && limit.is_some_and(|limit| self.target.count::<T>() + self.source.count::<T>() > limit)
        {
            self.result = Err(Core::<R>::storage_full::<T>());
        }
    }
}

struct Moving<'a, R: Declared> {
    target: &'a mut Core<R>,
    source: &'a mut Core<R>,
    map: &'a EntityMap,
}

impl<R: Declared> ItemVisitor<R> for Moving<'_, R> {
    fn component<T: ComponentOf<R>>(&mut self) {
        if self.source.count::<T>() == 0 {
            return;
        }
        for (old, new) in self.map.iter() {
            if let Some(mut value) = self.source.detach::<T>(old.index() as usize) {
                if let Some(map_entities) = T::ABILITIES.map {
                    map_entities(&mut value, &mut |handle| self.map.get(handle).unwrap_or(Entity::DANGLING));
                }
                self.target.add(new, value).expect("the entity is alive, and `Fitting` found room");
            }
        }
    }
}
