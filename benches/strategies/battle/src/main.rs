//! The advisor on the space battle.
//!
//! Counting would distort a timing, so there are two builds. With the feature `profile`, `battle ADVICE` prints the
//! advice and writes its block to that file. Without, `battle` plays each declaration and compares them.

mod declared;
#[cfg_attr(feature = "profile", path = "asking.rs")]
#[cfg_attr(not(feature = "profile"), path = "comparing.rs")]
mod half;

fn main() -> anyhow::Result<()> {
    // The strategies are compared on one thread, whatever the machine.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    half::run(std::env::args().nth(1))
}
