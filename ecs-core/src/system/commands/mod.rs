//! Structural changes that wait until no view is alive.

#![forbid(unsafe_code)]

mod closure;
mod kinds;

use core::marker::PhantomData;

pub use self::kinds::Lenient;
use self::kinds::{Insert, SetEnabled, Spawn, Strip};
use crate::base::entity::{Allocator, Entity, Vacancies};
use crate::base::error::{Error, Rejected, or_panic};
use crate::declare::{ComponentOf, Declared, SendToCommands};
use crate::state::{Bundle, Command, CommandQueue, Components, Core, Destroy, Signature, assert_bundle};

/// A system parameter that queues structural changes. They are applied in order, when `run` returns or a schedule
/// reaches the end of the phase.
///
/// A command aimed at an entity that is dead by then is dropped. A full queue or registry panics at the call, where the
/// `try_` twin returns the error. A full storage panics when the commands are applied, after the others have been; a
/// `try_` command is dropped whole instead, and a schedule's `on_error` hears of it. The values given to it must be `Send`.
pub struct Commands<'w, R: Declared> {
    pub(crate) queue: &'w mut CommandQueue<R>,
    pub(crate) entities: &'w Allocator<R::Layout>,
    pub(crate) vacancies: &'w mut Vacancies<R::Layout>,
}

impl<R: Declared> Commands<'_, R> {
    #[inline(always)]
    fn push(&mut self, command: impl Command<R>) -> Result<(), Error> {
        Ok(self.queue.push_with(command, |command| command)?)
    }

    #[inline(always)]
    fn queue_spawn<B: Bundle<R>, C: Command<R>>(
        &mut self,
        bundle: B,
        wrap: impl FnOnce(Spawn<B::Queued>) -> C,
    ) -> Result<Entity, Rejected<B>> {
        let kind = Signature::kind(|| bundle.bundled_components());
        let Some(index) = self.vacancies.find(kind) else {
            return Err(Rejected { value: bundle, error: Core::<R>::FULL });
        };
        let entity = self.entities.next_at(index);
        self.queue.push_bundle(bundle, |bundle| wrap(Spawn(entity, bundle)))?;
        self.vacancies.promise(kind);
        Ok(entity)
    }

    /// Queues a spawn. The handle can be used in later commands at once, and is dead until they are applied.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.run(|mut commands: Commands<World>| commands.spawn((Position(0), Player)));
    /// assert!(world.has::<Player>(ship));
    /// ```
    #[inline]
    #[track_caller]
    pub fn spawn<B: Bundle<R>>(&mut self, bundle: B) -> Entity {
        const { (assert_bundle::<R, B>(), B::ASSERT_SEND) };
        or_panic(self.queue_spawn(bundle, |spawn| spawn))
    }

    /// Like [`spawn`](Self::spawn), but hands the bundle back with the error.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn_batch((0..World::CAPACITY).map(|_| ()));
    /// let rejected = world.run(|mut commands: Commands<World>| commands.try_spawn((Ammo(5),))).unwrap_err();
    /// assert_eq!(rejected.value, (Ammo(5),));
    /// ```
    #[inline]
    pub fn try_spawn<B: Bundle<R>>(&mut self, bundle: B) -> Result<Entity, Rejected<B>> {
        const { (assert_bundle::<R, B>(), B::ASSERT_SEND) };
        self.queue_spawn(bundle, Lenient)
    }

    /// Queues the destruction of an entity.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.create();
    /// world.run(|mut commands: Commands<World>| commands.destroy(ship));
    /// assert!(!world.contains(ship));
    /// ```
    #[inline]
    #[track_caller]
    pub fn destroy(&mut self, entity: Entity) {
        or_panic(self.try_destroy(entity));
    }

    /// Like [`destroy`](Self::destroy), but returns the error.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.create();
    /// let flood = world.run(|mut commands: Commands<World>| (0..1000).try_for_each(|_| commands.try_destroy(ship)));
    /// assert!(matches!(flood, Err(Error::CommandsFull { .. }))); // declared as `commands: 256`
    /// ```
    #[inline]
    pub fn try_destroy(&mut self, entity: Entity) -> Result<(), Error> {
        self.push(Destroy(entity))
    }

    /// Queues giving an entity a component, in place of any that it has.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.create();
    /// world.run(|mut commands: Commands<World>| commands.add(ship, Ammo(5)));
    /// assert_eq!(world.get(ship), Some(&Ammo(5)));
    /// ```
    #[inline]
    #[track_caller]
    pub fn add<T: ComponentOf<R> + SendToCommands>(&mut self, entity: Entity, value: T) {
        self.insert(entity, (value,));
    }

    /// Like [`add`](Self::add), but hands the value back with the error.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn((Player,)); // `Player` is `Sparse<1>`
    /// let ship = world.create();
    /// assert!(world.run(|mut commands: Commands<World>| commands.try_add(ship, Player)).is_ok());
    /// assert!(!world.has::<Player>(ship));
    /// ```
    #[inline]
    pub fn try_add<T: ComponentOf<R> + SendToCommands>(&mut self, entity: Entity, value: T) -> Result<(), Rejected<T>> {
        self.try_insert(entity, (value,)).map_err(|Rejected { value: (value,), error }| Rejected { value, error })
    }

    /// Queues giving an entity each component of a bundle.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.create();
    /// world.run(|mut commands: Commands<World>| commands.insert(ship, (Ammo(5), Frozen)));
    /// assert!(world.has::<Ammo>(ship) && world.has::<Frozen>(ship));
    /// ```
    #[inline]
    #[track_caller]
    pub fn insert<B: Bundle<R>>(&mut self, entity: Entity, bundle: B) {
        const { (assert_bundle::<R, B>(), B::ASSERT_SEND) };
        or_panic(self.queue.push_bundle(bundle, |bundle| Insert(entity, bundle)));
    }

    /// Like [`insert`](Self::insert), but hands the bundle back with the error.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn((Player,)); // `Player` is `Sparse<1>`
    /// let ship = world.create();
    /// assert!(world.run(|mut commands: Commands<World>| commands.try_insert(ship, (Ammo(5), Player))).is_ok());
    /// assert!(!world.has::<Ammo>(ship));
    /// ```
    #[inline]
    pub fn try_insert<B: Bundle<R>>(&mut self, entity: Entity, bundle: B) -> Result<(), Rejected<B>> {
        const { (assert_bundle::<R, B>(), B::ASSERT_SEND) };
        self.queue.push_bundle(bundle, |bundle| Lenient(Insert(entity, bundle)))
    }

    /// Queues dropping a component of an entity.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Frozen,));
    /// world.run(|mut commands: Commands<World>| commands.remove::<Frozen>(ship));
    /// assert!(!world.has::<Frozen>(ship));
    /// ```
    #[inline]
    #[track_caller]
    pub fn remove<T: ComponentOf<R>>(&mut self, entity: Entity) {
        or_panic(self.try_remove::<T>(entity));
    }

    /// Like [`remove`](Self::remove), but returns the error.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Frozen,));
    /// assert!(world.run(|mut commands: Commands<World>| commands.try_remove::<Frozen>(ship)).is_ok());
    /// assert!(!world.has::<Frozen>(ship));
    /// ```
    #[inline]
    pub fn try_remove<T: ComponentOf<R>>(&mut self, entity: Entity) -> Result<(), Error> {
        self.try_strip::<(T,)>(entity)
    }

    /// Queues dropping whichever of several components an entity has.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Frozen, Position(3)));
    /// world.run(|mut commands: Commands<World>| commands.strip::<(Frozen, Ammo)>(ship));
    /// assert!(!world.has::<Frozen>(ship) && world.has::<Position>(ship));
    /// ```
    #[inline]
    #[track_caller]
    pub fn strip<C: Components<R> + 'static>(&mut self, entity: Entity) {
        or_panic(self.try_strip::<C>(entity));
    }

    /// Like [`strip`](Self::strip), but returns the error.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Frozen,));
    /// assert!(world.run(|mut commands: Commands<World>| commands.try_strip::<(Frozen, Ammo)>(ship)).is_ok());
    /// assert!(!world.has::<Frozen>(ship));
    /// ```
    #[inline]
    pub fn try_strip<C: Components<R> + 'static>(&mut self, entity: Entity) -> Result<(), Error> {
        self.push(Strip::<C>(entity, PhantomData))
    }

    /// Queues hiding an entity from views, or showing it again.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.create();
    /// world.run(|mut commands: Commands<World>| commands.set_enabled(ship, false));
    /// assert!(!world.is_enabled(ship));
    /// ```
    #[inline]
    #[track_caller]
    pub fn set_enabled(&mut self, entity: Entity, enabled: bool) {
        or_panic(self.try_set_enabled(entity, enabled));
    }

    /// Like [`set_enabled`](Self::set_enabled), but returns the error.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.create();
    /// assert!(world.run(|mut commands: Commands<World>| commands.try_set_enabled(ship, false)).is_ok());
    /// assert!(!world.is_enabled(ship));
    /// ```
    #[inline]
    pub fn try_set_enabled(&mut self, entity: Entity, enabled: bool) -> Result<(), Error> {
        self.push(SetEnabled(entity, enabled))
    }
}
