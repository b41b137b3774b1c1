//! hecs: `query_mut` or a `PreparedQuery`, with `for_each`; `view_mut` for lookups; column batches.

mod copying;
mod trees;

use bytemuck::{cast_slice, cast_slice_mut};
use hecs::{ColumnBatch, ColumnBatchType, CommandBuffer, Component, Entity, PreparedQuery, Without, World};
use work::*;

type Moving = (&'static mut Position, &'static Velocity);

#[derive(Default)]
struct Hecs(World);

pub fn cases(work: &Work) -> Vec<Case> {
    match work {
        &Work::Frames(script) => crate::frames::hecs::cases(script),
        Work::Move(scene) if scene.has_frozen() => moving::<Without<Moving, &Frozen>>(scene),
        Work::Move(scene) => moving::<Moving>(scene),
        Work::MoveInForLoop(scene) => vec![Case::new(staged(scene), for_loop, positions)],
        Work::MoveSlices(scene) => vec![Case::new(staged(scene), slices, positions)],
        Work::Small(kinds) => small(kinds),
        Work::Get(scene, order) => vec![get(scene, order)],
        Work::AddRemove(scene) => {
            vec![add_remove(scene, HEALTHY, |world| checksum(world.query_mut::<&Health>().into_iter().copied()))]
        }
        Work::Toggle(scene) => {
            vec![add_remove(scene, Frozen, |world| world.query_mut::<&Frozen>().into_iter().count() as u64)]
        }
        &Work::Spawn(count) => vec![spawn_case(Hecs::default(), move |world| world.spawn_each(count))],
        &Work::SpawnBatch(count) => spawn_batch(count),
        Work::Churn(churn) => vec![churn.case(Hecs::default(), |Hecs(world), numbers| {
            let entity = world.spawn(());
            numbers.into_iter().for_each(|number| add_extra(world, entity, number));
        })],
        &Work::Kernel(id, count) => vec![with_kernel!(id, |K| kernel::<K>(count))],
        Work::Hold(scene) => vec![hold(scene.movers())],
        Work::Deferred(scene) => vec![deferred(scene)],
        &Work::Snapshot(count) | &Work::Restore(count) => vec![copying::copy(count)],
        &Work::Save(count) => vec![copying::save(count)],
        &Work::Load(count) => vec![copying::load(count)],
        &Work::Propagate(forest) => vec![trees::propagate(forest)],
        _ => Vec::new(),
    }
}

fn staged(scene: &Scene) -> World {
    scene.build(Hecs::default()).0.0
}

fn positions(world: &mut World) -> u64 {
    checksum(world.query_mut::<&Position>().into_iter().copied())
}

fn add_extra(world: &mut World, entity: Entity, number: usize) {
    with_extra!(number, below 124, |extra| world.insert_one(entity, extra));
}

fn moving<Q>(scene: &Scene) -> Vec<Case>
where
    Q: for<'a> hecs::Query<Item<'a> = (&'a mut Position, &'a Velocity)> + 'static,
{
    let direct = |world: &mut World| world.query_mut::<Q>().into_iter().for_each(|(p, v)| advance(p, v));
    let mut query = PreparedQuery::<Q>::new();
    let prepared = move |world: &mut World| query.query_mut(world).for_each(|(p, v)| advance(p, v));
    vec![Case::new(staged(scene), direct, positions), Case::new(staged(scene), prepared, positions).named("prepared")]
}

fn for_loop(world: &mut World) {
    for (position, velocity) in world.query_mut::<Moving>() {
        advance(position, velocity);
    }
}

fn slices(world: &mut World) {
    for archetype in world.archetypes() {
        if let (Some(mut p), Some(v)) = (archetype.get::<&mut Position>(), archetype.get::<&Velocity>()) {
            advance_flat(cast_slice_mut(&mut p), cast_slice(&v));
        }
    }
}

fn small(kinds: &[(Health, usize)]) -> Vec<Case> {
    let build = || {
        let mut world = World::new();
        for &(health, kind) in kinds {
            let entity = world.spawn((health,));
            add_extra(&mut world, entity, kind);
        }
        world
    };
    let digest = |world: &mut World| checksum(world.query_mut::<&Health>().into_iter().copied());
    let mut query = PreparedQuery::<&mut Health>::new();
    vec![
        Case::new(build(), |world| world.query_mut::<&mut Health>().into_iter().for_each(double), digest),
        Case::new(build(), move |world| query.query_mut(world).for_each(double), digest).named("prepared"),
    ]
}

fn get(scene: &Scene, order: &[u32]) -> Case {
    let (Hecs(world), handles) = scene.build(Hecs::default());
    Case::reading((world, in_order(&handles, order)), |(world, handles)| {
        let view = world.view_mut::<&Position>();
        handles.iter().map(|&entity| view.get(entity).map_or(0, Position::key)).sum()
    })
}

fn add_remove<T: Component + Copy>(scene: &Scene, value: T, digest: fn(&mut World) -> u64) -> Case {
    Case::there_and_back(
        scene.build(Hecs::default()),
        move |(Hecs(world), handles)| handles.iter().for_each(|&entity| _ = world.insert_one(entity, value)),
        |(Hecs(world), handles)| handles.iter().for_each(|&entity| _ = world.remove_one::<T>(entity)),
        move |(Hecs(world), _)| digest(world),
    )
}

fn spawn_batch(count: u32) -> Vec<Case> {
    let columns = move |Hecs(world): &mut Hecs| {
        let actors = || (0..count).map(actor);
        let (p, v, r, t) = (actors().map(|a| a.0), actors().map(|a| a.1), actors().map(|a| a.2), actors().map(|a| a.3));
        world.spawn_column_batch(column_batch(count, p, v, r, t));
    };
    vec![
        spawn_case(Hecs::default(), move |Hecs(world)| _ = world.spawn_batch((0..count).map(actor))),
        spawn_case(Hecs::default(), columns).named("columns"),
        // A world that lacks the archetype adopts the batch instead of copying it.
        Case::with_reset(Hecs::default(), |world| *world = Hecs::default(), columns, Hecs::digest)
            .named("columns, new world"),
    ]
}

fn actor_columns() -> ColumnBatchType {
    let mut columns = ColumnBatchType::new();
    columns.add_bundle::<Actor>();
    columns
}

fn column_batch(
    count: u32,
    positions: impl Iterator<Item = Position>,
    velocities: impl Iterator<Item = Velocity>,
    rotations: impl Iterator<Item = Rotation>,
    transforms: impl Iterator<Item = Transform>,
) -> ColumnBatch {
    fn fill<T: Component>(batch: &hecs::ColumnBatchBuilder, values: impl Iterator<Item = T>) {
        let mut writer = batch.writer::<T>().expect("the batch has this column");
        values.for_each(|value| _ = writer.push(value));
    }
    let batch = actor_columns().into_batch(count);
    fill(&batch, positions);
    fill(&batch, velocities);
    fill(&batch, rotations);
    fill(&batch, transforms);
    batch.build().expect("every column is full")
}

fn kernel<K: Kernel>(count: usize) -> Case {
    let mut world = World::new();
    world.spawn_batch(K::inputs(count));
    Case::new(
        world,
        |world| world.query_mut::<(&mut Target<K>, &Source<K>)>().into_iter().for_each(|(t, s)| K::apply(t, s)),
        |world| checksum(world.query_mut::<&Target<K>>().into_iter().copied()),
    )
}

fn hold(movers: Vec<(Position, Velocity)>) -> Case {
    let build = move || {
        let mut world = World::new();
        world.spawn_batch(movers.iter().copied());
        world
    };
    Case::building(build, positions)
}

fn deferred(scene: &Scene) -> Case {
    Case::there_and_back(
        (World::new(), CommandBuffer::new(), scene.movers()),
        |(world, commands, movers)| {
            movers.iter().for_each(|&mover| commands.spawn(mover));
            commands.run_on(world);
        },
        |(world, commands, _)| {
            world.query_mut::<(Entity, &Position)>().into_iter().for_each(|(entity, _)| commands.despawn(entity));
            commands.run_on(world);
        },
        |(world, ..)| positions(world),
    )
}

impl Stage for Hecs {
    type Handle = Entity;

    fn spawn(&mut self, body: &Body) -> Entity {
        let entity = match body.velocity {
            Some(velocity) => self.0.spawn((body.position, velocity)),
            None => self.0.spawn((body.position,)),
        };
        if body.frozen {
            _ = self.0.insert_one(entity, Frozen);
        }
        body.extras().for_each(|number| add_extra(&mut self.0, entity, number));
        entity
    }

    fn destroy(&mut self, entity: Entity) {
        _ = self.0.despawn(entity);
    }

    fn set_velocity(&mut self, entity: Entity, velocity: Option<Velocity>) {
        match velocity {
            Some(velocity) => _ = self.0.insert_one(entity, velocity),
            None => _ = self.0.remove_one::<Velocity>(entity),
        }
    }
}

impl Spawner for Hecs {
    type Handle = Entity;

    #[inline]
    fn spawn(&mut self, actor: Actor) -> Entity {
        self.0.spawn(actor)
    }

    #[inline]
    fn destroy(&mut self, entity: Entity) {
        _ = self.0.despawn(entity);
    }

    fn clear(&mut self) {
        self.0.clear();
    }

    fn digest(&mut self) -> u64 {
        let actors = self.0.query_mut::<(&Position, &Velocity, &Rotation, &Transform)>();
        checksum(actors.into_iter().map(|(p, v, r, t)| actor_bytes(p, v, r, t)))
    }
}
