//! A registry that no machine has room for says which part of it did not fit.

#![cfg(target_pointer_width = "64")]

use std::panic::catch_unwind;

use ecs_registry::prelude::*;

const HUGE: usize = 1 << 60;

fn refusal<R: Registry>() -> String {
    *catch_unwind(|| drop(R::new())).unwrap_err().downcast().unwrap()
}

#[test]
fn a_column_names_the_registry_the_component_and_the_bytes() {
    ecs_registry::layer! { mod maps { components: { Chunk = [u8; 1 << 40]: Tracked<Packed> } } }
    registry! { struct Planet { capacity: 1 << 20, components: { u8: Dense, Chunk = [u8; 1 << 40]: Dense } } }
    registry! { struct Galaxy { capacity: 1 << 20, layers: [maps], components: {} } }
    assert!(refusal::<Planet>().starts_with(&format!("`Planet` cannot reserve {HUGE} bytes for `Chunk`; lower")));
    assert!(refusal::<Galaxy>().starts_with(&format!("`Galaxy` cannot reserve {HUGE} bytes for `maps.Chunk`; lower")));
}

#[test]
fn so_does_a_queue_even_if_its_size_overflows() {
    registry! { struct Noisy { capacity: 1, components: {}, events: { Shout = u128: HUGE } } }
    registry! { struct Bossy { capacity: 1, commands: HUGE, components: {} } }
    assert!(refusal::<Noisy>().starts_with("`Noisy` cannot reserve 18446744073709551616 bytes for `Shout`; lower"));
    assert!(refusal::<Bossy>().starts_with(&format!("`Bossy` cannot reserve {HUGE} bytes of its own; lower")));
}
