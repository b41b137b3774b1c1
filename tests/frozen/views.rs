use ecs_registry::prelude::*;
use ecs_registry::{Filter, FromRegistry, Query, ReadOnly, Tagged};

use crate::declaration::*;

fn pair() -> (World, [Entity; 2]) {
    let mut world = World::new();
    let all = [world.spawn((Position(1), Velocity(1), Health(1))), world.spawn((Position(2), Velocity(2), Player))];
    world.tag(all[0], "first");
    (world, all)
}

#[test]
fn terms() {
    let (mut world, all) = pair();
    type Terms<'a> = (Entity, &'a Position, (Option<&'a Player>, Option<&'a mut Velocity>), Mut<'a, Health>);
    for (entity, position, (player, velocity), mut health) in world.view_mut::<Terms>() {
        health.0 += 1;
        assert_eq!((entity, position, player, velocity), (all[0], &Position(1), None, Some(&mut Velocity(1))));
    }
    assert_eq!(world.get(all[0]), Some(&Health(2)));
}

#[test]
fn loops() {
    let (mut world, _) = pair();
    let mut view: View<'_, World, (&mut Position, &Velocity), (), FromRegistry> = world.view_mut();
    let () = view.each(|(position, velocity)| position.0 += velocity.0);
    let () = view.par_each(|(position, velocity)| position.0 += velocity.0);
    view.iter_mut().for_each(|(position, velocity)| position.0 += velocity.0);
    for (position, velocity) in &mut view {
        position.0 += velocity.0;
    }
    let () = view.each_pair(|(a, _), (b, _)| std::mem::swap(a, b));
    let chunk: (&mut [Position], &[Velocity]) = view.chunks().next().unwrap();
    assert_eq!(chunk.0, [Position(10), Position(5)]);

    let mut found: Vec<i32> = Vec::new();
    let () = view.par_collect(&mut found, |(position, _)| Some(position.0));
    assert!(view.iter().map(|(position, _)| position.0).eq(found));
    assert_eq!((&view).into_iter().fold(0, |sum, (position, _)| sum + position.0), 15);
}

#[test]
fn builders() {
    fn count<Q: Query<World> + ReadOnly, F: Filter<World>>(view: View<World, Q, F>) -> usize {
        view.count()
    }
    let (mut world, _) = pair();
    let plain: View<World, Entity, (With<Velocity>, Without<Player>)> =
        world.view::<Entity>().with::<Velocity>().without::<Player>().into();
    assert_eq!(count(plain), 1);
    assert_eq!(world.view::<Entity>().matching::<Or<(Added<Health>, Changed<Health>, With<Player>)>>().count(), 2);
    let tagged: View<World, Entity, (), Tagged> = world.view::<Entity>().tagged("first").into();
    assert!(tagged.not_tagged("first").is_empty());
    let mut view = world.view_mut::<&mut Position>();
    assert_eq!(view.reborrow().include_disabled().count(), view.count());
}

#[test]
fn lookups() {
    let (mut world, all) = pair();
    let mut view = world.view_mut::<&mut Position>();
    let _: Option<&mut Position> = view.get_mut(all[0]);
    let _: Option<&mut Position> = view.single_mut();
    let [first, second]: [&mut Position; 2] = view.get_disjoint_mut(all).unwrap();
    std::mem::swap(first, second);
    assert_eq!((view.contains(all[0]), view.get(all[0])), (true, Some(&Position(2))));
    let outlives_its_view: Option<&Health> = world.view::<&Health>().single();
    assert_eq!(outlives_its_view, Some(&Health(1)));
}
