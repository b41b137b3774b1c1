//! A server and its clients in one process.

mod game;
mod link;
mod picture;
mod session;

mod acks;
mod clients;
mod costs;
mod damage;
mod handles;
mod protocols;
mod relations;
mod room;
mod simulation;
mod transport;
mod values;
mod visibility;
