//! `each` and `par_each` over the other loop bodies.

use ecs_registry::prelude::*;
use work::kernels::*;
use work::*;

use crate::bodies::digest;

macro_rules! kernels {
    ($World:ident, $Strategy:ident) => {
        registry! {
            struct $World {
                capacity: 100_000,
                components: {
                    PlanarOut = Target<Planar>: $Strategy, PlanarIn = Source<Planar>: $Strategy,
                    SpatialOut = Target<Spatial>: $Strategy, SpatialIn = Source<Spatial>: $Strategy,
                    BytesOut = Target<Bytes>: $Strategy, BytesIn = Source<Bytes>: $Strategy,
                    IntegerOut = Target<Integer>: $Strategy, IntegerIn = Source<Integer>: $Strategy,
                    CooldownOut = Target<Cooldown>: $Strategy, CooldownIn = Source<Cooldown>: $Strategy,
                    MatrixOut = Target<Matrix>: $Strategy, MatrixIn = Source<Matrix>: $Strategy,
                    OpaqueOut = Target<Opaque>: $Strategy, OpaqueIn = Source<Opaque>: $Strategy,
                },
            }
        }
    };
}

kernels!(Kernels, Dense);
kernels!(SplitKernels, Split);

pub fn each(id: KernelId, count: usize) -> Vec<Case> {
    vec![
        with_kernel!(id, |K| case::<K, Kernels>(count, apply::<K, _>)).named("Dense"),
        with_kernel!(id, |K| case::<K, SplitKernels>(count, apply::<K, _>)).named("Split"),
    ]
}

pub fn parallel(count: usize) -> Vec<Case> {
    let par_each = |world: &mut Kernels| {
        world.view_mut::<(&mut Target<Matrix>, &Source<Matrix>)>().par_each(|(t, s)| Matrix::apply(t, s));
    };
    vec![
        case::<Matrix, Kernels>(count, apply::<Matrix, _>).named("each").baseline(),
        case::<Matrix, Kernels>(count, par_each).named("par_each"),
    ]
}

fn case<K: Kernel, R>(count: usize, pass: impl FnMut(&mut R) + 'static) -> Case
where
    R: Has<Target<K>> + Has<Source<K>> + Default + 'static,
{
    let mut world = R::default();
    world.spawn_batch(K::inputs(count));
    Case::new(world, pass, digest::<Target<K>, R>)
}

fn apply<K: Kernel, R: Has<Target<K>> + Has<Source<K>>>(world: &mut R) {
    world.view_mut::<(&mut Target<K>, &Source<K>)>().each(|(target, source)| K::apply(target, source));
}
