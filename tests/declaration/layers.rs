//! Layers within one crate. `tests/layers` has what needs several.

use ecs_registry::layer;
use ecs_registry::prelude::*;

/// The layers.
pub mod parts {
    use super::*;

    macro_rules! numbers {
        ($($name:ident)*) => {$(
            /// A number.
            #[derive(Clone, Debug, Default, PartialEq)]
            pub struct $name(pub i32);
        )*};
    }
    numbers!(Position Layer Body Gravity Collided Spoke);

    mod hidden {
        numbers!(Contact Grid);
    }

    fn first_grid() -> hidden::Grid {
        hidden::Grid(7)
    }

    layer! {
        /// It fits both memories.
        pub mod space {
            memory: Inline,
            components: { Position: Dense, Layer: Packed<2> },
            resources: { Gravity: Gravity(9) },
            events: { Spoke: 1 },
        }
    }

    layer! {
        /// It has private items.
        pub mod physics {
            needs: [space],
            components: {
                Body: Tracked<Dense>,
                #[cfg(not(test))]
                Missing: Dense,
                #[cfg(test)]
                #[cfg(true)]
                #[transient]
                Contact = hidden::Contact: Packed,
            },
            resources: { Grid = hidden::Grid: first_grid(), #[cfg(false)] Missing, String },
            events: { Collided: 2, #[cfg(not(test))] Missing }
        }
    }

    layer! { pub(crate) mod loose { events: { u8 } } }
    layer! { pub(crate) mod nothing {} }

    pub(super) fn touch<R: physics::Layer>(world: &mut R) -> Entity {
        let (grid, gravity) = (world.resource::<hidden::Grid>().0, world.resource::<Gravity>().0);
        world.spawn((Position(grid), Body(gravity), hidden::Contact(0)))
    }
}

mod combat {
    use super::*;

    #[derive(Clone, Debug, PartialEq)]
    pub struct Body;

    layer! { pub mod combat { needs: [crate::layers::parts::physics], components: { Body: Empty } } }
}

use parts::{Body, Collided, Gravity, Position, Spoke, physics as renamed};

registry! {
    struct World {
        capacity: 8,
        layers: [combat::combat, renamed, self::parts::space, parts::nothing],
        components: { Body = u8: Dense },
    }
}

fn strategies(world: &impl Registry) -> Vec<String> {
    world.stats().iter().map(|row| format!("{}: {}", row.name, row.strategy)).collect()
}

#[test]
fn one_bound_gives_a_layer_its_items_and_those_that_it_needs() {
    let mut world = World::new();
    let entity = parts::touch(&mut world);
    assert_eq!(world.fetch::<(&Position, &Body)>(entity), Some((&Position(7), &Body(9))));
    assert_eq!(world.clone(), world);
}

#[test]
fn items_are_named_after_the_layer_as_declared() {
    let mut world = World::new();
    let entity = parts::touch(&mut world);
    world.insert(entity, (combat::Body, 3_u8));
    let names = Vec::from_iter(world.signature(entity).unwrap().names());
    assert_eq!(names, ["combat.Body", "physics.Body", "physics.Contact", "space.Position", "Body"]);
    assert_eq!(world.get_body(entity), Some(&3));
}

#[test]
fn an_override_replaces_a_strategy_and_keeps_or_adds_tracking() {
    registry! {
        struct Tuned {
            capacity: 8,
            layers: [parts::space { Position: Tracked<Packed> }, parts::physics { Contact: Dense, Body: Sparse<4>, }],
            components: {},
        }
    }
    registry! { struct Again { capacity: 8, layers: [parts::space {}, parts::physics { Body: Tracked<Packed> }], components: {} } }
    let mut world = Tuned::new();
    let expected = [
        "space.Position: Tracked<Packed>",
        "space.Layer: Packed<2>",
        "physics.Body: Tracked<Sparse<4>>",
        "physics.Contact: Dense",
    ];
    assert_eq!(strategies(&world), expected);
    assert_eq!(strategies(&Again::new())[2], "physics.Body: Tracked<Packed>");
    parts::touch(&mut world);
    assert_eq!(world.run(|added: View<Tuned, &Body, (Added<Body>, Added<Position>)>| added.count()), 1);
}

#[test]
fn an_override_replaces_the_size_of_an_event() {
    const MANY: usize = 3;
    registry! {
        struct Roomy {
            capacity: 1,
            layers: [parts::space, parts::physics { Collided: MANY * 2 }, parts::loose { u8: 4 }],
            components: {},
        }
    }
    fn room<R: HasEvent<T>, T: Default + 'static>() -> usize {
        let mut world = R::new();
        (0..99).filter(|_| world.try_send(T::default()).is_ok()).count()
    }
    assert_eq!([room::<World, Collided>(), room::<Roomy, Collided>(), room::<Roomy, Spoke>()], [2, 6, 1]);
    assert_eq!(room::<Roomy, u8>(), 4);
}

#[test]
fn an_inline_registry_of_layers_is_a_constant() {
    registry! {
        struct Pocket { capacity: 2, memory: Inline, layers: [parts::space, parts::loose { u8: 1 }], components: {} }
    }
    let mut world = const { Pocket::new() };
    world.spawn((Position(1), parts::Layer(2)));
    assert_eq!((world.resource::<Gravity>(), world.count::<parts::Layer>()), (&Gravity(9), 1));
}

#[test]
fn a_layer_keeps_its_transient_items_out_of_snapshots() {
    let mut world = World::new();
    let entity = parts::touch(&mut world);
    let snapshot = world.snapshot();
    world.destroy(entity);
    world.restore(&snapshot);
    assert!(world.signature(entity).unwrap().names().eq(["physics.Body", "space.Position"]));
}

#[test]
fn sixty_four_layers_stay_within_the_recursion_limit() {
    macro_rules! many {
        ([$($row:ident)*] $columns:tt) => { many!(@ [] $([$row $columns])*); };
        (@ [$($done:ident)*] [$row:ident [$($column:tt)*]] $($rows:tt)*) => {
            paste::paste! { many!(@ [$($done)* $([<$row $column>])*] $($rows)*); }
        };
        (@ [$($name:ident)*]) => {
            $(layer! { mod $name {} })*
            registry! { struct Many { capacity: 1, layers: [$($name),*], components: {} } }
        };
    }
    many!([a b c d] [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15]);
    fn has_both<R: a0::Layer + d15::Layer>() -> bool {
        R::new().is_empty()
    }
    assert!(has_both::<Many>());
}

#[cfg(feature = "profile")]
#[test]
fn advice_for_a_layer_is_an_override() {
    registry! { struct Slow { capacity: 999, layers: [parts::space { Position: Unordered }], components: { u8: Dense } } }
    let mut world = Slow::new();
    world.spawn_batch((0..999).map(|_| (Position(0),)));
    world.view_mut::<&mut Position>().each(|position| position.0 += 1);
    let expected = "components: {\n    // in `layers`: space { Position: Dense }\n    u8: Dense,\n}";
    assert_eq!(world.advice().declaration(), expected);
}

mod roster {
    use super::*;

    #[derive(Clone, PartialEq)]
    pub struct Leader(pub Entity);

    impl ecs_registry::MapEntities for Leader {
        fn map_entities(&mut self, map: &mut dyn FnMut(Entity) -> Entity) {
            self.0 = map(self.0);
        }
    }

    fn enrol(_: Entity, _: &Leader, mut log: ResMut<Vec<&'static str>>) {
        log.push("enrol");
    }

    fn greet(_: Entity, _: &Leader, mut log: ResMut<Vec<&'static str>>) {
        log.push("greet");
    }

    fn leave(_: Entity, _: &Leader, mut spoke: EventsMut<Spoke>) {
        spoke.send(Spoke(1));
    }

    layer! {
        pub mod roster {
            needs: [parts::space],
            components: { #[on_add = enrol] #[entities] #[on_remove = leave] #[on_add = self::greet] Leader: Packed },
            resources: { #[transient] Log = Vec<&'static str> },
        }
    }
}

#[test]
fn a_layer_has_private_hooks_and_handles_in_its_values() {
    registry! { struct Club { capacity: 4, layers: [parts::space, roster::roster { Leader: Dense }], components: {} } }
    let (mut world, mut level) = (Club::new(), Club::new());
    world.create();
    let chief = level.create();
    let member = level.spawn((roster::Leader(chief),));
    let map = world.append(&mut level).unwrap();
    let member = map.get(member).unwrap();
    assert_eq!(world.get::<roster::Leader>(member).map(|leader| leader.0), map.get(chief));
    assert_eq!(world.resource::<Vec<&str>>(), &["enrol", "greet"]);

    let snapshot = world.snapshot();
    world.destroy(member);
    assert_eq!(world.events::<Spoke>().len(), 1);
    world.restore(&snapshot);
    assert_eq!(world.resource::<Vec<&str>>(), &["enrol", "greet", "enrol", "greet"]);
}

mod own_registry {
    use ecs_registry::prelude::*;

    #[derive(Clone, Debug, PartialEq)]
    pub struct Fuse(u8);
    pub struct Nest<R: Registry>(Box<Blueprint<R>>);
    pub struct Hatch<R: Registry>(Blueprint<R>);
    pub struct Nests(u8);

    fn count<R: Registry>(_: Entity, _: &Nest<R>, mut nests: ResMut<Nests>) {
        nests.0 += 1;
    }

    layer! {
        pub mod eggs {
            components: { Fuse: Dense, #[on_add = count] Nest = Nest<Self>: Packed },
            resources: { Nests: Nests(0), Egg = Blueprint<Self>: Blueprint::<Self>::new().with(Fuse(3)) },
            events: { Hatch = Hatch<Self>: 1 },
        }
    }
    layer! { pub mod fixed { memory: Inline, resources: { Spare = Option<Blueprint<Self>>: Some(Blueprint::new()) } } }

    registry! { struct Farm { capacity: 4, layers: [eggs { Hatch: 2 }, fixed], components: { Name = String: Dense } } }
    registry! { struct Tiny { capacity: 4, memory: Inline, layers: [fixed], components: {} } }

    fn lay<R: eggs::Layer>(world: &mut R) -> Entity {
        let egg = world.resource::<Blueprint<R>>().clone();
        world.run(|mut hatches: EventsMut<Hatch<R>>| (0..2).for_each(|_| hatches.send(Hatch(egg.clone()))));
        world.spawn((Nest(Box::new(egg)),))
    }

    #[test]
    fn self_is_the_registry_that_lists_the_layer() {
        let mut farm = Farm::new();
        let nest = lay(&mut farm);
        assert_eq!((farm.get::<Nest<Farm>>(nest).unwrap().0.get(), farm.resource::<Nests>().0), (Some(&Fuse(3)), 1));
        assert_eq!(
            farm.run(|all: Events<Hatch<Farm>>| all.iter().filter_map(|hatch| hatch.0.get::<Fuse>()).count()),
            2
        );
        assert!(const { Tiny::new() }.resource::<Option<Blueprint<Tiny>>>().is_some());
    }
}
