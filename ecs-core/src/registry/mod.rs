//! The `Registry` trait, what a declaration tells it, and the state behind it.

mod column;
mod components;
mod declared;
mod destroying;
mod frame;
mod methods;
mod slot;
mod spawning;
mod state;
pub mod validate;
mod walk;

pub use column::Column;
pub use declared::{ComponentOf, Declaration, Declared, EventOf, Has, HasEvent, HasResource, Info, ResourceOf};
pub use methods::Registry;
pub use slot::Slot;
pub use state::{ColumnOf, Core, RawOf, RingOf, core_mut, core_of, core_ptr};
pub use walk::{ComponentVisitor, EventVisitor, Op, Step, Walk, entry};
