//! Reading which entities lost a tracked component.

use core::iter::Copied;
use core::marker::PhantomData;

use super::param::{Context, Param, Source};
use crate::base::entity::Entity;
use crate::base::queue::{Cursor, Items, Position, Queue, Role, advance};
use crate::declare::access::Access;
use crate::declare::sets::{Flag, Touch};
use crate::declare::validate::validate_tracked;
use crate::declare::{ComponentOf, Declared};
use crate::state::{Core, core_ptr};
use crate::storage::tracking::Tracker;

/// A system parameter: the entities that lost their `T` since the system last ran, or outside a schedule since the last
/// `end_frame`. Destroyed entities are among them. `T` must be `Tracked`.
pub struct Removed<'w, R, T> {
    entities: Items<'w, Entity>,
    missed: usize,
    source: PhantomData<fn(R, T)>,
}

impl<'w, R, T> Removed<'w, R, T> {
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

/// # Safety
///
/// For `'w` the registry is live and has no structural change.
#[inline(always)]
unsafe fn log<'w, R: Declared, T: ComponentOf<R>>(registry: *mut R) -> &'w dyn Queue<Entity> {
    const { validate_tracked::<R, T>() };
    // SAFETY: the caller's; only a structural change writes the log.
    unsafe { &*T::Tracker::removals(Core::raw_tracker::<T>(core_ptr(registry))).expect("`T` is tracked") }
}

// SAFETY: only a structural change writes the log of removals.
unsafe impl<R: Declared, T: ComponentOf<R>> Param<R> for Removed<'_, R, T> {
    type Item<'w> = Removed<'w, R, T>;
    type Touches = Touch;
    type Whole = Flag<false>;

    const ACCESS: Access = Access::NONE;
    const QUEUE: Option<Source> = Some(Source {
        id: T::ID,
        role: Role::Reader,
        // SAFETY: the contract of `Source::span`.
        span: |registry| unsafe { log::<R, T>(registry.cast()) }.span(),
    });

    #[inline]
    unsafe fn fetch<'w>(registry: *mut R, _: &Context, cursor: Option<&'w mut Cursor>) -> Self::Item<'w> {
        // SAFETY: the caller's.
        let log = unsafe { log::<R, T>(registry) };
        let from = advance(cursor, log.span());
        let missed = usize::try_from(log.span().first.saturating_sub(from)).unwrap_or(usize::MAX);
        Removed { entities: log.between(from, Position::MAX), missed, source: PhantomData }
    }
}
