//! Plays the battle with no window, and prints how it ended and what it cost.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result};
use ecs_registry::prelude::*;
use lexopt::Arg::{Long, Short};
use space_battle::args::{self, Scenario};
use space_battle::files;

const USAGE: &str = "Plays a space battle with no window.

Usage: space_battle [OPTIONS]

  --frames N         frames to play, at 60 to the second (default 3600)
  --save FILE        save the battle at the end; a .json or .ron file is text
  --quiet            print only the outcome";

fn main() -> ExitCode {
    // On one of rayon's own threads, a parallel system starts work at once, with no handover and no allocation.
    args::report(rayon::scope(|_| run()))
}

fn run() -> Result<()> {
    let mut scenario = Scenario::default();
    let mut frames: u32 = 3600;
    let mut save: Option<PathBuf> = None;
    let mut quiet = false;

    let mut parser = lexopt::Parser::from_env();
    while let Some(arg) = parser.next()? {
        match arg {
            Long("frames") => frames = args::number("--frames", &mut parser)?,
            Long("save") => save = Some(parser.value()?.into()),
            Long("quiet") => quiet = true,
            Long("help") | Short('h') => return print(&format!("{USAGE}\n{}", Scenario::HELP)),
            Long(option) => scenario.set(&String::from(option), &mut parser)?,
            _ => return Err(args::unexpected(arg)),
        }
    }

    let mut battle = scenario.start()?;
    if let Some(path) = &save {
        ecs_files::check_writable(path).context("cannot save")?;
    }

    let start = Instant::now();
    for _ in 0..frames {
        battle.step();
    }
    let elapsed = start.elapsed();

    if !quiet && frames > 0 {
        print(&format!("{}\n\n{}\n", battle.schedule.timings(), battle.world.stats()))?;
        print(&format!("{frames} frames in {elapsed:.2?}: {:.2?} a frame", elapsed / frames))?;
    }
    print(&battle.outcome().to_string())?;
    save.map_or(Ok(()), |path| files::save(&battle, &path))
}

/// Unlike `println!`, carries on when the reader has left, as `head` does, so that the battle is still saved.
fn print(text: &str) -> Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
