//! What the texts say, as it stands.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use ecs_value::Value;

/// A place in a text: the how-manieth key it is. Serde has no lines, but reading again comes by the same keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub text: usize,
    pub key: usize,
}

#[derive(Default)]
pub struct Outline {
    /// Each prefab's entry in each text that has one, in the order read.
    pub names: BTreeMap<String, Vec<Entry>>,
    /// Roughly what the entries would take as prefabs, if they inherited nothing.
    pub bytes: usize,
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

pub enum Removal {
    Component(usize),
    Child(String),
    Children,
}

pub struct Setting {
    pub component: usize,
    /// It may lack fields. `None` switches a marker off.
    pub value: Option<Value>,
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
    /// Where a prefab is named last.
    pub fn mark_of(&self, name: &str) -> Mark {
        self.names[name].last().expect("a name has an entry").mark
    }

    /// What a prefab extends. A patch may change that.
    pub fn base_of(&self, name: &str) -> Option<&(String, Mark)> {
        self.names[name].iter().rev().find_map(|entry| entry.extends.as_ref())
    }
}
