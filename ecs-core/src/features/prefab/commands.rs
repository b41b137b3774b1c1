//! A prefab in the command queue: its root with no components, a check for each storage that can be full, and then the
//! values of each entity.
//!
//! A check that fails destroys the root, and each later entity is spawned only if the one before it is alive.

use core::marker::PhantomData;

use super::Prefab;
use super::spawning::{Need, adopt};
use crate::base::entity::Entity;
use crate::base::error::{Error, or_panic};
use crate::declare::{Declared, RelationOf};
use crate::features::blueprint::Blueprint;
use crate::state::{Bundle, Command, CommandQueue, Core, Signature};
use crate::system::Commands;

struct BareRoot(Entity);

impl<R: Declared> Command<R> for BareRoot {
    fn apply(self, core: &mut Core<R>) -> Result<(), Error> {
        core.spawn_reserved(self.0, ())
    }

    fn discard(self, core: &mut Core<R>) {
        core.cancel_reserved(self.0);
    }
}

struct Check<R: Declared> {
    need: Need<R>,
    root: Entity,
    /// Whether a lack of room passes in silence.
    lenient: bool,
}

impl<R: Declared> Command<R> for Check<R> {
    fn apply(self, core: &mut Core<R>) -> Result<(), Error> {
        let Err(error) = self.need.check(core) else { return Ok(()) };
        core.destroy(self.root);
        if self.lenient { Ok(()) } else { Err(error) }
    }
}

struct SpawnNode<B, L> {
    entity: Entity,
    bundle: B,
    /// The entity before it, unless it is the root, and how far above that one its parent is.
    after: Option<(Entity, usize)>,
    relation: PhantomData<fn() -> L>,
}

impl<R: Declared, B: Bundle<R> + Send + 'static, L: RelationOf<R>> Command<R> for SpawnNode<B, L> {
    fn apply(self, core: &mut Core<R>) -> Result<(), Error> {
        match self.after {
            None if core.live(self.entity).is_ok() => core.insert(self.entity, self.bundle)?,
            Some((previous, climb)) if core.live(previous).is_ok() => {
                core.spawn_reserved(self.entity, self.bundle)?;
                adopt::<R, L>(core, self.entity, previous, climb);
            }
            _ => self.discard(core),
        }
        Ok(())
    }

    fn discard(self, core: &mut Core<R>) {
        if self.after.is_some() {
            core.cancel_reserved(self.entity);
        }
    }
}

impl<R: Declared> Commands<'_, R> {
    /// Queues spawning a prefab, with each child linked to its parent in the relation `L`, and returns the root's handle.
    /// If a storage is too full by then, none of it is spawned.
    ///
    /// ```
    /// # use sample::*; use ecs_registry::{Prefab, Relations};
    /// # struct ChildOf;
    /// # registry! { struct World { capacity: 8, components: { Ammo: Dense, Position: Dense }, relations: { ChildOf: Cascade } } }
    /// # let mut world = World::new();
    /// let tank = Prefab::default().with_child(Prefab::new(Blueprint::new().with(Ammo(5))));
    /// let root = world.run(|mut commands: Commands<World>| {
    ///     let root = commands.spawn_prefab::<ChildOf>(&tank);
    ///     commands.add(root, Position(3));
    ///     root
    /// });
    /// assert_eq!(world.sources::<ChildOf>(root).count(), 1);
    /// ```
    #[track_caller]
    pub fn spawn_prefab<L: RelationOf<R>>(&mut self, prefab: &Prefab<R>) -> Entity {
        or_panic(self.queue_prefab::<L>(prefab, false))
    }

    /// Like [`spawn_prefab`](Self::spawn_prefab), but returns the error if the queue or the registry is too full, and
    /// then queues nothing.
    pub fn try_spawn_prefab<L: RelationOf<R>>(&mut self, prefab: &Prefab<R>) -> Result<Entity, Error> {
        self.queue_prefab::<L>(prefab, true)
    }

    fn queue_prefab<L: RelationOf<R>>(&mut self, prefab: &Prefab<R>, lenient: bool) -> Result<Entity, Error> {
        if prefab.entity_count() > self.vacancies.room(self.entities) {
            return Err(Core::<R>::FULL);
        }
        let node_bytes = CommandQueue::<R>::bytes_for::<SpawnNode<<&Blueprint<R> as Bundle<R>>::Queued, L>>();
        let mut bytes = CommandQueue::<R>::bytes_for::<BareRoot>();
        prefab.nodes.iter().for_each(|node| bytes += node_bytes + (&node.blueprint).trailer_bytes());
        prefab.each_need(&mut |_| bytes += CommandQueue::<R>::bytes_for::<Check<R>>());
        self.queue.make_room(bytes)?;

        let (mut root, mut previous) = (None, None);
        for node in &prefab.nodes {
            #[allow(unsafe_code, reason = "the root's records come between the clone and its command")]
            // SAFETY: the values are pushed right after the command that holds the bundle.
            let (bundle, values) = unsafe { (&node.blueprint).split_for_queue() };
            let kind = Signature::kind(|| bundle.bundled_components());
            let index = self.vacancies.find(kind).expect("there was room for the whole prefab");
            let entity = self.entities.next_at(index);
            if root.is_none() {
                root = Some(entity);
                self.queue.push(BareRoot(entity));
                prefab.each_need(&mut |need| self.queue.push(Check { need, root: entity, lenient }));
            }
            let after = previous.replace(entity).map(|previous| (previous, node.climb));
            self.queue.push(SpawnNode::<_, L> { entity, bundle, after, relation: PhantomData });
            <&Blueprint<R>>::push_trailer(values, self.queue);
            self.vacancies.promise(kind);
        }
        Ok(root.expect("a prefab has a root"))
    }
}
