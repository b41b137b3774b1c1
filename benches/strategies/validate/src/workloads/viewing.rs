//! Games that mostly run views.

use super::{Game, Position, Scene};

#[derive(Clone)]
pub struct Motion {
    velocity: [f32; 3],
    pull: [f32; 3],
}

/// Nearly every entity moves.
pub fn particles<R: Game<Motion>>(world: &mut R) -> impl FnMut(&mut R) -> u32 + use<R> {
    let mut scene = Scene::new(world, 48_000, 47_500, Motion { velocity: [0.0; 3], pull: [0.0, -0.01, 0.0] });
    move |world| {
        world.view_mut::<(&mut Position, &mut Motion)>().each(|(position, motion)| {
            for axis in 0..3 {
                motion.velocity[axis] += motion.pull[axis];
                position.0[axis] += motion.velocity[axis];
            }
        });
        world.get::<Position>(scene.any_holder()).map_or(0, |position| position.0[1].to_bits())
    }
}

#[derive(Clone)]
pub struct Player([u32; 12]);

/// Three players in a large world, whom several systems look for.
pub fn players<R: Game<Player>>(world: &mut R) -> impl FnMut(&mut R) -> u32 + use<R> {
    Scene::new(world, 180_000, 3, Player([0; 12]));
    |world| {
        let mut sum = 0;
        for system in 0..4 {
            for (player, position) in world.view_mut::<(&mut Player, &Position)>() {
                player.0[system] = player.0[system].wrapping_add(position.0[0].to_bits());
                sum ^= player.0[system];
            }
        }
        sum
    }
}

#[derive(Clone)]
pub struct Light([f32; 8]);

/// Each tile of the screen counts the lights that reach it.
pub fn lights<R: Game<Light>>(world: &mut R) -> impl FnMut(&mut R) -> u32 + use<R> {
    Scene::new(world, 15_000, 40, Light([0.2; 8]));
    |world| {
        let lights = world.view::<(&Light, &Position)>();
        let reaching = |tile: f32| lights.iter().filter(|(light, at)| (at.0[0] - tile).abs() < light.0[7]).count();
        (0..16).map(|tile| reaching(tile as f32 / 16.0) as u32).sum()
    }
}

#[derive(Clone)]
pub struct Asleep;

/// Physics skips the third of the entities that are asleep.
pub fn sleepers<R: Game<Asleep>>(world: &mut R) -> impl FnMut(&mut R) -> u32 + use<R> {
    let mut scene = Scene::new(world, 40_000, 13_000, Asleep);
    move |world| {
        world.view_mut::<&mut Position>().without::<Asleep>().each(|position| position.0[1] -= 0.5);
        world.get::<Position>(scene.any_entity()).map_or(0, |position| position.0[1].to_bits())
    }
}

#[derive(Clone)]
pub struct Shield([u32; 3]);

/// A blast reaches everyone, and a fifth have a shield to take it.
pub fn shields<R: Game<Shield>>(world: &mut R) -> impl FnMut(&mut R) -> u32 + use<R> {
    Scene::new(world, 25_000, 5_000, Shield([9; 3]));
    |world| {
        let mut absorbed = 0;
        world.view_mut::<(&mut Position, Option<&mut Shield>)>().each(|(position, shield)| match shield {
            Some(Shield([charge, ..])) => {
                *charge = charge.wrapping_sub(1);
                absorbed += *charge & 1;
            }
            None => position.0[0] += 1.0,
        });
        absorbed
    }
}

#[derive(Clone)]
pub struct Pose([[f32; 12]; 40]);

/// A few hundred characters with a large value, all of which changes.
pub fn skeletons<R: Game<Pose>>(world: &mut R) -> impl FnMut(&mut R) -> u32 + use<R> {
    Scene::new(world, 12_000, 300, Pose([[0.0; 12]; 40]));
    |world| {
        let mut sum = 0;
        world.view_mut::<(&mut Pose, &Position)>().each(|(pose, position)| {
            pose.0.as_flattened_mut().iter_mut().for_each(|number| *number += position.0[0]);
            sum ^= pose.0[39][0].to_bits();
        });
        sum
    }
}
