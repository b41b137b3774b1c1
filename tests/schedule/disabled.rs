//! Changes to entities that views pass over.

use super::*;

type New<'w, F> = View<'w, World, &'static Health, F>;

/// A system that writes down the health that was added, and then a hundred more for each that was changed.
fn watcher(log: &Log<u32>) -> impl FnMut(New<Added<Health>>, New<Changed<Health>>) + use<> {
    let log = log.clone();
    move |added, changed| log.extend(added.iter().map(|new| new.0).chain(changed.iter().map(|new| new.0 + 100)))
}

#[test]
fn they_are_seen_once_the_entity_is_enabled_and_only_then() {
    for make in [Schedule::new, Schedule::transient] {
        let (mut world, mut schedule, log) = (World::new(), make(), Log::new());
        schedule.add_local(Phase::Render, watcher(&log));
        let bullet = world.spawn((Health(1),));
        let mut show = |world: &mut World, enabled| {
            world.set_enabled(bullet, enabled);
            frames(2, &mut schedule, world);
            log.take()
        };
        assert_eq!([false, true, false, true].map(|on| show(&mut world, on)), [vec![], vec![1, 101], vec![], vec![]]);
        show(&mut world, false);
        world.add(bullet, Health(2));
        assert_eq!([false, true].map(|on| show(&mut world, on)), [vec![], vec![102]]);
    }
}

#[test]
fn a_reader_that_saw_a_change_does_not_see_it_again_for_the_sake_of_one_that_did_not() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    let [quick, slow, all] = [(); 3].map(|()| Log::new());
    let seen = all.clone();
    schedule.add_local(Phase::Render, watcher(&quick));
    schedule.add_local(Phase::Render, watcher(&slow)).every(2 * FRAME);
    let look =
        move |new: View<World, &Health, Added<Health>>| seen.extend(new.include_disabled().iter().map(|new| new.0));
    schedule.add_local(Phase::Render, look).every(2 * FRAME);
    let bullet = world.spawn((Health(1),));
    for enabled in [true, false, false, false, true, true] {
        world.set_enabled(bullet, enabled);
        schedule.run(&mut world, FRAME);
    }
    assert_eq!([quick.take(), slow.take(), all.take()], [vec![1, 101], vec![1, 101], vec![1]]);
}

#[test]
fn a_lookup_and_an_or_filter_see_them_too() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    let (bullet, seen) = (world.spawn((Health(1),)), log.clone());
    let look = move |new: New<Or<(With<Player>, Changed<Health>)>>| seen.extend([new.contains(bullet)]);
    schedule.add_local(Phase::Render, look);
    for enabled in [false, true, true] {
        world.set_enabled(bullet, enabled);
        schedule.run(&mut world, FRAME);
    }
    assert_eq!(log.take(), [false, true, false]);
}

#[test]
fn a_system_does_not_see_its_own_writes_to_them() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    let (bullet, seen) = (world.spawn((Health(1),)), log.clone());
    schedule.add_local(
        Phase::Render,
        move |mut view: View<World, &mut Health, Changed<Health>>, paused: Res<Paused>| {
            seen.extend([view.count() as u32]);
            if paused.0 {
                view.reborrow().include_disabled().each(|health| health.0 += 1);
            }
        },
    );
    schedule.run(&mut world, FRAME);
    world.set_enabled(bullet, false);
    world.add(bullet, Health(2));
    *world.resource_mut() = Paused(true);
    schedule.run(&mut world, FRAME);
    world.set_enabled(bullet, true);
    schedule.run(&mut world, FRAME);
    assert_eq!((log.take(), world.get(bullet)), (vec![1, 0, 0], Some(&Health(3))));
}
