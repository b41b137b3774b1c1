//! What holds for every game.

use super::for_each_seed;
use super::games::{PHASES, Rules, STEP, World, game, outcome};
use super::ledger::Dice;
use crate::*;

const ANY: Rules =
    Rules { phases: &PHASES, reads_turns: true, has_conditions: true, has_levels: true, pauses_by_state: false };

fn any_dt(dice: &mut Dice) -> Duration {
    ms(dice.pick(&[0, 1, 5, 5, 12, 16, 33, 200]))
}

fn dts(seed: u64) -> Vec<Duration> {
    let mut dice = Dice(!seed);
    (0..40).map(|_| any_dt(&mut dice)).collect()
}

fn play(mut schedule: Schedule<World>, dts: &[Duration]) -> World {
    let mut world = World::new();
    dts.iter().for_each(|&dt| schedule.run(&mut world, dt));
    world
}

fn pause(world: &mut World, is_paused: bool) {
    *world.resource_mut() = Paused(is_paused);
    world.resource_mut::<State<bool>>().set(is_paused);
}

#[test]
fn pauses_between_frames_change_nothing_whatever_is_sent_during_them() {
    for_each_seed(|seed| {
        let rules = Rules { pauses_by_state: seed % 2 == 1, ..ANY };
        let (mut dice, mut world, mut schedule) = (Dice(seed), World::new(), game(seed, rules));
        let noise = |mut hits: EventsMut<Hit>| hits.send(Hit(0));
        let phase = dice.pick(&[Phase::FrameStart, Phase::Simulation, Phase::FrameEnd]);
        schedule.add(phase, noise).run_if(|paused: Res<Paused>| paused.0);
        for dt in dts(seed) {
            pause(&mut world, false);
            schedule.run(&mut world, dt);
            pause(&mut world, true);
            for _ in 0..dice.pick(&[0, 0, 0, 0, 1, 1, 3]) {
                world.send(Hit(1));
                schedule.run(&mut world, any_dt(&mut dice));
            }
        }
        assert_eq!(outcome(&world), outcome(&play(game(seed, rules), &dts(seed))));
    });
}

/// Pauses a game, and resumes it at the same point of a later frame: at this priority in some phase.
/// With frames of one step each, that may be the fixed phase.
fn assert_that_pauses_in_mid_frame_change_nothing(rules: Rules, priority: i32) {
    let rules = Rules { reads_turns: false, has_conditions: false, ..rules };
    for_each_seed(|seed| {
        let (mut dice, mut world, mut schedule, cues) = (Dice(seed), World::new(), game(seed, rules), Log::new());
        let (phases, dts) = if seed % 2 == 0 { (&PHASES[..], vec![STEP; 40]) } else { (&PHASES[2..], dts(seed)) };
        for &phase in phases {
            let cues: Log<Phase> = cues.clone();
            let toggle = move |mut paused: ResMut<Paused>| paused.0 ^= cues.0.borrow().contains(&phase);
            schedule.add_local(phase, toggle).priority(priority);
        }
        for &dt in &dts {
            let phase = dice.pick(phases);
            for toggles in dice.pick(&[&[false][..], &[false], &[true, true], &[true, false, false, true]]) {
                cues.take();
                cues.extend(toggles.then_some(phase));
                schedule.run(&mut world, dt);
            }
        }
        assert_eq!(outcome(&world), outcome(&play(game(seed, rules), &dts)));
    });
}

#[test]
fn pauses_at_the_start_of_a_phase_change_nothing() {
    assert_that_pauses_in_mid_frame_change_nothing(ANY, i32::MIN);
}

/// A state changes even in a pause, so these games keep to one level.
#[test]
fn pauses_between_a_phase_and_its_reactions_change_nothing() {
    assert_that_pauses_in_mid_frame_change_nothing(Rules { has_levels: false, ..ANY }, i32::MAX);
}

#[test]
fn the_fixed_phase_ends_in_the_same_state_at_any_frame_rate() {
    let rules = Rules { phases: &[Phase::Fixed], ..ANY };
    for_each_seed(|seed| {
        let (mut dice, mut left, mut dts) = (Dice(seed), 90 * STEP, vec![]);
        while !left.is_zero() {
            dts.push(any_dt(&mut dice).min(8 * STEP).min(left));
            left -= dts[dts.len() - 1];
        }
        // The first frame takes a step in both, as what the first `on_enter` sends belongs to a frame and not to a step.
        let [uneven, even] = [dts, vec![STEP; 90]].map(|dts| play(game(seed, rules), &[&[STEP][..], &dts].concat()));
        assert_eq!(outcome(&uneven), outcome(&even));
    });
}

#[test]
fn a_game_that_is_rolled_back_between_frames_ends_in_the_same_state() {
    for_each_seed(|seed| {
        let (mut dice, mut world, mut schedule, dts) = (Dice(seed), World::new(), game(seed, ANY), dts(seed));
        for &dt in &dts {
            let snapshot = world.snapshot();
            for _ in 0..dice.below(3) {
                world.resource_mut::<State<u8>>().set(dice.below(3) as u8);
                *world.resource_mut() = Paused(dice.one_in(3));
                schedule.run(&mut world, any_dt(&mut dice));
            }
            world.restore(&snapshot);
            if dice.one_in(8) {
                schedule = game(seed, ANY);
            }
            schedule.run(&mut world, dt);
        }
        assert_eq!(world, play(game(seed, ANY), &dts));
    });
}

#[test]
fn a_game_that_is_rolled_back_at_any_point_of_a_frame_ends_in_the_same_state() {
    for_each_seed(|seed| {
        let [plain, rewound] = [0, 3].map(|lost| {
            let (mut dice, mut schedule, mut turns, mut snapshot) = (Dice(seed), game(seed, ANY), 0, None);
            let rewind = move |world: &mut World| {
                turns += 1;
                if turns == 10 {
                    snapshot = Some(world.snapshot());
                }
                snapshot.iter().filter(|_| lost > 0 && turns == 10 + lost).for_each(|snapshot| world.restore(snapshot));
            };
            // In `FrameEnd` a snapshot has ended its frame, so it is taken after the systems there.
            let phase = dice.pick(&PHASES);
            let priority = if phase == Phase::FrameEnd { 2 } else { dice.pick(&[-1, 0, 1]) };
            schedule.add_local(phase, rewind).priority(priority);
            play(schedule, &vec![STEP; 30 + lost])
        });
        assert_eq!(outcome(&plain), outcome(&rewound));
    });
}

#[cfg(feature = "serde")]
#[test]
fn a_game_that_is_saved_and_started_again_ends_in_the_same_state_even_from_a_pause() {
    for_each_seed(|seed| {
        let rules = Rules { pauses_by_state: seed % 2 == 1, ..ANY };
        let [plain, loaded] = [false, true].map(|loads| {
            let (mut dice, mut world, mut schedule) = (Dice(seed), World::new(), game(seed, rules));
            for dt in dts(seed) {
                pause(&mut world, dice.one_in(4));
                if dice.one_in(6) && loads {
                    world = postcard::from_bytes(&postcard::to_allocvec(&world).unwrap()).unwrap();
                    schedule = game(seed, rules);
                }
                schedule.run(&mut world, dt);
            }
            outcome(&world)
        });
        assert_eq!(plain, loaded);
    });
}

#[cfg(feature = "rayon")]
#[test]
fn par_run_gives_what_run_gives() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    pool.install(|| {
        for_each_seed(|seed| {
            let (mut world, mut schedule) = (World::new(), game(seed, ANY));
            dts(seed).into_iter().for_each(|dt| schedule.par_run(&mut world, dt));
            assert_eq!(world, play(game(seed, ANY), &dts(seed)));
        });
    });
}
