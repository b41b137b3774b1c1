//! Attributes on the struct reach the whole expansion, and a game's own macro may pass any on as a `meta`.

#![deny(deprecated, unfulfilled_lint_expectations)]

use ecs_registry::prelude::*;

#[deprecated]
#[derive(Default)]
struct Mana;

/// Passes on everything as the fragments that a game's macro would take.
macro_rules! game {
    ($(#[$outer:meta])* $World:ident, $left:expr, $right:expr; $($(#[$inner:meta])* $name:ident = $Type:ty),*) => {
        registry! {
            $(#[$outer])*
            struct $World {
                capacity: $left * $right,
                components: { $($(#[$inner])* $name = $Type: Sparse<{ $left * $right }>),* },
                resources: { $($(#[$inner])* $name = $Type,)* usize: $left * $right },
                events: { $($(#[$inner])* $name = $Type: $left * $right),* },
            }
        }
    };
}

#[test]
fn an_allowance_covers_a_deprecated_item_of_any_kind() {
    registry! {
        #[allow(deprecated)]
        struct Allowed { capacity: 1, components: { Mana: Empty }, resources: { Mana: Mana }, events: { Mana } }
    }
    registry! { #[expect(deprecated)] struct Expected { capacity: 2, components: { Mana: Empty } } }
    registry! { #[cfg_attr(test, must_use, allow(deprecated))] struct Conditional { capacity: 3, components: { Mana: Empty } } }
    game!(#[allow(deprecated)] Forwarded, 2, 2; Mana = Mana);
    assert_eq!([Allowed::CAPACITY, Expected::CAPACITY, Conditional::CAPACITY, Forwarded::CAPACITY], [1, 2, 3, 4]);
}

#[test]
fn the_struct_may_be_deprecated_or_conditional() {
    registry! { #[deprecated = "use `World`"] struct Old { capacity: 1, components: {} } }
    registry! { #[cfg(not(test))] struct World { capacity: 1, components: { Missing: Dense } } }
    registry! { #[cfg(test)] struct World { capacity: 2, components: {} } }
    assert_eq!(World::CAPACITY, 2);
}

#[test]
fn attributes_of_items_may_come_as_a_meta() {
    game! {
        /// Documented.
        World, 1, 1;
        /// Documented.
        #[alias = "Old"]
        #[cfg(test)]
        Kept = u8,
        #[transient]
        Passing = u16,
        #[cfg(not(test))]
        Missing = no::such::Type
    }
    let mut world = World::new();
    let snapshot = world.snapshot();
    (*world.resource_mut::<u8>(), *world.resource_mut::<u16>()) = (1, 1);
    world.restore(&snapshot);
    assert_eq!((*world.resource::<u8>(), *world.resource::<u16>()), (0, 1));
}

#[test]
fn forwarded_expressions_keep_their_grouping() {
    const TWO: usize = 2;
    game!(#[must_use] World, 1 + 2, TWO; #[cfg(test)] Byte = u8);
    let mut world = World::new();
    assert_eq!((World::CAPACITY, *world.resource::<usize>()), (6, 6));
    assert_eq!((0..9).filter(|_| world.try_spawn((0_u8,)).is_ok()).count(), 6);
    assert_eq!((0..9).filter(|_| world.try_send(0_u8).is_ok()).count(), 6);
}

#[test]
fn a_long_comment_does_not_reach_the_recursion_limit() {
    macro_rules! documented {
        ([$($line:tt)*]) => { registry! { $(#[doc = $line])* struct World { capacity: 1, components: {} } } };
        ([$($line:tt)*] twice $($more:tt)*) => { documented!([$($line)* $($line)*] $($more)*); };
    }
    documented!(["A line."] twice twice twice twice twice twice twice twice twice);
    assert!(World::new().is_empty());
}
