//! Single operations under `placement: ByKind`.

use ecs_registry::prelude::*;
use seq_macro::seq;
use work::*;

use crate::bodies::{digest, step};

macro_rules! cast {
    ($name:ident, $placement:ident) => {
        registry! {
            struct $name {
                capacity: 1 << 17,
                placement: $placement,
                components: {
                    Position: Dense, Velocity: Dense, Rotation: Dense, Transform: Dense, Health: Dense, Frozen: Empty,
                },
            }
        }
    };
}

cast!(Mixed, Lowest);
cast!(Sorted, ByKind);

seq!(N in 0..8 {
    registry! {
        struct Crowd {
            capacity: 1 << 18,
            placement: ByKind,
            components: { Position: Dense, Velocity: Dense, #(Extra~N = Extra<N>: Dense,)* },
        }
    }
});

pub fn each(scene: &Scene) -> Case {
    let mut world = Sorted::new();
    for body in scene.bodies() {
        match (body.velocity, body.frozen) {
            (Some(velocity), true) => world.spawn((body.position, velocity, Frozen)),
            (Some(velocity), false) => world.spawn((body.position, velocity)),
            (None, _) => world.spawn((body.position,)),
        };
    }
    let unfrozen = |world: &mut Sorted| {
        world.view_mut::<(&mut Position, &Velocity)>().without::<Frozen>().each(|(p, v)| advance(p, v));
    };
    let digest = digest::<Position, _>;
    if scene.has_frozen() { Case::new(world, unfrozen, digest) } else { Case::new(world, step, digest) }.named("ByKind")
}

/// Only kind 0 has a velocity. The bits of a kind's number say which extras it has.
pub fn move_one(few: &[usize], many: &[usize]) -> Vec<Case> {
    let case = |kinds: &[usize]| {
        let mut world = Crowd::new();
        for &kind in kinds {
            let mut blueprint = Blueprint::new().with(Position::default());
            if kind == 0 {
                blueprint = blueprint.with(Velocity([1.0; 3]));
            }
            for number in (0..8).filter(|number| kind >> number & 1 == 1) {
                with_extra!(number, below 8, |extra| blueprint = blueprint.with(extra));
            }
            world.spawn(&blueprint);
        }
        Case::new(world, step, digest::<Position, _>)
    };
    vec![case(few).named("4 kinds").baseline(), case(many).named("ByKind")]
}

trait Cast: Has<Position> + Has<Velocity> + Has<Rotation> + Has<Transform> + Has<Health> + Default {
    #[inline]
    fn spawn_kind(&mut self, kind: u8, seed: u32) -> Entity {
        let (position, velocity, rotation, transform) = actor(seed);
        match kind {
            0 => self.spawn((position, velocity, rotation, transform)),
            1 => self.spawn((position, velocity, rotation, HEALTHY)),
            2 => self.spawn((position, rotation, transform)),
            _ => self.spawn((position, velocity)),
        }
    }

    fn of(kinds: &[u8]) -> (Self, Vec<Entity>) {
        let mut world = Self::default();
        let handles = (0..).zip(kinds).map(|(seed, &kind)| world.spawn_kind(kind, seed)).collect();
        (world, handles)
    }
}

impl Cast for Mixed {}
impl Cast for Sorted {}

macro_rules! under_both {
    ($case:ident($($input:expr),*)) => {
        vec![$case::<Mixed>($($input),*).named("Lowest").baseline(), $case::<Sorted>($($input),*).named("ByKind")]
    };
}

pub fn spawn(kinds: &[u8]) -> Vec<Case> {
    fn case<R: Cast>(kinds: Vec<u8>) -> Case {
        let pass = move |world: &mut R| (0..).zip(&kinds).for_each(|(seed, &kind)| _ = world.spawn_kind(kind, seed));
        Case::with_reset(R::default(), R::clear, pass, digest::<Position, R>)
    }
    under_both!(case(kinds.to_vec()))
}

pub fn churn(kinds: &[u8], victims: &[Vec<u32>]) -> Vec<Case> {
    fn case<R: Cast>(kinds: Vec<u8>, victims: Vec<Vec<u32>>) -> Case {
        let ((world, mut handles), mut turn) = (R::of(&kinds), 0);
        let pass = move |world: &mut R| {
            turn = (turn + 1) % victims.len();
            victims[turn].iter().for_each(|&slot| _ = world.destroy(handles[slot as usize]));
            for &slot in &victims[turn] {
                handles[slot as usize] = world.spawn_kind(kinds[slot as usize], turn as u32 + slot);
            }
        };
        Case::new(world, pass, digest::<Position, R>)
    }
    under_both!(case(kinds.to_vec(), victims.to_vec()))
}

pub fn churn_at_edge(beside: u32, times: u32) -> Vec<Case> {
    fn case<R: Cast>(beside: u32, times: u32) -> Case {
        let pass = move |world: &mut R| {
            for seed in 0..times {
                let entity = world.spawn_kind(3, seed);
                std::hint::black_box(&mut *world).destroy(entity);
            }
        };
        Case::new(R::of(&vec![3; beside as usize]).0, pass, digest::<Position, R>)
    }
    under_both!(case(beside, times))
}

pub fn get(kinds: &[u8], order: &[u32]) -> Vec<Case> {
    fn case<R: Cast>(kinds: &[u8], order: &[u32]) -> Case {
        let (world, handles) = R::of(kinds);
        Case::reading((world, in_order(&handles, order)), |(world, handles)| {
            handles.iter().map(|&entity| world.get::<Position>(entity).map_or(0, Position::key)).sum()
        })
    }
    under_both!(case(kinds, order))
}
