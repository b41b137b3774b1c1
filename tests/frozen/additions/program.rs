//! The second frozen program: placement, layers, structs of parameters, relations, hooks, prefabs, access by name,
//! replication and the inspector.
//!
//! As with the first, a change that needs an edit here breaks users, and the types are spelt out.

#![forbid(unsafe_code)]

mod declaration;
mod relations;
mod systems;
mod tools;
