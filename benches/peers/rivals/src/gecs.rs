//! gecs: archetypes declared in advance and typed handles. It cannot add or remove a component, so an entity
//! with fewer or more of them lives in another archetype, and it sits out the rows that change them.

#![allow(clippy::all, reason = "the lints fire in the code that gecs generates")]

use bytemuck::{cast_slice, cast_slice_mut};
use gecs::prelude::*;
use work::kernels::*;
use work::*;

pub fn cases(work: &Work) -> Vec<Case> {
    match work {
        &Work::Frames(script) => crate::frames::gecs::cases(script),
        Work::Move(scene) if scene.is_aged() || scene.has_extras() => Vec::new(),
        Work::Move(scene) => vec![bodies::each(scene)],
        Work::MoveInForLoop(scene) => vec![bodies::for_loop(scene)],
        Work::MoveSlices(scene) => vec![bodies::slices(scene)],
        Work::Small(kinds) => vec![small::case(kinds)],
        Work::Get(scene, order) => vec![bodies::get(scene, order)],
        Work::Hold(scene) => vec![bodies::hold(scene.movers())],
        &Work::Spawn(count) => vec![spawn_case(actors::empty(), move |world| world.spawn_each(count))],
        Work::Churn(churn) if !churn.wide => vec![churn.case(actors::empty(), |_, _| {})],
        &Work::Kernel(id, count) => vec![kernels::case(id, count)],
        &Work::Snapshot(count) | &Work::Restore(count) => actors::copies(count),
        _ => Vec::new(),
    }
}

mod bodies {
    use super::*;

    ecs_world! {
        ecs_name!(Bodies);
        ecs_archetype!(Moving, dyn, Position, Velocity);
        ecs_archetype!(Still, dyn, Position);
    }

    fn build(scene: &Scene) -> Bodies {
        let mut world = Bodies::default();
        scene.movers().into_iter().for_each(|mover| _ = world.moving.create(mover));
        scene.bodies().iter().filter(|body| !body.moves()).for_each(|body| _ = world.still.create((body.position,)));
        world
    }

    fn digest(world: &mut Bodies) -> u64 {
        checksum(world.moving.get_slice::<Position>().iter().chain(world.still.get_slice::<Position>()).copied())
    }

    pub fn each(scene: &Scene) -> Case {
        let pass = |world: &mut Bodies| {
            ecs_iter!(world, |p: &mut Position, v: &Velocity| advance(p, v));
        };
        Case::new(build(scene), pass, digest)
    }

    pub fn for_loop(scene: &Scene) -> Case {
        let pass = |world: &mut Bodies| {
            let columns = world.moving.get_all_slices_mut();
            for (position, velocity) in columns.position.iter_mut().zip(&*columns.velocity) {
                advance(position, velocity);
            }
        };
        Case::new(build(scene), pass, digest).named("zipped slices")
    }

    pub fn slices(scene: &Scene) -> Case {
        let pass = |world: &mut Bodies| {
            let columns = world.moving.get_all_slices_mut();
            advance_flat(cast_slice_mut(columns.position), cast_slice(columns.velocity));
        };
        Case::new(build(scene), pass, digest)
    }

    pub fn get(scene: &Scene, order: &[u32]) -> Case {
        let (world, handles) = scene.build(Bodies::default());
        Case::reading((world, in_order(&handles, order)), |(world, handles)| {
            handles.iter().map(|&entity| ecs_find!(world, entity, |p: &Position| p.key()).unwrap_or(0)).sum()
        })
    }

    pub fn hold(movers: Vec<(Position, Velocity)>) -> Case {
        let build = move || {
            let mut world = Bodies::with_capacity(movers.len(), 0);
            movers.iter().for_each(|&mover| _ = world.moving.create(mover));
            world
        };
        Case::building(build, digest)
    }

    /// For lookups only, which never read a velocity: one archetype, aged by spawning and destroying alone.
    impl Stage for Bodies {
        type Handle = Entity<Moving>;

        fn spawn(&mut self, body: &Body) -> Self::Handle {
            self.moving.create((body.position, body.velocity.unwrap_or_default()))
        }

        fn destroy(&mut self, entity: Self::Handle) {
            self.moving.destroy(entity);
        }

        fn set_velocity(&mut self, _: Self::Handle, _: Option<Velocity>) {}
    }
}

mod actors {
    use super::*;

    // A fixed capacity is gecs's fastest form.
    ecs_world! {
        ecs_name!(Actors);
        ecs_archetype!(Cast, 10_000, Position, Velocity, Rotation, Transform);
    }

    pub fn empty() -> Actors {
        Actors::default()
    }

    /// A gecs world is not `Clone`, and nothing sets a handle. These come nearest: the first keeps no handles,
    /// and the second is right only while no entity has come or gone.
    pub fn copies(count: u32) -> Vec<Case> {
        let full = || {
            let mut world = empty();
            world.spawn_each(count);
            world
        };
        let mut original = full();
        let respawn = move |copy: &mut Actors| {
            let from = original.cast.get_all_slices_mut();
            for row in 0..from.position.len() {
                copy.cast.create((from.position[row], from.velocity[row], from.rotation[row], from.transform[row]));
            }
        };
        let (mut original, mut blank) = (full(), empty());
        (0..count).for_each(|_| _ = blank.cast.create(Actor::default()));
        let overwrite = move |copy: &mut Actors| {
            let (from, to) = (original.cast.get_all_slices_mut(), copy.cast.get_all_slices_mut());
            to.position.copy_from_slice(from.position);
            to.velocity.copy_from_slice(from.velocity);
            to.rotation.copy_from_slice(from.rotation);
            to.transform.copy_from_slice(from.transform);
        };
        vec![
            spawn_case(empty(), respawn).named("respawned"),
            Case::new(blank, overwrite, Actors::digest).named("values only"),
        ]
    }

    impl Spawner for Actors {
        type Handle = Entity<Cast>;

        #[inline]
        fn spawn(&mut self, actor: Actor) -> Self::Handle {
            self.cast.create(actor)
        }

        #[inline]
        fn destroy(&mut self, entity: Self::Handle) {
            self.cast.destroy(entity);
        }

        /// From the back, which leaves the free slots in ascending order.
        fn clear(&mut self) {
            while let Some(&last) = self.cast.get_slice_entities().last() {
                self.cast.destroy(last);
            }
        }

        fn digest(&mut self) -> u64 {
            let mut all = Vec::new();
            ecs_iter!(self, |p: &Position, v: &Velocity, r: &Rotation, t: &Transform| all
                .push(actor_bytes(p, v, r, t)));
            checksum(all)
        }
    }
}

mod small {
    use super::*;

    seq!(N in 0..26 {
        #(pub type Extra~N = Extra<N>;)*

        ecs_world! {
            ecs_name!(Kinds);
            #(ecs_archetype!(Kind~N, dyn, Health, Extra~N);)*
        }

        fn spawn(world: &mut Kinds, health: Health, kind: usize) {
            match kind {
                #(N => _ = world.create::<Kind~N>((health, Extra(1.0))),)*
                _ => panic!("no kind {kind}"),
            }
        }
    });

    pub fn case(kinds: &[(Health, usize)]) -> Case {
        let mut world = Kinds::default();
        kinds.iter().for_each(|&(health, kind)| spawn(&mut world, health, kind));
        let digest = |world: &mut Kinds| {
            let mut all = Vec::new();
            ecs_iter!(world, |health: &Health| all.push(*health));
            checksum(all)
        };
        let pass = |world: &mut Kinds| {
            ecs_iter!(world, |health: &mut Health| double(health));
        };
        Case::new(world, pass, digest)
    }
}

/// `ecs_world!` cannot be generic, so each kernel has an archetype of its own.
mod kernels {
    use super::*;

    pub type PlanarOut = Target<Planar>;
    pub type PlanarIn = Source<Planar>;
    pub type SpatialOut = Target<Spatial>;
    pub type SpatialIn = Source<Spatial>;
    pub type BytesOut = Target<Bytes>;
    pub type BytesIn = Source<Bytes>;
    pub type IntegerOut = Target<Integer>;
    pub type IntegerIn = Source<Integer>;
    pub type CooldownOut = Target<Cooldown>;
    pub type CooldownIn = Source<Cooldown>;
    pub type MatrixOut = Target<Matrix>;
    pub type MatrixIn = Source<Matrix>;
    pub type OpaqueOut = Target<Opaque>;
    pub type OpaqueIn = Source<Opaque>;

    ecs_world! {
        ecs_name!(Kernels);
        ecs_archetype!(Planars, dyn, PlanarOut, PlanarIn);
        ecs_archetype!(Spatials, dyn, SpatialOut, SpatialIn);
        ecs_archetype!(Colours, dyn, BytesOut, BytesIn);
        ecs_archetype!(Integers, dyn, IntegerOut, IntegerIn);
        ecs_archetype!(Cooldowns, dyn, CooldownOut, CooldownIn);
        ecs_archetype!(Matrices, dyn, MatrixOut, MatrixIn);
        ecs_archetype!(Opaques, dyn, OpaqueOut, OpaqueIn);
    }

    pub fn case(id: KernelId, count: usize) -> Case {
        macro_rules! case {
            ($archetype:ident, $target:ident, $source:ident) => {{
                let mut world = Kernels::default();
                Kernel::inputs(count).into_iter().for_each(|pair| _ = world.$archetype.create(pair));
                let pass = |world: &mut Kernels| {
                    ecs_iter!(world, |target: &mut $target, source: &$source| Kernel::apply(target, source));
                };
                Case::new(world, pass, |world| digest(&mut world.$archetype))
            }};
        }
        match id {
            KernelId::Planar => case!(planars, PlanarOut, PlanarIn),
            KernelId::Spatial => case!(spatials, SpatialOut, SpatialIn),
            KernelId::Bytes => case!(colours, BytesOut, BytesIn),
            KernelId::Integer => case!(integers, IntegerOut, IntegerIn),
            KernelId::Cooldown => case!(cooldowns, CooldownOut, CooldownIn),
            KernelId::Matrix => case!(matrices, MatrixOut, MatrixIn),
            KernelId::Opaque => case!(opaques, OpaqueOut, OpaqueIn),
        }
    }

    fn digest<K: Kernel, A>(archetype: &mut A) -> u64
    where
        A: Archetype<Components = (Target<K>, Source<K>)> + ArchetypeHas<Target<K>>,
    {
        checksum(archetype.get_slice::<Target<K>>().iter().copied())
    }
}
