//! The limit: only the data that a row touches, packed, with no handles and no checks of liveness.

use bytemuck::{cast_slice, cast_slice_mut};
use rayon::prelude::*;
use work::kernels::Matrix;
use work::*;

pub fn cases(work: &Work) -> Vec<Case> {
    match work {
        &Work::Frames(script) => crate::frames::fields::cases(script),
        Work::Move(scene) | Work::MoveInForLoop(scene) | Work::MoveSlices(scene) => vec![moving(scene)],
        Work::Small(kinds) => {
            let healths: Vec<_> = kinds.iter().map(|&(health, _)| health).collect();
            vec![Case::new(healths, |all| all.iter_mut().for_each(double), |all| checksum(all.iter().copied()))]
        }
        Work::Get(scene, order) => {
            let positions: Vec<_> = scene.bodies().iter().map(|body| body.position).collect();
            vec![Case::reading((positions, order.clone()), |(positions, order)| {
                order.iter().map(|&slot| positions[slot as usize].key()).sum()
            })]
        }
        Work::AddRemove(scene) => vec![add_remove(scene, HEALTHY, |all| checksum(all.iter().flatten().copied()))],
        Work::Toggle(scene) => vec![add_remove(scene, Frozen, |all| all.iter().flatten().count() as u64)],
        &Work::Spawn(count) => vec![spawn_case(Columns::default(), move |all| all.spawn_each(count))],
        &Work::SpawnBatch(count) => vec![spawn_case(Columns::default(), move |all| all.extend(count))],
        Work::Churn(churn) => vec![churn.case(Columns::default(), |_, _| {})],
        &Work::Kernel(id, count) => vec![with_kernel!(id, |K| Case::new(pairs::<K>(count), apply, digest))],
        &Work::Parallel(count) => vec![
            Case::new(pairs::<Matrix>(count), apply, digest).named("1 thread"),
            Case::new(pairs::<Matrix>(count), apply_in_parallel, digest).named("2 threads"),
        ],
        &Work::ParallelSystems(count) => {
            let both = || [pairs::<Matrix>(count), pairs(count)];
            let digest = |[a, b]: &mut [Pairs<Matrix>; 2]| digest(a).wrapping_add(digest(b));
            vec![
                Case::new(both(), |both| both.iter_mut().for_each(apply), digest).named("1 thread"),
                Case::new(both(), |[a, b]| _ = rayon::join(|| apply(a), || apply(b)), digest).named("2 threads"),
            ]
        }
        Work::Hold(scene) => {
            let movers = scene.movers();
            vec![Case::building(move || movers.clone(), |movers| checksum(movers.iter().map(|mover| mover.0)))]
        }
        &Work::Snapshot(count) | &Work::Restore(count) => vec![memcpy(count)],
        _ => Vec::new(),
    }
}

fn moving(scene: &Scene) -> Case {
    let columns: (Vec<_>, Vec<_>) = scene.movers().into_iter().unzip();
    let still = checksum(scene.bodies().iter().filter(|body| !body.moves()).map(|body| body.position));
    Case::new(
        columns,
        |(positions, velocities)| advance_flat(cast_slice_mut(positions), cast_slice(velocities)),
        move |(positions, _)| checksum(positions.iter().copied()).wrapping_add(still),
    )
}

fn add_remove<T: Copy + 'static>(scene: &Scene, value: T, digest: fn(&mut Vec<Option<T>>) -> u64) -> Case {
    let column = vec![None; scene.bodies().len()];
    Case::there_and_back(column, move |all| all.fill(Some(value)), |all| all.fill(None), digest)
}

type Pairs<K> = (Vec<Target<K>>, Vec<Source<K>>);

fn pairs<K: Kernel>(count: usize) -> Pairs<K> {
    K::inputs(count).into_iter().unzip()
}

fn apply<K: Kernel>((targets, sources): &mut Pairs<K>) {
    apply_to_slices(targets, sources);
}

fn apply_to_slices<K: Kernel>(targets: &mut [Target<K>], sources: &[Source<K>]) {
    targets.iter_mut().zip(sources).for_each(|(target, source)| K::apply(target, source));
}

fn apply_in_parallel<K: Kernel>((targets, sources): &mut Pairs<K>) {
    let chunks = targets.par_chunks_mut(1024).zip(sources.par_chunks(1024));
    chunks.for_each(|(targets, sources)| apply_to_slices(targets, sources));
}

fn digest<K: Kernel>((targets, _): &mut Pairs<K>) -> u64 {
    checksum(targets.iter().copied())
}

fn memcpy(count: u32) -> Case {
    let bytes: Vec<_> = (0..count).map(actor).map(|(p, v, r, t)| actor_bytes(&p, &v, &r, &t)).collect();
    let copy = vec![[0.0; 25]; bytes.len()];
    Case::new(copy, move |copy| copy.copy_from_slice(&bytes), |copy| checksum(copy.iter().copied())).named("memcpy")
}

#[derive(Default)]
struct Columns {
    positions: Vec<Position>,
    velocities: Vec<Velocity>,
    rotations: Vec<Rotation>,
    transforms: Vec<Transform>,
}

impl Columns {
    fn extend(&mut self, count: u32) {
        self.positions.extend((0..count).map(|seed| actor(seed).0));
        self.velocities.extend((0..count).map(|seed| actor(seed).1));
        self.rotations.extend((0..count).map(|seed| actor(seed).2));
        self.transforms.extend((0..count).map(|seed| actor(seed).3));
    }
}

/// Churn overwrites rows in place, so destroying costs nothing.
impl Spawner for Columns {
    type Handle = usize;

    #[inline]
    fn spawn(&mut self, (position, velocity, rotation, transform): Actor) -> usize {
        self.positions.push(position);
        self.velocities.push(velocity);
        self.rotations.push(rotation);
        self.transforms.push(transform);
        self.positions.len() - 1
    }

    fn destroy(&mut self, _: usize) {}

    fn fill_slots(&mut self, handles: &mut [usize], slots: &[u32], seed: u32) {
        for &slot in slots {
            let row = handles[slot as usize];
            (self.positions[row], self.velocities[row], self.rotations[row], self.transforms[row]) = actor(seed + slot);
        }
    }

    fn clear(&mut self) {
        self.positions.clear();
        self.velocities.clear();
        self.rotations.clear();
        self.transforms.clear();
    }

    fn digest(&mut self) -> u64 {
        let Self { positions: p, velocities: v, rotations: r, transforms: t } = self;
        checksum((0..p.len()).map(|row| actor_bytes(&p[row], &v[row], &r[row], &t[row])))
    }
}
