//! sparsey: groups for iteration, and none where components come and go.

use bytemuck::{cast_slice, cast_slice_mut};
use sparsey::component::Component;
use sparsey::{Entity, World};
use work::*;

type Moving<'a> = (&'a mut Position, &'a Velocity);

struct Sparsey(World);

pub fn cases(work: &Work) -> Vec<Case> {
    match work {
        &Work::Frames(script) => crate::frames::sparsey::cases(script),
        Work::Move(scene) if scene.has_frozen() => vec![grouped(scene, |world| {
            world.query_all::<Moving>().exclude::<&Frozen>().for_each(|(p, v)| advance(p, v));
        })],
        Work::Move(scene) => vec![grouped(scene, |world| world.for_each::<Moving>(|(p, v)| advance(p, v)))],
        Work::MoveInForLoop(scene) => vec![grouped(scene, |world| {
            for (position, velocity) in world.query_all::<Moving>().iter() {
                advance(position, velocity);
            }
        })],
        Work::MoveSlices(scene) => vec![grouped(scene, |world| {
            let mut query = world.query_all::<Moving>();
            let (positions, velocities) = query.slice().expect("they are grouped");
            advance_flat(cast_slice_mut(positions), cast_slice(velocities));
        })],
        Work::Small(kinds) => vec![small(kinds)],
        Work::Get(scene, order) => vec![get(scene, order)],
        Work::AddRemove(scene) => vec![add_remove(scene, HEALTHY, digest::<Health>)],
        Work::Toggle(scene) => vec![add_remove(scene, Frozen, |world| world.borrow::<Frozen>().len() as u64)],
        &Work::Spawn(count) => vec![spawn_case(actors(), move |world| world.spawn_each(count))],
        &Work::SpawnBatch(count) => {
            vec![spawn_case(actors(), move |Sparsey(world)| _ = world.extend((0..count).map(actor)))]
        }
        Work::Churn(churn) => vec![churn.case(actors(), |Sparsey(world), numbers| {
            let entity = world.create(());
            numbers.into_iter().for_each(|number| add_extra(world, entity, number));
        })],
        &Work::Kernel(id, count) => vec![with_kernel!(id, |K| kernel::<K>(count))],
        Work::Hold(scene) => vec![hold(scene.movers())],
        _ => Vec::new(),
    }
}

fn ungrouped() -> Sparsey {
    Sparsey(World::builder().register::<Position>().register::<Velocity>().build())
}

fn actors() -> Sparsey {
    let Sparsey(mut world) = ungrouped();
    world.register::<Rotation>();
    world.register::<Transform>();
    Sparsey(world)
}

fn digest<T: Component + bytemuck::Pod>(world: &mut World) -> u64 {
    checksum(world.borrow::<T>().as_slice().iter().copied())
}

fn add_extra(world: &mut World, entity: Entity, number: usize) {
    fn add<T: Component>(world: &mut World, entity: Entity, value: T) {
        world.register::<T>();
        world.insert(entity, (value,));
    }
    with_extra!(number, below 124, |extra| add(world, entity, extra));
}

fn grouped(scene: &Scene, pass: impl FnMut(&mut World) + 'static) -> Case {
    let mut builder = World::builder();
    builder.add_group::<(Position, Velocity)>();
    if scene.has_frozen() {
        builder.add_group::<(Position, Velocity, Frozen)>();
    }
    let (Sparsey(world), _) = scene.build(Sparsey(builder.build()));
    Case::new(world, pass, digest::<Position>)
}

/// A pass is so short that borrowing would show, so the world is leaked and the view kept.
fn small(kinds: &[(Health, usize)]) -> Case {
    let world = Box::leak(Box::new(World::builder().register::<Health>().build()));
    for &(health, kind) in kinds {
        let entity = world.create((health,));
        add_extra(world, entity, kind);
    }
    Case::new(
        world.query_all::<&mut Health>(),
        |healths| healths.for_each(double),
        |healths| checksum(healths.iter().map(|health| *health)),
    )
}

fn get(scene: &Scene, order: &[u32]) -> Case {
    let (Sparsey(world), handles) = scene.build(ungrouped());
    Case::reading((world, in_order(&handles, order)), |(world, handles)| {
        let positions = world.borrow::<Position>();
        handles.iter().map(|&entity| positions.get(entity).map_or(0, Position::key)).sum()
    })
}

fn add_remove<T: Component + Copy>(scene: &Scene, value: T, digest: fn(&mut World) -> u64) -> Case {
    let (Sparsey(mut world), handles) = scene.build(ungrouped());
    world.register::<T>();
    Case::there_and_back(
        (world, handles),
        move |(world, handles)| handles.iter().for_each(|&entity| _ = world.insert(entity, (value,))),
        |(world, handles)| handles.iter().for_each(|&entity| world.delete::<(T,)>(entity)),
        move |(world, _)| digest(world),
    )
}

fn kernel<K: Kernel>(count: usize) -> Case {
    let mut world = World::builder().add_group::<(Target<K>, Source<K>)>().build();
    world.extend(K::inputs(count));
    let pass = |world: &mut World| world.for_each::<(&mut Target<K>, &Source<K>)>(|(t, s)| K::apply(t, s));
    Case::new(world, pass, digest::<Target<K>>)
}

fn hold(movers: Vec<(Position, Velocity)>) -> Case {
    let build = move || {
        let Sparsey(mut world) = ungrouped();
        world.extend(movers.iter().copied());
        world
    };
    Case::building(build, digest::<Position>)
}

impl Stage for Sparsey {
    type Handle = Entity;

    fn spawn(&mut self, body: &Body) -> Entity {
        let entity = self.0.create((body.position,));
        self.set_velocity(entity, body.velocity);
        if body.frozen {
            self.0.insert(entity, (Frozen,));
        }
        body.extras().for_each(|number| add_extra(&mut self.0, entity, number));
        entity
    }

    fn destroy(&mut self, entity: Entity) {
        self.0.destroy(entity);
    }

    fn set_velocity(&mut self, entity: Entity, velocity: Option<Velocity>) {
        match velocity {
            Some(velocity) => _ = self.0.insert(entity, (velocity,)),
            None => self.0.delete::<(Velocity,)>(entity),
        }
    }
}

impl Spawner for Sparsey {
    type Handle = Entity;

    #[inline]
    fn spawn(&mut self, actor: Actor) -> Entity {
        self.0.create(actor)
    }

    #[inline]
    fn destroy(&mut self, entity: Entity) {
        self.0.destroy(entity);
    }

    fn clear(&mut self) {
        self.0.reset();
    }

    fn digest(&mut self) -> u64 {
        let mut actors = self.0.query_all::<(&Position, &Velocity, &Rotation, &Transform)>();
        checksum(actors.iter().map(|(p, v, r, t)| actor_bytes(p, v, r, t)))
    }
}
