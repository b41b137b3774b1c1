//! A registry with links and its model, stepped together.

use std::collections::{BTreeMap, BTreeSet};

use ecs_registry::prelude::*;
use ecs_registry::{HasRelation, Linked, TargetOf, Unlinked};

use super::forest::{Model, RELATIONS, Values};
use super::worlds::{Friend, Index, Name, Relation, Subject};
use crate::operation::Random;
use crate::probe::{self, Fault};

pub struct Trial<R: Subject> {
    world: R,
    model: Model,
    earlier: (Snapshot<R>, Model),
    random: Random,
    /// The handles in use, and some dead ones.
    handles: Vec<Entity>,
}

/// Calls a method that is generic over the relation whose number is given.
macro_rules! under {
    ($number:expr, $this:ident.$method:ident $arguments:tt) => {
        match $number {
            0 => $this.$method::<0> $arguments,
            1 => $this.$method::<1> $arguments,
            2 => $this.$method::<2> $arguments,
            _ => $this.$method::<3> $arguments,
        }
    };
}

impl<R: Subject> Trial<R> {
    pub fn new(random: Random) -> Self {
        let world = R::new();
        let earlier = (world.snapshot(), Model::default());
        Self { world, model: Model::default(), earlier, random, handles: vec![Entity::DANGLING] }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.random.bits() as usize % bound
    }

    fn pick(&mut self) -> Entity {
        let at = self.below(self.handles.len());
        self.handles[at]
    }

    pub fn step(&mut self) {
        let (a, b, id, relation) = (self.pick(), self.pick(), self.below(1000) as u32, self.below(RELATIONS));
        let kind = self.below(200);
        match kind {
            0..50 => self.spawn(id, a),
            50..130 => under!(relation, self.relink(a, b, id)),
            130..160 => self.edit(a, b, id),
            160..168 => assert_eq!(self.world.destroy(a), self.destroy_in_model(a)),
            168..176 => self.duplicate(a),
            176..179 => self.retain(id),
            179..185 => self.interrupt(a, id),
            185..188 => self.append(),
            188..191 => self.earlier = (self.world.snapshot(), self.model.clone()),
            191..194 => {
                self.world.restore(&self.earlier.0);
                self.model = self.earlier.1.clone();
            }
            194..197 => self.reload(id),
            197 => self.world.clone_from(&self.world.clone()),
            198 => {
                self.world.remove_all::<Name>();
                self.model.entities.values_mut().for_each(|values| values.name = None);
            }
            _ => {
                self.world.clear();
                self.model = Model::default();
            }
        }
        self.audit();
        self.handles = self.model.entities.keys().copied().chain([a]).collect();
    }

    fn destroy_in_model(&mut self, entity: Entity) -> bool {
        let alive = self.model.entities.contains_key(&entity);
        self.model.destroy(entity);
        alive
    }

    /// The entities that the model has yet to hear of.
    fn newcomers(&self) -> Vec<Entity> {
        self.world.entities().filter(|entity| !self.model.entities.contains_key(entity)).collect()
    }

    fn spawn(&mut self, id: u32, friend: Entity) {
        let (world, name) = (&mut self.world, || Name::from(id));
        let values = Values { name: Some(id).filter(|id| id % 6 != 0), friend: Some(friend).filter(|_| id % 6 == 1) };
        match id % 6 {
            0 => drop(world.try_create()),
            1 => drop(world.try_spawn((name(), Friend(friend)))),
            2 => drop(world.try_spawn_batch((0..3).map(|_| (name(),)))),
            3 => drop(world.try_spawn(&Blueprint::new().with(name()))),
            _ => drop(world.try_spawn((name(),))),
        }
        self.newcomers().into_iter().for_each(|entity| _ = self.model.entities.insert(entity, values));
    }

    fn edit(&mut self, entity: Entity, other: Entity, id: u32) {
        let world = &mut self.world;
        let Some(values) = self.model.entities.get_mut(&entity) else {
            return assert!(world.try_add(entity, Name::from(id)).is_err());
        };
        match id % 8 {
            0 => values.name = Some(world.add(entity, Name::from(id)).0.id()),
            1 => values.name = Some(world.get_or_insert_with(entity, || Name::from(id)).0.id()),
            2 | 3 if world.try_insert(entity, (Name::from(id), Friend(other))).is_ok() => {
                *values = Values { name: Some(id), friend: Some(other) };
            }
            4 => assert_eq!(world.remove::<Name>(entity).map(u32::from), values.name.take()),
            5 if world.take::<(Name, Friend)>(entity).is_some() => *values = Values::default(),
            6 => {
                world.run(|mut commands: Commands<R>| commands.remove::<Name>(entity));
                values.name = None;
            }
            _ => world.set_enabled(entity, id > 300),
        }
    }

    fn relink<const N: usize>(&mut self, source: Entity, other: Entity, id: u32)
    where
        R: HasRelation<Relation<N>>,
    {
        let Self { world, model, .. } = self;
        match id % 10 {
            0 => assert_eq!(world.unlink::<Relation<N>>(source), model.unlink(N, source)),
            1 | 2 => assert_eq!(
                world.try_link_before::<Relation<N>>(source, other).is_ok(),
                model.target(N, other).is_some_and(|target| model.link(N, source, target, Some(other)))
            ),
            3 => {
                let mut link = || world.run(|mut commands: Commands<R>| commands.link::<Relation<N>>(source, other));
                if model.link_by_command(N, source, other) {
                    assert!(probe::catch(&mut link).0.contains("cycle"));
                } else {
                    link();
                }
            }
            _ => assert_eq!(world.try_link::<Relation<N>>(source, other).is_ok(), model.link(N, source, other, None)),
        }
    }

    fn retain(&mut self, id: u32) {
        let (mut asked, mut expected) = (Vec::new(), Vec::new());
        let keep = |entity: Entity| !(entity.index() + id).is_multiple_of(4);
        let enabled = Vec::from_iter(self.world.view::<Entity>().iter());
        self.world.retain::<(Entity, TargetOf<Relation<1>>)>(|link| {
            asked.push(link);
            keep(link.0)
        });
        for entity in enabled {
            expected.extend(self.model.target(1, entity).map(|target| (entity, target)));
            if self.model.target(1, entity).is_some() && !keep(entity) {
                self.model.destroy(entity);
            }
        }
        assert_eq!(asked, expected);
    }

    fn duplicate(&mut self, root: Entity) {
        let family = self.model.family(root);
        let friends = |entities: &mut dyn Iterator<Item = &Entity>| {
            entities.filter(|entity| self.model.entities[entity].friend.is_some()).count()
        };
        let fits = self.model.entities.len() + family.len() <= R::CAPACITY
            && friends(&mut self.model.entities.keys().chain(&family)) <= R::FRIENDS;
        let before = self.world.clone();
        let Ok(copy) = self.world.try_duplicate(root) else {
            return assert!((family.is_empty() || !fits) && self.world == before);
        };
        let mut copies = Vec::new();
        self.gather(copy, &mut copies);
        assert_eq!(copies.len(), family.len());
        self.model.adopt(&self.model.clone(), &Vec::from_iter(family.into_iter().zip(copies)), |handle| handle);
    }

    /// The registry's own idea of a family.
    fn gather(&self, entity: Entity, members: &mut Vec<Entity>) {
        if !members.contains(&entity) {
            members.push(entity);
            let sources = self.world.sources::<Relation<0>>(entity).chain(self.world.sources::<Relation<2>>(entity));
            sources.for_each(|source| self.gather(source, members));
        }
    }

    /// A panic halfway through a cascade or a duplicate. Only what it reached may differ, and `audit` checks the rest.
    fn interrupt(&mut self, root: Entity, id: u32) {
        let (family, world) = (self.model.family(root), &mut self.world);
        match id % 2 {
            0 => drop(probe::inject(Fault::Drop, id as usize % 3, || world.destroy(root))),
            _ => drop(probe::inject(Fault::Clone, id as usize % 3, || world.try_duplicate(root))),
        }
        let seen = self.observe();
        for (entity, values) in self.model.entities.iter().filter(|(entity, _)| !family.contains(entity)) {
            assert_eq!(seen.entities.get(entity), Some(values));
            assert_eq!(seen.target(0, *entity), self.model.target(0, *entity));
        }
        self.model = seen;
    }

    fn append(&mut self) {
        let mut level = R::new();
        level.restore(&self.earlier.0);
        if let Ok(map) = self.world.append(&mut level) {
            self.model.adopt(&self.earlier.1, &Vec::from_iter(map.iter()), |_| Entity::DANGLING);
        }
        assert_indexed(&level);
    }

    fn reload(&mut self, id: u32) {
        let (mut save, checksum) = (postcard::to_allocvec(&self.world).unwrap(), self.world.checksum());
        let whole = id.is_multiple_of(2);
        save.truncate(if whole { save.len() } else { id as usize % save.len() });
        let loaded = self.world.load(&mut postcard::Deserializer::from_bytes(&save), LoadOptions::default());
        assert_eq!((loaded.is_ok(), self.world.checksum()), (whole, checksum));
    }

    /// The registry as a model.
    fn observe(&self) -> Model {
        let values = |entity| Values {
            name: self.world.get::<Name>(entity).map(|name| name.0.id()),
            friend: self.world.get::<Friend>(entity).map(|friend| friend.0),
        };
        let entities = self.world.entities().map(|entity| (entity, values(entity))).collect();
        Model { entities, links: [0, 1, 2, 3].map(|relation| under!(relation, self.links())) }
    }

    /// The links by target, having checked that every way to read them agrees.
    fn links<const N: usize>(&self) -> Vec<(Entity, Entity)>
    where
        R: HasRelation<Relation<N>>,
    {
        let (world, mut links) = (&self.world, Vec::new());
        for target in world.entities() {
            let start = links.len();
            links.extend(world.sources::<Relation<N>>(target).map(|source| (source, target)));
            assert!(world.sources::<Relation<N>>(target).rev().eq(links[start..].iter().rev().map(|link| link.0)));
        }
        let by_source = BTreeMap::from_iter(links.iter().copied());
        assert!(by_source.len() == links.len() && by_source.keys().all(|&source| world.contains(source)));
        assert!(world.view::<(Entity, TargetOf<Relation<N>>)>().include_disabled().iter().eq(by_source.clone()));
        let linked = world.view::<Entity>().matching::<Linked<Relation<N>>>().include_disabled().count();
        let unlinked = world.view::<Entity>().matching::<Unlinked<Relation<N>>>().include_disabled().count();
        assert_eq!((linked, unlinked), (links.len(), world.len() - links.len()));
        links
    }

    fn audit(&mut self) {
        let seen = self.observe();
        assert_eq!(seen.entities, self.model.entities);
        for (seen, mut expected) in seen.links.into_iter().zip(self.model.links.clone()) {
            expected.sort_by_key(|link| link.1);
            assert_eq!(seen, expected);
        }
        assert_indexed(&self.world);
        if self.below(8) == 0 {
            self.audit_walks();
        }
        probe::dropped();
    }

    fn audit_walks(&mut self) {
        let entity = self.pick();
        let Self { world, model, .. } = self;
        assert!(world.ancestors::<Relation<1>>(entity).eq(model.ancestors(1, entity)));
        assert!(world.descendants::<Relation<1>>(entity).eq(model.descendants(1, entity)));

        let matches = BTreeSet::from_iter(world.view::<Entity>().with::<Name>().iter());
        let roots = model.entities.keys().filter(|&&root| model.target(1, root).is_none());
        let order = roots.flat_map(|&root| [vec![root], model.descendants(1, root)].concat());
        let mut expected = order.filter(|entity| matches.contains(entity));
        world.view_mut::<(Entity, &mut Name)>().each_down::<Relation<1>>(|parent, (entity, _)| {
            assert_eq!(Some(entity), expected.next());
            assert_eq!(parent.map(|parent| parent.0), model.target(1, entity).filter(|above| matches.contains(above)));
        });
        assert_eq!(expected.next(), None);
    }
}

fn assert_indexed<R: Subject>(world: &R) {
    let names = world.view::<(Entity, &Name)>().include_disabled();
    let names = BTreeMap::from_iter(names.iter().map(|(entity, name)| (entity.to_bits(), name.0.id())));
    assert_eq!(world.resource::<Index<true>>().0, names);
    assert_eq!(world.resource::<Index<false>>().0, names);
}
