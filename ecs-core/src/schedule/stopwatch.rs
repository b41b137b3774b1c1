//! Timing a system without slowing it. Reading the clock costs several times what calling a trivial system does, so
//! one that keeps being quick is only sampled.

use core::time::Duration;

/// Beside a run of this length, the clock costs a few percent.
const QUICK: Duration = Duration::from_micros(2);
/// How many quick runs in a row start the sampling.
const PATIENCE: u32 = 16;
/// A prime, so that samples do not fall into step with work that recurs.
const STRIDE: u32 = 31;

#[derive(Default)]
pub struct Stopwatch {
    /// The runs to let pass before timing one.
    wait: u32,
    quick_streak: u32,
    last: Duration,
    /// Each sample counts for the runs that it stands for, here and in `total_weight`.
    total_nanos: u128,
    total_weight: u64,
    /// Includes those of `wait`, so that they need no counting.
    runs: u64,
}

impl Stopwatch {
    #[inline(always)]
    pub fn time<T>(&mut self, run: impl FnOnce() -> T) -> T {
        if self.wait > 0 {
            self.wait -= 1;
            return run();
        }
        self.runs += 1;
        let (output, took) = measure(run);
        self.record(took);
        output
    }

    fn record(&mut self, took: Duration) {
        let weight = if self.quick_streak == PATIENCE { STRIDE } else { 1 };
        self.last = took;
        self.total_nanos += took.as_nanos() * u128::from(weight);
        self.total_weight += u64::from(weight);
        self.quick_streak = if took < QUICK { PATIENCE.min(self.quick_streak + 1) } else { 0 };
        self.wait = if self.quick_streak == PATIENCE { STRIDE - 1 } else { 0 };
        self.runs += u64::from(self.wait);
    }

    pub fn runs(&self) -> u64 {
        self.runs - u64::from(self.wait)
    }

    pub fn last(&self) -> Duration {
        self.last
    }

    pub fn mean(&self) -> Duration {
        Duration::from_nanos_u128(self.total_nanos / u128::from(self.total_weight.max(1)))
    }
}

/// Without a clock, everything takes no time. `Instant::now` panics on bare WebAssembly.
#[inline]
fn measure<T>(run: impl FnOnce() -> T) -> (T, Duration) {
    #[cfg(feature = "std")]
    if !cfg!(all(target_family = "wasm", target_os = "unknown")) {
        let started = std::time::Instant::now();
        return (run(), started.elapsed());
    }
    (run(), Duration::ZERO)
}
