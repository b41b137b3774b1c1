//! Spawning a prefab of the registry's own resource, by name.

use alloc::boxed::Box;
use core::marker::PhantomData;

use super::set::NamedPrefab;
use super::spawning::{CHECKED, Tree};
use super::{FromPrefab, Prefabs};
use crate::base::entity::Entity;
use crate::base::error::{Error, or_panic};
use crate::base::short_name::ShortName;
use crate::declare::{Declared, RelationOf, ResourceOf};
use crate::state::links::number_of;
use crate::state::{Command, CommandQueue, Core, Signature};
use crate::system::{Commands, Lenient};

fn resource<R: Declared>(core: &Core<R>) -> &Prefabs<R>
where
    Prefabs<R>: ResourceOf<R>,
{
    core.slot::<Prefabs<R>>().get()
}

/// If the root was `promised` to a command, it is brought to life unless there is an error.
pub fn spawn_named<R: Declared>(
    core: &mut Core<R>,
    name: &str,
    relation: usize,
    promised: Option<Entity>,
) -> Result<Entity, Error>
where
    Prefabs<R>: ResourceOf<R>,
{
    let (prefabs, extra) = (resource(core), FromPrefab::signature());
    let at = prefabs.position(name).ok_or_else(|| unknown(name, prefabs))?;
    let prefab = &prefabs.all[at].prefab;
    let (count, kind) = (prefab.entity_count(), prefab.blueprint().signature().union(extra));
    prefab.check_room(core, count - usize::from(promised.is_some()), extra)?;

    let root = match promised {
        Some(root) => core.spawn_reserved(root, ()).map(|()| root),
        None => core.create_for(kind),
    };
    let tree = Tree { root: root.expect(CHECKED), relation };
    let mut last = tree.root;
    for position in 1..count {
        let node = &resource(core).all[at].prefab.nodes[position];
        let (climb, kind) = (node.climb, node.blueprint.signature().union(extra));
        last = tree.grow(core, last, climb, kind);
    }
    // A hook may write the resource, so it is borrowed anew for each entity.
    tree.fill(core, |core, position| {
        let NamedPrefab { prefab, origins, .. } = resource(core).all.get(at)?;
        let mut values = prefab.nodes.get(position)?.values();
        if let Some(origin) = origins.get(position) {
            FromPrefab::new::<R>(origin.clone(), relation).add_to(&mut values.0);
        }
        Some(values)
    });
    Ok(tree.root)
}

#[cold]
fn unknown<R: Declared>(name: &str, prefabs: &Prefabs<R>) -> Error {
    let nearest = ecs_value::nearest(name, prefabs.names()).unwrap_or_default();
    Error::UnknownPrefab { name: ShortName::new(name), nearest: ShortName::new(nearest) }
}

/// A name in the queue. Only one that is unusually long allocates.
enum QueuedName {
    InPlace(u8, [u8; 62]),
    Boxed(Box<str>),
}

impl QueuedName {
    fn new(name: &str) -> Self {
        let mut bytes = [0; _];
        let Some(start) = bytes.get_mut(..name.len()) else { return Self::Boxed(name.into()) };
        start.copy_from_slice(name.as_bytes());
        Self::InPlace(name.len() as u8, bytes)
    }

    fn as_str(&self) -> &str {
        match self {
            Self::InPlace(len, bytes) => str::from_utf8(&bytes[..usize::from(*len)]).unwrap_or_default(),
            Self::Boxed(name) => name,
        }
    }
}

struct SpawnNamed<L> {
    root: Entity,
    name: QueuedName,
    relation: PhantomData<fn() -> L>,
}

impl<R: Declared, L: RelationOf<R>> Command<R> for SpawnNamed<L>
where
    Prefabs<R>: ResourceOf<R>,
{
    fn apply(self, core: &mut Core<R>) -> Result<(), Error> {
        let outcome = spawn_named(core, self.name.as_str(), number_of::<R, L>(), Some(self.root));
        outcome.map(drop).inspect_err(|_| {
            core.cancel_reserved(self.root);
            core.commands.note_unborn(self.root);
        })
    }

    fn discard(self, core: &mut Core<R>) {
        core.cancel_reserved(self.root);
    }
}

impl<R: Declared> Commands<'_, R> {
    /// Queues spawning the prefab of this name in the resource [`Prefabs`], and returns the root's handle. The name is
    /// looked up when the commands are applied. If it is unknown, or there is too little room, none of the prefab is
    /// spawned, and the panic comes after the other commands.
    #[track_caller]
    pub fn spawn_named<L: RelationOf<R>>(&mut self, name: &str) -> Entity
    where
        Prefabs<R>: ResourceOf<R>,
    {
        or_panic(self.queue_named::<L, _>(name, |command| command))
    }

    /// Like [`spawn_named`](Self::spawn_named), but returns the error if the queue or the registry is full, and is
    /// dropped if it fails later.
    pub fn try_spawn_named<L: RelationOf<R>>(&mut self, name: &str) -> Result<Entity, Error>
    where
        Prefabs<R>: ResourceOf<R>,
    {
        self.queue_named::<L, _>(name, Lenient)
    }

    fn queue_named<L, C: Command<R>>(&mut self, name: &str, wrap: fn(SpawnNamed<L>) -> C) -> Result<Entity, Error> {
        self.queue.make_room(CommandQueue::<R>::bytes_for::<C>())?;
        let root = self.promise(kind_of_name(name))?;
        self.queue.push(wrap(SpawnNamed { root, name: QueuedName::new(name), relation: PhantomData }));
        Ok(root)
    }
}

/// What a queued root is placed by. Its components are not known yet, since a system may be writing the resource. But
/// roots of one name have the same ones, so any kind that follows from the name keeps them together.
#[inline]
fn kind_of_name<R: Declared>(name: &str) -> Signature<R> {
    let (name, kind) = (hash(name.as_bytes()), &mut { Signature::EMPTY });
    each_component!(
        #[inline]
        |name: u64, kind: &mut Signature<R>| {
            let component = const { hash(R::DECLARATION.items[T::ID].name.as_bytes()) | 1 };
            kind.set::<T>(name.wrapping_mul(component) >> 63 == 1);
        }
    );
    *kind
}

/// FNV-1a, with its high bits folded in.
const fn hash(mut bytes: &[u8]) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    while let [byte, rest @ ..] = bytes {
        (hash, bytes) = ((hash ^ *byte as u64).wrapping_mul(0x0100_0000_01b3), rest);
    }
    hash ^ (hash >> 32)
}
