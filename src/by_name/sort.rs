use core::ops::Range;

use ecs_core::expansion::{Declaration, Declared};

use super::UnknownName;

/// A declared component, resource or relation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Named {
    /// Its full name, such as `physics.Body`.
    pub name: &'static str,
    /// Whether it is `#[transient]`. Then its values cannot be read or set by name.
    pub transient: bool,
}

/// What a name may stand for. Each sort has names of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Component,
    Resource,
    Relation,
}

impl Sort {
    fn ids(self, declaration: &Declaration) -> Range<usize> {
        match self {
            Self::Component => declaration.components(),
            Self::Resource => declaration.resources(),
            Self::Relation => declaration.first_relation()..declaration.items.len(),
        }
    }

    pub fn all<R: Declared>(self) -> impl ExactSizeIterator<Item = Named> + Clone + use<R> {
        let items = &R::DECLARATION.items[self.ids(&R::DECLARATION)];
        items.iter().map(|item| Named { name: item.name, transient: item.transient })
    }

    /// The id of the item with this name or alias.
    pub fn id<R: Declared>(self, name: &str) -> Result<usize, UnknownName> {
        let ids = self.ids(&R::DECLARATION);
        R::DECLARATION.find(name, ids.clone()).ok_or_else(|| UnknownName::new(self, name, &R::DECLARATION.items[ids]))
    }
}
