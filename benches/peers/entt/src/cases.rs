//! EnTT: owning groups for iteration, held storages for everything else.

use bytemuck::bytes_of;
use work::*;

use crate::ffi::*;

pub fn cases(work: &Work) -> Vec<Case> {
    match work {
        &Work::Frames(script) => crate::frames::cases(script),
        Work::Move(scene) if scene.has_frozen() => vec![moving(scene, entt_move_unfrozen)],
        Work::Move(scene) => vec![moving(scene, entt_move)],
        Work::MoveInForLoop(scene) => vec![moving(scene, entt_move_in_for_loop)],
        Work::MoveSlices(scene) => vec![moving(scene, entt_move_pages)],
        Work::Small(kinds) => vec![small(kinds)],
        Work::Get(scene, order) => {
            let (world, handles) = scene.build(World::new());
            let handles = in_order(&handles, order);
            vec![Case::reading(world, move |world| entt_sum_keys(world.get(), handles.as_slice().into()))]
        }
        Work::AddRemove(scene) => vec![Case::there_and_back(
            scene.build(World::new()),
            |(world, handles)| entt_add_health(world.get(), handles.as_slice().into(), HEALTHY.0),
            |(world, handles)| entt_remove_health(world.get(), handles.as_slice().into()),
            |(world, _)| healths(world),
        )],
        Work::Toggle(scene) => vec![Case::there_and_back(
            scene.build(World::new()),
            |(world, handles)| entt_freeze(world.get(), handles.as_slice().into()),
            |(world, handles)| entt_thaw(world.get(), handles.as_slice().into()),
            |(world, _)| entt_count_frozen(world.get()),
        )],
        &Work::Spawn(count) => vec![spawn_case(World::new(), move |world| entt_spawn_each(world.get(), count))],
        &Work::SpawnBatch(count) => vec![spawn_case(World::new(), move |world| entt_spawn_batch(world.get(), count))],
        Work::Churn(churn) => vec![churn.case(World::new(), |world, numbers| {
            let entity = entt_create(world.get());
            numbers.into_iter().for_each(|number| entt_add_extra(world.get(), entity, number as u32));
        })],
        &Work::Kernel(id, count) => vec![with_kernel!(id, |K| kernel::<K>(id, count))],
        Work::Hold(scene) => {
            let scene = scene.clone();
            vec![Case::building(move || scene.build(World::new()).0, positions)]
        }
        _ => Vec::new(),
    }
}

fn positions(world: &mut World) -> u64 {
    entt_read_positions(world.get()).checksum::<Position>()
}

fn healths(world: &mut World) -> u64 {
    entt_read_healths(world.get()).checksum::<Health>()
}

/// The first pass, which is not timed, makes the group.
fn moving(scene: &Scene, pass: extern "C" fn(Borrowed)) -> Case {
    Case::new(scene.build(World::new()).0, move |world| pass(world.get()), positions)
}

fn small(kinds: &[(Health, usize)]) -> Case {
    let mut world = World::new();
    for &(health, kind) in kinds {
        let entity = entt_create(world.get());
        entt_add_health(world.get(), [entity].as_slice().into(), health.0);
        entt_add_extra(world.get(), entity, kind as u32);
    }
    Case::new(world, |world| entt_double(world.get()), healths)
}

fn kernel<K: Kernel>(id: KernelId, count: usize) -> Case {
    let mut world = World::new();
    for (target, source) in K::inputs(count) {
        entt_spawn_operands(world.get(), id, bytes_of(&target).into(), bytes_of(&source).into());
    }
    let digest = move |world: &mut World| entt_read_targets(world.get(), id).checksum::<K>();
    Case::new(world, move |world| entt_run_kernel(world.get(), id), digest)
}

impl Stage for World {
    type Handle = Entity;

    fn spawn(&mut self, body: &Body) -> Entity {
        let entity = entt_create(self.get());
        entt_add_position(self.get(), entity, &body.position);
        self.set_velocity(entity, body.velocity);
        if body.frozen {
            entt_freeze(self.get(), [entity].as_slice().into());
        }
        body.extras().for_each(|number| entt_add_extra(self.get(), entity, number as u32));
        entity
    }

    fn destroy(&mut self, entity: Entity) {
        entt_destroy(self.get(), entity);
    }

    fn set_velocity(&mut self, entity: Entity, velocity: Option<Velocity>) {
        entt_set_velocity(self.get(), entity, velocity.as_ref());
    }
}

impl Spawner for World {
    type Handle = Entity;

    fn spawn(&mut self, (position, velocity, rotation, transform): Actor) -> Entity {
        entt_spawn(self.get(), &actor_bytes(&position, &velocity, &rotation, &transform))
    }

    fn destroy(&mut self, entity: Entity) {
        entt_destroy(self.get(), entity);
    }

    fn destroy_slots(&mut self, handles: &[Entity], slots: &[u32]) {
        entt_destroy_slots(self.get(), handles.into(), slots.into());
    }

    fn fill_slots(&mut self, handles: &mut [Entity], slots: &[u32], seed: u32) {
        entt_fill_slots(self.get(), handles.into(), slots.into(), seed);
    }

    fn clear(&mut self) {
        entt_clear(self.get());
    }

    fn digest(&mut self) -> u64 {
        entt_read_actors(self.get()).checksum::<[f32; 25]>()
    }
}
