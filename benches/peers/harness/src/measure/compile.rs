//! The rows that run cargo.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};
use work::OURS;

use super::output;
use crate::outcome::Entry;

const WORKSPACE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

pub fn unoptimised() -> Result<Vec<Entry>> {
    let mut cargo = cargo(Path::new(WORKSPACE), &target_dir()?);
    Ok(serde_json::from_slice(&output(cargo.args(["run", "--package", "bench-debug"]))?)?)
}

/// Each library with its default features and its dependencies, under an empty crate.
pub fn clean_build() -> Result<Vec<Entry>> {
    let crates = [Scratch::new("build-ours", &ours())?, Scratch::new("build-hecs", "hecs = '0.11'")?];
    let [ours, hecs] = interleaved(2, |index| {
        let target = crates[index].0.join("target");
        if target.exists() {
            fs::remove_dir_all(target)?;
        }
        crates[index].time("", &["build", "--release"])
    })?;
    Ok(vec![Entry::new(OURS, "", ours), Entry::new("hecs", "", hecs)])
}

pub fn declaration() -> Result<Vec<Entry>> {
    let scratch = Scratch::new("declaration", &ours())?;
    scratch.time("", &["check"])?;
    let [few, many] = interleaved(3, |index| scratch.time(&game([32, 256][index]), &["check"]))?;
    Ok(vec![Entry { baseline: true, ..Entry::new(OURS, "32 of each", few) }, Entry::new(OURS, "256 of each", many)])
}

/// The source of a registry of `count` components, and as many views.
fn game(count: usize) -> String {
    let each = |line: &dyn Fn(usize) -> String| (0..count).map(line).collect::<String>();
    let types = each(&|n| format!("pub struct C{n}(pub f32);\n"));
    let components = each(&|n| format!("C{n}: Dense,\n"));
    let views = each(&|n| {
        let view = format!("view_mut::<(&mut C{n}, &C{})>()", (n + 1) % count);
        format!("pub fn step_{n}(world: &mut World) {{ world.{view}.each(|(a, b)| a.0 += b.0); }}\n")
    });
    let registry = format!("registry! {{ pub struct World {{ capacity: 1024, components: {{\n{components}}} }} }}");
    format!("use ecs_registry::prelude::*;\n{types}{registry}\n{views}")
}

fn interleaved(rounds: usize, mut sample: impl FnMut(usize) -> Result<f64>) -> Result<[Vec<f64>; 2]> {
    let mut samples = [Vec::new(), Vec::new()];
    for turn in 0..rounds * 2 {
        samples[turn % 2].push(sample(turn % 2)?);
    }
    Ok(samples)
}

fn ours() -> String {
    format!("ecs-registry.path = {:?}", format!("{WORKSPACE}/../.."))
}

/// The one that this program was built in.
fn target_dir() -> Result<PathBuf> {
    Ok(std::env::current_exe()?.ancestors().nth(2).context("this program is not in a target directory")?.into())
}

fn cargo(package: &Path, target: &Path) -> Command {
    let mut command = Command::new("cargo");
    command.current_dir(package).env("CARGO_TARGET_DIR", target).env("CARGO_INCREMENTAL", "0");
    command.env("RUSTC_WRAPPER", "").env_remove("MAKEFLAGS");
    command
}

/// A throwaway crate with one dependency, at the versions that the benchmark has locked.
struct Scratch(PathBuf);

impl Scratch {
    fn new(name: &str, dependency: &str) -> Result<Self> {
        let root = target_dir()?.join("scratch").join(name);
        fs::create_dir_all(root.join("src"))?;
        let manifest =
            format!("[package]\nname = '{name}'\nedition = '2024'\n[dependencies]\n{dependency}\n[workspace]");
        fs::write(root.join("Cargo.toml"), manifest)?;
        fs::write(root.join("src/lib.rs"), "")?;
        fs::copy(Path::new(WORKSPACE).join("Cargo.lock"), root.join("Cargo.lock"))?;
        output(cargo(&root, &root.join("target")).arg("fetch"))?;
        Ok(Self(root))
    }

    /// The seconds that cargo takes over this source.
    fn time(&self, source: &str, args: &[&str]) -> Result<f64> {
        fs::write(self.0.join("src/lib.rs"), source)?;
        let start = Instant::now();
        output(cargo(&self.0, &self.0.join("target")).args(args).arg("--offline"))?;
        Ok(start.elapsed().as_secs_f64())
    }
}
