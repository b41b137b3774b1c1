//! Moving one registry's entities into another.

use alloc::vec::Vec;
use core::fmt;

use crate::base::entity::Entity;
use crate::base::error::Error;
use crate::declare::Declared;
use crate::state::stores::each_store;
use crate::state::{Core, Signature};

/// The new handle of each entity that [`Registry::append`](crate::api::Registry::append) moved.
#[derive(Clone, PartialEq, Eq)]
pub struct EntityMap {
    /// Old and new handles, by ascending old one.
    moves: Vec<(Entity, Entity)>,
}

impl EntityMap {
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
    let mut room = Ok(());
    each_store(Signature::all(), &mut |store| room = room.and_then(|()| store.fits(target, store.count(source))));
    room?;

    let mut moves = Vec::new();
    for old in source.entities.iter() {
        let original = old.index() as usize;
        let index = target.occupy(source.kind_at(original)).expect("there is room");
        target.entities.set_enabled(index, source.entities.is_enabled(original));
        moves.resize(original, (Entity::DANGLING, Entity::DANGLING));
        moves.push((old, target.entities.entity_at(index)));
    }
    each_store(Signature::all(), &mut |store| store.append(target, source, &moves));
    source.clear();
    moves.retain(|&(old, _)| old != Entity::DANGLING);
    Ok(EntityMap { moves })
}
