//! The expansion is quiet in a crate that turns every lint on.

#![deny(
    warnings,
    absolute_paths_not_starting_with_crate,
    elided_lifetimes_in_paths,
    explicit_outlives_requirements,
    let_underscore_drop,
    macro_use_extern_crate,
    meta_variable_misuse,
    missing_copy_implementations,
    missing_debug_implementations,
    missing_docs,
    non_local_definitions,
    nonstandard_style,
    redundant_lifetimes,
    rust_2018_idioms,
    single_use_lifetimes,
    trivial_casts,
    trivial_numeric_casts,
    unnameable_types,
    unreachable_pub,
    unused,
    unused_lifetimes,
    unused_qualifications,
    unused_results,
    variant_size_differences,
    clippy::all,
    clippy::pedantic,
    clippy::nursery
)]

use ecs_registry::prelude::*;

/// A component.
#[derive(Clone, Copy, Debug, Default)]
pub struct Position(pub u8);

registry! {
    /// A public registry.
    pub struct Public {
        capacity: 8,
        version: 1,
        commands: 64,
        components: { Position: Dense, #[transient] Name = String: Tracked<Unordered> },
        resources: { Position, u8: 1 },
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
