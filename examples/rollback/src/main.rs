//! The space battle for two players, with rollback netcode from `ggrs`. `game.rs` is the part to copy.

#![forbid(unsafe_code)]

mod duel;
mod game;
mod input;
mod link;
mod peer;
mod sync_test;

use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use lexopt::Arg::{Long, Short, Value};
use space_battle::args;

const USAGE: &str = "Plays the space battle for two scripted players, with rollback.

Usage: rollback COMMAND [OPTIONS]

  sync-test     roll back and replay in every frame, and compare checksums
  duel          play in two processes over UDP on 127.0.0.1, and compare how they end
  blue, red     one side of a duel: prints its port, then reads the other's from standard input

  --frames N    frames to play (default 10000 for sync-test, else 600)
  --fault N     in sync-test, disturb the random numbers once, in frame N, to see a desync reported
  --latency MS  how long each packet is held back, up to 1000 (default 60)";

fn main() -> ExitCode {
    args::report(run())
}

fn run() -> Result<()> {
    let (mut command, mut frames, mut fault, mut latency) = (None, None, None, 60);
    let mut parser = lexopt::Parser::from_env();
    while let Some(arg) = parser.next()? {
        match arg {
            Value(name) if command.is_none() => command = Some(name.to_string_lossy().into_owned()),
            Long("frames") => frames = Some(args::number("--frames", &mut parser)?),
            Long("fault") => fault = Some(args::number("--fault", &mut parser)?),
            Long("latency") => latency = args::number("--latency", &mut parser)?,
            Long("help") | Short('h') => {
                println!("{USAGE}");
                return Ok(());
            }
            _ => return Err(args::unexpected(arg)),
        }
    }
    ensure!(frames.is_none_or(|frames| frames > 0), "--frames must be at least 1");
    ensure!(latency <= 1000, "--latency must be at most 1000 milliseconds, not {latency}");
    let latency = Duration::from_millis(latency);

    match command.as_deref() {
        Some("sync-test") => sync_test::run(frames.unwrap_or(10_000), fault),
        Some("duel") => duel::run(frames.unwrap_or(600), latency),
        Some("blue") => peer::run(0, frames.unwrap_or(600), latency),
        Some("red") => peer::run(1, frames.unwrap_or(600), latency),
        Some(other) => bail!("`{other}` is not a command: give sync-test, duel, blue or red"),
        None => bail!("give a command\n\n{USAGE}"),
    }
}
