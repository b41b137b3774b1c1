//! Two schedules from `Schedule::new()` on one registry.

use crate::heap::World;
use crate::*;

/// Each letter runs a schedule for a frame: `n` and `m` have names. `-` replaces the registry, `(` copies it, and `)`
/// goes back to the copy. Returns the turns that panicked.
fn refused(turns: &str) -> Vec<usize> {
    let mut schedules =
        [Schedule::new(), Schedule::default(), Schedule::new(), Schedule::named("n"), Schedule::named("main")];
    let (mut world, mut copy) = (World::new(), World::new());
    let mut take = |turn| match turn {
        '-' => world = World::new(),
        '(' => copy.clone_from(&world),
        ')' => world.clone_from(&copy),
        _ => schedules["abcnm".find(turn).unwrap()].run(&mut world, FRAME),
    };
    let panics = |&(_, turn): &(usize, char)| {
        let payload = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| take(turn))).err();
        payload
            .inspect(|payload| assert!(payload.downcast_ref::<&str>().unwrap().contains("`Schedule::named")))
            .is_some()
    };
    turns.char_indices().filter(panics).map(|(nth, _)| nth).collect()
}

#[test]
fn two_that_take_turns_panic_and_either_can_go_on() {
    assert_eq!(["abaaa", "ababb", "abca", "ab()a", "abababa"].map(refused), [&[2][..], &[2], &[3], &[4], &[2, 5]]);
}

#[test]
fn one_may_replace_another() {
    for turns in ["aabbcc", "anamanam", "a-b-a-b", "a(b)a", "a(b)b"] {
        assert_eq!(refused(turns), [], "{turns}");
    }
}
