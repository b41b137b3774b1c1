//! Saves and checksums, through serde. `docs/save-format.md` describes the format.

mod checksum;
mod contents;
mod error;
mod format;
mod methods;
mod options;
mod read;
mod write;

pub use checksum::checksum;
pub use contents::{LoadVisitor, Loadable, LoadedEntry, SaveVisitor, Saveable, SavedEntry};
pub use error::{LoadError, list};
pub(crate) use methods::save_methods;
pub use options::{LoadOptions, Loaded};
pub use read::{FromSave, load};
pub use write::serialize;
