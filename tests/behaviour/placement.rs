//! `placement: ByKind`, through every way to make an entity.

use std::collections::BTreeSet;

use ecs_registry::Restorable;

use crate::worlds::*;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Sprite;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Mark<const N: usize>;

trait Placed: Has<Pos> + Has<Vel> + Has<Frozen> + Has<Sprite> + Has<Probe> + Restorable + Clone {}

macro_rules! placed {
    ($($World:ident: $capacity:expr, $memory:ident, { $($components:tt)* })*) => {$(
        registry! {
            struct $World {
                capacity: $capacity, memory: $memory, placement: ByKind, commands: 16_384, components: { $($components)* },
            }
        }
        impl Placed for $World {}
    )*};
}

placed! {
    World: 4_000, Heap, { Pos: Dense, Vel: Tracked<Packed>, Frozen: Empty, #[transient] Sprite: Empty, Probe: Unordered }
    Reversed: 4_000, Inline, { Probe: Sparse<9>, #[transient] Sprite: Dense, Frozen: Sparse<4_000>, Vel: Dense, Pos: Packed }
    Tiny: 10, Inline, { Pos: Dense, Vel: Dense, Frozen: Empty, #[transient] Sprite: Empty, Probe: Dense }
}

macro_rules! under_both_memories {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            fn heap() {
                super::$test::<super::World>();
            }

            #[test]
            fn inline() {
                super::$test::<super::Reversed>();
            }
        }
    )*};
}

under_both_memories!(
    interleaved_kinds_end_up_in_long_runs,
    every_route_finds_the_same_kind,
    later_changes_move_nothing_and_copies_go_by_them,
    a_page_that_empties_goes_back_to_all,
    a_cancelled_spawn_gives_its_page_back,
    a_refused_spawn_changes_no_later_handle,
);

fn spawn_kind<R: Placed>(world: &mut R, kind: u32) -> Result<Entity, Error> {
    Ok(match kind % 4 {
        0 => world.try_spawn((Pos(kind),))?,
        1 => world.try_spawn((Pos(kind), Vel(0)))?,
        2 => world.try_spawn((Frozen, Pos(kind)))?,
        _ => world.try_create()?,
    })
}

fn interleaved_kinds_end_up_in_long_runs<R: Placed>() {
    let mut world = R::new();
    (0..2_000).for_each(|n| _ = spawn_kind(&mut world, n).unwrap());
    let movers = indices(&mut world.view::<Entity>().with::<Vel>().into_iter());
    let runs = movers.chunk_by(|a, b| a + 1 == *b).count();
    assert!(movers.len() == 500 && runs <= 6, "{runs} runs");
    assert_eq!(world.view::<&Pos>().count(), 1_500);
}

fn every_route_finds_the_same_kind<R: Placed>() {
    let mut world = R::new();
    world.create();
    let first = world.spawn((Pos(0), Vel(0)));
    world.spawn((Pos(0),));
    let blueprint = Blueprint::new().with(Vel(0)).with(Pos(0));
    let mut level = R::new();
    level.spawn((Frozen,));
    let guest = level.spawn((Pos(0), Vel(0)));

    let made = [
        world.spawn((Vel(0), Pos(0))),
        world.spawn((Vel(0), Sprite, Pos(0))),
        world.spawn(&blueprint),
        world.spawn(&blueprint.clone().with(Sprite)),
        world.run(|mut commands: Commands<R>| commands.spawn((Pos(0), Vel(0)))),
        world.run(|mut commands: Commands<R>| commands.spawn(&blueprint)),
        world.duplicate(first),
        world.append(&mut level).unwrap().get(guest).unwrap(),
    ];
    assert_eq!(indices(&mut made.into_iter()), Vec::from_iter(first.index() + 1..first.index() + 9));
    world.spawn_batch([(Pos(0), Vel(0)); 3]);
    world.spawn_batch([&blueprint; 3]);
    let movers = indices(&mut world.view::<Entity>().with::<Vel>().into_iter());
    assert_eq!(movers, Vec::from_iter(first.index()..first.index() + 15));
}

fn later_changes_move_nothing_and_copies_go_by_them<R: Placed>() {
    let mut world = R::new();
    let (still, mover) = (world.spawn((Pos(1),)), world.spawn((Pos(2), Vel(0))));
    world.add(still, Vel(0));
    assert_eq!(world.spawn((Pos(3),)).index(), still.index() + 1);
    assert_eq!(world.duplicate(still).index(), mover.index() + 1);
}

fn a_page_that_empties_goes_back_to_all<R: Placed>() {
    let mut world = R::new();
    world.spawn_batch((0..600).map(|n| (Pos(n),)));
    world.retain::<&Pos>(|_| false);
    world.spawn_batch((0..R::CAPACITY as u32).map(|n| (Vel(n),)));
    assert!(world.view::<(Entity, &Vel)>().iter().all(|(entity, vel)| entity.index() == vel.0));
    world.clear();
    assert_eq!([world.spawn((Frozen,)), world.create()].map(Entity::index), [0, 64]);
}

fn a_cancelled_spawn_gives_its_page_back<R: Placed>() {
    let (mut world, mut promised) = (R::new(), Vec::new());
    panic_text(|| {
        world.run(|mut commands: Commands<R>| {
            promised.extend((0..70).map(|n| commands.spawn((Pos(n),))));
            panic!("before the commands are applied");
        })
    });
    assert_eq!(world.spawn((Vel(0),)), handle(0, 2));
    assert_eq!(world.spawn((Frozen,)), handle(64, 2));
    assert!(promised.len() == 70 && !promised.iter().any(|&entity| world.contains(entity)));
}

fn a_refused_spawn_changes_no_later_handle<R: Placed>() {
    let mut world = R::new();
    world.spawn_batch(std::iter::empty::<(Pos,)>());
    let blueprint = Blueprint::new().with(Probe::new(1));
    assert!(probe::inject(Fault::Clone, 0, || world.spawn(&blueprint)).is_none());
    assert_eq!([world.spawn((Vel(0),)), world.spawn((Pos(0),))].map(Entity::index), [0, 64]);
}

/// The handles of a fixed game that fills the registry and thins it, twice.
fn history<R: Placed>(world: &mut R) -> Vec<Entity> {
    let mut issued = Vec::new();
    for round in 2..4 {
        issued.extend((0..).map_while(|n| spawn_kind(world, n * n / 7).ok()));
        assert_eq!(world.len(), R::CAPACITY);
        for entity in Vec::from_iter(world.entities()) {
            if entity.index() / 100 % round == 0 || entity.index() % 5 == 0 {
                world.destroy(entity);
            }
        }
    }
    issued
}

#[test]
fn handles_do_not_depend_on_strategies_order_or_memory() {
    let issued = history(&mut World::new());
    assert_eq!(issued, history(&mut Reversed::new()));
    assert_eq!(BTreeSet::from_iter(&issued).len(), issued.len());
}

#[test]
fn a_restore_or_a_clone_issues_the_same_handles() {
    let mut world = World::new();
    history(&mut world);
    let (snapshot, mut copy) = (world.snapshot(), world.clone());
    let expected = history(&mut world);
    world.restore(&snapshot);
    assert_eq!((history(&mut world), history(&mut copy)), (expected.clone(), expected));
}

#[test]
fn a_capacity_below_one_page_is_exact() {
    let mut world = Tiny::new();
    assert!((0..).map_while(|n| spawn_kind(&mut world, n).ok()).map(Entity::index).eq(0..10));
    assert!(matches!(world.try_spawn((Vel(0),)).map_err(Error::from), Err(Error::RegistryFull { .. })));
    world.destroy(at(4));
    assert_eq!(world.spawn((Vel(0),)), handle(4, 2));
}

#[test]
fn an_append_that_does_not_fit_moves_nothing() {
    let (mut world, mut level) = (Tiny::new(), Tiny::new());
    (0..6).for_each(|n| _ = (spawn_kind(&mut world, n), spawn_kind(&mut level, n)));
    assert!(matches!(world.append(&mut level), Err(Error::RegistryFull { .. })));
    assert_eq!((world.len(), level.len(), world.create().index()), (6, 6, 6));
}

#[test]
fn kinds_beyond_the_table_share_pages_and_the_others_keep_theirs() {
    macro_rules! crowd {
        ($($name:ident $n:literal)*) => {
            registry! {
                struct Crowd { capacity: 40_000, placement: ByKind, components: { $($name = Mark<$n>: Empty),* } }
            }
            fn kind(number: usize) -> Blueprint<Crowd> {
                let mut blueprint = Blueprint::new();
                $(if number >> $n & 1 == 1 { blueprint = blueprint.with(Mark::<$n>) })*
                blueprint
            }
        };
    }
    crowd!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8);
    let mut world = Crowd::new();
    let firsts = Vec::from_iter((0..300).map(|number| world.spawn(&kind(number))));
    assert!(firsts.iter().map(|entity| entity.index()).eq((0..254).map(|page| page * 64).chain((254 * 64..).take(46))));
    assert!((0..254).all(|number| world.spawn(&kind(number)).index() == firsts[number].index() + 1));
    [7 * 64, 7 * 64 + 1].into_iter().for_each(|index| _ = world.destroy(at(index)));
    assert_eq!([299, 299, 7].map(|number| world.spawn(&kind(number)).index()), [7 * 64, 7 * 64 + 1, 254 * 64 + 46]);
}

#[test]
fn equality_ignores_who_owns_the_pages() {
    let (mut one, mut other) = (World::new(), World::new());
    one.spawn((Pos(1),));
    let entity = other.create();
    other.add(entity, Pos(1));
    assert_eq!(one, other);
    assert_ne!(one.spawn((Pos(2),)), other.spawn((Pos(2),)));
}
