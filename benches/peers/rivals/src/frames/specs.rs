//! specs: `VecStorage`, fetched once for each system.

use specs::prelude::*;
use work::frames::Script;
use work::frames::arena::{Goal, Pose, Prey, Recruits, sight};
use work::frames::effects::Changes;
use work::frames::rebound::bounce;
use work::frames::swarm::{Aim, Birth, Births, Life, age, home};
use work::*;

use crate::specs::{C, read, write};

macro_rules! spawn {
    ($world:ident, $Kind:ident, [$($value:ident),*]) => {{
        $(register(&mut $world, &$value);)*
        $world.create_entity()$(.with(C($value)))*.build()
    }};
}

macro_rules! system {
    ($world:ident, $rule:ident, $Written:ty, [$($read:ident: $Read:ty),*]) => {{
        $world.register::<C<$Written>>();
        $($world.register::<C<$Read>>();)*
        move |world: &mut World| {
            (&mut write::<$Written>(world), $(&read::<$Read>(world)),*)
                .join()
                .for_each(|(written, $($read),*)| $rule(&mut written.0, $(&$read.0),*));
        }
    }};
}

pub fn cases(script: Script) -> Vec<Case> {
    let mut world = World::new();
    let game = match script {
        Script::Town(count) => town!(count, world, spawn, system),
        Script::Swarm(tide) => {
            world.register::<C<Life>>();
            world.register::<C<Aim<Entity>>>();
            swarm!(tide, world, system, steer_shots, expire(), give_birth)
        }
        Script::Effects => effects!(world, spawn, system, change),
        Script::Arena => {
            world.register::<C<Life>>();
            world.register::<C<Prey<Entity>>>();
            arena!(world, system, track, expire(), recruit)
        }
        Script::Rebound(count) => rebound!(count, world, spawn, system, bounce_all),
        Script::Battle(_) => return Vec::new(),
    };
    vec![game.case(script)]
}

fn register<T: Send + Sync + 'static>(world: &mut World, _: &T) {
    if !world.has_value::<specs::storage::MaskedStorage<C<T>>>() {
        world.register::<C<T>>();
    }
}

fn steer_shots(world: &mut World) {
    let (mut velocities, positions, aims) = (write(world), read(world), read::<Aim<Entity>>(world));
    (&mut velocities, &positions, &aims).join().for_each(|(velocity, position, C(aim))| {
        if let Some(target) = positions.get(aim.0) {
            home(&mut velocity.0, &position.0, &target.0);
        }
    });
}

fn expire() -> impl FnMut(&mut World) {
    let mut over = Vec::new();
    move |world| {
        (&world.entities(), &mut write::<Life>(world)).join().for_each(|(entity, life)| {
            if age(&mut life.0) {
                over.push(entity);
            }
        });
        _ = world.delete_entities(&over);
        over.clear();
    }
}

fn give_birth(world: &mut World, births: &mut Births<Entity>) {
    let entities = world.entities();
    let (mut p, mut v, mut l) = (write(world), write(world), write(world));
    let (mut healths, mut aims, mut tints, mut weights) = (write(world), write(world), write(world), write(world));
    births.each(|birth| {
        let entity = entities.create();
        macro_rules! equip {
            ($($storage:ident: $value:ident),*) => {{ $(_ = $storage.insert(entity, C($value));)* }};
        }
        match birth {
            Birth::Enemy((a, b, c, d)) => equip!(p: a, v: b, l: c, healths: d),
            Birth::Shot((a, b, c, d)) => equip!(p: a, v: b, l: c, aims: d),
            Birth::Particle((a, b, c, d, e)) => equip!(p: a, v: b, l: c, tints: d, weights: e),
        }
        entity
    });
}

fn change<T: Copy + Send + Sync + 'static>(world: &mut World, changes: &Changes<Entity>, status: T) {
    let mut statuses = write::<T>(world);
    changes.losses.iter().for_each(|&unit| _ = statuses.remove(unit));
    changes.gains.iter().for_each(|&unit| _ = statuses.insert(unit, C(status)));
}

fn track(world: &mut World) {
    let (mut goals, preys, targets) = (write::<Goal>(world), read::<Prey<Entity>>(world), read::<Pose>(world));
    (&mut goals, &preys).join().for_each(|(goal, C(prey))| {
        sight(&mut goal.0, prey.0.and_then(|prey| targets.get(prey)).map(|pose| pose.0.translation));
    });
}

fn recruit(world: &mut World, recruits: &mut Recruits<Entity>) {
    let entities = world.entities();
    let (mut poses, mut paces, mut goals) = (write(world), write(world), write(world));
    let (mut minds, mut lives, mut preys) = (write(world), write(world), write(world));
    recruits.each(|(a, b, c, d, e, f)| {
        let entity = entities.create();
        _ = (poses.insert(entity, C(a)), paces.insert(entity, C(b)), goals.insert(entity, C(c)));
        _ = (minds.insert(entity, C(d)), lives.insert(entity, C(e)), preys.insert(entity, C(f)));
        entity
    });
}

fn bounce_all(world: &mut World) {
    let (mut positions, mut velocities, healths) = (write(world), write(world), read(world));
    (&mut positions, &mut velocities, &healths).join().for_each(|(p, v, h)| bounce(&mut p.0, &mut v.0, &h.0));
}
