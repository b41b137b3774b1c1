//! Saves of a registry whose schedule is in mid-stride.

use serde::{Deserialize, Serialize};

use crate::*;

/// The steps taken, and those on which the slow system ran.
#[derive(Default, Serialize, Deserialize)]
struct Steps(u32, Vec<u32>);

registry! {
    struct World {
        capacity: 8,
        placement: ByKind,
        components: { Count = u32: Tracked<Dense> },
        resources: { Steps },
    }
}

fn game() -> Schedule<World> {
    let mut schedule = Schedule::new();
    schedule.set_step(FRAME);
    schedule.set_max_steps(4);
    schedule.add(Phase::Fixed, |mut steps: ResMut<Steps>| steps.0 += 1);
    let mark = |mut steps: ResMut<Steps>| {
        let step = steps.0;
        steps.1.push(step);
    };
    schedule.add(Phase::Fixed, mark).every(3 * FRAME);
    schedule
}

fn save(world: &World) -> String {
    ron::to_string(world).unwrap()
}

fn load(world: &mut World, save: &str) {
    world.load(&mut ron::Deserializer::from_str(save).unwrap(), LoadOptions::default()).unwrap();
}

#[test]
fn the_fixed_phase_goes_on_from_a_save_with_its_fraction_and_its_count_of_steps() {
    let (mut world, mut loaded, mut rebuilt) = (World::new(), World::new(), game());
    game().run(&mut world, ms(55));
    load(&mut loaded, &save(&world));
    assert_eq!(rebuilt.step_fraction(&loaded), 0.5);
    frames(5, &mut rebuilt, &mut loaded);
    assert_eq!(loaded.resource::<Steps>().1, [3, 6, 9]);
}

#[test]
fn a_save_or_a_load_in_frame_end_is_like_one_between_frames() {
    let (mut world, mut schedule, saves) = (World::new(), game(), Log::new());
    let (kept, to_load) = (saves.clone(), Log::<String>::new());
    let waiting = to_load.clone();
    schedule
        .add_local(Phase::FrameEnd, move |world: &mut World| waiting.take().iter().for_each(|text| load(world, text)));
    schedule.add_local(Phase::FrameEnd, move |world: &World| kept.extend([save(world)])).every(ms(60));
    [5, 58].into_iter().for_each(|dt| schedule.run(&mut world, ms(dt)));
    let between_frames = save(&world);
    let mut loaded = World::new();
    load(&mut loaded, &saves.take().concat());
    assert_eq!(save(&loaded), between_frames);

    to_load.extend([between_frames.clone()]);
    schedule.run(&mut world, FRAME);
    assert_eq!(save(&world), between_frames);
}

#[test]
fn what_was_added_disabled_before_a_save_counts_as_added_once_it_is_enabled() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    let (pooled, seen) = (world.spawn((7_u32,)), log.clone());
    schedule.add_local(Phase::Render, move |new: View<World, &u32, Added<u32>>| seen.extend([new.count()]));
    world.set_enabled(pooled, false);
    schedule.run(&mut world, FRAME);
    let text = save(&world);
    load(&mut world, &text);
    for enabled in [false, true, true] {
        world.set_enabled(pooled, enabled);
        schedule.run(&mut world, FRAME);
    }
    assert_eq!(log.take(), [0, 0, 1, 0]);
}

#[test]
fn a_queued_closure_saves_nothing_that_waits_and_a_load_drops_it() {
    let mut world = World::new();
    let empty = save(&world);
    let waiting = world.run(|mut commands: Commands<World>| {
        commands.queue(move |world: &mut World| {
            let mut copy = World::new();
            load(&mut copy, &save(world));
            copy.spawn_batch((0..World::CAPACITY).map(|_| ()));
            assert!(world.load(&mut ron::Deserializer::from_str("(").unwrap(), LoadOptions::default()).is_err());
        });
        commands.spawn((1_u32,));
        commands.queue(move |world: &mut World| {
            assert_eq!(world.len(), 1, "a failed load drops nothing");
            load(world, &empty);
        });
        commands.spawn((2_u32,))
    });
    assert!(!world.contains(waiting) && world.is_empty());
    world.spawn_batch((0..World::CAPACITY).map(|_| ()));
}
