use std::time::Duration;

use ecs_registry::prelude::*;

use crate::declaration::*;

/// A system from a crate that knows nothing of the game.
fn layer<R>(mut bodies: View<R, (&mut Position, &Velocity)>, mut score: ResMut<Score>, mut killed: EventsMut<Killed>)
where
    R: Has<Position> + Has<Velocity> + HasResource<Score> + HasEvent<Killed>,
{
    bodies.each(|(position, velocity)| position.0 += velocity.0);
    score.0 += 1;
    killed.send(Killed(1));
}

#[test]
fn a_layer_runs_in_any_registry() {
    let (mut world, mut pocket) = (World::new(), Pocket::new());
    world.run(layer::<World>);
    pocket.run(layer::<Pocket>);
    assert_eq!((world.resource::<Score>(), pocket.resource::<Score>()), (&Score(8), &Score(1)));
}

#[test]
fn parameters() {
    let mut world = World::new();
    world.resource_mut::<Settings>().visible = true;
    let () = world.end_frame(Duration::from_millis(500));
    let seen: (bool, f32, Duration) = world.run(
        |_: View<World, &mut Position, With<Player>>,
         _: View<World, &mut Position, Without<Player>>,
         settings: Res<Settings>,
         dt: Dt| (settings.visible, dt.secs(), dt.0),
    );
    assert_eq!(seen, (true, 0.5, Duration::from_millis(500)));

    let entity = world.run(|world: &mut World| world.spawn((Health(1),)));
    assert_eq!(world.run(|world: &World| world.len()), 1);
    world.destroy(entity);
    world.run(|removed: Removed<World, Health>| {
        assert!(removed.iter().eq([entity]));
        assert_eq!((removed.len(), removed.is_empty(), removed.missed()), (1, false, 0usize));
    });
}

#[test]
fn events() {
    let mut world = World::new();
    let () = world.send(Killed(1));
    let _: Result<(), Rejected<Spoke>> = world.try_send(Spoke);
    assert!(world.events::<Killed>().iter().eq([&Killed(1)]));
    world.run(|mut killed: EventsMut<Killed>, spoke: Events<Spoke>| {
        let _: Result<(), Rejected<Killed>> = killed.try_send(Killed(2));
        assert_eq!((killed.iter().count(), spoke.len(), spoke.is_empty()), (2, 1, false));
        assert!(killed.drain().eq([Killed(1), Killed(2)]));
    });
}

#[test]
fn commands() -> Result<(), Error> {
    let mut world = World::new();
    let kept = world.run(|prefab: Res<Blueprint<World>>, mut commands: Commands<World>| -> Result<Entity, Error> {
        let kept: Entity = commands.spawn(&*prefab);
        let gone: Entity = commands.try_spawn((Position(0),))?;
        let () = commands.add(kept, Position(1));
        let () = commands.try_add(kept, Velocity(1))?;
        let () = commands.insert(kept, (Player,));
        let () = commands.try_insert(kept, (Gravity,))?;
        let () = commands.remove::<Player>(kept);
        let () = commands.try_remove::<Gravity>(kept)?;
        let () = commands.set_enabled(kept, false);
        let () = commands.try_set_enabled(kept, true)?;
        let () = commands.tag(kept, "boss");
        let () = commands.try_tag(kept, 7)?;
        let () = commands.untag(kept, "boss");
        let () = commands.try_untag(kept, 7)?;
        let () = commands.destroy(gone);
        let () = commands.try_destroy(gone)?;
        Ok(kept)
    })?;
    assert_eq!((world.len(), world.signature(kept)), (1, Some(Signature::of::<(Position, Velocity, Bullet)>())));
    Ok(())
}
