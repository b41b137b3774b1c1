//! No room, and panics: each gives a clear message and leaves a registry that is whole and usable.

use super::*;

/// No value is leaked, no command is left over, and every free slot can be used again and comes back bare.
fn assert_whole(mut world: World) {
    let before = world.len();
    let entity = world.run(|mut commands: Commands<World>| commands.spawn((Vel(-1),)));
    assert_eq!((world.get_vel(entity), world.len()), (Some(&Vel(-1)), before + 1));
    assert_eq!(probe::live(), world.view::<&Probe>().count());
    while let Ok(heir) = world.try_create() {
        assert_eq!(world.signature(heir).unwrap().names().count(), 0);
    }
    assert_eq!(world.len(), World::CAPACITY);
}

#[test]
fn a_full_queue_refuses_at_the_call_and_keeps_what_it_holds() {
    let text = "the command queue is full: it holds 2048 bytes; raise `commands` in the declaration";
    let mut world = World::new();
    let target = world.spawn((Pos(0),));
    let queued = world.run(|mut commands: Commands<World>| {
        let queued = (0..).take_while(|&id| commands.try_spawn((Probe::new(id),)).is_ok()).count();
        while commands.try_destroy(Entity::DANGLING).is_ok() {}
        assert_eq!(commands.try_destroy(target).unwrap_err().to_string(), text);
        assert_eq!(commands.try_remove::<Pos>(target).unwrap_err().to_string(), text);
        assert_eq!(commands.try_set_enabled(target, false).unwrap_err().to_string(), text);
        assert_eq!(commands.try_spawn((Pos(1),)).unwrap_err().value, (Pos(1),));
        assert_eq!(commands.try_add(target, Pos(2)).unwrap_err().value, Pos(2));
        assert_eq!(commands.try_insert(target, (Pos(3),)).unwrap_err().value, (Pos(3),));
        assert_eq!(panic_text(|| _ = commands.spawn((Probe::new(0),))), text);
        assert_eq!(panic_text(|| commands.add(target, Probe::new(0))), text);
        assert_eq!(panic_text(|| commands.insert(target, (Probe::new(0),))), text);
        assert_eq!(panic_text(|| commands.remove::<Pos>(target)), text);
        assert_eq!(panic_text(|| commands.set_enabled(target, false)), text);
        assert_eq!(panic_text(|| commands.destroy(target)), text);
        queued
    });
    assert!(queued >= 2048 / 64 && world.view::<&Probe>().iter().map(Probe::id).eq(0..queued as u32));
    assert_eq!((world.create().index(), world.get_pos(target)), (queued as u32 + 1, Some(&Pos(0))));
    assert_whole(world);
}

#[test]
fn a_full_registry_refuses_at_the_call() {
    let mut world = World::new();
    world.spawn_batch((0..199).map(|_| ()));
    let (last, error, text) = world.run(|mut commands: Commands<World>| {
        let last = commands.spawn((Pos(1),));
        (last, commands.try_spawn((Pos(2),)).unwrap_err().error, panic_text(|| _ = commands.spawn((Pos(3),))))
    });
    assert_eq!((error.to_string(), world.try_create()), (text, Err(error)));
    assert!(world.destroy(last));
    assert_whole(world);
}

#[test]
fn a_full_storage_panics_at_playback() {
    let culprits: [fn(&mut Commands<World>, Entity); 3] = [
        |commands, _| _ = commands.spawn((Probe::new(1), Player(9))),
        |commands, entity| commands.insert(entity, (Probe::new(1), Player(9))),
        |commands, entity| commands.add(entity, Player(9)),
    ];
    for culprit in culprits {
        let mut world = World::new();
        world.spawn_batch([(Player(0),), (Player(1),)]);
        let entity = world.create();
        let (text, _) = catch(&mut || {
            world.run(|mut commands: Commands<World>| {
                commands.add(entity, Pos(1));
                culprit(&mut commands, entity);
                commands.spawn((Probe::new(2),));
            });
        });
        assert_eq!(text, "`Player` is full: Sparse<2> holds 2; raise N or use Packed");
        assert_eq!(Vec::from_iter(world.signature(entity).unwrap().names()), ["Pos"]);
        assert!(world.view::<&Probe>().iter().map(Probe::id).eq([2]), "the other commands still apply");
        assert_whole(world);
    }
}

#[test]
fn a_try_command_that_finds_no_room_is_dropped_whole() {
    let mut world = World::new();
    world.spawn_batch([(Player(0),), (Player(1),)]);
    let entity = world.create();
    let (refused, after) = world.run(|mut commands: Commands<World>| {
        commands.try_add(entity, Player(2)).unwrap();
        commands.try_insert(entity, (Probe::new(0), Player(3))).unwrap();
        let refused = commands.try_spawn((Probe::new(1), Player(4))).unwrap();
        commands.add(refused, Probe::new(2));
        (refused, commands.try_spawn((Pos(5),)).unwrap())
    });
    assert_eq!((world.contains(refused), world.get_pos(after), probe::live()), (false, Some(&Pos(5)), 0));
    assert_eq!(world.signature(entity).unwrap().names().count(), 0);
    assert_ne!(world.create(), refused, "a handle that was given out must not come to life as another entity");
    assert_whole(world);
}

#[test]
fn a_panicking_system_keeps_its_writes_and_leaves_no_command_behind() {
    let mut world = World::new();
    let entity = world.spawn((Pos(0),));
    let mut promised = Entity::DANGLING;
    let (text, _) = catch(&mut || {
        world.run(|mut view: View<World, &mut Pos>, mut commands: Commands<World>| {
            view.each(|pos| pos.0 = 1);
            promised = commands.spawn((Probe::new(0),));
            commands.destroy(entity);
            panic!("out of ammunition");
        });
    });
    assert_eq!((text.as_str(), world.get_pos(entity)), ("out of ammunition", Some(&Pos(1))));
    assert!(!world.contains(promised) && world.create() != promised);
    assert_whole(world);
}

#[test]
fn a_panicking_drop_in_playback_drops_nothing_twice() {
    for spared in 0..5 {
        let mut world = World::new();
        let [a, b, c, d] = [0, 1, 2, 3].map(|id| world.spawn((Pos(0), Probe::new(id), Health(id))));
        let system = |mut commands: Commands<World>| {
            commands.add(a, Probe::new(4));
            commands.destroy(b);
            commands.add(b, Probe::new(5));
            commands.remove::<Probe>(c);
            commands.insert(d, (Probe::new(6), Vel(0)));
            commands.spawn((Probe::new(7),));
        };
        assert!(inject(Fault::Drop, spared, || world.run(system)).is_none());
        assert_whole(world);
        assert_eq!(probe::live(), 0);
    }
}
