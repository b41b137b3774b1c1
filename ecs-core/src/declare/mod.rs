//! What a declaration tells the library, and what follows from it at compile time.

mod abilities;
pub mod access;
mod bounds;
mod declared;
mod hooks;
mod mapping;
pub mod sets;
mod side;
#[cfg(feature = "profile")]
mod usage;
pub mod validate;
mod walk;

pub use abilities::{Abilities, Cloneable, CopyFn, DuplicateFn, Lacking, Probe};
#[cfg(feature = "alloc")]
pub use bounds::SendToThreads;
pub use bounds::{Initial, SendToCommands};
pub use declared::{ComponentOf, Declaration, Declared, EventOf, Info, OnDestroy, RelationOf, ResourceOf};
pub use hooks::{Cause, HookCall, Hooks, RunHooks};
pub use mapping::{MapEntities, MapFn, map_of};
pub use side::SideState;
#[cfg(feature = "profile")]
pub use usage::{Counter, Usage, Usages, Written};
pub use walk::{ItemVisitor, Op, Step, Walk, entry};
