//! A bullet's life: fired, then spent on a ship or out of time.

use ecs_registry::prelude::*;
use glam::Vec2;

use super::flight::Whereabouts;
use super::{
    Blueprints, Bullet, Fleet, Grid, Gun, Health, Hull, Lifetime, Position, Rng, Shooter, Target, Velocity, Warhead,
    World,
};

/// Bullets leave in a loose fan, and their own engines do the rest.
const MUZZLE_SPEED: f32 = 120.0;
const SPREAD: f32 = 110.0;

/// The bullets that touch an enemy in this frame.
#[derive(Clone, Debug, Default)]
pub struct Hits(Vec<Hit>);

#[derive(Clone, Copy, Debug)]
struct Hit {
    bullet: Entity,
    ship: Entity,
    place: Vec2,
}

pub fn fire(
    mut guns: View<World, (Entity, &mut Gun, &Position, &Target, &Fleet)>,
    ships: Whereabouts,
    blueprints: Res<Blueprints>,
    mut rng: ResMut<Rng>,
    dt: Dt,
    mut commands: Commands<World>,
) {
    guns.each(|(ship, gun, &position, &target, &fleet)| {
        gun.cooldown = (gun.cooldown - dt.secs()).max(0.0);
        if gun.cooldown > 0.0 {
            return;
        }
        let aim = target.locate(&ships).map(|there| there - position.0);
        let Some(aim) = aim.filter(|aim| aim.length() <= gun.range) else { return };

        // Blueprints may ask for more bullets than the registry holds. The gun then waits for room.
        let Ok(bullet) = commands.try_spawn(blueprints.bullet(gun.weapon)) else { return };
        let velocity = Velocity(aim.normalize_or_zero() * MUZZLE_SPEED + rng.jitter(SPREAD));
        commands.insert(bullet, (Bullet, Shooter(ship), fleet, position, velocity, target));
        gun.cooldown = gun.reload * rng.between(0.8, 1.2);
    });
}

/// Searching only reads, so it runs in parallel. `par_collect` gives the hits in index order on any number of threads.
pub fn find_hits(
    mut bullets: View<World, (Entity, &Position, &Fleet), With<Bullet>>,
    grid: Res<Grid>,
    mut hits: ResMut<Hits>,
) {
    bullets.par_collect(&mut hits.0, |(bullet, &Position(place), fleet)| {
        grid.near(fleet.enemy(), place, Hull::MAX_RADIUS)
            .find(|enemy| enemy.position.distance_squared(place) <= enemy.radius * enemy.radius)
            .map(|enemy| Hit { bullet, ship: enemy.ship, place })
    });
}

/// Several bullets may strike one ship, so damage is dealt on one thread.
pub fn deal_damage(
    hits: Res<Hits>,
    bullets: View<World, (&Warhead, &Shooter)>,
    mut ships: View<World, &mut Health>,
    blueprints: Res<Blueprints>,
    mut commands: Commands<World>,
) {
    for hit in &hits.0 {
        if let (Some((warhead, shooter)), Some(health)) = (bullets.get(hit.bullet), ships.get_mut(hit.ship)) {
            health.lost += warhead.damage;
            health.last_attacker = Some(shooter.0);
        }
        commands.destroy(hit.bullet);
        if let Ok(spark) = commands.try_spawn(&blueprints.spark) {
            commands.add(spark, Position(hit.place));
        }
    }
}

/// Destroys bullets and explosions whose time is up. Destroying one that has also just hit is harmless.
pub fn expire(mut mortals: View<World, (Entity, &mut Lifetime)>, dt: Dt, mut commands: Commands<World>) {
    let dt = dt.secs();
    mortals.each(|(entity, lifetime)| {
        lifetime.age += dt;
        if lifetime.age >= lifetime.seconds {
            commands.destroy(entity);
        }
    });
}
