//! `Added`, `Changed` and `Mut`: without a schedule they cover the time since the last `end_frame`.

use super::*;

fn added(world: &World) -> Vec<u32> {
    world.view::<Entity>().matching::<Added<Health>>().iter().map(|entity| entity.index()).collect()
}

fn changed(world: &World) -> Vec<u32> {
    let view = world.view::<Entity>().matching::<Changed<Health>>();
    assert!(world.entities().filter(|&entity| view.contains(entity)).eq(view.iter()));
    view.iter().map(|entity| entity.index()).collect()
}

/// 150 entities with `Health(index)`, none of it new. Entity 70 alone has `Pos`.
fn settled() -> (World, Vec<Entity>) {
    let mut world = World::new();
    world.spawn_batch((0..150).map(|index| (Health(index),)));
    assert_eq!((added(&world), changed(&world)), (Vec::from_iter(0..150), Vec::from_iter(0..150)));
    let entities = Vec::from_iter(world.entities());
    world.add(entities[70], Pos(0));
    world.end_frame(FRAME);
    (world, entities)
}

#[test]
fn a_new_value_is_added_and_changed_until_the_frame_ends() {
    let (mut world, entities) = settled();
    assert_eq!((added(&world), changed(&world)), (vec![], vec![]));
    world.remove::<Health>(entities[64]);
    world.add(entities[64], Health(0));
    world.spawn((Health(0),));
    world.run(|mut commands: Commands<World>| commands.spawn((Health(0),)));
    let late = world.create();
    world.get_or_default::<Health>(late);
    assert_eq!((added(&world), changed(&world)), (vec![64, 150, 151, 152], vec![64, 150, 151, 152]));
    world.end_frame(FRAME);
    assert_eq!((added(&world), changed(&world)), (vec![], vec![]));
}

#[test]
fn every_mutable_borrow_marks_its_value_and_no_other() {
    let writes: [fn(&mut World, Entity); 13] = [
        |world, entity| _ = world.add(entity, Health(0)),
        |world, entity| world.insert(entity, (Health(0),)),
        |world, entity| _ = world.get_health_mut(entity),
        |world, entity| _ = world.storage_mut::<Health>().get_mut(entity),
        |world, entity| _ = world.get_or_default::<Health>(entity),
        |world, entity| _ = world.fetch_mut::<Option<&mut Health>>(entity),
        |world, entity| _ = world.reference::<Health>(entity).unwrap().get_mut(world),
        |world, entity| _ = world.view_mut::<&mut Health>().get_mut(entity),
        |world, entity| _ = world.view_mut::<&mut Health>().get_disjoint_mut([entity]),
        |world, _| world.view_mut::<(&mut Health, &Pos)>().each(|_| {}),
        |world, _| _ = world.view_mut::<(&mut Health, &Pos)>().single_mut(),
        |world, _| _ = world.view_mut::<(&mut Health, &Pos)>().chunks().next(),
        |world, _| world.retain::<(&mut Health, &Pos)>(|_| true),
    ];
    let (mut world, entities) = settled();
    for (case, write) in writes.into_iter().enumerate() {
        write(&mut world, entities[70]);
        assert_eq!((added(&world), changed(&world)), (vec![], vec![70]), "write {case}");
        world.end_frame(FRAME);
    }
}

#[test]
fn a_walk_marks_as_far_as_it_goes() {
    let (mut world, _) = settled();
    assert_eq!(world.view_mut::<&mut Health>().iter_mut().take(3).count(), 3);
    assert_eq!(changed(&world), [0, 1, 2]);
    world.view_mut::<&mut Health>().each(|_| {});
    assert_eq!(changed(&world), Vec::from_iter(0..150));
    world.end_frame(FRAME);
    world.view_mut::<&mut Health>().chunks().for_each(|_| {});
    assert_eq!(changed(&world), Vec::from_iter(0..150));
}

#[test]
fn reading_counting_and_refused_lookups_mark_nothing() {
    let (mut world, entities) = settled();
    world.view_mut::<&Health>().each(|_| {});
    assert!(world.fetch_mut::<(&mut Health, &Pos)>(entities[3]).is_none());
    let mut view = world.view_mut::<&mut Health>();
    assert!(view.count() == 150 && view.contains(entities[3]) && view.single_mut().is_none());
    assert!(view.get_disjoint_mut([entities[3], entities[3]]).is_none());
    assert!(view.get_disjoint_mut([entities[3], Entity::DANGLING]).is_none());
    // Removal moves other values within a packed or sorted storage.
    world.remove::<Health>(entities[5]);
    assert_eq!(changed(&world), []);
}

#[test]
fn mut_marks_only_what_is_written() {
    let (mut world, entities) = settled();
    world.view_mut::<Mut<Health>>().each(|mut health| {
        if health.0 % 64 == 63 {
            health.0 = 0;
        }
    });
    let mut guard = world.fetch_mut::<Mut<Health>>(entities[149]).unwrap();
    guard.0 = 1;
    _ = std::mem::ManuallyDrop::new(guard);
    assert_eq!(changed(&world), [63, 127, 149]);
    assert_eq!(world.get_health(entities[127]), Some(&Health(0)));
}

#[test]
fn marks_follow_their_entities_and_die_with_them() {
    let (mut world, entities) = settled();
    for index in [3, 100, 149] {
        world.get_health_mut(entities[index]);
    }
    world.destroy(entities[0]);
    world.destroy(entities[100]);
    world.spawn_batch([(), ()]);
    assert_eq!((changed(&world), changed(&world.clone())), (vec![3, 149], vec![3, 149]));
}

#[test]
fn a_view_may_filter_on_what_it_writes_and_mix_filters() {
    let (mut world, entities) = settled();
    world.add(entities[9], Health(1000));
    world.add(entities[130], Frozen);
    type Noted = Or<(Changed<Health>, Added<Frozen>, With<Pos>)>;
    world.run(|mut view: View<World, &mut Health, Noted>| {
        view.each(|health| health.0 += 1);
    });
    assert_eq!(changed(&world), [9, 70, 130]);
    assert_eq!(world.get_health(entities[9]), Some(&Health(1001)));
}

#[test]
#[cfg(not(miri))]
fn an_old_mark_never_comes_round_again() {
    let (mut world, _) = settled();
    for _ in 0..66_000 {
        world.end_frame(FRAME);
        assert!(world.view::<Entity>().matching::<Changed<Health>>().is_empty());
    }
}
