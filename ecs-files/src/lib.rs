//! Files for `ecs-registry`: saves that are known to load, and [prefabs](PrefabFiles) that reload.
//!
//! ```
//! use ecs_registry::prelude::*;
//!
//! #[derive(serde::Serialize, serde::Deserialize)]
//! struct Health(u32);
//!
//! registry! { struct World { capacity: 64, components: { Health: Dense } } }
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let slot = folder.path().join("slot1.save");
//! let mut world = World::new();
//! let hero = world.spawn((Health(9),));
//! ecs_files::save(&world, &slot)?;
//!
//! world.destroy(hero);
//! ecs_files::load(&mut world, &slot, LoadOptions::default())?;
//! assert_eq!(world.get::<Health>(hero).unwrap().0, 9);
//! # Ok::<(), ecs_files::Error>(())
//! ```
//!
//! The manual is `docs/snapshots-and-saves.md` and `docs/prefabs.md` in the repository.

#![forbid(unsafe_code)]

// Each group uses only those above it.
mod error;

mod text;

mod prefabs;
mod saves;

pub use error::{Error, ErrorKind};
pub use prefabs::PrefabFiles;
pub use saves::{Format, from_bytes, header, load, to_bytes};
#[cfg(not(target_family = "wasm"))]
pub use saves::{check_writable, save};
pub use text::read_text;
