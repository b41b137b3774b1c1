//! Playing each declaration, and asking for advice.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use common::results::write;
use ecs_registry::prelude::*;

use crate::declared;

pub struct Played {
    outcome: String,
    advice: Advice,
}

pub fn observe(world: &impl Registry, outcome: String) -> Played {
    Played { outcome, advice: world.advice() }
}

pub fn run(file: Option<String>) -> Result<()> {
    let file = file.context("usage: battle ADVICE")?;
    let mut blocks = Vec::new();
    for (name, play) in declared::ALL {
        let Played { outcome, advice } = play()?;
        println!("The battle declared {name}\n{outcome}\n\n{advice}\n");
        blocks.push(advice.declaration());
    }
    ensure!(blocks.iter().all(|block| *block == blocks[0]), "one game got two blocks; was a component never used?");
    write(Path::new(&file), &blocks[0])
}
