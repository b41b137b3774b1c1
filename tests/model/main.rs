//! Random operations over every strategy, checked against plain maps, with panics injected into `Drop` and `Clone`.
//!
//! The property tests run short sequences and shrink a failure. `long_sequences` is what `make fuzz` runs.

#[path = "../probe/mod.rs"]
mod probe;

mod column;
#[cfg(feature = "serde")]
mod linked;
mod map;
mod operation;
mod pages;
mod reach;
mod trial;
mod worlds;

use std::sync::atomic::{AtomicU64, Ordering};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rayon::prelude::*;

use operation::{Operation, Random};
use trial::Trial;
use worlds::{OnHeap, OnHeapByKind, OnStack, OnStackByKind, Subject};

fn agree<R: Subject>(operations: &mut dyn Iterator<Item = Operation>) {
    probe::reset();
    let mut trial = Trial::<R>::new();
    operations.for_each(|operation| trial.step(operation));
    trial.audit();
    drop(trial);
    assert_eq!(probe::live(), 0, "values leaked");
}

fn sequences() -> impl Strategy<Value = Vec<Operation>> {
    let operation = any::<u64>().no_shrink().prop_map(|seed| Operation::draw(&mut Random(seed), u64::MAX));
    prop::collection::vec(operation, 0..200)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: if cfg!(miri) { 1 } else { 48 },
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_heap_registry_agrees_with_the_model(operations in sequences()) {
        agree::<OnHeap>(&mut operations.into_iter());
    }

    #[test]
    fn an_inline_registry_agrees_with_the_model(operations in sequences()) {
        agree::<OnStack>(&mut operations.into_iter());
    }

    #[test]
    fn registries_placed_by_kind_agree_with_the_model(operations in sequences()) {
        agree::<OnHeapByKind>(&mut operations.iter().copied());
        agree::<OnStackByKind>(&mut operations.into_iter());
    }
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} must be a whole number")))
}

/// The operations in a long sequence.
const LENGTH: u64 = 2_000;

fn long_sequence(seed: u64) {
    // Each step of these compares everything, so they are fewer.
    #[cfg(feature = "serde")]
    if seed % 17 == 16 {
        return linked::sequence(seed, LENGTH);
    }
    let mut random = Random(seed);
    // Leaving out a quarter of the kinds lets a sequence drift to states that a fair mix never reaches.
    let kinds = random.bits() | random.bits();
    let mut operations = (0..LENGTH).map(|_| Operation::draw(&mut random, kinds));
    [agree::<OnHeap>, agree::<OnStack>, agree::<OnHeapByKind>, agree::<OnStackByKind>][seed as usize % 4](
        &mut operations,
    );
}

#[test]
fn long_sequences() {
    let first = setting("FUZZ_SEED", 0);
    let count = setting("FUZZ_OPERATIONS", 16 * LENGTH).div_ceil(LENGTH);
    let passed = AtomicU64::new(0);
    let fails = |&seed: &u64| {
        if std::panic::catch_unwind(|| long_sequence(seed)).is_err() {
            return true;
        }
        let passed = passed.fetch_add(1, Ordering::Relaxed) + 1;
        if passed.is_multiple_of(1_000) || passed == count {
            println!("{} operations agree", passed * LENGTH);
        }
        false
    };
    if let Some(seed) = (first..first + count).into_par_iter().find_any(fails) {
        panic!("to repeat: make fuzz FUZZ_SEED={seed} FUZZ_OPERATIONS={LENGTH}");
    }
}
