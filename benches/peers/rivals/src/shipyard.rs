//! shipyard: views borrowed once for a whole pass, with `for_each` and `add_component_unchecked`.

use bytemuck::Pod;
use shipyard::{
    AddComponent, Component, EntitiesViewMut, EntityId, Get, IntoIter, Remove, View, ViewMut, World, track,
};
use work::*;

/// A shared type as a component.
pub struct C<T>(pub T);

impl<T: Send + Sync + 'static> Component for C<T> {
    type Tracking = track::Untracked;
}

type Bundle = (C<Position>, C<Velocity>, C<Rotation>, C<Transform>);

#[derive(Default)]
struct Shipyard(World);

pub fn cases(work: &Work) -> Vec<Case> {
    match work {
        &Work::Frames(script) => crate::frames::shipyard::cases(script),
        Work::Move(scene) if scene.has_frozen() => vec![moving(scene, |world| {
            let (mut p, v, frozen) = (write(world), read(world), read::<Frozen>(world));
            (&mut p, &v, !&frozen).iter().for_each(|(p, v, ())| advance(&mut p.0, &v.0));
        })],
        Work::Move(scene) => vec![moving(scene, |world| {
            (&mut write(world), &read(world)).iter().for_each(|(p, v)| advance(&mut p.0, &v.0));
        })],
        Work::MoveInForLoop(scene) => vec![moving(scene, |world| {
            for (position, velocity) in (&mut write(world), &read(world)).iter() {
                advance(&mut position.0, &velocity.0);
            }
        })],
        Work::Small(kinds) => vec![small(kinds)],
        Work::Get(scene, order) => vec![get(scene, order)],
        Work::AddRemove(scene) => vec![add_remove(scene, HEALTHY, digest::<Health>)],
        Work::Toggle(scene) => vec![add_remove(scene, Frozen, |world| read::<Frozen>(world).len() as u64)],
        &Work::Spawn(count) => vec![spawn_case(Shipyard::default(), move |world| world.spawn_each(count))],
        &Work::SpawnBatch(count) => vec![spawn_batch(count)],
        Work::Churn(churn) => vec![churn.case(Shipyard::default(), |Shipyard(world), numbers| {
            let entity = world.add_entity(());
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

pub fn read<T: Send + Sync + 'static>(world: &World) -> View<'_, C<T>> {
    world.borrow::<View<C<T>>>().expect("nothing else borrows it")
}

pub fn write<T: Send + Sync + 'static>(world: &World) -> ViewMut<'_, C<T>> {
    world.borrow::<ViewMut<C<T>>>().expect("nothing else borrows it")
}

#[inline]
fn bundle((p, v, r, t): Actor) -> Bundle {
    (C(p), C(v), C(r), C(t))
}

fn digest<T: Pod + Send + Sync>(world: &mut World) -> u64 {
    checksum(read::<T>(world).as_slice().iter().map(|value| value.0))
}

fn pairs<A: Pod + Send + Sync, B: Pod + Send + Sync>(values: &[(A, B)]) -> World {
    let mut world = World::new();
    world.bulk_add_entity(values.iter().map(|&(a, b)| (C(a), C(b))));
    world
}

fn add_extra(world: &mut World, entity: EntityId, number: usize) {
    with_extra!(number, below 124, |extra| world.add_component(entity, C(extra)));
}

fn moving(scene: &Scene, pass: impl FnMut(&mut World) + 'static) -> Case {
    Case::new(scene.build(Shipyard::default()).0.0, pass, digest::<Position>)
}

/// A pass is so short that borrowing would show, so the world is leaked and the view kept.
fn small(kinds: &[(Health, usize)]) -> Case {
    let world = Box::leak(Box::new(World::new()));
    for &(health, kind) in kinds {
        let entity = world.add_entity(C(health));
        add_extra(world, entity, kind);
    }
    Case::new(
        write::<Health>(world),
        |healths| healths.iter().for_each(|health| double(&mut health.0)),
        |healths| checksum(healths.as_slice().iter().map(|health| health.0)),
    )
}

fn get(scene: &Scene, order: &[u32]) -> Case {
    let (Shipyard(world), handles) = scene.build(Shipyard::default());
    Case::reading((world, in_order(&handles, order)), |(world, handles)| {
        let positions = read::<Position>(world);
        handles.iter().map(|&entity| positions.get(entity).map_or(0, |position| position.0.key())).sum()
    })
}

fn add_remove<T: Copy + Send + Sync + 'static>(scene: &Scene, value: T, digest: fn(&mut World) -> u64) -> Case {
    Case::there_and_back(
        scene.build(Shipyard::default()),
        move |(Shipyard(world), handles)| {
            let mut view = write(world);
            handles.iter().for_each(|&entity| view.add_component_unchecked(entity, C(value)));
        },
        |(Shipyard(world), handles)| {
            let mut view = write::<T>(world);
            handles.iter().for_each(|&entity| _ = view.remove(entity));
        },
        move |(Shipyard(world), _)| digest(world),
    )
}

/// `clear` keeps the dead slots, which `bulk_add_entity` never reuses, so each pass gets a new world.
fn spawn_batch(count: u32) -> Case {
    Case::with_reset(
        Shipyard::default(),
        |world| *world = Shipyard::default(),
        move |Shipyard(world)| _ = world.bulk_add_entity((0..count).map(actor).map(bundle)),
        Shipyard::digest,
    )
}

fn kernel<K: Kernel>(count: usize) -> Case {
    let pass = |world: &mut World| {
        let (mut targets, sources) = (write::<Target<K>>(world), read::<Source<K>>(world));
        (&mut targets, &sources).iter().for_each(|(target, source)| K::apply(&mut target.0, &source.0));
    };
    Case::new(pairs(&K::inputs(count)), pass, digest::<Target<K>>)
}

impl Stage for Shipyard {
    type Handle = EntityId;

    fn spawn(&mut self, body: &Body) -> EntityId {
        let entity = self.0.add_entity(C(body.position));
        self.set_velocity(entity, body.velocity);
        if body.frozen {
            self.0.add_component(entity, C(Frozen));
        }
        body.extras().for_each(|number| add_extra(&mut self.0, entity, number));
        entity
    }

    fn destroy(&mut self, entity: EntityId) {
        self.0.delete_entity(entity);
    }

    fn set_velocity(&mut self, entity: EntityId, velocity: Option<Velocity>) {
        match velocity {
            Some(velocity) => self.0.add_component(entity, C(velocity)),
            None => self.0.delete_component::<C<Velocity>>(entity),
        }
    }
}

impl Shipyard {
    /// Holds the views for as long as the returned function lives.
    #[inline]
    fn spawner(&self) -> impl FnMut(Actor) -> EntityId {
        let world = &self.0;
        let mut entities = world.borrow::<EntitiesViewMut>().expect("nothing else borrows them");
        let (mut p, mut v) = (write::<Position>(world), write::<Velocity>(world));
        let (mut r, mut t) = (write::<Rotation>(world), write::<Transform>(world));
        move |actor| entities.add_entity((&mut p, &mut v, &mut r, &mut t), bundle(actor))
    }
}

impl Spawner for Shipyard {
    type Handle = EntityId;

    fn spawn(&mut self, actor: Actor) -> EntityId {
        self.0.add_entity(bundle(actor))
    }

    #[inline]
    fn destroy(&mut self, entity: EntityId) {
        self.0.delete_entity(entity);
    }

    fn spawn_each(&mut self, count: u32) {
        let mut spawn = self.spawner();
        (0..count).for_each(|seed| _ = spawn(actor(seed)));
    }

    fn fill_slots(&mut self, handles: &mut [EntityId], slots: &[u32], seed: u32) {
        let mut spawn = self.spawner();
        slots.iter().for_each(|&slot| handles[slot as usize] = spawn(actor(seed + slot)));
    }

    fn clear(&mut self) {
        self.0.clear();
    }

    fn digest(&mut self) -> u64 {
        let world = &self.0;
        let (p, v, r, t) = (read(world), read(world), read(world), read(world));
        checksum((&p, &v, &r, &t).iter().map(|(p, v, r, t)| actor_bytes(&p.0, &v.0, &r.0, &t.0)))
    }
}
