//! A component's hooks, as a constant. `features::hooks` makes it from the user's functions.

use crate::base::entity::Entity;

/// The hooks of the component `T`.
pub struct Hooks<R, T> {
    pub(crate) on_add: RunHooks<R, T>,
    pub(crate) on_remove: RunHooks<R, T>,
    /// Whether there is any.
    pub(crate) any: bool,
    /// Whether any runs for [`Cause::Rewind`].
    pub(crate) any_rebuilds: bool,
}

/// Runs a list of hooks, in the order declared.
pub type RunHooks<R, T> = fn(&mut HookCall<'_, R, T>);

impl<R, T> Hooks<R, T> {
    /// Those of a component that declares none.
    pub const NONE: Self = Self::new(|_| {}, |_| {});

    /// Hooks whose functions have yet to be `checked`.
    pub const fn new(on_add: RunHooks<R, T>, on_remove: RunHooks<R, T>) -> Self {
        Self { on_add, on_remove, any: false, any_rebuilds: false }
    }
}

/// Why a value arrives or leaves.
#[derive(Clone, Copy)]
pub enum Cause<'a> {
    /// The game changed the registry.
    Change,
    /// A restore or a load replaces its state. Only the hooks that write nothing of that state run.
    Rewind,
    /// A save lacked some resources. Only the hooks that write one of those run.
    #[cfg_attr(not(feature = "serde"), allow(dead_code, reason = "only a load has this cause"))]
    Fill(&'a Fill<'a>),
}

/// What the hooks of a [`Cause::Fill`] may write.
pub struct Fill<'a> {
    pub(crate) is_missing: &'a dyn Fn(usize) -> bool,
    /// A registry of the hook's own type that nothing else uses. It takes their other writes, since the save already has
    /// what came of those.
    pub(crate) scratch: *mut (),
}

/// What hooks are run with. Only the seam makes one: for `'a`, nothing else uses the registry's resources and events.
pub struct HookCall<'a, R, T> {
    pub(crate) registry: *mut R,
    pub(crate) entity: Entity,
    pub(crate) value: &'a T,
    pub(crate) cause: Cause<'a>,
}
