//! The tables of the manual, each with all runs side by side.

use anyhow::{Context, Result};

use super::{amount, figure};
use crate::outcome::{Goal, Outcome, Run, Score};
use crate::score::{DENSE, SPLIT};

/// Each table, under the name that a page asks for it by.
pub fn tables(runs: &[Run]) -> [(&'static str, String); 6] {
    let costs = runs.iter().map(|run| format!("In the {} build:\n\n{}", run.build, costs(run)));
    [
        ("machine", format!("Measured in one run on {}.\n", runs[0].hardware)),
        ("headline", headline(runs)),
        ("frames", scores(runs, Outcome::is_frame)),
        ("losses", losses(runs)),
        ("operations", scores(runs, |row| !row.is_frame())),
        ("costs", costs.collect::<Vec<_>>().join("\n")),
    ]
}

/// Replaces whatever a page has between `<!-- name -->` and `<!-- end -->` with the table of that name.
pub fn fill(page: &str, tables: &[(&str, String)]) -> Result<String> {
    let mut page = page.to_owned();
    for (name, table) in tables {
        let marker = format!("<!-- {name} -->");
        let Some(start) = page.find(&marker).map(|at| at + marker.len()) else { continue };
        let len = page[start..].find("<!-- end -->").with_context(|| format!("`{marker}` has no `<!-- end -->`"))?;
        page.replace_range(start..start + len, &format!("\n\n{table}\n"));
    }
    Ok(page)
}

fn heading(runs: &[Run], labels: &[&str]) -> Vec<String> {
    let builds = runs.iter().map(|run| format!("{} build", run.build));
    labels.iter().map(|&label| label.to_owned()).chain(builds).collect()
}

fn scores(runs: &[Run], wanted: fn(&Outcome) -> bool) -> String {
    let line = |(row, score): (&Outcome, &Score)| {
        let cell = |run: &Run| match run.score_like(row, score) {
            Some(score) if score.against.is_empty() => amount(score.value, score.goal, &row.unit),
            Some(score) => format!("{} against {}", amount(score.value, score.goal, &row.unit), score.against),
            None => String::new(),
        };
        [row.name.clone(), row.about.clone(), score.variant.clone()].into_iter().chain(runs.iter().map(cell)).collect()
    };
    table(
        heading(runs, &["row", "work", "ours"]),
        runs[0].scores().into_iter().filter(|(row, _)| wanted(row)).map(line),
    )
}

/// The frames, with a column for each strategy in each build.
fn headline(runs: &[Run]) -> String {
    let columns = || runs.iter().flat_map(|run| [DENSE, SPLIT].map(|strategy| (run, strategy)));
    let labels = columns().map(|(run, strategy)| match run.build.as_str() {
        "default" => format!("`{strategy}`"),
        build => format!("`{strategy}`, {build}"),
    });
    let line = |row: &Outcome| {
        let cell = |(run, strategy)| leads(run, row, |score| score.variant == strategy).pop();
        let cells = columns().map(cell).map(|lead| lead.map_or_else(String::new, |lead| format!("{lead:.2}x")));
        [row.name.clone(), row.about.clone()].into_iter().chain(cells).collect()
    };
    let frames = runs[0].rows.iter().filter(|row| row.is_frame());
    table(["frame", "work"].map(String::from).into_iter().chain(labels).collect(), frames.map(line))
}

/// The five single operations with the lowest ratio in any build.
fn losses(runs: &[Run]) -> String {
    let worst = |row: &Outcome| runs.iter().flat_map(|run| leads(run, row, |_| true)).fold(f64::INFINITY, f64::min);
    let mut rows: Vec<_> = runs[0].rows.iter().filter(|row| !row.is_frame() && worst(row) < 1.0).collect();
    rows.sort_by(|a, b| worst(a).total_cmp(&worst(b)));
    table(heading(runs, &["row", "work"]), rows.into_iter().take(5).map(|row| brief(runs, row)))
}

fn leads(run: &Run, row: &Outcome, wanted: impl Fn(&Score) -> bool) -> Vec<f64> {
    let scores = run.rows.iter().filter(|own| own.name == row.name).flat_map(|own| &own.scores);
    scores.filter(|score| matches!(score.goal, Goal::Lead(_)) && wanted(score)).map(|score| score.value).collect()
}

/// A row's ratio in each build, or their range over our variants.
fn brief(runs: &[Run], row: &Outcome) -> Vec<String> {
    let cell = |run: &Run| {
        let mut ratios = leads(run, row, |_| true);
        ratios.sort_by(f64::total_cmp);
        let mut ends: Vec<_> =
            ratios.first().into_iter().chain(ratios.last()).map(|end| format!("{end:.2}x")).collect();
        ends.dedup();
        ends.join(" to ")
    };
    [row.name.clone(), row.about.clone()].into_iter().chain(runs.iter().map(cell)).collect()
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

#[test]
fn filling_a_page_replaces_only_what_is_marked() {
    let tables = [("frames", "new\n".to_owned()), ("absent", String::new())];
    let filled = fill("a\n<!-- frames -->old<!-- end -->\nb", &tables).unwrap();
    assert_eq!(filled, "a\n<!-- frames -->\n\nnew\n\n<!-- end -->\nb");
    assert_eq!(fill(&filled, &tables).unwrap(), filled);
    assert!(fill("<!-- frames -->", &tables).is_err());
}
