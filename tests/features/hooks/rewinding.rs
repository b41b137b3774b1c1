use super::*;

#[test]
fn a_restore_runs_only_the_hooks_whose_state_it_does_not_rewind() {
    let mut world = World::new();
    let kept = world.spawn((Name(1), Sprite(1)));
    world.spawn((Name(2), Loud(2)));
    let snapshot = world.snapshot();
    world.spawn((Name(3), Sprite(3)));
    world.add(kept, Name(4));
    heard(&mut world);

    world.restore(&snapshot);
    assert_eq!(heard(&mut world), ["-4 at 4", "-2 at 4", "-3 at 4", "-sprite 3", "+1 at 2", "+2 at 2", "echo 2"]);
    assert_eq!((world.resource::<Added>().0, world.events::<Noise>().iter().count()), (2, 1));
    assert_eq!(world.run(|removed: Removed<World, Sprite>| removed.iter().count()), 1);
}

#[test]
fn taking_or_refilling_a_snapshot_runs_no_hook() {
    let mut world = World::new();
    world.spawn((Name(1),));
    heard(&mut world);
    let mut snapshot = world.snapshot();
    world.snapshot_into(&mut snapshot);
    drop(snapshot.clone());
    assert_eq!(heard(&mut world), [""; 0]);
}

#[test]
fn a_load_runs_them_too_unless_it_fails() {
    let mut world = World::new();
    world.spawn((Name(1),));
    let save = serde_json::to_string(&world).unwrap();
    world.spawn((Name(2), Sprite(2)));
    heard(&mut world);
    let mut load =
        |text: &str| world.load(&mut serde_json::Deserializer::from_str(text), LoadOptions::default()).is_ok();
    assert_eq!([load(&save[..save.len() - 1]), load(&save)], [false, true]);
    assert_eq!(heard(&mut world), ["-1 at 2", "-2 at 2", "-sprite 2", "+1 at 1"]);

    let mut fresh: World = postcard::from_bytes(&postcard::to_allocvec(&world).unwrap()).unwrap();
    assert_eq!(heard(&mut fresh), ["+1 at 1"]);
}
