//! gecs: an archetype for each kind, and typed handles. It cannot add a status.

#![allow(clippy::all, unused_mut, reason = "the lints fire in the code that gecs generates")]

use gecs::prelude::*;
use work::frames::Script;
use work::*;

pub fn cases(script: Script) -> Vec<Case> {
    match script {
        Script::Town(count) => vec![town::game(count).case(script)],
        Script::Swarm(tide) => vec![swarm::game(tide).case(script)],
        Script::Arena => vec![arena::game().case(script)],
        Script::Rebound(count) => vec![rebound::game(count).case(script)],
        Script::Effects | Script::Battle(_) => Vec::new(),
    }
}

/// Defines `system!` beside a world's own `ecs_iter!`.
macro_rules! systems_of {
    ($World:ident, $d:tt) => {
        macro_rules! system {
            ($d world:ident, $d rule:ident, $d Written:ident, [$d($d read:ident: $d Read:ident),*]) => {
                move |world: &mut $World| {
                    ecs_iter!(world, |written: &mut $d Written $d(, $d read: &$d Read)*| $d rule(written, $d($d read),*));
                }
            };
        }
    };
}

mod town {
    use work::frames::Game;
    use work::frames::town::*;

    use super::*;

    ecs_world! {
        ecs_name!(Town);
        ecs_archetype!(Rock, dyn, Position, Sprite);
        ecs_archetype!(Tree, dyn, Position, Sprite, Growth);
        ecs_archetype!(Lamp, dyn, Position, Sprite, Glow);
        ecs_archetype!(House, dyn, Position, Sprite, Health, Purse, Wage);
        ecs_archetype!(Citizen, dyn, Position, Velocity, Sprite, Animation, Health, Hunger, Purse, Wage);
        ecs_archetype!(Guard, dyn, Position, Velocity, Sprite, Animation, Health, Purse, Wage);
        ecs_archetype!(Animal, dyn, Position, Velocity, Sprite, Animation, Health, Hunger);
        ecs_archetype!(Cart, dyn, Position, Velocity, Sprite, Fuel);
    }

    systems_of!(Town, $);

    macro_rules! spawn {
        ($world:ident, $Kind:ident, [$($value:ident),*]) => { $world.create::<$Kind>(($($value,)*)) };
    }

    pub fn game(count: usize) -> Game<Town> {
        work::town!(count, Town::default(), spawn, system)
    }
}

mod swarm {
    use work::frames::Game;
    use work::frames::swarm::{Aim, Birth, Births, Life, Tide, Tint, Weight, age, home};

    use super::*;

    /// Only an enemy's handle is kept.
    type Handle = Option<Entity<Enemy>>;
    pub type Quarry = Aim<Handle>;

    ecs_world! {
        ecs_name!(Swarm);
        ecs_archetype!(Enemy, dyn, Position, Velocity, Life, Health);
        ecs_archetype!(Shot, dyn, Position, Velocity, Life, Quarry);
        ecs_archetype!(Particle, dyn, Position, Velocity, Life, Tint, Weight);
    }

    systems_of!(Swarm, $);

    pub fn game(tide: Tide) -> Game<Swarm> {
        let world = Swarm::default();
        work::swarm!(tide, world, system, steer_shots, expire(), give_birth)
    }

    fn steer_shots(Swarm { shot, enemy, .. }: &mut Swarm) {
        let shots = shot.get_all_slices_mut();
        for ((velocity, position), aim) in shots.velocity.iter_mut().zip(&*shots.position).zip(&*shots.quarry) {
            if let Some(target) = aim.0.and_then(|target| enemy.view(target)) {
                home(velocity, position, target.position);
            }
        }
    }

    fn expire() -> impl FnMut(&mut Swarm) {
        let (mut enemies, mut shots, mut particles) = (Vec::new(), Vec::new(), Vec::new());
        macro_rules! expire {
            ($archetype:expr, $over:ident) => {
                let columns = $archetype.get_all_slices_mut();
                for (life, entity) in columns.life.iter_mut().zip(columns.entity) {
                    if age(life) {
                        $over.push(*entity);
                    }
                }
                $over.drain(..).for_each(|entity| _ = $archetype.destroy(entity));
            };
        }
        move |world| {
            expire!(world.enemy, enemies);
            expire!(world.shot, shots);
            expire!(world.particle, particles);
        }
    }

    fn give_birth(world: &mut Swarm, births: &mut Births<Handle>) {
        births.each(|birth| {
            match birth {
                Birth::Enemy(enemy) => return Some(world.enemy.create(enemy)),
                Birth::Shot(shot) => _ = world.shot.create(shot),
                Birth::Particle(particle) => _ = world.particle.create(particle),
            }
            None
        });
    }
}

mod arena {
    use work::frames::Game;
    use work::frames::arena::{Goal, Mind, Pace, Pose, Prey, Recruits, sight};
    use work::frames::swarm::{Life, age};

    use super::*;

    pub type Quarry = Prey<Entity<Fighter>>;

    ecs_world! {
        ecs_name!(Arena);
        ecs_archetype!(Fighter, dyn, Pose, Pace, Goal, Mind, Life, Quarry);
    }

    systems_of!(Arena, $);

    pub fn game() -> Game<Arena> {
        let world = Arena::default();
        work::arena!(world, system, track, expire(), recruit)
    }

    fn track(Arena { fighter, .. }: &mut Arena) {
        let (poses, preys) = (fighter.borrow_slice::<Pose>(), fighter.borrow_slice::<Quarry>());
        for (goal, prey) in fighter.borrow_slice_mut::<Goal>().iter_mut().zip(&*preys) {
            sight(goal, prey.0.and_then(|prey| fighter.resolve(prey)).map(|row| poses[row].translation));
        }
    }

    fn expire() -> impl FnMut(&mut Arena) {
        let mut over = Vec::new();
        move |Arena { fighter, .. }| {
            let columns = fighter.get_all_slices_mut();
            for (life, entity) in columns.life.iter_mut().zip(columns.entity) {
                if age(life) {
                    over.push(*entity);
                }
            }
            over.drain(..).for_each(|entity| _ = fighter.destroy(entity));
        }
    }

    fn recruit(world: &mut Arena, recruits: &mut Recruits<Entity<Fighter>>) {
        recruits.each(|agent| world.fighter.create(agent));
    }
}

mod rebound {
    use work::frames::Game;
    use work::frames::rebound::bounce;

    use super::*;

    ecs_world! {
        ecs_name!(Bodies);
        ecs_archetype!(Body, dyn, Position, Velocity, Health);
    }

    systems_of!(Bodies, $);

    macro_rules! spawn {
        ($world:ident, $Kind:ident, [$($value:ident),*]) => { $world.create::<$Kind>(($($value,)*)) };
    }

    pub fn game(count: usize) -> Game<Bodies> {
        let pass = |world: &mut Bodies| {
            ecs_iter!(world, |p: &mut Position, v: &mut Velocity, h: &Health| bounce(p, v, h));
        };
        work::rebound!(count, Bodies::default(), spawn, system, pass)
    }
}
