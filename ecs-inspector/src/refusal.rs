//! Why a request was not carried out, in words for someone at the page. The library's own speak to a programmer.

use std::fmt::Display;

use ecs_registry::{Error, NameError, UnknownName};
use serde::Serialize;

#[derive(Serialize)]
pub struct Refusal {
    pub error: String,
    /// Whether the same request would be carried out with `anyway`.
    pub insist: bool,
}

impl From<String> for Refusal {
    fn from(error: String) -> Self {
        Self { error, insist: false }
    }
}

impl From<&str> for Refusal {
    fn from(error: &str) -> Self {
        error.to_owned().into()
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::from(match error {
            Error::Dead { entity, .. } => format!("entity {entity} is dead"),
            Error::RegistryFull { registry, capacity, .. } => {
                format!("`{registry}` is full: it holds {capacity} entities; destroy one first")
            }
            Error::StorageFull { component, limit, .. } => {
                format!("`{component}` is full: it holds {limit}; remove it from another entity first")
            }
            other => other.to_string(),
        })
    }
}

impl<E: Display> From<NameError<E>> for Refusal {
    fn from(error: NameError<E>) -> Self {
        match error {
            NameError::Registry(error) => error.into(),
            NameError::Missing { entity, name, .. } => format!("entity {entity} has no `{name}` now").into(),
            NameError::Transient { name, .. } => format!("`{name}` is transient, so its value is not known").into(),
            other => other.to_string().into(),
        }
    }
}

impl From<UnknownName> for Refusal {
    fn from(error: UnknownName) -> Self {
        error.to_string().into()
    }
}

impl From<ecs_files::Error> for Refusal {
    fn from(error: ecs_files::Error) -> Self {
        // The page has no way to take advice about the options of a load.
        let is_for_code = |clause: &&str| clause.contains("load with `") || clause.contains("`LoadOptions::");
        let text = error.to_string();
        text.split("; ").filter(|clause| !is_for_code(clause)).collect::<Vec<_>>().join("; ").into()
    }
}
