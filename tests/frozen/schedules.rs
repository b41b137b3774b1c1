use std::rc::Rc;
use std::time::Duration;

use ecs_registry::Timing;
use ecs_registry::prelude::*;

use crate::declaration::*;

const MS: Duration = Duration::from_millis(1);

fn point(mut score: ResMut<Score>) {
    score.0 += 1;
}

#[test]
fn every_way_to_add_and_run() {
    let (mut world, mut schedule, local) = (World::new(), Schedule::<World>::new(), Rc::new(1000));
    schedule.add(Phase::FrameStart, point).priority(-10);
    schedule.add(Phase::PreRender, point).every(20 * MS);
    schedule.set_step(8 * MS);
    schedule.set_max_steps(4);
    schedule.add(Phase::Fixed, (point, point));
    schedule
        .add_local(Phase::Render, move |mut score: ResMut<Score>| score.0 += *local)
        .run_if(|settings: Res<Settings>| settings.visible);
    schedule.add(Phase::FrameEnd, |world: &mut World| _ = world.create());

    let () = schedule.run(&mut world, 10 * MS);
    let () = schedule.par_run(&mut world, 10 * MS);
    assert_eq!((world.resource::<Score>(), world.len()), (&Score(7 + 2 + 1 + 4), 2));
    assert_eq!(schedule.step_fraction(&world), 0.5f32);

    let Timing { name, phase, last, mean, .. } = schedule.timings().iter().next().unwrap();
    let _: (&str, Duration, Duration) = (name, last, mean);
    assert!(phase == Phase::FrameStart && schedule.timings().to_string().contains("point"));
}

#[test]
fn named_and_transient_schedules() {
    let mut world = World::new();
    for mut schedule in [Schedule::<World>::named("menu"), Schedule::transient(), Schedule::default()] {
        schedule.add(Phase::Simulation, point);
        schedule.run(&mut world, MS);
    }
    world.forget_schedule("menu");
    assert_eq!(world.resource::<Score>(), &Score(10));
}
