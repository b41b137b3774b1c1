//! Replaces a file atomically: whatever goes wrong, it holds either its old contents or all of the new.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf, is_separator};
use std::process;

use anyhow::{Result, ensure};

/// A temporary file beside its target. It is removed if it is dropped unpublished.
pub struct Draft {
    file: File,
    path: PathBuf,
    target: PathBuf,
}

impl Draft {
    pub fn beside(target: &Path) -> Result<Self> {
        // Replace what a symbolic link points at, not the link.
        let target = target.canonicalize().unwrap_or_else(|_| target.to_owned());
        let old = fs::metadata(&target).ok();
        ensure!(old.as_ref().is_none_or(|old| old.is_file()), "it is not a regular file");
        let names_a_folder = target.file_name().is_none() || target.to_string_lossy().ends_with(is_separator);
        ensure!(!names_a_folder, "give the name of a file");

        let path = target.with_added_extension(format!("{}.tmp", process::id()));
        let draft = Self { file: File::create_new(&path)?, path, target };
        if let Some(old) = old {
            draft.file.set_permissions(old.permissions())?;
        }
        Ok(draft)
    }

    /// The contents reach the disk before the rename, so a power cut cannot leave half of them.
    pub fn publish(mut self, contents: &[u8]) -> Result<()> {
        self.file.write_all(contents)?;
        self.file.sync_all()?;
        Ok(fs::rename(&self.path, &self.target)?)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // After a rename there is nothing left to remove.
        let _ = fs::remove_file(&self.path);
    }
}
