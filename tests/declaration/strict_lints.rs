//! The expansion is quiet in a crate that forbids every lint, and so allows none itself.

#![forbid(
    warnings,
    absolute_paths_not_starting_with_crate,
    dead_code,
    elided_lifetimes_in_paths,
    explicit_outlives_requirements,
    let_underscore_drop,
    macro_use_extern_crate,
    meta_variable_misuse,
    missing_copy_implementations,
    missing_debug_implementations,
    missing_docs,
    non_camel_case_types,
    non_local_definitions,
    non_snake_case,
    nonstandard_style,
    private_bounds,
    private_interfaces,
    redundant_lifetimes,
    rust_2018_idioms,
    single_use_lifetimes,
    trivial_casts,
    trivial_numeric_casts,
    unnameable_types,
    unreachable_pub,
    unused,
    unused_imports,
    unused_lifetimes,
    unused_qualifications,
    unused_results,
    variant_size_differences,
    clippy::type_complexity,
    clippy::all,
    clippy::pedantic,
    clippy::nursery
)]

use ecs_registry::prelude::*;

/// A component.
#[derive(Clone, Copy, Debug)]
pub struct Position(pub u8);

/// Only named by the declaration, and more private than the registry.
struct Unused;

ecs_registry::layer! {
    /// A public layer.
    pub mod strict { memory: Inline, components: { i8: Dense }, resources: { i16: 1 }, events: { i32: 1 } }
}

registry! {
    /// A public registry.
    pub struct Public {
        capacity: 8,
        version: 1,
        commands: 64,
        layers: [strict { i8: Packed, i32: 2 }],
        components: { Position: Dense, Unused: Empty, #[transient] Name = String: Tracked<Unordered> },
        resources: { Position: Position(0), u8: 1, u16 },
        events: { u16: 4, u32 },
    }
}

// Most of this one's accessors are never called.
registry! {
    struct Private { capacity: 8, memory: Inline, components: { Position: Sparse<2>, u8: Packed } }
}

#[test]
fn both_registries_work() {
    let (mut public, mut private) = (Public::new(), Private::new());
    assert_eq!(public.spawn((Position(1),)), private.spawn((Position(1),)));
}
