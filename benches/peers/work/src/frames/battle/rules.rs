//! What each system does with one entity, in the order of a frame.

use super::arena::jitter;
use super::*;

const STEP: f32 = 1.0 / 60.0;
const SIGHT: f32 = 340.0;
const PERSONAL_SPACE: f32 = 32.0;
const MARGIN: f32 = 50.0;
const LARGEST_HULL: f32 = 16.0;

#[inline]
pub fn fly(place: &mut Place, motion: &Motion) {
    place.0 += motion.0 * STEP;
}

#[inline]
pub fn retarget<H: Copy>(quarry: &mut Quarry<H>, place: &Place, fleet: &Fleet, grid: &Grid<H>) {
    let (mut nearest, mut least) = (None, SIGHT * SIGHT);
    grid.near(Fleet(1 - fleet.0), place.0, SIGHT).for_each(|contact| {
        let distance = contact.place.distance_squared(place.0);
        if distance < least {
            (nearest, least) = (Some(contact.ship), distance);
        }
    });
    quarry.0 = nearest;
}

/// A ship adds up its urges to attack, to keep clear of other ships and to stay in the arena.
#[inline]
pub fn flock<H: Copy>(
    (motion, &Place(here), engine, hull, gun): (&mut Motion, &Place, &Engine, &Hull, &Gun),
    enemy: Option<&Place>,
    grid: &Grid<H>,
    arena: &Arena,
) {
    let goal = match enemy.map(|enemy| enemy.0 - here) {
        Some(to_enemy) => {
            let ahead = to_enemy.normalize_or_zero();
            let around = if hull.serial.is_multiple_of(2) { ahead.perp() } else { -ahead.perp() };
            ahead * (3.0 * (to_enemy.length() / (gun.range * 0.7) - 1.0)).clamp(-1.0, 1.0) + around * 0.6
        }
        None => (arena.front(here) - here).normalize_or_zero() + Vec2::Y * 0.3_f32.copysign(motion.0.y),
    };
    let neighbours = [Fleet(0), Fleet(1)].into_iter().flat_map(|fleet| grid.near(fleet, here, PERSONAL_SPACE));
    let apart = neighbours.fold(Vec2::ZERO, |push, other| {
        let away = here - other.place;
        push + away.normalize_or_zero() * (1.0 - away.length() / PERSONAL_SPACE).max(0.0) * 3.0
    });
    let inside = (here.max(Vec2::splat(MARGIN)).min(arena.size - MARGIN) - here) * (3.0 / MARGIN);
    steer(motion, engine, goal + apart + inside);
}

#[inline]
pub fn home_in(motion: &mut Motion, place: &Place, engine: &Engine, enemy: Option<&Place>) {
    steer(motion, engine, enemy.map_or(motion.0, |enemy| enemy.0 - place.0));
}

#[inline]
fn steer(motion: &mut Motion, engine: &Engine, course: Vec2) {
    motion.0 = motion.0.lerp(course.normalize_or_zero() * engine.speed, (engine.agility * STEP).min(1.0));
}

#[inline]
pub fn fire<H: Copy>(
    (ship, gun, &place, &quarry, &fleet, hull): (H, &mut Gun, &Place, &Quarry<H>, &Fleet, &Hull),
    locate: impl FnOnce(H) -> Option<Place>,
) -> Option<NewBullet<H>> {
    gun.cooldown = (gun.cooldown - STEP).max(0.0);
    let enemy = quarry.0.filter(|_| gun.cooldown == 0.0).and_then(locate)?;
    let aim = Some(enemy.0 - place.0).filter(|aim| aim.length() <= gun.range)?;
    let motion = Motion(aim.normalize_or_zero() * 120.0 + jitter(&mut gun.rng, 110.0));
    gun.cooldown = gun.reload * (0.8 + 0.4 * gun.rng.f32());
    let (damage, speed, agility, seconds) = if gun.missiles { (5.0, 150.0, 3.5, 3.0) } else { (1.0, 190.0, 2.5, 1.6) };
    let (shooter, engine) = (Shooter { ship, serial: hull.serial }, Engine { speed, agility });
    Some((Bullet, shooter, fleet, place, motion, quarry, Warhead(damage), engine, Lifetime(seconds)))
}

#[inline]
pub fn find_hit<H: Copy>(bullet: H, &place: &Place, fleet: &Fleet, grid: &Grid<H>) -> Option<Hit<H>> {
    grid.near(Fleet(1 - fleet.0), place.0, LARGEST_HULL)
        .find(|enemy| enemy.place.distance_squared(place.0) <= enemy.hull.radius * enemy.hull.radius)
        .map(|enemy| Hit { bullet, ship: enemy.ship, place })
}

/// Damage comes in whole numbers, so its sum is the same in any order.
#[inline]
pub fn damage<H: Copy>(armour: &mut Armour<H>, warhead: &Warhead, shooter: &Shooter<H>) {
    armour.left -= warhead.0;
    if armour.attacker.is_none_or(|attacker| attacker.serial < shooter.serial) {
        armour.attacker = Some(*shooter);
    }
}

#[inline]
pub fn spark(place: Place) -> NewExplosion {
    (Explosion(7.0), Lifetime(0.15), place)
}

/// Takes a frame off a lifetime, and tells whether it is over.
#[inline]
pub fn expire(lifetime: &mut Lifetime) -> bool {
    lifetime.0 -= STEP;
    lifetime.0 <= 0.0
}

#[inline]
pub fn is_wrecked<H>(armour: &Armour<H>) -> bool {
    armour.left <= 0.0
}

#[inline]
pub fn blast(place: Place) -> NewExplosion {
    (Explosion(38.0), Lifetime(0.8), place)
}
