//! A server and its clients in one process.

mod game;
mod link;
mod picture;
mod session;

mod acks;
mod clients;
mod costs;
mod damage;
mod datagrams;
mod handles;
mod identity;
mod inputs;
mod interpolation;
mod protocols;
mod relations;
mod room;
mod simulation;
mod transport;
mod types;
mod values;
mod visibility;
