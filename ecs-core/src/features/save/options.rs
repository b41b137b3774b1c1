//! What a load is told, and what it tells.

#[cfg(feature = "alloc")]
use alloc::{string::String, vec::Vec};

/// How [`Registry::load`](crate::api::Registry::load) treats a save. The default is strict.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LoadOptions {
    pub(super) skip_unknown: bool,
}

impl LoadOptions {
    /// Whether to pass over components and resources that the registry does not save, instead of failing. It needs a
    /// self-describing format, such as JSON or RON.
    ///
    /// ```
    /// # use ecs_registry::prelude::*;
    /// # registry! { struct World { capacity: 8, components: {} } }
    /// let save = serde_json::json!({ "format": 1, "resources": { "Weather": "rain" } });
    /// assert!(World::new().load(&save, LoadOptions::default()).is_err());
    /// let loaded = World::new().load(&save, LoadOptions::default().skip_unknown(true)).unwrap();
    /// assert_eq!(loaded.skipped, ["Weather"]);
    /// ```
    pub fn skip_unknown(mut self, skip: bool) -> Self {
        self.skip_unknown = skip;
        self
    }
}

/// What [`Registry::load`](crate::api::Registry::load) found in a save.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loaded {
    /// The `version` in the declaration that wrote it.
    pub version: u32,
    /// The components and resources that were skipped, in the save's order.
    #[cfg(feature = "alloc")]
    pub skipped: Vec<String>,
}
