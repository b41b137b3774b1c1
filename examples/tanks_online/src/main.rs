//! The tanks over UDP on 127.0.0.1. `server.rs` and `client.rs` are the parts to copy.

mod client;
mod host;
mod link;
mod picture;
mod process;
mod protocol;
mod score;
mod server;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        [] => host::run(),
        ["server"] => server::run(),
        ["client", port, seat] => client::run(port.parse()?, seat.parse()?),
        _ => bail!("give no arguments for the whole match, or `server`, or `client PORT SEAT`"),
    }
}
