//! Runs as people read them.

pub mod chart;
pub mod console;
pub mod markdown;

use crate::outcome::{Goal, Outcome, Run, Score};
use crate::rows::{BATTLE, FRAME_MEAN, FRAMES};

/// Three significant digits, or all that stand before the point.
fn figure(value: f64) -> String {
    let decimals = [100.0, 10.0, 1.0].iter().take_while(|&&bound| value < bound).count();
    format!("{value:.decimals$}")
}

/// A score's value or median, with what it counts.
fn amount(value: f64, goal: Goal, unit: &str) -> String {
    match goal {
        Goal::Lead(_) | Goal::Gain(_) => format!("{value:.2}x"),
        Goal::Cost(_) if unit == "kB" => format!("{value:.2}x the memory"),
        Goal::Cost(_) => format!("{value:.2}x the time"),
        Goal::AtMost(_) => format!("{} {unit}", figure(value)),
    }
}

fn bound(goal: Goal) -> String {
    match goal {
        Goal::Lead(0.0) => "no floor".into(),
        Goal::Lead(floor) | Goal::Gain(floor) => format!("floor {floor}x"),
        Goal::Cost(ceiling) => format!("at most {ceiling}x"),
        Goal::AtMost(ceiling) => format!("at most {ceiling}"),
    }
}

impl Outcome {
    /// Whether it is a whole frame, or their mean.
    pub fn is_frame(&self) -> bool {
        [FRAME_MEAN, BATTLE].contains(&self.name.as_str()) || FRAMES.contains(&self.name.as_str())
    }
}

impl Run {
    /// Every score with its row, in an order that does not depend on the figures.
    fn scores(&self) -> Vec<(&Outcome, &Score)> {
        let mut all = Vec::new();
        for row in &self.rows {
            let start = all.len();
            all.extend(row.scores.iter().map(|score| (row, score)));
            all[start..].sort_by_key(|(_, score)| &score.variant);
        }
        all
    }

    /// The score here that matches one from another run.
    fn score_like(&self, row: &Outcome, score: &Score) -> Option<&Score> {
        self.rows.iter().find(|own| own.name == row.name)?.scores.iter().find(|own| own.variant == score.variant)
    }
}
