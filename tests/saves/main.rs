//! Saves, checksums and `append`.

mod formats;
mod game;
#[path = "../probe/mod.rs"]
mod probe;

mod append;
mod by_name;
mod checksum;
mod damaged;
mod differences;
mod edited;
mod evolution;
mod introspection;
mod loading;
mod placement;
mod released;
mod replay;
