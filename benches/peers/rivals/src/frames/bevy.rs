//! bevy_ecs: kept query states with no schedule, contiguous iteration, and change detection bypassed. Statuses are in
//! tables, or in sparse sets.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;
use work::frames::Script;
use work::frames::arena::{Goal, Pose, Prey, Recruits, sight};
use work::frames::effects::Changes;
use work::frames::rebound::bounce;
use work::frames::swarm::{Aim, Birth, Births, Life, age, home};
use work::*;

use crate::bevy::{C, Loose};

macro_rules! spawn {
    ($world:ident, $Kind:ident, [$($value:ident),*]) => { $world.spawn(($(C($value),)*)).id() };
}

macro_rules! contiguous {
    ($world:ident, $rule:ident, $Written:ty, [$($read:ident: $Read:ty),*]) => {{
        let mut query = $world.query::<(&mut C<$Written>, $(&C<$Read>),*)>();
        move |world: &mut World| {
            for (mut written, $($read),*) in query.contiguous_iter_mut(world).expect("all are in tables") {
                columns!($rule, written.bypass_change_detection().iter_mut(), $($read),*);
            }
        }
    }};
}

macro_rules! columns {
    ($rule:ident, $written:expr,) => {
        $written.for_each(|written| $rule(&mut written.0))
    };
    ($rule:ident, $written:expr, $a:ident) => {
        $written.zip($a).for_each(|(written, a)| $rule(&mut written.0, &a.0))
    };
    ($rule:ident, $written:expr, $a:ident, $b:ident) => {
        $written.zip($a).zip($b).for_each(|((written, a), b)| $rule(&mut written.0, &a.0, &b.0))
    };
    ($rule:ident, $written:expr, $a:ident, $b:ident, $c:ident) => {
        $written.zip($a).zip($b).zip($c).for_each(|(((written, a), b), c)| $rule(&mut written.0, &a.0, &b.0, &c.0))
    };
}

/// Whatever a system of `effects` reads is a status, but for the velocity.
macro_rules! loose {
    ($world:ident, $rule:ident, $Written:ty, [$($read:ident: Velocity)?]) => {
        contiguous!($world, $rule, $Written, [$($read: Velocity)?])
    };
    ($world:ident, $rule:ident, $Written:ty, [$read:ident: $Status:ty]) => {{
        let mut query = $world.query::<(&mut C<$Written>, &Loose<$Status>)>();
        move |world: &mut World| {
            let rows = query.iter_mut(world);
            rows.for_each(|(mut written, status)| $rule(&mut written.bypass_change_detection().0, &status.0));
        }
    }};
}

pub fn cases(script: Script) -> Vec<Case> {
    let mut world = World::new();
    match script {
        Script::Town(count) => vec![town!(count, world, spawn, contiguous).case(script)],
        Script::Swarm(tide) => {
            let (steer, expire) = (steer_shots(&mut world), expire(&mut world));
            vec![swarm!(tide, world, contiguous, steer, expire, give_birth).case(script)]
        }
        Script::Effects => vec![
            effects!(world, spawn, contiguous, change_in_tables).case(script).named("tables"),
            effects!(World::new(), spawn, loose, change_in_sets).case(script).named("sparse sets"),
        ],
        Script::Arena => {
            let (track, expire) = (track(&mut world), expire(&mut world));
            vec![arena!(world, contiguous, track, expire, recruit).case(script)]
        }
        Script::Rebound(count) => {
            let pass = bounce_all(&mut world);
            vec![rebound!(count, world, spawn, contiguous, pass).case(script)]
        }
        Script::Battle(_) => Vec::new(),
    }
}

type Shot = (&'static mut C<Velocity>, &'static C<Position>, &'static C<Aim<Entity>>);

fn steer_shots(world: &mut World) -> impl FnMut(&mut World) + use<> {
    let mut params = SystemState::<(Query<Shot>, Query<&C<Position>>)>::new(world);
    move |world| {
        let (mut shots, targets) = params.get_mut(world).expect("queries are always valid");
        shots.iter_mut().for_each(|(mut velocity, position, C(aim))| {
            if let Ok(target) = targets.get(aim.0) {
                home(&mut velocity.bypass_change_detection().0, &position.0, &target.0);
            }
        });
    }
}

fn expire(world: &mut World) -> impl FnMut(&mut World) + use<> {
    let (mut mortals, mut over) = (world.query::<(Entity, &mut C<Life>)>(), Vec::new());
    move |world| {
        mortals.iter_mut(world).for_each(|(entity, mut life)| {
            if age(&mut life.bypass_change_detection().0) {
                over.push(entity);
            }
        });
        over.drain(..).for_each(|entity| _ = world.despawn(entity));
        world.clear_trackers();
    }
}

fn give_birth(world: &mut World, births: &mut Births<Entity>) {
    births.each(|birth| match birth {
        Birth::Enemy((a, b, c, d)) => spawn!(world, Enemy, [a, b, c, d]),
        Birth::Shot((a, b, c, d)) => spawn!(world, Shot, [a, b, c, d]),
        Birth::Particle((a, b, c, d, e)) => spawn!(world, Particle, [a, b, c, d, e]),
    });
}

fn change_in_tables<T: Copy + Send + Sync + 'static>(world: &mut World, changes: &Changes<Entity>, status: T) {
    change(world, changes, || C(status));
}

fn change_in_sets<T: Copy + Send + Sync + 'static>(world: &mut World, changes: &Changes<Entity>, status: T) {
    change(world, changes, || Loose(status));
}

fn change<T: Component>(world: &mut World, changes: &Changes<Entity>, status: impl Fn() -> T) {
    changes.losses.iter().for_each(|&unit| _ = world.entity_mut(unit).remove::<T>());
    changes.gains.iter().for_each(|&unit| _ = world.entity_mut(unit).insert(status()));
    world.clear_trackers();
}

type Hunter = (&'static mut C<Goal>, &'static C<Prey<Entity>>);

fn track(world: &mut World) -> impl FnMut(&mut World) + use<> {
    let mut params = SystemState::<(Query<Hunter>, Query<&C<Pose>>)>::new(world);
    move |world| {
        let (mut hunters, targets) = params.get_mut(world).expect("queries are always valid");
        hunters.iter_mut().for_each(|(mut goal, C(prey))| {
            let target = prey.0.and_then(|prey| targets.get(prey).ok());
            sight(&mut goal.bypass_change_detection().0, target.map(|pose| pose.0.translation));
        });
    }
}

fn recruit(world: &mut World, recruits: &mut Recruits<Entity>) {
    recruits.each(|(a, b, c, d, e, f)| spawn!(world, Agent, [a, b, c, d, e, f]));
}

fn bounce_all(world: &mut World) -> impl FnMut(&mut World) + use<> {
    let mut query = world.query::<(&mut C<Position>, &mut C<Velocity>, &C<Health>)>();
    move |world| {
        for (mut p, mut v, h) in query.contiguous_iter_mut(world).expect("all are in tables") {
            let rows = p.bypass_change_detection().iter_mut().zip(v.bypass_change_detection()).zip(h);
            rows.for_each(|((p, v), h)| bounce(&mut p.0, &mut v.0, &h.0));
        }
    }
}
