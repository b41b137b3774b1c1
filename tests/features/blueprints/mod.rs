//! Blueprints: spawning from them, copying entities, and keeping them in a registry.

mod and;
#[cfg(feature = "serde")]
mod files;
mod large;

use std::rc::Rc;

use ecs_registry::prelude::*;
use static_assertions::{assert_impl_all, assert_not_impl_any};

use crate::probe::{self, Fault, Probe, Token, inject, live, panic_text};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Pos(u32);
#[derive(Clone, Copy, Debug, PartialEq)]
struct Player;

macro_rules! suite {
    ($module:ident: $memory:ident) => {
        mod $module {
            use super::*;

            registry! {
                struct World {
                    capacity: 4,
                    memory: $memory,
                    commands: 200,
                    components: {
                        Pos: Tracked<Dense>,
                        Probe: Packed,
                        Mark = Token<0>: Empty,
                        Player: Sparse<1>,
                        Large = [u8; 1000]: Sparse<1>,
                    },
                    resources: { Prefab = Blueprint<World>: Blueprint::new() },
                }
            }
            assert_impl_all!(World: Clone, std::fmt::Debug, PartialEq, Send, Sync);

            fn drone() -> Blueprint<World> {
                Blueprint::new().with(Token::<0>::new()).with(Probe::new(1)).with(Pos(2))
            }

            /// Each way to spawn one entity from a blueprint.
            const SPAWNS: [fn(&mut World, &Blueprint<World>); 3] = [
                |world, blueprint| _ = world.spawn(blueprint),
                |world, blueprint| world.spawn_batch([blueprint]),
                |world, blueprint| _ = world.run(|mut commands: Commands<World>| commands.spawn(blueprint)),
            ];
            const INSERTS: [fn(&mut World, Entity, &Blueprint<World>); 2] = [
                |world, entity, blueprint| world.insert(entity, blueprint),
                |world, entity, blueprint| world.run(|mut commands: Commands<World>| commands.insert(entity, blueprint)),
            ];

            #[test]
            fn each_entity_gets_its_own_clone_of_each_value() {
                let (mut world, drone) = (World::new(), drone());
                SPAWNS.iter().for_each(|spawn| spawn(&mut world, &drone));
                assert!(world.entities().all(|entity| world.blueprint(entity).unwrap() == drone));
                assert_eq!((world.view::<Entity>().matching::<Added<Pos>>().count(), live()), (3, 8));
                drop((world, drone));
                assert_eq!(live(), 0);
            }

            #[test]
            fn with_replaces_a_value_and_debug_names_them_in_the_order_declared() {
                let drone = drone().with(Probe::new(5));
                assert_eq!(probe::dropped(), [1]);
                assert_eq!(format!("{drone:?}"), "{Pos: Pos(2), Probe: Probe(5), Mark: Token(())}");
                assert_ne!(drone, drone.clone().with(Player));
            }

            #[test]
            fn its_values_can_be_read_changed_and_taken() {
                let mut drone = drone();
                drone.get_mut::<Pos>().unwrap().0 = 7;
                assert_eq!((drone.take::<Probe>().map(|probe| probe.id()), live()), (Some(1), 1));
                assert_eq!((drone.get(), drone.get::<Probe>()), (Some(&Pos(7)), None));
                assert!(drone.get_mut::<Player>().is_none() && drone.signature().names().eq(["Pos", "Mark"]));
            }

            #[test]
            fn inserting_replaces_what_it_names_and_keeps_the_rest() {
                for insert in INSERTS {
                    let mut world = World::new();
                    let entity = world.spawn((Probe::new(9), Player));
                    insert(&mut world, entity, &drone().with(Player));
                    assert_eq!(live(), 2);
                    assert_eq!(world.blueprint(entity), Some(drone().with(Player)));
                }
            }

            #[test]
            fn a_full_storage_refuses_the_whole_blueprint() {
                let (mut world, hero) = (World::new(), drone().with(Player));
                let (first, other) = (world.spawn(&hero), world.create());
                let before = world.clone();
                let error = world.try_spawn(&hero).unwrap_err().error;
                assert!(matches!(error, Error::StorageFull { component: "Player", .. }));
                assert_eq!(world.try_insert(other, &hero).unwrap_err().error, error);
                assert_eq!(world.try_duplicate(first), Err(error));
                assert_eq!(panic_text(|| _ = world.duplicate(first)), error.to_string());
                assert_eq!((&world, live()), (&before, 6));
            }

            #[test]
            fn a_refused_command_drops_its_values_and_spares_the_next() {
                let (mut world, hero) = (World::new(), Blueprint::new().with(Probe::new(1)).with(Player));
                world.spawn((Player,));
                let [refused, next] = world.run(|mut commands: Commands<World>| {
                    commands.insert(Entity::DANGLING, &hero);
                    [commands.try_spawn(&hero).unwrap(), commands.spawn((Pos(7),))]
                });
                assert_eq!((world.contains(refused), world.get(next), live()), (false, Some(&Pos(7)), 1));
            }

            #[test]
            fn a_command_takes_room_only_for_the_values_that_it_has() {
                let mut world = World::new();
                world.run(|mut commands: Commands<World>| {
                    let rejected = commands.try_spawn(&drone().with([0; 1000])).map_err(Error::from);
                    assert!(matches!(rejected, Err(Error::CommandsFull { .. })));
                    assert_eq!(commands.spawn(&drone()).index(), 0);
                });
                assert_eq!((world.len(), live()), (1, 2));
            }

            #[test]
            fn a_clone_that_panics_changes_nothing() {
                let (mut world, drone) = (World::new(), drone());
                let (original, other) = (world.spawn(&drone), world.spawn((Pos(9),)));
                let before = world.clone();
                for spared in 0..2 {
                    let mut check = |action: &dyn Fn(&mut World)| {
                        assert_eq!(inject(Fault::Clone, spared, || action(&mut world)), None);
                        assert_eq!((&world, live()), (&before, 6));
                    };
                    SPAWNS.iter().for_each(|spawn| check(&|world| spawn(world, &drone)));
                    INSERTS.iter().for_each(|insert| check(&|world| insert(world, other, &drone)));
                    check(&|world| _ = world.duplicate(original));
                    check(&|world| _ = world.blueprint(original));
                }
                let next = world.create();
                assert_eq!(world.blueprint(next), Some(Blueprint::new()));
            }

            #[test]
            fn a_system_that_catches_a_panicking_clone_can_go_on() {
                let (mut world, drone) = (World::new(), drone());
                let entity = world.run(|mut commands: Commands<World>| {
                    assert_eq!(inject(Fault::Clone, 1, || commands.spawn(&drone)), None);
                    commands.spawn(&drone)
                });
                assert_eq!((world.len(), world.blueprint(entity)), (1, Some(drone)));
            }

            #[test]
            fn a_destructor_that_panics_leaks_nothing_and_leaves_no_half_bundle() {
                assert_eq!(inject(Fault::Drop, 0, || drop(drone())), None);
                assert_eq!(live(), 0);
                for insert in INSERTS {
                    let (mut world, drone) = (World::new(), drone());
                    let entity = world.spawn((Probe::new(9),));
                    assert_eq!(inject(Fault::Drop, 0, || insert(&mut world, entity, &drone)), None);
                    assert_eq!((live(), world.blueprint(entity)), (4, Some(drone)));
                }
            }

            #[test]
            fn a_panicking_system_drops_the_values_that_it_queued() {
                let (mut world, drone) = (World::new(), drone());
                let system = |mut commands: Commands<World>| _ = [commands.spawn(&drone), commands.spawn(&drone)];
                assert_eq!(inject(Fault::Clone, 3, || world.run(system)), None);
                assert_eq!((world.len(), live()), (0, 2));
            }

            #[test]
            fn copying_needs_a_live_entity_and_a_free_slot() {
                let mut world = World::new();
                assert_eq!(world.blueprint(Entity::DANGLING), None);
                assert!(matches!(world.try_duplicate(Entity::DANGLING), Err(Error::Dead { .. })));
                let all = [(); 4].map(|()| world.create());
                assert!(matches!(world.try_duplicate(all[0]), Err(Error::RegistryFull { .. })));
            }

            #[test]
            fn it_lives_in_a_resource_of_its_own_registry() {
                let mut world = World::new();
                *world.resource_mut() = drone();
                let saved = world.snapshot();
                *world.resource_mut() = Blueprint::<World>::new();
                assert_ne!(world, { let mut other = World::new(); other.restore(&saved); other });
                world.restore(&saved);
                let entity = world.run(|prefab: Res<Blueprint<World>>, mut commands: Commands<World>| commands.spawn(&*prefab));
                assert_eq!(world.blueprint(entity), Some(drone()));
            }
        }
    };
}

suite!(heap: Heap);
suite!(inline: Inline);

#[test]
fn a_duplicate_has_the_tags_and_the_enabled_state_of_its_original() {
    registry! { struct World { capacity: 4, components: { Pos: Unordered } } }
    let mut world = World::new();
    let original = world.spawn((Pos(1),));
    world.tag(original, "boss");
    world.set_enabled(original, false);
    let copy = world.duplicate(original);
    world.destroy(original);
    assert_eq!((world.get(copy), world.is_enabled(copy)), (Some(&Pos(1)), false));
    assert!(world.tagged("boss").eq([copy]) && world.tags(copy).eq([Tag::Name("boss")]));
}

#[test]
fn generic_code_needs_only_has() {
    fn populate<R: Has<Pos>>(world: &mut R) {
        let blueprint = Blueprint::new().with(Pos(1));
        let first = world.spawn(&blueprint.clone());
        let captured = world.blueprint(first).unwrap();
        world.duplicate(first);
        world.run(|mut commands: Commands<R>| commands.spawn(&captured));
    }
    registry! { struct World { capacity: 4, components: { Pos: Dense } } }
    let mut world = World::new();
    populate(&mut world);
    assert_eq!(world.count::<Pos>(), 3);
}

#[test]
fn other_components_need_not_be_clone_or_send() {
    struct Handle(#[allow(dead_code)] Rc<()>);
    registry! { struct World { capacity: 4, components: { Pos: Dense, Handle: Dense } } }
    let mut world = World::new();
    let blueprint = Blueprint::new().with(Pos(1));
    world.spawn(&blueprint.clone());
    world.run(|mut commands: Commands<World>| commands.spawn(&blueprint));
    assert_eq!((world.count::<Pos>(), world.count::<Handle>()), (2, 0));
}

#[test]
fn a_transient_component_is_copied_if_it_is_clone() {
    struct Handle;
    registry! { struct World { capacity: 4, components: { #[transient] Pos: Dense, #[transient] Handle: Empty } } }
    let mut world = World::new();
    let original = world.spawn((Pos(1), Handle));
    let copy = world.duplicate(original);
    assert_eq!(world.signature(copy), Some(Signature::of::<(Pos,)>()));
}

#[test]
fn it_holds_values_that_are_not_send_and_then_stays_on_its_thread() {
    registry! { struct World { capacity: 4, components: { Shared = Rc<u8>: Dense } } }
    assert_not_impl_any!(Blueprint<World>: Send, Sync);
    let (mut world, shared) = (World::new(), Rc::new(1));
    world.spawn(&Blueprint::new().with(shared.clone()));
    assert_eq!(Rc::strong_count(&shared), 2);
}

#[test]
fn a_component_holds_one_in_a_box() {
    #[derive(Clone, Debug, PartialEq)]
    struct Spawner(Box<Blueprint<World>>);
    registry! { struct World { capacity: 4, components: { Pos: Dense, Spawner: Packed } } }
    let mut world = World::new();
    world.spawn(&Blueprint::new().with(Spawner(Box::new(Blueprint::new().with(Pos(1))))));
    world.run(|spawners: View<World, &Spawner>, mut commands: Commands<World>| {
        spawners.iter().for_each(|spawner| _ = commands.spawn(&*spawner.0));
    });
    assert_eq!((world.count::<Pos>(), world.clone()), (1, world));
}
