//! `report RESULTS.json FOLDER` prints a table, and writes the HTML report and the manual's plots into the folder.
//!
//! `report RESULTS.json --fit FILE.rs` writes the advisor's weights.

mod fit;
mod html;
mod plot;
mod slice;
mod summary;
mod table;

use std::env;
use std::path::Path;

use anyhow::{Context, Result, bail};
use common::axes::Operation;
use common::results::{Run, read_json, write};
use slice::Slice;

/// The operations that the manual plots against occupancy.
const HEADLINE: [Operation; 3] = [Operation::Join, Operation::Get, Operation::Edit];

fn main() -> Result<()> {
    match env::args().skip(1).collect::<Vec<_>>().as_slice() {
        [results, flag, file] if flag == "--fit" => {
            write(Path::new(file), &fit::weights(&read_json(Path::new(results))?)?)
        }
        [results, folder] => report(&read_json(Path::new(results))?, Path::new(folder)),
        _ => bail!("usage: report RESULTS.json FOLDER, or report RESULTS.json --fit FILE.rs"),
    }
}

fn report(run: &Run, folder: &Path) -> Result<()> {
    let slices = Slice::all(run);
    let hardest = slices.first().context("the results are empty")?;
    let tables = [summary::wins(run), summary::lean_wins(run), summary::counterparts(run), summary::split(hardest)];
    println!("{}", table::times(hardest));
    println!("{}", table::memory(hardest));
    tables.iter().for_each(|table| println!("{table}"));

    write(&folder.join("strategy-winners.svg"), &plot::winners(hardest))?;
    write(&folder.join("strategy-time.svg"), &plot::time(hardest, &HEADLINE))?;
    write(&folder.join("strategy-memory.svg"), &plot::memory(hardest))?;
    let page = folder.join("report.html");
    write(&page, &html::page(run, &slices, &tables))?;
    println!("Every scene, with plots: {}", page.display());
    Ok(())
}
