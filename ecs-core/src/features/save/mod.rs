//! Saves and checksums, through serde. `docs/save-format.md` describes the format.

mod checksum;
mod contents;
mod error;
mod format;
mod header;
mod marker;
mod nesting;
mod options;
mod read;
mod write;

pub use checksum::checksum;
#[cfg(feature = "alloc")]
pub use checksum::hash_value;
pub use contents::{
    Loading, LoadsContents, SavesContents, Saving, SerdeEntry, SerdeVisitor, SerdeWalk, visit, visit_component,
    visit_resource,
};
pub use error::{LoadError, Name, Place, list};
pub use header::{SaveHeader, too_new};
pub use marker::{is_present, marker, read_marker};
pub use nesting::Nesting;
pub use options::{LoadOptions, Loaded};
pub use read::{FromSave, load, read_copy};
pub use write::{Saved, begin, each_saved, serialize, write_entry};
