//! Links and hooks: every route that moves a value or a link, with the hooks' indexes compared after each operation.

mod forest;
mod trial;
mod worlds;

use crate::operation::Random;
use crate::probe;
use trial::Trial;
use worlds::{ByKindOnHeap, LowestInline, Subject};

const SEEDS: u64 = if cfg!(debug_assertions) { 3 } else { 60 };

fn agree<R: Subject>(seed: u64, operations: u64) {
    probe::reset();
    let mut trial = Trial::<R>::new(Random(seed));
    (0..operations).for_each(|_| trial.step());
    drop(trial);
    assert_eq!(probe::live(), 0, "values leaked");
}

/// One sequence of `make fuzz`.
pub fn sequence(seed: u64, operations: u64) {
    if Random(seed).bits().is_multiple_of(2) {
        agree::<ByKindOnHeap>(seed, operations);
    } else {
        agree::<LowestInline>(seed, operations);
    }
}

#[test]
fn links_and_hooks_agree_with_the_model_on_the_heap() {
    (0..SEEDS).for_each(|seed| agree::<ByKindOnHeap>(seed, 1_500));
}

#[test]
fn links_and_hooks_agree_with_the_model_inline() {
    (0..SEEDS).for_each(|seed| agree::<LowestInline>(seed, 1_500));
}
