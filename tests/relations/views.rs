use std::time::Duration;

use ecs_registry::{Linked, Relations, TargetOf, Unlinked};

use crate::*;

#[test]
fn each_down_passes_through_what_does_not_match() {
    let (mut world, [leaf, hidden, middle, root, bare, lone, stray]) = world_of();
    for (source, target) in [(middle, root), (hidden, middle), (leaf, hidden), (stray, bare)] {
        world.link::<ChildOf>(source, target);
    }
    world.set_enabled(hidden, false);
    world.remove::<Local>(bare);
    let mut visits = Vec::new();
    world.view_mut::<(Entity, &Local, &mut Global)>().each_down::<ChildOf>(|parent, (entity, local, global)| {
        global.0 = local.0 + parent.map_or(100, |(_, _, above)| above.0);
        visits.push((entity, global.0));
    });
    assert_eq!(visits, [(root, 103), (middle, 105), (leaf, 100), (stray, 106), (lone, 105)]);
}

#[test]
fn a_change_filter_chooses_items_and_not_parents() {
    let (mut world, [root, child, _]) = world_of();
    world.link::<HeldBy>(child, root);
    world.end_frame(Duration::ZERO);
    world.get_mut::<Local>(child).unwrap().0 = 9;
    let mut visits = Vec::new();
    world.run(|mut moved: View<World, &Local, Changed<Local>>| {
        moved.each_down::<HeldBy>(|parent, local| visits.push((parent.copied(), *local)));
    });
    assert_eq!(visits, [(Some(Local(0)), Local(9))]);
}

#[test]
fn each_down_goes_back_through_a_sparse_list_and_a_tag() {
    let (mut world, all) = world_of::<200>();
    let line = [all[190], all[100], all[3], all[150]];
    line.windows(2).for_each(|pair| world.link::<ChildOf>(pair[1], pair[0]));
    for entity in line {
        world.add(entity, Patrol(vec![entity]));
        world.tag(entity, "line");
    }
    let mut visits = Vec::new();
    let mut patrols = world.view_mut::<&mut Patrol>().tagged("line");
    patrols.each_down::<ChildOf>(|parent, own| visits.push((parent.map(|parent| parent.0[0]), own.0[0])));
    assert_eq!(visits, [(None, line[0]), (Some(line[0]), line[1]), (Some(line[1]), line[2]), (Some(line[2]), line[3])]);
}

#[test]
fn linked_and_unlinked_keep_two_views_apart() {
    let (mut world, [root, child, other]) = world_of();
    world.link::<ChildOf>(child, other);
    world.run(
        |mut children: View<World, (TargetOf<ChildOf>, &mut Local)>,
         mut roots: View<World, &mut Local, Unlinked<ChildOf>>| {
            children.each(|(parent, local)| std::mem::swap(local, roots.get_mut(parent).unwrap()));
        },
    );
    assert_eq!(world.get(child), Some(&Local(2)));
    assert!(world.view::<Option<TargetOf<ChildOf>>>().iter().eq([None, Some(other), None]));
    world.add(root, Patrol(vec![]));
    assert!(world.view::<Entity>().matching::<Or<(Linked<ChildOf>, With<Patrol>)>>().iter().eq([root, child]));
}
