//! Saves and checksums, through serde. `docs/save-format.md` describes the format.

mod checksum;
mod contents;
mod error;
mod format;
mod options;
mod read;
mod write;

pub use checksum::checksum;
pub use contents::{LoadVisitor, LoadedEntry, LoadsContents, SaveVisitor, SavedEntry, SavesContents};
pub use error::{LoadError, list};
pub use options::{LoadOptions, Loaded};
pub use read::{FromSave, load};
pub use write::serialize;
