//! specs: `VecStorage` and `NullStorage`, each fetched once for a whole pass.

use bytemuck::Pod;
use specs::prelude::*;
use specs::storage::NullStorage;
use work::*;

/// A shared type as a component.
#[derive(Clone, Copy)]
pub struct C<T>(pub T);

impl<T: Send + Sync + 'static> Component for C<T> {
    type Storage = VecStorage<Self>;
}

#[derive(Clone, Copy, Default)]
struct Frozen;

impl Component for Frozen {
    type Storage = NullStorage<Self>;
}

struct Specs(World);

pub fn cases(work: &Work) -> Vec<Case> {
    match work {
        &Work::Frames(script) => crate::frames::specs::cases(script),
        Work::Move(scene) if scene.has_frozen() => vec![moving(scene, |world| {
            let (mut p, v, frozen) = (write(world), read(world), world.read_storage::<Frozen>());
            (&mut p, &v, !&frozen).join().for_each(|(p, v, ())| advance(&mut p.0, &v.0));
        })],
        Work::Move(scene) => vec![moving(scene, |world| {
            (&mut write(world), &read(world)).join().for_each(|(p, v)| advance(&mut p.0, &v.0));
        })],
        Work::MoveInForLoop(scene) => vec![moving(scene, |world| {
            for (position, velocity) in (&mut write(world), &read(world)).join() {
                advance(&mut position.0, &velocity.0);
            }
        })],
        Work::Small(kinds) => vec![small(kinds)],
        Work::Get(scene, order) => vec![get(scene, order)],
        Work::AddRemove(scene) => vec![add_remove(scene, C(HEALTHY), digest::<Health>)],
        Work::Toggle(scene) => vec![add_remove(scene, Frozen, |world| world.read_storage::<Frozen>().count() as u64)],
        &Work::Spawn(count) => vec![spawn_case(actors(), move |world| world.spawn_each(count))],
        &Work::SpawnBatch(count) => {
            let mut entities = Vec::new();
            vec![spawn_case(actors(), move |Specs(world)| {
                entities.clear();
                entities.extend(world.create_iter().take(count as usize));
                let mut storages = world.system_data();
                (0..).zip(&entities).for_each(|(seed, &entity)| equip(&mut storages, entity, actor(seed)));
            })]
        }
        Work::Churn(churn) => vec![churn.case(actors(), |Specs(world), numbers| {
            let entity = world.create_entity().build();
            numbers.into_iter().for_each(|number| add_extra(world, entity, number));
        })],
        &Work::Kernel(id, count) => vec![with_kernel!(id, |K| kernel::<K>(count))],
        Work::Hold(scene) => {
            let movers = scene.movers();
            vec![Case::building(move || pairs(&movers), digest::<Position>)]
        }
        _ => Vec::new(),
    }
}

pub fn read<T: Send + Sync + 'static>(world: &World) -> ReadStorage<'_, C<T>> {
    world.read_storage()
}

pub fn write<T: Send + Sync + 'static>(world: &World) -> WriteStorage<'_, C<T>> {
    world.write_storage()
}

fn digest<T: Pod + Send + Sync>(world: &mut World) -> u64 {
    checksum(read::<T>(world).join().map(|value| value.0))
}

fn pairs<A: Pod + Send + Sync, B: Pod + Send + Sync>(values: &[(A, B)]) -> World {
    let mut world = World::new();
    world.register::<C<A>>();
    world.register::<C<B>>();
    values.iter().for_each(|&(a, b)| _ = world.create_entity().with(C(a)).with(C(b)).build());
    world
}

fn bodies() -> Specs {
    Specs(pairs::<Position, Velocity>(&[]))
}

fn actors() -> Specs {
    let Specs(mut world) = bodies();
    world.register::<C<Rotation>>();
    world.register::<C<Transform>>();
    Specs(world)
}

fn add<T: Component<Storage: Default>>(world: &mut World, entity: Entity, value: T) {
    world.register::<T>();
    _ = world.write_storage().insert(entity, value);
}

fn add_extra(world: &mut World, entity: Entity, number: usize) {
    with_extra!(number, below 124, |extra| add(world, entity, C(extra)));
}

fn moving(scene: &Scene, pass: impl FnMut(&mut World) + 'static) -> Case {
    Case::new(scene.build(bodies()).0.0, pass, digest::<Position>)
}

/// A pass is so short that fetching would show, so the world is leaked and the storage kept.
fn small(kinds: &[(Health, usize)]) -> Case {
    let world = Box::leak(Box::new(World::new()));
    for &(health, kind) in kinds {
        let entity = world.create_entity().build();
        add(world, entity, C(health));
        add_extra(world, entity, kind);
    }
    Case::new(
        write::<Health>(world),
        |healths| healths.join().for_each(|health| double(&mut health.0)),
        |healths| checksum(healths.join().map(|health| health.0)),
    )
}

fn get(scene: &Scene, order: &[u32]) -> Case {
    let (Specs(world), handles) = scene.build(bodies());
    Case::reading((world, in_order(&handles, order)), |(world, handles)| {
        let positions = read::<Position>(world);
        handles.iter().map(|&entity| positions.get(entity).map_or(0, |position| position.0.key())).sum()
    })
}

fn add_remove<T: Component<Storage: Default> + Copy>(scene: &Scene, value: T, digest: fn(&mut World) -> u64) -> Case {
    let (Specs(mut world), handles) = scene.build(bodies());
    world.register::<T>();
    Case::there_and_back(
        (world, handles),
        move |(world, handles)| {
            let mut storage = world.write_storage();
            handles.iter().for_each(|&entity| _ = storage.insert(entity, value));
        },
        |(world, handles)| {
            let mut storage = world.write_storage::<T>();
            handles.iter().for_each(|&entity| _ = storage.remove(entity));
        },
        move |(world, _)| digest(world),
    )
}

fn kernel<K: Kernel>(count: usize) -> Case {
    let pass = |world: &mut World| {
        (&mut write(world), &read(world)).join().for_each(|(target, source)| K::apply(&mut target.0, &source.0));
    };
    Case::new(pairs(&K::inputs(count)), pass, digest::<Target<K>>)
}

impl Stage for Specs {
    type Handle = Entity;

    fn spawn(&mut self, body: &Body) -> Entity {
        let entity = self.0.create_entity().with(C(body.position)).build();
        self.set_velocity(entity, body.velocity);
        if body.frozen {
            add(&mut self.0, entity, Frozen);
        }
        body.extras().for_each(|number| add_extra(&mut self.0, entity, number));
        entity
    }

    fn destroy(&mut self, entity: Entity) {
        _ = self.0.delete_entity(entity);
    }

    fn set_velocity(&mut self, entity: Entity, velocity: Option<Velocity>) {
        match velocity {
            Some(velocity) => _ = write(&self.0).insert(entity, C(velocity)),
            None => _ = write::<Velocity>(&self.0).remove(entity),
        }
    }
}

type Storages<'a> = (
    WriteStorage<'a, C<Position>>,
    WriteStorage<'a, C<Velocity>>,
    WriteStorage<'a, C<Rotation>>,
    WriteStorage<'a, C<Transform>>,
);

#[inline]
fn equip(storages: &mut Storages, entity: Entity, (position, velocity, rotation, transform): Actor) {
    _ = storages.0.insert(entity, C(position));
    _ = storages.1.insert(entity, C(velocity));
    _ = storages.2.insert(entity, C(rotation));
    _ = storages.3.insert(entity, C(transform));
}

impl Spawner for Specs {
    type Handle = Entity;

    fn spawn(&mut self, actor: Actor) -> Entity {
        let entity = self.0.create_entity().build();
        equip(&mut self.0.system_data(), entity, actor);
        entity
    }

    fn destroy(&mut self, entity: Entity) {
        _ = self.0.delete_entity(entity);
    }

    /// Storages can be held only beside the atomic way to create entities.
    fn spawn_each(&mut self, count: u32) {
        let (entities, mut storages) = self.0.system_data::<(Entities, Storages)>();
        (0..count).for_each(|seed| equip(&mut storages, entities.create(), actor(seed)));
    }

    fn destroy_slots(&mut self, handles: &[Entity], slots: &[u32]) {
        _ = self.0.delete_entities(&in_order(handles, slots));
    }

    fn fill_slots(&mut self, handles: &mut [Entity], slots: &[u32], seed: u32) {
        slots.iter().zip(self.0.create_iter()).for_each(|(&slot, entity)| handles[slot as usize] = entity);
        let mut storages = self.0.system_data();
        slots.iter().for_each(|&slot| equip(&mut storages, handles[slot as usize], actor(seed + slot)));
    }

    fn clear(&mut self) {
        self.0.maintain();
        self.0.delete_all();
    }

    fn digest(&mut self) -> u64 {
        let (p, v, r, t) = self.0.system_data::<Storages>();
        checksum((&p, &v, &r, &t).join().map(|(p, v, r, t)| actor_bytes(&p.0, &v.0, &r.0, &t.0)))
    }
}
