//! Loads any bytes as a save, in each format, through `ecs-files` and under each placement.
//!
//! A failure must change nothing, and a success must give a whole registry.

#![no_main]

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../ecs-files/tests/files/saves/busy.rs"]
mod busy;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/saves/formats.rs"]
mod formats;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/saves/game.rs"]
mod game;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/saves/layered.rs"]
mod layered;
mod linked;
mod scheduled;

use std::time::Duration;

use ecs_registry::prelude::*;
use formats::{FORMATS, Format};
use game::{Frozen, Health, Placed, Position, Rearranged, played};

libfuzzer_sys::fuzz_target!(|save: &[u8]| {
    scheduled::load(save);
    lowest::load(save);
    by_kind::load(save);
    linked::load(save);
});

macro_rules! target {
    ($placement:ident: $World:ty) => {
        mod $placement {
            use super::*;

            type World = $World;

            pub fn load(save: &[u8]) {
                let mut world = played::<World>();
                let before = Format::Postcard.save(&world);
                for format in FORMATS {
                    let options = LoadOptions::default().skip_unknown(save.len().is_multiple_of(2));
                    match format.load_with(&mut world, save, options) {
                        Ok(_) => return exercise(world),
                        Err(_) => assert_eq!(Format::Postcard.save(&world), before),
                    }
                }
            }

            fn exercise(mut world: World) {
                assert_eq!(Format::Postcard.carry::<Rearranged>(&world).unwrap().checksum(), world.checksum());
                assert_eq!(world.entities().count(), world.len());
                assert!(
                    world
                        .view::<Entity>()
                        .with::<Position>()
                        .include_disabled()
                        .iter()
                        .all(|entity| world.contains(entity))
                );

                let (saved, snapshot) = (Format::Postcard.save(&world), world.snapshot());
                let mut schedule = Schedule::<World>::new();
                let step = Duration::from_millis(3);
                schedule.set_step(step);
                schedule.add(Phase::Fixed, |mut view: View<World, &mut Health>| view.each(|health| health.0 /= 2));
                schedule.add(Phase::Simulation, || {}).every(step);
                schedule.run(&mut world, Duration::from_millis(16));

                world.retain::<&Frozen>(|_| false);
                while let Ok(entity) = world.try_create() {
                    assert_eq!(world.signature(entity).unwrap().names().count(), 0);
                    assert!(world.is_enabled(entity) && world.tags(entity).next().is_none());
                }
                assert!(world.len() <= World::CAPACITY && world.entities().count() == world.len());
                world.restore(&snapshot);
                assert_eq!(Format::Postcard.save(&world), saved);
            }
        }
    };
}

target!(lowest: game::World);
target!(by_kind: Placed);
