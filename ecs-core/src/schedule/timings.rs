use alloc::format;
use core::fmt;
use core::marker::PhantomData;
use core::time::Duration;

use super::list::SystemList;
use super::phase::Phase;
use super::task::Task;
use super::trigger::Trigger;

/// How long one system takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timing {
    /// The name of its function, without the modules. A closure goes by the function that it is written in.
    pub name: &'static str,
    /// The phase that it runs in. It means nothing if there is a trigger.
    pub phase: Phase,
    /// What runs it, if it is in no phase.
    pub trigger: Option<Trigger>,
    /// The time of the last run that was timed. At a fixed step, a run is one step.
    pub last: Duration,
    /// The mean time of its runs.
    pub mean: Duration,
    /// How many times it has run, timed or not.
    pub runs: u64,
    /// How many of those runs returned an error.
    pub errors: u64,
}

/// The times of a schedule's systems, from [`Schedule::timings`](super::Schedule::timings). It prints as a table.
pub struct Timings<'s, R: 'static>(pub(super) &'s SystemList, pub(super) PhantomData<fn(R) -> R>);

impl<'s, R> Timings<'s, R> {
    /// Each system's times, in the order that they run. Those with a trigger come last.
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
        let groups = &self.0.groups;
        self.systems().map(|task| Timing {
            name: task.name,
            phase: groups[task.group].when.phase().unwrap_or(Phase::FrameEnd),
            trigger: groups[task.group].when.trigger(),
            last: task.stopwatch.last(),
            mean: task.stopwatch.mean(),
            runs: task.stopwatch.runs(),
            errors: task.errors,
        })
    }

    /// The text of each system's last error, in the order of [`iter`](Self::iter).
    ///
    /// ```
    /// # use sample::*; let (mut world, mut schedule) = (World::new(), Schedule::<World>::new());
    /// schedule.add(Phase::Simulation, || Err("no way home"));
    /// schedule.on_error(|_| {});
    /// schedule.run(&mut world, Default::default());
    /// assert!(schedule.timings().last_errors().eq([Some("no way home")]));
    /// ```
    pub fn last_errors(&self) -> impl Iterator<Item = Option<&'s str>> + use<'s, R> {
        self.systems().map(|task| task.last_error.as_deref())
    }

    fn systems(&self) -> impl Iterator<Item = &'s Task> + use<'s, R> {
        let list = self.0;
        list.order().groups.iter().flat_map(|&group| list.systems_of(group))
    }
}

impl<R> fmt::Display for Timings<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.iter().map(|timing| timing.name.chars().count()).fold("system".len(), usize::max);
        let when = |timing: Timing| timing.trigger.map_or_else(|| format!("{:?}", timing.phase), |on| format!("{on}"));
        let wide = self.iter().map(|timing| when(timing).chars().count()).fold(10, usize::max);
        write!(f, "{:width$}  {:wide$}  {:>9}  {:>9}", "system", "phase", "last", "mean")?;
        self.iter().try_for_each(|timing @ Timing { name, last, mean, .. }| {
            write!(f, "\n{name:width$}  {:wide$}  {last:>9.1?}  {mean:>9.1?}", when(timing))
        })
    }
}

impl<R> fmt::Debug for Timings<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
