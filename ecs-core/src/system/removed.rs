//! Reading which entities lost a tracked component.

use core::iter::Copied;
use core::marker::PhantomData;

use crate::base::entity::Entity;
use crate::base::queue::{Cursor, Items, Position, Queue, advance};

/// A system parameter: the entities that lost their `T` since the system last ran, or outside a schedule since the last
/// `end_frame`. Destroyed entities are among them. `T` must be `Tracked`.
pub struct Removed<'w, R, T> {
    entities: Items<'w, Entity>,
    missed: usize,
    source: PhantomData<fn(R, T)>,
}

impl<'w, R, T> Removed<'w, R, T> {
    /// `kept` stands in for the log after the system was skipped: the removals that it kept, and how many it missed.
    #[inline]
    pub(super) fn new(
        log: &'w dyn Queue<Entity>,
        cursor: Option<&mut Cursor>,
        kept: Option<(&'w [Entity], usize)>,
    ) -> Self {
        let from = advance(cursor, log.span());
        if let Some((entities, missed)) = kept {
            return Self { entities: Items::new(entities, &[]), missed, source: PhantomData };
        }
        let missed = log.span().dropped_since(from);
        Self { entities: log.between(from, Position::MAX), missed, source: PhantomData }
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
    pub fn iter(&self) -> Copied<Items<'w, Entity>> {
        self.entities.clone().copied()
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
    /// latest `capacity` of them.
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
    type IntoIter = Copied<Items<'w, Entity>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'w, R, T> IntoIterator for &Removed<'w, R, T> {
    type Item = Entity;
    type IntoIter = Copied<Items<'w, Entity>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
