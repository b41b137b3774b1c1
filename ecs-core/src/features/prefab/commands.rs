//! A prefab in the command queue: its root, a check for each storage that can be full, each child, and then one
//! command that takes the values of them all.
//!
//! A check that fails destroys the root. The rest then does nothing, and the values drop as commands of their own.

use core::marker::PhantomData;

use super::Prefab;
use super::spawning::{CHECKED, Need, Tree, Values, adopt};
use crate::base::entity::Entity;
use crate::base::error::{Error, or_panic};
use crate::base::unwind::finally;
use crate::declare::{Declared, RelationOf};
use crate::features::blueprint::Outline;
use crate::state::links::number_of;
use crate::state::{Bundle, Command, CommandQueue, Core, Sendable, Signature};
use crate::system::{Commands, Lenient};

struct Root(Entity);

impl<R: Declared> Command<R> for Root {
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
}

impl<R: Declared> Command<R> for Check<R> {
    fn apply(self, core: &mut Core<R>) -> Result<(), Error> {
        match self.need.check(core) {
            Err(error) if core.destroy(self.root) => {
                core.commands.note_unborn(self.root);
                Err(error)
            }
            _ => Ok(()),
        }
    }
}

struct Child<L> {
    entity: Entity,
    previous: Entity,
    climb: u32,
    relation: PhantomData<fn() -> L>,
}

impl<R: Declared, L: RelationOf<R>> Command<R> for Child<L> {
    fn apply(self, core: &mut Core<R>) -> Result<(), Error> {
        if core.live(self.previous).is_ok() {
            core.spawn_reserved(self.entity, ())?;
            adopt(core, number_of::<R, L>(), self.entity, self.previous, self.climb);
        } else {
            self.discard(core);
        }
        Ok(())
    }

    fn discard(self, core: &mut Core<R>) {
        core.cancel_reserved(self.entity);
    }
}

/// A [`NodeValues`] follows it for each entity, or else up to one that is empty.
struct Fill<L>(Entity, PhantomData<fn() -> L>);

impl<R: Declared, L: RelationOf<R>> Command<R> for Fill<L> {
    fn apply(self, core: &mut Core<R>) -> Result<(), Error> {
        #[allow(unsafe_code, reason = "one command takes all the values, so that no panic comes between them")]
        let next = |core: &mut Core<R>, _| -> Option<Values<R>> {
            // SAFETY: `fill` asks once for each entity and stops at a `None`, and `queue_prefab` pushed as many of these
            // records, each before its trailer. The hooks that run between them cannot reach the queue.
            unsafe {
                let (outline, has_handles) = core.commands.take_record::<NodeValues<R>>().0?;
                Some((outline.into_inner().into_values(&mut core.commands), has_handles))
            }
        };
        if core.live(self.0).is_ok() {
            Tree { root: self.0, relation: number_of::<R, L>() }.fill(core, next);
        }
        Ok(())
    }
}

/// It is empty if a clone panicked.
struct NodeValues<R: Declared>(Option<(Sendable<Outline<R>>, bool)>);

impl<R: Declared> Command<R> for NodeValues<R> {
    fn apply(self, _: &mut Core<R>) -> Result<(), Error> {
        Ok(())
    }
}

impl<R: Declared> Commands<'_, R> {
    /// Queues spawning a prefab, with each child linked to its parent in the relation `L`, and returns the root's handle.
    /// If a storage is too full by then, none of it is spawned.
    ///
    /// ```
    /// # use sample::*;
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
        let mut bytes = CommandQueue::<R>::bytes_for::<Root>() + CommandQueue::<R>::bytes_for::<Fill<L>>();
        bytes += (prefab.entity_count() - 1) * CommandQueue::<R>::bytes_for::<Child<L>>();
        for node in &prefab.nodes {
            bytes += CommandQueue::<R>::bytes_for::<NodeValues<R>>() + (&node.blueprint).trailer_bytes();
        }
        prefab.each_need(Signature::EMPTY, &mut |_| bytes += CommandQueue::<R>::bytes_for::<Lenient<Check<R>>>());
        self.queue.make_room(bytes)?;

        let root = self.promise(prefab.blueprint().signature()).expect(CHECKED);
        self.queue.push(Root(root));
        prefab.each_need(Signature::EMPTY, &mut |need| match lenient {
            true => self.queue.push(Lenient(Check { need, root })),
            false => self.queue.push(Check { need, root }),
        });
        let mut previous = root;
        for node in prefab.nodes.iter().skip(1) {
            let entity = self.promise(node.blueprint.signature()).expect(CHECKED);
            self.queue.push(Child::<L> { entity, previous, climb: node.climb, relation: PhantomData });
            previous = entity;
        }

        self.queue.push(Fill::<L>(root, PhantomData));
        let mut work = finally((&mut *self.queue, false), |(queue, is_whole)| {
            if !*is_whole {
                queue.push(NodeValues(None));
            }
        });
        for node in &prefab.nodes {
            let record = |outline| NodeValues(Some((outline, node.has_handles)));
            work.0.push_bundle(&node.blueprint, record).map_err(Error::from).expect(CHECKED);
        }
        work.1 = true;
        Ok(root)
    }

    /// Sets a handle aside for a command that there is room for.
    #[inline]
    pub(super) fn promise(&mut self, components: Signature<R>) -> Result<Entity, Error> {
        let kind = Signature::kind(|| components);
        let entity = self.entities.next_at(self.vacancies.find(kind).ok_or(Core::<R>::FULL)?);
        self.vacancies.promise(kind);
        Ok(entity)
    }
}
