//! The inspector as its page meets it, over real connections to a small game.

mod client;
mod game;
mod odd;

mod editing;
mod faithful;
mod guards;
mod listing;
mod memory;
mod overview;
mod presence;
mod rewinding;
mod saves;
mod tanks;
