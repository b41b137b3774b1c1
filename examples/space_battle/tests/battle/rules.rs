use ecs_registry::prelude::*;
use glam::Vec2;
use space_battle::*;

use crate::{FRAMES, SHIPS, play, start};

fn flagship(battle: &Battle, fleet: Fleet) -> Entity {
    let mut flagships = battle.world.view::<(Entity, &Fleet)>().with::<Helm>().into_iter();
    flagships.find(|&(_, &owner)| owner == fleet).unwrap().0
}

/// Puts a bullet from the flagship of `fleet` on top of `ship`.
fn shoot(battle: &mut Battle, fleet: Fleet, ship: Entity, damage: f32) -> Entity {
    let position = battle.world.read::<Position>(ship).unwrap();
    let shooter = Shooter(flagship(battle, fleet));
    battle.world.spawn((Bullet, fleet, position, shooter, Warhead { damage }))
}

#[test]
fn a_bullet_is_spent_on_an_enemy_and_passes_through_a_friend() {
    let mut battle = start(1);
    let ship = flagship(&battle, Fleet::Red);
    let hostile = shoot(&mut battle, Fleet::Blue, ship, 3.0);
    let friendly = shoot(&mut battle, Fleet::Red, ship, 50.0);
    battle.step();

    assert_eq!(battle.world.get::<Health>(ship).unwrap().lost, 3.0);
    assert!(!battle.world.contains(hostile));
    assert!(battle.world.contains(friendly));
}

#[test]
fn a_death_scores_once_explodes_decorates_the_killer_and_is_made_good() {
    let mut battle = start(1);
    let victim = flagship(&battle, Fleet::Red);
    shoot(&mut battle, Fleet::Blue, victim, 1e6);
    shoot(&mut battle, Fleet::Blue, victim, 1e6);
    battle.step();

    assert!(!battle.world.contains(victim));
    assert!(battle.world.has::<Medal>(flagship(&battle, Fleet::Blue)));
    assert_eq!(battle.world.count::<Explosion>(), 3, "two sparks and a blast");

    let battle = play(battle, 60);
    assert_eq!(battle.outcome().score, Score { blue: 1, red: 0 });
    assert_eq!(battle.world.count::<Explosion>(), 0);
    assert_eq!(battle.outcome().ships, SHIPS);
    assert_ne!(flagship(&battle, Fleet::Red), victim);
}

#[test]
fn a_steered_flagship_follows_its_course() {
    for course in [Vec2::Y, Vec2::NEG_Y] {
        let mut battle = Battle::new(2, 1, Blueprints::standard()).unwrap();
        let ship = flagship(&battle, Fleet::Blue);
        battle.world.insert(ship, (Position(Vec2::splat(450.0)),));
        battle.steer(Fleet::Blue, course);
        let velocity = play(battle, 120).world.read::<Velocity>(ship).unwrap().0;
        assert!(velocity.normalize().dot(course) > 0.99, "{velocity} is not along {course}");
    }
}

#[test]
fn ships_stay_in_the_arena() {
    let world = play(start(1), FRAMES).world;
    let size = world.resource::<Arena>().size();
    for Position(place) in world.view::<Val<Position>>().with::<Ship>() {
        assert_eq!(place, place.clamp(Vec2::ZERO, size));
    }
}

#[test]
fn a_battle_starts_with_as_many_ships_as_asked() {
    for ships in [2, 3, 17, 401] {
        assert_eq!(Battle::new(ships, 1, Blueprints::standard()).unwrap().outcome().ships, ships);
    }
}
