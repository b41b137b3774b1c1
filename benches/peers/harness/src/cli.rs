//! The command line.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use pico_args::Arguments;
use work::Library;

use crate::measure::{self, Bench};
use crate::outcome::{Outcome, Run};
use crate::report::{chart, console, markdown};
use crate::rows::{self, Row};
use crate::score::scores;

const USAGE: &str = "\
bench-peers [ROW...] [--only LIBRARY,...] [--seconds S] [--json FILE]
    Measures the rows of those names, or else those whose names contain them. With none, all of them.
    --only     just these libraries, matched in the same way; ecs-registry always runs
    --seconds  time spent on each row (default 0.6)
bench-peers report FILE.json... [--markdown FILE] [--charts FOLDER] [--page FILE]...
    Writes tables and charts of those runs.
    --page     replaces the marked tables of a page of the manual
bench-peers --list";

/// Runs the command line on these libraries.
pub fn main(libraries: &[Library]) -> Result<()> {
    let mut args = Arguments::from_env();
    if args.contains(["-h", "--help"]) {
        println!("{USAGE}");
    } else if args.contains("--list") {
        rows::all().iter().for_each(|row| println!("{:<16} {}", row.name, row.about));
    } else if let Some(row) = args.opt_value_from_str::<_, String>(measure::RESIDENT_FLAG)? {
        measure::resident_main(&row, libraries)?;
    } else if std::env::args().nth(1).as_deref() == Some("report") {
        args.subcommand()?;
        report(args)?;
    } else {
        run(args, libraries)?;
    }
    Ok(())
}

fn run(mut args: Arguments, libraries: &[Library]) -> Result<()> {
    let only: Option<String> = args.opt_value_from_str("--only")?;
    let seconds = args.opt_value_from_str("--seconds")?.unwrap_or(0.6);
    let json: Option<PathBuf> = args.opt_value_from_str("--json")?;
    let mut rows = select(&rows::all(), |row| row.name, &operands(args)?, "row")?;
    let only: Vec<_> = only.iter().flat_map(|names| names.split(',').chain([work::OURS])).map(String::from).collect();
    let bench = Bench::new(
        select(libraries, |library| library.name, &only, "library")?,
        Duration::try_from_secs_f64(seconds).context("--seconds takes a positive number")?,
    )?;

    let build = if rows::X86_64_V3 { "x86-64-v3" } else { "default" };
    rows.retain(|row| build == "default" || !row.compiles());
    let mut run = Run { build: build.into(), hardware: hardware(), rows: Vec::new() };
    console::heading(&run);
    for (number, row) in rows.iter().enumerate() {
        console::progress(number + 1, rows.len(), row);
        let outcome = outcome(row, &bench).with_context(|| format!("the row `{}` failed", row.name))?;
        console::outcome(&outcome);
        run.rows.push(outcome);
        if let Some(summary) = rows::SUMMARIES.iter().find_map(|summary| summary.after(&run.rows)) {
            println!("\n{}: {}", summary.name, summary.about);
            console::outcome(&summary);
            run.rows.push(summary);
        }
        // After every row, so that a run cut short keeps what it has.
        if let Some(path) = &json {
            write(path, &serde_json::to_string_pretty(&run)?)?;
        }
    }
    console::verdicts(&run);
    Ok(())
}

fn outcome(row: &Row, bench: &Bench) -> Result<Outcome> {
    let entries = bench.measure(row)?;
    let scores = scores(&entries, row.against, row.goal, row.split);
    Ok(Outcome { name: row.name.into(), about: row.about.into(), unit: row.unit.into(), entries, scores })
}

fn report(mut args: Arguments) -> Result<()> {
    let file: Option<PathBuf> = args.opt_value_from_str("--markdown")?;
    let charts: Option<PathBuf> = args.opt_value_from_str("--charts")?;
    let pages: Vec<PathBuf> = args.values_from_str("--page")?;
    let read = |path: &String| {
        let text = fs::read_to_string(path).with_context(|| format!("cannot read {path}"))?;
        serde_json::from_str(&text).with_context(|| format!("{path} is not a run written by --json"))
    };
    let runs: Vec<Run> = operands(args)?.iter().map(read).collect::<Result<_>>()?;
    ensure!(!runs.is_empty(), "name at least one JSON file\n\n{USAGE}");
    let tables = markdown::tables(&runs);
    let text: String = tables.iter().map(|(name, table)| format!("## {name}\n\n{table}\n")).collect();
    match file {
        Some(path) => write(&path, &text)?,
        None => print!("{text}"),
    }
    for path in pages {
        let page = fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        write(&path, &markdown::fill(&page, &tables)?)?;
    }
    if let Some(folder) = charts {
        write(&folder.join("frames.svg"), &chart::svg(&runs, true))?;
        write(&folder.join("peers.svg"), &chart::svg(&runs, false))?;
    }
    Ok(())
}

fn write(path: &Path, text: &str) -> Result<()> {
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}

/// What is left once the options are taken.
fn operands(args: Arguments) -> Result<Vec<String>> {
    let operands: Vec<_> = args.finish().iter().map(|arg| arg.to_string_lossy().into_owned()).collect();
    if let Some(option) = operands.iter().find(|arg| arg.starts_with('-')) {
        bail!("unknown option `{option}`\n\n{USAGE}");
    }
    Ok(operands)
}

/// The items that the filters name, in their own order. With no filter, all of them.
fn select<T: Copy>(items: &[T], name: fn(&T) -> &'static str, filters: &[String], kind: &str) -> Result<Vec<T>> {
    let names: Vec<_> = items.iter().map(name).collect();
    let matches =
        |name: &str, filter: &str| if names.contains(&filter) { name == filter } else { name.contains(filter) };
    if let Some(filter) = filters.iter().find(|filter| !names.iter().any(|name| matches(name, filter))) {
        bail!("no {kind} matches `{filter}`; there are: {}", names.join(", "));
    }
    let wanted = |item: &&T| filters.is_empty() || filters.iter().any(|filter| matches(name(item), filter));
    Ok(items.iter().filter(wanted).copied().collect())
}

fn hardware() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let version = std::process::Command::new("rustc").arg("--version").output().map(|output| output.stdout);
    let version = String::from_utf8(version.unwrap_or_default()).unwrap_or_default();
    let compiler = version.split(' ').nth(1).map_or_else(String::new, |number| format!(", Rust {number}"));
    format!("{}, {cores} cores{compiler}", model.map_or(std::env::consts::ARCH, |(_, model)| model))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn selected(filter: &str) -> Result<Vec<&'static str>> {
        select(&["dense", "dense-large", "rare"], |name| name, &[filter.into()], "row")
    }

    #[test]
    fn a_whole_name_selects_one_row_and_a_part_selects_many() {
        assert_eq!(selected("dense").unwrap(), ["dense"]);
        assert_eq!(selected("ar").unwrap(), ["dense-large", "rare"]);
    }

    #[test]
    fn a_filter_that_matches_nothing_lists_the_names() {
        let error = selected("dens3").unwrap_err().to_string();
        assert_eq!(error, "no row matches `dens3`; there are: dense, dense-large, rare");
    }
}
