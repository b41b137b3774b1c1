use ecs_registry::Scheduled;

use super::*;

const ROUNDS: u32 = 40;

const RATES: [fn(Scheduled<World>); 3] = [|_| {}, |group| _ = group.every(ms(15)), |group| _ = group.every(ms(30))];

/// Round `n` sends hit `n`, changes entity `n` and strips entity `ROUNDS + n`, then adds to entity `2 * ROUNDS + n`.
fn write(
    mut round: ResMut<Score>,
    mut hits: EventsMut<Hit>,
    mut health: View<World, &mut Health>,
    all: View<World, Entity>,
    mut commands: Commands<World>,
) {
    let nth = |third| all.iter().nth((third * ROUNDS + round.0) as usize).unwrap();
    if round.0 < ROUNDS && hits.try_send(Hit(round.0)).is_ok() {
        health.get_mut(nth(0)).unwrap().0 += 1;
        commands.remove::<Health>(nth(1));
        commands.add(nth(2), Health(0));
        round.0 += 1;
    }
}

/// One reader's logs of hits, changes, removals and additions.
struct Reader([Log<u32>; 4]);

impl Reader {
    fn add(schedule: &mut Schedule<World>, phase: Phase, priority: i32, rate: fn(Scheduled<World>)) -> Self {
        let logs = [(); 4].map(|()| Log::new());
        let [heard, changes, removals, additions] = logs.clone();
        let read = move |hits: Events<Hit>,
                         changed: View<World, Entity, (Changed<Health>, With<Pos>)>,
                         removed: Removed<World, Health>,
                         added: View<World, Entity, Added<Health>>| {
            heard.extend(hits.iter().map(|hit| hit.0));
            changes.extend(changed.iter().map(Entity::index));
            removals.extend(removed.iter().map(|entity| entity.index() - ROUNDS));
            additions.extend(added.iter().map(|entity| entity.index().wrapping_sub(2 * ROUNDS)));
        };
        rate(schedule.add_local(phase, read).priority(priority));
        Self(logs)
    }
}

/// Runs the writer and a reader at every rate and on both sides of it in every phase.
fn check(schedules: &mut [Schedule<World>], phase: Phase, rate: fn(Scheduled<World>)) {
    let mut world = World::new();
    world.spawn_batch((0..ROUNDS).map(|_| (Health(0), Pos(0))));
    world.spawn_batch((0..ROUNDS).map(|_| (Health(0),)));
    world.spawn_batch((0..ROUNDS).map(|_| ()));

    rate(schedules[0].add(phase, write).run_if(unpaused));
    let mut readers = Vec::new();
    for (phase, priority) in PHASES.into_iter().chain([Phase::Fixed]).flat_map(|phase| [(phase, -1), (phase, 1)]) {
        readers.extend(RATES.map(|rate| Reader::add(schedules.last_mut().unwrap(), phase, priority, rate)));
    }
    let mut frame = |world: &mut World, dt| schedules.iter_mut().for_each(|schedule| schedule.run(world, dt));

    // Every reader first sees the entities as they start.
    *world.resource_mut() = Paused(true);
    frame(&mut world, ms(34));
    readers.iter().flat_map(|reader| &reader.0).for_each(|log| _ = log.take());
    *world.resource_mut() = Paused(false);

    let mut dts = [10, 0, 3, 31, 16, 7].into_iter().cycle();
    while world.resource::<Score>().0 < ROUNDS {
        frame(&mut world, ms(dts.next().unwrap()));
    }
    (0..3).for_each(|_| frame(&mut world, ms(34)));

    for (index, reader) in readers.iter().enumerate() {
        assert_eq!(reader.0.each_ref().map(Log::take), [(); 4].map(|()| Vec::from_iter(0..ROUNDS)), "reader {index}");
    }
    assert_eq!(hits_held(&mut world), 0);
}

#[test]
fn at_every_rate_and_position_of_reader_and_writer() {
    for phase in PHASES.into_iter().chain([Phase::Fixed]) {
        RATES.into_iter().for_each(|rate| check(&mut [Schedule::new()], phase, rate));
    }
}

#[test]
fn across_two_schedules() {
    RATES.into_iter().for_each(|rate| check(&mut [Schedule::new(), Schedule::named("ui")], Phase::Simulation, rate));
}

#[test]
fn what_happens_between_frames_or_in_an_exclusive_system_is_seen_once() {
    fn act(world: &mut World) {
        world.run(send_next);
        world.spawn((Health(0), Pos(0)));
    }
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    schedule.add_local(Phase::Simulation, act);
    let readers = [-1, 1].map(|priority| Reader::add(&mut schedule, Phase::Simulation, priority, RATES[0]));
    for _ in 0..3 {
        act(&mut world);
        world.end_frame(FRAME);
        act(&mut world);
        schedule.run(&mut world, FRAME);
    }
    // The first round ended before the registry knew of any reader, and the last is still ahead of the early one.
    for (Reader([hits, changes, ..]), end) in readers.iter().zip([8, 9]) {
        assert_eq!((hits.take(), changes.take()), (Vec::from_iter(1..end), Vec::from_iter(0..end)));
    }
}

#[test]
fn a_system_does_not_see_its_own_changes() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    let entity = world.spawn((Health(0),));
    let heal = |mut changed: View<World, &mut Health, Changed<Health>>| changed.each(|health| health.0 += 1);
    schedule.set_step(ms(3));
    schedule.add(Phase::Fixed, heal);
    frames(3, &mut schedule, &mut world);
    assert_eq!(world.get(entity), Some(&Health(1)));
}

#[test]
fn a_system_that_sends_and_reads_gets_its_own_events_in_its_next_run() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    let seen = log.clone();
    schedule.add_local(Phase::Simulation, move |mut hits: EventsMut<Hit>, score: ResMut<Score>| {
        seen.extend(hits.iter().map(|hit| hit.0));
        send_next(score, hits);
    });
    frames(12, &mut schedule, &mut world);
    assert_eq!(log.take(), Vec::from_iter(0..11));
}
