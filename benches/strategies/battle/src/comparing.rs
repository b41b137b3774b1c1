//! Playing each declaration, and comparing outcome, time and memory.

use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use common::table::{Table, figure};
use common::timing::{Plan, job, race};
use ecs_registry::prelude::*;

use crate::declared::{ALL, FRAMES};

const PLAN: Plan = Plan { rounds: 10, round: Duration::from_millis(1), budget: Duration::from_secs(5) };

pub struct Played {
    outcome: String,
    reserved: usize,
    /// The memory that the process has written, where the system tells.
    resident: Option<String>,
}

pub fn observe(world: &impl Registry, outcome: String) -> Played {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let resident = status.lines().find_map(|line| Some(line.strip_prefix("RssAnon:")?.trim().into()));
    Played { outcome, reserved: world.stats().bytes(), resident }
}

/// Given the name of a declaration, it prints only its resident memory, which needs a process of its own.
pub fn run(only: Option<String>) -> Result<()> {
    if let Some(only) = only {
        let (_, play) = ALL.iter().find(|(name, _)| *name == only).context("no declaration has that name")?;
        print!("{}", play()?.resident.as_deref().unwrap_or("-"));
        return Ok(());
    }

    let played: Vec<Played> = ALL.iter().map(|(_, play)| play()).collect::<Result<_>>()?;
    for ((name, _), other) in ALL.iter().zip(&played) {
        ensure!(other.outcome == played[0].outcome, "{name} ends as {}, not {}", other.outcome, played[0].outcome);
    }
    let times = race(&mut ALL.iter().map(|(_, play)| job((), |()| play().is_ok().into())).collect::<Vec<_>>(), PLAN);

    let title = format!("Every declaration ends alike: {}", played[0].outcome);
    let mut table = Table::new(title, &["declaration"], ["microseconds a frame", "process memory", "reserved"]);
    for (((name, _), played), time) in ALL.iter().zip(&played).zip(times) {
        let reserved = format!("{} MB", figure(played.reserved as f64 / 1e6));
        table.push(&[name], [figure(time / 1e3 / FRAMES as f64), resident(name)?, reserved]);
    }
    print!("{table}");
    Ok(())
}

fn resident(declaration: &str) -> Result<String> {
    // Once a registry has been dropped, glibc may reuse its blocks and write zeros over whole columns, as luck has it.
    // A fixed threshold keeps large blocks fresh, so that the figure is what the declaration needs.
    let child = Command::new(env::current_exe()?).arg(declaration).env("MALLOC_MMAP_THRESHOLD_", "131072").output()?;
    ensure!(child.status.success(), "{}", String::from_utf8_lossy(&child.stderr));
    Ok(String::from_utf8(child.stdout)?)
}
