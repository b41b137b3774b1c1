//! Builds one game on ecs-registry and on hecs, and prints the processor time of each. README.md has the method.

mod game;
mod project;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use lexopt::prelude::*;

use game::Library;
use project::Project;

const USAGE: &str = "usage: bench-rebuild [component] [system] [release] [--rounds N] [--checkout DIR]";

struct Row {
    key: &'static str,
    title: &'static str,
    /// The most that our time may be, over hecs's.
    goal: f64,
    release: bool,
    prepare: fn(&mut Project) -> Result<()>,
}

static ROWS: [Row; 3] = [
    Row {
        key: "component",
        title: "rebuild, after adding a component",
        goal: 1.5,
        release: false,
        prepare: |project| {
            project.edits.added += 1;
            Ok(())
        },
    },
    Row {
        key: "system",
        title: "rebuild, after editing a system",
        goal: 1.2,
        release: false,
        prepare: |project| {
            project.edits.tuned += 1;
            Ok(())
        },
    },
    Row {
        key: "release",
        title: "release build",
        goal: 1.5,
        release: true,
        prepare: |project| project.clean_release(),
    },
];

fn main() -> Result<()> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (mut rows, mut rounds, mut checkout) = (Vec::new(), 3, here.join("../.."));
    let mut arguments = lexopt::Parser::from_env();
    while let Some(argument) = arguments.next()? {
        match argument {
            Long("rounds") => rounds = arguments.value()?.parse::<std::num::NonZero<usize>>()?.get(),
            Long("checkout") => checkout = PathBuf::from(arguments.value()?),
            Value(key) if let Some(row) = ROWS.iter().find(|row| key == row.key) => rows.push(row),
            other => bail!("{}\n{USAGE}", other.unexpected()),
        }
    }
    if rows.is_empty() {
        rows.extend(&ROWS);
    }

    let checkout = checkout.canonicalize()?;
    let project = |name, library| Project::new(here.join("target/games").join(name), library, &checkout);
    let mut projects = [project("ours", Library::Ours)?, project("hecs", Library::Hecs)?];
    println!(
        "| row | ecs-registry | hecs | ratio | goal | size of the program, over hecs's |\n|---|---|---|---|---|---|"
    );
    rows.into_iter().try_for_each(|row| measure(row, &mut projects, rounds))
}

fn measure(row: &Row, projects: &mut [Project; 2], rounds: usize) -> Result<()> {
    for project in &mut *projects {
        project.edits = Default::default();
        if !row.release {
            project.build(false)?;
        }
    }
    let mut least = [f64::INFINITY; 2];
    for _ in 0..rounds {
        for (project, least) in projects.iter_mut().zip(&mut least) {
            (row.prepare)(project)?;
            *least = least.min(project.build(row.release)?);
        }
    }
    let [(our_output, our_size), (their_output, their_size)] =
        [projects[0].run(row.release)?, projects[1].run(row.release)?];
    ensure!(our_output == their_output, "the games disagree: {our_output:?} and {their_output:?}");

    let [ours, hecs] = least;
    let (title, ratio, goal, size) = (row.title, ours / hecs, row.goal, our_size / their_size);
    println!("| {title} | {ours:.1} s | {hecs:.1} s | {ratio:.2}x | at most {goal}x | {size:.2}x |");
    Ok(())
}
