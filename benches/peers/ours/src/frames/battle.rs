//! The battle, with a schedule, commands and change tracking, as `examples/space_battle` has them.

use std::time::Duration;

use ecs_registry::prelude::*;
use work::frames::Game;
use work::frames::battle::*;

const FRAME: Duration = Duration::from_millis(16);

#[derive(Default)]
struct Frame(u64);

#[derive(Default)]
struct Hits(Vec<Hit<Entity>>);

macro_rules! battle {
    ($module:ident, $placement:ident, $Hot:ident) => {
        pub mod $module {
            use super::*;

            registry! {
                pub struct World {
                    capacity: 1 << 20,
                    placement: $placement,
                    components: {
                        Place: $Hot, Motion: $Hot, Fleet: Dense, Engine: Dense, Target = Quarry<Entity>: Dense,
                        Lifetime: Dense, Warhead: Dense, FiredBy = Shooter<Entity>: Dense, Explosion: Dense,
                        Class: Dense, Hull: Dense, Gun: Dense, Health = Armour<Entity>: Tracked<Dense>,
                        Ship: Empty, Bullet: Empty, Medal: Empty,
                    },
                    resources: { Frame, Hits, Arena: Arena::new(0), Map = Grid<Entity>: Grid::new(&Arena::new(0)) },
                }
            }

            type Ships<'w> = View<'w, World, Val<Place>, With<Ship>>;

            pub fn game(ships: usize) -> Game<World> {
                let mut world = World::new();
                let arena = Arena::new(ships);
                *world.resource_mut::<Grid<Entity>>() = Grid::new(&arena);
                *world.resource_mut::<Arena>() = arena;

                let is_due = |frame: Res<Frame>| frame.0.is_multiple_of(PERIOD);
                let mut schedule = Schedule::new();
                schedule.add(Phase::FrameStart, reinforce).run_if(is_due);
                schedule.add(Phase::Simulation, (advance, map_ships));
                schedule.add(Phase::Simulation, choose_targets).run_if(is_due);
                schedule.add(Phase::Simulation, (steer_ships, steer_bullets, fire_guns, find_hits, deal_damage));
                schedule.add(Phase::Simulation, (run_out, die, |mut frame: ResMut<Frame>| frame.0 += 1));
                let digest = |world: &mut World| {
                    let places = Vec::from_iter(world.view::<Val<Place>>());
                    digest(places.iter(), world.count::<Medal>(), world.resource::<Arena>())
                };
                Game::new(world, move |world| schedule.run(world, FRAME), digest)
            }

            fn reinforce(
                mut ships: View<World, (&Fleet, &Class)>,
                mut arena: ResMut<Arena>,
                mut commands: Commands<World>,
            ) {
                let mut alive = Census::default();
                ships.each(|(fleet, class)| alive.count(fleet, class));
                arena.reinforce::<Entity>(alive, |ship| _ = commands.spawn(ship));
            }

            fn advance(mut movers: View<World, (&mut Place, &Motion)>) {
                movers.each(|(place, motion)| fly(place, motion));
            }

            fn map_ships(mut ships: View<World, (Entity, &Place, &Hull, &Fleet)>, mut grid: ResMut<Grid<Entity>>) {
                ships.each(|(ship, place, hull, fleet)| grid.note(ship, place, hull, fleet));
                grid.sort();
            }

            fn choose_targets(
                mut ships: View<World, (&mut Quarry<Entity>, &Place, &Fleet), With<Ship>>,
                grid: Res<Grid<Entity>>,
            ) {
                ships.each(|(quarry, place, fleet)| retarget(quarry, place, fleet, &grid));
            }

            fn steer_ships(
                mut pilots: View<World, ((&mut Motion, &Place, &Engine, &Hull, &Gun), &Quarry<Entity>)>,
                ships: Ships,
                grid: Res<Grid<Entity>>,
                arena: Res<Arena>,
            ) {
                pilots.each(|(pilot, quarry)| {
                    flock(pilot, quarry.0.and_then(|ship| ships.get(ship)).as_ref(), &grid, &arena);
                });
            }

            fn steer_bullets(
                mut bullets: View<World, (&mut Motion, &Place, &Engine, &Quarry<Entity>), With<Bullet>>,
                ships: Ships,
            ) {
                bullets.each(|(motion, place, engine, quarry)| {
                    home_in(motion, place, engine, quarry.0.and_then(|ship| ships.get(ship)).as_ref());
                });
            }

            fn fire_guns(
                mut guns: View<World, (Entity, &mut Gun, &Place, &Quarry<Entity>, &Fleet, &Hull)>,
                ships: Ships,
                mut commands: Commands<World>,
            ) {
                guns.each(|gun| _ = fire(gun, |ship| ships.get(ship)).map(|bullet| commands.spawn(bullet)));
            }

            fn find_hits(
                mut bullets: View<World, (Entity, &Place, &Fleet), With<Bullet>>,
                grid: Res<Grid<Entity>>,
                mut hits: ResMut<Hits>,
            ) {
                bullets.each(|(bullet, place, fleet)| {
                    if let Some(hit) = find_hit(bullet, place, fleet, &grid) {
                        hits.0.push(hit);
                    }
                });
            }

            fn deal_damage(
                mut hits: ResMut<Hits>,
                bullets: View<World, (&Warhead, &Shooter<Entity>)>,
                mut ships: View<World, &mut Armour<Entity>>,
                mut commands: Commands<World>,
            ) {
                for hit in hits.0.drain(..) {
                    if let (Some((warhead, shooter)), Some(armour)) = (bullets.get(hit.bullet), ships.get_mut(hit.ship))
                    {
                        damage(armour, warhead, shooter);
                    }
                    commands.destroy(hit.bullet);
                    commands.spawn(spark(hit.place));
                }
            }

            fn run_out(mut mortals: View<World, (Entity, &mut Lifetime)>, mut commands: Commands<World>) {
                mortals.each(|(entity, lifetime)| {
                    if expire(lifetime) {
                        commands.destroy(entity);
                    }
                });
            }

            fn die(
                mut ships: View<World, (Entity, &Armour<Entity>, &Place, &Fleet), Changed<Armour<Entity>>>,
                mut arena: ResMut<Arena>,
                mut commands: Commands<World>,
            ) {
                ships.each(|(ship, armour, &place, &fleet)| {
                    if is_wrecked(armour) {
                        arena.record_loss(fleet);
                        commands.destroy(ship);
                        commands.spawn(blast(place));
                        armour.attacker.into_iter().for_each(|killer| commands.add(killer.ship, Medal));
                    }
                });
            }
        }
    };
}

battle!(lowest, Lowest, Dense);
battle!(dense, ByKind, Dense);
battle!(split, ByKind, Split);
