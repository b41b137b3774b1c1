//! The memory that a case's one pass takes and keeps. Where the system cannot tell, a row stays empty.

use std::process::Command;

use anyhow::{Result, bail};
use work::Library;

use super::{allocator, check_agreement, contestants, entry, output};
use crate::outcome::Entry;
use crate::rows::{self, Input, Meter, Row};

/// Asks this program for [`resident_main`].
pub const RESIDENT_FLAG: &str = "--resident";

pub fn allocated(libraries: &[Library], input: Input) -> Result<Vec<Entry>> {
    growth(libraries, input, allocator::bytes_in_use)
}

/// In a new process: this one's freed memory is already resident, and would hide the cost.
pub fn resident(row: &Row) -> Result<Vec<Entry>> {
    Ok(serde_json::from_slice(&output(Command::new(std::env::current_exe()?).args([RESIDENT_FLAG, row.name]))?)?)
}

pub fn resident_main(name: &str, libraries: &[Library]) -> Result<()> {
    let Some(Meter::Resident(input)) = rows::all().iter().find(|row| row.name == name).map(|row| row.meter) else {
        bail!("`{name}` is not a row of resident memory");
    };
    println!("{}", serde_json::to_string(&growth(libraries, input, resident_bytes)?)?);
    Ok(())
}

fn resident_bytes() -> Option<u32> {
    let rollup = std::fs::read_to_string("/proc/self/smaps_rollup").ok()?;
    let line = rollup.lines().find_map(|line| line.strip_prefix("Anonymous:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<u32>().ok()?.wrapping_mul(1024))
}

fn growth(libraries: &[Library], input: Input, gauge: fn() -> Option<u32>) -> Result<Vec<Entry>> {
    let (work, units) = input();
    let mut contestants = contestants(libraries, &work);
    let mut entries = Vec::with_capacity(contestants.len());
    for contestant in &mut contestants {
        let before = gauge();
        contestant.1.run(1);
        if let Some((before, after)) = before.zip(gauge()) {
            entries.push(entry(contestant, vec![f64::from(after.wrapping_sub(before)) / units as f64]));
        }
    }
    check_agreement(&mut contestants)?;
    Ok(entries)
}
