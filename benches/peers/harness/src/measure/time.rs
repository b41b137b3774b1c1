//! Interleaved rounds, so that a noisy moment falls on every library alike.

use std::time::{Duration, Instant};

use anyhow::Result;
use work::{Case, Library};

use super::{check_agreement, contestants, entry};
use crate::outcome::Entry;
use crate::rows::Input;

/// Long enough to hide the clock's cost, and short enough that many samples escape interruption.
const SAMPLE: Duration = Duration::from_micros(250);
const FEWEST_ROUNDS: usize = 7;
const CHECKED_PASSES: u32 = 3;

pub fn race(libraries: &[Library], input: Input, budget: Duration) -> Result<Vec<Entry>> {
    let (work, units) = input();
    let mut contestants = contestants(libraries, &work);
    contestants.iter_mut().for_each(|(_, case)| _ = case.run(CHECKED_PASSES));
    check_agreement(&mut contestants)?;

    let passes: Vec<_> = contestants.iter_mut().map(|(_, case)| passes_per_sample(case)).collect();
    let mut samples = vec![Vec::new(); contestants.len()];
    let mut order: Vec<_> = (0..contestants.len()).collect();
    let start = Instant::now();
    while samples.first().is_some_and(|first| first.len() < FEWEST_ROUNDS || start.elapsed() < budget) {
        for &index in &order {
            let (case, passes) = (&mut contestants[index].1, passes[index]);
            // The others have just taken the caches and the branch predictor.
            case.run(passes);
            samples[index].push(case.run(passes).as_nanos() as f64 / f64::from(passes) / units as f64);
        }
        order.rotate_left(1);
    }
    Ok(contestants.iter().zip(samples).map(|(contestant, samples)| entry(contestant, samples)).collect())
}

/// Goes by the wall clock, so that a slow reset between short passes does not use up the row's time.
fn passes_per_sample(case: &mut Case) -> u32 {
    let mut passes = 1;
    loop {
        let mut wall_time = || {
            let start = Instant::now();
            case.run(passes);
            start.elapsed()
        };
        if wall_time().min(wall_time()) >= SAMPLE {
            return passes;
        }
        passes *= 2;
    }
}

#[test]
fn a_library_that_skips_the_work_fails_the_row() {
    let honest = Library { name: "honest", cases: |_| vec![Case::new(0, |sum| *sum += 1, |sum| *sum)] };
    let idle = Library { name: "idle", cases: |_| vec![Case::new(0, |_| {}, |sum| *sum)] };
    assert!(race(&[honest, honest], crate::rows::dense, Duration::ZERO).is_ok_and(|entries| entries.len() == 2));
    let error = race(&[honest, idle], crate::rows::dense, Duration::ZERO).err().expect("they disagree");
    assert!(error.to_string().contains("0000000000000000 idle"));
}
