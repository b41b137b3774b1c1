//! `validate ADVICE.json`: checks the advisor on workloads that its model was not fitted to.
//!
//! Counting would distort a timing, so there are two builds. With the feature `profile` it plays each workload and
//! writes the advice. Without, it times each under every strategy and judges that advice.

#[cfg_attr(feature = "profile", path = "asking.rs")]
#[cfg_attr(not(feature = "profile"), path = "judging.rs")]
mod half;
mod workloads;

use std::env;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

/// The advice for one workload's component.
#[derive(Serialize, Deserialize)]
struct Advised {
    workload: String,
    strategy: String,
    reason: String,
}

fn main() -> Result<()> {
    half::run(Path::new(&env::args().nth(1).context("usage: validate ADVICE.json")?))
}
