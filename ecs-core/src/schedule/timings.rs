use alloc::format;
use core::fmt;
use core::marker::PhantomData;
use core::time::Duration;

use super::list::SystemList;
use super::phase::Phase;
use super::task::Duty;

/// How long one system takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timing {
    /// The name of its function, without the modules. A closure goes by the function that it is written in.
    pub name: &'static str,
    /// The phase that it runs in.
    pub phase: Phase,
    /// The time of the last run that was timed. At a fixed step, a run is one step.
    pub last: Duration,
    /// The mean time of its runs.
    pub mean: Duration,
    /// How many times it has run, timed or not.
    pub runs: u64,
}

/// The times of a schedule's systems, from [`Schedule::timings`](super::Schedule::timings). It prints as a table.
pub struct Timings<'s, R: 'static>(pub(super) &'s SystemList, pub(super) PhantomData<fn(R) -> R>);

impl<'s, R> Timings<'s, R> {
    /// Each system's times, in the order that they run.
    ///
    /// ```
    /// # use sample::*;
    /// fn draw() {}
    /// fn think() {}
    ///
    /// let mut schedule = Schedule::<World>::new();
    /// schedule.add(Phase::Render, draw);
    /// schedule.add(Phase::Simulation, think);
    /// assert!(schedule.timings().iter().map(|timing| timing.name).eq(["think", "draw"]));
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = Timing> + use<'s, R> {
        let list = self.0;
        let tasks = list.order().groups.iter().flat_map(|&group| list.tasks_of(group));
        tasks.filter(|task| task.duty != Duty::Condition).map(|task| Timing {
            name: task.name,
            phase: list.groups[task.group].phase,
            last: task.stopwatch.last(),
            mean: task.stopwatch.mean(),
            runs: task.stopwatch.runs(),
        })
    }
}

impl<R> fmt::Display for Timings<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.iter().map(|timing| timing.name.chars().count()).fold("system".len(), usize::max);
        write!(f, "{:width$}  {:10}  {:>9}  {:>9}", "system", "phase", "last", "mean")?;
        self.iter().try_for_each(|Timing { name, phase, last, mean, .. }| {
            write!(f, "\n{name:width$}  {:10}  {last:>9.1?}  {mean:>9.1?}", format!("{phase:?}"))
        })
    }
}

impl<R> fmt::Debug for Timings<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
