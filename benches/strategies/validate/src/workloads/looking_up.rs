//! Games that mostly follow handles.

use std::iter;

use ecs_registry::prelude::*;

use super::{Game, Position, Scene};

#[derive(Clone)]
pub struct Inventory([u16; 200]);

/// A few traders pass items between large inventories.
pub fn inventories<R: Game<Inventory>>(world: &mut R) -> impl FnMut(&mut R) -> u32 + use<R> {
    let mut scene = Scene::new(world, 55_000, 300, Inventory([5; 200]));
    move |world| {
        let mut trade = || {
            let (mut traders, slot) = (world.view_mut::<&mut Inventory>(), scene.rng.usize(..200));
            let [seller, buyer] = traders.get_disjoint_mut([scene.any_holder(), scene.any_holder()])?;
            seller.0[slot] = seller.0[slot].wrapping_sub(1);
            buyer.0[slot] = buyer.0[slot].wrapping_add(1);
            Some(u32::from(buyer.0[slot]))
        };
        (0..200).filter_map(|_| trade()).sum()
    }
}

#[derive(Clone)]
pub struct Parent(Entity);

/// Walking from entities up to their roots.
pub fn hierarchy<R: Game<Parent>>(world: &mut R) -> impl FnMut(&mut R) -> u32 + use<R> {
    let mut scene = Scene::new(world, 20_000, 14_000, Parent(Entity::DANGLING));
    for &child in scene.holders.iter().filter(|child| child.index() > 0) {
        world.add(child, Parent(scene.entities[scene.rng.usize(..child.index() as usize)]));
    }
    move |world| {
        let depth = |entity| iter::successors(Some(entity), |&child| Some(world.get::<Parent>(child)?.0)).count();
        (0..1_000).map(|_| depth(scene.any_entity()) as u32).sum()
    }
}

#[derive(Clone)]
pub struct Trigger([u32; 5]);

/// Each collision asks whether it touched one of a few triggers.
pub fn triggers<R: Game<Trigger>>(world: &mut R) -> impl FnMut(&mut R) -> u32 + use<R> {
    let mut scene = Scene::new(world, 9_000, 25, Trigger([3; 5]));
    move |world| (0..2_000).filter_map(|_| world.get::<Trigger>(scene.any_entity())).map(|trigger| trigger.0[4]).sum()
}

#[derive(Clone)]
pub struct Script([u8; 600]);

/// A busy world, in which one of a few characters speaks now and then.
pub fn dialogue<R: Game<Script>>(world: &mut R) -> impl FnMut(&mut R) -> u32 + use<R> {
    let mut scene = Scene::new(world, 28_000, 60, Script([b'a'; 600]));
    move |world| {
        world.view_mut::<&mut Position>().each(|position| position.0[2] += 0.25);
        world.get::<Script>(scene.any_holder()).map_or(0, |script| script.0[scene.rng.usize(..600)].into())
    }
}
