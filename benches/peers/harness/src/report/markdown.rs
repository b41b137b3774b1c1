//! The scores of all runs side by side, then each run's costs.

use super::{amount, bound, figure};
use crate::outcome::{Outcome, Run, Score};

pub fn tables(runs: &[Run]) -> String {
    let mut text = format!(
        "A plain ratio is the speed of ecs-registry over that of the reference; below 1x it is slower. \
         Hardware: {}.\n\n",
        runs[0].hardware
    );
    text += &scores(runs);
    for run in runs {
        text += &format!("\nEach library's lowest cost in the {} build:\n\n{}", run.build, costs(run));
    }
    text
}

fn scores(runs: &[Run]) -> String {
    let builds = runs.iter().map(|run| format!("{} build", run.build));
    let heading = ["row", "work", "ours", "goal"].map(String::from).into_iter().chain(builds);
    let line = |(row, score): (&Outcome, &Score)| {
        let fixed = [row.name.clone(), row.about.clone(), score.variant.clone(), bound(score.goal)];
        let cells = runs.iter().enumerate().map(|(number, run)| {
            // Goals apply to the first build only.
            run.score_like(row, score).map_or_else(String::new, |score| cell(row, score, number == 0))
        });
        fixed.into_iter().chain(cells).collect()
    };
    table(heading.collect(), runs[0].scores().into_iter().map(line))
}

fn cell(row: &Outcome, score: &Score, judged: bool) -> String {
    let mut text = amount(score.value, score.goal, &row.unit);
    if !score.against.is_empty() {
        text += &format!(" against {}", score.against);
    }
    if judged && !score.is_met() {
        text += ", **short**";
    }
    text
}

fn costs(run: &Run) -> String {
    let mut libraries: Vec<_> = run.rows.iter().flat_map(|row| &row.entries).map(|entry| &entry.library).collect();
    libraries.sort_by_key(|&name| (name != work::OURS, name == work::ARRAYS, name.to_lowercase()));
    libraries.dedup();
    let heading = ["row", "unit"].map(String::from).into_iter().chain(libraries.iter().copied().cloned());
    let line = |row: &Outcome| {
        let lowest = libraries.iter().map(|&library| {
            let own = row.entries.iter().filter(|entry| entry.library == *library && !entry.baseline);
            own.map(|entry| entry.min).reduce(f64::min).map_or_else(String::new, figure)
        });
        [row.name.clone(), row.unit.clone()].into_iter().chain(lowest).collect()
    };
    table(heading.collect(), run.rows.iter().filter(|row| !row.entries.is_empty()).map(line))
}

fn table(heading: Vec<String>, lines: impl Iterator<Item = Vec<String>>) -> String {
    let rule = vec!["---".to_owned(); heading.len()];
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | ").replace('<', "\\<"));
    [heading, rule].into_iter().chain(lines).map(line).collect()
}
