use core::fmt::{self, Debug, Display};

use ecs_core::expansion::Info;
use ecs_core::tools::{Name, list};

use super::Sort;
use crate::{Entity, Error};

/// A name that the registry does not declare. Its text lists those that it does.
#[derive(Clone, Copy)]
pub struct UnknownName {
    sort: Sort,
    name: Name,
    declared: &'static [Info],
}

impl UnknownName {
    pub(super) fn new(sort: Sort, name: &str, declared: &'static [Info]) -> Self {
        Self { sort, name: Name::new(name), declared }
    }
}

impl Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sort = match self.sort {
            Sort::Component => "component",
            Sort::Resource => "resource",
            Sort::Relation => "relation",
        };
        write!(f, "no {sort} is named `{}`; the {sort}s are ", self.name)?;
        list(f, self.declared.iter().map(|item| item.name))
    }
}

impl Debug for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "UnknownName({self})")
    }
}

impl core::error::Error for UnknownName {}

/// Why a value could not be read or set by name. `E` is the error of the serde format.
#[derive(Debug)]
#[non_exhaustive]
pub enum NameError<E> {
    /// Nothing of that sort has the name.
    Unknown(UnknownName),
    /// The item is `#[transient]`, so its type need not have serde's traits.
    #[non_exhaustive]
    Transient {
        /// Its name.
        name: &'static str,
    },
    /// The entity is alive, and does not have the component.
    #[non_exhaustive]
    Missing {
        /// The entity.
        entity: Entity,
        /// The component's name.
        name: &'static str,
    },
    /// The entity is dead, or the storage is full.
    Registry(Error),
    /// The format, or the type's own serde trait, refused the value.
    #[non_exhaustive]
    Value {
        /// The name of the component or resource.
        name: &'static str,
        /// What it objected.
        error: E,
    },
}

impl<E> From<UnknownName> for NameError<E> {
    fn from(unknown: UnknownName) -> Self {
        Self::Unknown(unknown)
    }
}

impl<E> From<Error> for NameError<E> {
    fn from(error: Error) -> Self {
        Self::Registry(error)
    }
}

impl<E: Display> Display for NameError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown(unknown) => Display::fmt(unknown, f),
            Self::Transient { name } => {
                write!(f, "`{name}` is `#[transient]`, so its values have no serde form; remove that attribute")
            }
            Self::Missing { entity, name } => write!(f, "entity {entity} has no `{name}`; add one first"),
            Self::Registry(error) => Display::fmt(error, f),
            Self::Value { name, error } => write!(f, "`{name}`: {error}"),
        }
    }
}

impl<E: Debug + Display> core::error::Error for NameError<E> {}
