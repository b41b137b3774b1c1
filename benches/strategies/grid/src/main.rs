//! `grid RESULTS.json [FILTER]..`: times every contender in every scene.

mod component;
mod components;
mod cycle;
mod declared;
mod plain;
mod sweep;

use std::env;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use common::axes::{Age, CAPACITIES, Contender, Occupancy, Operation, Spread};
use common::filter::Filter;
use common::results::{Run, processor, write_json};
use sweep::Sweep;

fn main() -> Result<()> {
    let mut args = env::args().skip(1);
    let output = args.next().context("usage: grid RESULTS.json [FILTER]..")?;
    let (mut filter, mut components) = (Filter::new(args), components::all());
    let names = filter.pick(components.iter().map(|component| component.name));
    components.retain(|component| names.contains(&component.name));
    let (capacities, occupancies) = (filter.pick(CAPACITIES), filter.pick(Occupancy::ALL.iter().copied()));
    let sweep = Sweep {
        spreads: filter.pick(Spread::ALL.iter().copied()),
        ages: filter.pick(Age::ALL.iter().copied()),
        operations: filter.pick(Operation::ALL.iter().copied()),
        contenders: filter.pick(Contender::ALL.iter().copied()),
    };
    filter.finish()?;

    let (started, mut cells) = (Instant::now(), Vec::new());
    let (mut done, total) = (0, components.len() * capacities.len() * occupancies.len());
    for component in &components {
        sweep::check_agreement(component)?;
        for &capacity in &capacities {
            for &occupancy in &occupancies {
                done += 1;
                eprintln!(
                    "[{done}/{total}, {:.0?}] {} on {occupancy} of {capacity}",
                    started.elapsed(),
                    component.name
                );
                sweep.measure(component, capacity, occupancy, &mut cells);
            }
        }
    }
    ensure!(!cells.is_empty(), "no contender has that operation in that scene; drop a filter");
    write_json(Path::new(&output), &Run { processor: processor(), cells })
}
