use core::time::Duration;

use super::{ComponentOf, Declared, EventOf, ResourceOf, core_mut, core_of};
use crate::blueprint::{Blueprint, blueprint_methods};
use crate::bundle::{Bundle, Components};
use crate::entity::{Entities, Entity};
use crate::error::{Error, Rejected, or_panic};
use crate::inspect::{ComponentRef, Signature, Stats, Values};
use crate::memory::Layout;
use crate::query::{Query, ReadOnly};
use crate::snapshot::{Restorable, Snapshot, snapshot_methods};
use crate::system::{self, Events, EventsMut, System};
#[cfg(feature = "alloc")]
use crate::tags::{Tag, TaggedEntities, tag_methods};
use crate::view::{self, FromRegistry, View};

/// What every struct declared with `registry!` can do.
///
/// A call that needs a live entity or room panics without them, and has a `try_` twin that returns the error instead.
/// A failed call changes nothing.
///
/// The struct has its own twins of the methods that take a query, a bundle or a system, so that `cargo check` reports
/// a clash. Where those cannot see through a type parameter, call the trait's: `Registry::spawn(world, bundle)`.
pub trait Registry: Declared {
    /// The most entities alive at once.
    const CAPACITY: usize = Self::Layout::CAPACITY;

    /// A registry with no entities, and its resources at their initial values.
    ///
    /// ```
    /// # use sample::*;
    /// let world = World::new();
    /// assert!(world.is_empty());
    /// ```
    fn new() -> Self;

    /// Creates an entity with no components, at the lowest free index. Panics if the registry is full.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// assert_eq!(world.create().index(), 0);
    /// ```
    #[inline]
    #[track_caller]
    fn create(&mut self) -> Entity {
        or_panic(self.try_create())
    }

    /// Like [`create`](Self::create), but returns the error.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn_batch((0..World::CAPACITY).map(|_| ()));
    /// assert!(matches!(world.try_create(), Err(Error::RegistryFull { .. })));
    /// ```
    #[inline]
    fn try_create(&mut self) -> Result<Entity, Error> {
        Ok(core_mut(self).spawn(())?)
    }

    /// Creates an entity with the components of a bundle. Panics if the registry or a storage is full.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Position(0), Velocity(2)));
    /// assert_eq!(world.get(ship), Some(&Velocity(2)));
    /// ```
    #[inline(always)]
    #[track_caller]
    fn spawn<B: Bundle<Self>>(&mut self, bundle: B) -> Entity {
        or_panic(core_mut(self).spawn(bundle))
    }

    /// Like [`spawn`](Self::spawn), but hands the bundle back with the error.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn((Player,)); // `Player` is `Sparse<1>`
    /// assert_eq!(world.try_spawn((Player, Ammo(5))).unwrap_err().value, (Player, Ammo(5)));
    /// ```
    #[inline(always)]
    fn try_spawn<B: Bundle<Self>>(&mut self, bundle: B) -> Result<Entity, Rejected<B>> {
        core_mut(self).spawn(bundle)
    }

    /// Spawns an entity per bundle, faster than a loop would. Panics at the first that does not fit.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn_batch((0..10).map(|x| (Position(x), Velocity(1))));
    /// assert_eq!(world.len(), 10);
    /// ```
    #[inline]
    #[track_caller]
    fn spawn_batch<B: Bundle<Self>>(&mut self, bundles: impl IntoIterator<Item = B>) {
        or_panic(self.try_spawn_batch(bundles));
    }

    /// Like [`spawn_batch`](Self::spawn_batch), but hands back the first bundle that does not fit. The entities before
    /// it stay, and the iterator is read no further.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let rejected = world.try_spawn_batch((0..).map(|x| (Position(x),))).unwrap_err();
    /// assert_eq!((world.len(), rejected.value), (64, (Position(64),)));
    /// ```
    #[inline]
    fn try_spawn_batch<B: Bundle<Self>>(&mut self, bundles: impl IntoIterator<Item = B>) -> Result<(), Rejected<B>> {
        B::spawn_all(core_mut(self), bundles.into_iter())
    }

    /// Destroys an entity and drops its components. Returns false if it was already dead.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.create();
    /// assert!(world.destroy(ship));
    /// assert!(!world.destroy(ship));
    /// ```
    #[inline]
    fn destroy(&mut self, entity: Entity) -> bool {
        core_mut(self).destroy(entity)
    }

    /// Whether the handle names a live entity.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.create();
    /// assert!(world.contains(ship) && !world.contains(Entity::DANGLING));
    /// ```
    #[inline]
    fn contains(&self, entity: Entity) -> bool {
        core_of(self).entities.index_of(entity).is_some()
    }

    /// The number of live entities.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.create();
    /// assert_eq!(world.len(), 1);
    /// ```
    #[inline]
    fn len(&self) -> usize {
        core_of(self).entities.len()
    }

    /// Whether no entity is alive.
    ///
    /// ```
    /// # use sample::*;
    /// assert!(World::new().is_empty());
    /// ```
    #[inline]
    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every live entity in ascending index, disabled ones included.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ships = [world.create(), world.create()];
    /// assert!(world.entities().eq(ships));
    /// ```
    #[inline]
    fn entities(&self) -> Entities<'_> {
        core_of(self).entities.iter()
    }

    /// Destroys every entity. Resources and events stay, and the old handles stay dead.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.create();
    /// world.clear();
    /// assert!(!world.contains(ship));
    /// ```
    fn clear(&mut self) {
        core_mut(self).clear();
    }

    /// Gives an entity a component, in place of any that it had. Panics if the entity is dead, or if the component is
    /// new to it and the storage is full.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.create();
    /// world.add(ship, Ammo(5)).0 += 1;
    /// assert_eq!(world.get(ship), Some(&Ammo(6)));
    /// ```
    #[inline(always)]
    #[track_caller]
    fn add<T: ComponentOf<Self>>(&mut self, entity: Entity, value: T) -> &mut T {
        or_panic(core_mut(self).add(entity, value))
    }

    /// Like [`add`](Self::add), but hands the value back with the error.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// assert_eq!(world.try_add(Entity::DANGLING, Ammo(5)).unwrap_err().value, Ammo(5));
    /// ```
    #[inline(always)]
    fn try_add<T: ComponentOf<Self>>(&mut self, entity: Entity, value: T) -> Result<&mut T, Rejected<T>> {
        core_mut(self).add(entity, value)
    }

    /// Adds each component of a bundle. Panics, having added none, if the entity is dead or a storage is full.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.create();
    /// world.insert(ship, (Ammo(5), Frozen));
    /// assert!(world.has::<Ammo>(ship) && world.has::<Frozen>(ship));
    /// ```
    #[inline]
    #[track_caller]
    fn insert<B: Bundle<Self>>(&mut self, entity: Entity, bundle: B) {
        or_panic(core_mut(self).insert(entity, bundle));
    }

    /// Like [`insert`](Self::insert), but hands the bundle back with the error.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let rejected = world.try_insert(Entity::DANGLING, (Ammo(5), Frozen)).unwrap_err();
    /// assert!(matches!(rejected.error, Error::Dead { .. }));
    /// ```
    #[inline]
    fn try_insert<B: Bundle<Self>>(&mut self, entity: Entity, bundle: B) -> Result<(), Rejected<B>> {
        core_mut(self).insert(entity, bundle)
    }

    /// An entity's component, or `None` if it is dead or has none.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5),));
    /// assert_eq!(world.get::<Ammo>(ship), Some(&Ammo(5)));
    /// ```
    #[inline(always)]
    fn get<T: ComponentOf<Self>>(&self, entity: Entity) -> Option<&T> {
        profile!(core_of(self).count_lookup::<T>(entity, true));
        let core = core_of(self);
        core.value(core.entities.index_of(entity)?)
    }

    /// Like [`get`](Self::get), but mutable. A `Tracked` value counts as changed.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5),));
    /// world.get_mut::<Ammo>(ship).unwrap().0 -= 1;
    /// assert_eq!(world.get(ship), Some(&Ammo(4)));
    /// ```
    #[inline(always)]
    fn get_mut<T: ComponentOf<Self>>(&mut self, entity: Entity) -> Option<&mut T> {
        profile!(core_of(self).count_lookup::<T>(entity, true));
        let core = core_mut(self);
        core.value_mut(core.entities.index_of(entity)?)
    }

    /// An entity's component, added as the default if it has none. Panics as [`add`](Self::add) does.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.create();
    /// assert_eq!(world.get_or_default::<Ammo>(ship).0, 0);
    /// ```
    #[inline]
    #[track_caller]
    fn get_or_default<T: ComponentOf<Self> + Default>(&mut self, entity: Entity) -> &mut T {
        or_panic(self.try_get_or_default(entity))
    }

    /// Like [`get_or_default`](Self::get_or_default), but returns the error.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// assert!(world.try_get_or_default::<Ammo>(Entity::DANGLING).is_err());
    /// ```
    #[inline]
    fn try_get_or_default<T: ComponentOf<Self> + Default>(&mut self, entity: Entity) -> Result<&mut T, Error> {
        self.try_get_or_insert_with(entity, T::default)
    }

    /// An entity's component, added from `make` if it has none. Panics as [`add`](Self::add) does.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5),));
    /// assert_eq!(world.get_or_insert_with(ship, || Ammo(20)).0, 5);
    /// ```
    #[inline]
    #[track_caller]
    fn get_or_insert_with<T: ComponentOf<Self>>(&mut self, entity: Entity, make: impl FnOnce() -> T) -> &mut T {
        or_panic(self.try_get_or_insert_with(entity, make))
    }

    /// Like [`get_or_insert_with`](Self::get_or_insert_with), but returns the error, without calling `make`.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// assert!(world.try_get_or_insert_with(Entity::DANGLING, || Ammo(20)).is_err());
    /// ```
    #[inline]
    fn try_get_or_insert_with<T: ComponentOf<Self>>(
        &mut self,
        entity: Entity,
        make: impl FnOnce() -> T,
    ) -> Result<&mut T, Error> {
        core_mut(self).get_or_insert_with(entity, make)
    }

    /// Several components of one entity, or `None` if it is dead or lacks one that the query requires.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Position(3),));
    /// assert_eq!(world.fetch::<(&Position, Option<&Ammo>)>(ship), Some((&Position(3), None)));
    /// ```
    #[inline]
    fn fetch<Q: Query<Self> + ReadOnly>(&self, entity: Entity) -> Option<Q::Item<'_>> {
        Registry::view::<Q>(self).include_disabled().into_item(entity)
    }

    /// Like [`fetch`](Self::fetch), but the query may write.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Position(3), Velocity(2)));
    /// let (position, velocity) = world.fetch_mut::<(&mut Position, &Velocity)>(ship).unwrap();
    /// position.0 += velocity.0;
    /// assert_eq!(world.get(ship), Some(&Position(5)));
    /// ```
    #[inline]
    fn fetch_mut<Q: Query<Self>>(&mut self, entity: Entity) -> Option<Q::Item<'_>> {
        Registry::view_mut::<Q>(self).include_disabled().into_item(entity)
    }

    /// Whether an entity is alive and has the component.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Player,));
    /// assert!(world.has::<Player>(ship) && !world.has::<Frozen>(ship));
    /// ```
    #[inline]
    fn has<T: ComponentOf<Self>>(&self, entity: Entity) -> bool {
        profile!(core_of(self).count_lookup::<T>(entity, false));
        let core = core_of(self);
        core.entities.index_of(entity).is_some_and(|index| core.holds::<T>(index))
    }

    /// How many entities have the component, disabled ones included.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn_batch([(Frozen,), (Frozen,)]);
    /// assert_eq!(world.count::<Frozen>(), 2);
    /// ```
    #[inline]
    fn count<T: ComponentOf<Self>>(&self) -> usize {
        core_of(self).count::<T>()
    }

    /// Takes a component from an entity, or returns `None` if it is dead or has none.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5),));
    /// assert_eq!(world.remove::<Ammo>(ship), Some(Ammo(5)));
    /// ```
    #[inline(always)]
    fn remove<T: ComponentOf<Self>>(&mut self, entity: Entity) -> Option<T> {
        let core = core_mut(self);
        core.detach(core.entities.index_of(entity)?)
    }

    /// Takes a tuple of components from an entity: all of them, or none if it lacks one.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5), Player));
    /// assert_eq!(world.take::<(Ammo, Frozen)>(ship), None);
    /// assert_eq!(world.take::<(Ammo, Player)>(ship), Some((Ammo(5), Player)));
    /// ```
    #[inline]
    fn take<C: Components<Self>>(&mut self, entity: Entity) -> Option<C> {
        let core = core_mut(self);
        C::take(core, core.entities.index_of(entity)?)
    }

    /// Drops whichever of a tuple of components an entity has.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5),));
    /// world.strip::<(Ammo, Frozen)>(ship);
    /// assert!(!world.has::<Ammo>(ship));
    /// ```
    #[inline]
    fn strip<C: Components<Self>>(&mut self, entity: Entity) {
        let core = core_mut(self);
        if let Some(index) = core.entities.index_of(entity) {
            C::strip(core, index);
        }
    }

    /// Drops a component from every entity.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn_batch([(Frozen,), (Frozen,)]);
    /// world.remove_all::<Frozen>();
    /// assert_eq!((world.count::<Frozen>(), world.len()), (0, 2));
    /// ```
    fn remove_all<T: ComponentOf<Self>>(&mut self) {
        core_mut(self).remove_all::<T, true>();
    }

    /// Destroys each match of the query for which `keep` returns false. Like a view, it skips disabled entities.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn_batch([(Health(0),), (Health(9),)]);
    /// world.retain::<&Health>(|health| health.0 > 0);
    /// assert_eq!(world.len(), 1);
    /// ```
    #[inline]
    fn retain<Q: Query<Self>>(&mut self, keep: impl FnMut(Q::Item<'_>) -> bool) {
        view::retain::<Self, Q>(core_mut(self), keep);
    }

    /// The set of components that an entity has, or `None` if it is dead.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Position(0), Player));
    /// assert_eq!(world.signature(ship), Some(Signature::of::<(Position, Player)>()));
    /// ```
    fn signature(&self, entity: Entity) -> Option<Signature<Self>> {
        let core = core_of(self);
        Some(Signature::at(core, core.entities.index_of(entity)?))
    }

    /// A handle to one component of one entity, or `None` if it is dead or has none.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5),));
    /// assert_eq!(world.reference::<Ammo>(ship).unwrap().get(&world), Some(&Ammo(5)));
    /// ```
    #[inline]
    fn reference<T: ComponentOf<Self>>(&self, entity: Entity) -> Option<ComponentRef<T>> {
        self.has::<T>(entity).then(|| ComponentRef::new(entity))
    }

    /// Hides an entity from views, or shows it again. It keeps its components. Panics if the entity is dead.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5),));
    /// world.set_enabled(ship, false);
    /// assert!(world.view::<&Ammo>().is_empty() && world.has::<Ammo>(ship));
    /// ```
    #[inline]
    #[track_caller]
    fn set_enabled(&mut self, entity: Entity, enabled: bool) {
        or_panic(self.try_set_enabled(entity, enabled));
    }

    /// Like [`set_enabled`](Self::set_enabled), but returns the error.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// assert!(world.try_set_enabled(Entity::DANGLING, false).is_err());
    /// ```
    #[inline]
    fn try_set_enabled(&mut self, entity: Entity, enabled: bool) -> Result<(), Error> {
        let core = core_mut(self);
        core.live(entity).map(|index| core.entities.set_enabled(index, enabled))
    }

    /// Whether an entity is alive and not disabled.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.create();
    /// assert!(world.is_enabled(ship));
    /// ```
    #[inline]
    fn is_enabled(&self, entity: Entity) -> bool {
        let entities = &core_of(self).entities;
        entities.index_of(entity).is_some_and(|index| entities.is_enabled(index))
    }

    /// The entities that match a query that only reads.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn_batch([(Ammo(5),), (Ammo(2),)]);
    /// assert_eq!(world.view::<&Ammo>().iter().map(|ammo| ammo.0).sum::<u32>(), 7);
    /// ```
    #[inline(always)]
    fn view<Q: Query<Self> + ReadOnly>(&self) -> View<'_, Self, Q, (), FromRegistry> {
        View::shared(core_of(self))
    }

    /// The entities that match a query.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Position(3), Velocity(2)));
    /// world.view_mut::<(&mut Position, &Velocity)>().each(|(position, velocity)| position.0 += velocity.0);
    /// assert_eq!(world.get(ship), Some(&Position(5)));
    /// ```
    #[inline(always)]
    fn view_mut<Q: Query<Self>>(&mut self) -> View<'_, Self, Q, (), FromRegistry> {
        View::exclusive(core_mut(self))
    }

    /// The values of one component.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn((Ammo(5),));
    /// assert_eq!(world.storage::<Ammo>().as_slice(), [Ammo(5)]);
    /// ```
    #[inline]
    fn storage<T: ComponentOf<Self>>(&self) -> &Values<Self, T> {
        Values::of(core_of(self))
    }

    /// The values of one component, to change. It cannot add or remove any.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5),));
    /// world.storage_mut::<Ammo>().as_mut_slice().fill(Ammo(20));
    /// assert_eq!(world.get(ship), Some(&Ammo(20)));
    /// ```
    #[inline]
    fn storage_mut<T: ComponentOf<Self>>(&mut self) -> &mut Values<Self, T> {
        Values::of_mut(core_mut(self))
    }

    /// The count, limit and memory of each component. It prints as a table.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// assert!(world.stats().to_string().contains("Tracked<Dense>"));
    /// ```
    fn stats(&self) -> Stats<'_> {
        Stats::of(core_of(self))
    }

    blueprint_methods!();

    #[cfg(feature = "alloc")]
    tag_methods!();

    /// A strategy for each component, from how this registry has been used so far. It prints as a table, and ends with
    /// a block to paste into the declaration. Play the largest scene first: every `N` follows from the peak.
    ///
    /// ```
    /// # use ecs_registry::prelude::*;
    /// struct Camera([f32; 16]);
    /// registry! { struct World { capacity: 10_000, components: { Camera: Dense } } }
    ///
    /// let mut world = World::new();
    /// world.spawn_batch((0..9_000).map(|_| ()));
    /// world.spawn((Camera([0.0; 16]),));
    /// for _frame in 0..100 {
    ///     world.view_mut::<&mut Camera>().each(|camera| camera.0[12] += 1.0);
    /// }
    /// println!("{}", world.advice());
    /// assert!(world.advice().declaration().contains("Camera: Sparse<4>,"));
    /// ```
    #[cfg(feature = "profile")]
    fn advice(&self) -> crate::profile::Advice {
        crate::profile::Advice::of(core_of(self))
    }

    /// A resource.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// assert_eq!(world.resource::<Score>().0, 0);
    /// ```
    #[inline]
    fn resource<T: ResourceOf<Self>>(&self) -> &T {
        core_of(self).slot::<T>().get()
    }

    /// A resource, to change.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.resource_mut::<Score>().0 += 10;
    /// assert_eq!(world.resource::<Score>().0, 10);
    /// ```
    #[inline]
    fn resource_mut<T: ResourceOf<Self>>(&mut self) -> &mut T {
        core_mut(self).slot_mut::<T>().get_mut()
    }

    /// Sends an event. Panics if its queue is full.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.send(Hit(3));
    /// assert_eq!(world.events::<Hit>().len(), 1);
    /// ```
    #[inline]
    #[track_caller]
    fn send<T: EventOf<Self>>(&mut self, event: T) {
        or_panic(self.try_send(event));
    }

    /// Like [`send`](Self::send), but hands the event back with the error.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let sent = [Hit(1), Hit(2), Hit(3)].map(|hit| world.try_send(hit).is_ok());
    /// assert_eq!(sent, [true, true, false]); // declared as `Hit: 2`
    /// ```
    #[inline]
    fn try_send<T: EventOf<Self>>(&mut self, event: T) -> Result<(), Rejected<T>> {
        EventsMut::new::<Self>(core_mut(self).ring_mut::<T>(), None).try_send(event)
    }

    /// The events sent since the last [`end_frame`](Self::end_frame).
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.send(Hit(3));
    /// assert!(world.events::<Hit>().iter().eq([&Hit(3)]));
    /// ```
    #[inline]
    fn events<T: EventOf<Self>>(&self) -> Events<'_, T> {
        Events::new(core_of(self).ring::<T>(), None)
    }

    /// Runs a system once, applies its commands, and returns what it returned.
    ///
    /// If the system panics, its commands are dropped and the registry stays usable.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.run(|mut commands: Commands<World>| commands.spawn((Player,)));
    /// assert!(world.has::<Player>(ship));
    /// ```
    #[inline]
    #[track_caller]
    fn run<P, S: System<Self, P>>(&mut self, system: S) -> S::Output {
        system::run(self, system)
    }

    /// Ends a frame that took `dt`. Events, changes and removals from before it no longer count as new, and systems
    /// given to [`run`](Self::run) get `dt` as their `Dt`. A schedule calls it by itself.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.send(Hit(3));
    /// world.end_frame(std::time::Duration::from_millis(16));
    /// assert!(world.events::<Hit>().is_empty());
    /// ```
    fn end_frame(&mut self, dt: Duration) {
        core_mut(self).end_frame(dt);
    }

    /// Drops what the registry keeps for the schedule of this name, so that its systems no longer hold events and
    /// removals back. If the schedule runs again, it starts afresh.
    ///
    /// ```
    /// # use sample::*; let (mut world, dt) = (World::new(), std::time::Duration::from_millis(16));
    /// let mut menu = Schedule::<World>::named("menu");
    /// menu.add(Phase::Simulation, |_: Events<Hit>| {});
    /// menu.run(&mut world, dt);
    ///
    /// world.send(Hit(1));
    /// world.send(Hit(2));
    /// world.end_frame(dt);
    /// assert!(world.try_send(Hit(3)).is_err()); // the queue is full of hits that wait for the menu
    ///
    /// world.forget_schedule("menu");
    /// assert!(world.try_send(Hit(3)).is_ok());
    /// ```
    #[cfg(feature = "alloc")]
    fn forget_schedule(&mut self, name: &str) {
        core_mut(self).forget_schedule(name);
    }

    snapshot_methods!();

    #[cfg(feature = "serde")]
    crate::save::save_methods!();
}
