use std::fs;
use std::io::{self, Write};
use std::path::{Path, is_separator};

use atomic_write_file::AtomicWriteFile;

use crate::error::Error;

/// Tells whether [`save`](crate::save) could write here, for a program that saves only after a long run. It changes
/// nothing.
pub fn check_writable(path: impl AsRef<Path>) -> Result<(), Error> {
    draft(path.as_ref()).and_then(AtomicWriteFile::discard).map_err(|error| Error::io(error).in_file(path.as_ref()))
}

/// Whatever goes wrong, the file holds its old contents or all of the new.
pub fn replace(path: &Path, contents: &[u8]) -> Result<(), Error> {
    draft(path).and_then(|mut file| file.write_all(contents).and_then(|()| file.commit())).map_err(Error::io)
}

fn draft(path: &Path) -> io::Result<AtomicWriteFile> {
    // Replace what a symbolic link points at, not the link.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if fs::metadata(&path).is_ok_and(|old| !old.is_file()) || path.to_string_lossy().ends_with(is_separator) {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not a regular file; give the name of a file"));
    }
    AtomicWriteFile::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => io::Error::new(error.kind(), "its folder does not exist; create that first"),
        _ => error,
    })
}
