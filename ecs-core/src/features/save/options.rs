//! What a load is told, and what it tells.

#[cfg(feature = "alloc")]
use alloc::{string::String, vec::Vec};

/// How [`Registry::load`](crate::api::Registry::load) treats a save. The default is strict.
#[derive(Clone, Debug)]
#[must_use]
pub struct LoadOptions {
    pub(super) skip_unknown: bool,
    pub(super) allow_newer: bool,
    pub(super) max_depth: u32,
}

impl Default for LoadOptions {
    fn default() -> Self {
        Self { skip_unknown: false, allow_newer: false, max_depth: Self::MAX_DEPTH }
    }
}

impl LoadOptions {
    /// The default of [`max_depth`](Self::max_depth).
    pub const MAX_DEPTH: u32 = 256;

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

    /// Whether to load a save whose `version` is above the declaration's. Fields that its types have gained are lost.
    ///
    /// ```
    /// # use ecs_registry::prelude::*;
    /// registry! { struct World { capacity: 8, version: 1, components: {} } }
    /// let save = serde_json::json!({ "format": 1, "version": 2 });
    /// assert!(World::new().load(&save, LoadOptions::default()).unwrap_err().is_too_new());
    /// assert_eq!(World::new().load(&save, LoadOptions::default().allow_newer(true)).unwrap().version, 2);
    /// ```
    pub fn allow_newer(mut self, allow: bool) -> Self {
        self.allow_newer = allow;
        self
    }

    /// How many levels a value may have. Each field, element, newtype and `Some` is one, and in RON two. The limit keeps a
    /// damaged file from overflowing the stack, so raise it only on a thread that has the room.
    ///
    /// ```
    /// # use ecs_registry::prelude::*;
    /// registry! { struct World { capacity: 8, components: {}, resources: { Tree = serde_json::Value } } }
    /// let save = serde_json::json!({ "format": 1, "resources": { "Tree": [[[[[[[[[1]]]]]]]]] } });
    /// assert!(World::new().load(&save, LoadOptions::default().max_depth(2)).unwrap_err().is_too_deep());
    /// ```
    pub fn max_depth(mut self, levels: u32) -> Self {
        self.max_depth = levels;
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
    /// The resources that the save lacks, in the order declared. Each starts from its initial value, and the `on_add`
    /// hooks that write it have run.
    #[cfg(feature = "alloc")]
    pub missing: Vec<String>,
}
