//! The whole frames. Their small, hot components take the strategy that a module is made with.

mod battle;

use bytemuck::Pod;
use ecs_registry::Restorable;
use ecs_registry::prelude::*;
use work::frames::arena::{Goal, Mind, Pace, Pose, Prey, Recruits, sight};
use work::frames::effects::{Burning, Changes, Dazed, Mending, Pushed};
use work::frames::rebound::bounce;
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
    ($module:ident, $placement:ident, $Hot:ident) => {
        mod $module {
            use super::*;

            registry! {
                pub struct Town {
                    capacity: 1 << 20,
                    placement: $placement,
                    components: {
                        Position: $Hot, Velocity: $Hot, Sprite: $Hot, Animation: Dense, Health: Dense, Hunger: Dense,
                        Purse: Dense, Wage: Dense, Growth: $Hot, Glow: Dense, Fuel: Dense,
                    },
                }
            }

            registry! {
                pub struct Swarm {
                    capacity: 1 << 20,
                    placement: $placement,
                    components: {
                        Position: $Hot, Velocity: $Hot, Life: Dense, Health: Dense, Quarry = Aim<Entity>: Dense,
                        Tint: $Hot, Weight: Dense,
                    },
                }
            }

            registry! {
                pub struct Effects {
                    capacity: 1 << 20,
                    placement: $placement,
                    components: {
                        Position: $Hot, Velocity: $Hot, Sprite: Dense, Health: Dense,
                        Burning: Dense, Mending: Dense, Pushed: Dense, Dazed: Dense,
                    },
                }
            }

            registry! {
                pub struct Arena {
                    capacity: 1 << 20,
                    placement: $placement,
                    components: {
                        Pose: $Hot, Pace: $Hot, Goal: $Hot, Mind: $Hot, Life: Dense, Quarry = Prey<Entity>: Dense,
                    },
                }
            }

            pub fn case(script: Script, task: impl Task) -> Case {
                match script {
                    Script::Town(count) => task.case(script, move || {
                        type World = Town;
                        town!(count, World::new(), spawn, system)
                    }),
                    Script::Swarm(tide) => task.case(script, move || {
                        type World = Swarm;
                        let world = World::new();
                        swarm!(tide, world, system, steer_shots, expire, give_birth)
                    }),
                    Script::Effects => task.case(script, || {
                        type World = Effects;
                        effects!(World::new(), spawn, system, change)
                    }),
                    Script::Arena => task.case(script, || {
                        type World = Arena;
                        let world = World::new();
                        arena!(world, system, track, expire, recruit)
                    }),
                    Script::Rebound(count) => task.case(script, move || {
                        type World = Effects;
                        rebound!(count, World::new(), spawn, system, bounce_all)
                    }),
                    Script::Battle(ships) => battle::$module::game(ships).case(script),
                }
            }
        }
    };
}

games!(lowest, Lowest, Dense);
games!(dense, ByKind, Dense);
games!(split, ByKind, Split);

pub fn play(script: Script) -> Vec<Case> {
    vec![dense::case(script, Play).named("Dense"), split::case(script, Play).named("Split")]
}

pub fn hold(script: Script) -> Vec<Case> {
    vec![
        dense::case(script, Hold).named("ByKind"),
        split::case(script, Hold).named("Split"),
        lowest::case(script, Hold).named("Lowest").baseline(),
    ]
}

pub fn snapshot(script: Script) -> Vec<Case> {
    vec![
        dense::case(script, TakeSnapshot).named("ByKind"),
        split::case(script, TakeSnapshot).named("Split"),
        lowest::case(script, TakeSnapshot).named("Lowest").baseline(),
    ]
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
    world.run(|mut shots: View<R, (&mut Velocity, &Position, &Aim<Entity>)>, targets: View<R, Val<Position>>| {
        shots.each(|(velocity, position, aim)| {
            if let Some(target) = targets.get(aim.0) {
                home(velocity, position, &target);
            }
        });
    });
}

fn expire<R: Has<Life>>(world: &mut R) {
    world.retain::<&mut Life>(|life| !age(life));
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

fn track<R: Has<Goal> + Has<Pose> + Has<Prey<Entity>>>(world: &mut R) {
    world.run(|mut hunters: View<R, (&mut Goal, &Prey<Entity>)>, targets: View<R, Val<Pose>>| {
        hunters
            .each(|(goal, prey)| sight(goal, prey.0.and_then(|prey| targets.get(prey)).map(|pose| pose.translation)));
    });
}

fn recruit<R>(world: &mut R, recruits: &mut Recruits<Entity>)
where
    R: Has<Pose> + Has<Pace> + Has<Goal> + Has<Mind> + Has<Life> + Has<Prey<Entity>>,
{
    recruits.each(|agent| world.spawn(agent));
}

fn bounce_all<R: Has<Position> + Has<Velocity> + Has<Health>>(world: &mut R) {
    world.view_mut::<(&mut Position, &mut Velocity, &Health)>().each(|(p, v, health)| bounce(p, v, health));
}
