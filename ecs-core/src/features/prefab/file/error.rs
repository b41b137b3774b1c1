use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::{self, Display};

use super::entries::Mark;

/// A mistake that shows only when all the texts of some prefabs have been read, such as an unknown name after
/// `extends`. [`PrefabReader::locate`](super::PrefabReader::locate) finds its line.
#[derive(Clone, Debug)]
pub struct PrefabError {
    pub(super) mark: Mark,
    message: String,
}

impl PrefabError {
    /// Which text it is in, counted from 0 in the order read.
    pub fn text(&self) -> usize {
        self.mark.text
    }

    pub(super) fn in_prefab(self, name: &str) -> Self {
        Self { message: format!("in the prefab `{}`: {}", name.escape_debug(), self.message), ..self }
    }
}

impl Mark {
    pub fn error(self, cause: impl Display) -> PrefabError {
        PrefabError { mark: self, message: cause.to_string() }
    }
}

impl Display for PrefabError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for PrefabError {}
