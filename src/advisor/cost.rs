//! The time that a strategy would have taken.

use ecs_core::tools::Variety;

use super::fitted;
use super::work::{SIZES, Work};

/// Nanoseconds on the machine that the weights were measured on. Only ratios carry over to another.
pub fn time(kind: Variety, work: &Work) -> f64 {
    let weights = match kind {
        Variety::Dense | Variety::Empty | Variety::Split => &fitted::DENSE,
        Variety::Sparse => &fitted::SPARSE,
        Variety::Unordered => &fitted::UNORDERED,
        Variety::Packed => &fitted::PACKED,
    };
    let terms = work.terms();
    let at =
        |class: usize| weights[class].iter().zip(terms).map(|(&weight, term)| f64::from(weight) * term).sum::<f64>();

    // A straight line between the measured sizes on either side, which past the largest goes on, but never down.
    let upper = SIZES.partition_point(|&size| (size as f64) < work.size).clamp(1, SIZES.len() - 1);
    let share = (work.size - SIZES[upper - 1] as f64) / (SIZES[upper] - SIZES[upper - 1]) as f64;
    let (low, high) = (at(upper - 1), at(upper));
    if share > 1.0 && high < low { high } else { low + (high - low) * share }
}
