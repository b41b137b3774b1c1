//! The battle in hecs. What a frame spawns waits in typed lists, which is quicker than a `CommandBuffer`.

use hecs::{Entity, With, World};
use work::frames::battle::*;
use work::frames::{Game, run};

pub struct Battle {
    world: World,
    frame: u64,
    arena: Arena,
    grid: Grid<Entity>,
    hits: Vec<Hit<Entity>>,
    bullets: Vec<NewBullet<Entity>>,
    explosions: Vec<NewExplosion>,
    doomed: Vec<Entity>,
    killers: Vec<Entity>,
}

type Whereabouts<'a> = With<&'a Place, &'a Ship>;

pub fn game(ships: usize) -> Game<Battle> {
    let arena = Arena::new(ships);
    let (hits, bullets, explosions, doomed, killers) = Default::default();
    let grid = Grid::new(&arena);
    let battle = Battle { world: World::new(), frame: 0, arena, grid, hits, bullets, explosions, doomed, killers };
    Game::new(battle, frame, |Battle { world, arena, .. }| {
        let medals = world.query_mut::<&Medal>().into_iter().count();
        digest(world.query_mut::<&Place>().into_iter(), medals, arena)
    })
}

fn frame(battle: &mut Battle) {
    let is_due = battle.frame.is_multiple_of(PERIOD);
    if is_due {
        run(&mut reinforce, battle);
    }
    run(&mut map_ships, battle);
    if is_due {
        run(&mut choose_targets, battle);
    }
    for mut system in [steer_ships, steer_bullets, fire_guns, find_hits, deal_damage, find_dead, apply] {
        run(&mut system, battle);
    }
    battle.frame += 1;
}

fn reinforce(Battle { world, arena, .. }: &mut Battle) {
    let mut alive = Census::default();
    world.query_mut::<(&Fleet, &Class)>().into_iter().for_each(|(fleet, class)| alive.count(fleet, class));
    arena.reinforce::<Entity>(alive, |ship| _ = world.spawn(ship));
}

fn map_ships(Battle { world, grid, .. }: &mut Battle) {
    world.query_mut::<(&mut Place, &Motion)>().into_iter().for_each(|(place, motion)| fly(place, motion));
    let ships = world.query_mut::<(Entity, &Place, &Hull, &Fleet)>();
    ships.into_iter().for_each(|(ship, place, hull, fleet)| grid.note(ship, place, hull, fleet));
    grid.sort();
}

fn choose_targets(Battle { world, grid, .. }: &mut Battle) {
    let ships = world.query_mut::<With<(&mut Quarry<Entity>, &Place, &Fleet), &Ship>>();
    ships.into_iter().for_each(|(quarry, place, fleet)| retarget(quarry, place, fleet, grid));
}

fn steer_ships(Battle { world, grid, arena, .. }: &mut Battle) {
    let ships = world.view::<Whereabouts>();
    let mut pilots = world.query::<((&mut Motion, &Place, &Engine, &Hull, &Gun), &Quarry<Entity>)>();
    pilots.iter().for_each(|(pilot, quarry)| flock(pilot, quarry.0.and_then(|ship| ships.get(ship)), grid, arena));
}

fn steer_bullets(Battle { world, .. }: &mut Battle) {
    let ships = world.view::<Whereabouts>();
    let mut bullets = world.query::<With<(&mut Motion, &Place, &Engine, &Quarry<Entity>), &Bullet>>();
    bullets.iter().for_each(|(motion, place, engine, quarry)| {
        home_in(motion, place, engine, quarry.0.and_then(|ship| ships.get(ship)));
    });
}

fn fire_guns(Battle { world, bullets, .. }: &mut Battle) {
    let ships = world.view::<Whereabouts>();
    let mut guns = world.query::<(Entity, &mut Gun, &Place, &Quarry<Entity>, &Fleet, &Hull)>();
    guns.iter().for_each(|gun| bullets.extend(fire(gun, |ship| ships.get(ship).copied())));
}

fn find_hits(Battle { world, grid, hits, .. }: &mut Battle) {
    let bullets = world.query_mut::<With<(Entity, &Place, &Fleet), &Bullet>>();
    bullets.into_iter().for_each(|(bullet, place, fleet)| {
        if let Some(hit) = find_hit(bullet, place, fleet, grid) {
            hits.push(hit);
        }
    });
}

fn deal_damage(Battle { world, hits, doomed, explosions, .. }: &mut Battle) {
    let (bullets, mut ships) = (world.view::<(&Warhead, &Shooter<Entity>)>(), world.view::<&mut Armour<Entity>>());
    for hit in hits.drain(..) {
        if let (Some((warhead, shooter)), Some(armour)) = (bullets.get(hit.bullet), ships.get_mut(hit.ship)) {
            damage(armour, warhead, shooter);
        }
        doomed.push(hit.bullet);
        explosions.push(spark(hit.place));
    }
}

fn find_dead(Battle { world, arena, doomed, explosions, killers, .. }: &mut Battle) {
    world.query_mut::<(Entity, &mut Lifetime)>().into_iter().for_each(|(entity, lifetime)| {
        if expire(lifetime) {
            doomed.push(entity);
        }
    });
    let ships = world.query_mut::<(Entity, &Armour<Entity>, &Place, &Fleet)>();
    ships.into_iter().for_each(|(ship, armour, &place, &fleet)| {
        if is_wrecked(armour) {
            arena.record_loss(fleet);
            doomed.push(ship);
            explosions.push(blast(place));
            killers.extend(armour.attacker.map(|attacker| attacker.ship));
        }
    });
}

fn apply(Battle { world, bullets, explosions, doomed, killers, .. }: &mut Battle) {
    doomed.drain(..).for_each(|entity| _ = world.despawn(entity));
    world.spawn_batch(bullets.drain(..));
    world.spawn_batch(explosions.drain(..));
    killers.drain(..).for_each(|killer| _ = world.insert_one(killer, Medal));
}
