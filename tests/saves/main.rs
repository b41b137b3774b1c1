//! Saves, checksums and `append`.

mod formats;
mod game;
#[path = "../probe/mod.rs"]
mod probe;

mod append;
mod checksum;
mod damaged;
mod edited;
mod evolution;
mod loading;
mod placement;
mod released;
mod replay;
