//! Saves and checksums, through serde. `docs/save-format.md` describes the format.

mod bookkeeping;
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
    Loading, LoadsContents, SavesContents, SavesEvents, Saving, SerdeEntry, SerdeEvents, SerdeVisitor, SerdeWalk,
    visit, visit_component, visit_event, visit_resource,
};
pub use error::{LoadError, Name, list};
pub use header::{SaveHeader, too_new};
pub use marker::{is_present, marker, read_marker};
pub use nesting::Nesting;
pub use options::{LoadOptions, Loaded};
#[cfg(feature = "alloc")]
pub use read::read_copy;
pub use read::{FromSave, load};
#[cfg(feature = "alloc")]
pub use write::each_saved;
pub use write::{Saved, begin, serialize, write_entry};
