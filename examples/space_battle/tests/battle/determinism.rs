use ecs_registry::prelude::*;
use space_battle::{Battle, Blueprints};

use crate::{FRAMES, OUTCOME, play, start};

#[test]
fn the_seed_decides_the_outcome() {
    let (first, [again, other]) = (&*OUTCOME, [1, 8].map(|seed| play(start(seed), FRAMES).outcome()));
    assert!(first.score.blue > 0 && first.score.red > 0, "{first}");
    assert_eq!(*first, again);
    assert_ne!(first.checksum, other.checksum);
}

#[test]
fn the_number_of_threads_does_not_change_the_outcome() {
    let [one, four] = [1, 4].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        // Large enough for the parallel systems to split their views.
        pool.install(|| play(Battle::new(1000, 1, Blueprints::standard()).unwrap(), 200).outcome())
    });
    assert!(one.bullets > 500, "{one}");
    assert_eq!(one, four);
}

#[test]
fn a_restored_battle_plays_the_same_frames_again() {
    let battle = play(start(1), FRAMES - 100);
    let (snapshot, before) = (battle.world.snapshot(), battle.outcome());
    let mut battle = play(battle, 100);
    let after = battle.outcome();
    assert_ne!(before.score, after.score);

    battle.world.restore(&snapshot);
    assert_eq!(battle.outcome(), before);
    assert_eq!(play(battle, 100).outcome(), after);
}
