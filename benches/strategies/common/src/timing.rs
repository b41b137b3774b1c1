//! Timing several jobs side by side.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// Does its work a given number of times, and returns a sum of what it saw.
pub type Job<'a> = Box<dyn FnMut(usize) -> u32 + 'a>;

/// A job of `step`, which cannot be merged with the next.
pub fn job<'a, S: 'a>(mut state: S, mut step: impl FnMut(&mut S) -> u32 + 'a) -> Job<'a> {
    Box::new(move |steps| (0..steps).fold(0, |sum, _| sum.wrapping_add(step(black_box(&mut state)))))
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub rounds: usize,
    /// About how long a job is timed for in each round.
    pub round: Duration,
    /// A job whose single steps are so slow that it has used this much sits out the remaining rounds.
    pub budget: Duration,
}

/// The nanoseconds that a step of each job takes: the least of several rounds, in which the jobs take turns so that a
/// slow spell of the machine falls on all of them.
pub fn race(jobs: &mut [Job], plan: Plan) -> Vec<f64> {
    let mut runners: Vec<Runner> = jobs.iter_mut().map(|job| Runner::calibrated(job, plan.round)).collect();
    for round in 0..plan.rounds {
        for (runner, job) in runners.iter_mut().zip(&mut *jobs) {
            if round == 0 || runner.spent < plan.budget {
                runner.run(job);
            }
        }
    }
    runners.iter().map(|runner| runner.best).collect()
}

struct Runner {
    steps: usize,
    best: f64,
    spent: Duration,
}

impl Runner {
    fn calibrated(job: &mut Job, round: Duration) -> Self {
        let mut steps = 1;
        loop {
            let spent = time(job, steps);
            if spent * 4 >= round {
                let steps = (steps as f64 * round.div_duration_f64(spent)).ceil() as usize;
                return Self { steps, best: f64::INFINITY, spent };
            }
            steps *= 4;
        }
    }

    /// The first half wins back the caches from the job before.
    fn run(&mut self, job: &mut Job) {
        for _half in 0..2 {
            let steps = self.steps.div_ceil(2);
            let spent = time(job, steps);
            self.best = self.best.min(spent.as_secs_f64() * 1e9 / steps as f64);
            self.spent += spent;
        }
    }
}

fn time(job: &mut Job, steps: usize) -> Duration {
    let start = Instant::now();
    black_box(job(steps));
    start.elapsed()
}
