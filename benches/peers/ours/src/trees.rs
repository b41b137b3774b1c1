//! Relations and hooks.

use ecs_registry::Relations;
use ecs_registry::prelude::*;
use work::forest::{Forest, Global, Local, Moves, compose};
use work::*;

use crate::bodies::{digest, staged};

struct ChildOf;

registry! {
    struct Nodes {
        capacity: 1 << 17,
        placement: ByKind,
        components: { Local: Dense, Global: Dense },
        relations: { ChildOf: Cascade },
    }
}

fn spawn(world: &mut Nodes, parent: Option<Entity>, node: (Local, Global)) -> Entity {
    let node = world.spawn(node);
    parent.into_iter().for_each(|parent| world.link::<ChildOf>(node, parent));
    node
}

fn place_nodes(world: &mut Nodes) {
    world.view_mut::<(&Local, &mut Global)>().each_down::<ChildOf>(|parent, (local, global)| {
        *global = compose(parent.map(|(_, global)| global), local);
    });
}

pub fn propagate(forest: Forest) -> Case {
    let mut world = Nodes::new();
    forest.plant(|parent, node| spawn(&mut world, parent, node));
    Case::new(world, place_nodes, digest::<Global, _>).named("Cascade")
}

pub fn relink(forest: Forest) -> Case {
    let mut world = Nodes::new();
    let mut moves = Moves::new(forest, |parent, node| spawn(&mut world, parent, node));
    let pass = move |world: &mut Nodes| moves.each(|child, parent| world.link::<ChildOf>(child, parent));
    let placed = |world: &mut Nodes| {
        place_nodes(world);
        digest::<Global, _>(world)
    };
    Case::new(world, pass, placed).named("Cascade")
}

/// The first tree is spared, for the checksum.
pub fn fell(forest: Forest) -> Case {
    Case::with_reset(
        (Nodes::new(), Vec::new()),
        move |(world, roots): &mut (Nodes, Vec<Entity>)| {
            roots.first().into_iter().for_each(|&spared| _ = world.destroy(spared));
            *roots = forest.plant(|parent, node| spawn(world, parent, node));
        },
        |(world, roots)| roots[1..].iter().for_each(|&root| _ = world.destroy(root)),
        |(world, _)| digest::<Local, _>(world),
    )
    .named("Cascade")
}

#[derive(Default)]
struct Calls([u64; 2]);

registry! {
    struct Hooked {
        capacity: 1 << 17,
        components: {
            Position: Dense,
            Velocity: Dense,
            #[on_add = count_added]
            #[on_remove = count_removed]
            Health: Dense,
        },
        resources: { Calls },
    }
}

fn count_added(_: Entity, _: &Health, mut calls: ResMut<Calls>) {
    calls.0[0] += 1;
}

fn count_removed(_: Entity, _: &Health, mut calls: ResMut<Calls>) {
    calls.0[1] += 1;
}

pub fn hooks(scene: &Scene) -> Case {
    let (world, handles) = staged::<Hooked>(scene);
    let pass = move |world: &mut Hooked| {
        handles.iter().for_each(|&entity| _ = world.add(entity, HEALTHY));
        handles.iter().for_each(|&entity| _ = world.remove::<Health>(entity));
    };
    Case::new(world, pass, |world| checksum([world.resource::<Calls>().0])).named("Dense")
}
