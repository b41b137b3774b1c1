//! Which files there are, and whether they have been touched.

use std::ffi::OsStr;
use std::fs::Metadata;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use walkdir::{DirEntry, WalkDir};

use super::source::Syntax;
use crate::error::Error;

#[derive(Debug)]
pub struct Listing {
    files: Vec<(PathBuf, Stamp)>,
    /// Whether any further write will change a stamp. A file system's clock moves in steps, so one right after another
    /// may not.
    is_settled: bool,
}

#[derive(Debug, PartialEq)]
struct Stamp {
    len: u64,
    modified: Option<SystemTime>,
    /// Its inode and when that changed, which show a copy that keeps its time.
    #[cfg(unix)]
    inode: (u64, i64, i64),
}

impl Stamp {
    fn of(metadata: &Metadata) -> Self {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Self {
            len: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            inode: (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()),
        }
    }

    fn is_settled(&self, now: SystemTime) -> bool {
        self.modified.is_some_and(|modified| {
            let has_fractions = modified.duration_since(SystemTime::UNIX_EPOCH).is_ok_and(|t| t.subsec_nanos() != 0);
            let step = Duration::from_millis(if has_fractions { 20 } else { 2_000 });
            now.duration_since(modified).unwrap_or_else(|ahead| ahead.duration()) > step
        })
    }
}

fn is_hidden(name: Option<&OsStr>) -> bool {
    name.is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

impl Listing {
    pub fn of(paths: &[PathBuf]) -> Result<Self, Error> {
        let mut files = Vec::new();
        // A browser has no clock, and no paths either.
        let now = paths.first().map(|_| SystemTime::now());
        for root in paths {
            let is_wanted = |entry: &DirEntry| {
                let may_hold_prefabs = entry.file_type().is_dir() || Syntax::of(entry.path()).is_some();
                entry.depth() == 0 || may_hold_prefabs && !is_hidden(entry.path().file_name())
            };
            for entry in WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted) {
                match entry.and_then(|entry| Ok((entry.metadata()?, entry.into_path()))) {
                    Ok((metadata, _)) if metadata.is_dir() => {}
                    Ok((metadata, path)) => files.push((path, Stamp::of(&metadata))),
                    // Some editors lock a file with a hidden link that leads nowhere.
                    Err(error) if error.depth() != 0 && is_hidden(error.path().and_then(Path::file_name)) => {}
                    Err(error) => {
                        let path = error.path().unwrap_or(root).to_owned();
                        let cause =
                            error.into_io_error().unwrap_or_else(|| io::Error::other("it links to a folder above"));
                        return Err(Error::io(cause).in_file(path));
                    }
                }
            }
        }
        let is_settled = now.is_none_or(|now| files.iter().all(|file| file.1.is_settled(now)));
        Ok(Self { files, is_settled })
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| file.0.as_path())
    }

    pub fn has_same_files(&self, other: &Self) -> bool {
        self.files == other.files
    }

    /// Whether the files are sure to hold what they held after this listing, given a later one.
    pub fn is_current(&self, later: &Self) -> bool {
        self.is_settled && self.has_same_files(later)
    }
}
