use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::{self, Display};

use super::entries::Mark;
use crate::{Names, Suggestion, nearest};

/// A mistake that shows only when all the texts of some prefabs have been read, such as an unknown name after
/// `extends`. `PrefabReader::locate` finds its line.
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

    pub(super) fn perhaps_patching<'a>(mut self, name: &str, known: impl Iterator<Item = &'a str>) -> Self {
        add_patch_hint(&mut self.message, name, known);
        self
    }
}

/// A patch whose name is misspelt makes something new, which then lacks what it was to inherit.
pub fn add_patch_hint<'a>(message: &mut String, name: &str, known: impl Iterator<Item = &'a str>) {
    let is_lack = ["missing field", "inherit"].iter().any(|words| message.contains(words));
    if is_lack
        && !message.ends_with('?')
        && let Some(near) = nearest(name, known)
    {
        *message = format!("{message}; `{}` is new here; did you mean `{near}`?", name.escape_debug());
    }
}

/// Says that no prefab has a name, and which is nearest.
pub fn unknown<'a>(name: &'a str, known: impl Iterator<Item = &'a str> + Clone) -> impl Display {
    let (names, suggestion) = (Names(known.clone()), Suggestion(name, known));
    fmt::from_fn(move |f| {
        write!(f, "there is no prefab `{}`; the prefabs are {names}{suggestion}", name.escape_debug())
    })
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
