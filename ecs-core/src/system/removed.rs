//! Reading which entities lost a tracked component.

use core::iter::Map;
use core::marker::PhantomData;

use crate::base::entity::Entity;
use crate::base::queue::{Items, Queue, Reading, Removal};

type Entities<'w> = Map<Items<'w, Removal>, fn(&Removal) -> Entity>;

/// A system parameter: the entities that lost their `T` since the system last ran, or outside a schedule since the last
/// `end_frame`. Destroyed entities are among them. `T` must be `Tracked`.
pub struct Removed<'w, R, T> {
    entities: Items<'w, Removal>,
    missed: usize,
    source: PhantomData<fn(R, T)>,
}

impl<'w, R, T> Removed<'w, R, T> {
    #[inline]
    pub(super) fn new(log: &'w dyn Queue<Removal>, reading: Reading<'w>) -> Self {
        let entities = reading.read(reading.kept, log, log.positions().end());
        Self { entities, missed: reading.missed(log.positions()), source: PhantomData }
    }

    /// The entities, in the order of removal. One that lost a `T` twice comes twice.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Health(9),));
    /// world.destroy(ship);
    /// world.run(|lost: Removed<World, Health>| assert!(lost.iter().eq([ship])));
    /// ```
    #[inline]
    pub fn iter(&self) -> Entities<'w> {
        self.entities.clone().map(|removal| removal.entity)
    }

    /// The number of removals.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Health(9),));
    /// world.remove::<Health>(ship);
    /// assert_eq!(world.run(|lost: Removed<World, Health>| lost.len()), 1);
    /// ```
    #[inline]
    pub fn len(&self) -> usize {
        self.entities.len()
    }

    /// Whether there are none.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn((Health(9),));
    /// assert!(world.run(|lost: Removed<World, Health>| lost.is_empty()));
    /// ```
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many removals were dropped before this system saw them. Under `memory: Inline` the registry keeps only the
    /// latest `capacity` of them, and for a transient schedule only those of the last 64 frames.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Health(9),));
    /// world.destroy(ship);
    /// assert_eq!(world.run(|lost: Removed<World, Health>| lost.missed()), 0);
    /// ```
    #[inline]
    pub fn missed(&self) -> usize {
        self.missed
    }
}

impl<'w, R, T> IntoIterator for Removed<'w, R, T> {
    type Item = Entity;
    type IntoIter = Entities<'w>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'w, R, T> IntoIterator for &Removed<'w, R, T> {
    type Item = Entity;
    type IntoIter = Entities<'w>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
