use ecs_registry::HasRelation;

use super::*;

#[track_caller]
fn expect(world: &mut impl HasResource<Log>, changes: &str) {
    let heard = heard(world);
    assert_eq!(Vec::from_iter(heard.iter().map(|line| line.split(' ').next().unwrap())).join(" "), changes);
}

fn every_route<R: Has<Name> + Has<Plain> + HasResource<Log> + HasRelation<ChildOf> + Clone>() {
    let (mut world, blueprint) = (R::new(), Blueprint::<R>::new().with(Name(4)));
    let world = &mut world;
    let entity = world.spawn((Plain, Name(1)));
    world.add(entity, Name(2));
    world.insert(entity, (Name(3), Plain));
    world.insert(entity, &blueprint);
    world.get_mut::<Name>(entity).unwrap().0 = 5;
    world.get_or_insert_with(entity, || Name(0));
    world.take::<(Plain, Name)>(entity);
    world.get_or_insert_with(entity, || Name(6));
    world.strip::<(Name,)>(entity);
    world.remove::<Name>(entity);
    expect(world, "+1 -1 +2 -2 +3 -3 +4 -5 +6 -6");

    world.spawn_batch([(Name(1),), (Name(2),)]);
    world.spawn(&blueprint);
    world.retain::<&Name>(|name| name.0 != 2);
    world.remove_all::<Name>();
    expect(world, "+1 +2 +4 -2 -1 -4");

    world.clear();
    let (parent, child) = (world.spawn((Name(1),)), world.spawn((Name(2),)));
    world.link::<ChildOf>(child, parent);
    world.set_enabled(child, false);
    world.duplicate(parent);
    world.destroy(parent);
    assert!(world.try_add(parent, Name(9)).is_err());
    drop(world.clone());
    expect(world, "+1 +2 +1 +2 -2 -1");

    let mut other = R::new();
    other.append(world).unwrap();
    other.clear();
    expect(world, "-1 -2");
    expect(&mut other, "+1 +2 -1 -2");

    world.run(|mut commands: Commands<R>| {
        let entity = commands.spawn((Name(1),));
        commands.add(entity, Name(2));
        commands.remove::<Name>(entity);
        commands.add(entity, Name(3));
        commands.destroy(entity);
        commands.add(entity, Name(9));
    });
    expect(world, "+1 -1 +2 -2 +3 -3");
}

macro_rules! under {
    ($($test:ident: $memory:ident, $Strategy:ty;)*) => {$(
        #[test]
        fn $test() {
            world!($memory, $Strategy);
            every_route::<World>();
        }
    )*};
}

under! {
    every_route_runs_hooks_under_dense: Inline, Tracked<Dense>;
    every_route_runs_hooks_under_sparse: Inline, Sparse<8>;
    every_route_runs_hooks_under_packed: Heap, Packed;
    every_route_runs_hooks_under_unordered: Heap, Unordered;
}

#[test]
fn hooks_run_in_the_order_declared() {
    let mut world = World::new();
    world.spawn((Name(7),));
    assert_eq!(heard(&mut world), ["+7 at 1"]);
}
