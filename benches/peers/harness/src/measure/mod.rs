//! Turns a row into costs.

mod allocator;
mod compile;
mod memory;
mod time;

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use work::{Case, Library, Work};

pub use self::memory::{RESIDENT_FLAG, resident_main};
use crate::outcome::Entry;
use crate::rows::{self, Meter, Row};

/// A case, and the name of its library.
type Contestant = (&'static str, Case);

pub struct Bench {
    libraries: Vec<Library>,
    budget: Duration,
}

impl Bench {
    /// Sets up the process for measuring, so call it once.
    pub fn new(libraries: Vec<Library>, budget: Duration) -> Result<Self> {
        allocator::keep_freed_memory();
        rayon::ThreadPoolBuilder::new().num_threads(2).build_global()?;
        Ok(Self { libraries, budget })
    }

    pub fn measure(&self, row: &Row) -> Result<Vec<Entry>> {
        let mut entries = match row.meter {
            Meter::Time(input) => time::race(&self.libraries, input, self.budget),
            Meter::Allocated(input) => memory::allocated(&self.libraries, input),
            Meter::Resident(_) => memory::resident(row),
            Meter::Unoptimised => compile::unoptimised(),
            Meter::CleanBuild => compile::clean_build(),
            Meter::Declaration => compile::declaration(),
        }?;
        entries.retain(|entry| self.libraries.iter().any(|library| library.name == entry.library));
        entries.sort_by(|a, b| a.min.total_cmp(&b.min));
        Ok(entries)
    }
}

/// The `main` of the program that the debug row builds: times the dense row and prints it for the parent.
pub fn unoptimised_main(libraries: &[Library]) -> Result<()> {
    let entries = time::race(libraries, rows::dense, Duration::from_millis(500))?;
    println!("{}", serde_json::to_string(&entries)?);
    Ok(())
}

fn contestants(libraries: &[Library], work: &Work) -> Vec<Contestant> {
    let cases = |library: &Library| {
        let name = library.name;
        (library.cases)(work).into_iter().map(move |case| (name, case))
    };
    libraries.iter().flat_map(cases).collect()
}

fn entry((library, case): &Contestant, samples: Vec<f64>) -> Entry {
    Entry { baseline: case.baseline, ..Entry::new(library, case.variant, samples) }
}

/// Fails unless all of them, having run equally many passes, hold the same result.
fn check_agreement(contestants: &mut [Contestant]) -> Result<()> {
    let sums: Vec<_> = contestants.iter_mut().map(|(_, case)| case.checksum()).collect();
    if sums.iter().any(|&sum| sum != sums[0]) {
        let line = |((library, case), sum): (&Contestant, u64)| format!("\n  {sum:016x} {library} {}", case.variant);
        bail!("the checksums disagree:{}", contestants.iter().zip(sums).map(line).collect::<String>());
    }
    Ok(())
}

/// Runs a program to its end, and gives what it printed.
fn output(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}
