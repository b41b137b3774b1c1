//! Games that add, remove, spawn and copy.

use std::collections::VecDeque;

use ecs_registry::prelude::*;

use super::{Game, Position, Scene};

#[derive(Clone)]
pub struct Burning {
    frames: u32,
    heat: f32,
}

/// A status effect that starts on random entities and soon ends.
pub fn burning<R: Game<Burning>>(world: &mut R) -> impl FnMut(&mut R) -> u32 + use<R> {
    let (mut scene, mut ended) = (Scene::new(world, 30_000, 0, Burning { frames: 0, heat: 0.0 }), Vec::new());
    move |world| {
        for _ in 0..100 {
            world.add(scene.any_entity(), Burning { frames: scene.rng.u32(5..25), heat: 0.5 });
        }
        for (entity, burning, position) in world.view_mut::<(Entity, &mut Burning, &mut Position)>() {
            position.0[1] += burning.heat;
            burning.frames -= 1;
            if burning.frames == 0 {
                ended.push(entity);
            }
        }
        ended.drain(..).filter_map(|entity| world.remove::<Burning>(entity)).count() as u32
    }
}

#[derive(Clone)]
pub struct Selected;

/// A selection of units that changes a little each frame, and is drawn.
pub fn selection<R: Game<Selected>>(world: &mut R) -> impl FnMut(&mut R) -> u32 + use<R> {
    let mut scene = Scene::new(world, 7_000, 200, Selected);
    move |world| {
        for _ in 0..20 {
            let (at, next) = (scene.rng.usize(..scene.holders.len()), scene.any_entity());
            world.remove::<Selected>(scene.holders[at]);
            world.add(next, Selected);
            scene.holders[at] = next;
        }
        world.view::<&Position>().with::<Selected>().iter().fold(0, |sum, position| sum ^ position.0[0].to_bits())
    }
}

#[derive(Clone)]
pub struct Bullet([f32; 4]);

/// Short-lived entities, the oldest of which make way for new ones.
pub fn bullets<R: Game<Bullet>>(world: &mut R) -> impl FnMut(&mut R) -> u32 + use<R> {
    let mut flying = VecDeque::from(Scene::new(world, 5_500, 4_500, Bullet([1.0; 4])).holders);
    move |world| {
        flying.drain(..120).for_each(|bullet| _ = world.destroy(bullet));
        flying.extend((0..120).map(|_| world.spawn((Position([0.0; 3]), Bullet([2.0; 4])))));
        world.view_mut::<(&mut Position, &Bullet)>().each(|(position, bullet)| position.0[0] += bullet.0[0]);
        world.get::<Position>(flying[0]).map_or(0, |position| position.0[0] as u32)
    }
}

#[derive(Clone, Default)]
pub struct Damage(u64);

/// A component that lasts one frame: added up, applied, and cleared.
pub fn damage<R: Game<Damage>>(world: &mut R) -> impl FnMut(&mut R) -> u32 + use<R> {
    let mut scene = Scene::new(world, 15_000, 0, Damage(0));
    move |world| {
        (0..500).for_each(|hit| world.get_or_default::<Damage>(scene.any_entity()).0 += hit);
        world.view_mut::<(&mut Position, &Damage)>().each(|(position, damage)| position.0[2] -= damage.0 as f32);
        let struck = world.count::<Damage>();
        world.remove_all::<Damage>();
        struck as u32
    }
}

#[derive(Clone)]
pub struct Body([u32; 32]);

/// Rollback netcode: a snapshot in every frame.
pub fn rollback<R: Game<Body>>(world: &mut R) -> impl FnMut(&mut R) -> u32 + use<R> {
    Scene::new(world, 4_000, 600, Body([0; 32]));
    let mut snapshot = world.snapshot();
    move |world| {
        world.snapshot_into(&mut snapshot);
        world.view_mut::<&mut Body>().into_iter().fold(0, |sum, body| {
            body.0[0] = body.0[0].wrapping_add(3);
            sum.wrapping_add(body.0[0])
        })
    }
}

#[derive(Clone)]
pub struct Mood(u16);

/// A tiny game that does a little of everything.
pub fn roguelike<R: Game<Mood>>(world: &mut R) -> impl FnMut(&mut R) -> u32 + use<R> {
    let mut scene = Scene::new(world, 250, 60, Mood(1));
    move |world| {
        let monster = scene.any_holder();
        let mood = world.remove::<Mood>(monster).map_or(0, |mood| mood.0);
        world.add(monster, Mood(mood.wrapping_mul(3)));
        world.view_mut::<(&mut Mood, &Position)>().each(|(mood, at)| mood.0 ^= u16::from(at.0[0] > 0.5));
        (0..30).filter_map(|_| world.get::<Mood>(scene.any_entity())).map(|mood| u32::from(mood.0)).sum()
    }
}
