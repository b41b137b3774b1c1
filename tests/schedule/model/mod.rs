//! Seeded random schedules and frames that mix rates, conditions, pauses, zero and huge `dt`, disabling, draining,
//! panics, and snapshots and saves at every point of a frame. `MODEL_SEEDS` sets how many are tried.

mod game;
mod games;
mod ledger;
mod properties;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use game::{Deed, Game, Planned, World, meddle, write};
use ledger::{Account, Dice, Ledger};

use crate::*;

type Run = fn(&mut Schedule<World>, &mut World, Duration);

/// Where snapshots are taken and restored.
#[derive(Clone, Copy, PartialEq)]
enum Rewinding {
    Anywhere,
    BetweenFrames,
    AtTheEdges,
    /// Anywhere, with saves in place of snapshots.
    #[cfg(feature = "serde")]
    ThroughSaves,
}

fn seeds() -> std::ops::Range<u64> {
    const USUAL: u64 = if cfg!(miri) {
        1
    } else if cfg!(debug_assertions) {
        24
    } else {
        600
    };
    0..std::env::var("MODEL_SEEDS").map_or(USUAL, |seeds| seeds.parse().unwrap())
}

fn start(dice: &mut Dice, accounts: Vec<Account>) -> World {
    let mut world = World::new();
    *world.resource_mut() = Ledger { dice: Dice(dice.below(1 << 30) as u64), accounts, ..Ledger::default() };
    for _ in 0..80 {
        let entity = world.spawn((Health(0),));
        world.resource_mut::<Ledger>().changed(entity, true);
    }
    world
}

fn between_frames(dice: &mut Dice, world: &mut World) {
    for account in &mut world.resource_mut::<Ledger>().accounts {
        account.paused ^= account.can_pause && dice.one_in(if account.paused { 4 } else { 10 });
        if account.paused {
            account.hits.put_at_risk();
        }
    }
    if dice.one_in(2) {
        world.run(write);
        meddle(world);
    }
}

/// Runs a frame, and if nothing disturbed it checks how often each reader ran.
fn frame(game: &mut Game, world: &mut World, dt: Duration, cue: Option<(usize, Deed)>, run: Run) {
    let before = world.resource::<Ledger>().clone();
    game.director.lock().unwrap().cue = cue;
    if let Err(payload) = catch_unwind(AssertUnwindSafe(|| run(&mut game.schedule, world, dt)))
        && !payload.is::<Planned>()
    {
        resume_unwind(payload);
    }
    let ledger = world.resource_mut::<Ledger>();
    if !std::mem::take(&mut game.director.lock().unwrap().counted) {
        ledger.elapsed += dt;
    }
    let is_disturbed = cue.is_some_and(|(_, deed)| deed != Deed::Snapshot);
    for ((account, old), rate) in ledger.accounts.iter_mut().zip(&before.accounts).zip(&game.rates) {
        if let (false, Some(idle)) = (is_disturbed, old.idle) {
            assert_eq!(account.runs - old.runs, if account.paused { 0 } else { rate.turns(before.elapsed, idle, dt) });
        }
        if account.paused {
            account.idle = account.idle.filter(|_| !is_disturbed).map(|idle| idle + dt);
        }
        match cue {
            Some((_, Deed::Restore)) => account.hits.rewind(),
            _ => account.hits.end_frame(account.paused && !is_disturbed),
        }
    }
}

/// Returns what the registry is like at the end: its entities, and what exclusive systems found.
fn play(seed: u64, rewinding: Rewinding, run: Run) -> (Vec<(Entity, Health)>, usize, Duration) {
    let mut dice = Dice(seed);
    let mut game = Game::roll(&mut dice);
    let mut world = start(&mut dice, game.accounts.clone());
    #[cfg(feature = "serde")]
    if rewinding == Rewinding::ThroughSaves {
        game.director.lock().unwrap().save = Some(Vec::new());
    }
    for _ in 0..80 {
        between_frames(&mut dice, &mut world);
        let dt = ms(dice.pick(&[0, 0, 0, 1, 5, 5, 16, 16, 33, 90, 1 << 40]));
        let (deed, point) = (dice.pick(&[Deed::Snapshot, Deed::Restore, Deed::Panic]), dice.below(game.points));
        let cue = dice.one_in(3).then_some((point, deed));
        let is_early = dice.one_in(2);
        match (cue, rewinding) {
            (None | Some((_, Deed::Panic)), _) | (_, Rewinding::Anywhere) => frame(&mut game, &mut world, dt, cue, run),
            #[cfg(feature = "serde")]
            (_, Rewinding::ThroughSaves) => frame(&mut game, &mut world, dt, cue, run),
            (_, Rewinding::AtTheEdges) => {
                let point = if is_early { 0 } else { game.points - 1 };
                frame(&mut game, &mut world, dt, Some((point, deed)), run);
            }
            (_, Rewinding::BetweenFrames) => {
                for is_now in [is_early, !is_early] {
                    if is_now {
                        game.director.lock().unwrap().perform(deed, &mut world);
                    } else {
                        frame(&mut game, &mut world, dt, None, run);
                    }
                }
            }
        }
    }

    // Once everyone has had a turn with nothing new behind it, no event from before is held.
    let sent = world.resource::<Ledger>().next_hit;
    world.resource_mut::<Ledger>().accounts.iter_mut().for_each(|account| account.paused = false);
    frame(&mut game, &mut world, ms(1000), None, run);
    assert!(world.run(|mut hits: EventsMut<Hit>| hits.drain().all(|hit| hit.0 > sent)));

    let entities =
        world.view::<(Entity, &Health)>().include_disabled().iter().map(|(e, &health)| (e, health)).collect();
    (entities, world.resource::<Ledger>().news, world.resource::<Ledger>().elapsed)
}

/// With some that are rare: in their games a condition flips within the frame that is snapshotted.
fn for_each_seed(check: impl Fn(u64)) {
    for seed in seeds().chain([115, 1013, 1784]) {
        assert!(catch_unwind(AssertUnwindSafe(|| check(seed))).is_ok(), "with the seed {seed}");
    }
}

/// For the games with a ledger, which take longer.
fn for_every_third_seed(check: impl Fn(u64)) {
    for_each_seed(|seed| {
        if seed.is_multiple_of(3) {
            check(seed);
        }
    });
}

#[test]
fn each_reader_sees_what_it_is_owed_exactly_once() {
    for_every_third_seed(|seed| _ = play(seed, Rewinding::Anywhere, Schedule::run));
}

#[test]
fn rewinding_at_the_edges_of_a_frame_is_like_rewinding_between_frames() {
    for_every_third_seed(|seed| {
        assert_eq!(
            play(seed, Rewinding::AtTheEdges, Schedule::run),
            play(seed, Rewinding::BetweenFrames, Schedule::run)
        );
    });
}

#[cfg(feature = "serde")]
#[test]
fn a_load_at_any_point_is_a_restore() {
    for_every_third_seed(|seed| {
        assert_eq!(play(seed, Rewinding::ThroughSaves, Schedule::run), play(seed, Rewinding::Anywhere, Schedule::run));
    });
}

#[cfg(feature = "rayon")]
#[test]
fn on_threads_too_each_reader_sees_what_it_is_owed() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    pool.install(|| for_every_third_seed(|seed| _ = play(seed, Rewinding::Anywhere, Schedule::par_run)));
}
