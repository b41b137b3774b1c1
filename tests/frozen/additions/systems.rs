use std::time::Duration;

use ecs_registry::prelude::*;
use ecs_registry::{And, params};

use crate::declaration::*;

const MS: Duration = Duration::from_millis(1);

params! {
    pub struct Motion<'w, R: physics::Layer + Registry> {
        pub bodies: View<'w, R, &'static mut Position>,
        gravity: Res<'w, Gravity>,
    }
}

params! {
    struct Nested<'w> {
        motion: Motion<'w, World>,
        more: (Dt, (Commands<'w, World>,)),
    }
}

fn fall<R: physics::Layer>(mut motion: Motion<R>) {
    motion.bodies.each(|at| at.0 -= motion.gravity.0);
}

fn double(Nested { mut motion, more: (dt, _) }: Nested) {
    assert_eq!(dt.0, 4 * MS);
    motion.bodies.each(|at| at.0 *= 2);
}

#[test]
fn the_fixed_phase_and_labels() {
    struct Physics;
    let (mut world, mut schedule) = (World::new(), Schedule::<World>::new());
    schedule.set_step(4 * MS);
    schedule.set_max_steps(2);
    schedule.add(Phase::Fixed, double).after::<Physics>();
    schedule.add(Phase::Fixed, fall::<World>).label::<Physics>();
    schedule.add(Phase::Fixed, |_: Removed<World, Body>| {}).before::<Physics>().run_if(|| false);
    let entity = world.spawn((Position(0),));
    schedule.par_run(&mut world, 14 * MS);
    assert_eq!((world.get(entity), schedule.step_fraction(&world)), (Some(&Position(-60)), 0.5f32));
    assert!(Phase::FrameStart < Phase::Fixed && Phase::Fixed < Phase::Simulation);
}

#[test]
fn closures_stripping_and_joined_bundles() {
    let mut world = World::new();
    let mut blueprint = Blueprint::<World>::new().with(Position(1)).with(Body(1)).with(Patrol(vec![]));
    blueprint.get_mut::<Body>().unwrap().0 = 2;
    assert_eq!((blueprint.take::<Patrol>(), blueprint.get::<Body>()), (Some(Patrol(vec![])), Some(&Body(2))));
    let entity = world.spawn(And(&blueprint, And((Position(5),), ())));
    assert_eq!(world.signature(entity), Some(blueprint.signature()));
    world.run(|mut commands: Commands<World>| {
        commands.queue(move |world: &mut World| assert_eq!(world.get(entity), Some(&Position(5))));
        commands.strip::<(Position, Name)>(entity);
    });
    assert!(world.has::<Body>(entity) && !world.has::<Position>(entity));
}
