use std::time::Duration;

use ecs_registry::{Links, Relations};

use crate::*;

#[test]
fn a_link_with_a_dead_entity_is_dropped_unless_the_source_would_have_cascaded() {
    let (mut world, [a, b, held, child, doomed]) = world_of();
    world.run(|mut commands: Commands<World>| {
        commands.link::<ChildOf>(b, a);
        commands.destroy(doomed);
        commands.link::<HeldBy>(held, doomed);
        commands.link::<ChildOf>(child, doomed);
        commands.link::<ChildOf>(doomed, a);
    });
    assert!(world.entities().eq([a, b, held]));
    assert_eq!([a, b].map(|entity| world.target::<ChildOf>(entity)), [None, Some(a)]);
    world.run(|mut commands: Commands<World>| commands.unlink::<ChildOf>(b));
    assert_eq!(world.target::<ChildOf>(b), None);
}

#[test]
fn a_target_that_found_no_room_takes_no_source_with_it() {
    struct Boss;
    struct Flying;
    registry! {
        struct World { capacity: 1024, components: { Boss: Sparse<1>, Flying: Empty }, relations: { ChildOf: Cascade } }
    }
    let mut world = World::new();
    let boss = world.spawn((Boss,));
    let [guard, minion] = [world.create(), world.create()];
    world.run(|mut commands: Commands<World>| {
        // Two kinds take turns, so the handles do not ascend.
        let mut spawn = |n| match n % 2 {
            0 => commands.try_spawn((Boss, Flying)).ok().unwrap(),
            _ => commands.try_spawn((Boss,)).ok().unwrap(),
        };
        let refused = Vec::from_iter((0..200).map(&mut spawn));
        assert!(!refused.is_sorted());
        commands.destroy(boss);
        refused.iter().for_each(|&target| commands.link::<ChildOf>(guard, target));
        commands.link::<ChildOf>(minion, boss);
    });
    assert!(world.entities().eq([guard]));
}

#[test]
fn scheduled_systems_read_links_beside_anything_on_any_thread() {
    fn grow<R: Has<Local> + ecs_registry::HasRelation<ChildOf>>(
        links: Links<R, ChildOf>,
        nodes: View<R, (Entity, &Local)>,
        mut commands: Commands<R>,
    ) {
        for (leaf, _) in nodes.iter().filter(|(entity, _)| links.sources(*entity).next().is_none()) {
            let child = commands.spawn((Local(links.ancestors(leaf).count() as i32),));
            commands.link::<ChildOf>(child, leaf);
        }
    }
    let mut schedule = Schedule::<World>::new();
    schedule.add(Phase::Simulation, grow::<World>);
    schedule.add(Phase::Simulation, |links: Links<World, ChildOf>, mut all: View<World, (Entity, &mut Global)>| {
        all.each(|(entity, global)| global.0 = links.descendants(entity).count() as i32);
    });
    let ((mut serial, [root, _]), (mut parallel, [])) = (world_of(), world_of());
    parallel.clone_from(&serial);
    for _ in 0..5 {
        schedule.run(&mut serial, Duration::ZERO);
        schedule.par_run(&mut parallel, Duration::ZERO);
    }
    assert_eq!((serial.get(root), serial.len()), (Some(&Global(4)), 12));
    assert_eq!(serial, parallel);
}
