use super::*;

fn idle() {}

fn generic<T>() {}

#[expect(clippy::extra_unused_type_parameters, reason = "it is there for the name")]
fn closure_in_generic<T>() -> impl FnMut() + Send {
    || {}
}

#[test]
fn systems_are_listed_in_running_order_by_their_short_names() {
    let mut schedule = Schedule::<World>::new();
    schedule.add(Phase::Render, (generic::<fn(Pos) -> Vec<Hit>>, closure_in_generic::<Pos>())).run_if(unpaused);
    schedule.add(Phase::FrameStart, idle);
    let table = "\
system                                          phase            last       mean
idle                                            FrameStart      0.0ns      0.0ns
generic                                         Render          0.0ns      0.0ns
closure_in_generic<schedule::Pos>::{{closure}}  Render          0.0ns      0.0ns";
    assert_eq!(schedule.timings().to_string(), table);
}

// A sleep lasts at least as long as asked, so these bounds hold on any machine.
#[cfg(feature = "std")]
#[test]
fn last_and_mean_cover_the_runs_and_not_the_skips() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    let mut naps = [ms(9), ms(1)].into_iter();
    schedule.add(Phase::Simulation, move || std::thread::sleep(naps.next().unwrap())).every(5 * FRAME);
    schedule.add(Phase::Simulation, idle).run_if(|| false);
    let mut frames_then_times = |count| {
        frames(count, &mut schedule, &mut world);
        Vec::from_iter(schedule.timings().iter().map(|timing| (timing.last, timing.mean)))
    };
    let (first, second) = (frames_then_times(9), frames_then_times(5));
    assert!(first[0].0 >= ms(9) && second[0].0 >= ms(1));
    assert_eq!((first[0].1, second[0].1), (first[0].0, (first[0].0 + second[0].0) / 2));
    assert_eq!(second[1], (Duration::ZERO, Duration::ZERO));
}

#[cfg(feature = "std")]
#[test]
fn a_quick_system_that_turns_slow_is_noticed() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    schedule.add(Phase::Simulation, |paused: Res<Paused>| {
        if paused.0 {
            std::thread::sleep(ms(1));
        }
    });
    frames(500, &mut schedule, &mut world);
    *world.resource_mut() = Paused(true);
    frames(31, &mut schedule, &mut world);
    assert!(schedule.timings().iter().all(|timing| timing.last >= ms(1)));
}
