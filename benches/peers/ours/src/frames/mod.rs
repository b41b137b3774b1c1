//! The whole frames, under each placement.

mod battle;

use bytemuck::Pod;
use ecs_registry::Restorable;
use ecs_registry::prelude::*;
use work::frames::effects::{Burning, Changes, Dazed, Mending, Pushed};
use work::frames::swarm::{Aim, Birth, Births, Life, Tint, Weight, age, home};
use work::frames::town::{Animation, Fuel, Glow, Growth, Hunger, Purse, Sprite, Wage};
use work::frames::{Game, Script};
use work::*;

macro_rules! spawn {
    ($world:ident, $Kind:ident, [$($value:ident),*]) => { $world.spawn(($($value,)*)) };
}

macro_rules! system {
    ($world:ident, $rule:ident, $Written:ty, [$($read:ident: $Read:ty),*]) => {
        move |world: &mut World| {
            world.view_mut::<(&mut $Written, $(&$Read),*)>().each(|(written, $($read),*)| $rule(written, $($read),*));
        }
    };
}

macro_rules! games {
    ($module:ident, $placement:ident) => {
        mod $module {
            use super::*;

            registry! {
                pub struct Town {
                    capacity: 1 << 20,
                    placement: $placement,
                    components: {
                        Position: Dense, Velocity: Dense, Sprite: Dense, Animation: Dense, Health: Dense, Hunger: Dense,
                        Purse: Dense, Wage: Dense, Growth: Dense, Glow: Dense, Fuel: Dense,
                    },
                }
            }

            registry! {
                pub struct Swarm {
                    capacity: 1 << 20,
                    placement: $placement,
                    components: {
                        Position: Dense, Velocity: Dense, Life: Dense, Health: Dense, Quarry = Aim<Entity>: Dense,
                        Tint: Dense, Weight: Dense,
                    },
                }
            }

            registry! {
                pub struct Effects {
                    capacity: 1 << 20,
                    placement: $placement,
                    components: {
                        Position: Dense, Velocity: Dense, Sprite: Dense, Health: Dense,
                        Burning: Dense, Mending: Dense, Pushed: Dense, Dazed: Dense,
                    },
                }
            }

            pub fn case(script: Script, task: impl Task) -> Case {
                let case = match script {
                    Script::Town(count) => task.case(script, move || {
                        type World = Town;
                        town!(count, World::new(), spawn, system)
                    }),
                    Script::Swarm(tide) => task.case(script, move || {
                        type World = Swarm;
                        let world = World::new();
                        swarm!(tide, world, system, steer_shots, expire(), give_birth)
                    }),
                    Script::Effects => task.case(script, || {
                        type World = Effects;
                        effects!(World::new(), spawn, system, change)
                    }),
                    Script::Battle(ships) => battle::$module::game(ships).case(script),
                };
                case.named(stringify!($placement))
            }
        }
    };
}

games!(lowest, Lowest);
games!(by_kind, ByKind);

pub fn play(script: Script) -> Vec<Case> {
    vec![by_kind::case(script, Play), lowest::case(script, Play)]
}

pub fn hold(script: Script) -> Vec<Case> {
    vec![by_kind::case(script, Hold), lowest::case(script, Hold).baseline()]
}

pub fn snapshot(script: Script) -> Vec<Case> {
    vec![by_kind::case(script, TakeSnapshot), lowest::case(script, TakeSnapshot).baseline()]
}

/// What a row does with a game.
trait Task {
    fn case<R: Restorable + Default>(self, script: Script, game: impl Fn() -> Game<R> + 'static) -> Case;
}

struct Play;
struct Hold;
struct TakeSnapshot;

impl Task for Play {
    fn case<R: Restorable + Default>(self, script: Script, game: impl Fn() -> Game<R> + 'static) -> Case {
        game().case(script)
    }
}

impl Task for Hold {
    fn case<R: Restorable + Default>(self, script: Script, game: impl Fn() -> Game<R> + 'static) -> Case {
        Case::building(move || game().aged(script), |game| (game.digest)(&mut game.world))
    }
}

impl Task for TakeSnapshot {
    fn case<R: Restorable + Default>(self, script: Script, game: impl Fn() -> Game<R> + 'static) -> Case {
        let Game { world, digest, .. } = game().aged(script);
        let restored = move |snapshot: &mut Snapshot<R>| {
            let mut world = R::default();
            world.restore(snapshot);
            digest(&mut world)
        };
        Case::new(R::default().snapshot(), move |snapshot| world.snapshot_into(snapshot), restored)
    }
}

fn steer_shots<R: Has<Velocity> + Has<Position> + Has<Aim<Entity>>>(world: &mut R) {
    world.run(|mut shots: View<R, (&mut Velocity, &Position, &Aim<Entity>)>, targets: View<R, &Position>| {
        shots.each(|(velocity, position, aim)| {
            if let Some(target) = targets.get(aim.0) {
                home(velocity, position, target);
            }
        });
    });
}

fn expire<R: Has<Life>>() -> impl FnMut(&mut R) {
    let mut over = Vec::new();
    move |world| {
        world.view_mut::<(Entity, &mut Life)>().each(|(entity, life)| {
            if age(life) {
                over.push(entity);
            }
        });
        over.drain(..).for_each(|entity| _ = world.destroy(entity));
    }
}

fn give_birth<R>(world: &mut R, births: &mut Births<Entity>)
where
    R: Has<Position> + Has<Velocity> + Has<Life> + Has<Health> + Has<Aim<Entity>> + Has<Tint> + Has<Weight>,
{
    births.each(|birth| match birth {
        Birth::Enemy(enemy) => world.spawn(enemy),
        Birth::Shot(shot) => world.spawn(shot),
        Birth::Particle(particle) => world.spawn(particle),
    });
}

fn change<R: Has<T>, T: Pod>(world: &mut R, changes: &Changes<Entity>, status: T) {
    changes.losses.iter().for_each(|&unit| _ = world.remove::<T>(unit));
    changes.gains.iter().for_each(|&unit| _ = world.add(unit, status));
}
