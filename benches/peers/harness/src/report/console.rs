//! What a run prints as it goes.

use super::{amount, bound, figure};
use crate::outcome::{Outcome, Run, Score};
use crate::rows::Row;

pub fn heading(run: &Run) {
    println!("{} build on {}; each case shows its minimum, then its median", run.build, run.hardware);
    if run.build != "default" {
        println!(
            "Only the frames and the loops by kind have goals for this build. The others are the default build's."
        );
    }
}

pub fn progress(number: usize, of: usize, row: &Row) {
    println!("\n[{number}/{of}] {}: {} ({})", row.name, row.about, row.unit);
}

pub fn outcome(row: &Outcome) {
    for entry in &row.entries {
        println!("  {:<36} {:>8} {:>8}", entry.label(), figure(entry.min), figure(entry.median));
    }
    row.scores.iter().for_each(|score| println!("  => {}", verdict(row, score)));
    if row.scores.is_empty() {
        println!("  => nothing to compare");
    }
}

/// Every score again, in one place.
pub fn verdicts(run: &Run) {
    let scored: Vec<_> = run.rows.iter().filter(|row| !row.scores.is_empty()).collect();
    if scored.len() < 2 {
        return;
    }
    println!();
    run.scores().into_iter().for_each(|(row, score)| println!("{:<16} {}", row.name, verdict(row, score)));
    let met = scored.iter().filter(|row| row.scores.iter().all(Score::is_met)).count();
    println!("\n{met} of {} rows meet their goal in the {} build", scored.len(), run.build);
}

fn verdict(row: &Outcome, score: &Score) -> String {
    let against = match score.against.as_str() {
        "" => String::new(),
        reference => format!("against {reference}; {:.2}x by medians", score.median),
    };
    let (met, value) = (if score.is_met() { "met" } else { "SHORT" }, amount(score.value, score.goal, &row.unit));
    format!("{met:<5} {value:<17} {:<13} {:<18} {against}", bound(score.goal), score.variant).trim_end().into()
}
