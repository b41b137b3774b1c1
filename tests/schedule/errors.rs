//! Systems that return `Result`, and commands that cannot be applied.

use crate::*;

struct Inside;

registry! {
    struct World {
        capacity: 16,
        components: { Player: Sparse<1>, Pos: Dense },
        resources: { Score: Score(0) },
        relations: { Inside: Cascade },
    }
}

type Run = fn(&mut Schedule<World>, &mut World, Duration);

const RUNS: &[Run] = &[
    Schedule::run,
    #[cfg(feature = "rayon")]
    Schedule::par_run,
];

fn handled(log: &Log<String>) -> Schedule<World> {
    let (mut schedule, log) = (Schedule::new(), log.clone());
    schedule.on_error(move |error| log.extend([error.to_string()]));
    schedule
}

fn parse(mut commands: Commands<World>, score: Res<Score>) -> Result<(), std::num::ParseIntError> {
    commands.spawn((Pos(0),));
    ["?", "1"][score.0.min(1) as usize].parse::<u8>().map(drop)
}

fn count(mut score: ResMut<Score>) {
    score.0 += 1;
}

#[test]
fn an_error_goes_to_the_handler_with_the_systems_name_and_the_frame_goes_on() {
    fn whole(_: &mut World) -> Result<(), &'static str> {
        Err("lost")
    }
    for run in RUNS {
        let (mut world, log) = (World::new(), Log::new());
        let mut schedule = handled(&log);
        schedule.add(Phase::Simulation, (parse, count, whole));
        (0..2).for_each(|_| run(&mut schedule, &mut world, FRAME));
        let lost = "the system `whole` failed: lost";
        assert_eq!(log.take(), ["the system `parse` failed: invalid digit found in string", lost, lost]);
        assert_eq!((world.len(), world.resource::<Score>().0), (2, 2));
        assert!(schedule.timings().iter().map(|timing| timing.errors).eq([1, 0, 2]));
    }
}

#[test]
fn with_no_handler_it_panics_with_the_cause_and_the_fix_and_the_game_goes_on() {
    for run in RUNS {
        let (mut world, mut schedule) = (World::new(), Schedule::new());
        schedule.add(Phase::Simulation, parse);
        let text = catch(&mut || run(&mut schedule, &mut world, FRAME)).0;
        assert!(text.contains("`parse` failed: invalid digit") && text.contains("`on_error`"), "{text}");
        world.run(count);
        run(&mut schedule, &mut world, FRAME);
        assert_eq!(world.len(), 1);
    }
}

#[test]
fn a_system_that_only_panics_needs_no_return_type() {
    fn never() -> ! {
        unreachable!()
    }
    let mut schedule = Schedule::<World>::new();
    schedule.add(Phase::Simulation, (|| panic!("first"), |_: Res<Score>| todo!(), never));
    assert_eq!(catch(&mut || schedule.run(&mut World::new(), FRAME)).0, "first");
}

#[test]
fn a_dropped_try_command_is_reported_to_a_handler_and_one_for_a_dead_entity_is_not() {
    fn crowd(mut commands: Commands<World>) {
        (0..2).for_each(|_| _ = commands.try_spawn((Player,)));
        commands.try_add(Entity::DANGLING, Player).unwrap();
    }
    let (mut world, log) = (World::new(), Log::new());
    let mut schedule = handled(&log);
    schedule.add(Phase::Simulation, (crowd, |world: &mut World| world.run(crowd)));
    schedule.run(&mut world, FRAME);
    world.run(crowd);
    let texts = log.take();
    assert_eq!((texts.len(), schedule.dropped_commands()), (3, 3));
    assert!(texts.iter().all(|text| text.starts_with("a queued command was dropped: `Player` is full")), "{texts:?}");
}

#[test]
fn a_queued_cycle_goes_to_the_handler_or_panics_once_the_other_commands_are_applied() {
    let (mut world, log) = (World::new(), Log::new());
    let [bag, box_] = [(); 2].map(|()| world.create());
    world.link::<Inside>(bag, box_);
    let knot = move |mut commands: Commands<World>| {
        commands.link::<Inside>(box_, bag);
        commands.spawn(());
    };
    assert!(panic_text(|| world.run(knot)).contains("cycle in `Inside`"));
    let mut schedule = handled(&log);
    schedule.add(Phase::Simulation, knot);
    schedule.run(&mut world, FRAME);
    assert!(matches!(&log.take()[..], [text] if text.contains("cycle in `Inside`")));
    assert_eq!((world.len(), world.target::<Inside>(box_)), (4, None));
}

#[test]
fn a_spawn_that_finds_no_room_takes_only_new_entities_with_it() {
    let mut world = World::new();
    let [_, spared, doomed] = [world.spawn((Player,)), world.create(), world.create()];
    world.run(|mut commands: Commands<World>| {
        let [unborn, _] = [(); 2].map(|()| commands.try_spawn((Player,)).unwrap());
        commands
            .queue(|world: &mut World| _ = world.run(|mut commands: Commands<World>| commands.try_spawn((Player,))));
        let [part, brief] = [(); 2].map(|()| commands.spawn((Pos(0),)));
        commands.destroy(brief);
        [(spared, unborn), (part, unborn), (doomed, brief)]
            .into_iter()
            .for_each(|(a, b)| commands.link::<Inside>(a, b));
    });
    assert!(world.contains(spared) && world.len() == 2);
}
