//! What a declaration tells the library, and what follows from it at compile time.

mod abilities;
pub mod access;
mod bounds;
mod declared;
mod hooks;
mod likeness;
mod mapping;
pub mod sets;
#[cfg(feature = "profile")]
mod usage;
pub mod validate;
mod walk;

#[cfg(all(feature = "alloc", feature = "serde"))]
pub use abilities::CaptureFn;
pub use abilities::{Abilities, Cloneable, CopyFn, Duplicating, Lacking, NoState, Probe};
#[cfg(feature = "alloc")]
pub use bounds::SendToThreads;
pub use bounds::{Initial, SendToCommands};
pub use declared::{
    ComponentOf, Declaration, Declared, EventOf, Info, OnDestroy, RelationOf, ResourceOf, Switch, any_transient,
    count_tracked,
};
pub use hooks::{Cause, Fill, HookCall, Hooks, RunHooks};
pub use likeness::Likeness;
pub use mapping::{MapEntities, MapFn, map_of};
#[cfg(feature = "profile")]
pub use usage::{Counter, Usage, Usages, Written};
pub use walk::{ItemVisitor, OnComponents, Op, Walk, entry};
