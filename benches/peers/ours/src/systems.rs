//! The schedule, commands and change tracking.

use std::time::Duration;

use bytemuck::{Pod, Zeroable};
use ecs_registry::prelude::*;
use work::kernels::Matrix;
use work::*;

use crate::bodies::{digest, staged};

const FRAME: Duration = Duration::from_millis(16);

#[derive(Default)]
struct Counter(u64);

registry! {
    struct Game {
        capacity: 100_000,
        components: { Position: Dense, Velocity: Dense },
        resources: { Counter },
    }
}

registry! {
    struct Watched {
        capacity: 100_000,
        components: { Position: Tracked<Dense>, Velocity: Dense },
    }
}

/// A second component of the same shape.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Twin<T>(T);

type TwinTarget = Twin<Target<Matrix>>;
type TwinSource = Twin<Source<Matrix>>;

registry! {
    struct Twins {
        capacity: 100_000,
        components: {
            FirstOut = Target<Matrix>: Dense,
            FirstIn = Source<Matrix>: Dense,
            TwinTarget: Dense,
            TwinSource: Dense,
        },
    }
}

pub fn trivial(count: usize) -> Case {
    let mut schedule = Schedule::<Game>::new();
    for _ in 0..count {
        schedule.add(Phase::Simulation, |mut counter: ResMut<Counter>| counter.0 += 1);
    }
    Case::new(Game::new(), move |world| schedule.run(world, FRAME), |world| world.resource::<Counter>().0)
}

pub fn deferred(scene: &Scene) -> Case {
    Case::there_and_back(
        (Game::new(), scene.movers()),
        |(world, movers)| {
            world.run(|mut commands: Commands<Game>| movers.iter().for_each(|&mover| _ = commands.spawn(mover)));
        },
        |(world, _)| {
            world.run(|mut entities: View<Game, Entity, With<Position>>, mut commands: Commands<Game>| {
                entities.each(|entity| commands.destroy(entity));
            });
        },
        |(world, _)| digest::<Position, _>(world),
    )
    .named("Dense")
}

pub fn changed(scene: &Scene, frames: &[Vec<u32>]) -> Case {
    let (world, handles) = staged::<Watched>(scene);
    let frames: Vec<_> = frames.iter().map(|slots| in_order(&handles, slots)).collect();
    let mut frame = 0;
    let pass = move |world: &mut Watched| {
        world.end_frame(FRAME);
        frame = (frame + 1) % frames.len();
        for &entity in &frames[frame] {
            world.get_mut::<Position>(entity).expect("it has a position").0[0] += 1.0;
        }
        world.view::<&Position>().matching::<Changed<Position>>().into_iter().map(Position::key).sum()
    };
    Case::reading(world, pass).named("Tracked<Dense>")
}

pub fn parallel(count: usize) -> Vec<Case> {
    vec![
        twins(count, |schedule, world| schedule.run(world, FRAME)).named("run").baseline(),
        twins(count, |schedule, world| schedule.par_run(world, FRAME)).named("par_run"),
    ]
}

fn twins(count: usize, run: fn(&mut Schedule<Twins>, &mut Twins)) -> Case {
    fn first(mut view: View<Twins, (&mut Target<Matrix>, &Source<Matrix>)>) {
        view.each(|(target, source)| Matrix::apply(target, source));
    }
    fn second(mut view: View<Twins, (&mut TwinTarget, &TwinSource)>) {
        view.each(|(target, source)| Matrix::apply(&mut target.0, &source.0));
    }
    let mut world = Twins::new();
    world.spawn_batch(Matrix::inputs(count).into_iter().map(|(t, s)| (t, s, Twin(t), Twin(s))));
    let mut schedule = Schedule::new();
    schedule.add(Phase::Simulation, first);
    schedule.add(Phase::Simulation, second);
    let both = |world: &mut Twins| digest::<Target<Matrix>, _>(world).wrapping_add(digest::<TwinTarget, _>(world));
    Case::new(world, move |world| run(&mut schedule, world), both)
}
