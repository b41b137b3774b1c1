//! shipyard: views borrowed once for each system.

use shipyard::{AddComponent, EntitiesViewMut, EntityId, Get, IntoIter, Remove, World};
use work::frames::Script;
use work::frames::arena::{Goal, Pose, Prey, Recruits, sight};
use work::frames::effects::Changes;
use work::frames::rebound::bounce;
use work::frames::swarm::{Aim, Birth, Births, Life, age, home};
use work::*;

use crate::shipyard::{C, read, write};

macro_rules! spawn {
    ($world:ident, $Kind:ident, [$($value:ident),*]) => { $world.add_entity(($(C($value),)*)) };
}

macro_rules! system {
    ($world:ident, $rule:ident, $Written:ty, []) => {
        move |world: &mut World| (&mut write::<$Written>(world)).iter().for_each(|written| $rule(&mut written.0))
    };
    ($world:ident, $rule:ident, $Written:ty, [$($read:ident: $Read:ty),*]) => {
        move |world: &mut World| {
            (&mut write::<$Written>(world), $(&read::<$Read>(world)),*)
                .iter()
                .for_each(|(written, $($read),*)| $rule(&mut written.0, $(&$read.0),*));
        }
    };
}

pub fn cases(script: Script) -> Vec<Case> {
    let world = World::new();
    let game = match script {
        Script::Town(count) => town!(count, world, spawn, system),
        Script::Swarm(tide) => swarm!(tide, world, system, steer_shots, expire(), give_birth),
        Script::Effects => effects!(world, spawn, system, change),
        Script::Arena => arena!(world, system, track, expire(), recruit),
        Script::Rebound(count) => rebound!(count, world, spawn, system, bounce_all),
        Script::Battle(_) => return Vec::new(),
    };
    vec![game.case(script)]
}

fn steer_shots(world: &mut World) {
    let (mut velocities, positions, aims) = (write(world), read(world), read::<Aim<EntityId>>(world));
    (&mut velocities, &positions, &aims).iter().for_each(|(velocity, position, C(aim))| {
        if let Ok(target) = positions.get(aim.0) {
            home(&mut velocity.0, &position.0, &target.0);
        }
    });
}

fn expire() -> impl FnMut(&mut World) {
    let mut over = Vec::new();
    move |world| {
        (&mut write::<Life>(world)).iter().with_id().for_each(|(entity, life)| {
            if age(&mut life.0) {
                over.push(entity);
            }
        });
        over.drain(..).for_each(|entity| _ = world.delete_entity(entity));
    }
}

fn give_birth(world: &mut World, births: &mut Births<EntityId>) {
    let mut entities = world.borrow::<EntitiesViewMut>().expect("nothing else borrows them");
    let (mut p, mut v, mut l) = (write(world), write(world), write(world));
    let (mut healths, mut aims, mut tints, mut weights) = (write(world), write(world), write(world), write(world));
    births.each(|birth| match birth {
        Birth::Enemy((a, b, c, d)) => {
            entities.add_entity((&mut p, &mut v, &mut l, &mut healths), (C(a), C(b), C(c), C(d)))
        }
        Birth::Shot((a, b, c, d)) => entities.add_entity((&mut p, &mut v, &mut l, &mut aims), (C(a), C(b), C(c), C(d))),
        Birth::Particle((a, b, c, d, e)) => {
            entities.add_entity((&mut p, &mut v, &mut l, &mut tints, &mut weights), (C(a), C(b), C(c), C(d), C(e)))
        }
    });
}

fn change<T: Copy + Send + Sync + 'static>(world: &mut World, changes: &Changes<EntityId>, status: T) {
    let mut statuses = write::<T>(world);
    changes.losses.iter().for_each(|&unit| _ = statuses.remove(unit));
    changes.gains.iter().for_each(|&unit| statuses.add_component_unchecked(unit, C(status)));
}

fn track(world: &mut World) {
    let (mut goals, preys, targets) = (write::<Goal>(world), read::<Prey<EntityId>>(world), read::<Pose>(world));
    (&mut goals, &preys).iter().for_each(|(goal, C(prey))| {
        sight(&mut goal.0, prey.0.and_then(|prey| targets.get(prey).ok()).map(|pose| pose.0.translation));
    });
}

fn recruit(world: &mut World, recruits: &mut Recruits<EntityId>) {
    let mut entities = world.borrow::<EntitiesViewMut>().expect("nothing else borrows them");
    let (mut poses, mut paces, mut goals) = (write(world), write(world), write(world));
    let (mut minds, mut lives, mut preys) = (write(world), write(world), write(world));
    recruits.each(|(a, b, c, d, e, f)| {
        let storages = (&mut poses, &mut paces, &mut goals, &mut minds, &mut lives, &mut preys);
        entities.add_entity(storages, (C(a), C(b), C(c), C(d), C(e), C(f)))
    });
}

fn bounce_all(world: &mut World) {
    let (mut positions, mut velocities, healths) =
        (write::<Position>(world), write::<Velocity>(world), read::<Health>(world));
    (&mut positions, &mut velocities, &healths).iter().for_each(|(p, v, h)| bounce(&mut p.0, &mut v.0, &h.0));
}
