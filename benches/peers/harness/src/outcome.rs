//! What a run found, in the shape of its JSON.

use serde::{Deserialize, Serialize};

/// Ratios closer to 1 than this are noise.
pub const TIE: f64 = 1.15;

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub build: String,
    pub hardware: String,
    pub rows: Vec<Outcome>,
}

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub name: String,
    pub about: String,
    pub unit: String,
    pub entries: Vec<Entry>,
    pub scores: Vec<Score>,
}

/// The cost of one case, in its row's unit.
#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    pub library: String,
    pub variant: String,
    pub baseline: bool,
    pub min: f64,
    pub median: f64,
    pub rounds: usize,
}

impl Entry {
    pub fn new(library: &str, variant: &str, mut samples: Vec<f64>) -> Self {
        samples.sort_by(f64::total_cmp);
        let (min, median, rounds) = (samples[0], samples[samples.len() / 2], samples.len());
        Self { library: library.into(), variant: variant.into(), baseline: false, min, median, rounds }
    }

    pub fn label(&self) -> String {
        match self.variant.as_str() {
            "" => self.library.clone(),
            variant => format!("{} ({variant})", self.library),
        }
    }

    pub fn is_peer(&self) -> bool {
        ![work::OURS, work::ARRAYS].contains(&self.library.as_str())
    }
}

/// How one of our cases stands against its row's goal.
#[derive(Serialize, Deserialize)]
pub struct Score {
    pub variant: String,
    /// What it is compared with; empty under [`Goal::AtMost`].
    pub against: String,
    /// The figure that the goal bounds, from the minima.
    pub value: f64,
    /// The same from the medians.
    pub median: f64,
    pub goal: Goal,
}

impl Score {
    pub fn is_met(&self) -> bool {
        match self.goal {
            Goal::Lead(floor) | Goal::Gain(floor) => self.value >= floor,
            Goal::Cost(ceiling) | Goal::AtMost(ceiling) => self.value <= ceiling,
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// A floor on our speed over a peer's.
    Lead(f64),
    /// A floor on our speed over our own baseline's.
    Gain(f64),
    /// A ceiling on our cost over the reference's.
    Cost(f64),
    /// A ceiling on our cost, in the row's unit.
    AtMost(f64),
}
