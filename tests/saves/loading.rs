//! The state of a registry after a load.

use std::time::Duration;

use ecs_registry::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::formats::{FORMATS, Format};
use crate::game::{Health, World, entity, played};
use crate::probe::{self, Fault, Probe};
use crate::released::FIXTURES;

#[test]
fn stale_handles_stay_dead_and_the_next_handles_are_the_same() {
    for format in FORMATS {
        let mut world: World = format.carry(&played::<World>()).unwrap();
        assert_eq!([(); 3].map(|()| world.create()), [entity(3, 2), entity(6, 2), entity(7, 1)]);
        assert!(!world.contains(entity(3, 1)));
    }
}

#[test]
fn a_slot_whose_generations_ran_out_stays_retired() {
    let save = r#"{ "format": 1, "dead": ["0v2147483647"], "entities": ["1v2147483647"] }"#;
    let mut world: World = serde_json::from_str(save).unwrap();
    assert!(world.destroy(entity(1, i32::MAX as u32)));
    for format in FORMATS {
        assert_eq!(format.carry::<World>(&world).unwrap().create(), entity(2, 1));
    }
}

#[test]
fn generations_of_every_width_come_back() {
    for generation in [1, 255, 256, 65_535, 65_536, 1 << 24, i32::MAX as u32] {
        let entities = [entity(0, 3), entity(63, generation), entity(64, 1)];
        let save = serde_json::json!({ "format": 1, "entities": entities });
        let world: World = Format::Postcard.carry(&World::deserialize(save).unwrap()).unwrap();
        assert!(world.entities().eq(entities));
    }
}

#[test]
fn dead_slots_past_the_last_live_entity_survive_a_snapshot_of_a_loaded_registry() {
    let world: World = serde_json::from_str(r#"{ "format": 1, "dead": ["99v4"] }"#).unwrap();
    let mut copy = World::new();
    copy.restore(&world.snapshot());
    assert_eq!((0..100).map(|_| copy.create()).last(), Some(entity(99, 5)));
}

#[test]
fn runs_of_every_length_at_every_word_edge_come_back() {
    registry! { struct Edges { capacity: 192, components: { Health: Dense, Few = u32: Sparse<192> } } }
    let edges = [0, 1, 63, 64, 65, 127, 128, 191, 192];
    for (start, end) in edges.into_iter().flat_map(|start| edges.map(|end| (start, end))) {
        let mut world = Edges::new();
        for index in 0..192 {
            if (start..end).contains(&index) {
                world.spawn((Health(index),))
            } else {
                world.spawn((index,))
            };
        }
        assert_eq!(Format::Postcard.carry::<Edges>(&world).unwrap(), world, "{start}..{end}");
    }
}

#[test]
fn tracked_values_count_as_added_only_from_an_older_format_and_time_goes_on() {
    for format in FORMATS {
        let mut world = played::<World>();
        let added = |world: &World| world.view::<Entity>().matching::<Added<Health>>().count();
        format.load(&mut world, &format.save(&played::<World>())).unwrap();
        assert_eq!(added(&world), 0);
        format.load(&mut world, FIXTURES.iter().find(|fixture| fixture.0 == format).unwrap().1).unwrap();
        assert_eq!(added(&world), 2);
        assert_eq!(world.run(|dt: Dt| dt.0), Duration::from_millis(16));

        let mut schedule = Schedule::<World>::new();
        schedule.set_step(Duration::from_millis(64));
        assert_eq!(schedule.step_fraction(&world), 0.25);
    }
}

#[test]
fn transient_resources_stay_while_transient_components_and_events_go() {
    struct Opaque(u32);
    registry! {
        struct Client {
            capacity: 4,
            components: { #[transient] Opaque: Dense },
            resources: { #[transient] Opaque: Opaque(0) },
            events: { #[transient] Opaque },
        }
    }
    for format in FORMATS {
        let mut world = Client::new();
        let sprite = world.spawn((Opaque(1),));
        world.send(Opaque(2));
        let save = format.save(&world);
        world.resource_mut::<Opaque>().0 = 3;

        format.load(&mut world, &save).unwrap();
        assert_eq!(world.resource::<Opaque>().0, 3);
        assert!(world.contains(sprite) && !world.has::<Opaque>(sprite) && world.events::<Opaque>().is_empty());
    }
}

impl Serialize for Probe {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.id().serialize(serializer)
    }
}

/// Goes through `clone`, so that a test can make it panic.
impl<'de> Deserialize<'de> for Probe {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let original = Self::new(u32::deserialize(deserializer)?);
        let copy = original.clone();
        // Rust leaks a return value if a local's destructor panics.
        drop(original);
        Ok(copy)
    }
}

registry! { struct Probed { capacity: 8, components: { Probe: Packed }, resources: { Probe: Probe::new(0) } } }

fn probed(ids: std::ops::Range<u32>) -> Probed {
    let mut world = Probed::new();
    world.spawn_batch(ids.map(|id| (Probe::new(id),)));
    world
}

#[test]
fn a_load_that_fails_or_panics_leaks_nothing_and_leaves_the_old_state_or_the_new() {
    let save = Format::Postcard.save(&probed(1..5));
    for step in 0..save.len() {
        let mut world = probed(7..9);
        assert!(Format::Postcard.load(&mut world, &save[..step]).is_err());
        for fault in [Fault::Clone, Fault::Drop] {
            probe::inject(fault, step, || Format::Postcard.load(&mut world, &save).unwrap());
            assert!(world == probed(7..9) || world == probed(1..5), "{world:?}");
            world = probed(7..9);
        }
        drop(world);
        assert_eq!(probe::live(), 0);
    }
}
