//! sparsey: as many groups as can be had together.

use sparsey::component::Component;
use sparsey::{Entity, World};
use work::frames::Script;
use work::frames::arena::{Goal, Mind, Pace, Pose, Prey, Recruits, sight};
use work::frames::effects::{Burning, Changes};
use work::frames::rebound::bounce;
use work::frames::swarm::{Aim, Birth, Births, Life, Tint, Weight, age, home};
use work::frames::town::{Animation, Fuel, Glow, Growth, Hunger, Purse, Sprite, Wage};
use work::*;

macro_rules! spawn {
    ($world:ident, $Kind:ident, [$($value:ident),*]) => { $world.create(($($value,)*)) };
}

macro_rules! system {
    ($world:ident, $rule:ident, $Written:ty, []) => {
        move |world: &mut World| world.for_each::<&mut $Written>(|written| $rule(written))
    };
    ($world:ident, $rule:ident, $Written:ty, [$($read:ident: $Read:ty),*]) => {
        move |world: &mut World| {
            world.for_each::<(&mut $Written, $(&$Read),*)>(|(written, $($read),*)| $rule(written, $($read),*));
        }
    };
}

/// No group of a pose and a pace can be had beside the others, so `travel` asks for the whole group.
macro_rules! agents {
    ($world:ident, $rule:ident, $Written:ty, [$read:ident: Pace]) => {
        move |world: &mut World| {
            world.for_each::<(&mut Pose, &Pace, &Goal, &Mind)>(|(pose, pace, _, _)| $rule(pose, pace));
        }
    };
    ($($others:tt)*) => { system!($($others)*) };
}

pub fn cases(script: Script) -> Vec<Case> {
    let mut layout = World::builder();
    layout.add_group::<(Position, Velocity)>();
    let game = match script {
        Script::Town(count) => {
            layout.add_group::<(Position, Velocity, Fuel)>().add_group::<(Sprite, Animation)>();
            layout.add_group::<(Health, Hunger)>().add_group::<(Purse, Wage)>();
            town!(count, layout.register::<Growth>().register::<Glow>().build(), spawn, system)
        }
        Script::Swarm(tide) => {
            layout.add_group::<(Position, Velocity, Health)>().register::<Aim<Entity>>();
            let world = layout.register::<Life>().register::<Tint>().register::<Weight>().build();
            swarm!(tide, world, system, steer_shots, expire(), give_birth)
        }
        Script::Effects => {
            layout.add_group::<(Health, Burning)>().register::<Sprite>();
            effects!(
                layout.register::<Mending>().register::<Pushed>().register::<Dazed>().build(),
                spawn,
                system,
                change
            )
        }
        Script::Arena => {
            layout
                .add_group::<(Pose, Goal)>()
                .add_group::<(Pose, Goal, Mind)>()
                .add_group::<(Pose, Goal, Mind, Pace)>();
            let world = layout.register::<Life>().register::<Prey<Entity>>().build();
            arena!(world, agents, track, expire(), recruit)
        }
        Script::Rebound(count) => {
            rebound!(count, layout.add_group::<(Position, Velocity, Health)>().build(), spawn, system, bounce_all)
        }
        Script::Battle(_) => return Vec::new(),
    };
    vec![game.case(script)]
}

fn steer_shots(world: &mut World) {
    let targets = world.borrow::<Position>();
    world.for_each::<(&mut Velocity, &Position, &Aim<Entity>)>(|(velocity, position, aim)| {
        if let Some(target) = targets.get(aim.0) {
            home(velocity, position, target);
        }
    });
}

fn expire() -> impl FnMut(&mut World) {
    let mut over = Vec::new();
    move |world| {
        world.for_each::<(Entity, &mut Life)>(|(entity, life)| {
            if age(life) {
                over.push(entity);
            }
        });
        over.drain(..).for_each(|entity| _ = world.destroy(entity));
    }
}

fn give_birth(world: &mut World, births: &mut Births<Entity>) {
    births.each(|birth| match birth {
        Birth::Enemy(enemy) => world.create(enemy),
        Birth::Shot(shot) => world.create(shot),
        Birth::Particle(particle) => world.create(particle),
    });
}

fn change<T: Component + Copy>(world: &mut World, changes: &Changes<Entity>, status: T) {
    changes.losses.iter().for_each(|&unit| world.delete::<(T,)>(unit));
    changes.gains.iter().for_each(|&unit| _ = world.insert(unit, (status,)));
}

fn track(world: &mut World) {
    let targets = world.borrow::<Pose>();
    world.for_each::<(&mut Goal, &Prey<Entity>)>(|(goal, prey)| {
        sight(goal, prey.0.and_then(|prey| targets.get(prey)).map(|pose| pose.translation));
    });
}

fn recruit(world: &mut World, recruits: &mut Recruits<Entity>) {
    recruits.each(|agent| world.create(agent));
}

fn bounce_all(world: &mut World) {
    world.for_each::<(&mut Position, &mut Velocity, &Health)>(|(p, v, h)| bounce(p, v, h));
}
