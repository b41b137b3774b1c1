//! The same play gives the same state: after a restore, under other strategies, and through a save.

use std::time::Duration;

use ecs_registry::prelude::*;
use ecs_registry::{Loadable, Restorable, Saveable};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::{Deserialize, Serialize};

use crate::formats::FORMATS;
use crate::game::{Frozen, Health};

#[derive(Clone, Serialize, Deserialize)]
struct Target(Entity);
#[derive(Clone, Serialize, Deserialize)]
struct Hit(Entity);

/// A running hash of what the systems saw, in order.
#[derive(Clone, Serialize, Deserialize)]
struct Seen(u64);

impl Seen {
    fn note(&mut self, what: u64) {
        self.0 = (self.0 ^ what).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29) ^ 1;
    }
}

trait Game:
    Has<Health>
    + Has<Target>
    + Has<Frozen>
    + HasResource<Seen>
    + HasEvent<Hit>
    + Restorable
    + Saveable
    + Loadable
    + Serialize
{
}

macro_rules! games {
    ($($World:ident $capacity:literal $placement:ident { $($components:tt)* })*) => {$(
        registry! {
            struct $World {
                capacity: $capacity,
                placement: $placement,
                components: { $($components)* },
                resources: { Seen: Seen(0) },
                events: { Hit },
            }
        }
        impl Game for $World {}
    )*};
}

games! {
    World 2048 Lowest { Health: Tracked<Dense>, Target: Packed, Frozen: Empty }
    Other 3000 Lowest { Frozen: Sparse<3000>, Target: Unordered, Health: Tracked<Packed> }
    // Under `ByKind` the same handles need the same capacity.
    WorldByKind 3000 ByKind { Health: Tracked<Dense>, Target: Packed, Frozen: Empty }
    OtherByKind 3000 ByKind { Frozen: Sparse<3000>, Target: Unordered, Health: Tracked<Packed> }
}

fn schedule<R: Game>() -> Schedule<R> {
    let (mut schedule, ms) = (Schedule::<R>::new(), Duration::from_millis);
    let fire = |mut view: View<R, &Target, Without<Frozen>>, mut hits: EventsMut<Hit>| {
        view.each(|target| hits.send(Hit(target.0)));
    };
    schedule.add(Phase::Simulation, fire).every(ms(40));
    let hurt = |hits: Events<Hit>, mut view: View<R, &mut Health>, mut commands: Commands<R>| {
        for &Hit(victim) in hits.iter() {
            match view.get_mut(victim) {
                Some(Health(0)) => commands.destroy(victim),
                Some(Health(left)) => *left -= 1,
                None => {}
            }
        }
    };
    schedule.add(Phase::Simulation, hurt);
    let heal = |view: View<R, &mut Health>| view.tagged("red").each(|health| health.0 += 1);
    schedule.set_step(ms(23));
    schedule.add(Phase::Fixed, heal);
    let reinforce = |mut commands: Commands<R>, mut seen: ResMut<Seen>, dt: Dt| {
        seen.note(commands.spawn((Health(dt.0.subsec_millis() % 5),)).to_bits());
    };
    schedule.add(Phase::FrameEnd, reinforce).every(ms(70));
    let watch =
        |changed: View<R, Entity, Changed<Health>>, added: View<R, Entity, Added<Health>>, mut seen: ResMut<Seen>| {
            changed.iter().chain(added.iter()).for_each(|entity| seen.note(entity.to_bits()));
        };
    schedule.add(Phase::FrameStart, watch).every(ms(50));
    let mourn = |hits: Events<Hit>, removed: Removed<R, Health>, mut seen: ResMut<Seen>| {
        hits.iter().map(|hit| hit.0).chain(removed.iter()).for_each(|entity| seen.note(entity.to_bits()));
    };
    schedule.add(Phase::FrameStart, mourn).every(ms(90));
    schedule
}

/// Which move to make, and two numbers that say to whom and how much.
type Move = (u8, u8, u8);

/// Makes the moves, and returns the checksum and the live handles after each.
fn play<R: Game>(world: &mut R, schedule: &mut Schedule<R>, moves: &[Move]) -> Vec<(u64, Vec<Entity>)> {
    let step = |&(kind, whom, amount): &Move| {
        let pick = |nth: u8| world.entities().nth(usize::from(nth) % world.len().max(1));
        match (kind % 12, pick(whom).zip(pick(amount))) {
            (0..3, _) => schedule.run(world, Duration::from_millis(u64::from(amount % 60))),
            (3, Some((_, other))) if whom % 2 == 0 => {
                world.spawn_batch((0..amount % 24).map(|_| (Target(other), Frozen)))
            }
            (3, _) | (_, None) => world.spawn_batch((0..amount % 24).map(|n| (Health(u32::from(n % 3)),))),
            (4, Some((entity, _))) => _ = world.destroy(entity),
            (5 | 6, Some((entity, other))) => _ = world.add(entity, Target(other)),
            (7, Some((entity, _))) => _ = world.add(entity, Frozen),
            (8, Some((entity, _))) => _ = world.remove::<Health>(entity),
            (9, Some((entity, _))) => world.set_enabled(entity, amount % 3 == 0),
            (10, Some((entity, _))) => world.tag(entity, if amount < 160 { Tag::Name("red") } else { Tag::Number(7) }),
            (_, Some((entity, _))) => _ = world.untag(entity, "red"),
        }
        (world.checksum(), world.entities().collect())
    };
    moves.iter().map(step).collect()
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    prop::collection::vec(any::<Move>(), 0..40)
}

macro_rules! replays {
    ($placement:ident: $World:ident, $Other:ident) => {
        mod $placement {
            use super::*;

            type World = super::$World;
            type Other = super::$Other;

            proptest! {
                #![proptest_config(ProptestConfig {
                    cases: 48,
                    rng_seed: RngSeed::Fixed(5),
                    failure_persistence: None,
                    ..ProptestConfig::default()
                })]

                #[test]
                fn a_restore_replays_alike_under_any_strategies(before in moves(), detour in moves(), after in moves()) {
                    let (mut other, mut other_schedule) = (Other::new(), schedule());
                    play(&mut other, &mut other_schedule, &before);
                    let unbroken = play(&mut other, &mut other_schedule, &after);

                    let (mut world, mut systems) = (World::new(), schedule());
                    play(&mut world, &mut systems, &before);
                    let snapshot = world.snapshot();
                    for moves in [&after, &detour] {
                        play(&mut world, &mut systems, moves);
                        world.restore(&snapshot);
                        prop_assert_eq!(&play(&mut world, &mut systems, &after), &unbroken);
                        world.restore(&snapshot);
                    }

                    let mut elsewhere = World::new();
                    elsewhere.restore(&snapshot);
                    prop_assert_eq!(play(&mut elsewhere, &mut schedule(), &after), unbroken);
                }

                #[test]
                fn a_loaded_game_goes_on_as_an_unbroken_one(before in moves(), after in moves()) {
                    let (mut world, mut systems) = (World::new(), schedule());
                    play(&mut world, &mut systems, &before);
                    let saves = FORMATS.map(|format| (format, format.save(&world)));
                    let unbroken = play(&mut world, &mut systems, &after);

                    let (mut other, mut other_schedule) = (Other::new(), schedule());
                    for (format, save) in saves {
                        format.load(&mut other, &save).unwrap();
                        prop_assert_eq!(&play(&mut other, &mut other_schedule, &after), &unbroken, "{:?}", format);
                    }
                }
            }
        }
    };
}

replays!(lowest: World, Other);
replays!(by_kind: WorldByKind, OtherByKind);
