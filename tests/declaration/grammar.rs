//! Each optional part of the declaration.

use ecs_registry::prelude::*;

mod physics {
    #[derive(Debug, PartialEq)]
    pub struct Body<T>(pub T);
}

#[derive(Debug, Default, PartialEq)]
struct Position(i32);
struct Gravity;
struct HitPoints(u8);
#[derive(Default)]
struct Settings {
    volume: u8,
}
struct Score(u32);
struct Killed(u32);
struct Spoke;

const SHIPS: usize = 20;

registry! {
    /// Documentation passes through.
    #[must_use]
    pub(crate) struct World {
        capacity: SHIPS * 3 + (1 << 2),
        memory: Heap,
        version: 3,
        commands: 4 * 1024,
        components: {
            /// A component may be documented.
            Position: Dense,
            Gravity: Empty,
            String: Unordered,
            #[alias = "Hp"]
            #[alias = "Life"]
            HitPoints: Tracked<Sparse<{ SHIPS / 5 }>>,
            Body = physics::Body<f32>: Packed<SHIPS>,
            Precise = physics::Body<f64>: Packed,
            Corners = [(i8, i8); 4]: ecs_registry::prelude::Dense,
            Script = Box<dyn Fn(u8) -> u8>: Sparse<2>,
            Label = &'static str: Dense,
            #[cfg(test)]
            #[transient]
            Gizmo = char: Unordered,
            #[transient]
            #[cfg(not(test))]
            Missing = no::such::Type: Dense,
            #[cfg(any())]
            AlsoMissing: Unordered,
        },
        resources: {
            Settings,
            Score: Score(7),
            #[transient]
            Art = Option<String>,
            #[alias = "Seeds"]
            Lucky = Vec<u8>: vec![4, 8],
            #[cfg(not(test))]
            NoResource: NoResource::new(),
        },
        events: {
            Killed: 256,
            Spoke,
            /// An event may be named and documented too.
            Bumped = (Entity, Entity): SHIPS * 2,
            #[cfg(not(test))]
            NoEvent: 4,
        },
    }
}

#[test]
fn names_stand_for_paths_and_generic_types() {
    let mut world = World::new();
    let entity = world.spawn((physics::Body(1.0_f32), String::from("foreign"), [(1_i8, 2_i8); 4], "label"));
    world.add_precise(entity, physics::Body(2.0));
    world.add_script(entity, Box::new(|input| input + 1));
    world.add_hit_points(entity, HitPoints(9));
    assert_eq!(world.get_body(entity), Some(&physics::Body(1.0)));
    assert_eq!(world.get::<physics::Body<f64>>(entity), Some(&physics::Body(2.0)));
    assert_eq!(world.get_script(entity).unwrap()(world.get_hit_points(entity).unwrap().0), 10);
    let names = Vec::from_iter(world.signature(entity).unwrap().names());
    assert_eq!(names, ["String", "HitPoints", "Body", "Precise", "Corners", "Script", "Label"]);
    assert_eq!(World::CAPACITY, 64);
}

#[test]
fn cfg_removes_a_component_without_a_trace() {
    let mut world = World::new();
    let entity = world.spawn(('g', Gravity));
    assert_eq!(world.get_gizmo(entity), Some(&'g'));
    let table = world.stats().to_string();
    assert!(table.contains("Gizmo") && !table.contains("Missing"), "{table}");
    assert!(world.destroy(entity));
}

#[test]
fn resources_start_as_default_or_as_the_value_given() {
    let world = World::default();
    assert_eq!((world.resource::<Settings>().volume, world.resource::<Score>().0), (0, 7));
    assert_eq!((world.resource::<Option<String>>(), world.resource::<Vec<u8>>()), (&None, &vec![4, 8]));
}

#[test]
fn events_take_an_optional_size_and_name() {
    let mut world = World::new();
    let entity = world.create();
    world.send(Killed(3));
    world.send(Spoke);
    assert_eq!((0..50).filter(|_| world.try_send((entity, entity)).is_ok()).count(), 40);
    assert_eq!(world.events::<Killed>().iter().map(|killed| killed.0).sum::<u32>(), 3);
    assert_eq!(world.events::<Spoke>().iter().count(), 1);
}

#[test]
fn trailing_commas_and_every_optional_part_may_be_left_out() {
    registry! { struct Least { capacity: 1, components: { Position: Dense } } }
    registry! { struct Bare { capacity: 2, memory: Inline, components: {}, resources: {}, events: {} } }
    registry! { struct NoResources { capacity: 3, commands: 64, components: { Position: Dense }, events: { Spoke } } }
    registry! { struct NoEvents { capacity: 4, version: 1, components: { Position: Dense }, resources: { Settings } } }

    fn fill<R: Registry>() -> usize {
        let mut world = R::new();
        while world.try_create().is_ok() {}
        world.view::<Entity>().count()
    }
    assert_eq!([fill::<Least>(), fill::<Bare>(), fill::<NoResources>(), fill::<NoEvents>()], [1, 2, 3, 4]);
}

#[test]
fn one_type_may_be_a_component_a_resource_and_an_event() {
    registry! {
        struct Thrice { capacity: 1, components: { Position: Dense }, resources: { Position }, events: { Position } }
    }
    let mut world = Thrice::new();
    world.spawn((Position(1),));
    world.send(Position(2));
    world.run(|view: View<Thrice, &Position>, events: Events<Position>, mut total: ResMut<Position>| {
        total.0 = view.iter().chain(events.iter()).map(|position| position.0).sum();
    });
    assert_eq!(world.resource::<Position>(), &Position(3));
}

#[test]
fn a_tuple_or_a_reference_may_be_a_component() {
    registry! { struct Odd { capacity: 1, components: { Tile = (u8, u8): Dense, Kind = &'static u8: Packed } } }
    let mut world = Odd::new();
    let entity = world.create();
    world.add(entity, (1, 2_u8));
    world.add(entity, &3_u8);
    assert_eq!(world.view::<(&(u8, u8), &&u8)>().single(), Some((&(1, 2), &&3)));
}
