//! Playing each workload, and asking for advice.

use std::path::Path;

use anyhow::Result;
use common::results::write_json;
use ecs_registry::prelude::*;

use crate::{Advised, workloads};

pub type Workload = Advised;

/// Enough that setting the scene counts for little.
const FRAMES: usize = 1_000;

macro_rules! workload {
    ($name:ident, $Component:ident, $capacity:expr) => {{
        declare!($Component: Unordered, $capacity);
        let mut world = World::new();
        let frame = $name(&mut world);
        $crate::half::ask(stringify!($name), world, frame)
    }};
}
pub(crate) use workload;

pub fn ask<R: Registry>(workload: &str, mut world: R, mut frame: impl FnMut(&mut R) -> u32) -> Advised {
    (0..FRAMES).for_each(|_| _ = frame(&mut world));
    let advice = world.advice();
    let row = advice.iter().next().expect("the component under test is declared first");
    Advised { workload: workload.into(), strategy: row.recommended.to_string(), reason: row.reason.clone() }
}

pub fn run(advice: &Path) -> Result<()> {
    write_json(advice, &workloads::all())
}
