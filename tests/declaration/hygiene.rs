//! The expansion depends on nothing in the user's scope, and adds nothing to it but the struct.

mod no_imports {
    #![no_implicit_prelude]

    pub struct Position(pub u8);

    ::ecs_registry::prelude::registry! {
        pub struct World {
            capacity: 4,
            components: { Position: ::ecs_registry::prelude::Dense },
            resources: { u32 },
            events: { u64 },
        }
    }
}

#[allow(dead_code, non_camel_case_types, unused_macros)]
mod shadowed {
    use ecs_registry::prelude::{Dense, registry};

    mod core {}
    mod std {}
    mod alloc {}
    mod ecs_core {}
    mod paste {}
    struct Ok;
    struct Err;
    struct Some;
    struct None;
    struct Result;
    struct Default;
    struct Clone;
    struct Debug;
    struct PartialEq;
    struct Send;
    struct Sized;
    struct Heap;
    struct Has;
    struct View;
    struct Registry;
    struct bool;
    struct usize;
    struct u32;
    struct str;
    macro_rules! assert {
        () => {};
    }
    macro_rules! concat {
        () => {};
    }
    macro_rules! stringify {
        () => {};
    }

    pub struct Option(pub u8);
    pub struct Entity(pub u8);

    registry! {
        pub struct World {
            capacity: 4,
            version: 2,
            commands: 64,
            components: { Option: Dense, Entity: Dense },
            resources: { u8: 5, u16 },
            events: { u64: 2 },
        }
    }
}

use ecs_registry::prelude::*;

#[test]
fn a_declaration_needs_no_imports() {
    let mut world = no_imports::World::new();
    let entity = world.spawn((no_imports::Position(3),));
    assert_eq!(world.get_position(entity).unwrap().0, 3);
}

#[test]
fn standard_names_may_be_shadowed() {
    let mut world = shadowed::World::new();
    let entity = world.spawn((shadowed::Option(1), shadowed::Entity(2)));
    assert_eq!((world.get_option(entity).unwrap().0, world.get_entity(entity).unwrap().0), (1, 2));
    assert_eq!(*world.resource::<u8>(), 5);
}

/// Declares each name as a component, and checks that all of them hold their own value.
macro_rules! components_named {
    ($($name:ident)*) => {{
        $(struct $name(&'static str);)*
        registry! { struct World { capacity: 1, components: { $($name: Dense),* } } }
        let mut world = World::new();
        let entity = world.create();
        $(world.add(entity, $name(stringify!($name)));)*
        $(assert_eq!(world.view_mut::<&mut $name>().single_mut().unwrap().0, stringify!($name));)*
        (world, entity)
    }};
}

#[test]
fn components_may_have_the_names_of_type_parameters_and_of_helpers() {
    components_named!(T R Q F B S V M O Op Item Data Columns Column Index Id Slot Memory Storage Strategy Resources);
}

#[test]
fn components_may_have_names_that_are_keywords_in_lower_case() {
    let (mut world, entity) = components_named!(Type Move Box Loop Ref Static);
    assert!(world.has_type(entity) && world.get_move(entity).is_some() && world.remove_loop(entity).is_some());
}

#[test]
fn a_constant_of_the_user_is_not_captured_by_the_expansion() {
    const CAPACITY: usize = 3;
    const N: usize = 2;
    const INIT: u8 = 9;
    const NAME: u16 = 8;
    const VERSION: u32 = 1;
    registry! {
        struct World {
            capacity: CAPACITY,
            version: VERSION,
            components: { u8: Sparse<N> },
            resources: { u8: INIT, u16: NAME },
            events: { u8: N },
        }
    }
    let world = World::new();
    assert_eq!((World::CAPACITY, *world.resource::<u8>(), *world.resource::<u16>()), (3, 9, 8));
}

mod neighbours {
    use ecs_registry::prelude::*;

    pub struct Shared(pub u8);
    struct Private(u8);

    registry! { pub struct First { capacity: 2, components: { Private: Dense, Shared: Dense } } }
    registry! { pub struct Second { capacity: 2, memory: Inline, components: { Shared: Packed, Private: Sparse<1> } } }

    pub fn round_trip<R: Has<Shared>>(mut world: R) -> u8 {
        let entity = world.spawn((Shared(4),));
        world.remove::<Shared>(entity).unwrap().0
    }

    #[test]
    fn a_public_registry_may_hold_a_private_component() {
        let mut world = First::new();
        let entity = world.spawn((Private(6),));
        assert_eq!(world.get_private(entity).unwrap().0, 6);
    }
}

#[test]
fn two_registries_share_a_module_and_a_component() {
    assert_eq!(neighbours::round_trip(neighbours::First::new()), 4);
    assert_eq!(neighbours::round_trip(neighbours::Second::new()), 4);
}

#[test]
fn a_type_may_name_lifetimes_of_its_own() {
    registry! { struct World { capacity: 1, components: { Pick = Box<dyn for<'a, 'de> Fn(&'a u8, &'de u8) -> &'a u8>: Dense } } }
    let mut world = World::new();
    let entity = world.create();
    assert_eq!(world.add_pick(entity, Box::new(|first, _| first))(&1, &2), &1);
}

/// The hidden items of `Registry` and `Has` would be ambiguous with these if they had the same names.
#[test]
fn a_trait_of_the_game_may_use_everyday_names_beside_a_registry_bound() {
    use ecs_registry::prelude::*;

    trait Game {
        type Side: From<u8>;
        const MAP: u8 = 1;
        const HOOKS: u8 = 2;
        const HOOKED: u8 = 4;
        const REWIND: u8 = 8;
        const DUPLICATE: u8 = 16;
    }
    fn side<R: Has<u8> + Game>() -> R::Side {
        (R::MAP + R::HOOKS + R::HOOKED + R::REWIND + R::DUPLICATE).into()
    }

    registry! { struct World { capacity: 1, components: { Level = u8: Dense } } }
    impl Game for World {
        type Side = u32;
    }
    assert_eq!((side::<World>(), World::MAP), (31, 1));
}

/// Likewise those of `Bundle`.
#[test]
fn a_trait_of_the_game_may_use_everyday_names_beside_a_bundle_bound() {
    use ecs_registry::{Bundle, prelude::*};

    trait Kit: Sized {
        type Ready: From<u8>;
        const FIXED: u8 = 1;
        fn components(&self) -> u8 {
            2
        }
        fn prepare(self) -> u8 {
            4
        }
        fn split(self) -> u8 {
            8
        }
        fn store() -> u8 {
            16
        }
    }
    impl Kit for (u8,) {
        type Ready = u32;
    }

    registry! { struct World { capacity: 1, components: { Level = u8: Dense } } }
    fn sum<B: Bundle<World> + Kit + Copy>(kit: B) -> B::Ready {
        (B::FIXED + kit.components() + kit.prepare() + kit.split() + B::store()).into()
    }
    assert_eq!(sum((0,)), 31);
}

#[test]
fn systems_and_conditions_may_be_trait_objects() {
    use ecs_registry::{Condition, Systems, prelude::*};

    registry! { struct World { capacity: 1, components: { Level = u8: Dense } } }
    fn sizes<M, P>(systems: &dyn Systems<World, M>, condition: &dyn Condition<World, P>) -> [usize; 2] {
        [size_of_val(systems), size_of_val(condition)]
    }
    let (level, is_on) = (3u32, true);
    assert_eq!(sizes(&move |_: Dt| _ = std::hint::black_box(level), &move |_: Dt| is_on), [4, 1]);
}
