use super::*;

struct A;
struct B;

fn move_ships() {}
fn aim() {}
fn fire() {}

fn order(mut schedule: Schedule<World>, log: &Log<char>) -> String {
    schedule.run(&mut World::new(), FRAME);
    String::from_iter(log.take())
}

#[test]
fn of_the_groups_that_are_ready_the_lowest_priority_runs_next_and_then_the_earliest() {
    let (mut schedule, log) = (Schedule::new(), Log::new());
    schedule.add_local(Phase::Simulation, log.note('a')).priority(-9).after::<A>();
    schedule.add_local(Phase::Simulation, log.note('b')).priority(1).label::<A>();
    schedule.add_local(Phase::Simulation, log.note('c')).priority(1);
    schedule.add_local(Phase::Simulation, log.note('d')).label::<B>();
    schedule.add_local(Phase::Simulation, log.note('e')).before::<B>();
    assert_eq!(order(schedule, &log), "edbac");
}

#[test]
fn groups_share_a_label_and_a_group_has_several() {
    let (mut schedule, log) = (Schedule::new(), Log::new());
    schedule.add_local(Phase::Render, log.note('a')).after::<A>();
    schedule.add_local(Phase::Render, log.note('b')).label::<A>().label::<dyn Send>();
    schedule.add_local(Phase::Render, log.note('c')).every(FRAME).label::<A>();
    schedule.add_local(Phase::Render, log.note('d')).priority(5).before::<dyn Send>();
    assert_eq!(order(schedule, &log), "cdba");
}

#[test]
fn a_label_that_nobody_has_or_that_the_phases_obey_changes_nothing() {
    let (mut schedule, log) = (Schedule::new(), Log::new());
    schedule.add_local(Phase::Render, log.note('a')).after::<A>().before::<B>();
    schedule.add_local(Phase::Render, log.note('b')).after::<B>();
    schedule.add_local(Phase::FrameStart, log.note('c')).label::<A>();
    assert_eq!(order(schedule, &log), "cab");
}

#[test]
fn what_runs_after_sees_the_commands_applied_even_through_a_group_that_is_skipped() {
    for phase in [Phase::Fixed, Phase::Simulation] {
        let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
        let census = || {
            let log = log.clone();
            move |all: View<World, Entity>| log.extend([all.count()])
        };
        schedule.set_step(FRAME);
        schedule.add(phase, |mut commands: Commands<World>| _ = commands.spawn(())).label::<A>();
        schedule.add_local(phase, census());
        schedule.add(phase, || {}).after::<A>().label::<B>().run_if(|| false);
        schedule.add_local(phase, census()).after::<B>();
        schedule.run(&mut world, FRAME);
        assert_eq!(log.take(), [0, 1]);
    }
}

#[test]
fn a_cycle_panics_before_the_frame_begins_and_names_only_its_systems() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    schedule.add(Phase::FrameStart, send_next);
    schedule.add(Phase::Simulation, move_ships).after::<A>();
    schedule.add(Phase::Simulation, aim).label::<A>().after::<B>();
    schedule.add(Phase::Simulation, (fire, fire)).label::<B>().after::<A>().run_if(unpaused);
    assert_eq!(schedule.timings().iter().count(), 5);
    for _ in 0..2 {
        let text = panic_text(|| schedule.run(&mut world, FRAME));
        assert!(text.contains("`aim` runs after `(fire, fire)`") && text.contains("`(fire, fire)` runs after `aim`"));
        assert!(!text.contains("move_ships"), "{text}");
    }
    assert_eq!(*world.resource::<Score>(), Score(0));
}

#[test]
fn a_group_cannot_follow_its_own_label() {
    let mut schedule = Schedule::new();
    schedule.add(Phase::Simulation, aim).label::<A>().after::<A>();
    assert!(panic_text(|| schedule.run(&mut World::new(), FRAME)).contains("`aim` runs after `aim`"));
}

#[test]
fn an_order_against_the_phases_panics_and_names_both() {
    let mut schedule = Schedule::new();
    schedule.add(Phase::Fixed, aim).label::<A>();
    schedule.add(Phase::Simulation, fire).before::<A>();
    let text = panic_text(|| schedule.run(&mut World::new(), FRAME));
    assert!(text.contains("`fire` before `aim`, but `Phase::Simulation` runs after `Phase::Fixed`"), "{text}");
}

#[test]
fn timings_follow_the_labels_and_count_every_run() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    schedule.add(Phase::Simulation, fire).after::<A>();
    frames(100, &mut schedule, &mut world);
    schedule.add(Phase::Simulation, aim).label::<A>();
    assert!(schedule.timings().iter().map(|timing| (timing.name, timing.runs)).eq([("aim", 0), ("fire", 100)]));
}

#[cfg(feature = "rayon")]
#[test]
fn labels_order_systems_on_threads_that_share_nothing_in_the_registry() {
    let (sender, heard) = std::sync::mpsc::channel();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    pool.install(|| {
        let say = |letter, delay| {
            let sender = sender.clone();
            move || {
                std::thread::sleep(ms(delay));
                sender.send(letter).unwrap();
            }
        };
        let mut schedule = Schedule::new();
        schedule.add(Phase::Simulation, say('c', 0)).after::<B>();
        schedule.add(Phase::Simulation, say('b', 5)).label::<B>();
        schedule.add(Phase::Simulation, say('a', 20)).before::<B>();
        schedule.par_run(&mut World::new(), FRAME);
    });
    assert_eq!(String::from_iter(heard.try_iter()), "abc");
}
