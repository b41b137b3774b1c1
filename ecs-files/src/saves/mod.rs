//! Saves. `docs/save-format.md` describes the bytes.

mod check;
mod envelope;
mod fingerprint;
mod format;
mod reading;
#[cfg(not(target_family = "wasm"))]
mod replacing;

use std::fs;
use std::path::Path;

use ecs_core::tools::too_new;
use ecs_registry::{LoadOptions, Loadable, Loaded, SaveHeader, Saveable};
pub use format::Format;
use reading::{Failure, Job};
#[cfg(not(target_family = "wasm"))]
pub use replacing::check_writable;
use serde::{Deserialize, Deserializer};

use crate::error::{Error, ErrorKind};

/// Writes a registry to a file, in the form that [`Format::of`] its name gives.
///
/// The save is first read back and compared, as [`to_bytes`] describes. Then it replaces the file in one step, so after
/// an error, a crash or a full disk, the file holds the old game or the new one.
#[cfg(not(target_family = "wasm"))]
pub fn save<R: Saveable + Loadable>(world: &R, path: impl AsRef<Path>) -> Result<(), Error> {
    let path = path.as_ref();
    let written = to_bytes(world, Format::of(path)).and_then(|bytes| replacing::replace(path, &bytes));
    written.map_err(|error| error.in_file(path))
}

/// Replaces a registry's state with a save, in whichever form the file has. A failed load changes nothing.
pub fn load<R: Loadable>(world: &mut R, path: impl AsRef<Path>, options: LoadOptions) -> Result<Loaded, Error> {
    with_file(path.as_ref(), |bytes| from_bytes(world, bytes, options))
}

/// The versions of a save, for a menu of slots. It needs no registry, and fails if the file is cut short or damaged.
pub fn header(path: impl AsRef<Path>) -> Result<SaveHeader, Error> {
    with_file(path.as_ref(), |bytes| reading::read(bytes, Header))
}

/// What [`save`] would write.
///
/// The bytes are read back into a second registry, where no hook runs. A value that does not come back as it was, such as
/// an infinity in JSON, is an error that names it.
pub fn to_bytes<R: Saveable + Loadable>(world: &R, format: Format) -> Result<Vec<u8>, Error> {
    check::write_checked(world, format)
}

/// Like [`load`], for bytes that came from elsewhere.
pub fn from_bytes<R: Loadable>(world: &mut R, bytes: &[u8], options: LoadOptions) -> Result<Loaded, Error> {
    reading::read(bytes, Load(world, options.clone())).map_err(|error| {
        // If a tool has sorted the keys, the loader meets what a newer game added before it meets the version.
        let header = (error.kind() == ErrorKind::Invalid).then(|| reading::read(bytes, Header).ok()).flatten();
        let newer = header.and_then(|header| too_new::<R>(header, &options));
        newer.map_or(error, |cause| Error::new(ErrorKind::TooNew, cause))
    })
}

fn with_file<T>(path: &Path, read: impl FnOnce(&[u8]) -> Result<T, Error>) -> Result<T, Error> {
    fs::read(path).map_err(Error::io).and_then(|bytes| read(&bytes)).map_err(|error| error.in_file(path))
}

struct Load<'a, R>(&'a mut R, LoadOptions);

impl<R: Loadable> Job for Load<'_, R> {
    type Output = Loaded;

    fn run<'de, D: Deserializer<'de>>(self, save: D) -> Result<Loaded, Failure<D::Error>> {
        Ok(self.0.load(save, self.1)?)
    }
}

struct Header;

impl Job for Header {
    type Output = SaveHeader;

    fn run<'de, D: Deserializer<'de>>(self, save: D) -> Result<SaveHeader, Failure<D::Error>> {
        SaveHeader::deserialize(save).map_err(|error| Failure {
            kind: ErrorKind::NotASave,
            cause: error.to_string(),
            error,
        })
    }
}
