//! The battle's tests, as one program so that they link once.

#![allow(clippy::duplicate_mod, reason = "the simulation is compiled against other declarations too")]

mod blueprint_files;
mod command_line;
mod dense;
mod determinism;
mod grid;
mod rules;
mod saves;
mod strategies;

use std::sync::LazyLock;

use space_battle::{Battle, Blueprints, Outcome};

/// Few enough for an unoptimised build, and enough for deaths within `FRAMES`.
const SHIPS: usize = 60;
const FRAMES: u32 = 700;

/// How the battle with seed 1 ends.
static OUTCOME: LazyLock<Outcome> = LazyLock::new(|| play(start(1), FRAMES).outcome());

fn start(seed: u64) -> Battle {
    Battle::new(SHIPS, seed, Blueprints::standard()).unwrap()
}

/// Plays more frames of a battle.
fn play(mut battle: Battle, frames: u32) -> Battle {
    (0..frames).for_each(|_| battle.step());
    battle
}

#[track_caller]
fn assert_mentions(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "`{word}` is missing from:\n{text}");
    }
}
