//! What the texts say, as it stands.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;

use super::PrefabError;
use crate::Value;

/// A place in a text: the how-manieth key it is. Serde has no lines, but reading again comes by the same keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub text: usize,
    pub key: usize,
}

/// The texts that have been read.
#[derive(Default)]
pub struct Outline {
    /// Each prefab's entry in each text that has one, in the order read.
    pub(super) names: BTreeMap<String, Vec<Entry>>,
    /// Roughly what the entries would take as prefabs, if they inherited nothing.
    pub(super) bytes: usize,
    pub(super) texts: usize,
}

/// The map of a prefab or of a child.
pub struct Entry {
    pub mark: Mark,
    pub id: Option<String>,
    pub extends: Option<(String, Mark)>,
    pub without: Option<Vec<(Removal, Mark)>>,
    pub settings: Vec<Setting>,
    pub children: Option<(Vec<Entry>, Mark)>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Removal {
    Component(usize),
    Child(String),
    Children,
}

pub struct Setting {
    pub component: usize,
    /// It may lack fields. A marker that is switched off is a removal.
    pub value: Result<Value, Removal>,
    pub mark: Mark,
}

impl Entry {
    pub fn new(mark: Mark) -> Self {
        Self { mark, id: None, extends: None, without: None, settings: Vec::new(), children: None }
    }

    pub fn children(&self) -> &[Self] {
        self.children.as_ref().map_or(&[], |children| &children.0)
    }
}

impl Outline {
    /// The texts that have a prefab of this name, counted from 0. All but the first patch it.
    pub fn texts_with(&self, name: &str) -> impl ExactSizeIterator<Item = usize> {
        self.names.get(name).map_or(&[][..], Vec::as_slice).iter().map(|entry| entry.mark.text)
    }

    /// The names of its prefabs, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.names.keys().map(String::as_str)
    }

    /// An error about a prefab that it has.
    pub fn error(&self, name: &str, cause: impl Display) -> PrefabError {
        self.mark_of(name).error(cause).in_prefab(name)
    }

    /// The prefabs that one may have been meant to patch: those of earlier texts, if it extends nothing.
    pub(super) fn earlier_than(&self, name: &str) -> impl Iterator<Item = &str> {
        let first_text = |name: &str| self.names[name][0].mark.text;
        let own = if self.base_of(name).is_none() { first_text(name) } else { 0 };
        self.names().filter(move |other| first_text(other) < own)
    }

    /// Where a prefab is named last.
    pub(super) fn mark_of(&self, name: &str) -> Mark {
        self.names[name].last().expect("a name has an entry").mark
    }

    /// What a prefab extends. A patch may change that.
    pub(super) fn base_of(&self, name: &str) -> Option<&(String, Mark)> {
        self.names[name].iter().rev().find_map(|entry| entry.extends.as_ref())
    }
}
