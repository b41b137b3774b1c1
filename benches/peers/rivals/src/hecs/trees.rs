//! Trees in hecs, which has no relations: a `Parent` component.

use hecs::{Entity, World};
use work::forest::{Forest, Global, Local, compose};
use work::*;

struct Parent(Entity);

/// The game keeps a list with each parent before its children. Keeping it is not timed.
pub fn propagate(forest: Forest) -> Case {
    let (mut world, mut order) = (World::new(), Vec::new());
    forest.plant(|parent, (local, global)| {
        let node = match parent {
            Some(parent) => world.spawn((local, global, Parent(parent))),
            None => world.spawn((local, global)),
        };
        order.push(node);
        node
    });
    let pass = move |world: &mut World| {
        let mut nodes = world.view_mut::<(&Local, Option<&Parent>, &mut Global)>();
        for &node in &order {
            let (&local, parent, _) = nodes.get_mut(node).expect("it is a node");
            let parent = parent.map(|parent| parent.0).and_then(|parent| Some(*nodes.get_mut(parent)?.2));
            *nodes.get_mut(node).expect("it is a node").2 = compose(parent.as_ref(), &local);
        }
    };
    Case::new(world, pass, |world| checksum(world.query_mut::<&Global>().into_iter().copied())).named("a kept order")
}
