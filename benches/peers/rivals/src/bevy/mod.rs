//! bevy_ecs: contiguous iteration with change detection bypassed; sparse sets for what comes and goes.

mod systems;
mod trees;

use bevy_ecs::prelude::*;
use bevy_ecs::query::{ArchetypeFilter, QueryFilter};
use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use work::*;

/// A shared type as a component in a table.
#[derive(Component, Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct C<T>(pub T);

/// A shared type as a component in a sparse set.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub struct Loose<T>(pub T);

type Moving = (&'static mut C<Position>, &'static C<Velocity>);

#[derive(Default)]
struct Bevy(World);

pub fn cases(work: &Work) -> Vec<Case> {
    match work {
        &Work::Frames(script) => crate::frames::bevy::cases(script),
        Work::Move(scene) if scene.has_frozen() => moving::<Without<C<Frozen>>>(scene),
        Work::Move(scene) => moving::<()>(scene),
        Work::MoveInForLoop(scene) => vec![querying::<()>(scene, |query, world| {
            for (mut position, velocity) in query.iter_mut(world) {
                advance(&mut position.bypass_change_detection().0, &velocity.0);
            }
        })],
        Work::MoveSlices(scene) => vec![querying::<()>(scene, |query, world| {
            for (mut positions, velocities) in query.contiguous_iter_mut(world).expect("both are in tables") {
                advance_flat(cast_slice_mut(positions.bypass_change_detection()), cast_slice(velocities));
            }
        })],
        Work::Small(kinds) => vec![small(kinds)],
        Work::Get(scene, order) => vec![get(scene, order)],
        Work::AddRemove(scene) => vec![add_remove(scene, HEALTHY, checksum)],
        Work::Toggle(scene) => vec![add_remove(scene, Frozen, |all| all.len() as u64)],
        &Work::Spawn(count) => vec![spawn_case(Bevy::default(), move |world| world.spawn_each(count))],
        &Work::SpawnBatch(count) => {
            vec![spawn_case(Bevy::default(), move |Bevy(world)| {
                _ = world.spawn_batch((0..count).map(actor).map(bundle))
            })]
        }
        Work::Churn(churn) => vec![churn.case(Bevy::default(), |Bevy(world), numbers| {
            let mut entity = world.spawn_empty();
            numbers.into_iter().for_each(|number| add_extra(&mut entity, number));
        })],
        &Work::Kernel(id, count) => vec![with_kernel!(id, |K| kernel::<K>(count))],
        Work::Hold(scene) => vec![hold(scene.movers())],
        &Work::Systems(count) => vec![systems::trivial(count)],
        Work::Deferred(scene) => vec![systems::deferred(scene)],
        Work::Changed(scene, frames) => vec![systems::changed(scene, frames)],
        &Work::Propagate(forest) => vec![trees::propagate(forest)],
        &Work::Relink(forest) => vec![trees::relink(forest)],
        &Work::Fell(forest) => vec![trees::fell(forest)],
        Work::Hooks(scene) => vec![trees::hooks(scene)],
        _ => Vec::new(),
    }
}

#[inline]
fn bundle((p, v, r, t): Actor) -> (C<Position>, C<Velocity>, C<Rotation>, C<Transform>) {
    (C(p), C(v), C(r), C(t))
}

fn digest<T: Pod + Send + Sync>(world: &mut World) -> u64 {
    checksum(world.query::<&C<T>>().iter(world).copied())
}

fn add_extra(entity: &mut EntityWorldMut, number: usize) {
    with_extra!(number, below 124, |extra| entity.insert(C(extra)));
}

fn querying<F: QueryFilter + 'static>(
    scene: &Scene,
    pass: impl Fn(&mut QueryState<Moving, F>, &mut World) + 'static,
) -> Case {
    let (Bevy(mut world), _) = scene.build(Bevy::default());
    let mut query = world.query_filtered();
    Case::new(world, move |world| pass(&mut query, world), digest::<Position>)
}

fn moving<F: ArchetypeFilter + 'static>(scene: &Scene) -> Vec<Case> {
    let contiguous = querying::<F>(scene, |query, world| {
        for (mut positions, velocities) in query.contiguous_iter_mut(world).expect("all are in tables") {
            let pairs = positions.bypass_change_detection().iter_mut().zip(velocities);
            pairs.for_each(|(p, v)| advance(&mut p.0, &v.0));
        }
    });
    let each = querying::<F>(scene, |query, world| {
        query.iter_mut(world).for_each(|(mut p, v)| advance(&mut p.bypass_change_detection().0, &v.0));
    });
    vec![contiguous.named("contiguous"), each.named("for_each")]
}

fn small(kinds: &[(Health, usize)]) -> Case {
    let mut world = World::new();
    kinds.iter().for_each(|&(health, kind)| add_extra(&mut world.spawn(C(health)), kind));
    let mut query = world.query::<&mut C<Health>>();
    let pass = move |world: &mut World| {
        for mut healths in query.contiguous_iter_mut(world).expect("it is in tables") {
            healths.bypass_change_detection().iter_mut().for_each(|health| double(&mut health.0));
        }
    };
    Case::new(world, pass, digest::<Health>)
}

fn get(scene: &Scene, order: &[u32]) -> Case {
    let (Bevy(mut world), handles) = scene.build(Bevy::default());
    let mut query = world.query::<&C<Position>>();
    Case::reading((world, in_order(&handles, order)), move |(world, handles)| {
        let query = query.query(world);
        handles.iter().map(|&entity| query.get(entity).map_or(0, |position| position.0.key())).sum()
    })
}

fn add_remove<T: Copy + Send + Sync + 'static>(scene: &Scene, value: T, digest: fn(Vec<T>) -> u64) -> Case {
    Case::there_and_back(
        scene.build(Bevy::default()),
        move |(Bevy(world), handles)| handles.iter().for_each(|&e| _ = world.entity_mut(e).insert(Loose(value))),
        |(Bevy(world), handles)| {
            handles.iter().for_each(|&entity| _ = world.entity_mut(entity).remove::<Loose<T>>());
            // Without this, the log of removals grows for ever.
            world.clear_trackers();
        },
        move |(Bevy(world), _)| digest(world.query::<&Loose<T>>().iter(world).map(|value| value.0).collect()),
    )
}

fn kernel<K: Kernel>(count: usize) -> Case {
    let mut world = World::new();
    world.spawn_batch(K::inputs(count).into_iter().map(|(target, source)| (C(target), C(source))));
    let mut query = world.query::<(&mut C<Target<K>>, &C<Source<K>>)>();
    let pass = move |world: &mut World| {
        for (mut targets, sources) in query.contiguous_iter_mut(world).expect("both are in tables") {
            targets.bypass_change_detection().iter_mut().zip(sources).for_each(|(t, s)| K::apply(&mut t.0, &s.0));
        }
    };
    Case::new(world, pass, digest::<Target<K>>)
}

fn hold(movers: Vec<(Position, Velocity)>) -> Case {
    let build = move || {
        let mut world = World::new();
        world.spawn_batch(movers.iter().map(|&(position, velocity)| (C(position), C(velocity))));
        world
    };
    Case::building(build, digest::<Position>)
}

impl Stage for Bevy {
    type Handle = Entity;

    fn spawn(&mut self, body: &Body) -> Entity {
        let mut entity = match body.velocity {
            Some(velocity) => self.0.spawn((C(body.position), C(velocity))),
            None => self.0.spawn(C(body.position)),
        };
        if body.frozen {
            entity.insert(C(Frozen));
        }
        body.extras().for_each(|number| add_extra(&mut entity, number));
        entity.id()
    }

    fn destroy(&mut self, entity: Entity) {
        self.0.despawn(entity);
    }

    fn set_velocity(&mut self, entity: Entity, velocity: Option<Velocity>) {
        let mut entity = self.0.entity_mut(entity);
        match velocity {
            Some(velocity) => entity.insert(C(velocity)),
            None => entity.remove::<C<Velocity>>(),
        };
    }
}

impl Spawner for Bevy {
    type Handle = Entity;

    #[inline]
    fn spawn(&mut self, actor: Actor) -> Entity {
        self.0.spawn(bundle(actor)).id()
    }

    #[inline]
    fn destroy(&mut self, entity: Entity) {
        self.0.despawn(entity);
    }

    fn destroy_slots(&mut self, handles: &[Entity], slots: &[u32]) {
        slots.iter().for_each(|&slot| Spawner::destroy(self, handles[slot as usize]));
        self.0.clear_trackers();
    }

    fn clear(&mut self) {
        self.0.clear_entities();
    }

    fn digest(&mut self) -> u64 {
        let mut actors = self.0.query::<(&C<Position>, &C<Velocity>, &C<Rotation>, &C<Transform>)>();
        checksum(actors.iter(&self.0).map(|(p, v, r, t)| actor_bytes(&p.0, &v.0, &r.0, &t.0)))
    }
}
