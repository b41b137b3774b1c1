//! How ships and bullets choose a course and follow it.

use ecs_registry::prelude::*;
use glam::Vec2;

use super::{Arena, Bullet, Engine, Fleet, Grid, Gun, Helm, Position, Ship, Target, Velocity, World};

/// How far a ship sees enemies.
const SIGHT: f32 = 340.0;
/// How near another ship may come before a ship turns away, and how hard it turns.
const PERSONAL_SPACE: f32 = 32.0;
const SEPARATION: f32 = 3.0;
/// How near the edge of the arena a ship starts to turn back.
const MARGIN: f32 = 50.0;

/// Where each ship is, for looking up a `Target`.
pub type Whereabouts<'w> = View<'w, World, Val<Position>, With<Ship>>;

impl Target {
    /// Where the target is, unless it has died.
    pub(super) fn locate(&self, ships: &Whereabouts) -> Option<Vec2> {
        Some(ships.get(self.0?)?.0)
    }
}

impl Engine {
    /// Eases `velocity` towards full speed along `course`.
    fn steer(&self, velocity: &mut Velocity, course: Vec2, dt: f32) {
        velocity.0 = velocity.0.lerp(course.normalize_or_zero() * self.speed, (self.agility * dt).min(1.0));
    }
}

/// Each ship picks the nearest enemy in sight. The search is wide, so the schedule runs it at a lower rate.
pub fn retarget(mut ships: View<World, (&mut Target, &Position, &Fleet), With<Ship>>, grid: Res<Grid>) {
    ships.par_each(|(target, position, fleet)| target.0 = grid.nearest(fleet.enemy(), position.0, SIGHT));
}

type Pilot<'a> = (Entity, &'a mut Velocity, &'a Position, &'a Engine, &'a Target, &'a Gun, Option<&'a Helm>);

/// Boids: each ship adds up its urges to attack, to keep clear of other ships and to stay in the arena.
pub fn flock(mut pilots: View<World, Pilot>, ships: Whereabouts, grid: Res<Grid>, arena: Res<Arena>, dt: Dt) {
    pilots.par_each(|(ship, velocity, &Position(here), engine, target, gun, helm)| {
        let goal = match (helm.and_then(|helm| helm.course), target.locate(&ships)) {
            (Some(course), _) => course,
            (None, Some(enemy)) => circle(ship, enemy - here, gun.range * 0.7),
            (None, None) => patrol(here, velocity.0, &arena),
        };
        engine.steer(velocity, goal + keep_apart(here, &grid) + keep_inside(here, &arena), dt.secs());
    });
}

/// Closes to `distance` from an enemy and circles it there. Half of the ships go each way round.
fn circle(ship: Entity, to_enemy: Vec2, distance: f32) -> Vec2 {
    let ahead = to_enemy.normalize_or_zero();
    let around = if ship.index().is_multiple_of(2) { ahead.perp() } else { -ahead.perp() };
    ahead * (3.0 * (to_enemy.length() / distance - 1.0)).clamp(-1.0, 1.0) + around * 0.6
}

/// Heads for the front, and sweeps along it.
fn patrol(here: Vec2, velocity: Vec2, arena: &Arena) -> Vec2 {
    (arena.front(here) - here).normalize_or_zero() + Vec2::Y * 0.3_f32.copysign(velocity.y)
}

fn keep_apart(here: Vec2, grid: &Grid) -> Vec2 {
    let neighbours = Fleet::BOTH.into_iter().flat_map(|fleet| grid.near(fleet, here, PERSONAL_SPACE));
    neighbours.fold(Vec2::ZERO, |push, other| {
        // The ship finds itself too, at no distance and so with no push.
        let away = here - other.position;
        push + away.normalize_or_zero() * (1.0 - away.length() / PERSONAL_SPACE).max(0.0) * SEPARATION
    })
}

fn keep_inside(here: Vec2, arena: &Arena) -> Vec2 {
    let inside = here.max(Vec2::splat(MARGIN)).min(arena.size() - MARGIN);
    (inside - here) * (3.0 / MARGIN)
}

/// Bullets turn towards their target, and fly straight on once it is dead.
pub fn home_in(
    mut bullets: View<World, (&mut Velocity, &Position, &Engine, &Target), With<Bullet>>,
    ships: Whereabouts,
    dt: Dt,
) {
    bullets.par_each(|(velocity, position, engine, target)| {
        let course = target.locate(&ships).map_or(velocity.0, |there| there - position.0);
        engine.steer(velocity, course, dt.secs());
    });
}

pub fn advance(mut movers: View<World, (&mut Position, &Velocity)>, dt: Dt) {
    let dt = dt.secs();
    movers.each(|(position, velocity)| position.0 += velocity.0 * dt);
}
