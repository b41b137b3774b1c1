//! Saves, checksums and `append`.

mod codecs;
mod formats;
mod game;
mod layered;
#[path = "../probe/mod.rs"]
mod probe;

mod any_format;
mod append;
mod by_name;
mod checksum;
mod damaged;
mod differences;
mod edited;
mod events;
mod evolution;
mod format_2;
mod introspection;
mod loading;
mod nesting;
mod placement;
mod released;
mod replay;
mod split;
