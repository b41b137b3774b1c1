//! The weights of the advisor's cost model, fitted to a run.

mod least_squares;
mod step;
#[path = "../../../../../src/advisor/work.rs"]
mod work;

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use common::axes::Contender;
use common::results::Run;
use common::scene::Scene;
use common::table::Table;
use work::{SIZES, TERMS};

/// `Split` has no weights: its time depends on which fields a loop uses, and the advisor cannot count those.
const FITTED: [Contender; 4] = [Contender::Dense, Contender::Sparse, Contender::Packed, Contender::Unordered];

/// The source of `fitted.rs`. It prints how far the model is from what it was fitted to.
pub fn weights(run: &Run) -> Result<String> {
    let mut scenes = BTreeMap::new();
    let mut steps = Vec::new();
    for cell in &run.cells {
        let key = (cell.capacity, cell.occupancy, cell.spread);
        let scene = scenes.entry(key).or_insert_with(|| Scene::new(cell.capacity, cell.occupancy, cell.spread));
        let items = cell.operation.items(scene.holders.len()) as f64;
        steps.extend(step::work(cell, scene).map(|work| (cell, work.terms(), items)));
    }

    let mut source = format!(
        "//! Nanoseconds for each of `Work::terms`, at each of `SIZES`, on {}.\n//!\n\
         //! `make bench bench-fit` writes this file.\n\nuse super::work::{{SIZES, TERMS}};\n",
        run.processor
    );
    let mut errors = Table::new("The model's error: the median, and that of nine cells in ten", &["strategy"], SIZES);
    for strategy in FITTED {
        let name = strategy.to_string().to_uppercase();
        source += &format!("\n#[rustfmt::skip]\npub const {name}: [[f32; TERMS]; SIZES.len()] = [\n");
        let mut row = Vec::new();
        for size in SIZES {
            // Each sample is scaled to a time of 1, so that the fit weighs relative errors.
            let samples = steps.iter().filter(|(cell, ..)| cell.size == size).filter_map(|(cell, terms, items)| {
                let time = cell.nanoseconds.get(&strategy)? * items;
                Some(terms.map(|term| term / time))
            });
            let samples: Vec<[f64; TERMS]> = samples.collect();
            let covered = (0..TERMS).all(|term| samples.iter().any(|sample| sample[term] > 0.0));
            ensure!(covered, "the run lacks some work of {strategy} at {size} bytes; run `make bench` with no filter");
            let weights = least_squares::non_negative(&samples);
            source += &literal(&weights);
            row.push(spread_of_errors(&samples, &weights));
        }
        source += "];\n";
        errors.push(&[&strategy], row);
    }
    println!("{errors}");
    Ok(source)
}

fn literal(weights: &[f64]) -> String {
    let numbers: Vec<_> = weights.iter().map(|&w| if w == 0.0 { "0.0".into() } else { format!("{w:.2e}") }).collect();
    let lines: Vec<_> = numbers.chunks(TERMS.div_ceil(4)).map(|line| line.join(", ")).collect();
    format!("    [{}],\n", lines.join(",\n     "))
}

fn spread_of_errors(samples: &[[f64; TERMS]], weights: &[f64; TERMS]) -> String {
    let mut errors: Vec<f64> = samples.iter().map(|sample| (least_squares::dot(sample, weights) - 1.0).abs()).collect();
    errors.sort_by(f64::total_cmp);
    format!("{:.0}%, {:.0}%", 100.0 * errors[errors.len() / 2], 100.0 * errors[errors.len() * 9 / 10])
}
