//! hecs: every query either prepared or direct.

use hecs::{Component, Entity, PreparedQuery, World};
use work::frames::Script;
use work::frames::arena::{Goal, Pose, Prey, Recruits, sight};
use work::frames::effects::Changes;
use work::frames::rebound::bounce;
use work::frames::swarm::{Aim, Birth, Births, Life, age, home};
use work::*;

macro_rules! spawn {
    ($world:ident, $Kind:ident, [$($value:ident),*]) => { $world.spawn(($($value,)*)) };
}

macro_rules! direct {
    ($world:ident, $rule:ident, $Written:ty, [$($read:ident: $Read:ty),*]) => {
        move |world: &mut World| {
            let query = world.query_mut::<(&mut $Written, $(&$Read),*)>();
            query.into_iter().for_each(|(written, $($read),*)| $rule(written, $($read),*));
        }
    };
}

macro_rules! prepared {
    ($world:ident, $rule:ident, $Written:ty, [$($read:ident: $Read:ty),*]) => {{
        let mut query = PreparedQuery::<(&mut $Written, $(&$Read),*)>::new();
        move |world: &mut World| query.query_mut(world).for_each(|(written, $($read),*)| $rule(written, $($read),*))
    }};
}

#[allow(unused_mut, reason = "a query is prepared without the world")]
pub fn cases(script: Script) -> Vec<Case> {
    macro_rules! game {
        ($system:ident) => {{
            let world = World::new();
            match script {
                Script::Town(count) => town!(count, world, spawn, $system),
                Script::Swarm(tide) => swarm!(tide, world, $system, steer_shots, expire(), give_birth),
                Script::Effects => effects!(world, spawn, $system, change),
                Script::Arena => arena!(world, $system, track, expire(), recruit),
                Script::Rebound(count) => rebound!(count, world, spawn, $system, bounce_all),
                Script::Battle(ships) => return vec![super::hecs_battle::game(ships).case(script)],
            }
        }};
    }
    vec![game!(direct).case(script), game!(prepared).case(script).named("prepared")]
}

fn steer_shots(world: &mut World) {
    let targets = world.view::<&Position>();
    world.query::<(&mut Velocity, &Position, &Aim<Entity>)>().iter().for_each(|(velocity, position, aim)| {
        if let Some(target) = targets.get(aim.0) {
            home(velocity, position, target);
        }
    });
}

fn expire() -> impl FnMut(&mut World) {
    let mut over = Vec::new();
    move |world| {
        world.query_mut::<(Entity, &mut Life)>().into_iter().for_each(|(entity, life)| {
            if age(life) {
                over.push(entity);
            }
        });
        over.drain(..).for_each(|entity| _ = world.despawn(entity));
    }
}

fn give_birth(world: &mut World, births: &mut Births<Entity>) {
    births.each(|birth| match birth {
        Birth::Enemy(enemy) => world.spawn(enemy),
        Birth::Shot(shot) => world.spawn(shot),
        Birth::Particle(particle) => world.spawn(particle),
    });
}

fn change<T: Component + Copy>(world: &mut World, changes: &Changes<Entity>, status: T) {
    changes.losses.iter().for_each(|&unit| _ = world.remove_one::<T>(unit));
    changes.gains.iter().for_each(|&unit| _ = world.insert_one(unit, status));
}

fn track(world: &mut World) {
    let targets = world.view::<&Pose>();
    world.query::<(&mut Goal, &Prey<Entity>)>().iter().for_each(|(goal, prey)| {
        sight(goal, prey.0.and_then(|prey| targets.get(prey)).map(|pose| pose.translation));
    });
}

fn recruit(world: &mut World, recruits: &mut Recruits<Entity>) {
    recruits.each(|agent| world.spawn(agent));
}

fn bounce_all(world: &mut World) {
    world.query_mut::<(&mut Position, &mut Velocity, &Health)>().into_iter().for_each(|(p, v, h)| bounce(p, v, h));
}
