//! A run of the benchmark, as its JSON holds it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::axes::{Age, Contender, Occupancy, Operation, Spread};

/// Times within this ratio count as the same.
pub const TIE: f64 = 1.15;

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub processor: String,
    pub cells: Vec<Cell>,
}

/// One operation in one scene.
#[derive(Serialize, Deserialize)]
pub struct Cell {
    pub operation: Operation,
    pub component: String,
    pub size: usize,
    pub capacity: usize,
    pub occupancy: Occupancy,
    pub spread: Spread,
    pub age: Age,
    /// Per item: see `Operation::description`.
    pub nanoseconds: BTreeMap<Contender, f64>,
    /// What `stats()` gave for the component, less the unused rows of `Sparse` and `Packed`: as if `N` were the count.
    pub bytes: BTreeMap<Contender, usize>,
}

pub fn processor() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let name = info.lines().find_map(|line| Some(line.strip_prefix("model name")?.split_once(':')?.1.trim()));
    name.unwrap_or(std::env::consts::ARCH).into()
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    serde_json::from_str(&text).with_context(|| format!("{} is not what this benchmark writes", path.display()))
}

pub fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write(path, &serde_json::to_string_pretty(value)?)
}

pub fn write(path: &Path, text: &str) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder.and_then(|()| fs::write(path, text)).with_context(|| format!("cannot write {}", path.display()))
}
