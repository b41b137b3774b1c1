//! `world.run` and the parameters that a system can take.

use super::*;

#[test]
fn a_system_is_a_function_or_a_closure_and_returns_its_value() {
    fn advance(mut movers: View<World, (&mut Pos, &Vel), Without<Frozen>>, mut score: ResMut<Score>) -> usize {
        movers.each(|(pos, vel)| pos.0 += vel.0);
        score.0 += 10;
        movers.count()
    }
    let mut world = World::new();
    let (mover, statue) = (world.spawn((Pos(0), Vel(2))), world.spawn((Pos(0), Vel(2), Frozen)));
    assert_eq!((world.run(advance), world.run(advance), world.run(|| 7)), (1, 1, 7));
    assert_eq!((world.get_pos(mover), world.get_pos(statue)), (Some(&Pos(4)), Some(&Pos(0))));
    let mut seen = Vec::new();
    world.run(|first: Res<Score>, second: Res<Score>| seen.extend([*first, *second]));
    assert_eq!(seen, [Score(20); 2]);
}

#[test]
fn views_that_filters_keep_apart_may_write_the_same_component() {
    let mut world = World::new();
    for index in 0..70 {
        let entity = world.spawn((Pos(index),));
        if index % 2 == 1 {
            world.add(entity, Vel(0));
        }
    }
    // `&Vel` counts as `With<Vel>`.
    world.run(|mut moving: View<World, (&mut Pos, &Vel)>, mut still: View<World, &mut Pos, Without<Vel>>| {
        moving.iter_mut().zip(&mut still).for_each(|((odd, _), even)| std::mem::swap(odd, even));
    });
    assert!(world.view::<&Pos>().iter().map(|pos| pos.0).eq((0..70).map(|index| index ^ 1)));
}

#[test]
fn a_system_may_take_the_whole_registry() {
    let mut world = World::new();
    let entity = world.run(|world: &mut World| world.run(|mut commands: Commands<World>| commands.spawn((Pos(3),))));
    assert_eq!(world.run(|world: &World| world.get_pos(entity).copied()), Some(Pos(3)));
    world.run(|world: &mut World| *world = World::new());
    let entity = world.run(|mut commands: Commands<World>| commands.spawn((Pos(4),)));
    assert_eq!((world.len(), world.get_pos(entity)), (1, Some(&Pos(4))));
}

#[test]
fn dt_is_the_length_of_the_last_frame() {
    let mut world = World::new();
    assert_eq!(world.run(|dt: Dt| dt.secs()), 0.0);
    world.end_frame(FRAME);
    assert_eq!(world.run(|dt: Dt| (dt.0, dt.secs())), (FRAME, 0.25));
}

#[test]
fn resources_outlast_clear_and_are_cloned_compared_and_dropped() {
    let mut world = World::new();
    *world.resource_mut::<Option<Probe>>() = Some(Probe::new(1));
    world.clear();
    let mut copy = world.clone();
    assert!(copy == world && probe::live() == 2);
    copy.resource_mut::<Score>().0 = 5;
    assert!(copy != world);
    world.clone_from(&copy);
    assert_eq!(world.resource::<Score>(), &Score(5));
    drop((world, copy));
    assert_eq!(probe::live(), 0);
}

#[test]
fn a_layer_needs_only_the_has_bounds() {
    fn bleed<R: Has<Health> + Has<Frozen> + HasResource<Score> + HasEvent<Hit>>(
        mut wounded: View<R, (Entity, Mut<Health>), Changed<Health>>,
        mut commands: Commands<R>,
        mut hits: EventsMut<Hit>,
        score: Res<Score>,
    ) {
        for (entity, mut health) in &mut wounded {
            health.0 -= score.0;
            hits.send(Hit(health.0));
            commands.add(entity, Frozen);
        }
    }
    fn play<R: Has<Health> + Has<Frozen> + HasResource<Score> + HasEvent<Hit>>(world: &mut R) -> Vec<Hit> {
        world.resource_mut::<Score>().0 = 2;
        world.send(Hit(0));
        world.run(bleed::<R>);
        world.events::<Hit>().iter().copied().collect()
    }
    let mut world = World::new();
    let entity = world.spawn((Health(9),));
    assert_eq!(play(&mut world), [Hit(0), Hit(7)]);
    assert!(world.has_frozen(entity));
}

#[test]
fn a_function_can_return_a_system() {
    fn earn(points: u32) -> impl FnMut(ResMut<Score>, Dt) {
        move |mut score, _| score.0 += points
    }
    let mut world = World::new();
    world.run(earn(3));
    assert_eq!(*world.resource::<Score>(), Score(3));
}
