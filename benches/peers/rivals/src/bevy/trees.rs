//! bevy_ecs's relationships and hooks.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;
use bevy_ecs::world::DeferredWorld;
use work::forest::{Forest, Global, Local, Moves, compose};
use work::*;

use super::{Bevy, C, digest};

fn spawn(world: &mut World, parent: Option<Entity>, (local, global): (Local, Global)) -> Entity {
    match parent {
        Some(parent) => world.spawn((C(local), C(global), ChildOf(parent))).id(),
        None => world.spawn((C(local), C(global))).id(),
    }
}

type Nodes<'w, 's> = Query<'w, 's, (&'static C<Local>, &'static mut C<Global>, Has<Children>)>;
type Roots<'w, 's> = Query<'w, 's, Entity, (With<C<Local>>, Without<ChildOf>)>;

/// Recursion from each root, with change detection bypassed.
fn propagation(world: &mut World) -> impl FnMut(&mut World) + use<> {
    fn descend(node: Entity, parent: Option<&Global>, nodes: &mut Nodes, children: &Query<&Children>) {
        let Ok((local, mut global, has_children)) = nodes.get_mut(node) else { return };
        let own = compose(parent, &local.0);
        global.bypass_change_detection().0 = own;
        if let Some(below) = has_children.then(|| children.get(node).ok()).flatten() {
            below.iter().for_each(|child| descend(child, Some(&own), nodes, children));
        }
    }
    let mut params = SystemState::<(Roots, Nodes, Query<&Children>)>::new(world);
    move |world| {
        let (roots, mut nodes, children) = params.get_mut(world).expect("queries are always valid");
        roots.iter().for_each(|root| descend(root, None, &mut nodes, &children));
    }
}

pub fn propagate(forest: Forest) -> Case {
    let mut world = World::new();
    forest.plant(|parent, node| spawn(&mut world, parent, node));
    let pass = propagation(&mut world);
    Case::new(world, pass, digest::<Global>)
}

pub fn relink(forest: Forest) -> Case {
    let mut world = World::new();
    let mut moves = Moves::new(forest, |parent, node| spawn(&mut world, parent, node));
    let pass = move |world: &mut World| {
        moves.each(|child, parent| _ = world.entity_mut(child).insert(ChildOf(parent)));
        world.clear_trackers();
    };
    Case::new(world, pass, |world| {
        propagation(world)(world);
        digest::<Global>(world)
    })
}

/// The first tree is spared, for the checksum.
pub fn fell(forest: Forest) -> Case {
    Case::with_reset(
        (World::new(), Vec::new()),
        move |(world, roots): &mut (World, Vec<Entity>)| {
            roots.first().into_iter().for_each(|&spared| _ = world.despawn(spared));
            world.clear_trackers();
            *roots = forest.plant(|parent, node| spawn(world, parent, node));
        },
        |(world, roots)| roots[1..].iter().for_each(|&root| _ = world.despawn(root)),
        |(world, _)| digest::<Local>(world),
    )
}

#[derive(Component)]
#[component(storage = "SparseSet", on_add = count_added, on_remove = count_removed)]
struct Hooked(#[allow(dead_code, reason = "it is only added and removed")] Health);

#[derive(Resource, Default)]
struct Calls([u64; 2]);

fn count_added(mut world: DeferredWorld, _: HookContext) {
    world.resource_mut::<Calls>().0[0] += 1;
}

fn count_removed(mut world: DeferredWorld, _: HookContext) {
    world.resource_mut::<Calls>().0[1] += 1;
}

pub fn hooks(scene: &Scene) -> Case {
    let (Bevy(mut world), handles) = scene.build(Bevy::default());
    world.init_resource::<Calls>();
    let pass = move |world: &mut World| {
        handles.iter().for_each(|&entity| _ = world.entity_mut(entity).insert(Hooked(HEALTHY)));
        handles.iter().for_each(|&entity| _ = world.entity_mut(entity).remove::<Hooked>());
        world.clear_trackers();
    };
    Case::new(world, pass, |world| checksum([world.resource::<Calls>().0]))
}
